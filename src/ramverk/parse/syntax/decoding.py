"""The best set of roles for a target: no two overlap, and no name is used twice."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

Extent = tuple[int, int]
"""A first and a last word."""


def best_roles(extents: Sequence[Extent], gains: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The pairs of a phrase and a label whose gains have the greatest sum, in the order of the text.

    This is exact: it solves the assignment problem for every largest set of phrases that do not overlap.
    Their number grows fast, so give it a dozen phrases and not a hundred.

    >>> best_roles([(0, 0), (2, 4), (2, 2)], np.array([[0.5, 0.4], [0.6, 0.1], [0.2, 0.3]]))
    [(0, 1), (1, 0)]
    """
    gains = np.maximum(gains, 0)
    useful = sorted(np.flatnonzero(gains.any(axis=1)).tolist(), key=extents.__getitem__)
    best, best_sum = [], 0.0
    for phrases in _disjoint_sets(useful, extents):
        rows, labels = linear_sum_assignment(gains[phrases], maximize=True)
        pairs = [(phrases[row], label) for row, label in zip(rows.tolist(), labels.tolist(), strict=True)]
        if (total := sum(gains[pair] for pair in pairs)) > best_sum:
            best, best_sum = [pair for pair in pairs if gains[pair] > 0], total
    return best


def best_segments(extents: Sequence[Extent], gains: NDArray[np.float64]) -> list[int]:
    """As `best_roles`, but with no labels: each phrase has one gain."""
    return [phrase for phrase, _ in best_roles(extents, np.diag(gains))]


def best_labels(probabilities: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The likeliest way to give phrases that are known to be roles a different label each."""
    rows, labels = linear_sum_assignment(np.log(probabilities + 1e-12), maximize=True)
    return list(zip(rows.tolist(), labels.tolist(), strict=True))


def _disjoint_sets(phrases: list[int], extents: Sequence[Extent]) -> Iterator[list[int]]:
    """Those to which no phrase can be added. `phrases` are in order."""
    if not phrases:
        yield []
        return
    first_end = min(extents[phrase][1] for phrase in phrases)
    for phrase in phrases:
        start, end = extents[phrase]
        if start <= first_end:
            for rest in _disjoint_sets([later for later in phrases if extents[later][0] > end], extents):
                yield [phrase, *rest]
