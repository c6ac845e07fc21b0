"""Word vectors spread over the network, so that *lag* the team and *lag* the law differ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ramverk.resources import bundled
from ramverk.suggest.batches import in_batches
from ramverk.suggest.network import Network, Senses
from ramverk.suggest.stacked.english import english_prior, is_swedish
from ramverk.vectors.dense import unit_rows

Vectors = NDArray[np.float32]

FADING = 0.6
"""What is left of a descriptor's weight one step higher up."""
_HEIGHT = 5
_STEP = np.float32(1 / 320)  # no coordinate of a unit vector is near 127 of these


@dataclass(frozen=True)
class SenseSpace:
    """What depends on the network alone, by sense number."""

    words: NDArray[np.int8]
    contexts: NDArray[np.int8]
    """Of the senses around: the descriptors, the senses described, and the siblings."""
    mean: Vectors
    english_rows: NDArray[np.int32]
    """Into the English prior."""

    @classmethod
    def of(cls, network: Network) -> "SenseSpace":
        saldo = network.saldo
        words = np.vstack(list(in_batches(bundled.vectors().embed, saldo.words, "Embedding words")))
        mean = words.mean(axis=0, dtype=np.float64).astype(np.float32)
        words = unit_rows(np.subtract(words, mean, out=words))
        words[0] = 0
        steps = ancestors = network.primary
        for _ in range(_HEIGHT):
            steps = FADING * steps @ network.primary
            ancestors = ancestors + steps
        contexts = unit_rows(ancestors @ words)
        _add_direction(contexts, 0.4, network.secondary @ words)
        _add_direction(contexts, 0.6, network.described @ words)
        _add_direction(contexts, 0.5, network.primary @ (network.primary.T @ words))
        rows = english_prior().rows(saldo.words, saldo.pos) * is_swedish(saldo)
        return cls(_quantised(words), _quantised(unit_rows(contexts)), mean, rows)

    @property
    def is_swedish(self) -> bool:
        return bool(self.english_rows.any())

    def vectors(self, senses: Senses) -> tuple[Vectors, Vectors]:
        """Those of the words and those of the contexts."""
        words, contexts = self.words[senses.numbers] * _STEP, self.contexts[senses.numbers] * _STEP
        if len(rows := np.flatnonzero(senses.numbers == 0)):
            words[rows] = unit_rows(bundled.vectors().embed([senses.words[row] for row in rows]) - self.mean)
            heads, modifiers = senses.primaries[rows], senses.secondaries[rows]
            around = self.words[heads] + np.float32(FADING) * self.contexts[heads]
            around[np.diff(modifiers.indptr) > 0] += np.float32(0.4) * self.words[modifiers.indices]
            contexts[rows] = unit_rows(around)
        return words, contexts


def blended(words: Vectors, contexts: Vectors) -> Vectors:
    """The one vector by which senses are compared."""
    return unit_rows(words + np.float32(1.2) * contexts)


def _add_direction(total: Vectors, weight: float, vectors: Vectors) -> None:
    total += np.multiply(unit_rows(vectors), weight, out=vectors)


def _quantised(vectors: Vectors) -> NDArray[np.int8]:
    vectors /= _STEP
    return np.rint(vectors.clip(-127, 127, out=vectors), out=vectors).astype(np.int8)
