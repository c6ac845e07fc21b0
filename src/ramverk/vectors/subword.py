"""Vectors for any word, summed from hashed character n-grams (the floret scheme of spaCy's Swedish pipelines)."""

from collections.abc import Sequence
from dataclasses import dataclass

import mmh3
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array

from ramverk.files import StrPath, write_arrays

_NGRAM_LENGTHS = (4, 5)
_HASH_SEED = 2166136261
_LEVELS = 16
_STEP = 0.335  # in standard deviations: the best even step for a normal distribution in 16 levels
_LONGEST_WORD = 60  # beyond it only the two ends are hashed, so that a blob of text costs no more than a word
_WORDS_AT_ONCE = 64  # their rows stay in the processor's cache


@dataclass(frozen=True)
class SubwordVectors:
    """A hash table of vectors, four bits a dimension."""

    codes: NDArray[np.uint8]
    """A row's first half is in the low bits and its second half in the high bits."""
    row_scales: NDArray[np.float16]
    column_scales: NDArray[np.float32]

    @classmethod
    def load(cls, path: StrPath) -> "SubwordVectors":
        return cls(**load_file(path))

    @classmethod
    def quantised(cls, table: NDArray[np.float32]) -> "SubwordVectors":
        column_scales = table.std(axis=0)
        table = table / column_scales
        row_scales = (_STEP * np.sqrt((table**2).mean(axis=1)) + 1e-4).astype(np.float16)
        levels = np.clip(np.floor(table / row_scales[:, None] + _LEVELS / 2), 0, _LEVELS - 1).astype(np.uint8)
        low, high = np.hsplit(levels, 2)
        return cls(low | high << 4, row_scales, column_scales)

    def save(self, path: StrPath) -> None:
        write_arrays(path, vars(self))

    @property
    def dimensions(self) -> int:
        return len(self.column_scales)

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A vector of length 1 for each word. Letter case matters."""
        vectors = np.empty((len(words), self.dimensions), np.float32)
        for first in range(0, len(words), _WORDS_AT_ONCE):
            vectors[first : first + _WORDS_AT_ONCE] = self._summed_rows(words[first : first + _WORDS_AT_ONCE])
        vectors *= self.column_scales
        return vectors / (np.sqrt((vectors**2).sum(axis=1, keepdims=True)) + np.float32(1e-9))

    def _summed_rows(self, words: Sequence[str]) -> NDArray[np.float32]:
        pieces = [_pieces(word) for word in words]
        digests = b"".join(
            [mmh3.mmh3_x64_128_digest(piece.encode(), _HASH_SEED) for word in pieces for piece in word]
        )
        rows = np.frombuffer(digests, "<u4").reshape(-1, 4)[:, :2].ravel() % len(self.codes)
        codes = self.codes[rows]
        levels = np.concatenate([codes & 15, codes >> 4], axis=1).astype(np.float32) - (_LEVELS - 1) / 2
        bounds = np.cumsum([0] + [2 * len(word) for word in pieces])
        weights = csr_array((self.row_scales[rows].astype(np.float32), np.arange(len(rows)), bounds))
        return weights @ levels


def _pieces(word: str) -> list[str]:
    if len(word) > _LONGEST_WORD:
        word = word[: _LONGEST_WORD // 2] + word[-_LONGEST_WORD // 2 :]
    marked = f"<{word}>"
    return [marked] + [marked[i : i + n] for n in _NGRAM_LENGTHS for i in range(len(marked) - n + 1)]
