"""Parsed sentences as a tidy table: a row for each role, and one for a frame or sentence that has none."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import msgspec

from ramverk.annotation import FrameInstance, Role, Sentence, Span
from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.formats.table import Row, Table, plain_cell, safe_cell
from ramverk.tokens import tokenize

_OF_SENTENCE = ("document", "id", "start", "sentence")
_OF_FRAME = ("frame", "target", "target_spans", "lemma", "sense", "negated", "frame_score")
_OF_ROLE = ("role", "filler", "filler_spans", "head", "core", "role_score")
COLUMNS = (*_OF_SENTENCE, *_OF_FRAME, *_OF_ROLE, "parser", "given")
OTHER = "other"
"""The last column: as JSON, whatever metadata has no column of its own."""
LONGEST_SENTENCE = 5_000
"""In characters. Every row repeats its sentence, so of a longer one it shows the part around the target."""
_RENAMED = "source_"
_CUT = "[…]"


def header(carried: Sequence[str]) -> list[str]:
    """A carried column that has the name of one of ours is called `source_frame` or the like."""
    return [*COLUMNS, *(_RENAMED + name if name in (*COLUMNS, OTHER) else name for name in carried), OTHER]


def rows(sentence: Sentence, carried: Sequence[str]) -> Iterator[list[Any]]:
    extra = dict(sentence.extra)
    last = [sentence.parser, sentence.given, *[_flat(extra.pop(name, None)) for name in carried]]
    last.append(_flat(extra or None))
    first = [sentence.document, sentence.id, sentence.start]
    if not sentence.frames:
        yield [*first, sentence.text, *[None] * len(_OF_FRAME + _OF_ROLE), *last]
    for found in sentence.frames:
        frame = [*first, _around(sentence.text, found), found.frame, found.text, _flat(found.target)]
        frame += found.lemma, found.sense, found.negated, found.score
        if not found.roles:
            yield [*frame, *[None] * len(_OF_ROLE), *last]
        for role in found.roles:
            yield [*frame, role.name, role.text, _flat(role.spans), role.head, role.core, role.score, *last]


def to_csv(table: Iterable[Sequence[Any]], *, excel: bool = False) -> bytes:
    """With `excel`, in the dialect of Swedish Excel: semicolons and decimal commas."""
    text = io.StringIO(newline="")
    if excel:
        table = ([str(c).replace(".", ",") if type(c) is float else c for c in row] for row in table)
    csv.writer(text, delimiter=";" if excel else ",").writerows(
        [safe_cell(cell) if type(cell) is str and not cell[:1].isalnum() else cell for cell in row]
        for row in table
    )
    return text.getvalue().encode()


def csv_header(columns: Sequence[str], *, excel: bool = False) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark, which other programs may take for part of a name."""
    return "\ufeff".encode() * excel + to_csv([columns], excel=excel)


def losses(sentence: Sentence) -> Iterator[str]:
    if sentence.tokens is not None and sentence.tokens != tokenize(sentence.text):
        yield "token boundaries that differ from ramverk's own"
    if len(sentence.text) > LONGEST_SENTENCE and sentence.frames:
        yield f"sentences of over {LONGEST_SENTENCE:,} characters in full"
    if any(f.extra or f.merged or any(role.extra for role in f.roles) for f in sentence.frames):
        yield "added fields of frames and roles"
    if not all(isinstance(value, str) for value in (sentence.id or "", *sentence.extra.values())):
        yield "the types of ids and metadata, which become text"


def is_tidy(columns: Iterable[str]) -> bool:
    return {"sentence", "frame", "target", "target_spans", "role", "filler"} <= set(columns)


def read_sentences(table: Table, path: StrPath) -> Iterator[Sentence]:
    """Read our own table back. Where a target or filler was retyped, its words outrank its spans."""
    plain = (
        Row(row.line, {name: plain_cell(cell) for name, cell in row.cells.items()}) for row in table.rows
    )
    for _, group in groupby(plain, lambda row: [row.cells.get(name) for name in _OF_SENTENCE]):
        sentence = None
        instances: dict[tuple[str, tuple[Span, ...]], FrameInstance] = {}
        for line, cells in group:
            try:
                sentence = sentence or _sentence(cells)
                _add(cells, sentence.text, instances)
            except (ValueError, msgspec.DecodeError) as error:
                raise InputError.at(path, line, str(error)) from error
        if sentence:
            sentence.frames = list(instances.values())
            yield sentence


def _flat(value: Any) -> Any:
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list | tuple) else value


def _around(text: str, instance: FrameInstance) -> str:
    if len(text) <= LONGEST_SENTENCE:
        return text
    start = instance.target[0].start
    return f"{_CUT}{text[max(0, start - 300) : start + 300]}{_CUT}"


def _sentence(cells: dict[str, str]) -> Sentence:
    text = cells["sentence"]
    if text.startswith(_CUT) and text.endswith(_CUT):
        raise ValueError("the table has only a part of this long sentence. Convert from JSON Lines.")
    extra = {
        name.removeprefix(_RENAMED) if name.removeprefix(_RENAMED) in (*_OF_FRAME, *_OF_ROLE) else name: cell
        for name, cell in cells.items()
        if cell and name not in (*COLUMNS, OTHER)
    }
    extra |= msgspec.json.decode(cells.get(OTHER) or "{}", type=dict)
    named: dict[str, Any] = {name: cells.get(name) or None for name in ("id", "document", "parser", "given")}
    start = int(cells["start"]) if cells.get("start") else None
    return Sentence(text, tokenize(text), start=start, extra=extra, **named)


def _add(cells: dict[str, str], text: str, instances: dict[Any, FrameInstance]) -> None:
    if not cells["target"].strip():
        if cells["frame"].strip() or cells["role"].strip():
            raise ValueError("a frame needs its target. Type its words in the column target.")
        return
    frame, target = cells["frame"].strip(), _spans(cells, "target", text)
    lemma, sense, negated = cells.get("lemma") or None, cells.get("sense") or None, _truth(cells, "negated")
    new = FrameInstance(frame, target, [], _number(cells, "frame_score"), lemma, sense, bool(negated))
    instance = instances.setdefault((frame, target), new)
    if name := cells["role"].strip():
        spans, score = _spans(cells, "filler", text), _number(cells, "role_score")
        instance.roles.append(Role(name, spans, score, _truth(cells, "core"), cells.get("head") or None))


def _spans(cells: dict[str, str], column: str, text: str) -> tuple[Span, ...]:
    spans = msgspec.json.decode(cells.get(f"{column}_spans") or "[]", type=tuple[Span, ...])
    words = cells[column].strip()
    if " ".join([text[start:end] for start, end in spans]).split() == words.split():
        return spans
    if not words:
        return ()
    if text.count(words) != 1:
        times = "more than once" if words in text else "nowhere"
        raise ValueError(
            f"the {column} {words!r} stands {times} in the sentence. Give its place in {column}_spans."
        )
    return (Span(text.index(words), text.index(words) + len(words)),)


def _number(cells: dict[str, str], column: str) -> float | None:
    return float(cells[column].replace(",", ".")) if cells.get(column) else None


def _truth(cells: dict[str, str], column: str) -> bool | None:
    return cells[column].lower() in ("true", "sant", "1") if cells.get(column) else None
