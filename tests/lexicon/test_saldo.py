import unicodedata

import pytest

from ramverk.errors import NotFoundError
from ramverk.lexicon.saldo import Form, Sense


def ids(senses):
    return [sense.id for sense in senses]


def test_a_sense_has_descriptors_and_forms(mini_saldo):
    sense = mini_saldo.sense("joggingtur..1")
    assert (sense.word, sense.pos, sense.primary, sense.secondaries) == (
        "joggingtur",
        "nn",
        "tur..1",
        ("jogga..1",),
    )
    assert mini_saldo.sense("PRIM..1") == Sense("PRIM..1", None)


def test_the_word_is_the_spelling_in_the_id():
    forms = (Form("a-lag", "nn", "a-lag..nn.1"), Form("A-lag", "nn", "A-lag..nn.1"))
    assert Sense("A-lag..1", "lag..2", (), forms).word == "A-lag"


@pytest.mark.parametrize(
    "word", ["lägga ner", "Lägga  NED", "lägga_ner", unicodedata.normalize("NFD", "lägga ner")]
)
def test_any_spelling_finds_the_sense(mini_saldo, word):
    assert ids(mini_saldo.senses(word)) == ["lägga_ner..1"]


def test_searches_may_find_nothing_but_a_fetch_suggests(mini_saldo):
    assert ids(mini_saldo.senses("lag")) == ["lag..1", "lag..2"]
    assert mini_saldo.senses("lag", pos="vb") == mini_saldo.senses("flygskam") == []
    with pytest.raises(NotFoundError, match=r"Did you mean hund\.\.1"):
        mini_saldo.sense("hund..7")


def test_chain_and_children(mini_saldo):
    assert ids(mini_saldo.chain("jogga..1")) == ["jogga..1", "springa..1", "gå..1", "röra..1"]
    assert ids(mini_saldo.children("djur..1")) == ["hund..1", "katt..1", "häst..1"]
    assert "PRIM..1" not in ids(mini_saldo.children("PRIM..1"))


def test_arrays_agree_with_records(mini_saldo):
    for number, sense in enumerate(mini_saldo):
        assert mini_saldo.index[sense.id] == number
        assert mini_saldo.ids[mini_saldo.primaries[number]] == (sense.primary or "PRIM..1")
        assert mini_saldo.depths[number] == len(mini_saldo.chain(sense.id))
        assert (mini_saldo.words[number], mini_saldo.pos[number]) == (sense.word, sense.pos)
