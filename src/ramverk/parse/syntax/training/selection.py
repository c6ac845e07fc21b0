"""Greedy forward selection of features, on a fifth of the sentences that is held out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from ramverk.errors import InputError
from ramverk.parse.syntax.features import BIAS, LABELS_BY_HAND, Features
from ramverk.parse.syntax.table import indices, owners_of
from ramverk.parse.syntax.training.lessons import Lessons, Mask
from ramverk.parse.training.split import checksum
from ramverk.progress import tracked

FOLDS = 5
_LEAST_GAIN = 0.05
"""In points. A feature that adds less ends the search."""


class Step(NamedTuple):
    feature: str
    score: float
    """In per cent, with it and all before it."""


class Selection(NamedTuple):
    features: Features
    nodes: list[Step]
    """Scored by F1 on the heads of roles."""
    labels: list[Step]
    """Scored by accuracy, each phrase by itself."""


def sentence_folds(lessons: Lessons) -> np.ndarray:
    """Each target's fold. A sentence and its repeats stay together."""
    sentences = lessons.candidates.forest.sentences
    return indices(checksum(sentences[target.sentence]) % FOLDS for target in lessons.candidates.targets)


def select_features(lessons: Lessons, pool: Features, seed: int = 1) -> Selection:
    """From the pool's features for segmentation and for labelling. Those for edges are kept."""
    held_out = sentence_folds(lessons) == 0
    labels = lessons.labels(pool.shared_labels)
    if len(set(held_out[labels.targets].tolist())) < 2:
        raise InputError(
            "There are too few annotated sentences to select features on. Take a preset as it is."
        )
    node_steps = forward_selection((BIAS,), pool.nodes, lambda f: _head_f1(lessons, f, held_out, seed))

    def accuracy(features: Sequence[str]) -> float:
        scores = labels.design.matrix(features) @ labels.fit(features, ~held_out, seed)[0]
        best = np.lexsort((-scores, owners_of(labels.starts)))[labels.starts[:-1]] - labels.starts[:-1]
        return 100 * float(np.mean((best == labels.right)[held_out[labels.targets]]))

    label_steps = forward_selection(LABELS_BY_HAND, pool.labels, accuracy)
    features = msgspec.structs.replace(
        pool,
        nodes=(BIAS, *(step.feature for step in node_steps)),
        labels=(*LABELS_BY_HAND, *(step.feature for step in label_steps)),
    )
    return Selection(features, node_steps, label_steps)


def forward_selection(
    start: Sequence[str], pool: Sequence[str], score: Callable[[Sequence[str]], float]
) -> list[Step]:
    """Add the feature that helps most, until none helps.

    >>> worth = {"a": 1, "b": 5, "c": -1}
    >>> forward_selection([], "abc", lambda features: sum(map(worth.get, features)))
    [Step(feature='b', score=5), Step(feature='a', score=6)]
    """
    steps: list[Step] = []
    chosen, best = list(start), score(start)
    while left := [feature for feature in pool if feature not in chosen]:
        trials = tracked(left, f"Selecting feature {len(steps) + 1}", len(left))
        step = max((Step(feature, score([*chosen, feature])) for feature in trials), key=lambda s: s.score)
        if step.score < best + _LEAST_GAIN:
            break
        chosen.append(step.feature)
        steps.append(step)
        best = step.score
    return steps


def _head_f1(lessons: Lessons, features: Sequence[str], held_out: Mask, seed: int) -> float:
    heads = lessons.heads
    rows = held_out[heads.targets]
    answered = (heads.design.matrix(features) @ heads.fit(features, ~held_out, seed))[rows] > 0
    wanted = heads.signs[rows] > 0
    return 200 * float((answered & wanted).sum() / (answered.sum() + wanted.sum()))
