"""Where the answer to a question about a corpus goes."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from ramverk.errors import InputError
from ramverk.progress import notices

if TYPE_CHECKING:
    from ramverk.corpus.answers import Answer

_ROWS_SHOWN = 20


class Format(StrEnum):
    PRETTY = "pretty"
    JSONL = "jsonl"
    CSV = "csv"


class TableOutput:
    """Made before the work, so that a bad choice is refused at once."""

    def __init__(
        self, path: Path | None, format: Format | None, excel: bool, top: int | None, *inputs: Path | None
    ) -> None:
        self._path, self._excel = None if str(path) == "-" else path, excel
        suffix = path.suffix.lower() if path else ""
        if self._path and (self._path.is_dir() or suffix in (".xlsx", ".tsv", ".gz", ".xz", ".bz2")):
            raise InputError.at(self._path, None, "cannot be written. Give -o a .csv, .jsonl or .txt file.")
        if (
            path
            and path.is_file()
            and any(other and other.exists() and path.samefile(other) for other in inputs)
        ):
            raise InputError.at(path, None, "is an input too. Write to another file.")
        by_suffix = {".csv": Format.CSV, ".jsonl": Format.JSONL}
        self._format = format or by_suffix.get(suffix, Format.CSV if excel else Format.PRETTY)
        self.top = (
            _ROWS_SHOWN if top is None and self._format == Format.PRETTY and not self._path else top or None
        )

    def write(self, answer: "Answer", lines: Iterable[str] | None = None) -> None:
        from ramverk.corpus import display
        from ramverk.corpus.job import is_stream
        from ramverk.files import write_bytes

        if self._format == Format.PRETTY:
            content = "".join(
                f"{line}\n" for line in (lines or display.table(answer) if answer else ())
            ).encode()
        else:
            content = answer.to_csv(excel=self._excel) if self._format == Format.CSV else answer.to_jsonl()
        if self._path is None:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        elif is_stream(self._path):
            with self._path.open("ab") as stream:
                stream.write(content)
        else:
            write_bytes(self._path, content)
        if not answer:
            notices.info("Nothing was found.")
        elif len(answer) < answer.total:
            notices.info("%s of %s rows. --top 0 gives them all.", f"{len(answer):,}", f"{answer.total:,}")
