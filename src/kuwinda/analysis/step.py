"""One step of a carving or of a search, as users get it."""

from typing import Any, NamedTuple

from ..recipes.algorithms import STEP_KINDS


class Step(NamedTuple):
    """One move, from `source` to `cell`."""

    kind: str  # one of `STEP_KINDS`; more may come
    cell: Any
    source: Any  # None for "start"

    @property
    def wall(self) -> str | None:
        """Whether it "opens" or "closes" the wall between the two cells, or None for neither.

        >>> from kuwinda import steps
        >>> [step.wall for step in steps(2, 1, seed=7)]
        [None, 'opens']
        """
        return STEP_KINDS[self.kind]
