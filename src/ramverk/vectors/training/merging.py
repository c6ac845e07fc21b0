"""The arithmetic of Brown clustering: a window of clusters, and what each merge of two would cost.

With f(x) = x log x, the mutual information of adjacent clusters is, up to constants,

    the sum of f(pairs[a, b])  -  the sum of ends[a] log sizes[a]

where `ends[a]` is row `a` and column `a` of `pairs` together. `gains[a, b]` is how much the first sum would
grow if `a` and `b` were merged. The usual algorithm revises all of `gains` for each word. But a term of it
is zero unless both its counts are positive, and most words have few neighbours, so here only what a changed
count touches is revised. The merges are the same.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

_TABULATED = 1 << 15
_NEVER = 1e200


class Window(NamedTuple):
    """Each cluster has a slot, and an empty slot has size 0. `gains` and `logs` are kept for a > b."""

    pairs: np.ndarray
    """How often a word of one cluster is followed by a word of another."""
    flipped: np.ndarray
    """`pairs` transposed, so that a column too can be read in order."""
    sizes: np.ndarray
    ends: np.ndarray
    gains: np.ndarray
    logs: np.ndarray
    """log(sizes[a] + sizes[b])"""
    table: np.ndarray
    """f of small counts."""

    @classmethod
    def empty(cls, slots: int) -> "Window":
        square, small = (slots, slots), np.arange(_TABULATED)
        pairs, flipped = np.zeros(square, np.int64), np.zeros(square, np.int64)
        table = small * np.log(np.maximum(small, 1))
        return cls(
            pairs, flipped, np.zeros(slots), np.zeros(slots), np.zeros(square), np.zeros(square), table
        )


@njit(cache=True)
def insert(window: Window, slot: int, size: int, followers: np.ndarray, leaders: np.ndarray) -> None:
    """Fill an empty slot with a word, given how often each slot comes after it and before it."""
    window.gains[slot, :] = 0
    window.gains[:, slot] = 0
    window.sizes[slot] = size
    for other in range(len(followers)):
        if followers[other]:
            _add(window, slot, other, followers[other], -1)
        if leaders[other] and other != slot:
            _add(window, other, slot, leaders[other], -1)
    _corners(window, slot, 1)
    _take_logs(window, slot)


@njit(cache=True)
def merge_cheapest(window: Window) -> tuple[int, int]:
    """Merge the two clusters that lose least information. Give the larger one's slot, and the emptied one."""
    kept, gone = _cheapest(window)
    if window.sizes[kept] < window.sizes[gone]:
        kept, gone = gone, kept
    _corners(window, kept, -1)
    for other in range(len(window.sizes)):
        target = kept if other == gone else other
        amount = window.pairs[gone, other]
        if amount:
            _add(window, gone, other, -amount, gone)
            _add(window, kept, target, amount, gone)
        amount = window.pairs[other, gone]
        if amount:
            _add(window, other, gone, -amount, gone)
            _add(window, target, kept, amount, gone)
    window.sizes[kept] += window.sizes[gone]
    window.sizes[gone] = 0
    _corners(window, kept, 1)
    _take_logs(window, kept)
    return kept, gone


@njit(cache=True, fastmath=True)
def _cheapest(window: Window) -> tuple[int, int]:
    sizes, ends = window.sizes, window.ends
    own = np.where(sizes > 0, ends * np.log(np.maximum(sizes, 1)), -_NEVER)
    least, first, second = _NEVER, 0, 0
    for a in range(1, len(sizes)):
        logs, gains, end, bound = window.logs[a], window.gains[a], ends[a], least + own[a]
        below = 0
        for b in range(a):  # counting compiles to vector instructions, and keeping a minimum does not
            below += (end + ends[b]) * logs[b] - own[b] - gains[b] < bound
        if below and sizes[a]:
            for b in range(a):
                loss = (end + ends[b]) * logs[b] - own[b] - gains[b] - own[a]
                if loss < least and sizes[b]:
                    least, first, second = loss, a, b
    return second, first


@njit(cache=True)
def _add(window: Window, a: int, b: int, amount: int, ignored: int) -> None:
    """Change one count. The gains of an `ignored` slot, which is about to be emptied, are let go."""
    old = window.pairs[a, b]
    if a != ignored:
        _revise(window.gains, window.table, a, window.flipped[b], old, old + amount)
    if b != ignored:
        _revise(window.gains, window.table, b, window.pairs[a], old, old + amount)
    window.pairs[a, b] = window.flipped[b, a] = old + amount
    window.ends[a] += amount
    window.ends[b] += amount


@njit(cache=True)
def _revise(gains: np.ndarray, table: np.ndarray, a: int, rivals: np.ndarray, old: int, new: int) -> None:
    """A count of `a` has changed, which a merge with any `b` would add to `rivals[b]`."""
    alone = _f(table, new) - _f(table, old)
    for b in range(a):
        gains[a, b] += _f(table, new + rivals[b]) - _f(table, old + rivals[b]) - alone
    for b in range(a + 1, len(rivals)):
        if rivals[b]:
            gains[b, a] += _f(table, new + rivals[b]) - _f(table, old + rivals[b]) - alone


@njit(cache=True)
def _corners(window: Window, a: int, sign: int) -> None:
    """The four counts within two clusters become one, but `_revise` joins them two and two. Mend that."""
    pairs, flipped, table = window.pairs, window.flipped, window.table
    for b in range(len(pairs)):
        aa, ab, ba, bb = pairs[a, a], pairs[a, b], flipped[a, b], pairs[b, b]
        singly = _f(table, aa) + _f(table, ab) + _f(table, ba) + _f(table, bb)
        in_twos = _f(table, aa + ab) + _f(table, ba + bb) + _f(table, aa + ba) + _f(table, ab + bb)
        window.gains[max(a, b), min(a, b)] += sign * (_f(table, aa + ab + ba + bb) - in_twos + singly)


@njit(cache=True)
def _take_logs(window: Window, a: int) -> None:
    for b in range(len(window.sizes)):
        window.logs[max(a, b), min(a, b)] = np.log(window.sizes[a] + window.sizes[b])


@njit(cache=True, inline="always")
def _f(table: np.ndarray, count: int) -> float:
    return table[np.uint64(count)] if count < _TABULATED else count * np.log(count)
