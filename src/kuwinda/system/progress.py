"""How far long work has come. The library only counts; the command draws the bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Report = Callable[[int, int], None]  # hears how much is done, and the total


class Task:
    def __init__(self, label: str, total: int | None) -> None:
        self.label, self.total, self.done = label, total, 0

    @property
    def done(self) -> int:
        return self._done

    @done.setter
    def done(self, done: int) -> None:
        self._done = done
        if listen := listener.get():
            listen(self)


# The tasks under way, outermost first, in a context that somebody watches.
watched: ContextVar[list[Task] | None] = ContextVar("watched", default=None)
# Where no other thread can look at them, as in a browser, this is told of each start and advance.
listener: ContextVar[Callable[[Task], None] | None] = ContextVar("listener", default=None)


@contextmanager
def task(label: str, total: int | None = None) -> Iterator[Task]:
    """Announce some work. Set `done` on the result as it goes on."""
    current, tasks = Task(label, total), watched.get()
    if tasks is None:
        tasks = []
    tasks.append(current)
    try:
        yield current
    finally:
        tasks.remove(current)


def report_to(report: Report) -> None:
    """From now on, tell `report` whenever the outermost task that has a total advances."""
    tasks: list[Task] = []

    def listen(changed: Task) -> None:
        if changed.total and changed is next((each for each in tasks if each.total), None):
            report(changed.done, changed.total)

    watched.set(tasks)
    listener.set(listen)
