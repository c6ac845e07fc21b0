"""The word2vec formats, text and binary. fastText's `.vec` is the text one, and GloVe's lacks its header."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix, read_bytes, read_text
from ramverk.formats.compressed import replacing_compressed
from ramverk.formats.markup import head

MOST_DIMENSIONS = 65_536
_FLOAT = np.dtype("<f4")
_HEADER = re.compile(r"\s*(\d{1,12})[ \t]+(\d{1,12})\s*")
_NUMBERS_AS_TEXT = re.compile(r"[-+\d.,eE \t\r]+")
_LONGEST_WORD = 10_000

_Rows = Iterator[tuple[str, bytes]]


def read_vectors(path: StrPath) -> tuple[list[str], NDArray[np.float32]]:
    """The words and their matrix. The content tells text from binary."""
    header = _HEADER.fullmatch((head(path).splitlines() or [""])[0])
    size, dimensions = map(int, header.groups()) if header else (None, None)
    if dimensions is not None and not 0 < dimensions <= MOST_DIMENSIONS:
        raise InputError.at(
            path, 1, f"gives {dimensions} dimensions. From 1 to {MOST_DIMENSIONS:,} are read."
        )
    words, content = [], bytearray()
    is_binary = dimensions and _is_binary(path, dimensions)
    for word, row in _binary_rows(path, dimensions or 0) if is_binary else _text_rows(path, dimensions):
        words.append(word)
        content += row
    if not words:
        raise InputError.at(path, None, "holds no vectors.")
    if size is not None and size != len(words):
        problem = f"promises {size:,} words but has {len(words):,}. Get the file again, or mend that line."
        raise InputError.at(path, 1, problem)
    matrix = np.frombuffer(content, _FLOAT).reshape(len(words), -1)
    if (flawed := np.flatnonzero(~np.isfinite(matrix.sum(axis=1)))).size:
        raise InputError.at(path, None, f"the vector of {words[flawed[0]]!r} is not all numbers. Remove it.")
    return words, matrix


def write_vectors(words: list[str], matrix: NDArray[np.float32], path: StrPath) -> None:
    """Binary if the name ends in `.bin`, else text. A space in a word becomes `_`."""
    binary = plain_suffix(path) == ".bin"
    layout = " ".join(["%.9g"] * matrix.shape[1])  # nine digits give the same float32 back
    with replacing_compressed(path) as stream:
        stream.write(b"%d %d\n" % matrix.shape)
        for word, row in zip(words, matrix, strict=True):
            numbers = row.astype(_FLOAT).tobytes() if binary else (layout % tuple(row.tolist())).encode()
            stream.write(b"%b %b\n" % (re.sub(r"[ \t\r\n]", "_", word).encode(), numbers))


def _is_binary(path: StrPath, dimensions: int) -> bool:
    """The first vector is not written in digits, and what its floats would fill is not text either."""
    with read_bytes(path) as stream:
        beginning = stream.read(_LONGEST_WORD + 4 * dimensions).lstrip()
    first = beginning.partition(b"\n")[2].partition(b" ")[2]
    line = first.partition(b"\n")[0].decode(errors="replace")
    if _NUMBERS_AS_TEXT.fullmatch(line) and len(line.split()) == dimensions:
        return False
    floats = first[: 4 * dimensions + 1].decode(errors="ignore")
    has_odd_bytes = len(floats.encode()) < min(len(first), 4 * dimensions) or re.search("[\0-\x08]", floats)
    return bool(has_odd_bytes) or plain_suffix(path) == ".bin"


def _binary_rows(path: StrPath, dimensions: int) -> _Rows:
    with read_bytes(path) as stream:
        stream.readline()
        while word := _binary_word(stream).strip(b"\n"):
            row = stream.read(4 * dimensions)
            # The original tool cuts long words, even in the middle of a letter.
            text = word.decode(errors="replace")
            if len(row) < 4 * dimensions:
                raise InputError.at(path, None, f"ends in the vector of {text[:40]!r}. Get the file again.")
            yield text, row


def _binary_word(stream: BinaryIO) -> bytes:
    word = bytearray()
    while (byte := stream.read(1)) not in (b" ", b"") and len(word) < _LONGEST_WORD:
        word += byte
    return bytes(word)


def _text_rows(path: StrPath, dimensions: int | None) -> _Rows:
    with read_text(path) as stream:
        # Only spaces and tabs part the cells: a no-break space is a word in fastText's files.
        lines = ((number, line.replace("\t", " ").strip(" \n")) for number, line in enumerate(stream, 1))
        rows = ((number, list(filter(None, line.split(" ")))) for number, line in lines if line)
        first = next(rows, None)
        if first and dimensions is None:
            dimensions, rows = len(first[1]) - 1, chain([first], rows)  # type: ignore[assignment]
        for number, cells in rows:
            try:
                yield cells[0], _numbers(cells[1:], dimensions)
            except ValueError as error:
                problem = (
                    f"should be a word and {dimensions or 'its'} numbers, parted by spaces and with decimal "
                    f"points, but begins {' '.join(cells)[:50]!r} and has {len(cells) - 1} after the word. "
                    "Is it word vectors? A line of clusters is bits, word and count, parted by tabs."
                )
                raise InputError.at(path, number, problem) from error


def _numbers(cells: list[str], dimensions: int | None) -> bytes:
    if not cells or len(cells) != dimensions:
        raise ValueError
    return np.array(cells, _FLOAT).tobytes()
