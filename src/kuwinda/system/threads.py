"""Work on all cores. The engine lets go of the GIL, so threads are enough."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any


def count_cores() -> int:
    if sys.platform == "emscripten":  # a browser, where no thread can be started
        return 1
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


@contextmanager
def threaded_map(threads: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """Give a `map` that works on a pool of threads.

    A single thread is the caller's own, so that this also runs where none can be started.
    """
    if threads <= 1:
        yield map
    else:
        with thread_pool(threads) as pool:
            yield pool.map
