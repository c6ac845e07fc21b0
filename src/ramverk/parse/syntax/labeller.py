"""The three linear models together: from candidates to named roles."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ramverk.annotation import NOT_ELEMENTS
from ramverk.parse.syntax.candidates import Candidates, Phrase
from ramverk.parse.syntax.decoding import best_roles, best_segments
from ramverk.parse.syntax.edges import find_edges
from ramverk.parse.syntax.features import Features
from ramverk.parse.syntax.labels import find_labels
from ramverk.parse.syntax.linear import VectorWeights, Weights, shares
from ramverk.parse.syntax.table import indices, ranges

MARGIN_SLOPE = 3.15
"""From the SVM's margin to log-odds."""
# To get the best F1, keep what is likelier than about half of that F1.
ROLE_THRESHOLD = 0.25
SEGMENT_THRESHOLD = 0.36
_LEAST_NODE = 0.12
_LEAST_EDGE = 0.1
_MOST_PHRASES = 12

Segments = dict[Phrase, float]
"""A target's possible roles, with the probability that each is one. They may overlap."""


class Found(NamedTuple):
    phrase: Phrase
    label: int
    """Its place among the frame's `label_names`."""
    probability: float


@dataclass(frozen=True)
class Labeller:
    features: Features
    nodes: Weights
    edges: Weights
    labels: Weights
    vectors: VectorWeights | None

    def segment(self, candidates: Candidates, targets: Sequence[int]) -> list[Segments]:
        nodes, _ = ranges(candidates.starts, indices(targets))
        chances = expit(MARGIN_SLOPE * self.nodes.scores(candidates.table.take(nodes), self.features.nodes))
        nodes, chances = nodes[chances > _LEAST_NODE], chances[chances > _LEAST_NODE]
        edges = find_edges(candidates, nodes.tolist())
        groups = shares(self.edges.scores(edges.table, self.features.edges), edges.starts)
        words = edges.words.tolist()
        sides = [
            [
                (words[start + place], share)
                for place, share in enumerate(group.tolist())
                if share > _LEAST_EDGE
            ]
            for start, group in zip(edges.starts.tolist(), groups, strict=False)
        ]
        claims: dict[int, defaultdict] = {target: defaultdict(dict) for target in targets}
        for node, chance, lefts, rights in zip(
            nodes.tolist(), chances.tolist(), sides[::2], sides[1::2], strict=True
        ):
            for (first, left), (last, right) in product(lefts, rights):
                claims[candidates.owners[node]][first, last][node] = chance * left * right
        return [_likeliest(claims[target]) for target in targets]

    def label(self, candidates: Candidates, phrases: Sequence[Phrase]) -> list[NDArray[np.float64]]:
        """For each phrase, the probability of each of its frame's labels, given that it is a role."""
        labels = find_labels(candidates, phrases, shared=self.features.shared_labels)
        scores = self.labels.scores(labels.table, self.features.labels)
        if self.vectors and phrases:
            scores += self.vectors.scores(labels)
        return shares(scores, labels.starts)

    def roles(self, candidates: Candidates, segments: Sequence[Segments]) -> list[list[Found]]:
        """Spans and labels are settled together, so a phrase that no element suits may be dropped."""
        likely = [[phrase for phrase in own if own[phrase] > ROLE_THRESHOLD] for own in segments]
        labelled = iter(self.label(candidates, [phrase for phrases in likely for phrase in phrases]))
        found = []
        for own, phrases in zip(segments, likely, strict=True):
            rows = zip(phrases, islice(labelled, len(phrases)), strict=True)
            chances = np.array([own[phrase] * labels for phrase, labels in rows], ndmin=2)
            several_words = [row for row, phrase in enumerate(phrases) if phrase.first < phrase.last]
            chances[several_words, -len(NOT_ELEMENTS) :] = 0  # a support verb or copula is one word
            pairs = best_roles([(p.first, p.last) for p in phrases], chances - ROLE_THRESHOLD)
            found.append([Found(phrases[row], label, float(chances[row, label])) for row, label in pairs])
        return found


def unlabelled_roles(segments: Segments) -> list[Phrase]:
    """Segmentation by itself."""
    phrases = list(segments)
    gains = np.array(list(segments.values())) - SEGMENT_THRESHOLD
    return [phrases[row] for row in best_segments([(p.first, p.last) for p in phrases], gains)]


def _likeliest(claims: dict[tuple[int, int], dict[int, float]]) -> Segments:
    """Several heads may claim one span. It gets the strongest, and the chance that any of them is right."""
    segments = {
        Phrase(max(heads, key=heads.__getitem__), *extent): 1 - prod(1 - chance for chance in heads.values())
        for extent, heads in claims.items()
    }
    return dict(sorted(segments.items(), key=lambda item: -item[1])[:_MOST_PHRASES])
