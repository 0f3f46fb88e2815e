"""Carve a maze all in one manner, then swap walls to make a puzzle of it.

A swap opens one wall and closes another, so the maze stays perfect. The solution is rerouted
through wrong turns, and its old stretches become wrong turns, so the two look alike.
"""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import (
        CROSSING,
        PASSAGES,
        UNVISITED,
        VISITED,
        Bytes,
        Counts,
        Int,
        Word,
        across,
        as_bytes,
        as_counts,
        sides_of,
        way_back,
    )
    from ..ruler import Ruler
    from ..tunnels import dig, tunnel_ways

    SIGHT = 7  # a branch that ends in fewer cells than this is seen to be a dead end
    LONG_FORK = 2  # a fork with two ways on that are more than stubs
    STUB = 3  # the most cells in a branch that is a mere stub
    STRETCH = 8  # the moves over which a way is judged to be direct or winding
    ZONES = 16
    WHOLE = 10_000  # points in a score
    PROPOSALS = 60  # the walls that a round may look at, to find one swap worth scoring


def magnitude(number: Int) -> Int:
    """`abs`, which compiled code may not call without the GIL."""
    return max(number, -number)


class Swapper:
    """Carves and improves one maze after another in a carver's cells.

    `rim` is 1 for each cell on an edge, and `zones` has each cell's zone. `aims` is an `Aims`.
    """

    def __init__(
        self, carver: Carver, ruler: Ruler, rim: Any, zones: Any, aims: Any, weave: Int
    ) -> None:
        numbers = np.zeros((10, carver.size), np.uint32)
        table = np.zeros(carver.size * carver.links.degree, np.uint32)
        quotas, tallies = np.array(aims.quotas, np.uint32), np.zeros(ZONES + 1, np.uint32)
        places = np.flatnonzero(carver.slots).astype(np.uint32)
        self.arrays = carver.slots.copy(), rim, zones, numbers, table, quotas, tallies, places
        self.carver, self.links, self.cells = carver, carver.links, carver.cells
        self.ruler = ruler
        self.weave = weave  # a chance out of 2**32, or negative for none
        self.rim, self.zone, self.places = as_bytes(rim), as_bytes(zones), as_counts(places)
        self.quota, self.tally = as_counts(quotas), as_counts(tallies)
        self.neighbour = as_counts(table)  # by slot and direction; through a tunnel, its far mouth
        # Of the maze last scored, as a tree that grows from the start:
        self.order, self.parent = as_counts(numbers[0]), as_counts(numbers[1])
        self.depth, self.explored = as_counts(numbers[2]), as_counts(numbers[3])
        self.fork = as_counts(numbers[4])  # 0 for none, 1 for a fork, or LONG_FORK
        self.onward = as_counts(numbers[5])  # toward the finish, or else the deepest dead end
        # Of the maze last kept. A cell's anchor is the place in `path` where its branch leaves.
        self.path, self.anchor = as_counts(numbers[6]), as_counts(numbers[7])
        self.inward, self.distance = as_counts(numbers[8]), as_counts(numbers[9])  # to its anchor
        self.paths = numbers[6]
        self.avoids_stubs = aims.few_stubs
        self.aim_length: Int = aims.length
        self.aim_rim: Int = aims.rim
        self.aim_decoys: Int = aims.decoys
        self.aim_deepest: Int = aims.deepest
        self.decoy_depth: Int = aims.decoy_depth

    def begin(self, seed: Word, start: Int, finish: Int) -> None:
        """Carve the maze that the swaps start from."""
        self.carver.slots[:] = self.arrays[0]
        self.carver.stream, self.start, self.finish = seed, start, finish
        with cython.nogil:
            self.carve()
            self.list_neighbours()
            self.survey()
            self.usual_span = self.mean_span()
            self.keep(self.score())

    def improve(self, rounds: Int) -> None:
        """Try a swap in each round, and undo it if the score falls."""
        with cython.nogil:
            while rounds:
                rounds -= 1
                if self.propose():
                    self.swap()
                    score: Int = self.score()
                    if score >= self.best:
                        self.keep(score)
                    else:
                        self.swap()

    def solution(self) -> Any:
        """The slots of the solution, from the start."""
        return self.paths[: self.length]

    def has_choice(self) -> bool:
        """Whether the solution has a wrong turn of three cells or more."""
        self.score()
        return self.deepest >= STUB

    def carve(self) -> None:
        """Walk from a random cell, and back up when stuck."""
        stack: Counts = self.order
        height: Int = 1
        stack[0] = self.places[self.carver.pick(self.carver.count)]
        self.cells[stack[0]] = VISITED
        while height:
            cell: Int = stack[height - 1]
            ways: Int = self.carver.neighbours(cell, UNVISITED)
            under: Int = 0
            if self.weave >= 0:
                under = tunnel_ways(self.cells, cell, self.carver.row_step, 1)
            if under and self.carver.happens(self.weave):
                direction: Int = self.carver.any_of(under)
                step: Int = self.beyond(cell, direction) - cell
                dig(self.cells, cell, direction, step)
                stack[height] = cell + 2 * step
                height += 1
            elif ways:
                ways = self.carver.along_grain(cell, ways)
                if self.avoids_stubs:
                    ways = self.tightest(cell, ways)
                cell = self.carver.open(cell, self.carver.any_of(ways))
                self.cells[cell] ^= UNVISITED | VISITED
                stack[height] = cell
                height += 1
            else:
                height -= 1
        place: Int
        # Half the crossings are turned over, or the long first walk would always be on top.
        for place in range(self.carver.count):
            cell = self.places[place]
            if self.is_crossing(cell) and self.carver.pick(2):
                self.cells[cell] ^= 0 if self.carver.neighbours(cell, CROSSING) else 15

    def tightest(self, cell: Int, ways: Int) -> Int:
        """Narrow the ways to any whose cells have one way on, and would be left as stubs."""
        tight: Int = 0
        direction: Int
        for direction in range(self.links.degree):
            if ways >> direction & 1:
                onward: Int = self.carver.neighbours(self.beyond(cell, direction), UNVISITED)
                tight |= (onward != 0 and not onward & (onward - 1)) << direction
        return tight or ways

    def list_neighbours(self) -> None:
        """Fill in `neighbour`. No swap touches a crossing, so it holds for all of them."""
        place: Int
        direction: Int
        for place in range(self.carver.count):
            cell: Int = self.places[place]
            for direction in range(self.links.degree):
                other: Int = self.beyond(cell, direction)
                if self.is_crossing(other) and not self.cells[other] >> direction & 1:
                    other += other - cell
                self.neighbour[cell * self.links.degree + direction] = other

    def propose(self) -> bool:
        """Pick a wall to open, and a passage on the loop to close."""
        _attempt: Int
        for _attempt in range(PROPOSALS):
            cell: Int = self.places[self.carver.pick(self.carver.count)]
            direction: Int = self.carver.pick(self.links.degree)
            other: Int = self.beyond(cell, direction)
            if (
                not self.cells[other]
                or self.cells[cell] >> direction & 1
                or self.is_crossing(cell)
                or self.is_crossing(other)
            ):
                continue
            self.opened, self.opened_way = cell, direction
            if self.reroute(cell, other) or self.regraft(cell, other):
                return True
        return False

    def reroute(self, cell: Int, other: Int) -> bool:
        """Send the solution through these two cells, unless its length would stray from the aim."""
        first: Int = min(self.anchor[cell], self.anchor[other])
        last: Int = max(self.anchor[cell], self.anchor[other])
        length: Int = self.length - (last - first) + 1 + self.distance[cell] + self.distance[other]
        leeway: Int = max(magnitude(self.length - self.aim_length), self.aim_length // 16)
        if first == last or magnitude(length - self.aim_length) > leeway:
            return False
        place: Int = first if self.carver.pick(2) else last - 1  # the old stretch is one decoy
        return self.plan_closing(self.path[place], self.path[place + 1])

    def regraft(self, cell: Int, other: Int) -> bool:
        """Cut a dead end's corridor off at its fork, so that it hangs from its other end."""
        if not self.distance[cell] or self.exits(cell) > 1:
            return False
        while self.distance[cell] > 1 and self.exits(self.inward[cell]) == 2:
            cell = self.inward[cell]
            if cell == other:
                return False
        return self.plan_closing(cell, self.inward[cell])

    def plan_closing(self, cell: Int, other: Int) -> bool:
        """Choose the passage between two cells to close, unless it is part of a crossing."""
        direction: Int
        if not (self.is_crossing(cell) or self.is_crossing(other)):
            for direction in range(self.links.degree):
                if self.cells[cell] >> direction & 1 and self.beyond(cell, direction) == other:
                    self.closed, self.closed_way = cell, direction
                    return True
        return False

    def swap(self) -> None:
        """Make the proposed swap, or undo it."""
        self.toggle(self.opened, self.opened_way)
        self.toggle(self.closed, self.closed_way)

    def toggle(self, cell: Int, direction: Int) -> None:
        side: Int = sides_of(self.links, cell) + direction
        self.cells[cell] ^= 1 << direction
        self.cells[across(self.links, cell, side)] ^= 1 << way_back(self.links, side)

    def survey(self) -> None:
        """Find each cell's `parent`, the `depth` below it, and how many cells are `explored` there.

        A solver explores all but the branches that can be seen to be dead ends.
        """
        cells: Bytes = self.cells
        neighbour: Counts = self.neighbour
        order: Counts = self.order
        parent: Counts = self.parent
        depth: Counts = self.depth
        explored: Counts = self.explored
        fork: Counts = self.fork
        onward: Counts = self.onward
        degree: Int = self.links.degree
        passages: Int = PASSAGES >> (6 - degree)
        tail: Int = 1
        head: Int
        order[0], parent[self.start] = self.start, 0
        for head in range(self.carver.count):
            cell: Int = order[head]
            ways: Int = cells[cell] & passages
            side: Int = cell * degree
            before: Int = tail
            while ways:
                if ways & 1 and neighbour[side] != parent[cell]:
                    order[tail], parent[neighbour[side]] = neighbour[side], cell
                    tail += 1
                ways >>= 1
                side += 1
            depth[cell], explored[cell], onward[cell], fork[cell] = 0, 1, 0, tail - before > 1
        for head in range(self.carver.count - 1, 0, -1):
            cell = order[head]
            above: Int = parent[cell]
            if depth[cell] >= STUB and depth[above] > STUB:
                fork[above] = LONG_FORK
            if depth[cell] >= depth[above]:
                depth[above], onward[above] = depth[cell] + 1, cell
            if depth[cell] + 1 >= SIGHT or not fork[above]:
                explored[above] += explored[cell]

    def score(self) -> Int:
        """Score the maze as a puzzle. No term looks at which way a turn leads."""
        self.survey()
        count: Int = self.carver.count
        length: Int = 0
        on_rim: Int = 0
        spread: Int = 0
        spans: Int = 0
        zone: Int
        for zone in range(ZONES + 1):
            self.tally[zone] = 0
        self.decoys = self.deepest = self.astray = 0
        self.more_forks = self.more_long_forks = self.more_rim = 0
        cell: Int = self.finish
        onward: Int = 0
        while cell:
            length += 1
            on_rim += self.rim[cell]
            spans += self.span(cell)
            zone = self.zone[cell]
            self.tally[zone] += 1
            spread += self.tally[zone] <= self.quota[zone]
            self.onward[cell] = onward
            if self.fork[cell] and onward and cell != self.start:
                self.count_wrong_turns(cell)
            onward, cell = cell, self.parent[cell]
        self.scored_length = length
        effort: Int = 2 * min(length, self.aim_length) + self.astray  # twice a coin-tosser's
        directness: Int = 16_000 * spans // (length * self.usual_span)  # 1,000 is the usual
        excess: Int = max(0, length - self.aim_length)
        unlike: Int = 8 * (magnitude(self.more_forks) + magnitude(self.more_long_forks))
        unlike += 3 * magnitude(self.more_rim)
        return (
            WHOLE * (effort + 10 * spread) // (2 * count)
            + WHOLE * min(self.decoys, self.aim_decoys) // (5 * self.aim_decoys)
            + WHOLE * min(self.deepest, self.aim_deepest) // (5 * self.aim_deepest)
            + WHOLE * 2 * (self.deepest >= STUB)  # a real choice, even in a tiny maze
            - WHOLE * (4 * excess + unlike) // (2 * count)
            - 20 * max(0, 1000 * on_rim // length - self.aim_rim)
            - 10 * max(0, directness - 980)
        )

    def count_wrong_turns(self, cell: Int) -> None:
        """Add the branches off this cell of the solution to the totals of a score."""
        direction: Int
        for direction in range(self.links.degree):
            way: Int = self.neighbour[cell * self.links.degree + direction]
            is_open: Int = self.cells[cell] >> direction & 1
            if not is_open or way == self.onward[cell] or way == self.parent[cell]:
                continue
            depth: Int = self.depth[way] + 1
            self.decoys += depth >= self.decoy_depth
            self.deepest = max(self.deepest, depth)
            if depth >= SIGHT:
                self.astray += self.explored[way]
                self.glimpse(way, self.onward, -2)  # it is met from both ends
                self.glimpse(self.onward[cell], self.onward, 1)
                self.glimpse(self.parent[cell], self.parent, 1)

    def glimpse(self, cell: Int, following: Counts, weight: Int) -> None:
        """Add what is in sight along a way to the totals of how the right ways differ."""
        _move: Int
        for _move in range(SIGHT):
            if cell:
                self.more_forks += weight * (self.fork[cell] != 0)
                self.more_long_forks += weight * (self.fork[cell] == LONG_FORK)
                self.more_rim += weight * self.rim[cell]
                cell = following[cell]

    def keep(self, score: Int) -> None:
        """Note the solution of the maze just scored, and where each other cell hangs from it."""
        self.best, self.length = score, self.scored_length
        cell: Int = self.finish
        place: Int
        for place in range(self.length - 1, -1, -1):
            self.path[place] = cell
            cell = self.parent[cell]
        self.anchor[self.start] = self.distance[self.start] = 0
        for place in range(1, self.carver.count):
            cell = self.order[place]
            above: Int = self.parent[cell]
            anchor: Int = self.anchor[above]
            if anchor + 1 < self.length and self.path[anchor + 1] == cell:
                self.anchor[cell], self.distance[cell] = anchor + 1, 0
            else:
                self.anchor[cell], self.distance[cell] = anchor, self.distance[above] + 1
            self.inward[cell] = above

    def span(self, cell: Int) -> Int:
        """The square of the distance that the last `STRETCH` moves to a cell have covered."""
        back: Int = cell
        _move: Int
        for _move in range(STRETCH):
            if back != self.start:
                back = self.parent[back]
        return self.ruler.gap(cell, back)

    def mean_span(self) -> Int:
        """The mean of all the cells' spans, in sixteenths."""
        total: Int = 0
        place: Int
        for place in range(self.carver.count):
            total += self.span(self.places[place])
        return 1 + 16 * total // self.carver.count

    def exits(self, cell: Int) -> Int:
        count: Int = 0
        direction: Int
        for direction in range(self.links.degree):
            count += self.cells[cell] >> direction & 1
        return count

    def is_crossing(self, cell: Int) -> bool:
        return self.weave >= 0 and self.cells[cell] & CROSSING != 0

    def beyond(self, cell: Int, direction: Int) -> Int:
        return across(self.links, cell, sides_of(self.links, cell) + direction)
