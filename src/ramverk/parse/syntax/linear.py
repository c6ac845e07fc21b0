"""Learnt weights, and the scores that they give a table's rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ramverk.parse.syntax.labels import Labels
from ramverk.parse.syntax.table import Keys, Rows, Table, owners_of
from ramverk.resources import bundled

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    """The keys of the n:th feature are `keys[starts[n] : starts[n + 1]]`, in order."""

    keys: Keys
    values: NDArray[np.float16]
    starts: Rows

    def of(self, number: int, keys: Keys) -> Floats:
        """The weights of some values of the n:th feature."""
        own = slice(*self.starts[number : number + 2])
        return _look_up(self.keys[own], self.values[own], keys)

    def scores(self, table: Table, features: Sequence[str]) -> NDArray[np.float64]:
        scores = np.zeros(table.size)
        for number, feature in enumerate(features):
            column = table.feature(feature)
            weights = self.of(number, column.keys)
            scores += weights if column.starts is None else np.bincount(column.owners, weights, table.size)
        return scores


@dataclass(frozen=True)
class VectorWeights:
    """For each label, the direction in which the heads of its fillers lie from the `mean` of them all."""

    keys: Keys
    values: NDArray[np.float16]
    mean: Floats

    def scores(self, labels: Labels) -> Floats:
        directions = _look_up(self.keys, self.values, labels.table.column("label.name").keys)
        vectors = centred(embed(labels.heads), self.mean)
        return np.einsum("ij,ij->i", directions, vectors[owners_of(labels.starts)])


def embed(words: Sequence[str]) -> Floats:
    rows = {word: row for row, word in enumerate(dict.fromkeys(words))}
    return bundled.vectors().embed(list(rows))[[rows[word] for word in words]]


def centred(vectors: Floats, mean: Floats) -> Floats:
    vectors = vectors - mean
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-6))


def shares(scores: NDArray[np.float64], starts: Rows) -> list[NDArray[np.float64]]:
    """Each group's scores as probabilities. No group is empty."""
    if not len(scores):
        return []
    owners = owners_of(starts)
    odds = np.exp(scores - np.maximum.reduceat(scores, starts[:-1])[owners])
    return np.split(odds / np.add.reduceat(odds, starts[:-1])[owners], starts[1:-1])


def _look_up(known: Keys, values: NDArray[np.float16], keys: Keys) -> Floats:
    found = np.zeros((len(keys), *values.shape[1:]), np.float32)
    if len(known):
        places = np.minimum(known.searchsorted(keys), len(known) - 1)
        hits = known[places] == keys
        found[hits] = values[places[hits]]
    return found
