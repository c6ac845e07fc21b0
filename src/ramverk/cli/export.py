"""`ramverk export`: the work done in the workbench, as files."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ramverk.cli.groups import export
from ramverk.cli.serve import DatabaseOption, login_name
from ramverk.errors import InputError
from ramverk.progress import notices

if TYPE_CHECKING:
    from ramverk.review.exports import Export
    from ramverk.review.review import Review

OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]


@export.command()
def swefn(db: DatabaseOption = None, output: OutputOption = None) -> None:
    """Your swefn.xml with the accepted changes, and otherwise as it is."""
    from ramverk.resources.reviews import swefn_file
    from ramverk.review import exports

    _write(db, output, lambda review: exports.swefn(review, swefn_file(review.log)))


@export.command()
def decisions(db: DatabaseOption = None, output: OutputOption = None) -> None:
    """The whole log, as CSV."""
    from ramverk.review import exports

    _write(db, output, exports.decisions)


@export.command()
def examples(db: DatabaseOption = None, output: OutputOption = None) -> None:
    """The saved examples, as JSON Lines."""
    from ramverk.review import exports

    _write(db, output, exports.examples)


@export.command()
def karp(
    entries: Annotated[Path, typer.Argument(help="What `karp-cli entries export` wrote.")],
    db: DatabaseOption = None,
    output: OutputOption = None,
    user: Annotated[str | None, typer.Option(help="Your name in Karp; by default your login name.")] = None,
    resource: Annotated[str | None, typer.Option(help="The resource's id in Karp; by default swefn.")] = None,
    message: Annotated[str | None, typer.Option(help="For Karp's history.")] = None,
) -> None:
    """A batch that updates the units of your Karp entries."""
    from ramverk.files import read_bytes
    from ramverk.review import exports

    with read_bytes(entries) as stream:
        content = stream.read()
    signature = {
        "user": user or login_name(),
        "resource": resource or exports.KARP_RESOURCE,
        "message": message or exports.KARP_MESSAGE,
    }
    _write(db, output, lambda review: exports.karp_batch(review, content, str(entries), **signature), entries)


def _write(db: Path | None, output: Path | None, make: Callable[["Review"], "Export"], *inputs: Path) -> None:
    from ramverk.formats.compressed import replacing_compressed
    from ramverk.resources.catalogue import RESOURCES
    from ramverk.resources.reviews import open_review
    from ramverk.review.log import default_path, is_database

    review = open_review(db or default_path())
    with review.log:
        sources = [review.log.framenet, *(resource.path() for resource in RESOURCES), *inputs]
        is_source = output and any(source and source.resolve() == output.resolve() for source in sources)
        if output and (is_source or is_database(output)):
            raise InputError.at(
                output, None, "is a source or a database, which is never overwritten. Name another file."
            )
        content, notes = make(review)
    if output is None or str(output) == "-":
        sys.stdout.buffer.write(content)
    elif output.exists() and not output.is_file():
        output.write_bytes(content)
    else:
        with replacing_compressed(output) as stream:
            stream.write(content)
    for note in notes:
        notices.warning("%s", note)
