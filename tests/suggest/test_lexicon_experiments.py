import csv
import json
import random

import numpy as np
import pytest

from ramverk.experiments.lexicon import published
from ramverk.lexicon.framenet import LexicalUnit, Origin
from ramverk.suggest.evaluation import Outcome, random_split

TOPICS = {"Alpha": "vb", "Beta": "nn", "Gamma": "vb"}


def members(frame):
    return [f"{frame.lower()}{letter}" for letter in "abcdefghijkl"]


@pytest.fixture
def made_up(mini_data, write):
    """A network with a branch for each frame, its units, and a corpus that keeps the branches apart."""
    senses, units = [], ["frame,sense,split"]
    for frame, pos in TOPICS.items():
        senses.append(f"{frame}..1\tPRIM..1\tPRIM..1\t{frame}..nn.1\t{frame}\tnn\t-")
        for number, word in enumerate(members(frame)):
            senses.append(f"{word}..1\t{frame}..1\tPRIM..1\t{word}..{pos}.1\t{word}\t{pos}\t-")
            units.append(f"{frame},{word}..1,{'train' if number < 8 else 'test'}")
    choose = random.Random(0).choices
    lines = [" ".join(choose(members(frame), k=12)) for _ in range(60) for frame in TOPICS]
    files = {"network.tsv": senses, "units.csv": units, "earlier.csv": units[::2], "corpus.txt": lines}
    return {name.split(".")[0]: write(name, "\n".join(rows) + "\n") for name, rows in files.items()}


def test_the_measures_by_hand():
    scores = np.array([[0.9, 0.1], [0.6, 0.3], [0.4, 0.2], [0.1, 0]], np.float32)
    right = np.array([[1, 0], [0, 1], [1, 0], [0, 1]], bool)
    outcome = Outcome(["A", "B"], np.array([5, 4]), scores, right, is_calibrated=True)
    assert outcome.hits(1).tolist() == [True, False, True, False]
    assert outcome.hits(5).tolist() == [True, True, True, False]  # a frame scored 0 is never offered
    assert outcome.average_precisions == {"A": pytest.approx((1 + 2 / 3) / 2)}
    assert (outcome.precision, outcome.recall) == (0.5, 0.25)
    assert outcome.calibration_error == pytest.approx((0.1 + 0.6 + 0.6 + 0.1) / 4)
    assert outcome.confusions() == {("B", "A"): 2}


def test_folds_part_the_senses():
    units = [LexicalUnit(frame, f"w{n}..1", Origin.USER) for n in range(10) for frame in "AB"]
    splits = [random_split(units, fold=fold) for fold in range(3)]
    assert sum(len(split.test) for split in splits) == len(units)
    for split in splits:
        assert not {unit.sense for unit in split.train} & {unit.sense for unit in split.test}


def test_evaluate(made_up, cli):
    arguments = "evaluate", "suggestions", made_up["units"], "--network", made_up["network"]
    result = json.loads(cli(*arguments, "--json").out)
    assert (result["senses"], result["top-1"]["value"], result["MAP"]["value"]) == (12, 1, 1)
    assert "4 folds of the training units\n24 test senses" in cli(*arguments, "--folds", 4).out
    assert json.loads(cli(*arguments, "--skip", made_up["earlier"], "--json").out)["senses"] == 6


def test_reproduce_runs_every_row_and_caches_it(made_up, cli, tmp_path):
    pytest.importorskip("gensim")
    options = [part for name in ("network", "earlier", "corpus") for part in (f"--{name}", made_up[name])]
    options += ["--framenet", made_up["units"], "--dimensions", 4, "--dimensions", 8, "-o", tmp_path / "out"]
    status, out, err = cli("reproduce", "lexicon", *options)
    assert status == 0 and "Training skipgram" in err and str(made_up["units"]) in out
    rows = list(csv.DictReader((tmp_path / "out/results.csv").read_text("utf-8").splitlines()))
    results = {(row["experiment"], row["measure"]): (float(row["ours"]), row["published"]) for row in rows}
    assert all((row.name, "MAP") in results for table in published.TABLES.values() for row in table)
    assert results["PDC", "MAP"] == (1, "0.685") and results["field test", "top-1"] == (1, "0.527")
    assert ("Brown", "MAP at size 4") in results
    for name in "dimensionality", "frame_size", "calibration":
        assert (tmp_path / f"out/{name}.png").read_bytes().startswith(b"\x89PNG")
    again = cli("reproduce", "lexicon", *options)
    assert again.out == out and "Running" not in again.err


def test_reproduce_says_what_it_cannot_run(made_up, cli, tmp_path):
    status, _, err = cli("reproduce", "lexicon", "-o", tmp_path / "out")
    assert status == 1 and "5 training units" in err
    options = "--framenet", made_up["units"], "--network", made_up["network"], "-o", tmp_path / "out"
    assert "CC-SG: not run" in cli("reproduce", "lexicon", *options).out
    assert "METHOD=FILE" in cli("reproduce", "lexicon", *options, "--vectors", "a.bin").err


def test_the_swedish_benchmark(real_data, cli):
    if not (units := real_data / "swefn/lexical-units.tsv").exists():
        pytest.skip("the data folder has no benchmark")
    result = json.loads(cli("evaluate", "suggestions", units, "--folds", 3, "--json").out)
    assert (
        result["top-1"]["value"] > 0.45 and result["top-5"]["value"] > 0.7 and result["MAP"]["value"] > 0.74
    )
    assert result["calibration error"] < 0.08
