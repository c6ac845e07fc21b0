"""The parser, in processes of its own, so that no text however long holds up the pages."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path

import msgspec

from ramverk.annotation import Sentence
from ramverk.formats import jsonl
from ramverk.parse.model import Given
from ramverk.parse.parser import Parser, load
from ramverk.resources.reviews import read_lexicon
from ramverk.review.log import Log
from ramverk.review.records import Kind

_LONG_TEXT = 20_000


class ParserProcesses:
    """One for long texts and one for the rest, each started when first needed. Results come as JSON."""

    def __init__(self, database: Path, model: str) -> None:
        self._source = database, model
        self._pools: dict[bool, ProcessPoolExecutor] = {}
        self._lock = threading.Lock()

    def parse(self, text: str, min_score: float) -> Future[bytes]:
        return self._submit(text, min_score, is_long=len(text) > _LONG_TEXT)

    def draft(self, sentence: Sentence) -> Future[bytes]:
        """The roles of the sentence's frames."""
        return self._submit(sentence, 0, is_long=False)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def _submit(self, job: str | Sentence, min_score: float, is_long: bool) -> Future[bytes]:
        with self._lock:
            if pool := self._pools.get(is_long):
                try:
                    return pool.submit(_run, *self._source, job, min_score)
                except BrokenProcessPool:
                    pool.shutdown()
            pool = self._pools[is_long] = ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _begin, (is_long,)
            )
            return pool.submit(_run, *self._source, job, min_score)


@cache
class _Worker:
    """Loads the parser anew when the review has changed what it needs."""

    def __init__(self, database: Path, model: str) -> None:
        self._log, self._model = Log(database), model
        self._lexicon = read_lexicon(self._log)
        self._parser: Parser | None = None
        self._changed: set[str] = set()

    def parser(self, min_score: float, needs: set[str]) -> Parser:
        entries = self._log.entries(self._lexicon.version)
        self._lexicon.apply(entries)
        self._changed |= {entry.change.kind for entry in entries}
        if self._parser is None or self._changed & needs:
            self._parser, self._changed = load(self._model, framenet=self._lexicon.framenet()), set()
        return Parser(self._parser.model, min_score=min_score)


def _run(database: Path, model: str, job: str | Sentence, min_score: float) -> bytes:
    worker = _Worker(database, model)
    if isinstance(job, str):
        sentences = worker.parser(min_score, {Kind.FRAME, Kind.UNIT}).parse(job)
        return msgspec.json.encode([jsonl.to_record(sentence) for sentence in sentences])
    (sentence,) = worker.parser(min_score, {Kind.FRAME}).parse_sentences([job], given=Given.FRAMES)
    return jsonl.to_line(sentence)


def _begin(gives_way: bool) -> None:
    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=end_with_server, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gives_way and hasattr(os, "nice"):
        os.nice(10)
