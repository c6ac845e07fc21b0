"""`ramverk parse`."""

from typing import Annotated

import typer

from ramverk.cli.groups import app
from ramverk.parse.model import Given


@app.command()
def parse(
    files: Annotated[list[str] | None, typer.Argument()] = None,
    text: str | None = None,
    format: str = "pretty",
    given: Given | None = None,
    model: str = "fast",
) -> None:
    """Find frames and roles in Swedish text."""
    import sys

    from rich.console import Console

    from ramverk.formats import jsonl, pretty
    from ramverk.parse.parser import load

    parser = load(model)
    read = (sentence for file in files or () for sentence in jsonl.read_sentences(file))
    for sentence in parser.parse(text) if text is not None else parser.stream(read, given=given):
        if format == "jsonl":
            sys.stdout.buffer.write(jsonl.to_line(sentence))
        else:
            Console(soft_wrap=True).print(pretty.render(sentence))
