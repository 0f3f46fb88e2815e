"""Walk and hunt by a designer's rules: first the solution, then its decoys, then the rest."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..effort import EffortModel
    from ..primitives import (
        CROSSING,
        PASSAGES,
        UNVISITED,
        VISITED,
        Counts,
        Int,
        Word,
        across,
        as_bytes,
        as_counts,
        lowest_bit,
        sides_of,
    )
    from ..tunnels import dig, tunnel_ways
    from .districts import Districts

    START, SOLUTION, DECOY, WALK, HUNT, TUNNEL = range(6)
    STEER = 70  # the percentage of the solution's steps that head for the next centre
    LURE = 30  # and of a decoy's that head for one of the ends

KINDS = ("start", "solution", "decoy", "walk", "hunt", "tunnel")


class Designer:
    """Carves one trial after another in a carver's cells. `rim` is 1 for each cell on an edge.

    `steps` has three rows: each cell in the order of carving, its source, and its kind of step.
    """

    def __init__(self, carver: Carver, effort: EffortModel, rim: Any, weave: Int) -> None:
        self.steps = np.zeros((3, carver.count), np.uint32)
        numbers, moves = (
            np.empty((2, carver.count), np.uint32),
            np.empty((2, carver.size), np.uint8),
        )
        self.arrays = carver.slots.copy(), rim, numbers, moves
        self.carver, self.effort, self.ruler = carver, effort, effort.ruler
        self.weave = weave  # a chance out of 2**32, or negative for none
        self.districts = Districts(carver, effort.ruler, rim)
        self.links, self.cells, self.rim = carver.links, carver.cells, as_bytes(rim)
        self.order, self.source = as_counts(self.steps[0]), as_counts(self.steps[1])
        self.kind = as_counts(self.steps[2])
        self.stack, self.stretches = as_counts(numbers[0]), as_counts(numbers[1])
        self.heading, self.best = as_bytes(moves[0]), as_bytes(moves[1])  # directions, in turn

    def design(self, seed: Word, start: Int, finish: Int, rules: Any) -> None:
        self.carver.slots[:] = self.arrays[0]
        self.carver.stream, self.start, self.finish = seed, start, finish
        self.temptation: Int = rules.temptation
        self.thrift: Int = rules.thrift
        decoys: Int = rules.decoys
        self.cells[start], self.order[0], self.kind[0] = VISITED, start, START
        self.carved: Int = 1
        self.length: Int = 1  # of the solution, whose cells come first in `order`
        if start != finish:
            self.districts.plan(start, finish, rules.district, rules.tour)
            with cython.nogil:
                self.lay_solution()
                self.lay_decoys(decoys)
        with cython.nogil:
            self.fill()
            if self.weave >= 0:
                self.shuffle_crossings()

    def lay_solution(self) -> None:
        """Walk to each centre on the route in turn. A walk that is stuck takes its step back."""
        mark: Int = self.districts.new_mark()
        marks: Counts = self.districts.mark
        cell: Int = self.start
        depth: Int = 0
        marks[cell] = mark
        while cell != self.finish:
            district: Int = self.districts.district[cell]
            onward: Int = self.districts.after[district]
            goal: Int = self.districts.centre[district]
            ways: Int = self.solution_ways(cell, mark, district)
            if marks[goal] == mark or not ways:
                goal = self.districts.centre[onward]
                ways |= self.solution_ways(cell, mark, onward)
            if ways:
                self.stack[depth], self.heading[depth] = cell, self.steered(cell, ways, goal, STEER)
                cell = self.beyond(cell, self.heading[depth])
                marks[cell] = mark
                depth += 1
            else:
                depth -= 1
                cell = self.stack[depth]
        step: Int
        for step in range(depth):
            self.carve(self.stack[step], self.heading[step], SOLUTION)
        self.length = self.carved

    def solution_ways(self, cell: Int, mark: Int, district: Int) -> Int:
        """The best directions into this district: off the rim, and clear of the walk so far."""
        ways: Int = self.unmarked(cell, mark)
        best: Int = 0
        fewest: Int = 3
        while ways:
            direction: Int = lowest_bit(ways)
            ways &= ways - 1
            other: Int = self.beyond(cell, direction)
            if self.districts.district[other] == district:
                faults: Int = 0
                if other != self.districts.centre[district]:
                    touches: Int = self.carver.neighbours(other, UNVISITED)
                    touches &= ~self.unmarked(other, mark)
                    faults = self.rim[other] + (touches & (touches - 1) != 0)
                if faults < fewest:
                    best, fewest = 0, faults
                best |= (faults == fewest) << direction
        return best

    def lay_decoys(self, count: Int) -> None:
        """Try each stretch of the solution, shuffled so that none has first call on room."""
        inner: Int = self.length - 2
        count = min(count, inner)
        turn: Int
        for turn in range(count):
            place: Int = self.carver.pick(turn + 1)
            self.stretches[turn] = self.stretches[place]
            self.stretches[place] = turn
        laid: Int = 0
        for turn in range(4 * count):
            stretch: Int = self.stretches[turn % count]
            share: Int = min((self.carver.count - self.length) // count, 100)
            least: Int = max(3, min(share // 2, 10))
            spare: Int = 2 * share if turn < count // 4 else share // 3  # the first few are long
            wanted: Int = least + self.carver.pick(spare + 1)
            first: Int = 1 + stretch * inner // count
            last: Int = 1 + (stretch + 1) * inner // count
            laid += self.lay_decoy(first, last, wanted, least, 2 if turn < 2 * count else 1)
            if laid == count:
                break

    def lay_decoy(self, first: Int, last: Int, wanted: Int, least: Int, ends: Int) -> bool:
        """Hunt along part of the solution for a branch with room for `least` cells, and walk it."""
        tempting: Int = self.carver.pick(100) < self.temptation
        offset: Int = self.carver.pick(last - first)
        goal: Int = self.finish if self.carver.pick(2) else self.start
        turn: Int
        step: Int
        for turn in range(last - first):
            place: Int = first + (offset + turn) % (last - first)
            cell: Int = self.order[place]
            ways: Int = self.branches(place, tempting, ends)
            reach: Int = self.probe(cell, self.carver.any_of(ways), wanted, goal) if ways else 0
            if reach >= least:
                for step in range(reach):
                    cell = self.carve(cell, self.best[step], WALK if step else DECOY)
                return True
        return False

    def branches(self, place: Int, tempting: Any, ends: Int) -> Int:
        """The ways off the solution here that look better than it, or worse, from so many ends."""
        cell: Int = self.order[place]
        ways: Int = self.carver.neighbours(cell, UNVISITED)
        direction: Int
        for direction in range(self.links.degree):
            if ways >> direction & 1:
                other: Int = self.beyond(cell, direction)
                tempts: Int = self.effort.prefers(other, self.order[place + 1], self.finish)
                tempts += self.effort.prefers(other, self.order[place - 1], self.start)
                if (tempts if tempting else 2 - tempts) < ends:
                    ways ^= 1 << direction
        return ways

    def probe(self, cell: Int, direction: Int, wanted: Int, goal: Int) -> Int:
        """Look for a walk of `wanted` steps, carving nothing. The longest found goes in `best`."""
        mark: Int = self.districts.new_mark()
        depth: Int = 0
        reach: Int = 0
        saved: Int = 0  # the steps that `best` and `heading` have in common
        while reach < wanted:
            self.stack[depth], self.heading[depth] = cell, direction
            cell = self.beyond(cell, direction)
            self.districts.mark[cell] = mark
            depth += 1
            if depth > reach:
                reach = depth
                while saved < reach:
                    self.best[saved] = self.heading[saved]
                    saved += 1
            ways: Int = self.unmarked(cell, mark)
            while not ways and depth > 1:
                depth -= 1
                cell, saved = self.stack[depth], min(saved, depth)
                ways = self.unmarked(cell, mark)
            if not ways:
                break
            ways = self.tightest(cell, self.carver.along_grain(cell, ways), mark)
            direction = self.steered(cell, ways, goal, LURE)
        return reach

    def fill(self) -> None:
        """Carve the cells that are left, hunting along the decoys first so that they stay large."""
        place: Int
        decoys: Int = self.carved
        if self.weave >= 0:
            for place in range(self.length, decoys):
                self.tunnel_on(self.order[place])
        for place in range(self.length, decoys):
            if place + 1 == decoys or self.kind[place + 1] == DECOY:  # walk on from its end
                self.walk(self.order[place], PASSAGES)
        self.hunt_from(self.length)
        for place in range(1, self.length - 1):
            decoys = self.carved
            if self.carver.neighbours(self.order[place], UNVISITED):
                tempting: Int = self.carver.pick(100) < self.temptation
                self.walk(self.order[place], self.branches(place, tempting, 2))
                self.hunt_from(decoys)
        for place in range(self.length):
            while self.carver.neighbours(self.order[place], UNVISITED):
                decoys = self.carved
                self.walk(self.order[place], PASSAGES)
                self.hunt_from(decoys)

    def hunt_from(self, place: Int) -> None:
        """Walk from each cell, from this place in `order` on, until nothing beside it is left."""
        while place < self.carved:
            if self.carver.neighbours(self.order[place], UNVISITED):
                self.walk(self.order[place], PASSAGES)
            else:
                place += 1

    def walk(self, cell: Int, ways: Int) -> None:
        """Walk until stuck. The first step is a hunt's join, in one of these directions."""
        kind: Int = HUNT
        ways &= self.carver.neighbours(cell, UNVISITED)
        while ways:
            ways = self.tightest(cell, self.carver.along_grain(cell, ways), -1)
            cell, kind = self.carve(cell, self.carver.any_of(ways), kind), WALK
            if self.weave >= 0:
                cell = self.tunnel_on(cell)
            ways = self.carver.neighbours(cell, UNVISITED)

    def tunnel_on(self, cell: Int) -> Int:
        """Go under passages for as long as there are any and the chance falls."""
        while True:
            ways: Int = tunnel_ways(self.cells, cell, self.carver.row_step, 1)
            if not (ways and self.carver.happens(self.weave)):
                return cell
            direction: Int = self.carver.any_of(ways)
            step: Int = self.beyond(cell, direction) - cell
            dig(self.cells, cell, direction, step)
            cell = self.note(cell + 2 * step, cell, TUNNEL)

    def shuffle_crossings(self) -> None:
        """Turn half the crossings over, or the solution, carved first, would always be on top."""
        place: Int
        for place in range(self.carved):
            if self.kind[place] == TUNNEL:
                cell: Int = (self.order[place] + self.source[place]) // 2
                if self.carver.pick(2) and not self.carver.neighbours(cell, CROSSING):
                    self.cells[cell] ^= 15

    def unmarked(self, cell: Int, mark: Int) -> Int:
        """The directions of the unvisited neighbours that this mark's search has not met."""
        ways: Int = 0
        direction: Int
        for direction in range(self.links.degree):
            other: Int = self.beyond(cell, direction)
            if self.cells[other] == UNVISITED and self.districts.mark[other] != mark:
                ways |= 1 << direction
        return ways

    def steered(self, cell: Int, ways: Int, goal: Int, percent: Int) -> Int:
        """Pick a direction: so often the first that leads nearest to a goal, and otherwise any."""
        ways = self.carver.along_grain(cell, ways)
        if self.carver.pick(100) >= percent:
            return self.carver.any_of(ways)
        best: Int = -1
        least: Int = 0
        while ways:
            gap: Int = self.ruler.gap(self.beyond(cell, lowest_bit(ways)), goal)
            if best < 0 or gap < least:
                best, least = lowest_bit(ways), gap
            ways &= ways - 1
        return best

    def tightest(self, cell: Int, ways: Int, mark: Int) -> Int:
        """Narrow the ways, `thrift` percent of the time, to any whose cells have one way on.

        Such a cell, if passed by, would become a dead end too short to fool anybody.
        """
        tight: Int = 0
        direction: Int
        if self.carver.pick(100) < self.thrift:
            for direction in range(self.links.degree):
                if ways >> direction & 1:
                    onward: Int = self.unmarked(self.beyond(cell, direction), mark)
                    tight |= (onward != 0 and not onward & (onward - 1)) << direction
        return tight or ways

    def carve(self, cell: Int, direction: Int, kind: Int) -> Int:
        """Open a wall and note the step. Returns the new cell."""
        other: Int = self.carver.open(cell, direction)
        self.cells[other] ^= UNVISITED | VISITED
        return self.note(other, cell, kind)

    def note(self, cell: Int, source: Int, kind: Int) -> Int:
        place: Int = self.carved
        self.order[place], self.source[place], self.kind[place] = cell, source, kind
        self.carved += 1
        return cell

    def beyond(self, cell: Int, direction: Int) -> Int:
        return across(self.links, cell, sides_of(self.links, cell) + direction)
