"""Writing a file that is compressed if its name says so."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from xopen import xopen

from ramverk.files import COMPRESSED_SUFFIXES, StrPath, replacing


@contextmanager
def replacing_compressed(path: StrPath) -> Iterator[BinaryIO]:
    suffix = Path(path).suffix.lower()
    format: Any = suffix[1:] if suffix in COMPRESSED_SUFFIXES else None
    with replacing(path) as temporary, xopen(temporary, "wb", threads=0, format=format) as stream:
        yield stream
