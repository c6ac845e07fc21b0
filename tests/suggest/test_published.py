import numpy as np
import pytest

from ramverk import suggest
from ramverk.errors import InputError, NotFoundError
from ramverk.suggest.network import Network
from ramverk.suggest.published.neighbourhoods import Neighbourhood
from ramverk.suggest.published.similarity import best_threshold
from ramverk.vectors import Clusters, WordVectors


@pytest.mark.parametrize(
    ("kind", "sense", "expected"),
    [
        ("descriptors", "joggingtur..1", "tur jogga"),
        ("local-context", "jogga..1", "jogga springa joggingtur"),
        ("second-order", "jogga..1", "jogga springa joggingtur gå tur"),
        ("pdc", "jogga..1", "jogga springa gå röra"),
        ("pdc-secondaries", "arrestera..1", "arrestera gripa ta göra polis"),
        ("pdc", "polishund", "hund djur vem"),
    ],
)
def test_neighbourhoods(mini_saldo, kind, sense, expected):
    network = Network(mini_saldo)
    features = Neighbourhood(kind).of(network.senses([sense]), network)
    assert {mini_saldo.words[number] for number in features.indices} == set(expected.split())
    assert set(features.data) == {1}


def test_rada_distance_is_the_path_through_the_lowest_common_ancestor(mini_swefn, mini_saldo):
    def distance(one, other):
        up, down = ({sense.id for sense in mini_saldo.chain(id)} for id in (one, other))
        return len(up ^ down)

    found = suggest.learn(mini_swefn, mini_saldo, method="rada").words("Arrest", top=100)
    thresholds = {
        one.score + min(distance(one.sense, unit) for unit in ("gripa..2", "arrestera..1")) for one in found
    }
    assert len(found) > 40 and len(thresholds) == 1


def test_a_threshold_never_parts_equal_scores():
    assert best_threshold(np.array([3, 2, 2, 2, 2, 1]), np.array([1, 1, 0, 0, 0, 0], bool)) == 2.5


@pytest.mark.parametrize(
    "method", [*Neighbourhood, "PoS + PDC", "pdc+secondaries", "pos+pdc+vectors", "cosine", "rada"]
)
def test_each_method_answers_both_questions(mini_swefn, mini_saldo, method):
    suggester = suggest.learn(mini_swefn, mini_saldo, method=method)
    assert suggester.frames("häkta")[0].suggestions[0].frame == "Arrest"
    assert suggester.words("Arrest", among=["häst", "häkta", "tid"])[0].sense == "häkta..1"
    with pytest.raises(InputError, match="default method"):
        suggester.accept("häkta..1", "Arrest")


@pytest.mark.parametrize("method", ["vectors", "cosine"])
def test_the_users_vectors_or_clusters_are_used(mini_swefn, mini_saldo, method):
    words = ["hund", "katt", "tåg", "häst"]
    for vectors in (
        Clusters(words, ["0", "0", "0", "1"]),
        WordVectors(words, np.eye(2, dtype="f")[[0, 0, 0, 1]]),
    ):
        assert (
            suggest.learn(mini_swefn, mini_saldo, method=method, vectors=vectors).words("Animals")[0].word
            == "tåg"
        )


def test_a_wrong_method_is_refused(mini_swefn, mini_saldo):
    with pytest.raises(NotFoundError, match="Did you mean pdc"):
        suggest.learn(mini_swefn, mini_saldo, method="pos+pcd")
    with pytest.raises(InputError, match="takes no vectors"):
        suggest.learn(mini_swefn, mini_saldo, method="pdc", vectors=Clusters(["a"], ["0"]))
