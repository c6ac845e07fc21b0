"""`ramverk train parser`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli.groups import train
from ramverk.errors import InputError
from ramverk.parse.syntax.choices import DEFAULT_PIPELINE, Preset
from ramverk.progress import notices

_NEURAL = "Neural models"
_SYNTAX = "The syntax method"
_SWEFN_HELD_OUT = 0.1


class Method(StrEnum):
    NEURAL = "neural"
    SYNTAX = "syntax"


@train.command("parser")
def train_parser(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(
            help="JSON Lines, swefn.xml, bracketed examples (.frames), a Berkeley folder or a review."
        ),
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
    pipeline: Annotated[
        str,
        typer.Option(
            help="The spaCy pipeline that gives trees: a name or a folder.", rich_help_panel=_SYNTAX
        ),
    ] = DEFAULT_PIPELINE,
    trees: Annotated[
        list[Path] | None,
        typer.Option(
            help="Ready-made trees for the sentences: CoNLL-U or Språkbanken XML.", rich_help_panel=_SYNTAX
        ),
    ] = None,
    features: Annotated[Preset, typer.Option(case_sensitive=False, rich_help_panel=_SYNTAX)] = Preset.FULL,
    select: Annotated[
        bool,
        typer.Option("--select", help="Keep what greedy forward selection picks.", rich_help_panel=_SYNTAX),
    ] = False,
    shared_labels: Annotated[
        bool, typer.Option(help="Elements of one name are one label in all frames.", rich_help_panel=_SYNTAX)
    ] = True,
    clusters: Annotated[
        Path | None,
        typer.Option(help="Brown clusters in place of the bundled ones.", rich_help_panel=_SYNTAX),
    ] = None,
) -> None:
    """Train a parser for `ramverk parse --model FOLDER`. Run the same command again to resume it."""
    from ramverk.parse.model import DESCRIPTION
    from ramverk.parse.training.sources import read_annotated

    if output.is_file() or ((output / "README.md").exists() and not (output / DESCRIPTION).exists()):
        raise InputError.at(output, None, "holds something other than a model. Name a new folder.")
    _refuse_options(context, _NEURAL if method == Method.SYNTAX else _SYNTAX, method)
    annotated = read_annotated(files)
    if method == Method.SYNTAX:
        from msgspec.structs import replace

        from ramverk.parse.syntax.features import PRESETS
        from ramverk.parse.syntax.training.train import train_labeller

        train_labeller(
            annotated.sentences,
            output,
            framenet=annotated.framenet,
            pipeline=pipeline,
            trees=trees or (),
            clusters=clusters,
            features=replace(PRESETS[features], shared_labels=shared_labels),
            select=select,
            seed=seed,
        )
        notices.info("Done. Use it with: ramverk parse --model %s", output)
        return
    from ramverk.parse.training import recipe

    recipe.train_parser(
        annotated.sentences,
        output,
        start=None if start == "scratch" else start,
        encoder=encoder,
        framenet=annotated.framenet,
        dev=read_annotated([dev]).sentences if dev else (),
        held_out_share=hold_out if hold_out is not None else _SWEFN_HELD_OUT if annotated.has_swefn else 0.0,
        epochs=epochs,
        learning_rate=learning_rate,
        batch_words=batch_words,
        seed=seed,
    )
    notices.info("Done. Use it with: ramverk parse --model %s", output)


def _refuse_options(context: typer.Context, panel: str, method: Method) -> None:
    """Those of the other method, which would otherwise be passed over in silence."""
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if getattr(option, "rich_help_panel", None) == panel and source and source.name != "DEFAULT":
            raise InputError(
                f"{option.opts[0]} is not for --method {method}. Leave it out, or change the method."
            )
