"""The command and its groups of subcommands."""

from typing import Annotated

import typer


def _group(description: str) -> typer.Typer:
    return typer.Typer(
        help=description, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )


app = _group("Frame semantics for Swedish.")
suggest = _group("Propose which word senses belong in which frame.")
train = _group("Train a parser or word vectors.")
evaluate = _group("Measure a parser or a suggester against gold data.")
reproduce = _group("Run the published experiments, with our figures beside theirs.")
export = _group("Write out the work done in the workbench.")
data = _group("Install and list SALDO and SweFN.")

app.add_typer(suggest, name="suggest")
app.add_typer(train, name="train")
app.add_typer(evaluate, name="evaluate")
app.add_typer(reproduce, name="reproduce")
app.add_typer(export, name="export")
app.add_typer(data, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ramverk {version('ramverk')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
