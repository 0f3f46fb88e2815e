"""Chooses where a designed puzzle starts and finishes. Like the levels, this is frozen."""

import numpy as np

from ..engine.lattice import Lattice
from ..engine.ruler import Ruler
from ..grids import Grid
from ..grids.grid import BoolArray
from ..masks.outside import halfway_rows, outer_sides
from ..recipes.seeds import Stream

UNIT = 13 * 256  # a cell's size, along a heading
HEADINGS = np.array(
    [(a * x, a * y) for a in (1, -1) for x, y in ((13, 0), (9, 9), (0, 13), (-9, 9))]
)


class EndPicker:
    """Picks a start and a finish among the cells on the outside of a maze."""

    def __init__(
        self,
        grid: Grid,
        mask: BoolArray | None,
        lattice: Lattice,
        ruler: Ruler,
        is_a_word: bool,
        crowded: BoolArray | None = None,
    ) -> None:
        self.lattice, self.ruler, self.is_shaped = lattice, ruler, mask is not None
        outside = outer_sides(grid, mask) != 0
        if not outside.any():
            outside.flat[np.concatenate(halfway_rows(grid, mask))] = True
        # A picture's ends keep away from its eyes and wheels, if that leaves a choice.
        if crowded is not None and np.count_nonzero(outside & ~crowded) >= 4:
            outside &= ~crowded
        self.slots = np.flatnonzero(lattice.filled(1, outside))
        self.points = np.rint(256 * np.stack(grid.centres(*outside.nonzero()))).astype(np.int64)
        self.is_a_word = is_a_word and not grid.round
        self._moved: dict[int, int] = {}

    def pick(self, stream: Stream, *, downward: bool) -> list[int]:
        """Pick the slots of two ends that lie far apart. A word is solved from the left."""
        start = self._far_from(int(self.slots[stream.pick(len(self.slots))]), stream)
        ends = [start, self._far_from(start, stream)]
        if self.is_shaped and len({*map(self._nearest_unobstructed, ends)}) == 2:
            ends = [*map(self._nearest_unobstructed, ends)]
        if self.is_a_word and self.lattice.height == 1:  # the cells are not in columns
            return sorted(ends, key=lambda slot: self.points[0, np.searchsorted(self.slots, slot)])
        if self.is_a_word:
            return sorted(ends, key=lambda slot: self.lattice.cell(slot)[1])
        return sorted(ends) if downward else ends

    def _far_from(self, slot: int, stream: Stream) -> int:
        """Pick an outer slot at least four fifths as far from this one as the farthest is."""
        gaps = self.ruler.gaps(slot, self.slots)
        far = self.slots[gaps >= gaps.max() - gaps.max() // 25 * 9]
        return int(far[stream.pick(len(far))])

    def _nearest_unobstructed(self, slot: int) -> int:
        """The nearest outer slot with a clear view out.

        An end in a notch, or between letters, is hard to find.
        """
        if slot not in self._moved:
            nearest = self.ruler.gaps(slot, self.slots).argsort(kind="stable")
            self._moved[slot] = int(self.slots[next(filter(self._is_unobstructed, nearest))])
        return self._moved[slot]

    def _is_unobstructed(self, place: int) -> bool:
        """Whether a strip that leads from this cell, on some heading, is free of outer cells.

        The strip is wider for a word, whose gaps are all alike.
        """
        x, y = self.points - self.points[:, place, None]
        ahead, aside = HEADINGS @ [x, y], HEADINGS @ [y, -x]
        clearance = (3 if self.is_a_word else 1) * UNIT
        return not ((ahead > UNIT) & (abs(aside) < clearance)).any(axis=1).all()
