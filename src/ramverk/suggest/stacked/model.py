"""The default method, put together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
from scipy.sparse import csr_array

from ramverk.suggest.batches import in_batches
from ramverk.suggest.network import Network
from ramverk.suggest.ranking import Scorer
from ramverk.suggest.records import Evidence
from ramverk.suggest.stacked.candidates import Candidates, Panel, strength
from ramverk.suggest.stacked.english import english_prior
from ramverk.suggest.stacked.evidence import FrameEvidence
from ramverk.suggest.stacked.profiles import Profiles, descriptors
from ramverk.suggest.stacked.ranker import Ranker
from ramverk.suggest.stacked.space import SenseSpace, Vectors, blended
from ramverk.suggest.stacked.voters import DOUBT, Labels, Voters
from ramverk.suggest.units import Units

_COSINE_WEIGHT = 5.0
_EXAMPLES = 8000
_ENOUGH_CONFIRMED = 1000
# The log-odds that a model label is right: this, plus the slope times the log-odds that the voters give it.
_LABEL_ODDS, _LABEL_SLOPE = 1.0, 0.25


@dataclass(frozen=True)
class Learnt:
    """What is kept in the cache."""

    voters: Voters
    ranker: Ranker

    @classmethod
    def of(cls, network: Network, space: SenseSpace, units: Units) -> "Learnt":
        voters = _count(list(units.places), network, space, units)
        panel = Panel(network, space, units, voters, english_prior().matrix(units.berkeley_names))

        def examples(ids: Sequence[str]) -> tuple[np.ndarray, ...]:
            found = panel.candidates(ids)
            rough = found.of(found.rough)
            return found.signals, rough, found.of(found.labels.matrix.toarray() > 0) & np.isfinite(rough)

        batches = list(in_batches(examples, _example_senses(units), "Learning"))
        if not batches:  # frames without units: the ranker stays as it starts
            batches = [tuple(part[:0] for part in examples(network.saldo.ids[-1:]))]
        return cls(voters, Ranker.fitted(*map(np.concatenate, zip(*batches, strict=True))))


class StackedModel:
    """Never changed: `after` gives a new one."""

    is_calibrated = True
    floor = 0.0

    def __init__(self, panel: Panel, ranker: Ranker, whole: "_WholeNetwork | None" = None) -> None:
        self.panel = panel
        self._ranker = ranker
        self._evidence: dict[int, FrameEvidence] = {}
        self._whole = whole or _WholeNetwork(panel.network, panel.space)

    @classmethod
    def of(cls, network: Network, space: SenseSpace, units: Units, learnt: Learnt) -> "StackedModel":
        english = english_prior().matrix(units.berkeley_names)
        return cls(Panel(network, space, units, learnt.voters, english), learnt.ranker)

    def for_frames(self, frames: Sequence[int]) -> Scorer:
        is_all = list(frames) == list(range(len(self.panel.units.frames)))
        return self.scores if is_all else lambda ids: self.scores(ids)[:, frames]

    def evidence(self, ids: Sequence[str], frame: int) -> list[Evidence]:
        if frame not in self._evidence:
            self._evidence[frame] = FrameEvidence(self.panel, frame)
        return self._evidence[frame].of(ids)

    def scores(self, ids: Sequence[str]) -> Vectors:
        """The probability of each frame. A sense's model label counts; a person's label is left out."""
        found = self.panel.candidates(ids)
        probabilities, units = self._probabilities(found), self.panel.units
        labels = found.labels
        doubtful = (labels.matrix.data > 0) & (labels.matrix.data < 1)
        rows, frames = labels.rows[doubtful], labels.matrix.indices[doubtful]
        before = probabilities[rows, frames]
        probabilities[rows] *= _rest_scale(before)[:, None]
        probabilities[rows, frames] = _with_label(before)
        frameless = [row for row, id in enumerate(ids) if id in units.frameless and not units.places_of(id)]
        probabilities[frameless] *= _rest_scale(1 - probabilities[frameless].sum(axis=1))[:, None]
        return probabilities

    def unlabelled_scores(self, ids: Sequence[str]) -> Vectors:
        """As if the lexicon lacked each sense."""
        return self._probabilities(self.panel.candidates(ids))

    def after(self, units: Units, changed: Sequence[str]) -> "StackedModel":
        """The model for other decisions on the `changed` senses, and perhaps more frames."""
        old = self.panel
        before = old.units.with_frames(units.frames)
        change = _count(changed, old.network, old.space, units).plus(
            _count(changed, old.network, old.space, before), -1
        )
        english = old.english if before is old.units else english_prior().matrix(units.berkeley_names)
        panel = replace(old, units=units, voters=old.voters.plus(change), english=english)
        return StackedModel(panel, self._ranker, self._whole)

    def affinities(self, frame: int) -> Vectors:
        """A quick guess at one frame's score for every sense of the network, by sense number."""
        voters = self.panel.voters
        tally = voters.tallies["kin"]
        votes = tally.matrix(len(voters.sizes))[:, [frame]].toarray()[:, 0]
        shares = self._whole.kin @ (votes / (tally.voters + DOUBT))
        return strength(shares) + _COSINE_WEIGHT * (self._whole.vectors @ voters.centroids[frame])

    def _probabilities(self, found: Candidates) -> Vectors:
        likely, rest = self._ranker.probabilities(found.signals, found.of(found.rough))
        odds = np.exp(found.rough, out=found.rough)
        np.put_along_axis(odds, found.frames, 0, axis=1)
        odds *= (rest / (1 + odds.sum(axis=1)))[:, None]  # the other frames share the rest with "no frame"
        np.put_along_axis(odds, found.frames, likely, axis=1)
        return odds


@dataclass(frozen=True)
class _WholeNetwork:
    """Needed only once there are decisions."""

    network: Network
    space: SenseSpace

    @cached_property
    def kin(self) -> csr_array:
        senses = self.network.senses(self.network.saldo.ids[1:])
        rows = self.network.one_hot(senses.numbers) + descriptors(senses, self.network)
        return csr_array(
            (rows.data, rows.indices, np.insert(rows.indptr, 0, 0)), shape=(len(self.network),) * 2
        )

    @cached_property
    def vectors(self) -> Vectors:
        return blended(self.space.words.astype(np.float32), self.space.contexts.astype(np.float32))


def _count(ids: Sequence[str], network: Network, space: SenseSpace, units: Units) -> Voters:
    def count(batch: Sequence[str]) -> Voters:
        return Voters.of(Profiles.of(network.senses(batch), network, space), Labels(units.matrix(batch)))

    return reduce(Voters.plus, in_batches(count, ids or network.saldo.ids[-1:], "Counting", size=16384))


def _example_senses(units: Units) -> list[str]:
    """People's units if there are enough, or else all; and frameless senses in proportion."""
    confirmed = [sense for sense in units.places if units.listed_in(sense)]
    random = np.random.default_rng(0)

    def sample(senses: list[str], count: int) -> list[str]:
        return [senses[place] for place in random.permutation(len(senses))[:count]]

    placed = sample(confirmed if len(confirmed) >= _ENOUGH_CONFIRMED else list(units.places), _EXAMPLES)
    return placed + sample(
        sorted(units.frameless), len(placed) * len(units.frameless) // max(len(units.places), 1)
    )


def _with_label(probabilities: Vectors) -> Vectors:
    kept = probabilities.clip(1e-4, 1 - 1e-4)
    odds = (np.exp(_LABEL_ODDS) * (kept / (1 - kept)) ** _LABEL_SLOPE).astype(np.float32)
    return np.maximum(odds / (1 + odds), probabilities)


def _rest_scale(probabilities: Vectors) -> Vectors:
    return np.divide(1 - _with_label(probabilities), np.maximum(1 - probabilities, 1e-6))
