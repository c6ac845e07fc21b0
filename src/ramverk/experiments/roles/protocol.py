"""The paper's protocol: cross-validation, with segmentation and labelling scored apart."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ramverk.annotation import NOT_ELEMENTS, Span
from ramverk.parse.syntax.candidates import Phrase
from ramverk.parse.syntax.decoding import best_labels
from ramverk.parse.syntax.features import Features
from ramverk.parse.syntax.labeller import Labeller, unlabelled_roles
from ramverk.parse.syntax.labels import label_names
from ramverk.parse.syntax.table import Rows, indices
from ramverk.parse.syntax.training.gold import GoldRole
from ramverk.parse.syntax.training.lessons import Lessons, Mask
from ramverk.parse.syntax.training.selection import FOLDS

PRECISION, RECALL, ACCURACY = "segmentation precision", "segmentation recall", "labelling accuracy"
CORE, NON_CORE, ROLE_F1 = f"{ACCURACY}, core", f"{ACCURACY}, non-core", "role F1"
_RESAMPLES = 1000
Splits = Iterable[tuple[Mask, Mask]]
"""Pairs of targets to train on and targets to test on."""


class Estimate(NamedTuple):
    """In per cent, with a 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return "" if np.isnan(self.value) else f"{self.value:.1f} ({self.low:.1f}–{self.high:.1f})"


class Tally:
    """Each measure is a ratio, whose two parts are counted for each sentence."""

    def __init__(self, lessons: Lessons) -> None:
        self._targets = lessons.candidates.targets
        size = len(lessons.candidates.forest.sentences)
        self._counts: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros((size, 2)))

    def add(self, measure: str, target: int, right: int, out_of: int = 1) -> None:
        self._counts[measure][self._targets[target].sentence] += right, out_of

    def __getitem__(self, measure: str) -> Estimate:
        """The interval is the bootstrap's, over sentences."""
        counts = self._counts[measure]
        kinds, sizes = np.unique(counts[counts[:, 1] > 0], axis=0, return_counts=True)
        if not len(kinds):
            return Estimate(np.nan, np.nan, np.nan)
        resampled = np.random.default_rng(0).multinomial(sizes.sum(), sizes / sizes.sum(), _RESAMPLES) @ kinds
        low, high = np.percentile(100 * resampled[:, 0] / resampled[:, 1], [2.5, 97.5])
        return Estimate(100 * counts[:, 0].sum() / counts[:, 1].sum(), low, high)


def frame_folds(lessons: Lessons) -> Rows:
    return indices(zlib.crc32(frame.name.encode()) % FOLDS for frame in lessons.candidates.frames)


def splits(folds: Rows) -> list[tuple[Mask, Mask]]:
    return [(folds != fold, folds == fold) for fold in range(FOLDS)]


def cross_validate(lessons: Lessons, features: Features, parts: Splits) -> Tally:
    tally = Tally(lessons)
    for train, test in parts:
        labeller = lessons.fit(features, train)
        gold = _by_target(lessons, test)
        _score_spans(lessons, labeller, gold, tally)
        _score_labels(lessons, labeller, gold, tally)
    return tally


def commonest_label(lessons: Lessons, parts: Splits) -> Tally:
    """Every role gets its frame's commonest label in training. A frame that was not there gets none right."""
    tally, frames = Tally(lessons), lessons.candidates.frames
    for train, test in parts:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for gold in lessons.gold:
            if train[gold.target]:
                counts[frames[gold.target].name][gold.role.name] += 1
        for gold in lessons.gold:
            if test[gold.target]:
                seen = counts[frames[gold.target].name]
                tally.add(
                    ACCURACY, gold.target, gold.role.name == max(seen, key=seen.__getitem__, default=None)
                )
    return tally


def reach(lessons: Lessons) -> Iterator[tuple[str, Estimate]]:
    """The share of gold spans that the segmenter could find, as pruning and projection are adapted."""
    candidates, forest, tally = lessons.candidates, lessons.candidates.forest, Tally(lessons)
    kinds = (
        "Xue and Palmer's nodes, whole subtrees",
        "adapted pruning, subtrees cut at the target",
        "adapted pruning, learnt edges",
    )
    edges_found = iter(lessons.edges.right.reshape(-1, 2).min(axis=1) >= 0)
    for gold in lessons.gold:
        wanted = _covered(lessons, gold.target, gold.role.spans)
        strict = adapted = False
        for number in range(*candidates.starts[gold.target : gold.target + 2]):
            node = candidates.nodes[number]
            if _found(lessons, Phrase(number, node.first, node.last)) == wanted:
                adapted = True
                below = [w for w in candidates.targets[gold.target].reach if forest.dominates(node.word, w)]
                whole = _covered(lessons, gold.target, [forest.spans[word] for word in below]) == wanted
                strict = strict or (whole and len(node.down) == 1)
        learnt = gold.phrase is not None and next(edges_found) and _found(lessons, gold.phrase) == wanted
        for kind, reached in zip(kinds, (strict, adapted, learnt or adapted), strict=True):
            tally.add(kind, gold.target, reached)
    return ((kind, tally[kind]) for kind in kinds)


def _by_target(lessons: Lessons, taken: Mask) -> dict[int, list[GoldRole]]:
    roles: dict[int, list[GoldRole]] = {target: [] for target in np.flatnonzero(taken).tolist()}
    for gold in lessons.gold:
        if gold.target in roles:
            roles[gold.target].append(gold)
    return roles


def _score_spans(lessons: Lessons, labeller: Labeller, gold: dict[int, list[GoldRole]], tally: Tally) -> None:
    candidates = lessons.candidates
    segments = labeller.segment(candidates, list(gold))
    for target, own, roles in zip(gold, segments, labeller.roles(candidates, segments), strict=True):
        wanted = {(_covered(lessons, target, g.role.spans), g.role.name) for g in gold[target]}
        spans, answered = {span for span, _ in wanted}, {_found(lessons, p) for p in unlabelled_roles(own)}
        tally.add(PRECISION, target, len(spans & answered), len(answered))
        tally.add(RECALL, target, len(spans & answered), len(spans))
        names = label_names(candidates.frames[target])
        named = {
            (_found(lessons, r.phrase), names[r.label]) for r in roles if names[r.label] not in NOT_ELEMENTS
        }
        tally.add(ROLE_F1, target, 2 * len(wanted & named), len(wanted) + len(named))


def _score_labels(
    lessons: Lessons, labeller: Labeller, gold: dict[int, list[GoldRole]], tally: Tally
) -> None:
    """With the gold spans given. One that holds no candidate counts as wrong."""
    phrases = [role.phrase for roles in gold.values() for role in roles if role.phrase]
    chances = iter(labeller.label(lessons.candidates, phrases))
    for target, roles in gold.items():
        elements = lessons.candidates.frames[target].elements
        reached = [place for place, role in enumerate(roles) if role.phrase]
        rows = np.array([next(chances)[: len(elements)] for _ in reached], ndmin=2)
        answers = {reached[row]: elements[label].name for row, label in best_labels(rows)}
        core = {element.name for element in elements if element.core}
        for place, (_, role, _) in enumerate(roles):
            for measure in (ACCURACY, CORE if role.name in core else NON_CORE):
                tally.add(measure, target, answers.get(place) == role.name)


def _found(lessons: Lessons, phrase: Phrase) -> frozenset[int]:
    candidates = lessons.candidates
    return _covered(lessons, candidates.owners[phrase.node], [candidates.span(phrase)])


def _covered(lessons: Lessons, target: int, spans: Iterable[Span]) -> frozenset[int]:
    """Letters and digits only, since punctuation at the edges is not scored."""
    text = lessons.candidates.forest.sentences[lessons.candidates.targets[target].sentence].text
    return frozenset(place for span in spans for place in range(*span) if text[place].isalnum())
