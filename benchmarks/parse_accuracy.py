"""Every accuracy figure of a parser, with no SALDO or SweFN installed, and the plot of its calibration.

Usage: parse_accuracy.py MODEL SWEFN_FOLDER RUNNING_TEXT.jsonl [--test] [--plot FILE]
SWEFN_FOLDER has train.jsonl, dev.jsonl and test.jsonl. Leave --test out until the model is final.
"""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import ramverk
from ramverk.formats import jsonl
from ramverk.lexicon.framenet import Origin
from ramverk.parse.scoring import calibration_error, evaluate_aligned, reliability
from ramverk.resources import bundled


def measure(parser, sentences, given=None):
    return evaluate_aligned(sentences, parser.stream(sentences, given=given))


def show(label, evaluation, *names):
    figures = evaluation.figures()
    print(f"{label}: " + ", ".join(f"{name} {figures[name]}" for name in names), flush=True)


def listing_the_answers(parser, sentences):
    """The model-labelled lexicon, trusted, with one sense of each target moved to its gold frame if none is there."""
    senses = {}
    for unit in bundled.labelled_senses():
        for word in unit.spellings:
            senses.setdefault(word.lower(), []).append(unit)
    units = {}
    for gold, found in zip(sentences, parser.stream(sentences, given="frames"), strict=True):
        for instance, lemma in zip(gold.frames, (instance.lemma for instance in found.frames), strict=True):
            own = [units.get(unit.sense, unit) for unit in senses.get(lemma, [])]
            if instance.frame not in {unit.frame for unit in own}:
                free = next((unit for unit in own if unit.sense not in units), None)
                own = [unit for unit in own if unit is not free]
                sense = free.sense if free else f"{lemma}..{instance.frame}"
                own.append(ramverk.LexicalUnit(instance.frame, sense, Origin.SWEFN, (lemma,)))
            units |= {unit.sense: replace(unit, origin=Origin.SWEFN) for unit in own if unit.frame}
    return ramverk.FrameNet([], units.values())


def plot(curves, title, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.2, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.75", linewidth=1)
    for label, judged in curves.items():
        scores, shares, counts = zip(*(row for row in reliability(judged) if row[2] >= 10), strict=True)
        (line,) = axes.plot(scores, shares, label=f"{label} (ECE {calibration_error(judged):.3f})")
        axes.scatter(scores, shares, s=[8 + count / 8 for count in counts], color=line.get_color())
    axes.set(xlabel="score", ylabel="share right", xlim=(0, 1), ylim=(0, 1), title=title)
    axes.legend(frameon=False, fontsize=9)
    figure.savefig(path, dpi=110)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("model")
    arguments.add_argument("swefn", type=Path)
    arguments.add_argument("running_text")
    arguments.add_argument("--test", action="store_true")
    arguments.add_argument("--plot")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as empty:
        os.environ["RAMVERK_DATA"] = empty
        parser = ramverk.load(options.model)

    splits = {
        name: list(jsonl.read_sentences(options.swefn / f"{name}.jsonl"))
        for name in ("dev", "test")[: 1 + options.test]
    }
    for name, sentences in splits.items():
        roles, frames = measure(parser, sentences, "frames"), measure(parser, sentences, "targets")
        show(f"{name}, frames given", roles, "role_f1", "role_precision", "role_recall")
        show(f"{name}, targets given", frames, "frame_accuracy", "role_f1")
        show(
            f"{name}, raw",
            measure(parser, sentences),
            "target_recall",
            "targets_per_100_tokens",
            "frame_accuracy",
            "role_f1",
        )
        curves = {
            f"roles, {name}": roles.role_scores,
            f"frames of given targets, {name}": frames.frame_scores,
        }
        print({label: round(calibration_error(judged), 3) for label, judged in curves.items()})

    trained = {
        instance.frame for s in jsonl.read_sentences(options.swefn / "train.jsonl") for instance in s.frames
    }
    unseen = [
        s for sentences in splits.values() for s in sentences if not any(i.frame in trained for i in s.frames)
    ]
    show(
        "frames with no sentence in train, frames given",
        measure(parser, unseen, "frames"),
        "gold_targets",
        "role_f1",
    )

    running = list(jsonl.read_sentences(options.running_text))
    for least in sorted({0, parser.min_score, 0.5, 0.7}):
        text = measure(ramverk.Parser(parser.model, min_score=least), running)
        show(
            f"running text, min score {least}",
            text,
            "target_precision",
            "target_recall",
            "frame_precision",
            "frame_accuracy",
        )
    curves["frames in running text"] = measure(parser, running).printed_scores
    print("running text, calibration error", round(calibration_error(curves["frames in running text"]), 3))
    if options.plot:
        plot(curves, parser.model.version, options.plot)

    informed = ramverk.load(options.model, framenet=listing_the_answers(parser, splits["dev"]))
    show(
        "dev, targets given, with a lexicon that lists the answers",
        measure(informed, splits["dev"], "targets"),
        "frame_accuracy",
    )
    show("dev, raw, with that lexicon", measure(informed, splits["dev"]), "target_recall", "frame_accuracy")


if __name__ == "__main__":
    main()
