"""One linear SVM a frame, on LIBLINEAR."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from ramverk.errors import needs_extra
from ramverk.machine import cores
from ramverk.progress import tracked
from ramverk.suggest.network import Network, Senses
from ramverk.suggest.published.neighbourhoods import Neighbourhood
from ramverk.suggest.published.training import PublishedMethod
from ramverk.suggest.ranking import Scorer
from ramverk.suggest.units import Units
from ramverk.vectors.dense import Embedder

_WORTH_PROCESSES = 20_000_000  # feature values times frames


@dataclass(frozen=True)
class Features:
    pos: bool
    neighbourhoods: tuple[Neighbourhood, ...]
    vectors: Embedder | None

    def of(self, senses: Senses, network: Network, tags: list[str]) -> csr_array:
        blocks = [kind.of(senses, network) for kind in self.neighbourhoods]
        if self.pos:
            blocks.append(csr_array(np.array([tag[:2] for tag in senses.pos])[:, None] == np.array(tags)))
        if self.vectors is not None:
            blocks.append(csr_array(self.vectors.embed(senses.words)))
        return csr_array(hstack(blocks, format="csr", dtype=np.float32))


class LinearSvms(PublishedMethod):
    def __init__(self, network: Network, units: Units, features: Features) -> None:
        super().__init__(network, units)
        self._features = features
        self._tags = sorted({tag[:2] for tag in self._senses.pos})
        self._fitted: dict[int, NDArray[np.float32]] = {}
        """A frame's weights and, last, its bias. It is trained when it is first asked for."""
        training = features.of(self._senses, network, self._tags)
        self._used = np.unique(training.indices) if training.nnz else np.zeros(1, int)
        self._training = training[:, self._used].astype(np.float64)

    def for_frames(self, frames: Sequence[int]) -> Scorer:
        self._train([frame for frame in frames if frame not in self._fitted])
        weights = np.stack([self._fitted[frame] for frame in frames], axis=1)
        return lambda ids: (
            self._features.of(self._network.senses(ids), self._network, self._tags)[:, self._used]
            @ weights[:-1]
            + weights[-1]
        )

    def _train(self, frames: list[int]) -> None:
        with needs_extra("experiments"):
            from sklearn.utils.parallel import Parallel, delayed

        jobs = cores() if self._training.nnz * len(frames) > _WORTH_PROCESSES else 1
        fits = (delayed(_fit)(self._training, self._members(frame)) for frame in frames)
        results = Parallel(jobs, return_as="generator")(fits)
        self._fitted.update(zip(frames, tracked(results, "Training SVMs", len(frames)), strict=True))


def _fit(training: csr_array, members: np.ndarray) -> NDArray[np.float32]:
    """With LIBLINEAR's own defaults: the dual of the squared hinge loss, C = 1 and a tolerance of 0.1."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    count, width = training.shape
    if len(members) in (0, count):  # there is only one answer
        return np.append(np.zeros(width), 1 if len(members) else -np.inf).astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm = LinearSVC(dual=True, tol=0.1, random_state=0).fit(training, np.isin(np.arange(count), members))
    return np.append(svm.coef_[0], svm.intercept_).astype(np.float32)
