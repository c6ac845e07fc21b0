"""An experiment as a row of the report."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ramverk.experiments.report import Report
from ramverk.experiments.roles import protocol
from ramverk.experiments.roles.protocol import ACCURACY, PRECISION, RECALL, ROLE_F1, Tally
from ramverk.parse.syntax.features import (
    Features,
)
from ramverk.parse.syntax.training.lessons import Lessons
from ramverk.parse.syntax.training.selection import sentence_folds
from ramverk.progress import notices

MEASURES = (PRECISION, RECALL, ACCURACY, ROLE_F1)


class Row(NamedTuple):
    experiment: str
    tally: Tally
    published: Sequence[float | None] = ()
    """In the order of the measures."""


def measured(
    experiment: str,
    lessons: Lessons,
    features: Features,
    splits: protocol.Splits | None = None,
    published: Sequence[float | None] = (),
) -> Row:
    """Over folds of sentences, unless other splits are given."""
    notices.info("Cross-validating: %s", experiment)
    splits = splits or protocol.splits(sentence_folds(lessons))
    return Row(experiment, protocol.cross_validate(lessons, features, splits), published)


def tabulate(report: Report, name: str, rows: Iterable[Row], measures: Sequence[str] = MEASURES) -> None:
    lines = []
    for experiment, tally, published in rows:
        estimates = [tally[measure] for measure in measures]
        for measure, estimate, theirs in zip_longest(measures, estimates, published):
            report.result(experiment, measure, estimate.value, theirs)
        lines.append(
            [experiment, *map(str, estimates), " / ".join("–" if f is None else str(f) for f in published)]
        )
    report.table(name, ["experiment", *measures, "published"], lines)
