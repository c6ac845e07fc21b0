"""Scorers that compare a sense with a frame's units, with a threshold for each frame."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ramverk.suggest.network import Network, Senses
from ramverk.suggest.published.training import PublishedMethod
from ramverk.suggest.ranking import Scorer
from ramverk.suggest.units import Units
from ramverk.vectors.dense import Embedder, unit_rows

Similarity = Callable[[np.ndarray], NDArray[np.float32]]
"""From senses as the method describes them to their similarity to one frame."""


def best_threshold(scores: np.ndarray, right: np.ndarray) -> float:
    """The cut with the highest F1, halfway between two scores.

    >>> best_threshold(np.array([4, 3, 2, 1]), np.array([True, True, False, False]))
    2.5
    """
    order = np.argsort(-scores)
    scores, found = scores[order], np.cumsum(right[order])
    below = np.append(scores[1:], scores[-1] - 1)
    f1 = np.where(scores > below, 2 * found / (np.arange(1, len(scores) + 1) + found[-1]), -1)
    return float(scores[f1.argmax()] + below[f1.argmax()]) / 2


class _Thresholded(PublishedMethod, ABC):
    @abstractmethod
    def _describe(self, senses: Senses) -> np.ndarray: ...

    @abstractmethod
    def _similarity(self, members: np.ndarray) -> Similarity: ...

    def for_frames(self, frames: Sequence[int]) -> Scorer:
        training = self._describe(self._senses)
        fitted = {
            column: (self._similarity(training[members]), self._threshold(training, members))
            for column, members in enumerate(map(self._members, frames))
            if len(members)
        }

        def scores(ids: Sequence[str]) -> NDArray[np.float32]:
            described = self._describe(self._network.senses(ids))
            margins = np.full((len(ids), len(frames)), -np.inf, np.float32)
            for column, (similarity, threshold) in fitted.items():
                margins[:, column] = similarity(described) - threshold
            return margins

        return scores

    def _threshold(self, training: np.ndarray, members: np.ndarray) -> float:
        """By two-fold cross-validation, with half of the frame's units in each fold."""
        right = np.isin(np.arange(len(training)), members)
        if len(members) == 1:  # nothing to hold out: only what is as near as the unit itself passes
            return best_threshold(self._similarity(training[members])(training), right)
        folds = np.random.default_rng(0).permutation(len(training)) % 2
        folds[members[np.random.default_rng(0).permutation(len(members))]] = np.arange(len(members)) % 2
        first, second = (self._similarity(training[right & (folds == fold)])(training) for fold in (0, 1))
        return best_threshold(np.where(folds == 0, second, first), right)


class LeastRadaDistance(_Thresholded):
    """The fewest primary edges to one of the frame's units, negated."""

    def _describe(self, senses: Senses) -> np.ndarray:
        chains = self._network.chains(senses)
        chains[senses.numbers == 0, 0] = -1  # a word outside the network is not the root
        return chains

    def _similarity(self, members: np.ndarray) -> Similarity:
        far = 4 * members.shape[1]
        steps = np.arange(members.shape[1], dtype=np.int16)
        nodes, places = np.unique(members, return_inverse=True)
        down = np.full(len(nodes), far, np.int16)  # from each ancestor to the nearest unit under it
        np.minimum.at(down, places.ravel(), np.tile(steps, len(members)))

        def similarity(chains: np.ndarray) -> NDArray[np.float32]:
            table = np.full(len(self._network) + 1, far, np.int16)
            table[nodes], table[-1] = down, far
            return -(table[chains] + steps).min(axis=1).astype(np.float32)

        return similarity


class CentroidCosine(_Thresholded):
    def __init__(self, network: Network, units: Units, vectors: Embedder) -> None:
        super().__init__(network, units)
        self._vectors = vectors

    def _describe(self, senses: Senses) -> np.ndarray:
        return self._vectors.embed(senses.words)

    def _similarity(self, members: np.ndarray) -> Similarity:
        centroid = unit_rows(members.mean(axis=0, keepdims=True))[0]
        return lambda vectors: vectors @ centroid
