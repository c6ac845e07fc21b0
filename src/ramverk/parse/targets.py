"""Targets as rows of arrays, for the frame and role scorers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class TargetRows(NamedTuple):
    """Targets in a batch of equally long sentences."""

    owners: NDArray[np.int64]
    """Each target's sentence."""
    pieces: NDArray[np.float32]
    """For each target and word, 1 if the word is part of it."""
    firsts: NDArray[np.int64]
    lasts: NDArray[np.int64]

    @classmethod
    def of(cls, targets: Sequence[tuple[int, Sequence[int]]], length: int) -> "TargetRows":
        """From pairs of a sentence's number and a target's word positions."""
        pieces = np.zeros((len(targets), length), np.float32)
        pieces.ravel()[[row * length + word for row, (_, words) in enumerate(targets) for word in words]] = 1
        owners, firsts, lasts = np.array(
            [(owner, words[0], words[-1]) for owner, words in targets], np.int64
        ).T
        return cls(np.ascontiguousarray(owners), pieces, firsts, lasts)

    def states(self, states):  # type: ignore[no-untyped-def]  # for NumPy and PyTorch alike
        """The states of each target's first and last word, side by side."""
        return states[self.owners[:, None], np.stack([self.firsts, self.lasts], 1)].reshape(
            len(self.owners), -1
        )

    def vectors(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        return 0.7 * vectors[self.owners, self.firsts] + 0.3 * vectors[self.owners, self.lasts]
