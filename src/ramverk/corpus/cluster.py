"""Running batches on a Dask cluster. Only this process reads and writes files; the workers need just ramverk."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib.metadata import version

import msgspec

from ramverk.corpus.work import Parsing, Result, Tally, Task, parser_for, work
from ramverk.corpus.workers import Workers
from ramverk.errors import RamverkError, needs_extra
from ramverk.progress import notices

_SECONDS_TO_CONNECT = 15
_SECONDS_BETWEEN_COUNTS = 5


@contextmanager
def cluster_workers(task: Task, address: str) -> Iterator[Workers]:
    """Workers may come and go. Dask gives the batches of one that dies to the others."""
    with needs_extra("dask"):
        from distributed import Client, KilledWorker
    job = partial(_checked_work, msgspec.msgpack.encode(task), _setup(task.parsing))
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RamverkError(f"No Dask scheduler answers at {address} ({error}).") from error

    @lru_cache(1)
    def ahead(moment: float) -> int:
        return max(4, 4 * len(client.nthreads()))

    @contextmanager
    def explained() -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise RamverkError("Several Dask workers died on one batch. Give them more memory.") from error
        except Exception as error:  # Dask passes on whatever was raised anywhere in the cluster
            raise RamverkError(
                f"The Dask cluster at {address} failed ({error!r}). "
                "Check that it is up, and that ramverk is installed for its scheduler and workers."
            ) from error

    @explained()
    def submit(batch: bytes) -> Callable[[], bytes]:
        return explained()(client.submit(job, batch, pure=False).result)

    with client:
        if not client.nthreads():
            notices.info("Waiting for the cluster's first worker.")
        yield Workers(submit, explained()(lambda: ahead(time.monotonic() // _SECONDS_BETWEEN_COUNTS)))


def _setup(parsing: Parsing | None) -> str:
    return version("ramverk") + (parsing.fingerprint() if parsing else "")


@lru_cache(1)
def _complaint(task: bytes, setup: str) -> str | None:
    parser_for.cache_clear()  # an earlier job's model may have been replaced since
    try:
        if _setup(msgspec.msgpack.decode(task, type=Task).parsing) == setup:
            return None
    except RamverkError as error:
        return f"On a Dask worker: {error}"
    return (
        "A Dask worker has another ramverk, model or lexicon than this machine, and would give other results. "
        "Install the same version there, and set RAMVERK_DATA to the same resources."
    )


def _checked_work(task: bytes, setup: str, batch: bytes) -> bytes:
    if complaint := _complaint(task, setup):
        _complaint.cache_clear()  # it may be mended before the next job
        return msgspec.msgpack.encode(Result(b"", Tally(), complaint))
    return work(task, batch)
