"""A solution's plan: the cells are split into districts, and a route is found through those."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import (
        Counts,
        Int,
        across,
        as_bytes,
        as_counts,
        sides_of,
    )
    from ..ruler import Ruler


class Districts:
    """Splits the cells into districts, and plans the solution's route through them.

    Districts count from 1. The start is the centre of the first, and the finish of the second.

    A route's district d is followed by `after[d]`, which is 0 off the route. Each district is in
    one piece, so a walk can always keep to the route, and never has to see far ahead.
    """

    def __init__(self, carver: Carver, ruler: Ruler, rim: Any) -> None:
        numbers = np.zeros((7, carver.size), np.uint32)
        found = np.empty(6 * carver.count, np.uint32)
        self.arrays = rim, numbers, found
        self.carver, self.ruler, self.links = carver, ruler, carver.links
        self.rim = as_bytes(rim)
        self.places, self.queue = as_counts(numbers[0]), as_counts(numbers[1])
        self.district, self.next_member = as_counts(numbers[2]), as_counts(numbers[3])  # by slot
        self.centre, self.after = as_counts(numbers[4]), as_counts(numbers[5])  # by district
        self.mark = as_counts(numbers[6])  # a search notes here what it has seen
        self.found = as_counts(found)
        self.count: Int = 0
        self.last_mark: Int = 0

    def plan(self, start: Int, finish: Int, size: Int, percent: Int) -> None:
        """Place centres that `size` cells keep apart, and route through this share of them."""
        with cython.nogil:
            self.divide(start, finish, size)
            wanted: Int = self.count * percent // 100
            self.add_detours(wanted - self.wander(wanted))

    def divide(self, start: Int, finish: Int, size: Int) -> None:
        listed: Int = 0
        cell: Int
        for cell in range(self.carver.size):
            self.district[cell] = self.mark[cell] = 0
            if self.carver.cells[cell]:  # shuffled as they are listed
                place: Int = self.carver.pick(listed + 1)
                self.places[listed] = self.places[place]
                self.places[place] = cell
                listed += 1
        self.count = self.last_mark = 0
        self.found_at(start, size // 2)
        self.found_at(finish, size // 2)
        on_rim: Int
        for on_rim in range(2):  # a centre on the rim would draw the solution there
            for place in range(listed):
                cell = self.places[place]
                if self.rim[cell] == on_rim and not self.mark[cell]:
                    self.found_at(cell, size)
        self.grow()

    def found_at(self, cell: Int, size: Int) -> None:
        """Make a cell a centre, and mark the nearest cells as too near to be another."""
        self.count += 1
        self.centre[self.count], self.after[self.count] = cell, 0
        mark: Int = self.new_mark()
        self.queue[0], self.mark[cell] = cell, mark
        head: Int = 0
        tail: Int = 1
        direction: Int
        while head < tail < size:
            cell = self.queue[head]
            head += 1
            for direction in range(self.links.degree):
                other: Int = across(self.links, cell, sides_of(self.links, cell) + direction)
                if self.carver.cells[other] and self.mark[other] != mark:
                    self.queue[tail], self.mark[other] = other, mark
                    tail += 1

    def grow(self) -> None:
        """Give each cell to the centre that is fewest steps away."""
        tail: Int = self.count
        head: Int
        direction: Int
        for head in range(tail):
            cell: Int = self.centre[head + 1]
            self.queue[head], self.district[cell], self.next_member[cell] = cell, head + 1, 0
        for head in range(self.carver.count):
            cell = self.queue[head]
            for direction in range(self.links.degree):
                other: Int = across(self.links, cell, sides_of(self.links, cell) + direction)
                if self.carver.cells[other] and not self.district[other]:
                    self.district[other] = self.district[cell]
                    centre: Int = self.centre[self.district[cell]]
                    self.next_member[other] = self.next_member[centre]
                    self.next_member[centre] = other
                    self.queue[tail] = other
                    tail += 1

    def wander(self, wanted: Int) -> Int:
        """Go at random until the route is long enough, then for the finish. Returns its length."""
        seen: Int = self.new_mark()
        route: Counts = self.queue
        length: Int = 1
        route[0], self.mark[1] = 1, seen
        place: Int
        while route[length - 1] != 2:
            ways: Int = 0
            nearest: Int = 0
            least: Int = 0
            for place in range(self.list_borders(route[length - 1])):
                other: Int = self.found[place]
                if self.mark[other] != seen:
                    gap: Int = self.ruler.gap(self.centre[other], self.centre[2])
                    if not nearest or gap < least:
                        nearest, least = other, gap
                    self.found[ways] = other
                    ways += other != 2
            if not nearest:
                length -= 1
                continue
            route[length] = (
                self.found[self.carver.pick(ways)] if ways and length < wanted else nearest
            )
            self.mark[route[length]] = seen
            length += 1
        for place in range(length):
            self.after[route[place]] = route[min(place + 1, length - 1)]
        return length

    def add_detours(self, wanted: Int) -> None:
        """Take in districts that touch two in a row on the route, until so many have been."""
        waiting: Int = 0
        district: Int
        place: Int
        for district in range(1, self.count + 1):
            self.places[district] = not self.after[district]  # whether it is waiting
            self.queue[waiting] = district
            waiting += self.places[district]
        while waiting and wanted > 0:
            place = self.carver.pick(waiting)
            district = self.queue[place]
            waiting -= 1
            self.queue[place], self.places[district] = self.queue[waiting], 0
            borders: Int = self.list_borders(district)
            beside: Int = self.new_mark()
            for place in range(borders):
                self.mark[self.found[place]] = beside
            for place in range(borders):
                before: Int = self.found[place]
                if before != 2 and self.after[before] and self.mark[self.after[before]] == beside:
                    self.after[district], self.after[before] = self.after[before], district
                    wanted -= 1
                    break
            for place in range(borders if self.after[district] else 0):
                other: Int = self.found[place]
                if not self.after[other] and not self.places[other]:
                    self.queue[waiting], self.places[other] = other, 1
                    waiting += 1

    def list_borders(self, district: Int) -> Int:
        """Put in `found` the district across each wall of this one's border, and count those."""
        count: Int = 0
        cell: Int = self.centre[district]
        direction: Int
        while cell:
            for direction in range(self.links.degree):
                other: Int = across(self.links, cell, sides_of(self.links, cell) + direction)
                if self.district[other] and self.district[other] != district:
                    self.found[count] = self.district[other]
                    count += 1
            cell = self.next_member[cell]
        return count

    def new_mark(self) -> Int:
        self.last_mark += 1
        return self.last_mark
