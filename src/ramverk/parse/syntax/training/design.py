"""A table's features as a sparse matrix. Each feature is numbered once, however many models are fitted."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from ramverk.parse.syntax.linear import Floats, Weights
from ramverk.parse.syntax.table import Keys, Table, starts_of

_LEAST_WEIGHT = 0.01


class Design:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._blocks: dict[str, tuple[Keys, csr_array]] = {}
        self._last: dict[tuple[str, ...], csr_array] = {}

    def matrix(self, features: Sequence[str]) -> csr_array:
        """A column for each value of each feature. Those that only held-out rows have get no weight."""
        features = tuple(features)
        if features not in self._last:
            self._last = {features: hstack([self._block(feature)[1] for feature in features], format="csr")}
        return self._last[features]

    def weights(self, features: Sequence[str], fitted: Floats) -> Weights:
        """What was fitted to the matrix, less the weights that are too small to matter."""
        keys = [self._block(feature)[0] for feature in features]
        kept = np.flatnonzero(np.abs(fitted) > _LEAST_WEIGHT)
        starts = kept.searchsorted(starts_of(list(map(len, keys))))
        return Weights(np.concatenate(keys)[kept], fitted[kept].astype(np.float16), starts)

    def _block(self, feature: str) -> tuple[Keys, csr_array]:
        if feature not in self._blocks:
            column = self.table.feature(feature)
            keys, numbers = np.unique(column.keys, return_inverse=True)
            starts = np.arange(len(numbers) + 1) if column.starts is None else column.starts
            parts = np.ones(len(numbers), np.int8), numbers.astype(np.int32), starts.astype(np.int32)
            self._blocks[feature] = keys, csr_array(parts, shape=(self.table.size, len(keys)))
        return self._blocks[feature]
