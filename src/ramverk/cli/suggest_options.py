"""What the commands of the suggest job share: their options, and the way in and out."""

import gc
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from ramverk.corpus.choices import NOT_WRITTEN
from ramverk.errors import InputError, RamverkError
from ramverk.progress import notices

if TYPE_CHECKING:
    from ramverk.suggest.suggester import Suggester
    from ramverk.vectors.dense import Embedder


class Format(StrEnum):
    PRETTY = "pretty"
    JSONL = "jsonl"
    CSV = "csv"


def _file(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=help, show_default=False)


FrameNetOption = Annotated[
    Path | None,
    _file(
        help="Learn from this alone: swefn.xml, a Berkeley folder, a table of frame and sense, or a review."
    ),
]
NetworkOption = Annotated[Path | None, _file(help="SALDO, or a network in one of its formats.")]
MethodOption = Annotated[
    str,
    typer.Option(
        metavar="NAME", help="stacked, rada, cosine, or an SVM's features, such as pos+pdc+vectors."
    ),
]
VectorsOption = Annotated[Path | None, _file(help="Vectors or clusters for a published method.")]
FormatOption = Annotated[
    Format | None,
    typer.Option(case_sensitive=False, help="pretty, unless the output file ends in .jsonl or .csv."),
]
OutputOption = Annotated[Path | None, _file("--output", "-o", help="Write here, not to standard output.")]
TopOption = Annotated[int, typer.Option(min=1, metavar="N", help="How many to give.")]
PosOption = Annotated[
    list[str] | None,
    typer.Option(metavar="TAG", help="Only this part of speech: nn, vb, av, ab. May be repeated."),
]
MinScoreOption = Annotated[float | None, typer.Option(metavar="P", help="Only scores of at least this.")]
NewOption = Annotated[bool, typer.Option("--new", help="Only senses in no frame, not even by a model label.")]
AmongOption = Annotated[Path | None, _file(help="Choose among these words or sense ids, one a line.")]
FromOption = Annotated[
    Path | None, _file("--from", help="Words or sense ids, one a line; - is standard input.")
]


def load(
    framenet: Path | None, network: Path | None, method: str = "stacked", vectors: Path | None = None
) -> "Suggester":
    from ramverk.suggest import loading

    gc.set_threshold(1_000_000)  # the collector would scan a lexicon's many tuples again and again
    return loading.load(framenet, network, method=method, vectors=load_vectors(vectors))


def load_vectors(source: Path | None) -> "Embedder | None":
    from ramverk import vectors
    from ramverk.resources import installed

    return vectors.load(source, morphology=installed.morphology()) if source else None


def tags(pos: list[str] | None) -> list[str]:
    return [tag for value in pos or () for tag in value.split(",")]


def read_queries(path: Path) -> dict[int, str]:
    """By line number."""
    from ramverk.formats.text_input import open_lines

    with open_lines(path) as lines:
        queries = {number: line.strip() for number, line in enumerate(lines, 1) if line.strip()}
    if not queries:
        raise InputError.at(path, None, "is empty. Give one word or sense id a line.")
    for number, query in queries.items():
        if not query.replace("\xad", "").replace("\xa0", "").isprintable():
            problem = "is not just a word or sense id. Give one a line, with no other columns, as UTF-8 text."
            raise InputError.at(path, number, problem)
    return queries


def checked(queries: dict[int, str], path: Path | None, suggester: "Suggester") -> list[str]:
    for number, query in queries.items():
        try:
            suggester.senses(query)
        except RamverkError as error:
            raise InputError.at(path or "-", number, str(error)) from error
    return list(queries.values())


class Output:
    """Made before the work, so that a bad choice is refused at once."""

    def __init__(self, path: Path | None, format: Format | None, *inputs: Path | None) -> None:
        from ramverk.files import plain_suffix

        self._path = None if str(path) == "-" else path
        suffix = plain_suffix(path) if path else ""
        self._format = format or {".jsonl": Format.JSONL, ".csv": Format.CSV}.get(suffix)
        if path and (suffix in NOT_WRITTEN or (suffix in (".tsv", ".html") and not format)):
            raise InputError.at(
                path, None, f"suggestions are not written as {suffix}. Use .csv, .jsonl or .txt."
            )
        if path and path.is_dir():
            raise InputError.at(path, None, "is a folder. Give -o the name of a file.")
        if (
            path
            and path.is_file()
            and any(other and other.exists() and path.samefile(other) for other in inputs)
        ):
            raise InputError.at(path, None, "is an input too. Write to another file.")

    def write(self, rows: Iterable[dict[str, Any]], columns: Iterable[str], lines: Iterable[str]) -> None:
        """Either the rows or the lines are read, so both may be lazy views of one iterator."""
        from ramverk.suggest import output

        with self._opened() as stream:
            if self._format is Format.JSONL:
                output.write_jsonl(rows, stream)
            elif self._format is Format.CSV:
                output.write_csv(rows, columns, stream)
            else:
                line = None
                for line in output.with_legend(lines):
                    typer.echo(line, stream, color=False if os.environ.get("NO_COLOR") else None)
                if line is None:
                    notices.info("Nothing was found.")

    @contextmanager
    def _opened(self) -> Iterator[TextIO]:
        from ramverk.formats.compressed import replacing_compressed

        if self._path is None:
            yield sys.stdout
            return
        is_stream = self._path.exists() and not self._path.is_file()
        with (
            self._path.open("wb") if is_stream else replacing_compressed(self._path) as binary,
            io.TextIOWrapper(binary, encoding="utf-8", newline="") as stream,
        ):
            yield stream
