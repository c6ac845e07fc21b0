"""Frames, their elements and the word senses that evoke them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from ramverk.annotation import Sentence
from ramverk.errors import NotFoundError


class Origin(StrEnum):
    """Who put a unit in its frame."""

    SWEFN = "swefn"
    BERKELEY = "berkeley"
    MODEL = "model-labelled"
    USER = "user"


@dataclass(frozen=True, slots=True)
class FrameElement:
    name: str
    core: bool
    definition: str = ""


@dataclass(frozen=True, slots=True)
class FrameRelation:
    """How a frame stands to a more general one: Arrest has `FrameRelation("Inheritance", "Intentionally_affect")`."""

    kind: str
    parent: str


@dataclass(frozen=True, slots=True)
class Frame:
    name: str
    elements: tuple[FrameElement, ...] = ()
    definition: str = ""
    relations: tuple[FrameRelation, ...] = ()
    berkeley_name: str | None = None


@dataclass(frozen=True, slots=True)
class LexicalUnit:
    """A word sense in a frame."""

    frame: str
    sense: str
    origin: Origin
    spellings: tuple[str, ...] = ()
    """Filled in when the source lists them; otherwise SALDO has them."""
    pos: str | None = None
    suggested: bool = False
    """A sense that SALDO lacks (SweFN's `suggestionForLU`)."""

    @property
    def word(self) -> str:
        """The word that names the sense.

        >>> LexicalUnit("Giving_in", "ge_upp..1", Origin.SWEFN).word
        'ge upp'
        """
        return self.spellings[0] if self.spellings else self.sense.split("..")[0].replace("_", " ")


class FrameNet:
    """Frames with their units and example sentences. The singular fetches, the plural searches."""

    def __init__(
        self,
        frames: Iterable[Frame],
        units: Iterable[LexicalUnit] = (),
        examples: Iterable[Sentence] = (),
        *,
        rejected: Iterable[tuple[str, str]] = (),
    ) -> None:
        self.rejected = frozenset(rejected)
        """Pairs of a frame and a sense that a reviewer has ruled out. An empty frame stands for all."""
        self._frames = {frame.name: frame for frame in frames}
        self._units = list(units)
        self._examples = list(examples)
        for name in dict.fromkeys(unit.frame for unit in self._units):
            self._frames.setdefault(name, Frame(name))

    def __contains__(self, name: str) -> bool:
        return name in self._frames

    def frame(self, name: str) -> Frame:
        """The frame of this name, in any letter case and with spaces or underscores."""
        found = self._frames.get(name) or self._frames_by_key.get(_key(name))
        if found is None:
            raise NotFoundError.among("frame", name, self._frames)
        return found

    def frames(self, containing: str = "") -> list[Frame]:
        part = _key(containing)
        return [frame for name, frame in self._frames.items() if part in _key(name)]

    def units(self, *, frame: str | None = None, sense: str | None = None) -> list[LexicalUnit]:
        units = self._units if sense is None else self._units_by["sense"].get(sense, [])
        if frame is None:
            return list(units)
        name = self.frame(frame).name
        if sense is None:
            return list(self._units_by["frame"].get(name, []))
        return [unit for unit in units if unit.frame == name]

    def examples(self, frame: str | None = None) -> list[Sentence]:
        if frame is None:
            return list(self._examples)
        name = self.frame(frame).name
        return [example for example in self._examples if any(found.frame == name for found in example.frames)]

    def over(self, other: "FrameNet") -> "FrameNet":
        """Both framenets in one. Where they place a sense differently or describe the same frame, this one wins."""
        placed = {unit.sense for unit in self._units}
        described = [frame for frame in self.frames() if frame.elements or frame.name not in other]
        return FrameNet(
            other.frames() + described,
            self._units + [unit for unit in other._units if unit.sense not in placed],
            self._examples + other._examples,
            rejected=self.rejected | other.rejected,
        )

    @cached_property
    def _frames_by_key(self) -> dict[str, Frame]:
        return {_key(name): frame for name, frame in self._frames.items()}

    @cached_property
    def _units_by(self) -> dict[str, dict[str, list[LexicalUnit]]]:
        by_frame, by_sense = defaultdict(list), defaultdict(list)
        for unit in self._units:
            by_frame[unit.frame].append(unit)
            by_sense[unit.sense].append(unit)
        return {"frame": by_frame, "sense": by_sense}


def _key(name: str) -> str:
    return name.strip().casefold().replace(" ", "_")
