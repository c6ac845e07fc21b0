"""The lexicon that is learnt from, with a reviewer's decisions laid over it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ramverk.lexicon.framenet import Frame, FrameNet, LexicalUnit, Origin
from ramverk.lexicon.saldo import Saldo, is_sense_id
from ramverk.suggest.records import Decision, Status, Unit

_WEIGHTS = dict.fromkeys(Origin, 1.0) | {Origin.MODEL: 0.5}
_REJECTED_WEIGHT = -0.5

Places = tuple[tuple[int, Origin], ...]


@dataclass(frozen=True)
class Units:
    """Frames are numbered by their place in `frames`."""

    frames: list[str]
    berkeley_names: list[str]
    places: dict[str, Places]
    """By sense, before any decision."""
    outside: dict[str, tuple[str, str]]
    """The word and part of speech of units that the network lacks."""
    frameless: frozenset[str]
    """Senses that are model-labelled as fitting no frame."""
    decisions: dict[str, dict[int, bool]] = field(default_factory=dict)

    @classmethod
    def of(cls, framenet: FrameNet, saldo: Saldo, frameless: Iterable[str] = ()) -> "Units":
        frames = sorted(framenet.frames(), key=lambda frame: frame.name)
        numbers = {frame.name: number for number, frame in enumerate(frames)}
        places: defaultdict[str, dict[int, Origin]] = defaultdict(dict)
        outside = {}
        for unit in framenet.units():
            sense = sense_of(unit, saldo)
            places[sense].setdefault(numbers[unit.frame], unit.origin)
            if sense not in saldo:
                outside[sense] = unit.word, unit.pos or ""
        return cls(
            list(numbers),
            [frame.berkeley_name or frame.name for frame in frames],
            {sense: tuple(sorted(places[sense].items())) for sense in sorted(places)},
            outside,
            frozenset(sense for sense in frameless if sense not in places),
        )

    def number(self, frame: str) -> int:
        """Of a frame in any letter case."""
        return self._numbers[frame if frame in self._numbers else self._inventory.frame(frame).name]

    def with_frames(self, names: Iterable[str]) -> "Units":
        new = [name for name in dict.fromkeys(names) if name not in self._numbers]
        if not new:
            return self
        return replace(self, frames=self.frames + new, berkeley_names=self.berkeley_names + new)

    def after(self, decisions: Iterable[Decision]) -> "Units":
        made = dict(self.decisions)
        for sense, frame, accepted in decisions:
            number = self.number(frame)
            made[sense] = {
                other: verdict for other, verdict in made.get(sense, {}).items() if other != number
            }
            if accepted is not None:
                made[sense][number] = accepted
            elif not made[sense]:
                del made[sense]
        later = replace(self, decisions=made)
        vars(later)["_first_members"] = self._first_members  # as before, and slow to list again
        return later

    def places_of(self, sense: str) -> Places:
        """To accept a sense takes away its model labels; only a rejection takes it out of another frame."""
        places = self.places.get(sense, ())
        if (verdicts := self.decisions.get(sense)) is None:
            return places
        accepted = {frame: Origin.USER for frame, verdict in verdicts.items() if verdict}
        kept = {
            frame: origin
            for frame, origin in places
            if verdicts.get(frame, True) and not (accepted and origin is Origin.MODEL)
        }
        return tuple(sorted((accepted | kept).items()))

    def placed(self, sense: str) -> tuple[Unit, ...]:
        return tuple([Unit(sense, self.frames[frame], origin) for frame, origin in self.places_of(sense)])

    def status(self, sense: str, frame: int) -> Status:
        places = self.places_of(sense)
        for number, origin in places:
            if number == frame:
                return Status.UNCONFIRMED if origin is Origin.MODEL else Status.LISTED
        return Status.ELSEWHERE if places else Status.NEW

    def listed_in(self, sense: str) -> list[int]:
        """The frames that a person has put the sense in."""
        return [frame for frame, origin in self.places_of(sense) if origin is not Origin.MODEL]

    def settled_in(self, sense: str) -> list[int]:
        """The frames for which the sense is no suggestion: it is listed there, or rejected."""
        return [*self.listed_in(sense), *self.decisions.get(sense, ())]

    def members(self, frame: int) -> list[Unit]:
        senses = [*self._first_members.get(frame, ()), *self._decided.get(frame, ())]
        return [
            Unit(sense, self.frames[frame], origin)
            for sense in dict.fromkeys(senses)
            for number, origin in self.places_of(sense)
            if number == frame
        ]

    def weights(self, sense: str, frame: int) -> tuple[float, float]:
        """How much a sense counts for this frame, and how much as a unit of any."""
        if not (places := self.places_of(sense)):
            return 0, 0
        weights = {number: _WEIGHTS[origin] for number, origin in places}
        return weights.get(frame, 0), max(weights.values())

    def matrix(self, senses: Sequence[str]) -> csr_array:
        """How much each sense counts for each frame: in full, less if model-labelled, against if rejected."""
        cells = [
            (row, frame, _WEIGHTS[origin])
            for row, sense in enumerate(senses)
            for frame, origin in self.places_of(sense)
        ] + [
            (row, frame, _REJECTED_WEIGHT)
            for row, sense in enumerate(senses)
            if sense in self.decisions
            for frame, accepted in self.decisions[sense].items()
            if not accepted
        ]
        rows, frames, weights = np.array(cells, np.float64).reshape(-1, 3).T
        places = rows.astype(np.int32), frames.astype(np.int32)
        return csr_array((weights.astype(np.float32), places), shape=(len(senses), len(self.frames)))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.frames)}

    @cached_property
    def _inventory(self) -> FrameNet:
        return FrameNet(map(Frame, self.frames))

    @cached_property
    def _first_members(self) -> dict[int, list[str]]:
        members = defaultdict(list)
        for sense, places in self.places.items():
            for frame, _ in places:
                members[frame].append(sense)
        return members

    @cached_property
    def _decided(self) -> dict[int, list[str]]:
        decided = defaultdict(list)
        for sense, verdicts in self.decisions.items():
            for frame in verdicts:
                decided[frame].append(sense)
        return decided


def sense_of(unit: LexicalUnit, saldo: Saldo) -> str:
    """A unit that is given as a word, as Berkeley's are, takes the word's sense if there is only one."""
    if unit.sense in saldo or unit.suggested or is_sense_id(unit.sense):
        return unit.sense
    senses = [sense for sense in saldo.senses(unit.word) if not unit.pos or sense.pos[:2] == unit.pos[:2]]
    return senses[0].id if len(senses) == 1 else unit.sense
