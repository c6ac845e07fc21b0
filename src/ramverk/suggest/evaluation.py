"""Measuring a suggester on units that it has not learnt from."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix
from ramverk.formats import units as unit_tables
from ramverk.lexicon.framenet import Frame, FrameNet, LexicalUnit
from ramverk.resources import installed
from ramverk.suggest.batches import in_batches
from ramverk.suggest.suggester import Suggester
from ramverk.suggest.units import sense_of

LEAST_UNITS = 5
"""MAP is over the frames with this many training units."""
_RESAMPLES = 1000
_BINS = 10


class Split(NamedTuple):
    train: list[LexicalUnit]
    test: list[LexicalUnit]
    frames: Sequence[Frame] = ()
    """As a framenet declares them; a table declares none."""

    @property
    def framenet(self) -> FrameNet:
        return FrameNet(self.frames, self.train)


def random_split(
    units: Sequence[LexicalUnit],
    frames: Sequence[Frame] = (),
    *,
    seed: int = 0,
    fold: int = 0,
    folds: int = 3,
) -> Split:
    """By sense, with one of the folds as the test."""
    senses = sorted({unit.sense for unit in units})
    held = {senses[place] for place in np.random.default_rng(seed).permutation(len(senses))[fold::folds]}
    return Split([u for u in units if u.sense not in held], [u for u in units if u.sense in held], frames)


def read_split(path: StrPath, *, seed: int = 0) -> tuple[Split, bool]:
    """A table's own split if it has the column `split`, or else a random 67/33. Also tells which it was."""
    framenet = installed.read_framenet(path)
    is_table = (
        Path(path).is_file()
        and plain_suffix(path) != ".xml"
        and not any(f.elements for f in framenet.frames())
    )
    rows = list(unit_tables.read_units(path)) if is_table else []
    is_given = any(cells.get("split") for _, cells in rows)
    if is_given:
        train, test = (
            [unit for unit, cells in rows if cells["split"].lower() == part] for part in ("train", "test")
        )
        split = Split(train, test)
    else:
        split = random_split(framenet.units(), () if is_table else framenet.frames(), seed=seed)
    if not split.train or not split.test:
        raise InputError.at(
            path, None, "needs units both to learn from and to test on: train and test in `split`."
        )
    return split, is_given


class Figure(NamedTuple):
    value: float
    low: float
    high: float
    """With `low`, a 95% bootstrap interval."""

    @classmethod
    def mean(cls, values: np.ndarray) -> "Figure":
        if not len(values):
            return cls(np.nan, np.nan, np.nan)
        random = np.random.default_rng(0)
        means = [random.choice(values, len(values)).mean() for _ in range(_RESAMPLES)]
        return cls(float(values.mean()), *np.percentile(means, [2.5, 97.5]).tolist())


@dataclass(frozen=True)
class Outcome:
    """Scores beside the truth, both test senses by frames. A random order settles ties."""

    frames: list[str]
    training_sizes: NDArray[np.int64]
    scores: NDArray[np.float32]
    right: NDArray[np.bool_]
    is_calibrated: bool

    @classmethod
    def of(cls, suggester: Suggester, split: Split) -> "Outcome":
        random, known = np.random.default_rng(0), suggester.frame_names
        gold = [(sense_of(unit, suggester.network.saldo), unit.frame) for unit in split.test]
        ids = random.permutation(sorted({sense for sense, _ in gold})).tolist()
        frames = known + sorted({frame for _, frame in gold} - set(known))
        method = suggester.state.method
        scores = np.full((len(ids), len(frames)), method.floor, np.float32)
        scores[:, : len(known)] = np.vstack(
            list(in_batches(method.for_frames(range(len(known))), ids, "Scoring"))
        )
        rows, columns = ({name: at for at, name in enumerate(names)} for names in (ids, frames))
        right = np.zeros(scores.shape, bool)
        right[[rows[sense] for sense, _ in gold], [columns[frame] for _, frame in gold]] = True
        sizes, order = Counter(unit.frame for unit in split.train), random.permutation(len(frames))
        frames = [frames[column] for column in order]
        sizes_in_order = np.array([sizes[frame] for frame in frames])
        return cls(frames, sizes_in_order, scores[:, order], right[:, order], method.is_calibrated)

    @property
    def threshold(self) -> float:
        """Above it the method says yes."""
        return 0.5 if self.is_calibrated else 0

    def hits(self, top: int) -> NDArray[np.bool_]:
        """Whether each sense has a right frame among its first."""
        best = self._order[:, :top]
        is_offered = np.take_along_axis(self.scores, best, axis=1) > (0 if self.is_calibrated else -np.inf)
        return (np.take_along_axis(self.right, best, axis=1) & is_offered).sum(axis=1) > 0

    @cached_property
    def average_precisions(self) -> dict[str, float]:
        found = {}
        for column in np.flatnonzero((self.training_sizes >= LEAST_UNITS) & self.right.any(axis=0)):
            ranks = np.flatnonzero(self.right[np.argsort(-self.scores[:, column], kind="stable"), column]) + 1
            found[self.frames[column]] = float(np.mean(np.arange(1, len(ranks) + 1) / ranks))
        return found

    @property
    def precision(self) -> float:
        """Micro-averaged, as is `recall`."""
        said = self.scores > self.threshold
        return float(self.right[said].mean()) if said.any() else np.nan

    @property
    def recall(self) -> float:
        return float((self.scores[self.right] > self.threshold).mean())

    def calibration(self) -> list[tuple[float, float, int]]:
        """Senses binned by their first frame's score: the mean score, the share right, and the count."""
        scores, hits = self.scores.max(axis=1), self.hits(1)
        bins = np.minimum(scores * _BINS, _BINS - 1).astype(int)
        return [
            (float(scores[bins == b].mean()), float(hits[bins == b].mean()), int((bins == b).sum()))
            for b in np.unique(bins)
        ]

    @property
    def calibration_error(self) -> float:
        return sum(abs(score - share) * count for score, share, count in self.calibration()) / len(
            self.scores
        )

    def confusions(self) -> Counter[tuple[str, str]]:
        """How often a sense of one frame was given another first."""
        rows = np.flatnonzero(~self.hits(1))
        pairs = zip(self.right[rows].argmax(axis=1), self._order[rows, 0], strict=True)
        return Counter((self.frames[right], self.frames[given]) for right, given in pairs)

    @cached_property
    def _order(self) -> NDArray[np.intp]:
        return np.argsort(-self.scores, axis=1, kind="stable")


def summary(outcomes: Collection[Outcome]) -> dict[str, Figure]:
    """Over one test or several folds."""
    precisions = [value for outcome in outcomes for value in outcome.average_precisions.values()]
    return {
        "top-1": Figure.mean(np.concatenate([outcome.hits(1) for outcome in outcomes])),
        "top-5": Figure.mean(np.concatenate([outcome.hits(5) for outcome in outcomes])),
        "MAP": Figure.mean(np.array(precisions)),
    }


def means(outcomes: Collection[Outcome]) -> dict[str, float]:
    """Precision and recall, and for probabilities the expected calibration error."""
    figures = [
        {"precision": outcome.precision, "recall": outcome.recall}
        | ({"calibration error": outcome.calibration_error} if outcome.is_calibrated else {})
        for outcome in outcomes
    ]
    return {name: float(np.mean([fold[name] for fold in figures])) for name in figures[0]}
