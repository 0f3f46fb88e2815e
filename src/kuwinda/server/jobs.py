"""How far each request has come. The page names a request in a header, and asks by that name."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..system.progress import Report

HEADER = "X-Job"


class Jobs:
    def __init__(self) -> None:
        self._counts: dict[str, list[int]] = {}

    @contextmanager
    def tracking(self, name: str | None) -> Iterator[Report]:
        """Give a function that hears of a request's progress, which is kept until it ends."""
        counts: list[int] = []

        def report(done: int, total: int) -> None:
            counts[:] = done, total

        if name:
            self._counts[name] = counts
        try:
            yield report
        finally:
            self._counts.pop(name or "", None)

    def progress(self, name: str) -> list[int] | None:
        """The work that is done and its total, or None if the job has not begun or is over."""
        return [*self._counts.get(name, ())] or None
