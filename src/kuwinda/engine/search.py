"""Breadth-first search along passages: distances, shortest paths and the longest of those."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        Bytes,
        Counts,
        Int,
        Ints,
        Links,
        across,
        as_bytes,
        as_counts,
        as_ints,
        check_signals,
        first_way,
        links_of,
        lowest_bit,
        next_way,
        sides_of,
        way_to,
    )

    FAR = 0x7FFFFFFF

UNREACHED = FAR


class Search:
    """Searches a maze on a network, or each of a stack of them on a lattice without a border."""

    def __init__(self, lattice: Any, passages: Any) -> None:
        self.distances = np.empty(lattice.size, np.uint32)
        queue = np.empty(lattice.size + 1, np.uint32)
        self.arrays = lattice, passages, queue
        self.links = links_of(lattice)
        self.passages = as_bytes(passages)
        self.distance = as_counts(self.distances)
        self.queue = as_counts(queue)
        self.size = lattice.size
        self.at: Int = 0  # where in the stack the current maze begins

    def measure(self, origin: Int, barrier: Int = -1) -> Int:
        """Fill `distances` from a cell, never passing `barrier`. Returns the cells reached."""
        reached: Int
        self.at = 0
        with cython.nogil:
            reached = self.spread(origin, barrier, False)
        return reached

    def paths(self, ends: Any) -> Any:
        """Each maze's shortest path between its two `ends`, as (cells, offsets).

        A path is empty where there is none.
        """
        ends = np.asarray(ends, np.int64)
        count: Int = len(ends)
        cells, offsets = np.empty(count * self.size, np.uint32), np.zeros(count + 1, np.int64)
        end: Ints = as_ints(ends)
        path: Counts = as_counts(cells)
        offset: Ints = as_ints(offsets)
        maze: Int
        with cython.nogil:
            for maze in range(count):
                self.at = maze * self.size
                self.spread(end[2 * maze + 1], end[2 * maze], True)
                offset[maze + 1] = self.trace(end[2 * maze], path, offset[maze])
        return cells[: offsets[count]], offsets

    def paths_of_length(self, asked: Any, cells: Any) -> Any:
        """Find in each maze a shortest path of so many moves, and say which mazes have one.

        A row of `asked` is a finish, a number to pick the start by, the moves, and where in `cells`
        the path goes. If no cell is so far from that finish, the farthest takes its place.
        """
        asked = np.ascontiguousarray(asked, np.int64)
        count: Int = len(asked)
        are_found = np.zeros(count, np.uint8)
        row: Ints = as_ints(asked)
        path: Counts = as_counts(cells)
        found: Bytes = as_bytes(are_found)
        maze: Int
        with cython.nogil:
            for maze in range(count):
                self.at = maze * self.size
                moves: Int = row[4 * maze + 2]
                last: Int = self.spread(row[4 * maze], -1, False) - 1
                if self.distance[self.queue[last]] < moves:
                    self.spread(self.queue[last], -1, False)
                while self.distance[self.queue[last]] > moves:
                    last -= 1
                first: Int = last
                while self.distance[self.queue[first]] == moves:
                    first -= 1
                if first < last:
                    found[maze] = 1
                    start: Int = self.queue[last - row[4 * maze + 1] % (last - first)]
                    self.trace(start, path, row[4 * maze + 3])
        return are_found.view(np.bool_)

    def longest(self, starts: Any, finishes: Any, count: Int) -> Any:
        """For each maze, the start and finish farthest apart; on a tie, the earliest of each.

        In a tree, the farthest finish from any cell is one of the two finishes that lie farthest
        from each other, so three searches settle it. With loops the result is an estimate.
        """
        ends = np.empty((count, 2), np.int64)
        starts, finishes = np.asarray(starts, np.int64), np.asarray(finishes, np.int64)
        end: Ints = as_ints(ends)
        start: Ints = as_ints(starts)
        finish: Ints = as_ints(finishes)
        start_count: Int = len(starts)
        finish_count: Int = len(finishes)
        maze: Int
        with cython.nogil:
            for maze in range(count):
                self.at = maze * self.size
                self.spread(start[0], -1, False)
                one: Int = self.farthest(finish, finish_count)
                self.spread(one, -1, False)
                rival: Int = self.farthest(finish, finish_count)
                best: Int = self.farthest(start, start_count)
                length: Int = self.distance[best]
                self.spread(rival, -1, False)
                other: Int = self.farthest(start, start_count)
                if self.distance[other] > length or (
                    self.distance[other] == length
                    and (other < best or (other == best and rival < one))
                ):
                    best, one = other, rival
                end[2 * maze], end[2 * maze + 1] = best, one
        return ends

    def spread(self, origin: Int, barrier: Int, stop: Any) -> Int:
        """Search outward. At the barrier, stop altogether or just go no further that way."""
        # With a constant argument, the C compiler makes a loop for each case.
        if self.links.is_graph:
            return self.spread_on(origin, barrier, stop, True)
        return self.spread_on(origin, barrier, stop, False)

    def spread_on(self, origin: Int, barrier: Int, stop: Any, is_graph: Any) -> Int:
        links: Links = self.links
        passages: Bytes = self.passages
        distance: Counts = self.distance
        queue: Counts = self.queue
        at: Int = self.at
        cell: Int
        for cell in range(self.size):
            distance[cell] = FAR
        distance[origin] = 0
        queue[0] = origin
        head: Int = 0
        tail: Int = 1
        while head < tail:
            cell = queue[head]
            head += 1
            if not head & 0x3FFFFF:
                check_signals()
            if cell == barrier:
                if stop:
                    break
                continue
            further: Int = distance[cell] + 1
            ways: Int = first_way(links, passages, cell) if is_graph else passages[at + cell]
            sides: Int = 0 if is_graph else sides_of(links, cell)
            while ways:
                neighbour: Int = (
                    way_to(links, cell, ways)
                    if is_graph
                    else across(links, cell, sides + lowest_bit(ways))
                )
                ways = next_way(links, passages, cell, ways) if is_graph else ways & (ways - 1)
                # Always write, and keep it only if new: a branch here could not be predicted.
                known: Int = distance[neighbour]
                queue[tail] = neighbour
                tail += known == FAR
                distance[neighbour] = min(known, further)
        return tail

    def farthest(self, cells: Ints, count: Int) -> Int:
        """The first of these cells at the greatest distance. All must have been reached."""
        best: Int = cells[0]
        index: Int
        for index in range(count):
            if self.distance[cells[index]] > self.distance[best]:
                best = cells[index]
        return best

    def trace(self, cell: Int, path: Counts, at: Int) -> Int:
        """Write the way from a cell to the origin to `path[at:]`, and return where it ends."""
        if self.distance[cell] == FAR:
            return at
        path[at] = cell
        while self.distance[cell]:
            ways: Int = first_way(self.links, self.passages, self.at + cell)
            nearer: Int = cell
            while self.distance[nearer] >= self.distance[cell]:
                nearer = way_to(self.links, cell, ways)
                ways = next_way(self.links, self.passages, cell, ways)
            cell = nearer
            at += 1
            path[at] = cell
        return at + 1
