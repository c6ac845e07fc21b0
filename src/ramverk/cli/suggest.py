"""`ramverk suggest`."""

import sys
from typing import Annotated

import typer

from ramverk.cli import suggest_options as options
from ramverk.cli.groups import suggest
from ramverk.cli.suggest_options import (
    AmongOption,
    FormatOption,
    FrameNetOption,
    FromOption,
    MethodOption,
    MinScoreOption,
    NetworkOption,
    NewOption,
    Output,
    OutputOption,
    PosOption,
    TopOption,
    VectorsOption,
)
from ramverk.errors import InputError


@suggest.command()
def words(
    frames: Annotated[list[str] | None, typer.Argument(metavar="FRAME...", show_default=False)] = None,
    every: Annotated[bool, typer.Option("--all", help="Every frame.")] = False,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="For each frame: 20, or with --among all of them.")
    ] = None,
    among: AmongOption = None,
    pos: PosOption = None,
    min_score: MinScoreOption = None,
    new: NewOption = False,
    framenet: FrameNetOption = None,
    network: NetworkOption = None,
    method: MethodOption = "stacked",
    vectors: VectorsOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Which senses belong in this frame?"""
    from ramverk.suggest.output import COLUMNS, suggestion_row, word_lines

    if every and frames:
        raise InputError("Name frames or give --all, but not both.")
    if not every and not frames:
        raise InputError("Name one or more frames, such as Ingestion, or else give --all.")
    out = Output(output, format, among, framenet, network, vectors)
    queries = options.read_queries(among) if among else {}
    suggester = options.load(framenet, network, method, vectors)
    found = suggester.words_for(
        frames or suggester.frame_names,
        top=top or (sys.maxsize if among else 20),
        pos=options.tags(pos),
        min_score=min_score,
        among=options.checked(queries, among, suggester) or None,
        new=new,
    )
    out.write(map(suggestion_row, found), COLUMNS, word_lines(found))


@suggest.command()
def frames(
    words: Annotated[list[str] | None, typer.Argument(metavar="WORD...", show_default=False)] = None,
    source: FromOption = None,
    top: TopOption = 5,
    pos: PosOption = None,
    min_score: MinScoreOption = None,
    framenet: FrameNetOption = None,
    network: NetworkOption = None,
    method: MethodOption = "stacked",
    vectors: VectorsOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Which frames does this word or sense evoke?"""
    from ramverk.suggest.output import READING_COLUMNS, reading_lines, reading_rows

    if not words and not source:
        raise InputError("Give one or more words, such as joggingtur, or else --from FILE.")
    out = Output(output, format, source, framenet, network, vectors)
    queries = options.read_queries(source) if source else {}
    suggester = options.load(framenet, network, method, vectors)
    asked = [*(words or ()), *options.checked(queries, source, suggester)]
    readings = suggester.frames_for(asked, top=top, pos=options.tags(pos), min_score=min_score)
    out.write(reading_rows(readings), READING_COLUMNS, reading_lines(readings))


@suggest.command()
def grow(
    seeds: Annotated[list[str], typer.Argument(metavar="SEED...", help="Three to five words or sense ids.")],
    name: Annotated[str, typer.Option(metavar="FRAME", help="What to call the frame.")] = "New_frame",
    top: TopOption = 20,
    pos: PosOption = None,
    min_score: MinScoreOption = None,
    new: NewOption = False,
    framenet: FrameNetOption = None,
    network: NetworkOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Grow a new frame from seed words."""
    from ramverk.progress import notices
    from ramverk.suggest import audit
    from ramverk.suggest.output import COLUMNS, suggestion_row, word_lines

    out = Output(output, format, framenet, network)
    suggester = options.load(framenet, network)
    senses = suggester.seed_senses(seeds)
    notices.info("Seeds: %s", " ".join(senses))
    found = audit.grow(
        suggester, senses, name=name, top=top, pos=options.tags(pos), min_score=min_score, new=new
    )
    out.write(map(suggestion_row, found), COLUMNS, word_lines(found))


@suggest.command()
def unframed(
    top: TopOption = 20,
    pos: PosOption = None,
    new: NewOption = False,
    framenet: FrameNetOption = None,
    network: NetworkOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Common senses that the lexicon lacks, with their likeliest frames."""
    from ramverk.suggest import audit
    from ramverk.suggest.output import READING_COLUMNS, reading_lines, reading_rows

    out = Output(output, format, framenet, network)
    readings = audit.unframed(options.load(framenet, network), top=top, pos=options.tags(pos), new=new)
    out.write(reading_rows(readings), READING_COLUMNS, reading_lines(readings))


@suggest.command()
def misfiled(
    top: TopOption = 20,
    model_labelled: Annotated[
        bool, typer.Option("--model-labelled", help="Audit the model-labelled units, not SweFN's.")
    ] = False,
    framenet: FrameNetOption = None,
    network: NetworkOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Audit: units that look as if they belong in another frame."""
    from ramverk.suggest import audit
    from ramverk.suggest.output import MISFIT_COLUMNS, misfit_lines, misfit_rows

    out = Output(output, format, framenet, network)
    misfits = audit.misfiled(options.load(framenet, network), top=top, model_labelled=model_labelled)
    out.write(misfit_rows(misfits), MISFIT_COLUMNS, misfit_lines(misfits))


@suggest.command()
def gaps(
    top: TopOption = 20,
    framenet: FrameNetOption = None,
    network: NetworkOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Audit: groups of common senses that no frame covers."""
    from ramverk.suggest import audit
    from ramverk.suggest.output import GAP_COLUMNS, gap_lines, gap_rows

    out = Output(output, format, framenet, network)
    found = audit.gaps(options.load(framenet, network), top=top)
    out.write(gap_rows(found), GAP_COLUMNS, gap_lines(found))
