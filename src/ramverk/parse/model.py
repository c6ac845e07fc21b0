"""A trained neural model as a folder: its description, its weights, and the graphs that run them."""

from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import msgspec

from ramverk.errors import InputError
from ramverk.files import write_bytes

FORMAT = 1
DESCRIPTION = "model.json"
WEIGHTS = "weights.safetensors"
_Record = TypeVar("_Record")


class Given(StrEnum):
    """What a parser keeps from its input."""

    TARGETS = "targets"
    FRAMES = "frames"


class Shape(msgspec.Struct, frozen=True, kw_only=True):
    """The sizes of a network. Without a pretrained `encoder`, it reads words with a stack of LSTMs."""

    encoder: str | None = None
    layers: int
    width: int
    frame_width: int
    role_width: int
    role_memory: int
    adapter_rank: int = 0
    frozen_layers: int = 0


class Decoding(msgspec.Struct, frozen=True, kw_only=True):
    """How the network's scores are weighed against the lexicon's, in log-odds, and turned into probabilities."""

    frame_temperature: float = 1.3
    model_unit: float = 3.5
    trusted_unit: float = 6.5
    example_unit: float = 2.0
    votes: float = 1.0
    later_sense: float = 0.6
    usage: float = 0.3
    model_floor: float = -5.0
    trusted_floor: float = -2.5
    """A listed frame is never less likely than this, however the network doubts it."""
    compound_share: float = 0.7
    """What is left of a unit's weight when it matches only the last part of a word."""
    other_tag_share: float = 0.4
    """What is left of it when the network reads the word as another part of speech."""
    listed_multiword: float = 2.0
    listed_target: float = 1.0
    trusted_target: float = 1.5
    target_threshold: float = 0.3
    role_temperature: float = 1.0
    role_threshold: float = 0.35
    frame_calibration: tuple[float, float] = (1.0, 0.0)
    text_calibration: tuple[float, float] = (1.0, 0.0)
    role_calibration: tuple[float, float] = (1.0, 0.0)
    """Slope and intercept on the log-odds: of a given target's frame, of a frame in running text, and of a role."""


class Description(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    method: str = "neural"
    version: str = ""
    shape: Shape
    decoding: Decoding = Decoding()
    frames: dict[str, dict[str, bool]]
    """Each frame's elements, and whether they are core."""
    elements: list[str]
    example_units: dict[str, list[str]] = {}
    """The frames that each lemma had in the training examples."""
    seen: list[int] = []
    """Checksums of the training sentences that people annotated, so that later training never tests on them."""

    @classmethod
    def read(cls, folder: Path) -> "Description":
        return _read(folder, cls)

    def write(self, folder: Path) -> None:
        write_bytes(folder / DESCRIPTION, msgspec.json.encode(self))


class _Heading(msgspec.Struct):
    """What every kind of model says of itself."""

    format: int
    method: str


def read_method(folder: Path) -> str:
    heading = _read(folder, _Heading)
    if heading.format > FORMAT:
        raise InputError.at(folder, None, "was trained with a later ramverk. Upgrade to use it.")
    return heading.method


def _read(folder: Path, kind: type[_Record]) -> _Record:
    try:
        return msgspec.json.decode((folder / DESCRIPTION).read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise InputError.at(
            folder / DESCRIPTION, None, f"is not the description of a model ({error})."
        ) from error
