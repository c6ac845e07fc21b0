"""Why the model proposes a frame, read from the same votes and vectors that it scores with."""

from collections.abc import Sequence

import numpy as np

from ramverk.suggest.records import Evidence, Unit
from ramverk.suggest.stacked.candidates import Panel
from ramverk.suggest.stacked.profiles import CHAIN_WEIGHTS
from ramverk.suggest.stacked.space import blended
from ramverk.suggest.stacked.voters import DOUBT

_NEAREST = 3
_LEAST_SHARE = 0.01
_LEAST_COSINE = 0.2
_LEAST_ENGLISH = 0.1
_AT_ONCE = 512


class FrameEvidence:
    """For one frame."""

    def __init__(self, panel: Panel, frame: int) -> None:
        self._panel, self._frame = panel, frame
        self._units: list[Unit] = panel.units.members(frame)
        self._rows = {unit.sense: row for row, unit in enumerate(self._units)}
        members = panel.network.senses(list(self._rows))
        self._chains = panel.network.chains(members, len(CHAIN_WEIGHTS))
        self._vectors = blended(*panel.space.vectors(members))

    def of(self, ids: Sequence[str]) -> list[Evidence]:
        return [found for at in range(0, len(ids), _AT_ONCE) for found in self._of(ids[at : at + _AT_ONCE])]

    def _of(self, ids: Sequence[str]) -> list[Evidence]:
        panel = self._panel
        senses = panel.network.senses(ids)
        ancestors = self._ancestors(ids, panel.network.chains(senses, len(CHAIN_WEIGHTS)))
        likeness = blended(*panel.space.vectors(senses)) @ self._vectors.T
        under = np.zeros(likeness.shape, bool)
        for level in self._chains.T:
            under |= ancestors[:, None] == level
        likeness[under & (ancestors > 0)[:, None]] += 2
        for row, id in enumerate(ids):
            if id in self._rows:
                likeness[row, self._rows[id]] = -1
        nearest = np.full((len(ids), _NEAREST), -1)
        for place in range(min(_NEAREST, len(self._units))):
            cells = np.arange(len(ids)), likeness.argmax(axis=1)
            nearest[:, place] = np.where(likeness[cells] >= _LEAST_COSINE, cells[1], -1)
            likeness[cells] = -1
        english = panel.english[panel.english_rows(senses), np.full(len(ids), self._frame)] >= _LEAST_ENGLISH
        names, units = panel.network.saldo.ids, self._units
        return [
            Evidence(
                names[ancestor] if ancestor else None, tuple([units[at] for at in near if at >= 0]), close
            )
            for ancestor, near, close in zip(
                ancestors.tolist(), nearest.tolist(), english.tolist(), strict=True
            )
        ]

    def _ancestors(self, ids: Sequence[str], chains: np.ndarray) -> np.ndarray:
        """The largest term of the kin's vote, or 0."""
        panel, tally = self._panel, self._panel.voters.tallies["kin"]
        votes = tally.matrix(len(panel.units.frames))[chains.ravel(), np.full(chains.size, self._frame)]
        own, weights = (
            np.array([panel.units.weights(id, self._frame) for id in ids]).T[:, :, None] * CHAIN_WEIGHTS
        )
        shares = (
            CHAIN_WEIGHTS
            * (votes.reshape(chains.shape) - own)
            / (tally.voters[chains] - weights + DOUBT + (chains == 0))
        )
        rows, best = np.arange(len(ids)), shares.argmax(axis=1)
        return np.where(shares[rows, best] >= _LEAST_SHARE, chains[rows, best], 0)
