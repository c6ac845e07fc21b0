"""The append-only log, in one SQLite file. Threads and processes may share it."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import platformdirs

from ramverk.errors import InputError, NotFoundError, RamverkError
from ramverk.files import StrPath
from ramverk.review.records import Change, ConflictError, Entry, Kind

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"rmvk")
_NEVER = 2**62
_SCHEMA = (
    """CREATE TABLE actions (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, person TEXT NOT NULL,
        undoes INTEGER REFERENCES actions)""",
    """CREATE TABLE changes (
        id INTEGER PRIMARY KEY, action INTEGER NOT NULL REFERENCES actions, kind TEXT NOT NULL,
        frame TEXT NOT NULL, subject TEXT NOT NULL, value TEXT,
        score REAL, model TEXT, word TEXT, descriptor TEXT)""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
    "CREATE INDEX changes_by_action ON changes (action)",
    "CREATE INDEX changes_by_subject ON changes (subject, kind)",
    "CREATE INDEX changes_by_frame ON changes (frame, action)",
    *(
        f"CREATE TRIGGER no_{verb}_of_{table} BEFORE {verb} ON {table} "
        "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        for table in ("actions", "changes")
        for verb in ("update", "delete")
    ),
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_COLUMNS = ", ".join(Change._fields)
_ENTRIES = f"SELECT action, time, person, undoes, {_COLUMNS} FROM changes JOIN actions ON actions.id = action"


class StorageError(RamverkError):
    """The database cannot be read or written just now."""


def default_path() -> Path:
    """Not in RAMVERK_DATA, which may be read-only or shared."""
    return Path(platformdirs.user_data_dir("ramverk"), "review.db")


def is_database(path: StrPath) -> bool:
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\0"


class Log:
    def __init__(self, path: StrPath, *, create: bool = False) -> None:
        self.path = Path(path).resolve()
        is_new = not self.path.exists() or (self.path.is_file() and not self.path.stat().st_size)
        if is_new and not create:
            raise InputError.at(path, None, "there is no such review database. `ramverk serve` makes one.")
        if not is_new and not is_database(path):
            raise InputError.at(path, None, "is not a review database. Name another file.")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.RLock()
        with self._access():
            # Not in WAL mode: the one file then holds every commit, so a copy of it is complete.
            self._db = sqlite3.connect(self.path, timeout=10, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(create)
        except RamverkError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    @property
    def framenet(self) -> Path | None:
        """The framenet that is reviewed, unless it is the installed one."""
        rows = self._rows("SELECT value FROM settings WHERE name = 'framenet'")
        return Path(rows[0][0]) if rows and rows[0][0] else None

    @framenet.setter
    def framenet(self, path: Path | None) -> None:
        self._rows("REPLACE INTO settings VALUES ('framenet', ?)", path and str(path.resolve()))

    def entries(self, after: int = 0) -> list[Entry]:
        """Those of all later actions, the oldest first."""
        return self._entries("WHERE action > ? ORDER BY action, changes.id", after)

    def recent(self, count: int, *, before: int = _NEVER, about: str = "") -> list[Entry]:
        """The entries of the last actions, the newest first. `about` names a frame or a subject."""
        touching = "AND id IN (SELECT action FROM changes WHERE frame = ?3 OR subject = ?3)" if about else ""
        chosen = f"SELECT id FROM actions WHERE id < ?1 {touching} ORDER BY id DESC LIMIT ?2"
        values = (before, count, *filter(None, [about]))
        return self._entries(f"WHERE action IN ({chosen}) ORDER BY action DESC, changes.id", *values)

    def action(self, number: int) -> list[Entry]:
        if not (entries := self._entries("WHERE action = ? ORDER BY changes.id", number)):
            raise NotFoundError(f"There is no action {number} in the log.")
        return entries

    def latest(self, kind: str, subject: str, *, before: int = _NEVER) -> Entry | None:
        return self._last("kind = ? AND subject = ? AND action < ?", kind, subject, before)

    def append(self, person: str, changes: Sequence[Change], seen: Mapping[tuple[str, str], int]) -> int:
        """Log an action, and give its number once it is on the disk.

        `seen` has the last action that the person saw on a kind and subject, or 0. If there is a later
        one, nothing is logged.
        """
        with self._transaction():
            for (kind, subject), revision in seen.items():
                latest = self.latest(kind, subject)
                if latest and latest.action != revision:
                    raise ConflictError(f"{_told(latest)} Nothing was saved: look again, and decide anew.")
            return self._insert(person, changes, None)

    def undo(self, person: str, action: int) -> int:
        """Log an action that puts back what another one replaced."""
        same = "kind = ? AND frame = ? AND subject = ?"
        with self._transaction():
            restored = []
            for change in (entry.change for entry in self.action(action)):
                latest = self._last(same, *change[:3])
                if latest and latest.change.value != change.value:
                    raise ConflictError(f"{_told(latest)} Undo that first.")
                earlier = self._last(f"{same} AND action < ?", *change[:3], action)
                restored.append(earlier.change if earlier else change._replace(value=None))
            return self._insert(person, restored, action)

    def _prepare(self, create: bool) -> None:
        self._rows("PRAGMA synchronous = EXTRA")
        if create:
            with self._transaction():
                if not self._rows("SELECT 1 FROM sqlite_master"):
                    for statement in _SCHEMA:
                        self._db.execute(statement)
        if self._rows("PRAGMA application_id") != [(_APPLICATION_ID,)]:
            raise InputError.at(self.path, None, "is the database of another program. Name another file.")
        if self._rows("PRAGMA user_version")[0][0] > SCHEMA_VERSION:
            raise InputError.at(self.path, None, "was made by a later ramverk. Upgrade to open it.")

    def _insert(self, person: str, changes: Sequence[Change], undoes: int | None) -> int:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        action = self._db.execute(
            "INSERT INTO actions VALUES (NULL, ?, ?, ?)", (time, person, undoes)
        ).lastrowid
        assert action
        self._db.executemany(
            f"INSERT INTO changes (action, {_COLUMNS}) VALUES (?{', ?' * len(Change._fields)})",
            [(action, *change) for change in changes],
        )
        return action

    def _last(self, condition: str, *values: Any) -> Entry | None:
        # Left to itself, SQLite may walk all of a frame's changes.
        newest = f"SELECT max(id) FROM changes INDEXED BY changes_by_subject WHERE {condition}"
        return next(iter(self._entries(f"WHERE changes.id = ({newest})", *values)), None)

    def _entries(self, clauses: str, *values: Any) -> list[Entry]:
        rows = self._rows(f"{_ENTRIES} {clauses}", *values)
        return [Entry(row[0], row[1], row[2], row[3], Change._make(row[4:])) for row in rows]

    def _rows(self, statement: str, *values: Any) -> list[Any]:
        with self._access():
            return self._db.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._access(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _access(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                raise StorageError(f"{self.path}: {error}. Nothing was changed.") from error


def _told(entry: Entry) -> str:
    kind, frame, subject, value, *_ = entry.change
    if kind != Kind.UNIT:
        deed = f"{'saved' if value else 'removed'} this {kind}"
    else:
        deed = f"{value or 'took back a decision on'} {subject}" + (f" in {frame}" if frame else "")
    return f"{entry.person} {deed} at {entry.time[:16].replace('T', ' ')} UTC."
