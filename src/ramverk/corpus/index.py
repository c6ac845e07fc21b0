"""Annotated sentences in a DuckDB database, with a table each for sentences, frames and roles."""

import hashlib
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ramverk.annotation import Sentence
from ramverk.corpus.collation import jsonl_sentence
from ramverk.corpus.inputs import Inputs
from ramverk.corpus.pieces import JsonLine, Piece
from ramverk.corpus.readers import Reading
from ramverk.errors import InputError, needs_extra
from ramverk.files import StrPath, replacing
from ramverk.progress import notices, progress_bar
from ramverk.resources import cache
from ramverk.tokens import normalise

with needs_extra("corpus"):
    import duckdb

FORMAT = 1
SUFFIX = ".duckdb"
TABLES = {
    "sentences": "sentence BIGINT, id VARCHAR, document VARCHAR, text VARCHAR, words INTEGER, parser VARCHAR, "
    "metadata JSON",
    "frames": "instance BIGINT, sentence BIGINT, frame VARCHAR, target VARCHAR, lemma VARCHAR, sense VARCHAR, "
    "score DOUBLE, negated BOOLEAN, first INTEGER, last INTEGER",
    "roles": "instance BIGINT, role VARCHAR, filler VARCHAR, head VARCHAR, words VARCHAR, score DOUBLE",
}
_BYTES_AT_ONCE = 32 << 20
_OWN_FIELDS = ("id", "document", "start", "text", "tokens", "frames", "parser", "given")
_WORD = re.compile(r"\w+")
_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_encode_lines = msgspec.json.Encoder().encode_lines


def connect(source: StrPath) -> "duckdb.DuckDBPyConnection":
    """The index of a file or folder, which is built in the cache folder if need be; or a saved index."""
    path = Path(source)
    if path.suffix.lower() == SUFFIX:
        return _opened(path)
    if not (path.is_file() or path.is_dir()):
        raise InputError.at(path, None, "is not a file or folder. Give the output of ramverk parse -o.")
    states = [(str(file.resolve()), file.stat()) for file in Inputs([path], Reading(), annotated=True).files]
    stamp = _digest((FORMAT, [(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in states]))
    name = f"index-{_digest(str(path.resolve()))}"
    index = cache.folder() / f"{name}-{stamp}{SUFFIX}"
    if index.is_file():
        try:
            return _opened(index)
        except InputError:
            notices.info("The index of %s was damaged.", path)
    for stale in index.parent.glob(f"{name}-*{SUFFIX}"):
        stale.unlink(missing_ok=True)
    notices.info("Indexing %s, which is done once.", path)
    build([path], index)
    return _opened(index)


def build(sources: Sequence[StrPath], path: Path) -> None:
    """From any of the annotation formats. Memory stays flat, since rows go in a few megabytes at a time."""
    inputs = Inputs(sources, Reading(), annotated=True, output=path)
    with (
        replacing(path) as draft,
        tempfile.TemporaryDirectory(prefix=".ramverk-", dir=draft.parent) as scratch,
        progress_bar("Indexing", inputs.size()) as advance,
    ):
        try:
            with _connection(Path(scratch, "index"), read_only=False) as database:
                loader, position = _Loader(database, Path(scratch, "rows.jsonl")), 0
                for batch in inputs.batches():
                    loader.add(_sentences(msgspec.msgpack.decode(batch.content, type=list[Piece])))
                    advance(batch.position - position)
                    position = batch.position
                loader.finish()
        except duckdb.Error as error:
            raise InputError.at(path, None, f"could not be written ({error}).") from error
        Path(scratch, "index").replace(draft)


def search_key(text: str) -> str:
    """Words as they are matched: whatever their case, composition and soft hyphens."""
    return (
        text if unicodedata.is_normalized("NFC", text) and text.isprintable() else normalise(text)
    ).lower()


def _search_words(text: str) -> str:
    return f" {' '.join(_WORD.findall(search_key(text)))} "


class _Loader:
    def __init__(self, database: Any, file: Path) -> None:
        self._database, self._file = database, file
        self._pending = {table: bytearray() for table in TABLES}
        self._sentences = self._instances = 0
        self._fields: dict[str, object] = {}
        for table, columns in TABLES.items():
            database.execute(f"CREATE TABLE {table} ({columns})")

    def add(self, sentences: Iterator[Sentence]) -> None:
        rows: dict[str, list[Any]] = {table: [] for table in TABLES}
        for sentence in sentences:
            self._sentences += 1
            number, text, extra = self._sentences, sentence.text, sentence.extra
            self._fields.update(dict.fromkeys(extra))
            words = sum([text[start : start + 1].isalnum() for start, _ in sentence.tokens or ()])
            words = words if sentence.tokens else len(text.split())
            row = _Sentence(
                number, sentence.id, sentence.document, text, words, sentence.parser, extra or None
            )
            rows["sentences"].append(row)
            for found in sentence.frames:
                self._instances += 1
                first, last = min(found.target).start, max(found.target).end
                facts = search_key(found.lemma or found.text), found.sense, found.score, found.negated
                rows["frames"].append(
                    _Frame(self._instances, number, found.frame, found.text, *facts, first, last)
                )
                rows["roles"] += [
                    _Role(
                        self._instances,
                        r.name,
                        r.text,
                        search_key(r.head or r.text),
                        _search_words(r.text),
                        r.score,
                    )
                    for r in found.roles
                    if r.spans
                ]
        for table, found_rows in rows.items():
            self._pending[table] += _encode_lines(found_rows)
            if len(self._pending[table]) > _BYTES_AT_ONCE:
                self._insert(table)

    def finish(self) -> None:
        for table in TABLES:
            self._insert(table)
        self._database.execute(
            "CREATE TABLE about AS SELECT ? AS format, ?::VARCHAR[] AS fields, "
            "(SELECT list(DISTINCT frame ORDER BY frame) FROM frames) AS frames, "
            "(SELECT list(DISTINCT role ORDER BY role) FROM roles) AS roles",
            [FORMAT, list(self._fields)],
        )

    def _insert(self, table: str) -> None:
        if content := self._pending[table]:
            self._file.write_bytes(content)
            columns = ", ".join("'{}': '{}'".format(*column.split()) for column in TABLES[table].split(", "))
            self._database.execute(
                f"INSERT INTO {table} SELECT * FROM read_json(?, format = 'newline_delimited', "
                f"maximum_object_size = {max(len(content), 1 << 24)}, columns = {{{columns}}})",
                [re.sub(r"[*?\[]", r"[\g<0>]", str(self._file))],
            )
            content.clear()


_Sentence, _Frame, _Role = (
    msgspec.defstruct(table, [column.split()[0] for column in columns.split(", ")], gc=False)
    for table, columns in TABLES.items()
)


def _sentences(pieces: list[Piece]) -> Iterator[Sentence]:
    for piece in pieces:
        if isinstance(piece, JsonLine) and (sentence := _quickly(piece.content)):
            yield sentence
        else:
            yield from piece.sentences(annotated=True)


def _quickly(line: str) -> Sentence | None:
    """None for a line that needs the careful reader, if only to say what is wrong with it."""
    try:
        sentence = jsonl_sentence(line)
        fields = _decode_fields(line)
    except (msgspec.DecodeError, InputError, RecursionError):
        return None
    sentence.extra = {name: value for name, value in fields.items() if name not in _OWN_FIELDS}
    return sentence if all(found.text for found in sentence.frames) else None


def _connection(path: Path, *, read_only: bool) -> "duckdb.DuckDBPyConnection":
    settings: dict[str, Any] = {"autoinstall_known_extensions": False}
    settings |= {"enable_external_access": False} if read_only else {"memory_limit": "1GB", "threads": 2}
    database = duckdb.connect(str(path.absolute()), read_only=read_only, config=settings)
    database.execute("SET enable_progress_bar = false")
    return database


def _opened(path: Path) -> "duckdb.DuckDBPyConnection":
    try:
        database = _connection(path, read_only=True)
        [(format,)] = database.execute("SELECT format FROM about").fetchall()
    except duckdb.Error as error:
        raise InputError.at(path, None, "is not an index. Make one with ramverk index.") from error
    if format > FORMAT:
        raise InputError.at(path, None, "was made by a later ramverk. Upgrade to use it.")
    return database


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()
