"""Annotated sentences made ready for the three learners, which may then be fitted to any part of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ramverk.annotation import Sentence
from ramverk.lexicon.framenet import Frame
from ramverk.parse.syntax.candidates import Candidates
from ramverk.parse.syntax.edges import find_edges
from ramverk.parse.syntax.features import Features
from ramverk.parse.syntax.labeller import Labeller
from ramverk.parse.syntax.labels import find_labels, label_names
from ramverk.parse.syntax.linear import Floats, VectorWeights, centred, embed
from ramverk.parse.syntax.table import Rows, Table, indices, owners_of
from ramverk.parse.syntax.training.design import Design
from ramverk.parse.syntax.training.gold import gold_roles
from ramverk.parse.syntax.training.learners import fit_chooser, fit_svm
from ramverk.parse.syntax.words import Lexicon

Mask = NDArray[np.bool_]
"""For each target, whether it is taken."""

# With fewer features to share the margin, each needs a larger weight: hence a cost for the whole set.
_SVM_COST = 1.3
_SVM_EPOCHS = 12
_EDGE_STEP = 0.45
_LABEL_STEP = 0.7
_VECTOR_STEP = 2.0
_EPOCHS = 4


class Heads:
    """Which candidates head a role."""

    def __init__(self, candidates: Candidates, heads: Sequence[int]) -> None:
        self.design, self.targets = Design(candidates.table), candidates.owners
        self.signs = np.full(len(candidates.nodes), -1, np.float32)
        self.signs[heads] = 1

    def fit(self, features: Sequence[str], taken: Mask, seed: int) -> Floats:
        matrix, rows = self.design.matrix(features), np.flatnonzero(taken[self.targets])
        cost = _SVM_COST / len(features)
        return fit_svm(
            matrix.indptr, matrix.indices, matrix.shape[1], self.signs, rows, cost, _SVM_EPOCHS, seed
        )


class Choices:
    """Groups of rows, each with its target and the place of its right row, or -1 if it has none."""

    def __init__(self, table: Table, starts: Rows, right: Rows, targets: Rows, step: float) -> None:
        self.design, self.starts, self.right, self.targets = Design(table), starts, right, targets
        self._step = step

    def fit(
        self, features: Sequence[str], taken: Mask, seed: int, vectors: tuple[Floats, Rows] | None = None
    ) -> tuple[Floats, Floats]:
        """`vectors` has one for each group, and for each row the slot of the weights that it meets."""
        matrix, groups = self.design.matrix(features), np.flatnonzero(taken[self.targets] & (self.right >= 0))
        dense, slots = vectors or (
            np.zeros((len(self.right), 0), np.float32),
            np.zeros(matrix.shape[0], np.int64),
        )
        return fit_chooser(
            matrix.indptr, matrix.indices, matrix.shape[1], self.starts, self.right, groups,
            self._step / np.sqrt(len(features)), _EPOCHS, dense, slots, slots.max() + 1, _VECTOR_STEP, seed,
        )  # fmt: skip


class Lessons:
    """Every sentence must have its tree. Targets whose roles cannot be trusted are left out."""

    def __init__(self, sentences: Sequence[Sentence], frames: Mapping[str, Frame], lexicon: Lexicon) -> None:
        sentences = [
            replace(s, frames=[i for i in s.frames if not i.merged and not i.extra.get("roles_unlabelled")])
            for s in sentences
        ]
        self.candidates = candidates = Candidates(sentences, frames, lexicon)
        self.gold = gold_roles(candidates)
        self.phrases = [gold.phrase for gold in self.gold if gold.phrase]
        self._targets = indices(gold.target for gold in self.gold if gold.phrase)
        self.heads = Heads(candidates, [phrase.node for phrase in self.phrases])

        edges = find_edges(candidates, [phrase.node for phrase in self.phrases])
        wanted, groups = (
            indices(word for p in self.phrases for word in (p.first, p.last)),
            owners_of(edges.starts),
        )
        rows = np.flatnonzero(edges.words == wanted[groups])
        right = np.full(len(wanted), -1)
        right[groups[rows]] = rows - edges.starts[groups[rows]]
        self.edges = Choices(edges.table, edges.starts, right, self._targets.repeat(2), _EDGE_STEP)
        self._labels: dict[bool, Choices] = {}
        self._vectors = embed([candidates.head_text(phrase) for phrase in self.phrases])

    @property
    def everything(self) -> Mask:
        return np.ones(len(self.candidates.targets), bool)

    def labels(self, shared: bool) -> Choices:
        if shared not in self._labels:
            labels = find_labels(self.candidates, self.phrases, shared=shared)
            pairs = [
                (label_names(self.candidates.frames[g.target]), g.role.name) for g in self.gold if g.phrase
            ]
            right = indices(names.index(name) if name in names else -1 for names, name in pairs)
            self._labels[shared] = Choices(labels.table, labels.starts, right, self._targets, _LABEL_STEP)
        return self._labels[shared]

    def fit(self, features: Features, taken: Mask, seed: int = 1) -> Labeller:
        labels = self.labels(features.shared_labels)
        vectors = None
        if features.vectors:
            own = self._vectors[taken[self._targets]]
            mean = own.sum(axis=0) / np.float32(max(len(own), 1))
            keys, slots = np.unique(labels.design.table.column("label.name").keys, return_inverse=True)
            fitted, dense = labels.fit(features.labels, taken, seed, (centred(self._vectors, mean), slots))
            vectors = VectorWeights(keys, dense.astype(np.float16), mean)
        else:
            fitted, _ = labels.fit(features.labels, taken, seed)
        return Labeller(
            features,
            self.heads.design.weights(features.nodes, self.heads.fit(features.nodes, taken, seed)),
            self.edges.design.weights(features.edges, self.edges.fit(features.edges, taken, seed)[0]),
            labels.design.weights(features.labels, fitted),
            vectors,
        )
