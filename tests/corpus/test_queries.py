import json
from pathlib import Path

import pytest
from scipy.stats import chi2_contingency

from ramverk import Corpus, Query
from ramverk.corpus.keyness import log_likelihood
from ramverk.formats import jsonl
from ramverk.formats.bracketed import parse_example

EXAMPLES = [
    ("S", "Cause_harm", "[Agent Två män] {skadade} [Victim barnet].", ["man", "barn"]),
    ("S", "Cause_harm", "I går {slog} [Agent mannen] [Victim Åsas hund].", ["man", "hund"]),
    ("M", "Cause_harm", "[Agent Stormen] {skadar} inte [Victim små barn].", ["storm", "barn"]),
    ("M", "Statement", "[Speaker Barnet] {sa} $\\x$ 100%.", ["barn"]),
]


@pytest.fixture(autouse=True)
def parsed():
    sentences = []
    for number, (party, frame, marked, heads) in enumerate(EXAMPLES):
        sentences.append(sentence := parse_example(frame, marked))
        sentence.id, sentence.document, sentence.extra = number, f"d{number}", {"Parti's/år": party}
        sentence.frames[0].score, sentence.frames[0].negated = (number + 1) / 4, "inte" in marked
        for role, head in zip(sentence.frames[0].roles, heads, strict=True):
            role.head = head
    jsonl.write_sentences(sentences, "a.jsonl")


@pytest.fixture
def ask(cli):
    def run(*arguments):
        status, out, err = cli(*arguments, "--format", "jsonl")
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return run


def test_search(ask):
    for conditions, ids in {
        "--frame cause_harm": "012",
        "--frame Cause* --frame statement --lemma s*a": "3",
        "--filler barn": "023",
        "--role victim --filler BARN": "02",
        "--role Agent=man --role Victim=åsas": "1",
        "--role Victim=sm*": "2",
        "--role Victim=sm": "",
        "--role Agent,Speaker=barn": "3",
        "--where parti's/år=m --not-negated": "3",
        "--where document=d0 --where document=d3": "03",
        "--min-score 0.75": "23",
        "--frame Arrest": "",
        "--filler ');--": "",
    }.items():
        assert "".join(hit["id"] for hit in ask("search", "a.jsonl", *conditions.split())) == ids, conditions


def test_the_concordance(cli, ask):
    (hit,) = ask("search", "a.jsonl", "--filler", "hund")
    assert [hit[name] for name in ("left", "target", "Agent", "Parti's/år")] == [
        "I går ",
        "slog",
        "mannen",
        "S",
    ]
    _, out, err = cli("search", "a.jsonl", "--top", 3)
    assert len({line.index("[") for line in out.splitlines()[::2]}) == 1
    assert "Victim: små barn" in out and "3 of 4 rows" in err


def test_counts_by_a_column_include_zeros(ask):
    assert [tuple(row.values()) for row in ask("count", "a.jsonl", "--by", "Parti's/år")] == [
        ("M", "Cause_harm", 1, 9, 111111.1),
        ("M", "Statement", 1, 9, 111111.1),
        ("S", "Cause_harm", 2, 10, 200000.0),
        ("S", "Statement", 0, 10, 0.0),
    ]


def test_fillers():
    with Corpus("a.jsonl") as corpus:
        assert corpus.fillers(["Agent"], Query(frames=["Cause_harm"])).rows[0] == ("man", 2, 66.7, "Två män")
        pairs = corpus.fillers(["Agent", "Victim"], Query(negated=False)).to_dataframe()
    assert pairs[["Agent", "Victim"]].values.tolist() == [["man", "barn"], ["man", "hund"]]


def test_comparison(ask):
    sides = "--where", "Parti's/år=S", "--against", "Parti's/år=M"
    statement, harm = ask("compare", "a.jsonl", *sides, "--min-count", 1)
    assert (harm["count_a"], harm["count_b"], harm["log_ratio"]) == (2, 1, 0.85)
    # The two sentences of S have 4 and 6 words, and a hit each. M's one hit is in a sentence with 5 of 9.
    assert (harm["dp_a"], harm["dp_b"], statement["dp_a"]) == (0.1, 0.44, None)
    expected = chi2_contingency([[30, 970], [12, 1988]], correction=False, lambda_="log-likelihood").statistic
    assert log_likelihood(30, 1000, 12, 2000) == pytest.approx(expected)


@pytest.mark.parametrize(
    "command",
    ["count --by document", "fillers Speaker", "compare a.jsonl --min-count 1", "count --frame Arrest"],
)
def test_plots(cli, command):
    name, *options = command.split()
    assert cli(name, "a.jsonl", *options, "--plot", "p.png").status == 0
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


def test_the_index_is_reused_until_its_source_changes_and_can_be_saved(cli, ask):
    assert ["Indexing" in cli("count", "a.jsonl").err for _ in range(2)] == [True, False]
    assert cli("index", "a.jsonl", "-o", "x[1]/a.duckdb").status == 0
    Path("a.jsonl").write_text("")
    assert (len(ask("search", "a.jsonl")), len(ask("search", "x[1]/a.duckdb"))) == (0, 4)


def test_mistakes_are_explained(cli, write):
    assert "Did you mean Cause_harm" in cli("search", "a.jsonl", "--frame", "Cause_hram").err
    assert "The corpus has document, id, parser, Parti's/år" in cli("count", "a.jsonl", "--by", "x").err
    assert "Parse it first" in cli("search", write("a.txt", "Hej.")).err
    assert (
        "b.jsonl, line 1"
        in cli("search", write("b.jsonl", '{"text": "a", "frames": [{"target": [[4, 9]]}]}')).err
    )
