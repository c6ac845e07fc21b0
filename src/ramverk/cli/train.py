"""`ramverk train parser`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli.groups import train
from ramverk.errors import InputError
from ramverk.progress import notices

_NEURAL = "Neural models"
_SWEFN_HELD_OUT = 0.1


class Method(StrEnum):
    NEURAL = "neural"


@train.command("parser")
def train_parser(
    files: Annotated[
        list[Path],
        typer.Argument(help="JSON Lines, swefn.xml, bracketed examples (.frames) or a Berkeley folder."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the model.")],
    method: Annotated[Method, typer.Option(case_sensitive=False)] = Method.NEURAL,
    seed: int = 1,
    start: Annotated[
        str,
        typer.Option(
            help="The model to go on from: fast, accurate, a folder, or scratch.", rich_help_panel=_NEURAL
        ),
    ] = "fast",
    encoder: Annotated[
        str | None,
        typer.Option(
            help="Build on this BERT or RoBERTa: a Hugging Face name or a folder.", rich_help_panel=_NEURAL
        ),
    ] = None,
    dev: Annotated[
        Path | None, typer.Option(help="Sentences to calibrate and measure on.", rich_help_panel=_NEURAL)
    ] = None,
    hold_out: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=0.5,
            help="Without --dev, the share to keep for that. By default 0.1 of a swefn.xml, and else none.",
            rich_help_panel=_NEURAL,
        ),
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, rich_help_panel=_NEURAL)] = None,
    learning_rate: Annotated[float | None, typer.Option(min=0, rich_help_panel=_NEURAL)] = None,
    batch_words: Annotated[int, typer.Option(min=1, rich_help_panel=_NEURAL)] = 400,
) -> None:
    """Train a parser for `ramverk parse --model FOLDER`. Run the same command again to resume it."""
    from ramverk.parse.model import DESCRIPTION
    from ramverk.parse.training.sources import read_annotated

    if output.is_file() or ((output / "README.md").exists() and not (output / DESCRIPTION).exists()):
        raise InputError.at(output, None, "holds something other than a model. Name a new folder.")
    annotated = read_annotated(files)
    from ramverk.parse.training import recipe

    recipe.train_parser(
        annotated.sentences,
        output,
        start=None if start == "scratch" else start,
        encoder=encoder,
        framenet=annotated.framenet,
        dev=read_annotated([dev]).sentences if dev else (),
        held_out_share=hold_out if hold_out is not None else _SWEFN_HELD_OUT if annotated.framenet else 0.0,
        epochs=epochs,
        learning_rate=learning_rate,
        batch_words=batch_words,
        seed=seed,
    )
    notices.info("Done. Use it with: ramverk parse --model %s", output)
