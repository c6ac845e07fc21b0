"""Hierarchical word clusters."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ramverk.lexicon.morphology import Morphology
from ramverk.vectors.vocabulary import Vocabulary


class Clusters:
    """A bit string for each word: the path from the root of a binary tree to the word's cluster.

    A prefix names a coarser cluster. With a morphology, an inflected form is found by its lemma, and a
    compound by its head.

    >>> clusters = Clusters(["hund", "katt", "springa"], ["010", "011", "1"])
    >>> clusters.bits("Katt"), clusters.prefix("katt", 2), clusters.bits("häst")
    ('011', '01', None)
    >>> clusters.members("01")
    ['hund', 'katt']
    """

    def __init__(
        self,
        words: Sequence[str],
        paths: Sequence[str],
        counts: Sequence[int] | None = None,
        *,
        morphology: Morphology | None = None,
    ) -> None:
        self.words = words
        self.paths = paths
        self.counts = [1] * len(words) if counts is None else counts
        self._vocabulary = Vocabulary(words, morphology)
        self._numbers = {path: number for number, path in enumerate(sorted(set(paths)))}

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.bits(word) is not None

    @property
    def dimensions(self) -> int:
        """The number of clusters."""
        return len(self._numbers)

    def bits(self, word: str) -> str | None:
        rows = self._vocabulary.rows(word)
        return self.paths[rows[-1]] if rows else None

    def prefix(self, word: str, length: int) -> str | None:
        """The first bits of a word's path; all of them if it is shorter."""
        bits = self.bits(word)
        return None if bits is None else bits[:length]

    def members(self, prefix: str) -> list[str]:
        """The words under a node of the tree, the commonest first."""
        rows = [row for row, path in enumerate(self.paths) if path.startswith(prefix)]
        return [self.words[row] for row in sorted(rows, key=lambda row: -self.counts[row])]

    def numbers(self, words: Sequence[str]) -> NDArray[np.int64]:
        """Each word's cluster, counted from 0 in the order of the paths, or -1."""
        paths = map(self.bits, words)
        return np.array([-1 if path is None else self._numbers[path] for path in paths], np.int64)

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A 1 in the column of each word's cluster."""
        return (self.numbers(words)[:, None] == np.arange(self.dimensions)).astype(np.float32)
