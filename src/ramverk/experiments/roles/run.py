"""Every experiment of the paper, written up with our figures beside theirs."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from ramverk.annotation import Sentence
from ramverk.errors import InputError
from ramverk.experiments.report import Report
from ramverk.experiments.roles import protocol
from ramverk.experiments.roles.corpus import Corpus, default_source, parsed, read_domain
from ramverk.experiments.roles.protocol import CORE, NON_CORE, Tally
from ramverk.experiments.roles.rows import MEASURES, Row, measured, tabulate
from ramverk.files import StrPath
from ramverk.parse.syntax.choices import DEFAULT_PIPELINE
from ramverk.parse.syntax.features import (
    BIAS,
    CLUSTER,
    FULL,
    LABELS_BY_HAND,
    LISTED,
    PAPER,
    WHOLE_SUBTREES,
    with_label,
)
from ramverk.parse.syntax.training.lessons import Lessons
from ramverk.parse.syntax.training.selection import FOLDS, select_features, sentence_folds
from ramverk.parse.training.split import checksum
from ramverk.progress import notices
from ramverk.vectors.pretrained import is_spacy_package

SECOND_PIPELINE = "sv_core_news_lg"
HEALTH_FRAMES = (
    "Addiction", "Being_awake", "Biological_mechanisms", "Biological_urge", "Body_description_holistic",
    "Body_description_part", "Body_mark", "Body_movement", "Body_parts", "Breathing", "Cause_harm",
    "Cause_to_wake", "Cure", "Dead_or_alive", "Death", "Dying", "Excreting", "Experience_bodily_harm",
    "Fall_asleep", "Giving_birth", "Health_response", "Ingest_substance", "Intoxicants", "Intoxication",
    "Medical_conditions", "Medical_instruments", "Medical_interaction_scenario", "Medical_intervention",
    "Medical_professionals", "Medical_specialties", "Perception_body", "Recovery", "Sleep", "Waking_up",
)  # fmt: skip
_CURVE_SHARES = (1 / 32, 1 / 8, 1 / 2)


def reproduce(
    folder: StrPath,
    *,
    source: StrPath | None = None,
    parsers: Sequence[str] = (),
    domain: StrPath | None = None,
    clusters: StrPath | None = None,
    select: bool = True,
) -> str:
    """Write the report to `folder`, and give its text. The first of the `parsers` is the main one."""
    source = source or default_source()
    corpus = Corpus(source, clusters)
    foreign = read_domain(domain) if domain else []
    report = Report(folder, "Role labelling, after Johansson, Friberg Heppin and Kokkinakis (2012)")
    first, *others = parsers or _default_parsers()
    rivals = {parser: parsed(corpus.sentences, parser) for parser in others}
    sentences, foreign = (parsed(part, first) if part else [] for part in (corpus.sentences, foreign))
    lessons = corpus.lessons(sentences)
    if len(set(sentence_folds(lessons)[lessons.edges.targets].tolist())) < FOLDS:
        raise InputError.at(source, None, f"has too few sentences with roles for {FOLDS} folds.")
    frames = {frame.name for frame in lessons.candidates.frames}
    report.text(
        f"{Path(source).name}: {len(sentences):,} sentences, {len(lessons.candidates.targets):,} targets of "
        f"{len(frames):,} frames, and {len(lessons.gold):,} roles. "
        f"The trees are from {Path(first).name}, and every figure is from {FOLDS}-fold cross-validation. "
        "Targets and frames are given; labelling is also given the gold spans, and role F1 is not. "
        "Figures are in per cent, with 95% bootstrap intervals over sentences. "
        "The published ones are from 2,974 sentences of an earlier SweFN."
    )
    whole = _main_experiments(report, lessons)
    _reach(report, lessons)
    _feature_sets(report, lessons, select)
    _learning_curve(report, lessons, whole)
    rows = [Row(f"parser: {Path(first).name}", whole, (70.6, 64.8, 64.3))]
    for parser, trees in rivals.items():
        rival = corpus.lessons(trees)
        rows.append(measured(f"parser: {Path(parser).name}", rival, FULL, published=(64.2, 54.0, 61.2)))
    report.heading("Syntactic parsers")
    report.text("The published figures are the LTH parser's in the first row, and MaltParser's below it.")
    tabulate(report, "parsers", rows)
    _domain_transfer(report, corpus.lessons([*sentences, *foreign]) if foreign else lessons, foreign)
    return report.save()


def _default_parsers() -> list[str]:
    if is_spacy_package(SECOND_PIPELINE):
        return [DEFAULT_PIPELINE, SECOND_PIPELINE]
    notices.warning("To compare two syntactic parsers, run: python -m spacy download %s", SECOND_PIPELINE)
    return [DEFAULT_PIPELINE]


def _main_experiments(report: Report, lessons: Lessons) -> Tally:
    by_sentence = measured("folds of sentences", lessons, FULL, published=(70.6, 64.8, 64.3))
    baseline = protocol.commonest_label(lessons, protocol.splits(sentence_folds(lessons)))
    by_frame = protocol.splits(protocol.frame_folds(lessons))
    rows = [
        by_sentence,
        Row("commonest label of the frame", baseline, (None, None, 30.4)),
        measured(
            "labels not shared across frames",
            lessons,
            replace(FULL, shared_labels=False),
            None,
            (None, None, 52.5),
        ),
        measured("folds of frames", lessons, FULL, by_frame, (70.6, 63.9, 49.4)),
        Row("with Brown clusters", by_sentence.tally, (None, None, 65.0)),
        measured("without Brown clusters", lessons, FULL.without_clusters(), published=(70.6, 64.8, 64.3)),
    ]
    report.heading("The default features")
    report.text("They include Brown clusters, so the row with clusters repeats the first.")
    tabulate(report, "experiments", rows)
    report.heading("Core and non-core elements")
    tabulate(report, "core", [by_sentence._replace(published=(71.9, 47.2))], (CORE, NON_CORE))
    return by_sentence.tally


def _reach(report: Report, lessons: Lessons) -> None:
    estimates = list(protocol.reach(lessons))
    for kind, estimate in estimates:
        report.result(f"candidates: {kind}", "gold spans reached", estimate.value)
    report.heading("What the candidates reach")
    report.text(
        f"A target has {len(lessons.candidates.nodes) / len(lessons.candidates.targets):.1f} candidates."
    )
    report.table("reach", ["candidates", "gold spans reached"], [(kind, str(e)) for kind, e in estimates])


def _feature_sets(report: Report, lessons: Lessons, select: bool) -> None:
    clustered = replace(PAPER, labels=PAPER.labels + with_label([CLUSTER]))
    rows = [
        measured(
            "the paper's features, subtrees",
            lessons,
            replace(PAPER, edges=WHOLE_SUBTREES),
            None,
            (70.6, 64.8, 64.3),
        ),
        measured("the paper's features, learnt edges", lessons, PAPER, published=(70.6, 64.8, 64.3)),
        measured(
            "the paper's features and the Brown cluster", lessons, clustered, published=(None, None, 65.0)
        ),
        measured("every listed feature", lessons, LISTED),
    ]
    selection = None
    if select:
        notices.info("Selecting features")
        selection = select_features(lessons, LISTED)
        rows.append(
            measured(
                "selected from the listed features", lessons, selection.features, None, (70.6, 64.8, 65.0)
            )
        )
    report.heading("The paper's features")
    tabulate(report, "features", rows)
    if selection is None:
        return
    report.heading("The order of selected features")
    report.text(
        "Greedy forward selection among the listed features, scored on the first fold, which therefore "
        "flatters the selected set a little. Labelling starts from the frame and its elements."
    )
    stages = (
        ("segmentation", "F1 of heads", selection.nodes, [f for f in PAPER.nodes if f != BIAS]),
        ("labelling", "accuracy", selection.labels, [f for f in PAPER.labels if f not in LABELS_BY_HAND]),
    )
    for stage, measure, steps, theirs in stages:
        lines = [
            (place, *(step or ("", None)), published or "")
            for place, (step, published) in enumerate(zip_longest(steps, theirs), 1)
        ]
        plain = [
            [c.removeprefix("label.name & ") if isinstance(c, str) else c for c in line] for line in lines
        ]
        report.table(
            f"selected-{stage}", ["step", f"feature for {stage}", measure, "published"], plain, decimals=1
        )


def _learning_curve(report: Report, lessons: Lessons, whole: Tally) -> None:
    splits = protocol.splits(sentence_folds(lessons))
    lots = np.random.default_rng(0).random(len(lessons.everything))
    rows, sizes = [], []
    for share in (*_CURVE_SHARES, 1):
        parts = [(train & (lots < share), test) for train, test in splits]
        sizes.append(round(float(np.mean([train.sum() for train, _ in parts]))))
        name = f"learning curve: {sizes[-1]} targets"
        rows.append(Row(name, whole) if share == 1 else measured(name, lessons, FULL, parts))
    report.heading("Learning curve")
    tabulate(report, "learning-curve", rows)
    with report.plot("learning-curve", "Learning curve", x="targets in training", y="per cent") as axes:
        for measure in MEASURES:
            values, lows, highs = zip(*(row.tally[measure] for row in rows), strict=True)
            axes.plot(sizes, values, marker="o", label=measure)
            axes.fill_between(sizes, lows, highs, alpha=0.2)
        axes.set_xscale("symlog")
        axes.set_xticks(sizes, list(map(str, sizes)))


def _domain_transfer(report: Report, lessons: Lessons, foreign: Sequence[Sentence]) -> None:
    """General sentences that repeat the domain's are taken as the domain's."""
    candidates = lessons.candidates
    report.heading("Domain transfer")
    if foreign:
        own = set(map(checksum, foreign))
        general = np.array(
            [checksum(candidates.forest.sentences[t.sentence]) not in own for t in candidates.targets]
        )
        first = len(candidates.forest.sentences) - len(foreign)
        inside = np.array([target.sentence >= first for target in candidates.targets])
        described = "the given file"
    else:
        inside = np.array([frame.name in HEALTH_FRAMES for frame in candidates.frames])
        general = ~inside
        present = sorted({frame.name for frame in candidates.frames}.intersection(HEALTH_FRAMES))
        described = f"the frames about health and the body ({', '.join(present) or 'none here'})"
    report.text(f"The domain is {described}: {inside.sum():,} targets. The paper had 211 medical sentences.")
    if not inside.any():
        return
    folds = [(train & inside, test & inside) for train, test in protocol.splits(sentence_folds(lessons))]
    joined = [(train | general, test) for train, test in folds]
    rows = [
        measured("domain: general data only", lessons, FULL, [(general, inside)]),
        measured("domain: its own folds only", lessons, FULL, folds),
        measured("domain: folds joined to the general data", lessons, FULL, joined, (67.3, 61.1, 52.6)),
    ]
    tabulate(report, "domain", rows)
