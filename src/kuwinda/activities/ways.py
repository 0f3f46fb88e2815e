"""A maze as activities see it: a route, and the wrong turns that hang from it.

A cell here is its place in the flattened grid.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np

from ..analysis.ends import ends_of
from ..analysis.graph import neighbours
from ..analysis.layout import Layout
from ..analysis.paths import shortest_path
from ..analysis.weave import crossings
from ..errors import KuwindaError
from ..grids.grid import IntArray
from ..messages import Name
from ..recipes.seeds import Stream, seed_from
from .activity import Item

REAL_TURN = 3  # cells; a child sees at a glance that a shorter wrong turn leads nowhere


class Ways:
    """A maze's passages as lists, its shortest route, and the stream that its activity draws on."""

    def __init__(self, layout: Layout) -> None:
        grid, (start, finish) = layout.grid, ends_of(layout)
        self.layout, self.start, self.finish = layout, grid.place_of(start), grid.place_of(finish)
        beyond = np.sort(neighbours(layout).reshape(-1, grid.by_rows.degree)).tolist()
        self.links: list[list[int]] = [row[row.count(-1) :] for row in beyond]
        crossed = crossings(layout.passages)[0] if layout.woven else np.zeros((0, 2), np.int64)
        # A thing on a bridge might be thought to lie in the tunnel too, so they are kept clear.
        self.bridges = set(self.places(crossed))
        self.stream = Stream(seed_from(layout.passages.tobytes().hex(), *start, *finish))
        self.shortest = self.places(shortest_path(layout, start, finish))

    def places(self, cells: IntArray) -> list[int]:
        return [row * self.layout.grid.width + column for row, column in cells.tolist()]

    def cells(self, places: Sequence[int]) -> IntArray:
        cells = self.layout.grid.cells_at(np.array(places, np.int64))
        cells.flags.writeable = False
        return cells

    def item(self, place: int, text: str, role: str) -> Item:
        return Item(divmod(place, self.layout.grid.width), text, role)

    def path(self, start: int, finish: int, blocked: Collection[int]) -> list[int]:
        """A shortest path that enters no blocked cell. There must be one."""
        parent, queue = {start: start}, [start]
        for cell in queue:
            if cell == finish:
                break
            for other in self.links[cell]:
                if other not in parent and other not in blocked:
                    parent[other] = cell
                    queue.append(other)
        path = [finish]
        while path[-1] != start:
            path.append(parent[path[-1]])
        return path[::-1]

    def spread(self, cells: Sequence[int], count: int) -> list[int]:
        """One cell at random from each of `count` equal stretches, or all if there are too few."""
        count = min(count, len(cells))
        bounds = [len(cells) * n // max(1, count) for n in range(count + 1)]
        return [cells[low + self.stream.pick(high - low)] for low, high in pairwise(bounds)]


class Branches:
    """Every cell off a route, hung from the route's nearest cell by a breadth-first search."""

    def __init__(self, ways: Ways, route: list[int]) -> None:
        self.route, self.links = route, ways.links
        self.root = {cell: index for index, cell in enumerate(route)}  # where it hangs from
        self.depth = dict.fromkeys(route, 0)
        self.parent: dict[int, int] = {}
        self.seams: list[tuple[int, int]] = []  # passages that join two roots' branches
        queue = [*route]
        for cell in queue:
            for other in ways.links[cell]:
                if other not in self.root:
                    self.root[other], self.parent[other] = self.root[cell], cell
                    self.depth[other] = self.depth[cell] + 1
                    queue.append(other)
                elif self.root[other] > self.root[cell] and (self.depth[cell] or self.depth[other]):
                    self.seams.append((cell, other))
        self.cells = queue[len(route) :]  # nearest first
        self.run = dict.fromkeys(queue, 1)  # how many cells its longest way on has, itself too
        self.rejoins = {cell for seam in self.seams for cell in seam}  # it leads to a seam
        for cell in reversed(self.cells):
            parent = self.parent[cell]
            self.run[parent] = max(self.run[parent], self.run[cell] + 1)
            if cell in self.rejoins:
                self.rejoins.add(parent)

    def children(self, cell: int) -> list[int]:
        return [other for other in self.links[cell] if self.parent.get(other) == cell]

    def longest(self, cells: Iterable[int]) -> int:
        """The first of these cells that has the longest run."""
        return max(cells, key=self.run.__getitem__)

    def real_turns(self, index: int) -> list[int]:
        """The first cells of the wrong turns at a place on the route that run on, or rejoin it."""
        return [
            cell
            for cell in self.links[self.route[index]]
            if self.depth[cell] and (self.run[cell] >= REAL_TURN or cell in self.rejoins)
        ]

    def real_forks(self) -> list[int]:
        """The places along the route that have a real wrong turn. The finish is no fork."""
        return [index for index in range(len(self.route) - 1) if self.real_turns(index)]

    def need_one_route(self, option: str) -> None:
        if self.seams:
            raise KuwindaError(
                "{name} needs a maze with only one way through, and this has loops;"
                " use no `braid` or `rooms`",
                option,
                name=Name(option),
            )
