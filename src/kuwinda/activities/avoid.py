"""Dangers to avoid: they leave exactly one route safe, and if they can, not a shortest one."""

from itertools import accumulate
from pathlib import Path

from .activity import Activity, emoji_of
from .sizes import too_small
from .ways import Branches, Ways

DETOURS = 3  # how many times the route is pushed aside, where the maze has the loops for it
SEARCHES = 64  # at most, for a route that is longer than the shortest
FEWEST_DANGERS, CELLS_PER_DANGER = 3, 50
LURKING_DEPTH = 6  # cells into a wrong turn, at most


def lay_dangers(ways: Ways, icon: str | Path) -> Activity:
    branches = _safe_route(ways)
    dangers = _blockers(ways, branches)
    wanted = max(FEWEST_DANGERS, len(branches.root) // CELLS_PER_DANGER)
    dangers += _lurkers(ways, branches)[: max(0, wanted - len(dangers))]
    if not dangers:
        raise too_small(ways.layout.grid, "avoid")
    items = tuple(ways.item(cell, emoji_of(icon), "avoid") for cell in dangers)
    route = ways.cells(branches.route)
    return Activity(items, route, "", "activity.avoid", {"avoid": emoji_of(icon)})


def _safe_route(ways: Ways) -> Branches:
    """Block cells of the shortest route at random, until the shortest that is left is longer.

    A route found so never passes beside itself, where no danger could stop a short cut.
    """
    branches = shortest = Branches(ways, ways.shortest)
    blocked: set[int] = set()
    for _ in range(SEARCHES if shortest.seams else 0):
        is_longer = len(branches.route) > len(shortest.route)
        choices = _avoidable(ways, branches.route, blocked)
        if is_longer and (len(blocked) >= DETOURS or not choices):
            break
        if choices:
            blocked.add(ways.stream.among(choices))
            branches = Branches(ways, ways.path(ways.start, ways.finish, blocked))
        else:  # only routes of the same length were left, so begin again
            branches, blocked = shortest, set()
    return branches


def _avoidable(ways: Ways, route: list[int], blocked: set[int]) -> list[int]:
    """The cells of a route that some other way leads round."""
    index_of, seen = {cell: index for index, cell in enumerate(route)}, set(blocked)
    farthest = []  # for each cell, the last of the route that its new side ways come out at
    for index, cell in enumerate(route):
        queue, last = [cell], index
        for near in queue:
            for other in ways.links[near]:
                if other in index_of:
                    last = max(last, index_of[other])
                elif other not in seen:
                    seen.add(other)
                    queue.append(other)
        farthest.append(last)
    reach = [*accumulate(farthest, max)]
    return [route[index] for index in range(1, len(route) - 1) if reach[index - 1] > index]


def _blockers(ways: Ways, branches: Branches) -> list[int]:
    """A danger wherever two wrong turns meet, which is as far down each of them as can be."""
    dangers: dict[int, None] = {}
    for seam in branches.seams:
        if dangers.keys().isdisjoint(seam):
            ends = [cell for cell in seam if branches.depth[cell]]
            dangers[min(ends, key=ways.bridges.__contains__)] = None
    return [*dangers]


def _lurkers(ways: Ways, branches: Branches) -> list[int]:
    """A cell some way down each wrong turn that leads nowhere, the longest turn first."""
    mouths = (cell for fork in branches.route[:-1] for cell in branches.children(fork))
    dead = [cell for cell in mouths if cell not in branches.rejoins]
    lairs = []
    for mouth in sorted(dead, key=lambda cell: -branches.run[cell]):
        line = [mouth]
        while len(line) < min(LURKING_DEPTH, branches.run[mouth] // 2 + 1):
            line.append(branches.longest(branches.children(line[-1])))
        lairs += [cell for cell in line if cell not in ways.bridges][-1:]
    return lairs
