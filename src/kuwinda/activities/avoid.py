"""Dangers to avoid: they leave exactly one route safe, and if they can, not a shortest one."""

from itertools import accumulate

from ..analysis.activity import Activity
from ..analysis.rules import KeepOut
from ..recipes.activity_values import OwnIcon, emoji_of
from .branches import Branches
from .placer import Placer
from .sizes import too_small

DETOURS = 3  # how many times the route is pushed aside, where the maze has the loops for it
SEARCHES = 64  # at most, for a route that is longer than the shortest
FEWEST_DANGERS, CELLS_PER_DANGER = 3, 50
LURKING_DEPTH = 6  # cells into a wrong turn, at most


def lay(placer: Placer, icon: str | OwnIcon) -> Activity:
    branches = _safe_route(placer)
    dangers = _blockers(placer, branches)
    wanted = max(FEWEST_DANGERS, len(branches.root) // CELLS_PER_DANGER)
    dangers += _lurkers(placer, branches)[: max(0, wanted - len(dangers))]
    if not dangers:
        raise too_small(placer.grid, "avoid")
    items = (placer.item(cell, emoji_of(icon), "avoid") for cell in dangers)
    rule, values = KeepOut(dangers, "danger"), {"avoid": emoji_of(icon)}
    return placer.activity("activity.avoid", items, rule, instruction_values=values)


def _safe_route(placer: Placer) -> Branches:
    """Block cells of the shortest route at random, until the shortest that is left is longer.

    A route found so never passes beside itself, where no danger could stop a short cut.
    """
    branches = shortest = Branches(placer, placer.shortest)
    blocked: set[int] = set()
    for _ in range(SEARCHES if shortest.meetings else 0):
        is_longer = len(branches.route) > len(shortest.route)
        choices = _avoidable(placer, branches.route, blocked)
        if is_longer and (len(blocked) >= DETOURS or not choices):
            break
        if choices:
            blocked.add(placer.stream.among(choices))
            branches = Branches(placer, placer.path(KeepOut(blocked), placer.start, placer.finish))
        else:  # only routes of the same length were left, so begin again
            branches, blocked = shortest, set()
    return branches


def _avoidable(placer: Placer, route: list[int], blocked: set[int]) -> list[int]:
    """The cells of a route that some other way leads round."""
    index_of, seen = {cell: index for index, cell in enumerate(route)}, set(blocked)
    farthest = []  # for each cell, the last of the route that its new side ways come out at
    for index, cell in enumerate(route):
        queue, last = [cell], index
        for near in queue:
            for other in placer.links[near]:
                if other in index_of:
                    last = max(last, index_of[other])
                elif other not in seen:
                    seen.add(other)
                    queue.append(other)
        farthest.append(last)
    reach = [*accumulate(farthest, max)]
    return [route[index] for index in range(1, len(route) - 1) if reach[index - 1] > index]


def _blockers(placer: Placer, branches: Branches) -> list[int]:
    """A danger wherever two wrong turns meet, which is as far down each of them as can be."""
    dangers: dict[int, None] = {}
    for meeting in branches.meetings:
        if dangers.keys().isdisjoint(meeting):
            ends = [cell for cell in meeting if branches.depth[cell]]
            dangers[min(ends, key=placer.bridges.__contains__)] = None
    return [*dangers]


def _lurkers(placer: Placer, branches: Branches) -> list[int]:
    """A cell some way down each wrong turn that leads nowhere, the longest turn first."""
    mouths = (cell for fork in branches.route[:-1] for cell in branches.children(fork))
    dead = [cell for cell in mouths if cell not in branches.rejoins]
    lairs = []
    for mouth in sorted(dead, key=lambda cell: -branches.run[cell]):
        line = [mouth]
        while len(line) < min(LURKING_DEPTH, branches.run[mouth] // 2 + 1):
            line.append(branches.longest(branches.children(line[-1])))
        lairs += [cell for cell in line if cell not in placer.bridges][-1:]
    return lairs
