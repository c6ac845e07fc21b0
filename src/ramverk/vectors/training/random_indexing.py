"""Random indexing by hashing: a word's vector is the sum of sparse random vectors, one for each context."""

import mmh3
import numpy as np
from numba import njit

from ramverk.progress import progress_bar
from ramverk.vectors.dense import WordVectors, unit_rows
from ramverk.vectors.training.corpus import BREAK, Corpus

_NONZEROS = 4
_DAMPING = 1e-5
"""A context counts as 1 / sqrt(its share of the corpus + this), so that *och* and *att* do not drown it."""


def index(
    corpus: Corpus, dimensions: int, vocabulary: int, *, window: int, positional: bool, seed: int
) -> WordVectors:
    """If `positional`, the same word is a different context at each distance and side."""
    words = corpus.words[:vocabulary]
    places = range(-window, window + 1) if positional else [0]
    hashes = b"".join([mmh3.hash_bytes(f"{place} {word}", seed) for word in words for place in places])
    bits = np.frombuffer(hashes, "<u4").reshape(vocabulary, len(places), _NONZEROS)
    weights = 1 / np.sqrt(corpus.counts[:vocabulary] / len(corpus) + _DAMPING)
    values = (np.where(bits & 1, 1, -1) * weights[:, None, None]).astype(np.float32)
    columns = ((bits >> 1) % dimensions).astype(np.uint16)
    matrix, contexts = np.zeros((vocabulary, dimensions), np.float32), np.zeros(vocabulary)
    with progress_bar("Indexing", len(corpus.block_bounds) - 1) as advance:
        for tokens in corpus.blocks():
            _accumulate(tokens, window, columns, values, matrix, contexts)
            advance(1)
    # Take away what a word would have had by chance, which is most of what any two words have in common.
    by_chance = (matrix.sum(axis=0, dtype=np.float64) / max(contexts.sum(), 1)).astype(np.float32)
    for row, seen in zip(matrix, contexts.tolist(), strict=True):
        row -= seen * by_chance
    return WordVectors(words, unit_rows(matrix))


@njit(cache=True)
def _accumulate(
    tokens: np.ndarray,
    window: int,
    columns: np.ndarray,
    values: np.ndarray,
    matrix: np.ndarray,
    contexts: np.ndarray,
) -> None:
    positional = columns.shape[1] > 1
    for centre, word in enumerate(tokens):
        if not 0 <= word < len(matrix):
            continue
        for side in (-1, 1):
            for distance in range(1, window + 1):
                other = tokens[centre + side * distance]  # index -1 is the break that ends the block
                if other == BREAK:
                    break
                if other < len(matrix):
                    place = window + side * distance if positional else 0
                    contexts[word] += 1
                    for entry in range(_NONZEROS):
                        matrix[word, columns[other, place, entry]] += values[other, place, entry]
