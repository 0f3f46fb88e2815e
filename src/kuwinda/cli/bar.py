"""A progress bar on a terminal, for work that turns out to be long."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..system import progress
from .interrupt import guard_ctrl_c

DELAY = 0.4  # seconds before the bar appears, and before rich is even imported


@contextmanager
def long_work(with_bar: bool = True) -> Iterator[None]:
    """Wrap work so that Ctrl-C stops it promptly, and a bar shows if it takes a while."""
    guard_ctrl_c()
    if not (with_bar and sys.stderr.isatty()):
        yield
        return
    tasks: list[progress.Task] = []
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(tasks, finished), daemon=True)
    token = progress.watched.set(tasks)
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()
        progress.watched.reset(token)


def _paint(tasks: list[progress.Task], finished: threading.Event) -> None:
    if finished.wait(DELAY):
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        shown, row = None, bar.add_task("Working", total=None)
        while not finished.wait(0.1):
            for task in tasks[:1]:
                if task is not shown:
                    bar.remove_task(row)
                    shown, row = task, bar.add_task(task.label, total=task.total)
                bar.update(row, completed=task.done)
            bar.refresh()
