"""`ramverk reproduce lexicon`: the three tables, the analyses and the field test."""

from collections.abc import Iterator
from pathlib import Path

from ramverk.errors import InputError
from ramverk.experiments.lexicon import analyses, published
from ramverk.experiments.lexicon.published import MEASURES, Row
from ramverk.experiments.lexicon.representations import Representations
from ramverk.experiments.lexicon.trials import Result, Trials, closed
from ramverk.experiments.report import Cell, Report
from ramverk.resources import installed
from ramverk.suggest.evaluation import LEAST_UNITS, Split, read_split


def reproduce(
    folder: Path,
    framenet: Path,
    network: Path,
    representations: Representations,
    *,
    earlier: Path | None = None,
    seed: int = 0,
) -> str:
    """Write the report and give its text. `earlier` is an older version of the framenet."""
    report, trials = Report(folder, "Lexicon expansion"), Trials(network)
    whole, is_given = read_split(framenet, seed=seed)
    split, (versions, field_note) = trials.protocol(whole), _two_versions(trials, whole, earlier)
    if not split.test or len(split.frames) < 2:
        problem = (
            f"needs two frames with {LEAST_UNITS} training units and a test unit, all senses of {network}."
        )
        raise InputError.at(framenet, None, problem)

    def run(row: Row, split: Split) -> Result | None:
        if row.representation is None:
            return trials.run(row, split)
        representation = representations.main(row.representation)
        return representation and trials.run(row, split, representation)

    report.heading("The data")
    how = "by the table's column `split`" if is_given else f"67/33 at random (seed {seed})"
    for paragraph in _describe(framenet, network, whole, split, how, representations):
        report.text(paragraph)
    results = {
        row: result for rows in published.TABLES.values() for row in rows if (result := run(row, split))
    }
    for title, rows in published.TABLES.items():
        _table(report, title, rows, results)
    best = published.BEST if published.BEST in results else published.BEST_BUNDLED
    analyses.dimensionality(report, trials, split, representations)
    analyses.frame_sizes(report, trials, split, best, results[best], results[published.WITHOUT_VECTORS])

    report.heading("The field test")
    report.text(field_note)
    if versions.test:
        outcomes = {row: result for row in (best, published.OURS) if (result := run(row, versions))}
        _field_table(report, "field test" if earlier else "field test on held-out verbs", outcomes)
    analyses.calibration(report, results[published.OURS])
    return report.save()


def _describe(
    framenet: Path, network: Path, whole: Split, split: Split, how: str, representations: Representations
) -> Iterator[str]:
    units = [*whole.train, *whole.test]
    frames = len({unit.frame for unit in units})
    yield (
        f"The units are those of `{framenet}`: {len(units):,} in {frames:,} frames, split {how}. "
        f"The network is `{network}`. Of verbs, nouns, adjectives and adverbs in frames with {LEAST_UNITS} "
        f"training units, {len(split.train):,} are left to learn from and {len(split.test):,} to test on, "
        f"in {len(split.frames):,} frames."
    )
    yield (
        "The published figures are from Johansson (2021): 25,989 units, 458 frames left, and 1,024 "
        "dimensions from a billion words. On other data, compare the order of the methods rather than the "
        "levels. P and R are micro-averaged. The interval is a 95% bootstrap over frames."
    )
    if representations.corpus:
        yield f"The corpus is {', '.join(f'`{file.name}`' for file in representations.corpus)}."
    found = {name: representations.main(method) for method, name in published.REPRESENTATIONS.items()}
    missing = "not run, for want of `--corpus` or `--vectors`"
    yield "\n".join(f"- {name}: {one.description if one else missing}" for name, one in found.items())


def _table(report: Report, title: str, rows: tuple[Row, ...], results: dict[Row, Result]) -> None:
    cells: list[list[Cell]] = []
    for row in rows:
        if (result := results.get(row)) is None:
            cells.append([row.name, None, None, None, "not run", *row.figures])
            continue
        ours = [result.figures[measure] for measure in MEASURES]
        cells.append([row.name, *ours, "{:.2f} to {:.2f}".format(*result.map_interval), *row.figures])
        for figures in zip(MEASURES, ours, row.figures, strict=True):
            report.result(row.name, *figures)
    report.heading(title)
    columns = ["method", *MEASURES, "MAP's interval", *(f"published {measure}" for measure in MEASURES)]
    report.table(title.lower().replace(" ", "_"), columns, cells)


def _two_versions(trials: Trials, whole: Split, earlier: Path | None) -> tuple[Split, str]:
    """The older version's units and the verbs that were added since, and a paragraph on them."""
    if earlier:
        old, later = installed.read_framenet(earlier).units(), [*whole.train, *whole.test]
        note = f"The methods learn from `{earlier}`, and are tested on the verbs that the newer version adds."
    else:
        old, later = whole.train, whole.test
        note = "No `--earlier` version was given, so held-out verbs stand in for later additions."
    known = {unit.sense for unit in old}
    added = [unit for unit in later if unit.sense not in known and trials.word_class(unit) == "vb"]
    split = closed(trials.content_words(old), added)
    left_out = len(added) - len(split.test)
    return (
        split,
        f"{note} They are {len(split.test):,}; {left_out:,} more, in frames that had no units, are left out.",
    )


def _field_table(report: Report, experiment: str, outcomes: dict[Row, Result]) -> None:
    theirs = published.FIELD_TEST
    cells: list[list[Cell]] = [
        [row.name, *map(result.figures.get, theirs)] for row, result in outcomes.items()
    ]
    report.table("field_test", ["method", *theirs], [*cells, ["published, on 184 verbs", *theirs.values()]])
    for row, result in outcomes.items():
        for measure, figure in theirs.items():
            name, earlier = (
                (f"{experiment}, stacked", None) if row is published.OURS else (experiment, figure)
            )
            report.result(name, measure, result.figures[measure], earlier)
