"""Carves the chunks of an endless world. Worlds depend on every draw here, so it is frozen."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .carver import Carver
    from .primitives import (
        PASSAGES,
        UNVISITED,
        VISITED,
        Bytes,
        Int,
        Ints,
        Word,
        as_bytes,
        as_ints,
        beside,
        check_signals,
        choose,
        draw,
        flagged_in_square,
        happens,
        next_state,
        pick,
    )

    NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8

from .braider import Braider


class ChunkCarver(Carver):
    """Carves any chunk as a Hunt-and-Kill forest, with a tree for each of its entrances.

    An *entrance* is a door to a chunk nearer the origin, and an *exit* is a door to one farther
    away. A chunk is carved as if it lay south-east of the origin, with its entrances on the north
    and the west, and is mirrored when it is copied out.

    `doors` is how many entrances a north boundary has, and a west one. `grain` has the bits of the
    directions that a bias favours. The chances are out of 2**32, or negative for no such rule.
    """

    def __init__(
        self,
        lattice: Any,
        seed: Word,
        doors: Any,
        *,
        hunt: Any,
        chance: Int,
        max_walk: Int,
        straightness: Int,
        grain: Int,
        strength: Int,
    ) -> None:
        super().__init__(lattice, None)
        self.seed = seed
        self.north_doors, self.west_doors = doors
        self.hunts_at_random, self.backtracks = hunt == "random", hunt == "backtrack"
        self.hunts_by_columns = hunt == "columns"
        self.chance, self.max_walk, self.straightness = chance, max_walk, straightness
        self.grain, self.strength = grain, strength
        boundaries, exits = np.zeros(self.width, np.uint8), lattice.blank()
        walks, stack = np.empty(2 * self.width, np.int64), np.empty(self.count, np.int64)
        slots = lattice.view(np.arange(self.size, dtype=np.int64))
        by_rows, by_columns, mirrored = slots.flatten(), slots.T.flatten(), _mirrored()
        self.arrays = boundaries, exits, walks, stack, by_rows, by_columns, mirrored
        self.by_rows, self.by_columns = as_ints(by_rows), as_ints(by_columns)  # the cells' slots
        self.mirrored = as_bytes(mirrored)
        self.boundaries = as_bytes(boundaries)  # at each place, NORTH and WEST for doors
        self.exits = as_bytes(exits)  # for each slot, the directions of its exits
        self.walks = as_ints(walks)  # the cell where each walk stands
        self.stack = as_ints(stack)  # the cells to backtrack to

    def fill(self, window: Any, top: Any, left: Any, braid: Any) -> None:
        """Write to an array the passages of the window that has this top left cell."""
        height, width = window.shape
        side = self.width
        braider = Braider(self, braid) if braid else None
        for row in range(top // side, (top + height - 1) // side + 1):
            for column in range(left // side, (left + width - 1) // side + 1):
                self.carve_chunk(row, column)
                if braider:
                    braider.prepare()
                    braider.advance(self.count)
                down, right = row * side - top, column * side - left
                self.copy(as_bytes(window), height, width, down, right, row < 0, column < 0)
                check_signals()

    def carve_chunk(self, row: Int, column: Int) -> None:
        """Carve the chunk that is this many chunks south and east of the origin's."""
        self.clear()
        self.mark_exits(row, column)
        # Hunts that began along a boundary of exits would leave a long corridor there.
        by_columns: Int = column != 0 and (row == 0 or self.hunts_by_columns)
        self.scan = self.by_columns if by_columns else self.by_rows
        self.walk(self.enter(row, column))
        while self.remaining:
            self.walks[0] = self.hunt()
            self.walk(1)
        slot: Int
        cells: Bytes = self.cells
        exits: Bytes = self.exits
        for slot in range(self.size):
            cells[slot] |= exits[slot]

    def clear(self) -> None:
        """Make every cell unvisited again."""
        cells: Bytes = self.cells
        slot: Int
        for slot in range(self.size):
            cells[slot] = UNVISITED if cells[slot] else 0
        self.remaining, self.cursor, self.depth = self.count, 0, 0

    def draw_doors(self, row: Int, column: Int) -> None:
        """Start a chunk's stream, and draw its entrances into `boundaries`."""
        stream: Word = draw(next_state(self.seed))
        stream = draw(next_state(stream + row))
        self.stream = draw(next_state(stream + column))
        place: Int
        for place in range(self.width):
            self.boundaries[place] = 0
        if row:
            self.sample(NORTH, self.north_doors, 0)
        if column:  # a second entrance to the corner would make a loop
            self.sample(WEST, self.west_doors, 1 if self.boundaries[0] else 0)

    def sample(self, boundary: Int, wanted: Int, first: Int) -> None:
        """Choose places along a boundary for its doors, from `first` on."""
        stream: Word = self.stream
        place: Int
        for place in range(first, self.width):
            stream = next_state(stream)
            taken: Int = pick(stream, self.width - place) < wanted
            self.boundaries[place] |= boundary * taken
            wanted -= taken
        self.stream = stream

    def mark_exits(self, row: Int, column: Int) -> None:
        """Find the exits, which are the entrances of the neighbours that are farther out."""
        exits: Bytes = self.exits
        last: Int = self.width - 1
        slot: Int
        for slot in range(self.size):
            exits[slot] = 0
        self.draw_doors(row - 1 if row < 0 else row + 1, column)
        self.mark_boundary(NORTH, SOUTH, self.slot(last, 0), self.column_step)
        self.draw_doors(row, column - 1 if column < 0 else column + 1)
        self.mark_boundary(WEST, EAST, self.slot(0, last), self.row_step)
        if row == 0:
            self.draw_doors(-1, column)
            self.mark_boundary(NORTH, NORTH, self.origin, self.column_step)
        if column == 0:
            self.draw_doors(row, -1)
            self.mark_boundary(WEST, WEST, self.origin, self.row_step)

    def mark_boundary(self, boundary: Int, way_out: Int, first: Int, step: Int) -> None:
        """Turn the doors drawn for a boundary into exits, along the side that begins at `first`."""
        place: Int
        for place in range(self.width):
            self.exits[first + place * step] |= way_out * (self.boundaries[place] & boundary != 0)

    def enter(self, row: Int, column: Int) -> Int:
        """Begin a walk at each entrance, or at the origin. Returns how many there are."""
        count: Int = 0
        place: Int
        self.draw_doors(row, column)
        for place in range(self.width):
            if self.boundaries[place] & NORTH:
                self.walks[count] = self.visit(self.slot(0, place), NORTH)
                count += 1
        for place in range(self.width):
            if self.boundaries[place] & WEST:
                self.walks[count] = self.visit(self.slot(place, 0), WEST)
                count += 1
        if not count:
            self.walks[0] = self.visit(self.origin, 0)
        return max(count, 1)

    def walk(self, count: Int) -> None:
        """Let the walks take a step each in turn until all end, so that none crowds out the rest.

        A walk ends at an exit, where it seems to go on as the next chunk's.
        """
        walks: Ints = self.walks
        steps: Int = self.max_walk
        while count and steps:
            going: Int = 0
            turn: Int
            for turn in range(count):
                cell: Int = walks[turn]
                ways: Int = 0 if self.exits[cell] else self.around(cell, UNVISITED)
                if ways and not self.falls(self.chance):
                    walks[going] = self.step(cell, self.straightened(cell, ways))
                    going += 1
            count = going
            steps -= 1

    def step(self, cell: Int, ways: Int) -> Int:
        """Carve one of these ways out of a cell, and return the cell that it leads to."""
        direction: Int = self.biased(ways)
        self.cells[cell] |= 1 << direction
        return self.visit(beside(self.links, cell, direction), 1 << (direction ^ 2))

    def hunt(self) -> Int:
        """Join a frontier cell to a visited neighbour, and return it."""
        cell: Int
        while self.depth:
            cell = self.stack[self.depth - 1]
            if self.around(cell, UNVISITED):
                return self.step(cell, self.around(cell, UNVISITED))
            self.depth -= 1
        cell = self.any_on_frontier() if self.hunts_at_random else self.first_on_frontier()
        direction: Int = self.biased(self.around(cell, VISITED))
        self.cells[beside(self.links, cell, direction)] |= 1 << (direction ^ 2)
        return self.visit(cell, 1 << direction)

    def first_on_frontier(self) -> Int:
        scan: Ints = self.scan
        place: Int = self.cursor
        while self.cells[scan[place]] != UNVISITED:
            place += 1
        self.cursor = place
        while not self.on_frontier(scan[place]):  # only until the corner is visited
            place += 1
        return scan[place]

    def any_on_frontier(self) -> Int:
        while True:
            cell: Int = self.by_rows[self.pick(self.count)]
            if self.on_frontier(cell):
                return cell

    def on_frontier(self, cell: Int) -> bool:
        return self.cells[cell] == UNVISITED and self.around(cell, VISITED) != 0

    def visit(self, cell: Int, way_in: Int) -> Int:
        self.cells[cell] = VISITED | way_in
        self.remaining -= 1
        if self.backtracks and not self.exits[cell]:
            self.stack[self.depth] = cell
            self.depth += 1
        return cell

    def straightened(self, cell: Int, ways: Int) -> Int:
        """Narrow a walk's ways by `straightness`. The cell's only passage is its way in."""
        if self.straightness < 0:
            return ways
        way_in: Int = self.cells[cell] & PASSAGES
        ahead: Int = ways & (way_in << 2 | way_in >> 2)
        return (ahead if self.falls(self.straightness) else ways ^ ahead) or ways

    def biased(self, ways: Int) -> Int:
        """Pick one of these directions: by the bias's chance, one along the grain."""
        if self.falls(self.strength):
            ways = (ways & self.grain) or ways
        self.stream = next_state(self.stream)
        return choose(self.links, self.stream, ways)

    def falls(self, chance: Int) -> bool:
        """Whether a chance falls. A rule that is off takes no draw."""
        if chance < 0:
            return False
        self.stream = next_state(self.stream)
        return happens(self.stream, chance)

    def around(self, cell: Int, flag: Int) -> Int:
        """The directions, as bits, of the neighbours that have this flag."""
        return flagged_in_square(self.cells, cell, self.row_step, self.column_step, flag)

    def slot(self, row: Int, column: Int) -> Int:
        return self.origin + row * self.row_step + column * self.column_step

    def copy(
        self, out: Bytes, height: Int, width: Int, top: Int, left: Int, up: Any, back: Any
    ) -> None:
        """Copy what a window shows of the chunk, whose top left cell is at (top, left) in it.

        `up` mirrors north with south, and `back` mirrors east with west.
        """
        cells: Bytes = self.cells
        mirrored: Bytes = self.mirrored
        swaps: Int = 16 * up + 32 * back
        last: Int = self.width - 1
        step: Int = -self.column_step if back else self.column_step
        row: Int
        column: Int
        for row in range(max(0, -top), min(last + 1, height - top)):
            first: Int = self.slot(last - row if up else row, last if back else 0)
            at: Int = (top + row) * width + left
            for column in range(max(0, -left), min(last + 1, width - left)):
                out[at + column] = mirrored[swaps + (cells[first + column * step] & PASSAGES)]


def _mirrored() -> Any:
    """Each cell's passages as they are, mirrored north to south, east to west, and both ways."""
    north, east, south, west = (np.arange(16, dtype=np.uint8) >> bit & 1 for bit in range(4))
    up_down = NORTH * north + SOUTH * south, NORTH * south + SOUTH * north
    sideways = EAST * east + WEST * west, EAST * west + WEST * east
    return np.array([one + other for other in sideways for one in up_down], np.uint8)
