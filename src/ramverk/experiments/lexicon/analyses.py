"""The chapter's analyses, each a section of the report."""

from collections import Counter, defaultdict

import numpy as np

from ramverk.experiments.lexicon import published
from ramverk.experiments.lexicon.published import Row
from ramverk.experiments.lexicon.representations import Representations
from ramverk.experiments.lexicon.trials import Result, Trials
from ramverk.experiments.report import Report
from ramverk.suggest.evaluation import Split

_FRAME_TYPES = {"vb": "verb", "nn": "noun", "av": "adjective", "ab": "adverb"}
_LARGEST = 5


def dimensionality(report: Report, trials: Trials, split: Split, representations: Representations) -> None:
    report.heading("MAP against dimensionality")
    if not representations.corpus:
        report.text("Not run: this needs `--corpus`, since a representation is trained for each size.")
        return
    curves = {
        name: {
            size: trials.run(
                Row(name, "vectors", method), split, representations.trained(method, size)
            ).figures["MAP"]
            for size in representations.sizes(method)
        }
        for method, name in published.REPRESENTATIONS.items()
    }
    sizes = sorted({size for curve in curves.values() for size in curve})
    report.text("Each is trained on the corpus. In the chapter, skip-gram levels off at 512 dimensions.")
    report.table(
        "dimensionality",
        ["representation", *map(str, sizes)],
        [[name, *map(curve.get, sizes)] for name, curve in curves.items()],
    )
    with report.plot(
        "dimensionality", "MAP against dimensionality", x="dimensions or clusters", y="MAP"
    ) as axes:
        for name, curve in curves.items():
            axes.plot(list(curve), list(curve.values()), marker="o", label=name)
            for size, value in curve.items():
                report.result(name, f"MAP at size {size}", value)
        axes.set_xscale("log", base=2)
        axes.set_xticks(sizes, list(map(str, sizes)))
        axes.set_ylim(bottom=0)


def dominant_class(classes: Counter[str]) -> str:
    """
    >>> dominant_class(Counter(nn=3, vb=1)), dominant_class(Counter(nn=4, vb=1))
    ('vb', 'nn')
    """
    return "vb" if 4 * classes["vb"] >= classes.total() else classes.most_common(1)[0][0]


def frame_sizes(report: Report, trials: Trials, split: Split, row: Row, best: Result, plain: Result) -> None:
    """`best` is the result of `row`, and `plain` that of the same features without vectors."""
    classes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for unit in split.train:
        classes[unit.frame][trials.word_class(unit)] += 1
    precisions = best.average_precisions
    sizes = {frame: classes[frame].total() for frame in precisions}
    largest_first = sorted(sizes, key=lambda frame: (-sizes[frame], frame))
    by_type = {
        name: frames
        for tag, name in _FRAME_TYPES.items()
        if (frames := [frame for frame in largest_first if dominant_class(classes[frame]) == tag])
    }

    report.heading("AP against frame size")
    pairs = np.array([list(sizes.values()), list(precisions.values())])
    if pairs.std(axis=1).all():
        correlation = float(np.corrcoef(pairs)[0, 1])
        report.result(row.name, "Pearson r of AP and frame size", correlation, published.SIZE_CORRELATION)
        report.text(
            f"For {row.name}, Pearson's r is {correlation:.2f} (published: {published.SIZE_CORRELATION})."
        )
    means = {
        name: float(np.mean([precisions[frame] for frame in frames])) for name, frames in by_type.items()
    }
    report.table(
        "frame_types",
        ["dominant part of speech", "frames", "MAP"],
        [[name, len(by_type[name]), means[name]] for name in means],
    )
    with report.plot("frame_size", f"AP against frame size: {row.name}", x="training units", y="AP") as axes:
        for (name, frames), marker in zip(by_type.items(), "os^D", strict=False):
            points = [sizes[frame] for frame in frames], [precisions[frame] for frame in frames]
            axes.scatter(*points, marker=marker, alpha=0.6, label=f"{name} frames")
        axes.set_xscale("log", base=2)
        axes.xaxis.set_major_formatter("{x:.0f}")

    report.heading("The largest frames, with and without vectors")
    rows: list[list[str | float | None]] = []
    for name, frames in by_type.items():
        for frame in frames[:_LARGEST]:
            ours = plain.average_precisions[frame], precisions[frame]
            theirs = published.LARGE_FRAMES.get(frame, (None, None))
            rows.append([name, frame, sizes[frame], *ours, *theirs])
            for experiment, figure, earlier in zip(
                (published.WITHOUT_VECTORS, row), ours, theirs, strict=True
            ):
                report.result(experiment.name, f"AP of {frame}", figure, earlier)
    columns = [
        "type",
        "frame",
        "training units",
        "AP without",
        "AP with",
        "published without",
        "published with",
    ]
    report.table("largest_frames", columns, rows)


def calibration(report: Report, result: Result) -> None:
    report.heading("Calibration of the default method")
    scores, shares, counts = zip(*result.calibration, strict=True)
    report.text("A point's area shows how many senses it stands for.")
    with report.plot(
        "calibration", "Calibration", x="probability of the first frame", y="share that is right"
    ) as axes:
        axes.plot([0, 1], [0, 1], color="0.7", zorder=1)
        axes.scatter(scores, shares, s=300 * np.array(counts) / max(counts), zorder=2)
