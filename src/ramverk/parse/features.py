"""What the networks are told about a word, out of context."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ramverk.vectors.subword import SubwordVectors

TAGS = (
    "X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN",
    "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB",
)  # fmt: skip
"""Universal Dependencies' parts of speech."""
LINK_REACH = 6
"""How many tokens after a target's first word its other pieces may stand."""
HASH_ROWS = 1 << 14
HASHES_PER_WORD = 4


class WordFeatures(NamedTuple):
    vectors: NDArray[np.float32]
    hashes: NDArray[np.int64]


def word_features(words: Sequence[str], vectors: SubwordVectors) -> WordFeatures:
    """Letter case shows only in a word's shape, so that headlines and lower-case text read alike."""
    lowered = [word.lower() for word in words]
    hashes = [
        crc32(key.encode())
        for word, lower in zip(words, lowered, strict=True)
        for key in (lower, f"{lower[-2:]} 2", f"{lower[-4:]} 4", _shape(word))
    ]
    rows = np.array(hashes, np.int64).reshape(-1, HASHES_PER_WORD) % HASH_ROWS
    return WordFeatures(vectors.embed(lowered), rows)


class FeatureStore:
    """Features of the words seen lately, so that each is worked out once."""

    def __init__(self, vectors: SubwordVectors, capacity: int = 60_000) -> None:
        self._vectors, self._capacity = vectors, capacity
        self._rows: dict[str, int] = {}
        self._stored = word_features([], vectors)

    def prepare(self, words: Iterable[str]) -> None:
        """Make sure of these words, until the next call."""
        wanted = dict.fromkeys(words)
        new = [word for word in wanted if word not in self._rows]
        if len(self._rows) + len(new) > len(self._stored.hashes):
            size = max(self._capacity, len(wanted))
            self._stored = WordFeatures(
                np.empty((size, self._vectors.dimensions), np.float32),
                np.empty((size, HASHES_PER_WORD), np.int64),
            )
            self._rows, new = {}, list(wanted)
        rows = range(len(self._rows), len(self._rows) + len(new))
        place = slice(rows.start, rows.stop)
        self._stored.vectors[place], self._stored.hashes[place] = word_features(new, self._vectors)
        self._rows.update(zip(new, rows, strict=True))

    def of(self, sentences: Sequence[Sequence[str]]) -> WordFeatures:
        """The features of equally long sentences, whose words are prepared."""
        rows = np.array([[self._rows[word] for word in words] for words in sentences])
        return WordFeatures(self._stored.vectors[rows], self._stored.hashes[rows])


def _shape(word: str) -> str:
    first = word[0]
    kind = "A" if first.isupper() else "a" if first.isalpha() else "0" if first.isdigit() else "."
    return f"{kind} {word.isupper():d}{word.isalpha():d}"
