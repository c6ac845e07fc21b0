"""The parts that input is cut into. Cutting is cheap; making sentences of a part is left to a worker."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from ramverk.annotation import Sentence
from ramverk.errors import InputError
from ramverk.formats import jsonl
from ramverk.sentences import paragraphs, split_paragraph, split_text

_FIELDS = frozenset(("document", "start", "text", "tokens", "frames", "parser", "given"))
_CHARACTERS_A_TOKEN = 6
_MODEL_VERSION = re.compile(r".+-(\d+|[0-9a-f]{6,})")


class _Piece(msgspec.Struct, tag=True, array_like=True):
    file: str

    def size(self) -> int:
        """About how many characters of text it holds."""
        return 1

    def sentences(self, *, annotated: bool) -> Iterator[Sentence]:
        """With `annotated`, its frames matter, and its text is not split."""
        raise NotImplementedError


class Failure(_Piece):
    """Stands where the rest of a file that could not be read would have been."""

    message: str

    def sentences(self, *, annotated: bool) -> Iterator[Sentence]:
        raise InputError(self.message)


class Paragraph(_Piece):
    text: str
    document: str
    start: int
    number: int
    extra: dict[str, str]
    id: str | None = None
    """Of the row that it comes from. All its sentences keep it."""
    is_whole_row: bool = False

    def size(self) -> int:
        return len(self.text) + 1

    def sentences(self, *, annotated: bool) -> Iterator[Sentence]:
        name = f"{self.document}:{self.number}"
        found = list(split_paragraph(self.text, self.document, self.start, name))
        if self.is_whole_row and not found:  # it is kept for the sake of its other cells
            found = [Sentence(self.text, (), id=f"{name}.1", document=self.document, start=self.start)]
        for sentence in found:
            sentence.id, sentence.extra = self.id or sentence.id, dict(self.extra)
            yield sentence


class JsonLine(_Piece):
    line: int | None
    content: str

    def size(self) -> int:
        if (start := self.content.find('"tokens"')) < 0:
            return len(self.content)
        tokens = self.content.count("[", start, self.content.find("]]", start))
        return max(tokens * _CHARACTERS_A_TOKEN, len(self.content) // 50)

    def sentences(self, *, annotated: bool) -> Iterator[Sentence]:
        try:
            sentence = jsonl.from_record(self._record(annotated))
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError.at(
                self.file, self.line, f"{error}. Each line must be one JSON object."
            ) from error
        except InputError as error:
            raise InputError.at(self.file, self.line, str(error)) from error
        if annotated or sentence.tokens is not None:
            yield sentence
            return
        name = f"{self.file}:{self.line}" if sentence.id is None else str(sentence.id)
        own_start = {} if sentence.document or sentence.start is None else {"source_start": sentence.start}
        offset = sentence.start or 0 if sentence.document else 0
        for found in list(split_text(sentence.text, document=name)) or [Sentence(sentence.text, (), id=name)]:
            yield replace(
                found,
                id=found.id if sentence.id is None else sentence.id,
                document=sentence.document or name,
                start=offset + (found.start or 0),
                extra=sentence.extra | own_start,
            )

    def _record(self, annotated: bool) -> Any:
        record = msgspec.json.decode(self.content)
        if isinstance(record, dict):
            for name in ("document", "start", "parser", "given"):
                if record.get(name) is not None and not _is_ours(name, record):
                    record[f"source_{name}"] = record.pop(name)
            if not annotated:
                record.pop("frames", None)
        return record


def _is_ours(name: str, record: dict[str, Any]) -> bool:
    """Whether a field means what ramverk means by that name, or is a user's own."""
    value, frames = record[name], record.get("frames")
    if type(value) is not (int if name == "start" else str):
        return False
    if name == "given":
        return value in ("targets", "frames")
    if name == "parser" and not _MODEL_VERSION.fullmatch(str(value)):
        return isinstance(frames, list) and any(isinstance(one, dict) and "score" in one for one in frames)
    return True


class ConlluBlock(_Piece):
    line: int
    lines: list[str]
    document: str | None

    def size(self) -> int:
        return len(self.lines) * _CHARACTERS_A_TOKEN

    def sentences(self, *, annotated: bool) -> Iterator[Sentence]:
        from ramverk.formats import conllu, conllu_frames

        for tagged in conllu.parse_lines(self.lines, self.file, self.line, self.document):
            try:
                yield conllu_frames.read_sentence(tagged)
            except InputError as error:
                raise InputError.at(self.file, self.line, str(error)) from error


class XmlSentence(_Piece):
    raw: tuple[list[str], list[dict[str, str]], str | None, str | None, dict[str, str]]

    def size(self) -> int:
        return len(self.raw[0]) * _CHARACTERS_A_TOKEN

    def sentences(self, *, annotated: bool) -> Iterator[Sentence]:
        from ramverk.formats.sprakbanken import RawSentence

        sentence = RawSentence(*self.raw).tagged().sentence()
        sentence.document = sentence.document or self.file
        yield sentence


Piece = Failure | Paragraph | JsonLine | ConlluBlock | XmlSentence


def of_sentence(file: str, sentence: Sentence) -> JsonLine:
    return JsonLine(file, None, jsonl.to_line(sentence).decode())


def of_row(file: str, line: int, cells: dict[str, str], column: str) -> Iterator[Paragraph]:
    """A row is a document. Its other cells go with every sentence."""
    text, id = cells.pop(column), cells.pop("id", None)
    extra = {f"source_{name}" if name in _FIELDS else name: cell for name, cell in cells.items()}
    found = list(paragraphs(io.StringIO(text, newline=""))) or [(0, text)]
    for number, (start, paragraph) in enumerate(found, 1):
        yield Paragraph(file, paragraph, id or f"{file}:{line}", start, number, extra, id, len(found) == 1)
