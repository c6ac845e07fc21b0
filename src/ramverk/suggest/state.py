"""A lexicon with the method learnt from it, and the suggestions that its scores turn into."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ramverk.suggest.batches import in_batches
from ramverk.suggest.network import Network
from ramverk.suggest.ranking import Method
from ramverk.suggest.records import Evidence, Reading, Suggestion
from ramverk.suggest.units import Units

LEAST_FIT = 0.25
"""If no frame is this likely, none fits."""
_FAINT = 1e-4  # a probability below it has no evidence worth the search

Scored = tuple[str, float, int]
"""A sense, its score and its rank."""


@dataclass(frozen=True)
class State:
    """Replaced whole at each decision, so that a query in another thread sees one or the other."""

    network: Network
    units: Units
    method: Method

    def suggestions(
        self, frame: int, rows: Sequence[Scored], *, explained_from: float = _FAINT
    ) -> list[Suggestion]:
        units, form, name, none = self.units, self.network.form, self.units.frames[frame], Evidence()
        likely = [id for id, score, _ in rows if score >= explained_from]
        evidence = dict(zip(likely, self.method.evidence(likely, frame), strict=True)) if likely else {}
        status, placed = units.status, units.placed
        return [
            Suggestion(
                id, name, score, rank, *form(id), status(id, frame), placed(id), evidence.get(id, none)
            )
            for id, score, rank in rows
        ]

    def readings(self, asked: Sequence[tuple[str, str]], top: int, least: float) -> list[Reading]:
        """For pairs of a query and one of its senses."""
        ids, saldo = list(dict.fromkeys(id for _, id in asked)), self.network.saldo
        best = dict(zip(ids, self._best_frames(ids, top), strict=True))
        by_frame, by_sense = defaultdict(list), defaultdict(list)
        for id, frames in best.items():
            for rank, (frame, score) in enumerate(frames, 1):
                if score >= least:
                    by_frame[frame].append((id, score, rank))
        for frame, rows in by_frame.items():
            for suggestion in self.suggestions(frame, rows):
                by_sense[suggestion.sense].append(suggestion)
        heads = dict(zip(ids, self.network.senses(ids).primaries.tolist(), strict=True))
        least_fit = LEAST_FIT if self.method.is_calibrated else 0
        return [
            Reading(
                query,
                id,
                descriptor=saldo.ids[heads[id]] if heads[id] else None,
                in_network=id in saldo,
                no_frame_fits=not best[id] or best[id][0][1] < least_fit,
                suggestions=sorted(by_sense[id], key=lambda suggestion: suggestion.rank),
            )
            for query, id in asked
        ]

    def _best_frames(self, ids: Sequence[str], top: int) -> list[list[tuple[int, float]]]:
        scorer, floor = self.method.for_frames(range(len(self.units.frames))), self.method.floor

        def best(batch: Sequence[str]) -> list[list[tuple[int, float]]]:
            found = []
            for id, scores in zip(batch, scorer(batch), strict=True):
                scores[self.units.listed_in(id)] = scores.max(initial=1)
                bar = np.partition(scores, -top)[-top] if top < len(scores) else floor
                frames = np.flatnonzero((scores >= bar) & (scores > floor)).tolist()
                frames.sort(key=lambda frame: (frame not in self.units.listed_in(id), -scores[frame]))
                found.append([(frame, float(scores[frame])) for frame in frames[:top]])
            return found

        return [row for rows in in_batches(best, ids, "Scoring senses") for row in rows]
