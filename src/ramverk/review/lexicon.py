"""A framenet with the log laid over it. The framenet is never changed, so a later one can take its place."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import msgspec

from ramverk.annotation import Sentence
from ramverk.formats import jsonl
from ramverk.lexicon.framenet import Frame, FrameNet, LexicalUnit, Origin
from ramverk.review.records import NO_FRAME, Change, Entry, Kind, Verdict

_OUTSIDE_SALDO = "..N.."


def suggested_id(word: str) -> str:
    """SweFN's way of naming a sense that SALDO lacks.

    >>> suggested_id("swisha in")
    'swisha_in..N..1'
    """
    return f"{'_'.join(word.split())}{_OUTSIDE_SALDO}1"


def is_suggested(sense: str) -> bool:
    return _OUTSIDE_SALDO in sense


def example_of(change: Change) -> Sentence:
    return jsonl.from_record(msgspec.json.decode(change.value or ""))


class ReviewedLexicon:
    """One thread may `apply` entries while others read, since readers work on copies of the tables."""

    def __init__(self, base: FrameNet, entries: Iterable[Entry] = ()) -> None:
        self.base = base
        self.version = 0
        """The last action applied."""
        self._revisions: dict[tuple[str, str], int] = {}
        self._by_sense: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        self._by_frame: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        self._frames: dict[str, Entry] = {}
        self._examples: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        self.apply(entries)

    def apply(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            kind, frame, subject = entry.change[:3]
            for table, key in self._places(kind, frame, subject):
                if entry.change.value is None:
                    table.pop(key, None)
                else:
                    table[key] = entry
            self._revisions[kind, subject] = self.version = entry.action

    def revision(self, kind: Kind, subject: str) -> int:
        """The last action on a subject, or 0. A change must name it."""
        return self._revisions.get((kind, subject), 0)

    def stands(self, change: Change) -> bool:
        """Whether the subject still has the value that this change gave it."""
        table, key = self._places(*change[:3])[0]
        latest = table.get(key)
        return change.value == (latest and latest.change.value)

    def __contains__(self, frame: str) -> bool:
        return frame in self.base or frame in self._frames or self.has_work(frame)

    def has_work(self, frame: str) -> bool:
        """Whether there are accepted units or saved examples in a frame."""
        return bool(self._examples.get(frame) or self.decided(frame, Verdict.ACCEPTED))

    def is_own(self, frame: str) -> bool:
        return frame in self._frames

    def frame(self, name: str) -> Frame:
        """In any letter case. One that has left the framenet is kept, without elements, if it has work."""
        if name not in self.base:
            own = (own for own in self._names_beyond_base() if own.casefold() == name.casefold())
            name = next(own, name)
        if (entry := self._frames.get(name)) is None:
            return Frame(name) if name not in self.base and name in self else self.base.frame(name)
        frame = msgspec.json.decode(entry.change.value or "", type=Frame)
        if name not in self.base:
            return frame
        official = self.base.frame(name)  # the framenet has since gained a frame of this name
        known = {element.name for element in official.elements}
        added = tuple(element for element in frame.elements if element.name not in known)
        return replace(official, elements=official.elements + added)

    def frames(self) -> list[Frame]:
        listed = [
            self.frame(frame.name) if self.is_own(frame.name) else frame for frame in self.base.frames()
        ]
        return listed + [self.frame(name) for name in self._names_beyond_base()]

    def verdicts(self, sense: str) -> dict[str, Entry]:
        """Those that stand, by frame."""
        return dict(self._by_sense.get(sense, ()))

    def decided(self, frame: str, verdict: Verdict) -> list[str]:
        entries = dict(self._by_frame.get(frame, ()))
        return [sense for sense, entry in entries.items() if entry.change.value == verdict]

    def decisions(self) -> list[Entry]:
        """Every verdict that stands."""
        return [entry for senses in list(self._by_frame.values()) for entry in list(senses.values())]

    def placed(self, sense: str) -> list[LexicalUnit]:
        """Model labels end when a sense is accepted, or found to fit no frame. Others must be rejected."""
        units = self.base.units(sense=sense)
        if not (entries := self.verdicts(sense)):
            return units
        verdicts = {frame: entry.change.value for frame, entry in entries.items()}
        accepted = [frame for frame, verdict in verdicts.items() if verdict == Verdict.ACCEPTED]
        is_settled = accepted or verdicts.get(NO_FRAME) == Verdict.REJECTED
        kept = [
            unit
            for unit in units
            if verdicts.get(unit.frame) != Verdict.REJECTED
            and not (is_settled and unit.origin is Origin.MODEL)
        ]
        listed, suggested = {unit.frame for unit in kept}, is_suggested(sense)
        return kept + [
            LexicalUnit(
                frame, sense, Origin.USER, (entries[frame].change.word or sense,), suggested=suggested
            )
            for frame in accepted
            if frame not in listed
        ]

    def units(self, frame: str) -> list[LexicalUnit]:
        first = [unit.sense for unit in self.base.units(frame=frame)] if frame in self.base else []
        senses = dict.fromkeys(first + self.decided(frame, Verdict.ACCEPTED))
        return [unit for sense in senses for unit in self.placed(sense) if unit.frame == frame]

    def example_entries(self, frame: str | None = None) -> list[Entry]:
        tables = list(self._examples.values()) if frame is None else [self._examples.get(frame, {})]
        return [entry for table in tables for entry in list(table.values())]

    def examples(self) -> list[Sentence]:
        """The saved ones, without the framenet's own."""
        return [example_of(entry.change) for entry in self.example_entries()]

    def framenet(self) -> FrameNet:
        """All of it as it stands, for the parser and the suggester."""
        senses = dict.fromkeys([unit.sense for unit in self.base.units()] + list(self._by_sense))
        units = [unit for sense in senses for unit in self.placed(sense)]
        rejected = {entry.change[1:3] for entry in self.decisions() if entry.change.value == Verdict.REJECTED}
        return FrameNet(self.frames(), units, self.base.examples() + self.examples(), rejected=rejected)

    def _names_beyond_base(self) -> list[str]:
        names = dict.fromkeys([*self._frames, *self._by_frame, *self._examples])
        return [name for name in names if name not in self.base and name != NO_FRAME and name in self]

    def _places(self, kind: str, frame: str, subject: str) -> list[tuple[dict[str, Entry], str]]:
        if kind == Kind.UNIT:
            return [(self._by_sense[subject], frame), (self._by_frame[frame], subject)]
        return [(self._frames if kind == Kind.FRAME else self._examples[frame], subject)]
