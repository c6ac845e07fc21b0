"""What a worker does with a batch: make sentences, parse them and write them. Bytes go in and bytes come out."""

import hashlib
import threading
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ramverk.annotation import Sentence
from ramverk.corpus.pieces import Piece
from ramverk.corpus.writers import Writer
from ramverk.errors import InputError, RamverkError
from ramverk.memory import without_collection
from ramverk.parse.model import DESCRIPTION, Given
from ramverk.resources.catalogue import RESOURCES, SWEFN
from ramverk.tokens import tokenize

if TYPE_CHECKING:
    from ramverk.parse.parser import Parser

_HASHED_WHOLE = 32 << 20
_ONE_AT_A_TIME = threading.Lock()
"""A Dask worker may have several threads, and a parser is for one."""


class Parsing(msgspec.Struct, frozen=True, kw_only=True):
    """The arguments of `ramverk.load`."""

    model: str = "fast"
    min_score: float | None = None
    framenet: str | None = None

    def fingerprint(self) -> str:
        """Differs if the model or the lexicons that it would get on this machine differ."""
        from ramverk.parse.parser import model_folder

        files = sorted(model_folder(self.model).iterdir())
        files += [
            path for kind in RESOURCES if not (kind is SWEFN and self.framenet) and (path := kind.path())
        ]
        if self.framenet:
            files += [Path(self.framenet), *sorted(Path(self.framenet).glob("**/frame/*.xml"))]
        digest = hashlib.sha256()
        for file in filter(Path.is_file, files):
            with file.open("rb") as stream:
                digest.update(stream.read(_HASHED_WHOLE) + str(file.stat().st_size).encode())
        return digest.hexdigest()

    def needs_pytorch(self) -> bool:
        from ramverk.parse.parser import model_folder

        try:
            description = msgspec.json.decode(
                (model_folder(self.model) / DESCRIPTION).read_bytes(), type=_Heading
            )
        except msgspec.DecodeError:
            return False  # loading it will say what is wrong
        return bool(description.shape.get("encoder"))


class _Heading(msgspec.Struct):
    shape: dict[str, object] = {}


class Task(msgspec.Struct, frozen=True, kw_only=True):
    """What is the same for all of a job's batches."""

    parsing: Parsing | None
    """None converts the input and parses nothing."""
    given: Given | None = None
    writer: Writer
    stop_at_problem: bool = True


class Tally(msgspec.Struct):
    sentences: int = 0
    tokens: int = 0
    parser: str | None = None
    problems: list[tuple[str, str]] = []
    """Files, each with a message about something in it that was left out."""
    losses: dict[str, int] = {}
    """What the output format cannot hold, and in how many sentences."""


class Result(msgspec.Struct):
    output: bytes
    tally: Tally
    error: str | None = None
    """Why the job cannot go on."""


def work(task: bytes, batch: bytes) -> bytes:
    try:
        with _ONE_AT_A_TIME:
            result = _result(msgspec.msgpack.decode(task, type=Task), batch)
    except (RamverkError, OSError) as error:
        result = Result(b"", Tally(), str(error))
    return msgspec.msgpack.encode(result)


@lru_cache(1)
def parser_for(parsing: Parsing) -> "Parser":
    """Loaded once a process, to run on one thread: that is fastest for the whole, and rounds the same everywhere."""
    from threadpoolctl import threadpool_limits

    from ramverk.parse.parser import DEFAULT_MIN_SCORE, load

    min_score = DEFAULT_MIN_SCORE if parsing.min_score is None else parsing.min_score
    parser = load(parsing.model, min_score=min_score, framenet=parsing.framenet)
    threadpool_limits(1)
    if parsing.needs_pytorch():
        import torch

        torch.set_num_threads(1)
    return parser


@without_collection()
def _result(task: Task, batch: bytes) -> Result:
    tally = Tally()
    sentences = list(_sentences(task, msgspec.msgpack.decode(batch, type=list[Piece]), tally))
    if task.parsing is None:
        tally.losses = dict(Counter(lost for found in sentences for lost in task.writer.losses(found)))
    elif sentences:
        sentences = parser_for(task.parsing).parse_sentences(sentences, given=task.given)
        tally.parser = sentences[0].parser
    tally.sentences, tally.tokens = len(sentences), sum(len(found.tokens or ()) for found in sentences)
    return Result(task.writer.body(sentences), tally)


def _sentences(task: Task, pieces: list[Piece], tally: Tally) -> Iterator[Sentence]:
    for piece in pieces:
        try:
            for sentence in piece.sentences(annotated=bool(task.given) or task.parsing is None):
                if task.given == Given.FRAMES and not all(found.frame for found in sentence.frames):
                    problem = 'a target has no "frame". Add it, or use --given targets.'
                    raise InputError.at(piece.file, getattr(piece, "line", None), problem)
                if task.parsing is None and sentence.tokens is None:
                    sentence.tokens = tokenize(sentence.text)
                yield sentence
        except InputError as error:
            tally.problems.append((piece.file, str(error)))
            if task.stop_at_problem:
                return
