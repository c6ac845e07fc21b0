import json

import pytest

from ramverk import Sentence, Span
from ramverk.errors import InputError
from ramverk.parse import parser


def test_own_parser_and_given_are_kept(parse, write):
    [first] = parse(write("a.jsonl", '{"text":"Hon sov.","parser":"stanza","given":"Anna"}'))
    assert (first["source_parser"], first["source_given"]) == ("stanza", "Anna")
    assert parse(write("b.jsonl", json.dumps(first | {"given": "targets"}))) == [first]


def test_a_stray_quote_merges_no_rows(cli, parse, write):
    status, _, err = cli("parse", write("a.tsv", 'id\ttext\n1\t"Han åt.\n2\tHon sov.\n3\tDe sprang."'))
    assert status == 1 and "line 2" in err and "stray quote" in err
    assert {row["id"] for row in parse(write("b.tsv", 'id\ttext\n1\t"Han åt.\nHon sov."'))} == {"1"}


def test_one_column_of_punctuated_prose(parse, write):
    texts = ["Hon sov; han åt.", "De kom; vi gick."]
    assert [row["text"] for row in parse(write("a.csv", "\n".join(["text", *texts])))] == texts


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text":"Hon gav","tokens":["Hon","gav"]}', "[start, end] pairs"),
        ('{"text":null}', "missing or null"),
    ],
)
def test_json_errors_name_the_cause(cli, stand_in, write, line, message):
    assert message in cli("parse", write("a.jsonl", line)).err


def test_notices(cli, stand_in, write):
    err = cli("parse", write("a.txt", "Hallå".encode("cp1252")), "-o", "out.jsonl").err
    assert err.count("Windows-1252") == 1 and "1 sentence (1 token)" in err


def test_gold_without_frames_is_refused(cli, write):
    gold = write("a.jsonl", '{"text":"Hon sov","tokens":[[0,3],[4,7]],"frames":[{"target":[[4,7]]}]}')
    status, _, err = cli("evaluate", "parser", gold)
    assert status == 1 and "to score against" in err


def test_plain_pairs_become_spans():
    assert Sentence("Hon sov", tokens=[(0, 3), (4, 7)]).token_indices([Span(4, 7)]) == [1]
    with pytest.raises(InputError, match="pairs"):
        Sentence("Hon sov", tokens=["Hon", "sov"])


@pytest.mark.parametrize("text", [None, ["Hon sov."], "Hon \ud800 sov."])
def test_what_is_not_text_is_refused(text):
    with pytest.raises(InputError, match="The text"):
        parser.Parser(None).parse(text)
    with pytest.raises(InputError, match="takes Sentence"):
        list(parser.Parser(None).stream([text]))
