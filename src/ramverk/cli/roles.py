"""`ramverk explain` and `ramverk reproduce roles`, both of the syntax-based labeller."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ramverk.cli.groups import app, reproduce
from ramverk.errors import InputError
from ramverk.parse.model import Given

if TYPE_CHECKING:
    from ramverk.parse.syntax.explanation import Explanation


@app.command()
def explain(
    model: Annotated[Path, typer.Option(help="A folder from `ramverk train parser --method syntax`.")],
    files: Annotated[
        list[Path] | None, typer.Argument(help="Sentences: JSON Lines, swefn.xml or bracketed examples.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Swedish text, in place of files.")] = None,
    given: Annotated[Given | None, typer.Option(help="What to keep from the files.")] = None,
    trees: Annotated[
        list[Path] | None, typer.Option(help="The sentences' trees, in CoNLL-U or Språkbanken XML.")
    ] = None,
    role: Annotated[str | None, typer.Option(help="Only roles of this name.")] = None,
    top: Annotated[int, typer.Option(min=1, help="Features for each decision.")] = 4,
) -> None:
    """Show which features decided each role."""
    from ramverk.parse.model import read_method
    from ramverk.parse.parser import chunks, load, model_folder
    from ramverk.parse.syntax.model import SyntaxModel
    from ramverk.parse.syntax.trees import attach_trees
    from ramverk.parse.training.sources import read_annotated
    from ramverk.progress import notices
    from ramverk.sentences import split_text

    if (text is None) == (not files):
        raise InputError("Give either files or --text.")
    if given and not files:
        raise InputError("--given needs a file that has the targets.")
    if read_method(model_folder(str(model))) != "syntax":
        problem = "is a neural model, with no features to show. Train one with --method syntax."
        raise InputError.at(model, None, problem)
    sentences = read_annotated(files).sentences if files else list(split_text(text or ""))
    labeller = load(model).model
    assert isinstance(labeller, SyntaxModel)
    shown = 0
    for chunk in chunks(attach_trees(sentences, trees) if trees else sentences):
        for explanation in labeller.explain(chunk, given):
            if role is None or explanation.role.name.casefold() == role.casefold():
                print(_described(explanation, top))
                shown += 1
    if not shown:
        notices.info("No %s was found.", role or "role")


def _described(explanation: "Explanation", top: int) -> str:
    _, instance, role, decisions = explanation
    lines = [f"{instance.frame} ({instance.text}): {role.name} = {role.text}  {role.score:.2f}"]
    for question, answer, rival, reasons in decisions:
        lines.append(f"  {question}: {answer}, not {rival}  {sum(r.weight for r in reasons):+.2f}")
        telling = [reason for reason in reasons if reason.feature != "bias"][:top]
        lines += [f"    {weight:+.2f}  {feature} = {value}" for feature, value, weight in telling]
    return "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)


@reproduce.command("roles")
def reproduce_roles(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for results, tables and plots.")],
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="Annotated sentences. By default swefn/train.jsonl in the data folder, or else swefn.xml.",
        ),
    ] = None,
    parsers: Annotated[
        list[str] | None,
        typer.Option(
            "--parser",
            help="A spaCy pipeline, or a file of trees. Repeat to compare. By default, md and lg.",
        ),
    ] = None,
    domain: Annotated[
        Path | None,
        typer.Option(help="Annotated sentences of another domain. By default, health and the body."),
    ] = None,
    clusters: Annotated[
        Path | None, typer.Option(help="Brown clusters in place of the bundled ones.")
    ] = None,
    select: Annotated[bool, typer.Option(help="Run feature selection, which is the slowest part.")] = True,
) -> None:
    """Run the role labelling experiments of Johansson, Friberg Heppin and Kokkinakis (2012)."""
    from ramverk.experiments.roles.run import reproduce

    text = reproduce(
        output, source=source, parsers=parsers or (), domain=domain, clusters=clusters, select=select
    )
    print(text, end="")
