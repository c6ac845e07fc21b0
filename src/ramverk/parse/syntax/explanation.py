"""Which features decided a role. The models are linear, so the weights are the whole story."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ramverk.annotation import FrameInstance, Role, Sentence
from ramverk.parse.syntax.candidates import Candidates
from ramverk.parse.syntax.edges import find_edges
from ramverk.parse.syntax.labeller import MARGIN_SLOPE, Found, Labeller
from ramverk.parse.syntax.labels import find_labels, label_names
from ramverk.parse.syntax.linear import Weights
from ramverk.parse.syntax.table import AND, Symbols, Table, indices


class Reason(NamedTuple):
    feature: str
    value: str
    weight: float
    """In log-odds: for the answer if positive, and for the rival if negative."""


class Decision(NamedTuple):
    question: str
    answer: str
    rival: str
    """The next best answer."""
    reasons: list[Reason]
    """The weightiest first. They sum to the log-odds of the answer against the rival."""


class Explanation(NamedTuple):
    sentence: Sentence
    instance: FrameInstance
    role: Role
    decisions: list[Decision]


def explain(labeller: Labeller, candidates: Candidates, found: Found, role: Role) -> Explanation:
    phrase, features, forest = found.phrase, labeller.features, candidates.forest
    target = candidates.target_of(phrase.node)
    labels = find_labels(candidates, [phrase], shared=features.shared_labels)
    edges = find_edges(candidates, [phrase.node])

    def reasons(weights: Weights, table: Table, names: Sequence[str], row: int) -> list[Reason]:
        return list(_reasons(weights, table.take(indices([row])), names, candidates.symbols))

    own = reasons(labeller.nodes, candidates.table, features.nodes, phrase.node)
    head = forest.tokens[candidates.nodes[phrase.node].word].word
    scaled = [reason._replace(weight=MARGIN_SLOPE * reason.weight) for reason in own]
    decisions = [Decision(f"does {head} head a role", "yes", "no", _ranked(scaled))]

    scores = labeller.edges.scores(edges.table, features.edges)
    for side, (question, word) in enumerate((("first word", phrase.first), ("last word", phrase.last))):
        rows = range(*edges.starts[side : side + 2])
        if others := [row for row in rows if edges.words[row] != word]:
            pair = next(row for row in rows if row not in others), max(others, key=scores.__getitem__)
            answer, rival = (forest.tokens[edges.words[row]].word for row in pair)
            sides = (reasons(labeller.edges, edges.table, features.edges, row) for row in pair)
            decisions.append(Decision(question, answer, rival, _contrast(*sides)))

    names = label_names(candidates.frames[candidates.owners[phrase.node]])
    chances = labeller.label(candidates, [phrase])[0]
    pair = found.label, max(set(range(len(names))) - {found.label}, key=chances.__getitem__)
    ours, theirs = (reasons(labeller.labels, labels.table, features.labels, row) for row in pair)
    if labeller.vectors:
        by_vector = labeller.vectors.scores(labels)
        ours.append(
            Reason("argument.vector", labels.heads[0], float(by_vector[pair[0]] - by_vector[pair[1]]))
        )
    decisions.append(Decision("name", names[pair[0]], names[pair[1]], _difference(ours, theirs)))
    return Explanation(forest.sentences[target.sentence], target.instance, role, decisions)


def _reasons(weights: Weights, row: Table, features: Sequence[str], symbols: Symbols) -> Iterator[Reason]:
    """The label is left out of a reason, so that the same evidence for two labels can be set side by side."""
    for number, feature in enumerate(features):
        found = weights.of(number, row.feature(feature).keys)
        parts = [part for part in feature.split(AND) if not part.startswith("label.") and part != "side"]
        keys = [np.broadcast_to(row.column(part).keys, found.shape).tolist() for part in parts]
        for place in np.flatnonzero(found):
            yield Reason(
                AND.join(parts),
                AND.join(symbols.values_by_key[own[place]] or "-" for own in keys),
                float(found[place]),
            )


def _difference(ours: list[Reason], theirs: list[Reason]) -> list[Reason]:
    return _ranked([*ours, *(reason._replace(weight=-reason.weight) for reason in theirs)])


def _contrast(ours: list[Reason], theirs: list[Reason]) -> list[Reason]:
    """Two edges differ in their values, so each feature makes one reason, shown with the answer's value."""
    values = {reason.feature: f"not {reason.value}" for reason in theirs} | {r.feature: r.value for r in ours}
    return _ranked([reason._replace(value=values[reason.feature]) for reason in _difference(ours, theirs)])


def _ranked(reasons: list[Reason]) -> list[Reason]:
    sums: dict[tuple[str, str], float] = {}
    for feature, value, weight in reasons:
        sums[feature, value] = sums.get((feature, value), 0) + weight
    return sorted(
        (Reason(*key, weight) for key, weight in sums.items() if weight), key=lambda r: -abs(r.weight)
    )
