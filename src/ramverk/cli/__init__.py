"""The `ramverk` command. Each module adds its commands, and imports the heavy libraries only when one runs."""

import io
import logging
import os
import sys

from ramverk.cli import (
    corpus,
    data,
    evaluate_parser,
    export,
    lexicon_experiments,
    parse,
    reviewing,
    roles,
    serve,
    suggest,
    train,
    vectors,
)
from ramverk.cli.groups import app
from ramverk.errors import RamverkError
from ramverk.progress import notices

__all__ = [
    "app",
    "corpus",
    "data",
    "evaluate_parser",
    "export",
    "lexicon_experiments",
    "main",
    "parse",
    "reviewing",
    "roles",
    "serve",
    "suggest",
    "train",
    "vectors",
]


def main() -> None:
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # Typer makes a failure of it
            _drop_output()
        else:
            raise
    except BrokenPipeError:
        _drop_output()
    except RamverkError as error:
        sys.exit(f"ramverk: {error}")
    except OSError as error:
        _drop_output()
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"ramverk: {place}{error.strerror or error}")


def _drop_output() -> None:
    """Nobody reads it, as after `| head`, or it has no room. Python would try again at exit, and complain."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
