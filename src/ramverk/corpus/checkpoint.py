"""An unfinished output, in a folder beside the file that it will become.

`output` grows a batch at a time. For each batch, `journal` has a checksum of what went in and of what came out.
A later run keeps the batches for which both still hold, so it needs no trust in clocks, names or the disk.
"""

import hashlib
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from ramverk.corpus.inputs import PARTIAL, Batch
from ramverk.corpus.work import Result, Tally
from ramverk.errors import InputError

_FORMAT = b"1"
_SECONDS_FOR_LOCK = 2
"""The workers of a killed job hold it for a moment longer."""
_OWN_FILES = {"lock", "journal", "output", "collated"}


class _Entry(msgspec.Struct, array_like=True):
    input: str
    length: int
    checksum: int
    tally: Tally


class Checkpoint:
    def __init__(self, folder: Path, output: FileIO, journal: FileIO, job: bytes, start: bytes) -> None:
        self.folder, self._output, self._journal = folder, output, journal
        self._job, self._start = hashlib.sha256(_FORMAT + job + start).digest(), start
        self._kept_output = self._kept_journal = 0
        self._is_appending = False
        self.may_recall = os.fstat(journal.fileno()).st_size > 0 and output.read(len(start)) == start
        if self.may_recall:
            self._kept_output = len(start)

    def recall(self, batch: Batch) -> Result | None:
        """The next batch's result, if an earlier run finished it. After one None, it is not to be asked again."""
        line = self._journal.readline() if self.may_recall else b""
        try:
            entry = msgspec.json.decode(line, type=_Entry)
        except msgspec.DecodeError:
            return None
        if not line.endswith(b"\n") or entry.input != self._digest(batch):
            return None
        output = self._output.read(entry.length)
        if len(output) != entry.length or zlib.crc32(output) != entry.checksum:
            return None
        self._kept_output, self._kept_journal = self._output.tell(), self._journal.tell()
        return Result(output, entry.tally)

    def record(self, batch: Batch, result: Result) -> None:
        self._cut()
        entry = _Entry(self._digest(batch), len(result.output), zlib.crc32(result.output), result.tally)
        _write(self._output, result.output)
        _write(self._journal, msgspec.json.encode(entry) + b"\n")

    def complete(self, end: bytes) -> Path:
        """The whole output, safely on disk and ready to be moved."""
        self._cut()
        _write(self._output, end)
        os.fsync(self._output.fileno())
        self._output.close()
        return self.folder / "output"

    def _cut(self) -> None:
        """Drop what was not recalled. It is put off until now, so that a mistyped command destroys nothing."""
        if not self._is_appending:
            for file, length in ((self._journal, self._kept_journal), (self._output, self._kept_output)):
                file.seek(length)
                file.truncate()
            if not self._kept_output:
                _write(self._output, self._start)
            self._is_appending = True

    def _digest(self, batch: Batch) -> str:
        return hashlib.sha256(self._job + batch.content).hexdigest()[:32]


def folder_for(path: Path) -> Path:
    return path.with_name(path.name + PARTIAL)


@contextmanager
def open_checkpoint(path: Path, job: bytes, start: bytes) -> Iterator[Checkpoint]:
    """The folder is removed when the block succeeds, or if no batch was finished."""
    folder = folder_for(path)
    if folder.exists() and not (folder.is_dir() and {file.name for file in folder.iterdir()} <= _OWN_FILES):
        raise InputError.at(folder, None, "is in the way of the unfinished output. Move it, or change -o.")
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / "lock", timeout=_SECONDS_FOR_LOCK))
        except Timeout as error:
            raise InputError.at(path, None, "is being written by another ramverk. Wait for it.") from error
        is_done = False
        try:
            for name in ("output", "journal"):
                (folder / name).touch()
            with FileIO(folder / "output", "r+") as output, FileIO(folder / "journal", "r+") as journal:
                yield Checkpoint(folder, output, journal, job, start)
            is_done = True
        finally:
            if is_done or not (folder / "journal").exists() or not (folder / "journal").stat().st_size:
                stack.close()
                shutil.rmtree(folder, ignore_errors=True)


def _write(file: FileIO, content: bytes) -> None:
    """Unbuffered, so that a full disk is met here and leaves nothing to flush."""
    rest = memoryview(content)
    while rest:
        rest = rest[file.write(rest) :]
