"""Small requests run on threads and large ones in other processes, so neither waits for the other.

Threads alone would not do: much of a large drawing holds the GIL, and a thread cannot be stopped.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from typing import Any

from ..page.handlers import Handler, NeedsWorker, Request, Response, with_warnings
from ..system.progress import Report, report_to

PROCESSES = 2


class WorkerDied(Exception):
    """The process died at its work."""


class _NeverBegun(WorkerDied):
    """The process had died before the request, so another may safely try."""


def _serve(pipe: Any) -> None:
    """Run a worker process. It leaves Ctrl-C to the server, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    report_to(lambda done, total: pipe.send([done, total]))
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            pipe.send(None)  # it has begun
            try:
                outcome: Response | Exception = with_warnings(*task)
            except Exception as error:
                outcome = error
            pipe.send(outcome)
            del task, outcome  # or an upload and its answer stay in memory while it is idle


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, handler: Handler, request: Request, report: Report) -> Response | Exception:
        failure: type[WorkerDied] = _NeverBegun
        try:
            self._pipe.send((handler, request))
            self._pipe.recv()
            failure = WorkerDied
            while isinstance(message := self._pipe.recv(), list):
                report(*message)
            outcome: Response | Exception = message
        except (EOFError, OSError):
            raise failure from None
        return outcome

    def kill(self) -> None:
        self._process.kill()


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2)
        self._idle: asyncio.Queue[_Process] = asyncio.Queue()
        self._background = asyncio.Semaphore(PROCESSES - 1)
        for _ in range(PROCESSES):
            self._idle.put_nowait(_Process())  # started now, and not at the first click

    async def run(
        self, handler: Handler, request: Request, report: Report, *, is_background: bool
    ) -> Response:
        """Handle a request on a thread or in a process. Cancelling this ends the work.

        `report` hears of a process's progress. Background work always leaves one process free.
        """
        with suppress(NeedsWorker):
            small = request._replace(quick_only=True)
            return await asyncio.wrap_future(self._threads.submit(with_warnings, handler, small))
        async with self._background if is_background else nullcontext():
            for _ in range(PROCESSES):  # each may have died while idle
                with suppress(_NeverBegun):
                    return await self._in_a_process(handler, request, report)
            return await self._in_a_process(handler, request, report)

    async def _in_a_process(self, handler: Handler, request: Request, report: Report) -> Response:
        process = await self._idle.get()
        try:
            outcome = await asyncio.to_thread(process.ask, handler, request, report)
        except (WorkerDied, asyncio.CancelledError):
            process.kill()
            process = _Process()
            raise
        finally:
            self._idle.put_nowait(process)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in multiprocessing.active_children():
            process.kill()
