"""Reading plain or compressed files, and writing files whole or not at all."""

import io
import lzma
import os
import secrets
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from xopen import xopen

from ramverk.errors import InputError

StrPath = str | os.PathLike[str]
COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")


def plain_suffix(path: StrPath) -> str:
    """The suffix that tells a file's format.

    >>> plain_suffix("saldo.XML.gz")
    '.xml'
    """
    name = Path(os.fspath(path).lower())
    return (name.with_suffix("") if name.suffix in COMPRESSED_SUFFIXES else name).suffix


@contextmanager
def read_bytes(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file, plain or compressed; "-" is standard input."""
    try:
        with xopen(os.fspath(path), "rb", threads=0) as stream:
            yield stream
    except (EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError.at(path, None, f"the compressed file is cut or damaged ({error}).") from error
    except OSError as error:
        raise InputError.at(path, None, f"cannot be read: {error.strerror or error}.") from error


@contextmanager
def read_text(path: StrPath, *, encoding: str = "utf-8-sig", newline: str | None = None) -> Iterator[TextIO]:
    with read_bytes(path) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding=encoding, newline=newline)
        except UnicodeError as error:
            name = encoding.upper().removesuffix("-SIG")
            raise InputError.at(path, None, f"is not {name} text. Save it as UTF-8 and try again.") from error


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """A temporary path that takes the place of `path` only if the block succeeds."""
    final = Path(path).resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    temporary = final.with_name(f".{final.name}.{secrets.token_hex(4)}.partial")
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        temporary.replace(final)
    finally:
        temporary.unlink(missing_ok=True)


def write_bytes(path: StrPath, content: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def write_arrays(path: StrPath, arrays: Mapping[str, Any], metadata: dict[str, str] | None = None) -> None:
    """Write NumPy arrays as a safetensors file."""
    import numpy as np
    from safetensors.numpy import save

    # safetensors writes an array's memory as it lies, whatever its strides.
    write_bytes(
        path, save({name: np.require(array, requirements="C") for name, array in arrays.items()}, metadata)
    )
