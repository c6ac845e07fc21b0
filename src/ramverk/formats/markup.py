"""Streaming XML, and the parts of LMF that Språkbanken's lexicons share."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from ramverk.errors import InputError
from ramverk.files import StrPath, read_bytes, read_text

Element = Any
"""An lxml element. Its stubs give `sourceline` and attributes the wrong types."""


def head(path: StrPath) -> str:
    """The beginning of a file: enough to tell its format."""
    if os.fspath(path) == "-" or Path(path).is_fifo():  # looking would use up its beginning
        raise InputError.at(path, None, "a lexicon cannot be read from a pipe. Save it as a file.")
    with read_bytes(path) as stream:
        return stream.read(1 << 16).decode("utf-8-sig", "replace").lstrip()


def is_xml(path: StrPath) -> bool:
    return head(path).startswith("<")


def events(path: StrPath, kinds: Sequence[str], tags: Sequence[str] | None) -> Iterator[tuple[str, Element]]:
    """The starts or ends of elements. Entities that point outside the file are never followed."""
    with read_bytes(path) as stream:
        try:
            yield from etree.iterparse(
                stream, kinds, tag=tags, resolve_entities="internal", remove_comments=True, remove_pis=True
            )
        except etree.XMLSyntaxError as error:
            problem = f"is not well-formed XML ({error.msg}). Mend that place, or get the file again."
            raise InputError.at(path, error.lineno, problem) from error


def release(element: Element) -> None:
    """Free an element that has been read, and those before it."""
    element.clear()
    if (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]


def entries(path: StrPath) -> Iterator[Element]:
    """Each `LexicalEntry`, which lasts until the next is asked for."""
    for _, entry in events(path, ["end"], ["LexicalEntry"]):
        yield entry
        release(entry)


def feats(element: Element) -> dict[str | None, str]:
    """An element's `feat` children as names and values."""
    return {feat.get("att"): " ".join(feat.get("val", "").split()) for feat in element}


def numbered_lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """The lines of a tab-separated lexicon, less empty ones and comments."""
    with read_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not line.isspace() and not (line[0] == "#" and "\t" not in line):
                yield number, line
