"""The questions that a lexicographer asks."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Self

import numpy as np

from ramverk.errors import InputError
from ramverk.suggest.batches import in_batches
from ramverk.suggest.lookup import Lookup
from ramverk.suggest.network import NOT_WORDS, Network
from ramverk.suggest.ranking import Method, Rankings, rank
from ramverk.suggest.records import Decision, Evidence, Reading, Status, Suggestion, Unit
from ramverk.suggest.stacked.model import StackedModel
from ramverk.suggest.stacked.space import blended
from ramverk.suggest.units import Units

LEAST_FIT = 0.15
"""If no frame is this likely, none fits."""
SHORTLIST, SHORTLIST_SCORE = 200, 0.02
_FAINT = 1e-4  # a probability below it has no evidence worth the search
_RESCORED = 200
_FRAMES_RESCORED = 40  # for more, one pass over the network is quicker

Ranked = list[tuple[str, float]]


@dataclass(frozen=True)
class _State:
    """Replaced whole at each decision, so that a query in another thread sees one or the other."""

    units: Units
    method: Method


class Suggester:
    """Make one with `ramverk.suggest.load` or `ramverk.suggest.learn`. Threads may share it."""

    def __init__(
        self,
        network: Network,
        units: Units,
        method: Method,
        lookup: Lookup,
        version: str,
        keep: Callable[[Callable[[], Rankings]], Rankings] = lambda make: make(),
    ) -> None:
        """`keep` may cache the shortlists."""
        self.network = network
        self.version = version
        """Names the method and what it learnt from, decisions apart."""
        self._lookup = lookup
        self._first = self._state = _State(units, method)
        self._lock = threading.Lock()
        frames = range(len(units.frames))
        self._shortlists = cache(
            lambda: keep(
                lambda: rank(method, units, network.word_senses, frames, SHORTLIST, all_above=SHORTLIST_SCORE)
            )
        )

    @property
    def units(self) -> Units:
        """The lexicon as it stands."""
        return self._state.units

    @property
    def frame_names(self) -> list[str]:
        return list(self.units.frames)

    @property
    def method(self) -> Method:
        return self._state.method

    @property
    def model(self) -> StackedModel:
        """For what only the default method can do."""
        if not isinstance(method := self._state.method, StackedModel):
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
        state = self._state
        numbers = list(dict.fromkeys(map(state.units.number, frames)))
        least, has_class = -np.inf if min_score is None else min_score, self.class_filter(pos)
        _check_top(top)

        def wanted(id: str) -> bool:
            return has_class(id) and not (new and state.units.places_of(id))

        pool = (
            None if among is None else list(dict.fromkeys(id for query in among for id in self.senses(query)))
        )
        rankings: dict[int, Ranked] = {}
        if pool is None and isinstance(state.method, StackedModel):
            if state is self._first:
                rankings = self._shortlisted(numbers, top, least, wanted)
            elif len(numbers) <= _FRAMES_RESCORED:
                rankings = {frame: self._rescored(state, frame, top, wanted) for frame in numbers}
        ids, rest = (
            [],
            {frame: column for column, frame in enumerate(n for n in numbers if n not in rankings)},
        )
        if rest:
            ids = list(filter(wanted, self.network.word_senses if pool is None else pool))
            swept = rank(state.method, state.units, ids, list(rest), top)

        def suggestions(frame: int) -> list[Suggestion]:
            ranked = rankings[frame] if frame in rankings else swept.of(rest[frame], ids)
            rows = [(id, score, rank) for rank, (id, score) in enumerate(ranked, 1) if score >= least]
            return self._explained(state, frame, rows)

        return (suggestion for frame in numbers for suggestion in suggestions(frame))

    def frames(
        self, query: str, *, top: int = 5, pos: Collection[str] = (), min_score: float | None = None
    ) -> list[Reading]:
        """The frames of each sense of a word. Those that a person has put it in come first, with the score 1."""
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
        _check_top(top)
        state, has_class = self._state, self.class_filter(pos)
        units, method, least = state.units, state.method, -np.inf if min_score is None else min_score
        asked = [(query, id) for query in queries for id in self.senses(query) if has_class(id)]
        ids = list(dict.fromkeys(id for _, id in asked))
        scorer = method.for_frames(range(len(units.frames)))

        def best(batch: Sequence[str]) -> list[list[tuple[int, float]]]:
            scores = scorer(batch)
            for row, id in enumerate(batch):
                for frame, _ in units.places_of(id):
                    if units.status(id, frame) is Status.LISTED:
                        scores[row, frame] = np.inf
            order = np.argsort(-scores, axis=1, kind="stable")[:, :top]
            pairs = zip(order.tolist(), np.take_along_axis(scores, order, axis=1).tolist(), strict=True)
            return [[pair for pair in zip(*row, strict=True) if pair[1] > method.floor] for row in pairs]

        ranked = dict(
            zip(ids, (row for rows in in_batches(best, ids, "Scoring senses") for row in rows), strict=True)
        )
        by_frame, found = defaultdict(list), defaultdict(list)
        for id, frames in ranked.items():
            for place, (frame, score) in enumerate(frames, 1):
                if score >= least:
                    by_frame[frame].append((id, 1.0 if score == np.inf else score, place))
        for frame, rows in by_frame.items():
            for suggestion in self._explained(state, frame, rows):
                found[suggestion.sense].append(suggestion)
        fit, saldo = LEAST_FIT if isinstance(method, StackedModel) else 0, self.network.saldo
        heads = dict(zip(ids, self.network.senses(ids).primaries.tolist(), strict=True))
        return [
            Reading(
                query,
                id,
                saldo.ids[heads[id]] if heads[id] else None,
                id in saldo,
                not ranked[id] or ranked[id][0][1] < fit,
                sorted(found[id], key=lambda suggestion: suggestion.rank),
            )
            for query, id in asked
        ]

    def explain(self, sense: str, frame: int, score: float, place: int) -> Suggestion:
        """A score from `model`, with its status and evidence."""
        return self._explained(self._state, frame, [(sense, score, place)], least=0)[0]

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
            self._state = self._first if is_first else _State(units, model.after(units, changed))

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
            fits = -0.02 * np.arange(len(ids))  # SALDO's first senses are the commoner
            for other in vectors:
                if other is not own:
                    fits += (own @ other.T).max(axis=1) / len(vectors)
            chosen.append(ids[fits.argmax()])
        return list(dict.fromkeys(chosen))

    def copy(self) -> Self:
        """A suggester whose further decisions are its own. It costs nothing."""
        return copy(self)

    def class_filter(self, pos: Collection[str]) -> Callable[[str], bool]:
        """Tells whether a sense is of one of these word classes; if none is named, any will do."""
        if not pos:
            return lambda id: True
        classes, saldo = (
            {tag.strip().lower() for tag in ([pos] if isinstance(pos, str) else pos)},
            self.network.saldo,
        )
        known = set(saldo.pos) - {""} | {"nn", "vb", "av", "ab"}
        if unknown := classes - known:
            raise InputError(
                f"There is no part of speech {min(unknown)!r}. Choose among {', '.join(sorted(known))}."
            )

        def has_class(id: str) -> bool:
            tag = self.network.form(id)[1]
            return tag in classes or tag[:2] in classes

        return has_class

    def _shortlisted(
        self, frames: list[int], top: int, least: float, wanted: Callable[[str], bool]
    ) -> dict[int, Ranked]:
        """For those frames whose shortlist is long enough."""
        rankings = {}
        for frame in frames:
            shortlist = self._shortlists().of(frame, self.network.word_senses)
            ranked = list(islice((pair for pair in shortlist if wanted(pair[0])), top))
            if len(ranked) == top or len(shortlist) < SHORTLIST or shortlist[-1][1] < least:
                rankings[frame] = ranked
        return rankings

    def _rescored(self, state: _State, frame: int, top: int, wanted: Callable[[str], bool]) -> Ranked:
        """After decisions, only the senses that were or have come near the frame are scored anew."""
        assert isinstance(state.method, StackedModel)
        units, saldo, count = state.units, self.network.saldo, 2 * top + _RESCORED

        def is_open(id: str) -> bool:
            return (
                wanted(id)
                and units.status(id, frame) is not Status.LISTED
                and not units.is_rejected(id, frame)
            )

        earlier = (
            self._shortlists().of(frame, self.network.word_senses)
            if frame < len(self._first.units.frames)
            else []
        )
        near = (
            saldo.ids[number]
            for number in np.argsort(-state.method.affinities(frame))
            if saldo.pos[number] not in NOT_WORDS
        )
        sources = (id for id, _ in earlier), near
        ids = list(dict.fromkeys(id for source in sources for id in islice(filter(is_open, source), count)))
        return rank(state.method, units, ids, [frame], top).of(0, ids)

    def _explained(
        self, state: _State, frame: int, rows: list[tuple[str, float, int]], least: float = _FAINT
    ) -> list[Suggestion]:
        """From each sense, its score and its rank."""
        units, name = state.units, state.units.frames[frame]
        likely = [id for id, score, _ in rows if score >= least]
        evidence, none = (
            dict(zip(likely, state.method.evidence(likely, frame) if likely else [], strict=True)),
            Evidence(),
        )
        return [
            Suggestion(
                id,
                name,
                score,
                place,
                *self.network.form(id),
                units.status(id, frame),
                units.placed(id),
                evidence.get(id, none),
            )
            for id, score, place in rows
        ]


def _check_top(top: int) -> None:
    if top < 1:
        raise InputError(f"The number of suggestions must be 1 or more, not {top}.")
