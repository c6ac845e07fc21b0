"""The `ramverk` command. Each module adds its commands, and imports the heavy libraries only when one runs."""

import logging
import sys

from ramverk.cli import data, evaluate_parser, lexicon_experiments, parse, roles, suggest, train, vectors
from ramverk.cli.groups import app
from ramverk.errors import RamverkError
from ramverk.progress import notices

__all__ = [
    "app",
    "data",
    "evaluate_parser",
    "lexicon_experiments",
    "main",
    "parse",
    "roles",
    "suggest",
    "train",
    "vectors",
]


def main() -> None:
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    try:
        app()
    except RamverkError as error:
        sys.exit(f"ramverk: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"ramverk: {place}{error.strerror or error}")
