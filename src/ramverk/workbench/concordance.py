"""Sentences that use a word, from a corpus that is indexed once with SQLite's full-text search."""

import hashlib
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ramverk.annotation import Span
from ramverk.errors import InputError
from ramverk.files import StrPath, read_text, replacing
from ramverk.formats import conllu, sprakbanken
from ramverk.lexicon.saldo import search_key
from ramverk.progress import notices, tracked
from ramverk.resources import cache
from ramverk.sentences import split_lines
from ramverk.vectors.choices import CorpusFormat
from ramverk.vectors.training.sources import corpus_files, format_of
from ramverk.workbench.wordings import Wordings

LONGEST_SENTENCE = 600
_VERSION = 1
_CANDIDATES = 600
_IDEAL_WORDS = 12
_WELL_FORMED = re.compile(r"[A-ZÅÄÖ].*[a-zåäö][.!?]")
_CLUTTER = re.compile(r"[^\w\s,.!?-]|\d")
_LETTERS = re.compile(r"[^\W_]+")


class Hit(NamedTuple):
    text: str
    target: tuple[Span, ...]
    source: str


class Concordance:
    def __init__(self, paths: Iterable[StrPath]) -> None:
        """Files or folders of plain text, CoNLL-U or Språkbanken's XML."""
        self.files = [file.resolve() for file in corpus_files(paths)]
        if piped := [file for file in self.files if not file.is_file()]:
            raise InputError.at(piped[0], None, "a corpus cannot be read from a pipe. Save it as a file.")
        self._path = cache.folder() / f"sentences-{_digest(self.files).hex()}.db"
        stamp = _digest(
            [_VERSION, *((state.st_size, state.st_mtime_ns) for state in map(Path.stat, self.files))]
        )
        with suppress(sqlite3.Error), self._connected() as db:
            if db.execute("SELECT * FROM stamp").fetchall() == [(stamp,)]:
                return
        notices.info("Indexing the corpus. Later runs will find it in %s.", self._path)
        with replacing(self._path) as temporary, closing(sqlite3.connect(temporary)) as db, db:
            _index(db, self.files, stamp)

    def find(self, wordings: Wordings, count: int) -> list[Hit]:
        """The best first: in a form that is no other word's, whole, plain, and about twelve words long."""
        with self._connected() as db:
            rows = chain.from_iterable(_matching(db, forms) for forms in (wordings.certain, wordings.all))
            seen: set[str] = set()

            def hits() -> Iterator[Hit]:
                for text, file in rows:
                    if text not in seen and (target := wordings.find(text)):
                        seen.add(text)
                        yield Hit(text, target, self.files[file].name)

            return list(islice(hits(), count))

    def _connected(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{self._path.resolve().as_uri()}?mode=ro", uri=True))


def _matching(db: sqlite3.Connection, forms: list[tuple[str, ...]]) -> Iterable[tuple[str, int]]:
    terms = (" AND ".join(f'"{part}"' for part in _LETTERS.findall(" ".join(words))) for words in forms)
    if not (query := " OR ".join(f"({term})" for term in terms if term)):
        return ()
    found = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid LIMIT ?"
    return db.execute(
        f"SELECT text, file FROM sentences WHERE id IN ({found}) ORDER BY id", (query, _CANDIDATES)
    )


def _index(db: sqlite3.Connection, files: list[Path], stamp: bytes) -> None:
    db.create_function("search_key", 1, search_key)
    db.executescript(
        """PRAGMA journal_mode = OFF;
        CREATE TABLE stamp (value);
        CREATE TEMPORARY TABLE unsorted (id, text, file);
        CREATE TABLE sentences (id INTEGER PRIMARY KEY, text, file);
        CREATE VIRTUAL TABLE words USING fts5(
            text, content='', detail=none, columnsize=0, tokenize='unicode61 remove_diacritics 0')"""
    )
    rows = (
        (_rank(text), text, number)
        for number, file in enumerate(files)
        for text in (" ".join(sentence.split()) for sentence in _sentences(file))
        if len(text) <= LONGEST_SENTENCE
    )
    db.executemany("INSERT INTO unsorted VALUES (?, ?, ?)", tracked(rows, "Indexing sentences"))
    db.execute("INSERT OR IGNORE INTO sentences SELECT * FROM unsorted ORDER BY id")
    db.execute("INSERT INTO words (rowid, text) SELECT id, search_key(text) FROM sentences")
    db.execute("INSERT INTO stamp VALUES (?)", (stamp,))


def _sentences(file: Path) -> Iterator[str]:
    if (format := format_of(file)) != CorpusFormat.TEXT:
        read = conllu.read_tagged if format == CorpusFormat.CONLLU else sprakbanken.read_tagged
        yield from (sentence.text for sentence in read(file))
        return
    with read_text(file) as lines:
        for sentence in split_lines(lines):
            if "\0" in sentence.text:
                raise InputError.at(file, None, "is not UTF-8 text. Save it as UTF-8 and try again.")
            yield sentence.text


def _rank(text: str) -> int:
    """A row id that sorts good examples first, mixes the files, and is the same for a repeated sentence."""
    flaws = abs(text.count(" ") + 1 - _IDEAL_WORDS) // 4 + len(_CLUTTER.findall(text))
    flaws += 0 if _WELL_FORMED.fullmatch(text) else 6
    return min(flaws, 127) << 56 | int.from_bytes(_digest(text)[:7])


def _digest(value: object) -> bytes:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).digest()
