import pytest

from ramverk.parse.vocabulary import lexicon_reader


@pytest.fixture(scope="module")
def reader():
    return lexicon_reader()


@pytest.mark.parametrize(
    ("form", "lemma"),
    [("grep", "gripa"), ("män", "man"), ("böckerna", "bok"), ("sprungit", "springa"), ("barnens", "barn")],
)
def test_inflected_words_are_read_without_saldo(reader, form, lemma):
    assert reader.readings(form)[0].lemma == lemma


def test_a_linking_s_stays_with_the_modifier(reader):
    assert reader.readings("kostnadskrisen")[0].lemma == "kostnadskris"


def test_an_unlisted_compound_follows_its_last_part(reader):
    reading = reader.readings("elsparkcyklarna")[0]
    assert (reading.lemma, reading.whole) == ("elsparkcykel", False)
    assert "Vehicle" in {entry.frame for entry in reading.entries}


@pytest.mark.parametrize(
    ("text", "first", "lemma", "positions"),
    [
        ("ägarna lade aldrig ner fabriken", 1, "lägga ner", [[1, 3]]),
        ("jag gifte mig", 1, "gifta sig", [[1, 2]]),
        ("hon gav , upp gick han", 1, "ge upp", []),
        ("det var i dag går", 2, "i går", []),
    ],
)
def test_multiwords(reader, text, first, lemma, positions):
    assert [
        found for found, reading in reader.multiwords(text.split(), first) if reading.lemma == lemma
    ] == positions


def test_installed_morphology_is_used(mini_morphology):
    form = next(analysis for analysis in mini_morphology.forms("gripa..vb.1") if analysis.form == "grep").form
    assert [reading.lemma for reading in lexicon_reader(None, mini_morphology).readings(form)] == ["gripa"]
