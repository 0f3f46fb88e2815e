"""Makes shards on a Dask cluster."""

import hashlib
import re
import time
from collections.abc import Iterator
from concurrent.futures import Executor, wait
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import KuwindaError, import_extra, warn
from ..messages import quoted
from ..system.threads import thread_pool
from .shards import Job, Shard, make_shard

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


@cache
def _code_digest() -> str:
    """Hash the source, ignoring line ends, since two checkouts may share a version number."""
    root = Path(__file__).parents[1]
    names = sorted(
        p.relative_to(root).as_posix() for p in root.rglob("*") if p.suffix in (".py", ".pxd")
    )
    code = b"".join((root / name).read_bytes().replace(b"\r", b"") for name in names)
    return hashlib.sha256(code).hexdigest()[:8]


def build() -> str:
    """Name this copy of Kuwinda by its version and a digest of its code."""
    from .. import __version__

    return f"{__version__}+{_code_digest()}"


def make_shard_if_same_build(theirs: str, job: Job, first: int, count: int) -> Shard:
    """Make a shard, unless this worker's code differs. A worker may join at any time."""
    if theirs != build():
        raise KuwindaError(
            "a worker has another version of Kuwinda, {worker} and not {ours}; "
            "install the same one everywhere, then run this again",
            worker=build(),
            ours=theirs,
        )
    return make_shard(job, first, count)


class Cluster:
    """A connection to Dask's workers, which make shards."""

    def __init__(self, address: str, client: Any, waiter: Executor) -> None:
        self._address, self._client, self._waiter = address, client, waiter
        self.threads = self._wait_for_threads()

    def submit(self, job: Job, first: int, count: int) -> Any:
        return self._client.submit(make_shard_if_same_build, build(), job, first, count)

    def wait(self, future: Any) -> Shard:
        """Wait for a shard, or fail if no worker is left. Dask itself would wait for ever."""
        result = self._waiter.submit(future.result)
        while not wait([result], timeout=1).done:
            self._wait_for_threads()
        shard: Shard = result.result()
        return shard

    def _wait_for_threads(self) -> int:
        """Count the workers' threads. If there are none, warn, and wait a while for some."""
        deadline = None
        while not (threads := sum(self._client.nthreads().values())):
            if deadline is None:
                deadline = time.monotonic() + WORKER_SECONDS
                warn(
                    "{address} has no workers, so waiting {seconds} seconds for one",
                    address=self._address,
                    seconds=WORKER_SECONDS,
                )
            if time.monotonic() > deadline:
                raise KuwindaError(
                    "the scheduler at {address} has no workers; start one, then run this again",
                    address=self._address,
                )
            time.sleep(0.2)
        return int(threads)


@contextmanager
def connected(scheduler: str) -> Iterator[Cluster]:
    """Connect to a Dask scheduler, and report the cluster's failures as `KuwindaError`."""
    distributed = import_extra("distributed", "a scheduler")
    if not re.fullmatch(r"((tcp|tls)://)?[^\s/]+:\d{1,5}/?", scheduler):
        raise KuwindaError(
            "`scheduler` is like tcp://HOST:8786, not {value}", value=quoted(scheduler)
        )
    try:
        client = distributed.Client(
            scheduler.rstrip("/"), timeout=CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError) as error:
        raise KuwindaError(
            "cannot reach a Dask scheduler at {address}: {reason}",
            address=scheduler,
            reason=str(error),
        ) from None
    with client, thread_pool(1) as waiter:
        try:
            yield Cluster(scheduler, client, waiter)
        except (KuwindaError, MemoryError):
            raise
        except Exception as error:  # whatever went wrong on another machine
            raise KuwindaError(
                "the cluster failed ({reason}); "
                "see that it is up and has this version of Kuwinda, then run this again",
                reason=repr(error),
            ) from None
