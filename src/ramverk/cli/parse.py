"""`ramverk parse` and `ramverk convert`."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ramverk.cli.groups import app
from ramverk.corpus.choices import InputFormat, OutputFormat
from ramverk.errors import InputError, RamverkError
from ramverk.parse.model import Given
from ramverk.progress import notices

if TYPE_CHECKING:
    from ramverk.corpus.job import Job


def _option(panel: str, help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, case_sensitive=False, **settings)


Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FILE]...", help="Files or folders, plain or compressed. None, or -, is standard input."
    ),
]
InputFormatOption = Annotated[
    InputFormat | None, _option("Input", "By default from a file's name or beginning.")
]
Encoding = Annotated[
    str | None, _option("Input", "If it is not UTF-8, UTF-16 or Windows-1252.", metavar="NAME")
]
Output = Annotated[
    Path | None,
    _option("Output", "Write here. A stopped job resumes when run again.", "--output", "-o", metavar="FILE"),
]
Format = Annotated[OutputFormat | None, _option("Output", "By default from the name given to -o.")]
Excel = Annotated[
    bool, _option("Output", "CSV for Swedish Excel: semicolons, decimal commas and a BOM.", "--excel")
]
Workers = Annotated[
    int | None, _option("Scale", "Processes. By default one a core.", min=1, max=1024, metavar="N")
]


@app.command()
def parse(
    files: Files = None,
    text: Annotated[str | None, _option("Input", "Parse this text.", "--text", metavar="TEXT")] = None,
    input_format: InputFormatOption = None,
    column: Annotated[
        str | None, _option("Input", "The column with the text, if not obvious.", metavar="NAME")
    ] = None,
    sheet: Annotated[str | None, _option("Input", "The sheet of a workbook.", metavar="NAME")] = None,
    encoding: Encoding = None,
    split_documents: Annotated[
        bool, _option("Input", "In plain text, an empty line begins a new document.", "--split-documents")
    ] = False,
    given: Annotated[
        Given | None, _option("Input", "Keep the input's targets, or its targets and frames.")
    ] = None,
    output: Output = None,
    format: Format = None,
    excel: Excel = False,
    model: Annotated[
        str, _option("Model", "fast, accurate, or the folder of a trained one.", metavar="NAME")
    ] = "fast",
    min_score: Annotated[
        float | None,
        _option("Model", "Leave out frames and roles that score less.", min=0, max=1, metavar="P"),
    ] = None,
    framenet: Annotated[
        Path | None,
        _option(
            "Model", "swefn.xml, a Berkeley folder, a table of frame and sense, or a review.", metavar="FILE"
        ),
    ] = None,
    workers: Workers = None,
    scheduler: Annotated[str | None, _option("Scale", "Run on this Dask cluster.", metavar="ADDRESS")] = None,
) -> None:
    """Find frames and roles in Swedish text."""
    from ramverk.corpus.inputs import Inputs
    from ramverk.corpus.job import Job
    from ramverk.corpus.readers import Reading
    from ramverk.corpus.work import Parsing

    if text is not None:
        if files or given:
            raise InputError("--text is plain text, and goes with neither files nor --given.")
        if any("\ud800" <= letter <= "\udfff" for letter in set(text)):
            raise InputError("--text is not UTF-8. Set the terminal to UTF-8, or put the text in a file.")
    if scheduler and Path(model).is_dir():  # a cluster's workers have working folders of their own
        model = str(Path(model).resolve())
    parsing = Parsing(
        model=model, min_score=min_score, framenet=str(framenet.absolute()) if framenet else None
    )
    reading = Reading(
        format=input_format, column=column, sheet=sheet, encoding=encoding, split_documents=split_documents
    )
    output = _file(output)
    inputs = Inputs(
        _named(files) if text is None else (), reading, text=text, annotated=bool(given), output=output
    )
    _run(
        Job(
            inputs=inputs,
            parsing=parsing,
            given=given,
            output=output,
            format=format,
            excel=excel,
            workers=workers,
            scheduler=scheduler,
        )
    )


@app.command()
def convert(
    files: Files = None,
    input_format: InputFormatOption = None,
    encoding: Encoding = None,
    output: Output = None,
    format: Format = None,
    excel: Excel = False,
    workers: Workers = None,
) -> None:
    """Convert annotated sentences between JSON Lines, CSV, CoNLL-U, brat and swefn.xml, and say what is lost."""
    from ramverk.corpus.inputs import Inputs
    from ramverk.corpus.job import Job
    from ramverk.corpus.readers import Reading

    output = _file(output)
    inputs = Inputs(
        _named(files), Reading(format=input_format, encoding=encoding), annotated=True, output=output
    )
    _run(Job(inputs=inputs, parsing=None, output=output, format=format, excel=excel, workers=workers))


def _file(output: Path | None) -> Path | None:
    return None if str(output) == "-" else output


def _named(files: list[Path] | None) -> list[Path]:
    if not files and sys.stdin.isatty():
        raise InputError("There is nothing to read. Name files or folders, or pipe them in. See --help.")
    return files or [Path("-")]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _run(job: "Job") -> None:
    began = time.perf_counter()
    summary = job.run()
    for lost, sentences in summary.losses.most_common():
        notices.warning(
            "%s cannot hold %s (%s of %s sentences).", job.format, lost, sentences, summary.sentences
        )
    if job.output:
        model = f" with {summary.parser}" if summary.parser else ""
        counts = f"{_counted(summary.sentences, 'sentence')} ({_counted(summary.tokens, 'token')})"
        notices.info("Wrote %s to %s%s in %.1f s.", counts, job.output, model, time.perf_counter() - began)
    if summary.problems:
        faults, files = summary.problems.total(), len(summary.problems)
        raise RamverkError(
            f"{files} of {len(job.inputs.files)} files could not be read in full "
            f"({_counted(faults, 'fault')}). The output has all the rest."
        )
