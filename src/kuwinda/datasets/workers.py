"""Has shards made on this machine's threads or on a cluster, and keeps their order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..errors import KuwindaError
from ..system.threads import count_cores, thread_pool
from .shards import Job, Shard, make_shard


class ShardWorkers(NamedTuple):
    """Threads or a cluster, behind one way to ask for shards."""

    submit: Callable[[Job, int, int], Any]  # `make_shard`, but it returns a future
    wait: Callable[[Any], Shard]  # for a future's result
    in_flight: int  # tasks at once, which bounds the memory
    task_cells: int  # the mazes do not depend on it

    def results(
        self, job: Job, first: int, wanted: int
    ) -> Generator[tuple[Shard, int], None, None]:
        """Yield the collection from `first`, without end: each part, and the next one's start."""
        most = max(1, min(self.task_cells // job.cost, 2**16))
        size = min(most, wanted)
        pending: deque[tuple[Any, int]] = deque()
        try:
            while True:
                # Only filters make it necessary to go past the wanted number.
                while not pending or (len(pending) < self.in_flight and wanted > 0):
                    pending.append((self.submit(job, first, size), first + size))
                    first, wanted = first + size, wanted - size
                future, after = pending.popleft()
                shard = self.wait(future)
                yield shard, after
                if wanted <= 0 and not pending:
                    size, wanted = most, 2**63
        finally:
            for future, _ in pending:
                future.cancel()


@contextmanager
def start_workers(threads: int | None, scheduler: str | None) -> Iterator[ShardWorkers]:
    if scheduler is None:
        threads = threads or count_cores()
        with thread_pool(threads) as pool:
            yield ShardWorkers(
                lambda *task: pool.submit(make_shard, *task), Future.result, threads + 1, 2**20
            )
        return
    if threads is not None:
        raise KuwindaError(
            "`threads` would do nothing with `scheduler`, whose workers have their own"
        )
    from .cluster import connected

    with connected(scheduler) as cluster:
        yield ShardWorkers(cluster.submit, cluster.wait, 2 * cluster.threads, 2**22)
