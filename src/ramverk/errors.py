"""The errors that ramverk raises on purpose. Each message gives the cause and, where there is one, the remedy."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike


class RamverkError(Exception):
    """The base of them all. The command line prints these without a traceback."""


class InputError(RamverkError):
    """A file or value that cannot be used."""

    @classmethod
    def at(cls, path: str | PathLike[str], line: int | None, problem: str) -> "InputError":
        return cls(f"{path}, line {line}: {problem}" if line else f"{path}: {problem}")


class NotFoundError(RamverkError, LookupError):
    """A frame, sense or other name that does not exist."""

    @classmethod
    def among(cls, kind: str, name: str, known: Iterable[str]) -> "NotFoundError":
        spellings = {candidate.casefold(): candidate for candidate in known}
        close = [spellings[match] for match in difflib.get_close_matches(name.casefold(), spellings)]
        return cls(
            f"There is no {kind} {name!r}." + (f" Did you mean {' or '.join(close)}?" if close else "")
        )


class MissingDependencyError(RamverkError):
    """A resource, model or optional library that is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional library into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingDependencyError(
            f"This needs {error.name}, which is not installed. "
            f'In your ramverk checkout, run: pip install ".[{extra}]"'
        ) from error
