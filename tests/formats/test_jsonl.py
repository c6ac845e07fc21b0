import json

import pytest

from ramverk.errors import InputError
from ramverk.formats import jsonl


def test_a_round_trip_loses_nothing(mini_swefn, tmp_path):
    jsonl.write_sentences(mini_swefn.examples(), tmp_path / "a.jsonl")
    assert list(jsonl.read_sentences(tmp_path / "a.jsonl")) == mini_swefn.examples()


def test_unknown_fields_are_carried_through(write):
    record = {"id": 1.5, "text": "😀 å", "år": [1999], "frames": []}
    [sentence] = jsonl.read_sentences(write("a.jsonl", f"\ufeff\r\n{json.dumps(record)}\r\n"))
    assert json.loads(jsonl.to_line(sentence)) == record


@pytest.mark.parametrize(
    "line",
    [
        "{",
        "[]",
        '{"id": 1}',
        '{"text": 1}',
        '{"text": "ab", "tokens": [[0, 3]]}',
        '{"text": "ab", "tokens": [[0, 2], [1, 2]]}',
        '{"text": "ab", "frames": [{"target": []}]}',
    ],
)
def test_a_bad_line_is_named(write, line):
    with pytest.raises(InputError, match=r"a\.jsonl, line 2"):
        list(jsonl.read_sentences(write("a.jsonl", '{"text": ""}\n' + line)))
