"""What a lexicographer can do. Each action is checked, logged, and then applied to the lexicon."""

import hashlib
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from ramverk.annotation import NOT_ELEMENTS, Sentence
from ramverk.errors import InputError, NotFoundError
from ramverk.formats import jsonl
from ramverk.lexicon.framenet import Frame, FrameNet, LexicalUnit, Origin
from ramverk.lexicon.saldo import ROOT, Saldo, is_sense_id, search_key
from ramverk.review.checks import check_example, check_frame
from ramverk.review.lexicon import ReviewedLexicon, example_of, is_suggested, suggested_id
from ramverk.review.log import Log
from ramverk.review.records import NO_FRAME, Change, ConflictError, Kind, Verdict
from ramverk.tokens import tokenize


class Choice(NamedTuple):
    sense: str
    """A sense id, or a word that SALDO lacks."""
    frame: str
    verdict: Verdict | None
    revision: int = 0
    """The last action on the sense that the person has seen."""
    score: float | None = None
    model: str | None = None


class Review:
    """Each method that changes something gives the number of its action. Threads may share it."""

    def __init__(self, log: Log, base: FrameNet, saldo: Saldo | None) -> None:
        self.log, self.saldo = log, saldo
        self.lexicon = ReviewedLexicon(base, log.entries())
        self._lock = threading.RLock()
        self.suggested_ids = {search_key(unit.word): unit.sense for unit in base.units() if unit.suggested}

    def refresh(self) -> None:
        """Take in what has been logged since the last time, by other processes too."""
        with self._lock:
            self.lexicon.apply(self.log.entries(self.lexicon.version))

    def sense_id(self, name: str) -> str:
        """The id that the log knows a sense by. A word that SALDO lacks gets one in SweFN's style."""
        name = " ".join(unicodedata.normalize("NFC", name).split())
        if self.saldo and name in self.saldo and name != ROOT:
            return name
        if self.lexicon.base.units(sense=name) or self.lexicon.revision(Kind.UNIT, name):
            return name
        if not name.isprintable() or not any(map(str.isalnum, name)) or name == ROOT:
            raise InputError(f"{name!r} is not a word or a sense id.")
        if is_sense_id(name):
            return (
                self.saldo.sense(name).id if self.saldo and not is_suggested(name) else name.replace(" ", "_")
            )
        if self.saldo and (senses := self.saldo.senses(name)):
            ids = ", ".join(sense.id for sense in senses)
            raise InputError(
                f"SALDO has {name!r}. Choose among {ids}, or give {suggested_id(name)} for a new sense."
            )
        return self.suggested_ids.get(search_key(name)) or suggested_id(name)

    def decide(self, person: str, choices: Sequence[Choice]) -> int:
        with self._lock:
            self.refresh()
            return self._append(person, self._verdicts(choices))

    def save_frame(
        self, person: str, frame: Frame, *, seeds: Sequence[Choice] = (), revision: int = 0
    ) -> int:
        """Start a frame or, with its `revision`, change one that was started here."""
        check_frame(frame)
        with self._lock:
            self.refresh()
            taken = (known.name for known in self.lexicon.frames())
            if name := next((name for name in taken if name.casefold() == frame.name.casefold()), None):
                if not (revision and name == frame.name and self.lexicon.is_own(name)):
                    raise ConflictError(f"There is a frame {name} already. Give the new one another name.")
                self._check_elements_in_use(frame)
            else:  # an earlier frame of this name may have been undone
                revision = self.lexicon.revision(Kind.FRAME, frame.name)
            for relation in frame.relations:
                if relation.parent not in self.lexicon or relation.parent == frame.name:
                    raise NotFoundError(f"There is no other frame {relation.parent!r} to inherit from.")
            change = Change(Kind.FRAME, frame.name, frame.name, msgspec.json.encode(frame).decode())
            return self._append(person, [(change, revision), *self._verdicts(seeds, new_frame=frame.name)])

    def save_example(
        self, person: str, example: Sentence, *, replaces: str | None = None, revision: int = 0
    ) -> int:
        """Save a sentence with one frame in it. To change a saved one, give its id and revision."""
        with self._lock:
            self.refresh()
            (instance,) = example.frames
            frame = self.lexicon.frame(instance.frame)
            check_example(example, frame)
            place = f"{frame.name}\n{example.text}\n{min(instance.target).start}"
            id = hashlib.blake2b(place.encode(), digest_size=8).hexdigest()
            sense = instance.sense and self.sense_id(instance.sense)
            core = {element.name: element.core for element in frame.elements}
            roles = [replace(role, core=core.get(role.name, False)) for role in instance.roles]
            saved = Sentence(
                example.text,
                tokenize(example.text),
                [replace(instance, frame=frame.name, sense=sense, roles=roles)],
                id,
            )
            value = jsonl.to_line(saved).decode().rstrip("\n")
            change = Change(Kind.EXAMPLE, frame.name, id, value, None, example.parser, instance.text)
            if id == replaces:
                return self._append(person, [(change, revision)])
            if not self.lexicon.stands(change._replace(value=None)):
                raise ConflictError("This sentence is saved already. Open the saved example to change it.")
            removal = [(self._removal(replaces), revision)] if replaces else []
            return self._append(person, [*removal, (change, self.lexicon.revision(Kind.EXAMPLE, id))])

    def remove_example(self, person: str, id: str, revision: int) -> int:
        with self._lock:
            self.refresh()
            return self._append(person, [(self._removal(id), revision)])

    def undo(self, person: str, action: int) -> int:
        """Any action can be undone while its changes stand, an undoing too."""
        with self._lock:
            self.refresh()
            self._check_frame_is_unused(action)
            undoing = self.log.undo(person, action)
            self.refresh()
            return undoing

    def _verdicts(self, choices: Iterable[Choice], new_frame: str | None = None) -> list[tuple[Change, int]]:
        changes = []
        for name, frame, verdict, revision, score, model in choices:
            if frame == NO_FRAME and verdict == Verdict.ACCEPTED:
                raise InputError(f"Name the frame that {name} is accepted in.")
            sense = self.sense_id(name)
            if frame not in (NO_FRAME, new_frame) and frame not in self.lexicon.verdicts(sense):
                frame = self.lexicon.frame(frame).name
            known = self.saldo.sense(sense) if self.saldo and sense in self.saldo else None
            word = known.word if known else LexicalUnit(frame, sense, Origin.USER).word
            change = Change(
                Kind.UNIT, frame, sense, verdict, score, model, word, known.primary if known else None
            )
            changes.append((change, revision))
        if twice := [
            key for key, count in Counter(change[1:3] for change, _ in changes).items() if count > 1
        ]:
            raise InputError(f"{twice[0][1]} is decided twice in {twice[0][0]}. Give one verdict.")
        return changes

    def _append(self, person: str, changes: Sequence[tuple[Change, int]]) -> int:
        seen: dict[tuple[str, str], int] = {}
        for change, revision in changes:
            seen[change.kind, change.subject] = min(
                revision, seen.get((change.kind, change.subject), revision)
            )
        action = self.log.append(person, [change for change, _ in changes], seen)
        self.refresh()
        return action

    def _removal(self, id: str) -> Change:
        if (entry := self.log.latest(Kind.EXAMPLE, id)) is None:
            raise NotFoundError(f"There is no saved example {id!r}.")
        return entry.change._replace(value=None)

    def _check_elements_in_use(self, frame: Frame) -> None:
        kept = {*(element.name for element in frame.elements), *NOT_ELEMENTS}
        for entry in self.lexicon.example_entries(frame.name):
            for role in example_of(entry.change).frames[0].roles:
                if role.name not in kept:
                    raise ConflictError(
                        f"A saved example has the element {role.name}. Change the example first."
                    )

    def _check_frame_is_unused(self, action: int) -> None:
        """Undoing the start of a frame must not leave later work without one."""
        changes = [entry.change for entry in self.log.action(action)]
        for frame in (change.frame for change in changes if change.kind == Kind.FRAME and change.value):
            earlier = self.log.latest(Kind.FRAME, frame, before=action)
            later = set(self.lexicon.decided(frame, Verdict.ACCEPTED)) - {
                change.subject for change in changes
            }
            if not (earlier and earlier.change.value) and (later or self.lexicon.example_entries(frame)):
                raise ConflictError(
                    f"{frame} has gained units or examples since it was started. Undo those first."
                )
