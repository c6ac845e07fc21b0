"""The files that ship in the package."""

from functools import cache
from pathlib import Path

import msgspec

from ramverk.lexicon.framenet import Frame, FrameElement, FrameNet, LexicalUnit, Origin
from ramverk.vectors.subword import SubwordVectors

FOLDER = Path(__file__).parent.parent / "bundled"
VECTORS = FOLDER / "vectors.safetensors"
FRAMES = FOLDER / "frames.json"
LEXICON = FOLDER / "lexicon.tsv"


@cache
def vectors() -> SubwordVectors:
    return SubwordVectors.load(VECTORS)


@cache
def frames() -> list[Frame]:
    """The names of Berkeley's and SweFN's frames and of their elements."""
    return [
        Frame(name, tuple(FrameElement(element, kind == "core") for kind in kinds for element in kinds[kind]))
        for name, kinds in msgspec.json.decode(FRAMES.read_bytes()).items()
    ]


@cache
def labelled_senses() -> list[LexicalUnit]:
    """Every row of the model-labelled lexicon. An empty frame means that none seemed to fit."""
    rows = (line.split("\t") for line in LEXICON.read_text("utf-8").splitlines()[1:])
    return [
        LexicalUnit(frame, sense, Origin.MODEL, tuple(words.split("|")), pos)
        for frame, sense, words, pos in rows
    ]


@cache
def framenet() -> FrameNet:
    """The model-labelled lexicon."""
    return FrameNet(frames(), (unit for unit in labelled_senses() if unit.frame))
