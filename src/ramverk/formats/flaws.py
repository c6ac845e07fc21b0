"""Reporting the flawed entries of a file that is read all the same."""

import logging
from types import TracebackType
from typing import Self

from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.progress import notices

SHOWN = 10


class Flaws:
    """Collects flaws, and reports the first few once the file is read; all, if notices are at debug level."""

    def __init__(self, path: StrPath) -> None:
        self.path = path
        self.found: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is not None:
            return
        shown = len(self.found) if notices.isEnabledFor(logging.DEBUG) else SHOWN
        for flaw in self.found[:shown]:
            notices.warning("%s", flaw)
        if rest := self.found[shown:]:
            notices.warning(
                "%s: %d more flaws. `ramverk data check FILE` lists them all.", self.path, len(rest)
            )

    def add(self, line: int | None, problem: str) -> None:
        self.found.append(str(InputError.at(self.path, line, problem)))
