"""The files that ship in the package."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec

from ramverk.lexicon.endings import Endings
from ramverk.lexicon.framenet import Frame, FrameElement, FrameNet, LexicalUnit, Origin
from ramverk.vectors.subword import SubwordVectors

FOLDER = Path(__file__).parent.parent / "bundled"
VECTORS = FOLDER / "vectors.safetensors"
FRAMES = FOLDER / "frames.json"
ENDINGS = FOLDER / "endings.json"
LEXICON = FOLDER / "lexicon.tsv"


@cache
def vectors() -> SubwordVectors:
    return SubwordVectors.load(VECTORS)


@cache
def endings() -> Endings:
    return msgspec.json.decode(ENDINGS.read_bytes(), type=Endings)


@cache
def frames() -> list[Frame]:
    """The names of Berkeley's and SweFN's frames and of their elements."""
    return [
        Frame(name, tuple(FrameElement(element, kind == "core") for kind in kinds for element in kinds[kind]))
        for name, kinds in msgspec.json.decode(FRAMES.read_bytes()).items()
    ]


def lexicon_rows() -> Iterator[list[str]]:
    """The model-labelled lexicon as frame, sense, spellings, part of speech and second opinion; `|` parts lists."""
    return (line.split("\t") for line in LEXICON.read_text("utf-8").splitlines()[1:])


@cache
def labelled_senses() -> list[LexicalUnit]:
    """Every row of the model-labelled lexicon. An empty frame means that none seemed to fit."""
    return [
        LexicalUnit(frame, sense, Origin.MODEL, tuple(words.split("|")), pos)
        for frame, sense, words, pos, *_ in lexicon_rows()
    ]


@cache
def framenet() -> FrameNet:
    """The model-labelled lexicon."""
    return FrameNet(frames(), (unit for unit in labelled_senses() if unit.frame))
