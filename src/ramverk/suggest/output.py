"""Suggestions as JSON Lines, CSV, or text for the terminal."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, TextIO

import msgspec

from ramverk.formats.table import CsvWriter
from ramverk.lexicon.framenet import Origin
from ramverk.suggest.records import Evidence, Gap, Misfit, Reading, Status, Suggestion, Unit

Row = dict[str, Any]

COLUMNS = (
    "sense",
    "frame",
    "score",
    "rank",
    "word",
    "pos",
    "status",
    "placed",
    "ancestor",
    "nearest",
    "english",
)
READING_COLUMNS = (*COLUMNS, "query", "in_network", "no_frame_fits")
MISFIT_COLUMNS = (*COLUMNS, "listed_frame", "listed_score")
GAP_COLUMNS = ("rank", "ancestor", "size", "senses")
_SOURCES = {
    Origin.SWEFN: "SweFN",
    Origin.BERKELEY: "Berkeley",
    Origin.MODEL: "model-labelled",
    Origin.USER: "yours",
}
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], "\ufffd")
_SENSES_SHOWN = 12
MODEL_MARK = "°"


def suggestion_row(found: Suggestion) -> Row:
    evidence = found.evidence
    return {
        "sense": found.sense,
        "frame": found.frame,
        "score": float(f"{found.score:.6g}"),
        "rank": found.rank,
        "word": found.word,
        "pos": found.pos,
        "status": found.status,
        "placed": [{"frame": unit.frame, "origin": unit.origin} for unit in found.placed],
        "ancestor": evidence.ancestor,
        "nearest": [{"sense": unit.sense, "origin": unit.origin} for unit in evidence.nearest],
        "english": evidence.english,
    }


def reading_rows(readings: Iterable[Reading]) -> Iterator[Row]:
    for reading in readings:
        about = {
            "query": reading.query,
            "in_network": reading.in_network,
            "no_frame_fits": reading.no_frame_fits,
        }
        yield from (suggestion_row(found) | about for found in reading.suggestions)


def misfit_rows(misfits: Iterable[Misfit]) -> Iterator[Row]:
    for listed, better in misfits:
        yield suggestion_row(better) | {"listed_frame": listed.frame, "listed_score": round(listed.score, 6)}


def gap_rows(gaps: Iterable[Gap]) -> Iterator[Row]:
    for rank, gap in enumerate(gaps, 1):
        yield {"rank": rank, "ancestor": gap.ancestor, "size": len(gap.senses), "senses": list(gap.senses)}


def write_jsonl(rows: Iterable[Row], stream: TextIO) -> None:
    encode = msgspec.json.Encoder().encode
    stream.writelines(encode(row).decode() + "\n" for row in rows)


def write_csv(rows: Iterable[Row], columns: Iterable[str], stream: TextIO) -> None:
    writer = CsvWriter(stream, columns)
    for row in rows:
        writer.write([_listed(cell) if isinstance(cell, list) else cell for cell in row.values()])


def _listed(items: list[Any]) -> str:
    return "; ".join([item if isinstance(item, str) else "{} ({})".format(*item.values()) for item in items])


def word_lines(suggestions: Iterable[Suggestion]) -> Iterator[str]:
    """These and the other lines hold ANSI styles, which `typer.echo` strips from all but a terminal."""
    for number, (frame, group) in enumerate(groupby(suggestions, lambda found: found.frame)):
        yield "\n" * bool(number) + _bold(frame)
        yield from _aligned([(found, f"{found.sense} {found.pos}") for found in group])


def reading_lines(readings: Iterable[Reading]) -> Iterator[str]:
    for number, reading in enumerate(readings):
        if reading.in_network:
            notes = [f"under {reading.descriptor}"] * bool(reading.descriptor)
        else:
            notes = ["not a known sense"] + [f"read as a kind of {reading.descriptor}"] * bool(
                reading.descriptor
            )
        pos = [found.pos for found in reading.suggestions[:1] if found.pos]
        yield "\n" * bool(number) + f"{_bold(reading.sense)} {_dim(', '.join(pos + notes))}".rstrip()
        if reading.no_frame_fits:
            yield "  No existing frame fits." + " The nearest:" * bool(reading.suggestions)
        yield from _aligned([(found, found.frame) for found in reading.suggestions], once=True)


def misfit_lines(misfits: Iterable[Misfit]) -> Iterator[str]:
    for listed, better in misfits:
        source = next(_SOURCES[unit.origin] for unit in listed.placed if unit.frame == listed.frame)
        now, likelier = (
            f"{listed.frame} ({source}, {listed.score:.2f})",
            f"{better.frame} ({better.score:.2f})",
        )
        change = f"in {now}, but more like {likelier}"
        yield f"{listed.rank:>4}  {_bold(listed.sense)} {_plain(change)}  {_dim(_reasons(better.evidence))}"


def gap_lines(gaps: Iterable[Gap]) -> Iterator[str]:
    for rank, (senses, ancestor) in enumerate(gaps, 1):
        title = f"{len(senses)} senses" + f" under {ancestor}" * bool(ancestor)
        shown = " ".join(senses[:_SENSES_SHOWN]) + " …" * (len(senses) > _SENSES_SHOWN)
        yield f"{rank:>4}  {_bold(title)}: {_plain(shown)}"


def _aligned(rows: list[tuple[Suggestion, str]], *, once: bool = False) -> Iterator[str]:
    """With `once`, a frame that is among the rows is not also named beside the others."""
    shown = {found.frame for found, _ in rows} if once else set()
    notes = [_standing(found, shown) for found, _ in rows]
    name_width, note_width = max((len(name) for _, name in rows), default=0), max(map(len, notes), default=0)
    for (found, name), note in zip(rows, notes, strict=True):
        standing = _styled(note.ljust(note_width), "32" if found.status is Status.LISTED else "33")
        line = f"{found.rank:>4}  {found.score:5.2f}  {_plain(name):{name_width}}  {standing}"
        yield line + "  " * bool(note_width) + _dim(_reasons(found.evidence))


def _standing(found: Suggestion, shown: set[str]) -> str:
    if found.status is Status.UNCONFIRMED:
        return "model-labelled, to confirm"
    if found.status is Status.LISTED:
        return next(f"listed ({_SOURCES[unit.origin]})" for unit in found.placed if unit.frame == found.frame)
    return ", ".join(
        f"in {unit.frame} ({_SOURCES[unit.origin]})" for unit in found.placed if unit.frame not in shown
    )


def _reasons(evidence: Evidence) -> str:
    reasons = [
        evidence.ancestor and f"via {evidence.ancestor}",
        evidence.nearest and "like " + ", ".join(map(_starred, evidence.nearest)),
        evidence.english and "near its English units",
    ]
    return "; ".join(filter(None, reasons))  # type: ignore[arg-type]


def _starred(unit: Unit) -> str:
    return unit.sense + MODEL_MARK * (unit.origin is Origin.MODEL)


def _plain(text: str) -> str:
    return text.translate(_CONTROLS)


def _styled(text: str, code: str) -> str:
    return f"\x1b[{code}m{_plain(text)}\x1b[0m" if text.strip() else text


def _bold(text: str) -> str:
    return _styled(text, "1")


def _dim(text: str) -> str:
    return _styled(text, "2")


def with_legend(lines: Iterable[str]) -> Iterator[str]:
    is_marked = False
    for line in lines:
        is_marked = is_marked or MODEL_MARK in line
        yield line.rstrip()
    if is_marked:
        yield "\n" + _dim(f"{MODEL_MARK} a model-labelled unit, not SweFN's")
