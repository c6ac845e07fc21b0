"""`ramverk evaluate parser`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ramverk.cli.groups import evaluate
from ramverk.errors import InputError
from ramverk.parse.model import Given

if TYPE_CHECKING:
    from ramverk.parse.scoring import Evaluation


@evaluate.command("parser")
def evaluate_parser(
    gold: Annotated[
        Path, typer.Argument(help="Annotated sentences: JSON Lines, swefn.xml or bracketed examples.")
    ],
    predicted: Annotated[
        Path | None, typer.Argument(help="A parser's output, matched by id. Without it, GOLD is parsed now.")
    ] = None,
    given: Annotated[Given | None, typer.Option(help="What the parser is handed from the gold.")] = None,
    model: Annotated[str, typer.Option(help="fast, accurate or a folder.")] = "fast",
    min_score: Annotated[float | None, typer.Option(min=0, max=1, help="Leave out what scores less.")] = None,
    top: Annotated[int, typer.Option(min=1, help="Rows in each breakdown of errors.")] = 10,
    json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object, with whole breakdowns.")
    ] = False,
) -> None:
    """Score a parser, and break its errors down by frame and role."""
    from ramverk.formats import jsonl
    from ramverk.parse import scoring
    from ramverk.parse.parser import DEFAULT_MIN_SCORE, load
    from ramverk.parse.training.sources import read_annotated

    sentences = read_annotated([gold]).sentences
    if not any(sentence.frames for sentence in sentences):
        raise InputError.at(gold, None, "has no annotated frames to score against.")
    if not any(instance.frame for sentence in sentences for instance in sentence.frames):
        raise InputError.at(gold, None, 'has targets, but none has a "frame" to score against.')
    if predicted:
        answers = list(jsonl.read_sentences(predicted))
        if not {answer.id for answer in answers} & {sentence.id for sentence in sentences}:
            raise InputError.at(
                predicted, None, f"shares no id with {gold}. Parse that file, with its tokens."
            )
        evaluation = scoring.evaluate(sentences, answers)
    else:
        parser = load(model, min_score=DEFAULT_MIN_SCORE if min_score is None else min_score)
        answers = list(parser.stream(sentences, given=given))
        evaluation = scoring.evaluate_aligned(sentences, answers)
    first = answers[0]
    handed = first.given or given or ("nothing" if first.parser else "not recorded")
    report = {"parser": first.parser or "not recorded", "given": handed} | _report(evaluation, handed)
    if json:
        import msgspec

        print(msgspec.json.encode(report).decode())
    else:
        _print(report, top)


def _report(evaluation: "Evaluation", given: str) -> dict[str, Any]:
    from ramverk.parse.scoring import calibration_error, percent, role_f1

    report: dict[str, Any] = dict(evaluation.figures())
    frame_scores = [] if given == Given.FRAMES else evaluation.printed_scores or evaluation.frame_scores
    for kind, judged in (("frame", frame_scores), ("role", evaluation.role_scores)):
        if judged:
            report[f"{kind}_calibration_error"] = round(calibration_error(judged), 3)

    def role_errors(n: Any) -> int:
        return n["wanted"] + n["answered"] - 2 * n["roles"]

    def worst_first(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return sorted(rows, key=lambda row: -row["errors"])

    report["by_frame"] = worst_first([
        {
            "frame": frame, "targets": n["targets"], "frame_accuracy": percent(n["frames"], n["targets"]),
            "role_f1": role_f1(n), "errors": n["targets"] - n["frames"] + role_errors(n),
        }
        for frame, n in evaluation.by_frame.items()
    ])  # fmt: skip
    report["by_role"] = worst_first([
        {
            "role": role, "gold": n["wanted"], "precision": percent(n["roles"], n["answered"]),
            "recall": percent(n["roles"], n["wanted"]), "f1": role_f1(n), "errors": role_errors(n),
        }
        for role, n in evaluation.by_role.items()
    ])  # fmt: skip
    for kind, confusions in (("frame", evaluation.frame_confusions), ("role", evaluation.role_confusions)):
        report[f"{kind}_confusions"] = [
            {"gold": gold, "predicted": guess, "errors": count}
            for (gold, guess), count in confusions.most_common()
        ]
    return report


def _print(report: dict[str, Any], top: int) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    console = Console(markup=False, emoji=False, highlight=False)
    for name, value in report.items():
        if not isinstance(value, list):
            console.print(f"{'given as gold' if name == 'given' else name.replace('_', ' '):26}{value}")
        elif value:
            columns = (
                Column(key.replace("_", " "), justify="left" if isinstance(cell, str) else "right")
                for key, cell in value[0].items()
            )
            table = Table(*columns, box=None)
            for row in value[:top]:
                table.add_row(*map(str, row.values()))
            console.print(
                f"\n{name.replace('_', ' ').capitalize()}, the {table.row_count} worst of {len(value)}", table
            )
