"""Hunt-and-Kill with more rules: a walk that is steered, goes under passages, and opens rooms."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..frontier import Frontier
    from ..primitives import (
        VISITED,
        Bytes,
        Int,
        Word,
        across,
        as_counts,
        choose,
        happens,
        next_state,
        sides_of,
        way_back,
    )
    from ..rooms import Rooms
    from ..steering import Steering
    from ..tunnels import dig, spell_tunnels, tunnel_ways


class Textured(Carver):
    """Carves Hunt-and-Kill with bias, straightness, weave and rooms.

    The chances are out of 2**32, or negative for none.
    """

    def __init__(
        self,
        lattice: Any,
        mask: Any,
        hunt: Any,
        chance: Int,
        max_walk: Int,
        weave: Int,
        rooms: Rooms,
        steering: Steering,
    ) -> None:
        super().__init__(lattice, mask)
        self.hunts_at_random, self.backtracks = hunt == "random", hunt == "backtrack"
        self.chance, self.max_walk, self.weave, self.rooms = chance, max_walk, weave, rooms
        self.steering, self.weaves = steering, weave >= 0
        self.here: Int = 0  # where the walk stands, which in a room is not the latest step's cell
        self.frontier = Frontier(lattice, self.slots, self.hunts_at_random)
        stack = np.empty(self.count + rooms.count if self.backtracks else 0, np.uint32)
        labels = np.zeros(lattice.size if rooms.count else 0, np.uint32)
        self.arrays = stack, labels
        self.stack = as_counts(stack)  # the cells to go back to
        self.room_of = as_counts(labels)  # from 1, for the cells of rooms not yet entered

    def start(self, seed: Word) -> None:
        self.begin(self.rooms.place(seed), 0, self.count)
        room: Int
        place: Int
        for room in range(self.rooms.count):
            height: Int = self.rooms.box[4 * room + 2]
            width: Int = self.rooms.box[4 * room + 3]
            self.remaining += (height - 1) * (width - 1)  # its passages beyond one for each cell
            for place in range(height * width):
                self.room_of[self.in_room(room, place)] = room + 1
        self.cell = self.nth_cell(self.pick(self.count))
        self.depth = self.walls_left = 0
        self.allowance = self.max_walk
        self.ways = self.frontier.visit(self.cell)
        self.cells[self.cell] = VISITED
        self.steering.set_out(self.cell)
        self.arrive(self.cell)

    def end_walk(self) -> None:
        """Make the next step a hunt."""
        self.allowance = 0

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            steps -= 1
            if self.walls_left:
                self.clear_room()
            elif self.allowance and (self.tunnel() or self.walk()):
                self.allowance -= 1
                self.go_on()
            elif self.backtracks:
                self.backtrack()
            else:
                self.hunt()
                self.go_on()

    def tunnel(self) -> bool:
        """Go under a passage, if there is one in the way and the weave's chance falls."""
        if not self.weaves:
            return False
        ways: Int = tunnel_ways(self.cells, self.here, self.row_step, self.column_step)
        if not (ways and self.happens(self.weave)):
            return False
        direction: Int = self.any_of(ways)
        step: Int = across(self.links, self.here, sides_of(self.links, self.here) + direction)
        step -= self.here
        self.kind, self.source, self.cell = 4, self.here, self.here + 2 * step
        self.ways = self.frontier.visit(self.cell)
        dig(self.cells, self.here, direction, step)
        self.steering.moved(self.source, self.cell, direction)
        return True

    def walk(self) -> bool:
        ways: Int = self.ways
        if not ways:
            return False
        if self.steering.straightness >= 0:
            ahead: Int = ways & self.steering.ahead(self.here)
            others: Int = (ways ^ ahead) or ways
            self.stream = next_state(self.stream)
            goes_on: Int = happens(self.stream, self.steering.straightness) & (ahead != 0)
            ways = others + goes_on * (ahead - others)
        direction: Int = self.biased(ways)
        side: Int = sides_of(self.links, self.here) + direction
        self.kind, self.source, self.cell = 1, self.here, self.frontier.around[direction]
        self.ways = self.frontier.visit(self.cell)
        self.cells[self.source] |= 1 << direction
        self.cells[self.cell] = VISITED | 1 << way_back(self.links, side)
        self.steering.moved(self.source, self.cell, direction)
        return True

    def hunt(self) -> None:
        if self.hunts_at_random:
            self.cell = self.frontier.nth(self.pick(self.frontier.size))
        else:
            self.cell = self.frontier.first()
        self.steering.set_out(self.cell)
        self.ways = self.frontier.visit(self.cell)
        direction: Int = self.biased(self.neighbours(self.cell, VISITED))
        self.cells[self.cell] = VISITED
        self.kind, self.source, self.allowance = 2, self.open(self.cell, direction), self.max_walk
        self.steering.moved(self.source, self.cell, direction ^ 2)

    def backtrack(self) -> None:
        self.depth -= 1
        self.kind, self.source, self.cell = 3, self.here, self.stack[self.depth - 1]
        self.here, self.ways = self.cell, self.frontier.visit(self.cell)
        self.steering.set_out(self.cell)

    def biased(self, ways: Int) -> Int:
        """Pick a way from the cell last visited: by the bias's chance, one along the contour."""
        if self.steering.strength >= 0:
            self.stream = next_state(self.stream)
            level: Int = self.steering.most_level(self.frontier.around, ways)
            ways -= happens(self.stream, self.steering.strength) * (ways - level)
        self.stream = next_state(self.stream)
        return choose(self.links, self.stream, ways)

    def go_on(self) -> None:
        self.arrive(self.cell)
        if self.chance >= 0 and self.happens(self.chance):
            self.allowance = 0

    def arrive(self, cell: Int) -> None:
        self.remaining -= 1
        self.stand(cell)
        if self.rooms.count and self.room_of[cell]:
            self.enter_room(self.room_of[cell] - 1)

    def stand(self, cell: Int) -> None:
        self.here = cell
        if self.backtracks:
            self.stack[self.depth] = cell
            self.depth += 1

    def enter_room(self, room: Int) -> None:
        """Visit all of a room at once. The walk will go on from the cell opposite its door."""
        height: Int = self.rooms.box[4 * room + 2]
        width: Int = self.rooms.box[4 * room + 3]
        place: Int
        door: Int = 0
        for place in range(height * width):
            cell: Int = self.in_room(room, place)
            self.room_of[cell] = 0
            if cell == self.cell:
                door = place
            else:
                self.frontier.visit(cell)
                self.cells[cell] = VISITED
                self.stand(cell)
        self.stand(self.in_room(room, height * width - 1 - door))
        self.ways = self.frontier.visit(self.here)
        self.steering.set_out(self.here)
        self.room, self.wall, self.walls_left = room, 0, 2 * height * width - height - width

    def clear_room(self) -> None:
        """Open the room's next inner wall: each cell's east one, and then its south one."""
        height: Int = self.rooms.box[4 * self.room + 2]
        width: Int = self.rooms.box[4 * self.room + 3]
        place: Int = self.wall // 2
        while (place // width == height - 1) if self.wall & 1 else (place % width == width - 1):
            self.wall += 1
            place = self.wall // 2
        self.kind, self.source = 5, self.in_room(self.room, place)
        self.cell = self.open(self.source, 1 + (self.wall & 1))
        self.wall += 1
        self.walls_left -= 1
        self.remaining -= 1

    def in_room(self, room: Int, place: Int) -> Int:
        """The slot of a room's cell, counted in row order."""
        row: Int = self.rooms.box[4 * room] + place // self.rooms.box[4 * room + 3]
        column: Int = self.rooms.box[4 * room + 1] + place % self.rooms.box[4 * room + 3]
        return self.origin + row * self.row_step + column * self.column_step

    def unload(self, out: Bytes, at: Int) -> None:
        Carver.unload(self, out, at)
        if self.weaves:
            spell_tunnels(out, at, at + self.height * self.width, self.width)
