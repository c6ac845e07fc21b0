import json
import subprocess
import sys

import pytest

from ramverk.formats import jsonl
from ramverk.formats.bracketed import parse_example
from ramverk.parse.scoring import evaluate_aligned

GOLD = "[Authorities Polisen] {grep} [Suspect två män,] [Place i Malmö] [SUPP då]."


def figures(frame, answer):
    return evaluate_aligned([parse_example("Arrest", GOLD)], [parse_example(frame, answer)])


def test_edge_punctuation_and_support_verbs_do_not_count():
    found = figures("Arrest", "[Authorities Polisen] {grep} [Suspect två män], [Time i Malmö] då.")
    assert found.figures()["role_f1"] == 66.7
    assert found.figures()["span_recall"] == 100
    assert found.role_confusions == {("Place", "Time"): 1}


def test_roles_count_only_in_the_right_frame():
    found = figures("Manipulation", GOLD)
    assert (found.figures()["role_f1"], found.figures()["span_recall"]) == (0, 100)
    assert found.frame_confusions == {("Arrest", "Manipulation"): 1}


def test_the_command_says_what_was_given(cli, write):
    gold = write("gold.frames", f"# Arrest\n{GOLD}\n")
    outcome = cli("evaluate", "parser", gold, "--given", "frames")
    assert outcome.status == 0
    assert "given as gold             frames" in outcome.out
    assert "Authorities" in outcome.out


def test_predictions_for_another_file_are_refused(cli, write):
    outcome = cli(
        "evaluate",
        "parser",
        write("g.frames", f"# Arrest\n{GOLD}"),
        write("p.jsonl", '{"id": 9, "text": ""}'),
    )
    assert outcome.status == 1
    assert "shares no id" in outcome.err


@pytest.mark.parametrize(
    ("given", "measure", "least"),
    [("frames", "role_f1", 66), ("targets", "frame_accuracy", 60), (None, "target_recall", 85)],
)
def test_dev_figures_agree_with_the_reference_scorer(real_data, parser, cli, tmp_path, given, measure, least):
    gold, scorer = real_data / "swefn/dev.jsonl", real_data.parent / "tools/score.py"
    if not (gold.exists() and scorer.exists()):
        pytest.skip("the data folder has no dev.jsonl, or no scorer beside it")
    predicted = tmp_path / "predicted.jsonl"
    jsonl.write_sentences(parser.stream(jsonl.read_sentences(gold), given=given), predicted)
    reference = json.loads(subprocess.check_output([sys.executable, scorer, gold, predicted]))
    ours = json.loads(cli("evaluate", "parser", gold, predicted, "--json").out)
    assert {name: ours[name] for name in reference} == reference
    assert reference[measure] >= least
