from itertools import combinations_with_replacement

import numpy as np
import pytest

from ramverk.parse.spans import best_fillers


def brute_force(starts, ends, covers, threshold):
    spans = list(combinations_with_replacement(range(starts.shape[1]), 2))
    candidates = []
    for element in range(len(starts)):
        weights = np.exp(
            [starts[element, i] + ends[element, j] + covers[element, i : j + 1].sum() for i, j in spans]
        )
        candidates.append((weights.max() / (1 + weights.sum()), element, *spans[weights.argmax()]))
    kept, used = [], set()
    for probability, element, first, last in sorted(candidates, reverse=True):
        if probability > threshold and used.isdisjoint(range(first, last + 1)):
            used.update(range(first, last + 1))
            kept.append((probability, element, first, last))
    return sorted(kept, key=lambda filler: filler[2])


@pytest.mark.parametrize("seed", range(25))
def test_decoder_agrees_with_brute_force(seed):
    chance = np.random.default_rng(seed)
    starts, ends, covers = chance.normal(-0.5, 2, (3, 4, 5, chance.integers(1, 9))).astype(np.float32)
    for target, found in enumerate(best_fillers(starts, ends, covers, 0.3)):
        wanted = brute_force(starts[target], ends[target], covers[target], 0.3)
        assert [filler[1:] for filler in found] == [filler[1:] for filler in wanted]
        assert [filler.probability for filler in found] == pytest.approx(
            [filler[0] for filler in wanted], abs=1e-4
        )


def test_no_filler_beats_none():
    scores = np.full((2, 3, 4), -9, np.float32)
    assert best_fillers(scores, scores, scores, 0.3) == [[], []]
