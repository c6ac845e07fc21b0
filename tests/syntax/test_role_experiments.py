import csv
from types import SimpleNamespace

import pytest

from ramverk.experiments.roles import protocol
from ramverk.experiments.roles.corpus import Corpus
from ramverk.formats import jsonl
from ramverk.parse.syntax.training.selection import sentence_folds


def test_the_report_has_every_experiment(cli, make, examples, files, write, tmp_path):
    domain = [make.purchase(name, "spruta", "Lund") for name in "ABCDEFGH"]
    jsonl.write_sentences(domain, tmp_path / "domain.jsonl")
    trees = write("all.conllu", make.to_conllu(examples + domain))
    options = ("--parser", trees, "--parser", files[1], "--domain", tmp_path / "domain.jsonl")
    outcome = cli("reproduce", "roles", files[0], "-o", tmp_path / "out", *options)
    assert outcome.status == 0, outcome.err
    with (tmp_path / "out/results.csv").open(encoding="utf-8-sig") as lines:
        rows = {
            (r["experiment"], r["measure"]): (float(r["ours"]), r["published"]) for r in csv.DictReader(lines)
        }
    assert rows["folds of sentences", protocol.RECALL] == (100, "64.8")
    assert rows["folds of sentences", protocol.NON_CORE] == (100, "47.2")
    assert rows["commonest label of the frame", protocol.ACCURACY][0] < 60
    assert rows["domain: folds joined to the general data", protocol.ACCURACY] == (100, "52.6")
    published = {figure for _, figure in rows.values()}
    assert published >= {
        "70.6",
        "64.3",
        "71.9",
        "30.4",
        "52.5",
        "63.9",
        "49.4",
        "65.0",
        "64.2",
        "54.0",
        "61.2",
    }
    assert (tmp_path / "out/learning-curve.png").read_bytes().startswith(b"\x89PNG")
    assert "## The order of selected features" in outcome.out


def test_folds_keep_frames_and_repeats_together(examples, files):
    lessons = Corpus(files[0]).lessons(examples * 2)
    folds = sentence_folds(lessons).tolist()
    assert folds[: len(examples)] == folds[len(examples) :]
    names = [frame.name for frame in lessons.candidates.frames]
    assert len(set(zip(names, protocol.frame_folds(lessons), strict=True))) == len(set(names))


def test_the_interval_is_near_the_binomial_one():
    targets = [SimpleNamespace(sentence=number) for number in range(400)]
    tally = protocol.Tally(
        SimpleNamespace(
            candidates=SimpleNamespace(targets=targets, forest=SimpleNamespace(sentences=targets))
        )
    )
    for number in range(400):
        tally.add("even", number, number % 2)
    assert tally["even"] == pytest.approx((50, 45.1, 54.9), abs=0.6)


def test_without_data_it_says_how_to_get_some(cli, tmp_path):
    outcome = cli("reproduce", "roles", "-o", tmp_path / "out")
    assert outcome.status and "ramverk data fetch swefn" in outcome.err
