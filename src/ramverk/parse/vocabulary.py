"""The parser's lexicon: the model-labelled one, outranked by SweFN or whatever framenet the user gives."""

from collections.abc import Iterator

from ramverk.lexicon.framenet import FrameNet, Origin
from ramverk.lexicon.morphology import Morphology
from ramverk.parse.readings import Entry, Reader
from ramverk.resources import bundled


def lexicon_reader(framenet: FrameNet | None = None, morphology: Morphology | None = None) -> Reader:
    return Reader(_entries(framenet), bundled.endings(), morphology)


def _entries(framenet: FrameNet | None) -> Iterator[tuple[str, Entry]]:
    units = [unit for unit in framenet.units() if unit.origin != Origin.MODEL] if framenet else []
    placed = {unit.sense for unit in units}
    rejected = framenet.rejected if framenet else frozenset()
    described = {}
    for frame, sense, words, pos, second in bundled.lexicon_rows():
        if sense in placed:
            described[sense] = words.split("|"), pos
        else:
            if rejected and ((frame, sense) in rejected or ("", sense) in rejected):
                frame = ""
            for word in words.lower().split("|"):
                yield word, Entry(frame, sense, pos[:2], False, second)
    for unit in units:
        spellings, pos = described.get(unit.sense) or (list(unit.spellings or [unit.word]), unit.pos or "")
        for word in spellings:
            yield word.lower(), Entry(unit.frame, "" if unit.suggested else unit.sense, pos[:2], True)
