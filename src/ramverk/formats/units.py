"""A table of lexical units: the columns `frame` and `sense`, and if wanted `word`, `pos` and `origin`."""

import unicodedata
from collections.abc import Iterator

from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.formats.flaws import Flaws
from ramverk.formats.table import parse_table
from ramverk.formats.text_input import open_lines
from ramverk.lexicon.framenet import FrameNet, LexicalUnit, Origin

_ORIGINS = {origin.value: origin for origin in Origin}


def read_framenet(path: StrPath, origin: Origin = Origin.USER) -> FrameNet:
    units = {(unit.frame, unit.sense): unit for unit, _ in read_units(path, origin)}
    if not units:
        raise InputError.at(path, None, "has no lexical units: no row has both a frame and a sense.")
    return FrameNet((), units.values())


def read_units(path: StrPath, origin: Origin = Origin.USER) -> Iterator[tuple[LexicalUnit, dict[str, str]]]:
    """Each unit with its row, for columns such as `split`. A row with no frame places its sense nowhere."""
    with Flaws(path) as flaws, open_lines(path) as lines:
        table = parse_table(lines, path, ["frame", "sense"], optional=["word", "pos", "origin", "split"])
        for line, row in table.rows:
            cells = {name: unicodedata.normalize("NFC", cell.strip()) for name, cell in row.items()}
            frame, sense = "_".join(cells["frame"].split()), cells["sense"]
            if frame and not sense:
                flaws.add(line, f"skipped a unit of {frame} that has no sense.")
            elif frame:
                spellings = tuple(filter(None, cells.get("word", "").split("|")))
                source = _ORIGINS.get(cells.get("origin", "").lower(), origin)
                yield LexicalUnit(frame, sense, source, spellings, cells.get("pos") or None), cells
