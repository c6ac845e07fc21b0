from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.sparse import csr_array

from ramverk.parse.elements import declared, frames_of, with_examples
from ramverk.parse.syntax.decoding import best_labels, best_roles
from ramverk.parse.syntax.features import FULL, LABELS_BY_HAND, Features, with_label
from ramverk.parse.syntax.training.learners import fit_svm
from ramverk.parse.syntax.training.lessons import Lessons
from ramverk.parse.syntax.training.selection import select_features


@pytest.fixture(scope="module")
def lessons(examples, lexicon):
    return Lessons(examples, frames_of(with_examples(declared(None), examples)), lexicon)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 2)), max_size=5), st.integers(0, 1000))
def test_decoding_agrees_with_brute_force(phrases, seed):
    extents = [(first, first + length) for first, length in phrases]
    gains = np.random.default_rng(seed).uniform(-0.5, 1, (len(extents), 3))

    def allowed(pairs):
        return all(
            one != other and (extents[a][1] < extents[b][0] or extents[b][1] < extents[a][0])
            for (a, one), (b, other) in combinations(pairs, 2)
        )

    every = (
        [p for p in enumerate(labels) if p[1] >= 0] for labels in product(range(-1, 3), repeat=len(extents))
    )
    best = max(sum(gains[pair] for pair in pairs) for pairs in every if allowed(pairs))
    found = best_roles(extents, gains)
    assert allowed(found)
    assert sum(gains[pair] for pair in found) == pytest.approx(best)


def test_a_label_goes_to_the_phrase_that_needs_it_most():
    assert best_labels(np.array([[0.6, 0.4], [0.55, 0.01]])) == [(0, 1), (1, 0)]


def test_the_svm_reaches_the_optimum():
    random = np.random.default_rng(0)
    dense = (random.random((60, 8)) < 0.4).astype(float)
    signs = np.where(dense[:, 0] + random.normal(0, 0.4, 60) > 0.5, 1, -1).astype(np.float32)
    optimum = minimize(
        lambda w: w @ w / 2 + 0.5 * (np.maximum(1 - signs * (dense @ w), 0) ** 2).sum(), np.zeros(8)
    )
    matrix = csr_array(dense)
    fitted = fit_svm(matrix.indptr, matrix.indices, 8, signs, np.arange(60), 0.5, 200, 1)
    assert fitted == pytest.approx(optimum.x, abs=1e-3)


def test_held_out_targets_teach_nothing(lessons, examples, lexicon):
    frames = dict(
        zip((frame.name for frame in lessons.candidates.frames), lessons.candidates.frames, strict=True)
    )
    alone = Lessons(examples[:40], frames, lexicon)
    labellers = alone.fit(FULL, alone.everything), lessons.fit(FULL, np.arange(len(examples)) < 40)
    for stage in ("nodes", "edges", "labels"):
        first, second = (getattr(labeller, stage) for labeller in labellers)
        assert np.array_equal(first.keys, second.keys) and np.array_equal(first.values, second.values)


@pytest.mark.parametrize("shared", [True, False])
def test_only_shared_labels_carry_over_to_a_new_frame(lessons, shared):
    new = np.array([frame.name == "Snapping_up" for frame in lessons.candidates.frames])
    labeller = lessons.fit(Features(FULL.nodes, FULL.edges, FULL.labels, True, shared), ~new)
    buyer = next(gold for gold in lessons.gold if new[gold.target] and gold.role.name == "Buyer")
    (chances,) = labeller.label(lessons.candidates, [buyer.phrase])
    assert chances[0] > 0.9 if shared else np.allclose(chances, 1 / len(chances))


def test_selection_takes_the_telling_feature_first(lessons):
    pool = ("predicate.parent.word", "path", "position")
    selection = select_features(lessons, Features(pool, FULL.edges, with_label(pool)))
    assert selection.nodes[0].feature == "path"
    assert selection.features.labels == (*LABELS_BY_HAND, "label.name & path")
