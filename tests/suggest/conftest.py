import pytest

from ramverk import suggest


@pytest.fixture(scope="session")
def mini_suggester(mini_swefn, mini_saldo, mini_morphology):
    return suggest.learn(mini_swefn, mini_saldo, morphology=mini_morphology)


@pytest.fixture
def suggester(mini_suggester):
    return mini_suggester.copy()


@pytest.fixture
def small_bundled_lexicon(write, monkeypatch):
    """In place of the real one, which takes seconds to learn."""
    from ramverk.resources import bundled

    rows = [
        "frame\tsense\tword\tpos",
        "Ingestion\tmumsa..1\tmumsa\tvb",
        "Ingestion\tdricka..1\tdricka\tvb",
        "Food\täta..1\täta\tvb",
        "Food\täpple..1\täpple\tnn",
        "Self_motion\tjogga..1\tjogga\tvb",
        "Vehicle\ttåg..1\ttåg\tnn",
        "Vehicle\tcykel..1\tcykel\tnn",
        "Vehicle\ttandemcykel..1\ttandemcykel\tnn",
        "\tkil..1\tkil\tnn",
    ]
    monkeypatch.setattr(bundled, "LEXICON", write("bundled/lexicon.tsv", "\n".join(rows) + "\n"))
    for function in bundled.labelled_senses, bundled.framenet:
        monkeypatch.setattr(bundled, function.__name__, function.__wrapped__)
