"""Work on all cores. The engine lets go of the GIL, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def count_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


@contextmanager
def thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    """A pool that drops its waiting work when left, so that Ctrl-C takes effect."""
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def on_threads(work: Callable[[Item], Result], items: Sequence[Item], threads: int) -> list[Result]:
    """Map `work` over the items on a pool of threads.

    A single thread is the caller's own, so that this also runs where none can be started.
    """
    if min(threads, len(items)) <= 1:
        return [*map(work, items)]
    with thread_pool(threads) as pool:
        return [*pool.map(work, items)]
