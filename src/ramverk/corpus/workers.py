"""Running batches in this process or in worker processes, with the results in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

import msgspec

from ramverk import machine
from ramverk.corpus.inputs import Batch
from ramverk.corpus.work import Parsing, Result, Task, parser_for, work
from ramverk.errors import RamverkError, needs_extra

_MEMORY_WITH_PYTORCH = 2 << 30


class Workers(NamedTuple):
    submit: Callable[[bytes], Callable[[], bytes]]
    """Starts a batch, and gives the function that waits for its result."""
    ahead: Callable[[], int]
    """How many batches may be under way. This is what keeps memory flat."""

    def run(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Result]]:
        started: deque[tuple[Batch, Callable[[], bytes]]] = deque()
        for batch in batches:
            started.append((batch, self.submit(batch.content)))
            while len(started) >= self.ahead():
                yield _finished(*started.popleft())
        while started:
            yield _finished(*started.popleft())


def default_count(parsing: Parsing | None) -> int:
    """All the cores that this process may use; for a large model, those that memory allows, or one with a GPU."""
    cores = machine.cores()
    with suppress(OSError, ValueError):  # a container's share
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    if cores > 1 and parsing and parsing.needs_pytorch():
        with needs_extra("accurate"):
            import psutil
            import torch
        fitting = psutil.virtual_memory().available // _MEMORY_WITH_PYTORCH
        return 1 if torch.cuda.is_available() else max(1, min(cores, fitting))
    return cores


@contextmanager
def local_workers(task: Task, count: int) -> Iterator[Workers]:
    encoded = msgspec.msgpack.encode(task)
    if count <= 1:
        if task.parsing:
            parser_for(task.parsing)
        yield Workers(lambda batch: lambda: work(encoded, batch), lambda: 1)
        return
    context = _context(task.parsing)
    idle: SimpleQueue[Any] = SimpleQueue()
    processes, threads = [], ThreadPoolExecutor(count)
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, encoded), daemon=True)
            with _deaf_to_interrupts():
                process.start()
                processes.append(process)
            theirs.close()
            idle.put(ours)
        yield Workers(lambda batch: threads.submit(_exchange, idle, batch).result, lambda: 3 * count)
    finally:
        for process in processes:
            process.kill()
        threads.shutdown(cancel_futures=True)
        for process in processes:
            process.join()
            idle.get().close()


def _finished(batch: Batch, wait: Callable[[], bytes]) -> tuple[Batch, Result]:
    result = msgspec.msgpack.decode(wait(), type=Result)
    if result.error:
        raise RamverkError(result.error)
    return batch, result


def _context(parsing: Parsing | None) -> Any:
    """Where forking is safe, the model is loaded once and the workers share it. Elsewhere each loads its own."""
    if sys.platform == "linux" and not (parsing and parsing.needs_pytorch()):
        if parsing:
            parser_for(parsing)
        if threading.active_count() == 1:
            return multiprocessing.get_context("fork")
    elif parsing:
        from ramverk.resources import installed

        installed.morphology()  # or every worker would fill a cold cache, all at once
    return multiprocessing.get_context("spawn")


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Ctrl-C goes to the workers too. They inherit the block, and leave it to this process to end them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _exchange(idle: SimpleQueue[Any], batch: bytes) -> bytes:
    connection = idle.get()
    try:
        connection.send_bytes(batch)
        return connection.recv_bytes()
    except (EOFError, OSError) as error:
        raise RamverkError(
            "A worker process died, perhaps for lack of memory. Try fewer --workers."
        ) from error
    finally:
        idle.put(connection)


def _serve(connection: Any, task: bytes) -> None:
    gc.freeze()  # or the collector would write to, and so copy, every page shared with the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            connection.send_bytes(work(task, connection.recv_bytes()))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
