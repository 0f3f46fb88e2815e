"""Parts a maze that has no loops but its rooms into zones, with a key in each and a door after it.

This takes no draws. IDs depend on it, so it is frozen: see "Locks" in docs/algorithm.md.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Sequence
from itertools import accumulate
from math import isqrt
from typing import NamedTuple

Links = Sequence[Sequence[int]]  # for each cell, those that its passages lead to
SHORTEST_ALLEY = 2  # cells


class Zones(NamedTuple):
    """Where the doors and keys go. Cells are numbered as in their graph."""

    locks: list[tuple[int, int, int]]  # the cells before and after each door, and its key's
    of_cell: list[int]  # how many doors lie between the start and each cell
    alleys: list[int]  # the cells of the blind alleys at whose ends the keys lie


class Branches:
    """A maze's route from start to finish, and how every other cell hangs from it."""

    def __init__(self, links: Links, start: int, finish: int) -> None:
        self.links = links
        self.parent, queue = {start: start}, [start]
        for cell in queue:
            for other in links[cell]:
                if other not in self.parent:
                    self.parent[other] = cell
                    queue.append(other)
        self.route = [finish]
        while self.route[-1] != start:
            self.route.append(self.parent[self.route[-1]])
        self.route.reverse()

        # Each cell's branch leaves the route at the step `root`, which is `depth` moves away.
        self.root, self.depth = [-1] * len(links), [0] * len(links)
        for step, cell in enumerate(self.route):
            self.root[cell] = step
        for cell in queue:
            if self.root[cell] < 0:
                parent = self.parent[cell]
                self.root[cell], self.depth[cell] = self.root[parent], self.depth[parent] + 1

    def alley(self, cell: int) -> list[int]:
        """The cells from a dead end back to the first fork or the route. Other cells have none."""
        cells: list[int] = []
        while self.depth[cell] and len(self.links[cell]) == (2 if cells else 1):
            cells.append(cell)
            cell = self.parent[cell]
        return cells


def find_zones(
    links: Links, ends: tuple[int, int], taken: Container[int], count: int
) -> Zones | None:
    """Place `count` doors and keys, clear of the cells that are `taken`, or give None."""
    branches = Branches(links, *ends)
    route, root, depth = branches.route, branches.root, branches.depth
    spots = [step for step in range(1, len(route) - 1) if route[step] not in taken]
    hiding_places = [
        cell
        for cell in range(len(links))
        if cell not in taken and len(branches.alley(cell)) >= SHORTEST_ALLEY
    ]
    # Progress counts the steps taken as much as the cells passed, or doors would bunch at a fork.
    sizes, stride = Counter(root), len(links) // len(route)
    progress = [0, *accumulate(sizes[step] + stride for step in range(len(route)))]

    # Keys lie a zone's width from the route, or as near to that as the branches allow.
    for least_depth in range(isqrt(len(links) // (count + 1)), SHORTEST_ALLEY - 1, -1):
        forks = sorted(root[cell] for cell in hiding_places if depth[cell] >= least_depth)
        if doors := _doors(spots, forks, progress, count):
            break
    else:
        return None

    zones = [bisect_right(doors, step) for step in root]
    keys = [
        max((cell for cell in hiding_places if zones[cell] == zone), key=depth.__getitem__)
        for zone in range(count)
    ]
    locks = [(route[step - 1], route[step], key) for step, key in zip(doors, keys, strict=True)]
    return Zones(locks, zones, [cell for key in keys for cell in branches.alley(key)])


def _doors(spots: list[int], forks: list[int], progress: list[int], count: int) -> list[int]:
    """Choose spots that each have a fork since the one before, at even stages of `progress`.

    All are steps along the route. The list is empty if that cannot be done.
    """
    latest: list[int] = []  # for each door, the last spot that leaves room for those after it
    limit = len(progress)
    for _ in range(count):
        spot = bisect_right(spots, limit) - 1
        if spot < 0 or (fork := bisect_left(forks, spots[spot]) - 1) < 0:
            return []
        latest.insert(0, spots[spot])
        limit = forks[fork]

    doors = [0]
    for number, last in enumerate(latest):
        first_fork, done = forks[bisect_left(forks, doors[-1])], progress[doors[-1]]
        goal = done + (progress[-1] - done) // (count + 1 - number)
        choices = [spot for spot in spots if first_fork < spot <= last]
        doors.append(min(choices, key=lambda spot: abs(progress[spot] - goal)))
    return doors[1:]
