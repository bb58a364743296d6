"""Threads for C++ calls, with results in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")


class Workers:
    """Stages that feed each other may share one, and then use no more threads together."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads) if threads > 1 else None

    def run(self, tasks: Iterable[Callable[[], Result]]) -> Iterator[Result]:
        if self._pool is None:
            yield from (task() for task in tasks)
            return
        pending: deque[Future[Result]] = deque()
        for task in tasks:
            pending.append(self._pool.submit(task))
            if len(pending) > 4 * self.threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
