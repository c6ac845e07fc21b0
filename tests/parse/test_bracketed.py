import pytest

from ramverk.errors import InputError
from ramverk.formats.bracketed import parse_example, read_sentences


def test_a_role_inside_a_compound():
    sentence = parse_example("Abusing", "Det var {[Victim barn]misshandel}.")
    assert sentence.text == "Det var barnmisshandel."
    assert (sentence.frames[0].text, sentence.frames[0].roles[0].text) == ("barnmisshandel", "barn")


def test_a_file_as_notepad_saves_it(write):
    path = write("a.frames", "\ufeff# Sleep\r\n\r\n[Sleeper Hon] {sov}.\r\n")
    assert [(sentence.id, sentence.text) for sentence in read_sentences(path)] == [("a-3", "Hon sov.")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Hon {sov}.", "line 1: a line such as"),
        ("# Sleep\n[Sleeper Hon {sov}.", "line 2: a bracket is not closed"),
        ("# Sleep\nHon] {sov}.", "line 2: the '\\]' after 'Hon' closes nothing"),
        ("# Sleep\n[Sleeper Hon] sov.", "line 2: no {target}"),
    ],
)
def test_faults_name_their_line(write, content, message):
    with pytest.raises(InputError, match=message):
        list(read_sentences(write("a.frames", content)))
