"""Long lists are worked through in batches, on all cores: NumPy and SciPy release the interpreter."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits

from ramverk.machine import cores
from ramverk.progress import progress_bar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 8


def in_batches(
    work: Callable[[Sequence[Item]], Result], items: Sequence[Item], description: str, size: int = 2048
) -> Iterator[Result]:
    """The results in order. Only a few wait to be taken, so memory does not grow with the list."""
    if len(items) <= size:
        yield from [work(items)] if items else []
        return
    threads = min(cores(), _MOST_THREADS)
    waiting: deque[Future[Result]] = deque()
    with (
        threadpool_limits(1),
        ThreadPoolExecutor(threads) as pool,
        progress_bar(description, len(items)) as advance,
    ):
        for first in range(0, len(items), size):
            waiting.append(pool.submit(work, items[first : first + size]))
            if len(waiting) > threads:
                yield waiting.popleft().result()
                advance(size)
        while waiting:
            yield waiting.popleft().result()
