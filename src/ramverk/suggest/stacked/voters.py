"""What is learnt from units: sums, and nothing else.

A unit is therefore learnt or forgotten by one addition, and a sense is always scored with its own labels
taken out. That gives the ranker honest examples, and the audit its second opinion.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ramverk.suggest.stacked.profiles import WORD_CLASSES, Ballot, Profiles
from ramverk.suggest.stacked.space import Vectors

_LEAST_SHARE = 0.005  # near the root every frame has a vote; dropping the faint ones saves most of the work
DOUBT = 0.5
"""Added to the number of voters at a place, so that a few count for less than many."""
_RIDGE = 3.0
_CENTROID_DOUBT = 0.05


@dataclass(frozen=True)
class Labels:
    """A batch of senses' weights for the frames, as in `Units.matrix`."""

    matrix: csr_array

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        """With `matrix.indices` and `matrix.data`, the cells."""
        return np.repeat(np.arange(self.matrix.shape[0]), np.diff(self.matrix.indptr))

    @cached_property
    def weights(self) -> Vectors:
        """How much each sense counts as a unit."""
        weights = np.zeros(self.matrix.shape[0], np.float32)
        np.maximum.at(weights, self.rows, self.matrix.data)
        return weights

    @cached_property
    def positive(self) -> csr_array:
        return self.matrix.maximum(0)


@dataclass(frozen=True)
class Tally:
    """The votes for each frame at each place, as compressed rows, and the number of voters there."""

    votes: Vectors
    frames: NDArray[np.int32]
    starts: NDArray[np.int32]
    voters: Vectors

    @classmethod
    def of(cls, votes: csr_array, voters: Vectors) -> "Tally":
        votes.sum_duplicates()
        return cls(votes.data, votes.indices, votes.indptr, voters)

    def matrix(self, width: int) -> csr_array:
        return csr_array((self.votes, self.frames, self.starts), shape=(len(self.voters), width))

    def rows(self, places: NDArray[np.int32], width: int) -> csr_array:
        """The votes at these places, without the faint ones."""
        votes = self.matrix(width)[places]
        votes.data[abs(votes.data) < _LEAST_SHARE * np.repeat(self.voters[places], np.diff(votes.indptr))] = 0
        votes.eliminate_zeros()
        return votes

    def shares(self, ballot: Ballot, labels: Labels) -> csr_array:
        """Each frame's share of the votes at a sense's places, summed. The sense's own vote is left out."""
        read, (height, width) = ballot.read, labels.matrix.shape
        rows = np.repeat(np.arange(height), np.diff(read.indptr))
        own = read.data if ballot.cast is read else 0  # otherwise a sense votes only where it does not read
        weights = read.data / (self.voters[read.indices] - own * labels.weights[rows] + DOUBT)
        places, columns = np.unique(read.indices, return_inverse=True)
        reading = csr_array((weights, columns.astype(np.int32), read.indptr), shape=(height, len(places)))
        shares = reading @ self.rows(places, width)
        if labels.matrix.nnz:
            own_share = np.bincount(rows, weights * own, height).astype(np.float32)
            shares = shares - labels.matrix * own_share[:, None]
        return shares


@dataclass(frozen=True)
class Voters:
    tallies: dict[str, Tally]
    class_sizes: Vectors
    """Frames by word classes."""
    vector_sums: Vectors
    feature_sums: Vectors
    gram: NDArray[np.float64]

    @classmethod
    def of(cls, profiles: Profiles, labels: Labels) -> "Voters":
        by_frame = labels.matrix.T.tocsr()
        weighted = profiles.features * np.sqrt(labels.weights)[:, None]
        return cls(
            {
                name: Tally.of((by_frame @ ballot.cast).T.tocsr(), ballot.cast.T @ labels.weights)
                for name, ballot in profiles.ballots.items()
            },
            labels.positive.T @ np.eye(len(WORD_CLASSES), dtype=np.float32)[profiles.classes],
            by_frame @ profiles.vectors,
            by_frame @ profiles.features,
            (weighted.T @ weighted).astype(np.float64),
        )

    def plus(self, other: "Voters", sign: int = 1) -> "Voters":
        """The other may know more frames."""
        width = len(other.class_sizes)

        def add(mine: Vectors, theirs: Vectors) -> Vectors:
            return np.pad(mine, ((0, width - len(mine)), (0, 0))) + sign * theirs

        return Voters(
            {
                name: Tally.of(
                    mine.matrix(width) + sign * other.tallies[name].matrix(width),
                    mine.voters + sign * other.tallies[name].voters,
                )
                for name, mine in self.tallies.items()
            },
            add(self.class_sizes, other.class_sizes),
            add(self.vector_sums, other.vector_sums),
            add(self.feature_sums, other.feature_sums),
            self.gram + sign * other.gram,
        )

    @cached_property
    def sizes(self) -> Vectors:
        return self.class_sizes.sum(axis=1)

    @cached_property
    def centroids(self) -> Vectors:
        return self.vector_sums / np.sqrt(self._squared_lengths + _CENTROID_DOUBT)[:, None]

    def cosines(self, profiles: Profiles, labels: Labels) -> Vectors:
        """To each frame's centroid."""
        cosines = profiles.vectors @ self.centroids.T
        frames, weights = labels.matrix.indices, labels.matrix.data
        products = np.einsum("ij,ij->i", profiles.vectors[labels.rows], self.vector_sums[frames])
        rest = np.maximum(self._squared_lengths[frames] - 2 * weights * products + weights**2, 0)
        cosines[labels.rows, frames] = (products - weights) / np.sqrt(rest + _CENTROID_DOUBT)
        return cosines

    def regression(self, profiles: Profiles, labels: Labels, frames: NDArray[np.intp]) -> Vectors:
        """A ridge regression's estimate for some frames of each sense."""
        estimates = profiles.features @ self._coefficients
        labelled = np.unique(labels.rows)
        features, leverages = profiles.features[labelled], np.zeros(len(frames), np.float32)
        leverages[labelled] = np.einsum("ij,ij->i", features @ self._inverse, features)
        estimates[labels.rows, labels.matrix.indices] -= leverages[labels.rows] * labels.matrix.data
        return np.take_along_axis(estimates, frames, axis=1) / (1 - labels.weights * leverages)[:, None]

    @cached_property
    def _squared_lengths(self) -> Vectors:
        return np.einsum("ij,ij->i", self.vector_sums, self.vector_sums)

    @cached_property
    def _inverse(self) -> Vectors:
        return np.linalg.inv(self.gram + _RIDGE * np.eye(len(self.gram))).astype(np.float32)

    @cached_property
    def _coefficients(self) -> Vectors:
        return self._inverse @ self.feature_sums.T
