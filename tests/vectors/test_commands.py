import csv
import json
import sys

import pytest

from ramverk.vectors import load

VECTORS = "a 1 0\nb 1 0.1\nc 1 1\nd -1 0\n"


def figures(outcome):
    assert outcome.status == 0, outcome.err
    rows = csv.DictReader(outcome.out.splitlines())
    return {row["test"]: (float(row["value"]), float(row["coverage"])) for row in rows}


def test_scores_are_those_worked_out_by_hand(cli, write, tmp_path):
    write("gold/pairs.csv", "Word_1;Word_2;Label\na;b;9,5\na;c;5\na;okänd;7\na;d;1\n")
    questions = [("a", ["d", "b"], 1), ("a", ["b", "c"], 1), ("okänd", ["a", "b", "c", "d"], 0)]
    keys = ("item", "candidate_answers", "label")
    write("gold/sat.jsonl", "\n".join(json.dumps(dict(zip(keys, row, strict=True))) for row in questions))
    found = figures(cli("evaluate", "vectors", tmp_path / "gold", "--vectors", write("v", VECTORS), "--csv"))
    assert found["pairs.csv"] == pytest.approx((1 - 6 * 2 / (4 * 15), 3 / 4))
    assert found["sat.jsonl"] == pytest.approx(((1 + 0 + 1 / 4) / 3, 2 / 3))


def test_the_bundled_vectors_are_the_default(cli, write):
    gold = write("g.tsv", "word_1\tword_2\tlabel\nhund\tkatt\t8\nhund\tdemokrati\t0\n")
    row = cli("evaluate", "vectors", gold).out.splitlines()[1]
    assert row.split() == ["bundled", "g.tsv", "spearman", "1.000", "2", "100.0%"]


def test_the_bundled_vectors_on_supersim(cli, real_data):
    found = figures(cli("evaluate", "vectors", real_data / "wordsim", "--csv"))
    assert len(found) == 6
    assert found["supersim-superlim-relatedness_train.tsv"][0] > 0.4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.tsv", "word_1\tword_2\tlabel\na\tb\thög\n", "g.tsv, line 2"),
        ("g.tsv", "a\tb\t1\n", "word_1, word_2, label"),
        ("g.jsonl", '{"item": "a", "candidate_answers": ["b"], "label": 1}', "counted from 0"),
        ("g.jsonl", '{"item": "a"}', "line 1"),
    ],
)
def test_flawed_gold_is_named(cli, write, name, content, message):
    status, _, err = cli("evaluate", "vectors", write(name, content))
    assert status == 1
    assert message in err


@pytest.mark.parametrize("method", ["skipgram", "cbow", "ri-pos", "ri-cbow", "brown"])
def test_what_is_trained_loads(cli, mini_data, grammar_text, tmp_path, method):
    pytest.importorskip("gensim")
    pytest.importorskip("numba")
    output = tmp_path / "new" / "result.bin"
    status, out, err = cli(
        "train", "vectors", grammar_text, "-o", output, "--method", method, "--dimensions", 6
    )
    assert (status, out) == (0, "")
    assert "9,000 tokens" in err
    trained = load(output)
    assert trained.dimensions == 6
    assert "springa" in trained.words
    assert "springer" not in trained.words


def test_standard_input_is_a_corpus(cli, tmp_path):
    pytest.importorskip("gensim")
    cli("train", "vectors", "-", "-o", tmp_path / "v", "--no-lemmas", stdin="Två ord\n" * 5)
    assert load(tmp_path / "v").words == ["ord", "två"]


def test_the_corpus_is_never_overwritten(cli, write):
    file = write("texts/a.txt", "en hund")
    assert "part of the corpus" in cli("train", "vectors", file.parent, "-o", file).err
    assert file.read_text() == "en hund"


def test_a_missing_library_is_named_before_the_corpus_is_read(cli, write, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    assert '".[vectors]"' in cli("train", "vectors", write("a.txt", b"\xff"), "-o", tmp_path / "v").err
