"""Vectors for a list of words."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ramverk.errors import NotFoundError
from ramverk.lexicon.morphology import Morphology
from ramverk.vectors.vocabulary import Vocabulary


class Embedder(Protocol):
    """What all vectors and clusters can do."""

    @property
    def dimensions(self) -> int: ...

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A vector of length 1 for each word, or of zeros for a word that it knows nothing of."""


def unit_rows(matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scale each row to length 1, in place. A row of zeros stays so."""
    matrix /= np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), np.float32(1e-30))[:, None]
    return matrix


class WordVectors:
    """A row for each word. With a morphology, an inflected form or a compound that has none is found too.

    >>> vectors = WordVectors(["ge", "upp"], np.array([[2, 0], [0, 5]], np.float32))
    >>> vectors.embed(["Ge", "ge upp", "ta"]).round(1)
    array([[1. , 0. ],
           [0.7, 0.7],
           [0. , 0. ]], dtype=float32)
    """

    def __init__(
        self, words: Sequence[str], matrix: NDArray[np.float32], *, morphology: Morphology | None = None
    ) -> None:
        self.words = words
        self.matrix = matrix
        self._vocabulary = Vocabulary(words, morphology)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return bool(self._rows(word))

    @property
    def dimensions(self) -> int:
        return self.matrix.shape[1]

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Vectors of length 1. A multiword or compound that has none gets the mean of its parts'."""
        vectors = np.zeros((len(words), self.dimensions), np.float32)
        for place, word in enumerate(words):
            rows = self._rows(word)
            if len(rows) == 1:
                vectors[place] = self.matrix[rows[0]]
            elif rows:
                vectors[place] = unit_rows(self.matrix[rows]).sum(axis=0)
        return unit_rows(vectors)

    def nearest(self, word: str, top: int = 10) -> list[tuple[str, float]]:
        """The other words with the highest cosine."""
        if not (own := self._rows(word)):
            raise NotFoundError(f"There is no vector for {word!r}.")
        lengths = np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))
        cosines = self.matrix @ self.embed([word])[0] / np.maximum(lengths, 1e-30)
        best = np.argsort(-cosines, kind="stable")[: top + len(own)]
        return [(self.words[row], float(cosines[row])) for row in best if row not in own][:top]

    def _rows(self, word: str) -> list[int]:
        rows = self._vocabulary.rows
        return rows(word) or [row for part in word.replace("_", " ").split() for row in rows(part)]
