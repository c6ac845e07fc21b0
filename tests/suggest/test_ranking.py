from functools import partial

import numpy as np
import pytest

from ramverk.suggest import batches, ranking
from ramverk.suggest.units import Units


class Table:
    floor = -np.inf

    def __init__(self, scores):
        self.scores = scores

    def for_frames(self, frames):
        return lambda ids: self.scores[list(map(int, ids))][:, frames]


@pytest.mark.parametrize(
    ("seed", "top", "all_above"), [(0, 1, np.inf), (1, 7, np.inf), (2, 5, 1.0), (3, 900, np.inf)]
)
def test_one_pass_gives_what_a_full_sort_gives(monkeypatch, seed, top, all_above):
    monkeypatch.setattr(ranking, "in_batches", partial(batches.in_batches, size=16))
    scores = np.random.default_rng(seed).normal(size=(300, 4)).round(1).astype(np.float32)
    ids, frames = list(map(str, range(300))), [2, 0, 3]
    found = ranking.rank(
        Table(scores), Units([], [], {}, {}, frozenset()), ids, frames, top, all_above=all_above
    )
    for column, frame in enumerate(frames):
        order = np.argsort(-scores[:, frame], kind="stable")[
            : max(top, (scores[:, frame] >= all_above).sum())
        ]
        assert found.of(column, ids) == [(ids[row], scores[row, frame]) for row in order]
