"""A route, and the wrong turns that hang from it. A cell is its place in the flattened grid."""

from collections.abc import Iterable

from ..errors import KuwindaError
from ..messages import Name
from .placer import Placer

REAL_TURN = 3  # cells; a child sees at a glance that a shorter wrong turn leads nowhere


class Branches:
    """Every cell off a route, hung from the route's nearest cell by a breadth-first search."""

    def __init__(self, placer: Placer, route: list[int]) -> None:
        self.route, self.links = route, placer.links
        self.root = {cell: index for index, cell in enumerate(route)}  # where it hangs from
        self.depth = dict.fromkeys(route, 0)
        self.parent: dict[int, int] = {}
        self.meetings: list[tuple[int, int]] = []  # passages that join two roots' branches
        queue = [*route]
        for cell in queue:
            for other in placer.links[cell]:
                if other not in self.root:
                    self.root[other], self.parent[other] = self.root[cell], cell
                    self.depth[other] = self.depth[cell] + 1
                    queue.append(other)
                elif self.root[other] > self.root[cell] and (self.depth[cell] or self.depth[other]):
                    self.meetings.append((cell, other))
        self.cells = queue[len(route) :]  # nearest first
        self.run = dict.fromkeys(queue, 1)  # how many cells its longest way on has, itself too
        self.rejoins = {cell for pair in self.meetings for cell in pair}  # it leads to a meeting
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
        if self.meetings:
            raise KuwindaError(
                "{name} needs a maze with only one way through, and this has loops;"
                " use no `braid` or `rooms`",
                option,
                name=Name(option),
            )
