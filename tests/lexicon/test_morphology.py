import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ramverk.errors import MissingDependencyError
from ramverk.lexicon.morphology import Inflection, Morphology


def test_form_to_lemma_to_senses(mini_morphology):
    [analysis] = mini_morphology.analyses("grep")
    assert analysis[:4] == ("gripa", "gripa..vb.1", "vb", "pret ind aktiv")
    assert [sense.id for sense in mini_morphology.senses("Grep")] == ["gripa..1", "gripa..2"]
    assert mini_morphology.sense_ids("laget") == ["lag..2"]
    assert mini_morphology.sense_ids("lade ned") == ["lägga_ner..1"]


@pytest.mark.parametrize("form", ["MÄNNEN", "män\xadnen", unicodedata.normalize("NFD", "männen")])
def test_case_soft_hyphens_and_decomposition_do_not_matter(mini_morphology, form):
    assert mini_morphology.lemmas(form) == ["man"]


@pytest.mark.parametrize("form", ["kill", "fabriks", "upp", "", " ", "gav ", "\ud83d"])
def test_pieces_of_words_are_not_words(mini_morphology, form):
    assert form not in mini_morphology


def test_forms_of_a_lemgram(mini_morphology):
    assert [row.form for row in mini_morphology.forms("kille..nn.1")] == [
        "kille",
        "killen",
        "killar",
        "killarna",
    ]
    assert "kill" in [row.form for row in mini_morphology.forms("kille..nn.1", compounding=True)]
    assert mini_morphology.forms("ge_upp..vbm.1")[2].form == "gav upp"
    assert mini_morphology.forms("okänd..av.1") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ägarna lade aldrig ner fabriken i går", [((1, 3), "lägga ner"), ((5, 6), "i går")]),
        ("Tog hon sig inte an hunden ?", [((0, 2, 4), "ta sig an")]),
        ("Hon gav , och upp kom han", []),
        ("Hon gav de små hundarna sin mat upp", []),
        ("i parken går hon", []),
        ("Hon tog sig", []),
    ],
)
def test_only_verbs_have_gaps_and_only_short_ones(mini_morphology, text, expected):
    found = mini_morphology.multiwords(text.split())
    assert [(multiword.indices, multiword.analyses[0].lemma) for multiword in found] == expected


@pytest.mark.parametrize(
    ("word", "parts", "lemma"),
    [
        ("Hundsängarna", ("hund", "sängarna"), "hundsäng"),
        ("nattåget", ("natt", "tåget"), "nattåg"),
        ("kattmatfabriken", ("katt", "mat", "fabriken"), "kattmatfabrik"),
        ("EU-lagar", ("eu-", "lagar"), "eu-lag"),
    ],
)
def test_compounds(mini_morphology, word, parts, lemma):
    best = mini_morphology.compounds(word)[0]
    assert (best.parts, best.lemma) == (parts, lemma)


def test_listed_words_are_split_only_on_request_and_killen_never(mini_morphology):
    assert mini_morphology.compounds("barnmisshandeln") == []
    assert mini_morphology.compounds("barnmisshandeln", listed=True)[0].lemmas == ("barn", "misshandel")
    assert mini_morphology.compounds("killen") == mini_morphology.compounds("killen", listed=True) == []
    assert mini_morphology.compounds("hund" * 1000) == []


def test_senses_need_saldo():
    with pytest.raises(MissingDependencyError, match="data fetch saldo"):
        Morphology.of([]).senses("hund")


@given(st.lists(st.lists(st.text("abÅå-", min_size=1, max_size=3), min_size=1, max_size=4), max_size=20))
def test_the_table_finds_what_a_scan_finds(tables):
    entries = [
        Inflection(f"x..nn.{n}", "x", "nn", "", forms, ["nom"] * len(forms)) for n, forms in enumerate(tables)
    ]
    morphology = Morphology.of(entries)
    rows = [(form, entry.lemgram) for entry in entries for form in entry.forms]
    for form, _ in rows:
        expected = sorted(row for row in rows if row[0].lower() == form.lower())
        assert sorted((found.form, found.lemgram) for found in morphology.analyses(form)) == expected
