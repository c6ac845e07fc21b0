"""Answering "which senses?" without scoring the whole network each time."""

import threading
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from ramverk.suggest.network import NOT_WORDS
from ramverk.suggest.ranking import Ranked, Rankings, rank
from ramverk.suggest.stacked.model import StackedModel
from ramverk.suggest.state import State

Filter = Callable[[str], bool]
Keeper = Callable[[Callable[[], Rankings]], Rankings]
"""Gives what the function gives, perhaps from a cache."""

_LENGTH, _ALL_ABOVE = 200, 0.02
_RESCORED = 200
_MANY_FRAMES = 40  # for more, one pass over the network is quicker


class Shortlists:
    """Each frame's best senses before any decision, made in one pass when they are first needed."""

    def __init__(self, first: State, keep: Keeper) -> None:
        self._first, self._keep = first, keep
        self._rankings: Rankings | None = None
        self._lock = threading.Lock()

    def answer(
        self, state: State, frames: Sequence[int], top: int, least: float, wanted: Filter
    ) -> dict[int, Ranked]:
        """The rankings of those frames for which there is a short cut."""
        is_many = len(frames) > _MANY_FRAMES
        if not isinstance(state.method, StackedModel) or (
            is_many and (top > _LENGTH or state is not self._first)
        ):
            return {}
        if state is not self._first:
            return {frame: self._rescored(state, state.method, frame, top, wanted) for frame in frames}
        rankings = {}
        for frame in frames:
            shortlist = self._of(frame)
            ranked = list(islice((pair for pair in shortlist if wanted(pair[0])), min(top, len(shortlist))))
            if len(ranked) == top or len(shortlist) < _LENGTH or shortlist[-1][1] < least:
                rankings[frame] = ranked
        return rankings

    def _of(self, frame: int) -> Ranked:
        first, ids, frames = (
            self._first,
            self._first.network.word_senses,
            range(len(self._first.units.frames)),
        )
        if frame not in frames:
            return []
        with self._lock:
            if self._rankings is None:
                self._rankings = self._keep(
                    lambda: rank(first.method, first.units, ids, frames, _LENGTH, all_above=_ALL_ABOVE)
                )
        return self._rankings.of(frame, ids)

    def _rescored(self, state: State, model: StackedModel, frame: int, top: int, wanted: Filter) -> Ranked:
        """After decisions, the senses that were or have come near the frame are scored anew."""
        saldo = state.network.saldo
        count = min(2 * top + _RESCORED, len(saldo))

        def is_open(id: str) -> bool:
            return wanted(id) and frame not in state.units.settled_in(id)

        earlier = (id for id, _ in self._of(frame))
        near = (
            saldo.ids[at] for at in np.argsort(-model.affinities(frame)) if saldo.pos[at] not in NOT_WORDS
        )
        ids = list(
            dict.fromkeys(id for source in (earlier, near) for id in islice(filter(is_open, source), count))
        )
        return rank(model, state.units, ids, [frame], top).of(0, ids)
