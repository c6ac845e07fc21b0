"""The questions that a lexicographer asks."""

import threading
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from typing import Self

import numpy as np

from ramverk.errors import InputError
from ramverk.suggest.lookup import Lookup
from ramverk.suggest.network import Network
from ramverk.suggest.ranking import Ranked, rank
from ramverk.suggest.records import Decision, Reading, Suggestion, Unit
from ramverk.suggest.shortlists import Filter, Keeper, Shortlists
from ramverk.suggest.stacked.model import StackedModel
from ramverk.suggest.stacked.space import blended
from ramverk.suggest.state import State
from ramverk.suggest.units import Units

_LATER_SENSE_COST = 0.02  # SALDO's first senses are the commoner


class Suggester:
    """Make one with `ramverk.suggest.load` or `ramverk.suggest.learn`. Threads may share it."""

    def __init__(
        self, state: State, lookup: Lookup, version: str, keep: Keeper = lambda make: make()
    ) -> None:
        self.state = self._first = state
        self.version = version
        """Names the method and what it learnt from, decisions apart."""
        self._lookup = lookup
        self._shortlists = Shortlists(state, keep)
        self._lock = threading.Lock()

    @property
    def network(self) -> Network:
        return self.state.network

    @property
    def units(self) -> Units:
        """The lexicon as it stands."""
        return self.state.units

    @property
    def frame_names(self) -> list[str]:
        return list(self.units.frames)

    @property
    def model(self) -> StackedModel:
        """For what only the default method can do."""
        if not isinstance(method := self.state.method, StackedModel):
            raise InputError("Only the default method learns from decisions and seeds, and audits a lexicon.")
        return method

    def senses(self, query: str) -> list[str]:
        """The ids for a sense id or a word in any form. A word that the network lacks is its own id."""
        return self._lookup.senses(query)

    def placed(self, sense: str) -> tuple[Unit, ...]:
        return self.units.placed(sense)

    def members(self, frame: str) -> list[Unit]:
        return self.units.members(self.units.number(frame))

    def words(
        self,
        frame: str,
        *,
        top: int = 20,
        pos: Collection[str] = (),
        min_score: float | None = None,
        among: Iterable[str] | None = None,
        new: bool = False,
    ) -> list[Suggestion]:
        """The senses that belong in a frame, but for those that a person has put there or rejected.

        `pos` names word classes, and "vb" covers "vbm". `among` gives the words or senses to choose from.
        With `new`, senses that are in any frame are left out, model-labelled ones too.
        """
        return list(self.words_for([frame], top=top, pos=pos, min_score=min_score, among=among, new=new))

    def words_for(
        self,
        frames: Iterable[str],
        *,
        top: int = 20,
        pos: Collection[str] = (),
        min_score: float | None = None,
        among: Iterable[str] | None = None,
        new: bool = False,
    ) -> Iterator[Suggestion]:
        """As `words`, for many frames in one pass."""
        state = self.state
        numbers = list(dict.fromkeys(map(state.units.number, frames)))
        least, has_class = _least(top, min_score), self.class_filter(pos)

        def wanted(id: str) -> bool:
            return has_class(id) and not (new and state.units.places_of(id))

        quick = self._shortlists.answer(state, numbers, top, least, wanted) if among is None else {}
        rest = {frame: column for column, frame in enumerate(n for n in numbers if n not in quick)}
        if rest:
            pool = (
                self.network.word_senses
                if among is None
                else (id for word in among for id in self.senses(word))
            )
            ids = list(filter(wanted, dict.fromkeys(pool)))
            swept = rank(state.method, state.units, ids, list(rest), top)

        def suggestions(frame: int) -> list[Suggestion]:
            ranked: Ranked = quick[frame] if frame in quick else swept.of(rest[frame], ids)
            rows = [(id, score, place) for place, (id, score) in enumerate(ranked, 1) if score >= least]
            return state.suggestions(frame, rows)

        return (suggestion for frame in numbers for suggestion in suggestions(frame))

    def frames(
        self, query: str, *, top: int = 5, pos: Collection[str] = (), min_score: float | None = None
    ) -> list[Reading]:
        """The frames of each sense of a word. Any that a person has put it in come first, scored 1."""
        return self.frames_for([query], top=top, pos=pos, min_score=min_score)

    def frames_for(
        self,
        queries: Iterable[str],
        *,
        top: int = 5,
        pos: Collection[str] = (),
        min_score: float | None = None,
    ) -> list[Reading]:
        """As `frames`, for many words in one pass."""
        least, has_class = _least(top, min_score), self.class_filter(pos)
        asked = [(query, id) for query in queries for id in self.senses(query) if has_class(id)]
        return self.state.readings(asked, top, least)

    def accept(self, sense: str, frame: str) -> None:
        self.decide([Decision(sense, frame, True)])

    def reject(self, sense: str, frame: str) -> None:
        self.decide([Decision(sense, frame, False)])

    def undo(self, sense: str, frame: str) -> None:
        self.decide([Decision(sense, frame, None)])

    def decide(self, decisions: Iterable[Decision], *, new_frames: Iterable[str] = ()) -> None:
        """Learn from decisions, in memory. Of several on one sense and frame, the last holds."""
        decisions = list(decisions)
        with self._lock:
            model, before = self.model, self.units
            units = before.with_frames(new_frames).after(decisions)
            changed = list(dict.fromkeys(decision.sense for decision in decisions))
            is_first = not units.decisions and units.frames == self._first.units.frames
            self.state = self._first if is_first else State(self.network, units, model.after(units, changed))

    def add_frame(self, name: str, seeds: Iterable[str] = ()) -> list[str]:
        """Start a frame, and accept its seeds. Gives the senses that they were taken for."""
        senses = self.seed_senses(seeds)
        self.decide([Decision(sense, name, True) for sense in senses], new_frames=[name])
        return senses

    def seed_senses(self, seeds: Iterable[str]) -> list[str]:
        """One sense for each word: the one most like the other seeds."""
        options = [self.senses(seed) for seed in seeds]
        vectors = [blended(*self.model.panel.space.vectors(self.network.senses(ids))) for ids in options]
        chosen = []
        for ids, own in zip(options, vectors, strict=True):
            fits = -_LATER_SENSE_COST * np.arange(len(ids))
            for other in vectors:
                if other is not own:
                    fits += (own @ other.T).max(axis=1) / len(vectors)
            chosen.append(ids[fits.argmax()])
        return list(dict.fromkeys(chosen))

    def copy(self) -> Self:
        """A suggester whose further decisions are its own. It costs nothing."""
        return copy(self)

    def class_filter(self, pos: Collection[str]) -> Filter:
        """Tells whether a sense is of one of these word classes; if none is named, any will do."""
        if not pos:
            return lambda id: True
        classes = {tag.strip().lower() for tag in ([pos] if isinstance(pos, str) else pos)}
        known = self.network.word_classes
        if unknown := classes - known:
            choices = ", ".join(sorted(known))
            raise InputError(f"There is no part of speech {min(unknown)!r}. Choose among {choices}.")
        tags = {tag for tag in known if tag in classes or tag[:2] in classes}
        return lambda id: self.network.form(id)[1] in tags


def _least(top: int, min_score: float | None) -> float:
    """The lowest score wanted, once both limits are checked."""
    if top < 1:
        raise InputError(f"The number of suggestions must be 1 or more, not {top}.")
    if min_score is not None and np.isnan(min_score):
        raise InputError("The lowest score must be a number, such as 0.5.")
    return -np.inf if min_score is None else min_score
