import numpy as np
import pytest

from ramverk.errors import RamverkError
from ramverk.resources.corpora import read_corpus
from ramverk.vectors.training import train

pytest.importorskip("gensim")
pytest.importorskip("numba")
from ramverk.vectors.training.prediction import _Sentences

VECTOR_METHODS = ["skipgram", "cbow", "ri-pos", "ri-cbow"]


@pytest.mark.parametrize("method", VECTOR_METHODS)
def test_interchangeable_words_are_nearest(grammar, groups, method):
    vectors = train(grammar, method, dimensions=64)
    assert vectors.matrix.shape == (24, 64)
    for word, *others in groups:
        assert {near for near, _ in vectors.nearest(word, 3)} == set(others)


@pytest.mark.parametrize("method", VECTOR_METHODS)
def test_the_seed_decides_the_result(grammar, method):
    first, again, other = (train(grammar, method, dimensions=8, epochs=1, seed=s).matrix for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_only_positional_indexing_knows_left_from_right(write):
    corpus = read_corpus([write("a.txt", "före x\nx efter\ny z\n" * 5)], lemmas=False)
    bag, positional = (train(corpus, method).embed(["före", "efter"]) for method in ("ri-cbow", "ri-pos"))
    assert bag[0] @ bag[1] == pytest.approx(1)
    assert positional[0] @ positional[1] < 0.1


def test_gensim_gets_every_word_of_a_long_line(write):
    corpus = read_corpus([write("a.txt", "a b " * 12_000 + "sällsynt\nb a")], lemmas=False)
    sentences = list(_Sentences(corpus, 2, 1, lambda amount: None))
    assert sorted(map(len, sentences)) == [2, 4000, 10_000, 10_000]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "glove"}, "Choose among skipgram"),
        ({"dimensions": 10**6}, "from 2 to 8,192"),
        ({"epochs": 0}, "1 or more"),
        ({"min_count": 10**6}, "lower --min-count"),
    ],
)
def test_impossible_settings_are_named(grammar, options, message):
    with pytest.raises(RamverkError, match=message):
        train(grammar, **options)
