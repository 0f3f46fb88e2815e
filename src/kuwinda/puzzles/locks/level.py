"""A game level's doors and keys, as the puzzle that its maze holds."""

from functools import cached_property
from typing import Any

from ...activities.keys import with_locks
from ...activities.placer import Placer
from ...analysis.activity import Activity
from ...analysis.layout import Layout
from ...analysis.locks import Lock
from ...limits import ACTIVITY_CELLS
from ...recipes.options import RECIPE
from ...recipes.own import cell_on
from ..puzzle import Puzzle


class LockedLevel(Puzzle):
    option = "locks"

    def __init__(self, layout: Layout, locks: list[Lock]) -> None:
        self.layout, self.locks = layout, locks

    def contents(self) -> dict[str, Any]:
        return {"pairs": [[list(cell) for cell in lock] for lock in self.locks]}

    @cached_property
    def activity(self) -> Activity:
        return with_locks(Placer(self.layout), self.locks)


def read(stored: Any, layout: Layout) -> LockedLevel:
    """Check what `contents` gave, which may have been edited since, against the maze it is in."""
    grid = layout.grid
    ACTIVITY_CELLS.check(grid.count)
    if not (layout.ends and RECIPE["locks"].check(len(stored["pairs"]))):
        raise ValueError

    def checked(cell: Any) -> Any:
        row, column = cell
        if not (0 <= row < grid.height and 0 <= column < grid.width):
            raise ValueError
        return cell_on(grid, layout.mask, "locks", grid.name_of((row, column)))

    locks = [Lock(*map(checked, pair)) for pair in stored["pairs"]]
    placer, things = Placer(layout), {cell for lock in locks for cell in (lock.after, lock.key)}
    if len(things) < 2 * len(locks) or any(
        grid.place_of(lock.after) not in placer.links[grid.place_of(lock.before)] for lock in locks
    ):
        raise ValueError
    level = LockedLevel(layout, locks)
    level.activity = with_locks(placer, locks)  # which refuses a key that cannot be reached
    return level
