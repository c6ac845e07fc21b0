"""The best senses for each frame, in one pass that never holds all the scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ramverk.suggest.batches import in_batches
from ramverk.suggest.records import Evidence
from ramverk.suggest.units import Units

Scorer = Callable[[Sequence[str]], NDArray[np.float32]]
"""Gives a row of scores for each sense."""

Ranked = list[tuple[str, float]]
_Cells = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]


class Method(Protocol):
    is_calibrated: bool
    """Whether its scores are probabilities. If not, it says yes above 0."""
    floor: float
    """The score of a frame that nothing speaks for."""

    def for_frames(self, frames: Sequence[int]) -> Scorer: ...

    def evidence(self, ids: Sequence[str], frame: int) -> list[Evidence]: ...


@dataclass(frozen=True)
class Rankings:
    """For each frame that was asked for, places in the list of senses, the best first."""

    starts: NDArray[np.int64]
    places: NDArray[np.int32]
    scores: NDArray[np.float32]

    def of(self, column: int, ids: Sequence[str]) -> Ranked:
        part = slice(*self.starts[column : column + 2])
        return list(
            zip(map(ids.__getitem__, self.places[part].tolist()), self.scores[part].tolist(), strict=True)
        )


def rank(
    method: Method,
    units: Units,
    ids: Sequence[str],
    frames: Sequence[int],
    top: int,
    *,
    all_above: float = np.inf,
) -> Rankings:
    """Each frame's `top` senses and any more that score `all_above`, but for those settled there."""
    scorer, columns = method.for_frames(frames), {frame: column for column, frame in enumerate(frames)}
    floors = np.full(len(frames), np.nextafter(np.float32(method.floor), np.float32(1)))

    def promising(places: Sequence[int]) -> _Cells:
        batch = ids[places[0] : places[-1] + 1]
        scores = scorer(batch)
        for row, id in enumerate(batch):
            for frame in units.settled_in(id):
                if frame in columns:
                    scores[row, columns[frame]] = -np.inf
        bars = floors
        if places[0] == 0 and len(batch) > top:
            bars = np.maximum(bars, np.minimum(np.partition(scores, -top, axis=0)[-top], all_above))
        cells = np.flatnonzero(scores >= bars)
        rows, found = np.divmod(cells.astype(np.int32), len(frames))
        return found, rows + places[0], scores.take(cells)

    kept: list[_Cells] = [(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))]
    for number, cells in enumerate(in_batches(promising, range(len(ids)), "Scoring senses"), 1):
        kept.append(cells)
        if number.bit_count() == 1:  # the bars rise ever more slowly
            kept = [_best(kept, top, all_above)]
            found, _, scores = kept[0]
            is_last = _ranks(found) == top - 1
            floors = floors.copy()  # other threads are reading it
            floors[found[is_last]] = np.minimum(scores[is_last], all_above)
    found, places, scores = _best(kept, top, all_above)
    return Rankings(np.searchsorted(found, np.arange(len(frames) + 1)), places, scores)


def _best(parts: list[_Cells], top: int, all_above: float) -> _Cells:
    """Sorted by frame and then by falling score. Of two alike, the one earlier in the list comes first."""
    columns, places, scores = map(np.concatenate, zip(*parts, strict=True))
    bits = (scores + 0).view(np.int32).astype(np.int64)  # adding 0 makes -0.0 equal to 0.0
    falling = np.where(bits < 0, bits + 2**32, 2**31 - 1 - bits)  # one integer key sorts several times faster
    order = np.argsort(columns.astype(np.int64) << 32 | falling, kind="stable")
    order = order[(_ranks(columns[order]) < top) | (scores[order] >= all_above)]
    return columns[order], places[order], scores[order]


def _ranks(sorted_columns: NDArray[np.int32]) -> NDArray[np.int64]:
    counts = np.bincount(sorted_columns)
    return np.arange(len(sorted_columns)) - np.repeat(np.cumsum(counts) - counts, counts)
