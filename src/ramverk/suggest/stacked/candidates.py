"""Asking the voters: a rough score for every frame, and each voter's word on the likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ramverk.suggest.network import Network, Senses, damped
from ramverk.suggest.stacked.english import english_prior
from ramverk.suggest.stacked.profiles import Profiles
from ramverk.suggest.stacked.space import SenseSpace, Vectors
from ramverk.suggest.stacked.voters import Labels, Voters
from ramverk.suggest.units import Units

# A large lexicon leaves less doubt, and so needs fewer candidates.
_CANDIDATES, _FEWER_CANDIDATES, _LARGE_LEXICON = 36, 16, 15_000
# The rough score is a log-odds against "no frame".
_ROUGH_WEIGHTS = {"kin": 0.4, "distant kin": 0.45, "ending": 0.2, "beginning": 0.2, "English": 1.0}
_COSINE, _CLASS, _SIZE, _OFFSET = 4.0, 0.6, 0.2, -5.5
_EMPTY = 0.01


class Candidates(NamedTuple):
    frames: NDArray[np.intp]
    signals: Vectors
    """Senses by candidates by voters."""
    rough: Vectors
    """For all frames."""
    labels: Labels

    def of(self, scores: np.ndarray) -> np.ndarray:
        return np.take_along_axis(scores, self.frames, axis=1)


@dataclass(frozen=True)
class Panel:
    """The voters, with what they need to be asked."""

    network: Network
    space: SenseSpace
    units: Units
    voters: Voters
    english: csr_array
    """The English prior's weights for the frames of `units`."""

    def candidates(self, ids: Sequence[str]) -> Candidates:
        senses, voters = self.network.senses(ids), self.voters
        profiles, labels = Profiles.of(senses, self.network, self.space), Labels(self.units.matrix(ids))
        shares = {
            name: voters.tallies[name].shares(ballot, labels) for name, ballot in profiles.ballots.items()
        }
        shares |= self._english_shares(senses, profiles)
        strengths = {name: _strengths(votes) for name, votes in shares.items()}
        cosines = voters.cosines(profiles, labels)

        rough = _COSINE * cosines
        rough += self._class_scores[profiles.classes]
        rows, frames, weights = labels.rows, labels.matrix.indices, labels.matrix.data
        own = self._frame_signals(frames, profiles.classes[rows], np.maximum(weights, 0))
        rough[rows, frames] = _COSINE * cosines[rows, frames] + self._frame_score(frames, *own)
        scratch = np.empty_like(rough)
        votes = reduce(add, (weight * strengths[name] for name, weight in _ROUGH_WEIGHTS.items()))
        rough += votes.toarray(out=scratch)
        rough[rows[weights < 0], frames[weights < 0]] = -np.inf

        count = min(
            _FEWER_CANDIDATES if len(self.units.places) > _LARGE_LEXICON else _CANDIDATES, rough.shape[1]
        )
        best = np.argpartition(rough, -count, axis=1)[:, -count:]
        cells = best + np.arange(0, rough.size, rough.shape[1])[:, None]

        def at_best(matrix: csr_array) -> Vectors:
            return matrix.toarray(out=scratch).take(cells)

        sizes, classes = self._frame_signals(best, profiles.classes[:, None], at_best(labels.positive))
        regression = 12 * voters.regression(profiles, labels, best)
        signals = [  # each scaled to vary by about 1
            *(at_best(strength) * 0.7 for strength in strengths.values()),
            7 * cosines.take(cells),
            regression,
            np.log(np.maximum(regression, 0) + 0.2),
            np.log(sizes + 0.5),
            classes,
            *(np.broadcast_to(trait[:, None], best.shape) for trait in profiles.traits.T),
        ]
        return Candidates(best, np.stack(signals, axis=2, dtype=np.float32), rough, labels)

    def english_rows(self, senses: Senses) -> NDArray[np.int32]:
        rows = self.space.english_rows[senses.numbers]
        if self.space.is_swedish and len(outside := np.flatnonzero(senses.numbers == 0)):
            words, pos = [senses.words[row] for row in outside], [senses.pos[row] for row in outside]
            rows[outside] = english_prior().rows(words, pos)
        return rows

    def _english_shares(self, senses: Senses, profiles: Profiles) -> dict[str, csr_array]:
        def spread(links: csr_array) -> csr_array:
            cells = links.data, self.space.english_rows[links.indices], links.indptr
            return csr_array(cells, shape=(len(senses), self.english.shape[0])) @ self.english

        word = self.english[self.english_rows(senses)]
        above = spread(profiles.ballots["descriptors"].read)
        below = spread(damped(damped(self.network.described[senses.numbers])))
        return {
            "English word": word,
            "English descriptors": above,
            "English described": below,
            "English": word + above + 0.5 * below,
        }

    def _frame_signals(
        self, frames: np.ndarray, classes: np.ndarray, own: Vectors | float
    ) -> tuple[Vectors, Vectors]:
        """A frame's size, and the log-probability of the word class in it, without the sense itself."""
        sizes = np.maximum(self.voters.sizes[frames] - own, 0)
        in_class = np.maximum(self.voters.class_sizes[frames, classes] - own, 0)
        return sizes, np.log((in_class + self._class_shares[classes]) / (sizes + 1))

    def _frame_score(self, frames: np.ndarray, sizes: Vectors, classes: Vectors) -> Vectors:
        """Nothing speaks for a frame that has neither Swedish nor English units."""
        scores = _CLASS * classes + _SIZE * np.log(sizes + 0.5) + _OFFSET
        return np.where((sizes > _EMPTY) | self._has_english[frames], scores, -np.inf)

    @cached_property
    def _class_shares(self) -> Vectors:
        counts = self.voters.class_sizes.sum(axis=0) + 1
        return counts / counts.sum()

    @cached_property
    def _class_scores(self) -> Vectors:
        frames, classes = map(np.arange, self.voters.class_sizes.shape)
        return self._frame_score(frames, *self._frame_signals(frames, classes[:, None], 0))

    @cached_property
    def _has_english(self) -> NDArray[np.bool_]:
        return (
            np.bincount(self.english.indices, minlength=self.english.shape[1]).astype(bool)
            & self.space.is_swedish
        )


def strength(shares: Vectors) -> Vectors:
    """Logarithmic in a share of the votes, but 0 for none, and negative where rejections outweigh units."""
    return np.copysign(np.log1p(100 * abs(shares)), shares)


def _strengths(shares: csr_array) -> csr_array:
    return csr_array((strength(shares.data), shares.indices, shares.indptr), shape=shares.shape)
