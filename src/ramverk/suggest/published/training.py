"""What the published methods have in common."""

from collections.abc import Sequence

import numpy as np

from ramverk.suggest.network import Network
from ramverk.suggest.records import Evidence
from ramverk.suggest.units import Units


class PublishedMethod:
    """A score is a margin: above 0 the method says that the sense evokes the frame."""

    is_calibrated = False
    floor = -np.inf

    def __init__(self, network: Network, units: Units) -> None:
        self._network = network
        self._senses = network.senses(list(units.places))
        self._labels = units.matrix(self._senses.ids).tocsc()

    def evidence(self, ids: Sequence[str], frame: int) -> list[Evidence]:
        return [Evidence()] * len(ids)

    def _members(self, frame: int) -> np.ndarray:
        """Rows of the training senses."""
        return self._labels.indices[self._labels.indptr[frame] : self._labels.indptr[frame + 1]]
