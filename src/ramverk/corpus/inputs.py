"""All of a job's input, as batches of pieces. A batch depends on the input alone, never on the machine."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from ramverk.corpus import readers
from ramverk.corpus.choices import INPUT_SUFFIXES
from ramverk.corpus.pieces import Failure, Piece
from ramverk.corpus.readers import Reading
from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix
from ramverk.formats.text_input import TextInput, open_input
from ramverk.progress import notices
from ramverk.sentences import UNNAMED

BATCH_CHARACTERS = 80_000
"""Long enough to fill the network's batches, and short enough to share the last ones evenly."""
_PIECES_A_BATCH = 2_000
_FILES_SAMPLED = 200
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "annotation.conf")
PARTIAL = ".partial"


class Batch(NamedTuple):
    content: bytes
    """The pieces, as MessagePack."""
    position: int
    """How many bytes of the files on disk had been read at its end."""


class Inputs:
    def __init__(
        self,
        paths: Iterable[StrPath],
        reading: Reading,
        *,
        text: str | None = None,
        annotated: bool = False,
        output: Path | None = None,
    ) -> None:
        """With `annotated`, the frames in the files matter. `output` is never read, though it lie in a folder."""
        if reading.encoding:
            try:
                io.TextIOWrapper(io.BytesIO(), codecs.lookup(reading.encoding).name)
            except LookupError as error:
                raise InputError(
                    f"There is no encoding {reading.encoding!r}. Try cp1252 or utf-16."
                ) from error
        self._reading, self._text, self.annotated = reading, text, annotated
        self.files = [file for path in map(Path, paths) for file in self._expanded(path, output)]
        self._done = 0
        self._open: TextInput | None = None

    def size(self) -> int | None:
        """In bytes on disk, unless there is a pipe."""
        return sum(map(_size, self.files)) if all(map(Path.is_file, self.files)) else None

    def batches(self) -> Iterator[Batch]:
        held: list[Piece] = []
        size = 0
        for piece in self._pieces():
            held.append(piece)
            size += piece.size()
            if size >= BATCH_CHARACTERS or len(held) >= _PIECES_A_BATCH:
                position = self._done + (self._open.position() if self._open else 0)
                yield Batch(msgspec.msgpack.encode(held), position)
                held, size = [], 0
        if held:
            yield Batch(msgspec.msgpack.encode(held), self._done)

    def metadata_names(self, first: Batch | None) -> list[str]:
        """The fields carried by the first batch, and by the beginning of each file that may have other ones."""
        sample = msgspec.msgpack.decode(first.content, type=list[Piece]) if first else []
        structured = (
            file for file in self.files[1:] if plain_suffix(file) in INPUT_SUFFIXES and file.is_file()
        )
        notices.disabled = True  # they are given when the file is read in earnest
        try:
            for file in islice(structured, _FILES_SAMPLED):
                with suppress(InputError), open_input(file, _name(file), self._reading.encoding) as source:
                    sample += islice(readers.read(source, file, self._reading, annotated=self.annotated), 1)
        finally:
            notices.disabled = False
        names: dict[str, object] = {}
        for piece in sample:
            with suppress(InputError):
                names |= next((found.extra for found in piece.sentences(annotated=self.annotated)), {})
        return list(names)

    def _pieces(self) -> Iterator[Piece]:
        if self._text is not None:
            yield from readers.text_pieces(UNNAMED, io.StringIO(self._text, newline=""), self._reading)
        for file in self.files:
            try:
                with open_input(file, _name(file), self._reading.encoding) as self._open:
                    yield from readers.read(self._open, file, self._reading, annotated=self.annotated)
            except InputError as error:
                yield Failure(_name(file), _printable(str(error)))
            self._done, self._open = self._done + _size(file), None

    def _expanded(self, path: Path, output: Path | None) -> list[Path]:
        """A folder stands for the files under it, in the order of their names."""
        if not path.is_dir():
            if str(path) != "-" and not path.exists():
                raise InputError.at(path, None, "does not exist. To parse text as it stands, use --text.")
            if output and output.is_file() and path.is_file() and output.samefile(path):
                raise InputError.at(output, None, "is an input too. Write to another file.")
            return [path]
        files, written = [], output and output.resolve()
        unlisted: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unlisted.append):
            folders[:] = [name for name in folders if _is_content(name)]
            files += [Path(folder, name) for name in names if _is_content(name)]
        files += [Path(error.filename) for error in unlisted]  # to be reported in their turn
        # A brat document is a .txt and a .ann, and only one of them is to be read.
        texts = {file.with_suffix(".txt") for file in files if file.suffix == ".ann"}
        files = [file for file in files if (file not in texts if self.annotated else file.suffix != ".ann")]
        if written:
            files = [file for file in files if file.name != written.name or file.resolve() != written]
        if not files:
            raise InputError.at(path, None, "is a folder with no files to read.")
        return sorted(files)


def _is_content(name: str) -> bool:
    """Not hidden, not a lock of Office's, and not the makings of an unfinished job."""
    return not (name.startswith((".", "~$")) or name.endswith(PARTIAL) or name.lower() in _SYSTEM_FILES)


def _name(file: Path) -> str:
    return "stdin" if str(file) == "-" else _printable(file.as_posix())


def _printable(text: str) -> str:
    """A file's name need not be valid Unicode."""
    return text.encode(errors="backslashreplace").decode()


def _size(file: Path) -> int:
    return file.stat().st_size if file.is_file() else 0
