import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ramverk.sentences import paragraphs, split_text
from ramverk.tokens import normalise, tokenize

PROSE = (
    "Regeringen har bl.a. lovat 1,5 miljarder till barn- och ungdomsvård i Göteborg och Malmö under nästa år. "
    "Enligt EU:s regler måste stödet först godkännas av kommissionen i Bryssel, se prop. 1993/94:12. "
    "Frågan är om Anna Åberg och hennes kolleger i Europaparlamentet tänker vänta så länge. Är det rimligt?"
)


def analysis(text):
    return [[word for word in map(normalise, sentence.words) if word] for sentence in split_text(text)]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("t.ex. 1,5 % av EU:s", "t.ex. 1,5 % av EU:s"),
        ("barn- och ungdomsvård.", "barn- och ungdomsvård ."),
        ("(se https://dn.se/a?b=1).", "( se https://dn.se/a?b=1 ) ."),
        ("Skriv till a.b@gu.se, tack!", "Skriv till a.b@gu.se , tack !"),
        ("”Kl. 10.30”, sa 25-åringen.", "” Kl. 10.30 ” , sa 25-åringen ."),
        ("Läs dn.se. Bra👍🏽!", "Läs dn.se . Bra 👍🏽 !"),
    ],
)
def test_tokens(text, tokens):
    assert [text[start:end] for start, end in tokenize(text)] == tokens.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Hon besökte bl.a. Lund.", "Han stannade."],
        ["”Kom hit!” sade hon.", "”Nej.”", "Han gick."],
        ["Vi åt fisk m.m.", "Sedan sov vi."],
        ["Det sa A. Berg, t. ex. Lund och kejserl. tyska flottan.", "1952 kom hon."],
        ["1. Vad gör ministern?", "Inget."],
        ["hej på dig.", "vad gör du?", "inget"],
        ["Det kostar 90 kr.", "Det är dyrt. 😀", "Vi går."],
    ],
)
def test_sentences(sentences):
    assert [sentence.text for sentence in split_text(" ".join(sentences))] == sentences


def test_headings_and_list_items_stand_alone():
    lines = ["Ny lag om vård", "Regeringen vill tre saker:", "- mer pengar", "- fler platser"]
    assert [sentence.text for sentence in split_text("\n".join(lines))] == lines


@pytest.mark.parametrize("width", [40, 55, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapping_changes_nothing(width, line_end):
    assert analysis(line_end.join(textwrap.wrap(PROSE, width))) == analysis(PROSE)


def test_a_word_broken_over_lines_is_one():
    assert analysis("Om till-\nlämpning i EU-\nfrågor av barn-\noch äldrevård.") == analysis(
        "Om tillämpning i EU-frågor av barn- och äldrevård."
    )


def test_decomposed_letters_soft_hyphens_and_emoji_change_nothing():
    assert analysis(unicodedata.normalize("NFD", PROSE)) == analysis(PROSE)
    assert analysis(PROSE.replace("ro", "r\xado").replace("g", "\xadg")) == analysis(PROSE)
    assert analysis("👩‍👩‍👧 " + PROSE.replace(" i ", " i 😀 ")) == analysis(PROSE)


@given(
    st.text(st.sampled_from([*"aAå1.,:!-”( \n\r\t\xad\u030a\u200b😀", "\0"]) | st.characters(), max_size=80)
)
def test_offsets_are_true_and_no_word_is_lost(text):
    spans = []
    for sentence in split_text(text):
        assert text[sentence.start :].startswith(sentence.text)
        spans += [(sentence.start + start, sentence.start + end) for start, end in sentence.tokens]
    assert all(start < end for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    covered = {place for start, end in spans for place in range(start, end)}
    assert all(place in covered for place, letter in enumerate(text) if letter.isalnum())


def test_an_endless_line_is_cut_between_sentences_however_it_arrives():
    line = "Stormen drabbade kusten. " * 6000
    whole = list(paragraphs([line]))
    assert max(len(text) for _, text in whole) <= 50_000
    assert whole == list(paragraphs(line[start : start + 999] for start in range(0, len(line), 999)))
    assert [sentence.text for sentence in split_text(line)] == ["Stormen drabbade kusten."] * 6000
