"""A trail: the right way reads its items in order, and the wrong turns hold near misses."""

import heapq
from bisect import bisect_right
from collections.abc import Collection
from itertools import pairwise
from string import ascii_lowercase, digits, punctuation

from ..analysis.activity import Activity
from ..analysis.rules import NoWrongAnswers
from ..errors import KuwindaError
from ..recipes.trails import Trail
from .branches import REAL_TURN, Branches
from .mistakes import number_slips
from .placer import Placer
from .sizes import larger_size

# Letters that children take for each other, by their look or their sound. A capital I and a small
# l are left out, since in some fonts nobody could tell.
LOOKALIKES = {
    group[0]: group[1:]
    for group in """
        aeo bdp cks dbp eai ftv gjq hnb iey jgy kcx lrt mnw nmu oau pqb qpg rnl scz tfd uno vwf wvm
        xks yvj zsx AVE BDP CGK DBO EFA FEP GCJ HNM IEJ JGL KXC LJT MNW NMZ OQU PRB QOG RPB SZC TFL
        UVO VUW WMV XKY YVX ZSN
    """.split()  # noqa: SIM905
}
JOINERS = {"word": "", "sentence": " ", "list": ", ", "range": ", "}


def lay(placer: Placer, trail: Trail) -> Activity:
    route, texts = placer.shortest, trail.items
    branches = Branches(placer, route)
    forks = branches.real_forks()
    spots = _spots(placer, forks, len(texts))
    items = [
        placer.item(route[spot], text, "right") for spot, text in zip(spots, texts, strict=True)
    ]

    def due(index: int) -> int:
        """Which item is looked for next at a place on the route."""
        return min(bisect_right(spots, index), len(texts) - 1)

    mouths = {cell for fork in forks for cell in branches.real_turns(fork)}
    # Wrong turns are as thick with items as the way is, or the items would show the way.
    gap = max(REAL_TURN, len(route) // len(texts))
    for cell in branches.cells:
        further, between = divmod(branches.depth[cell] - 1, gap)
        if cell in mouths or (further and not between and cell not in placer.bridges):
            roots = (branches.root[each] for each in (cell, *placer.links[cell]))
            taken = {_plain(texts[due(root)]) for root in roots}
            index = min(due(branches.root[cell]) + further, len(texts) - 1)
            miss = placer.stream.among(_near_misses(trail, index, taken))
            items.append(placer.item(cell, miss, "wrong"))

    line = "steps" if trail.step > 1 else "order" if trail.kind in ("range", "list") else trail.kind
    shown = (*texts[:3], "…", texts[-1]) if trail.kind == "range" and len(texts) > 12 else texts
    return placer.activity(
        f"activity.{line}",
        items,
        NoWrongAnswers(placer.places_of(items, "wrong")),
        route,
        JOINERS[trail.kind].join(shown),
        instruction_values={"first": texts[0], "last": texts[-1], "step": str(trail.step)},
        boxes=len(texts) if trail.kind == "word" else 0,
    )


def _spots(placer: Placer, forks: list[int], count: int) -> list[int]:
    """The places along the route for its items: just past the forks, then in the longest gaps."""
    route = placer.shortest
    if len(forks) >= count:
        return [forks[n * (len(forks) - 1) // (count - 1)] + 1 for n in range(count)]
    past = {fork + 1 for fork in forks}
    clear = {index for index in range(1, len(route) - 1) if route[index] not in placer.bridges}
    free = sorted(past | clear)
    if len(free) < count:
        raise KuwindaError(
            "the way has room for {room} of the {count} items in `trail`; try size {size}",
            "trail",
            room=len(free),
            count=count,
            size=larger_size(placer.grid, len(free), count),
        )
    bounds = [-1, *(n for n, index in enumerate(free) if index in past), len(free)]
    # Each spare item splits the gap whose parts are the longest into one part more.
    gaps = [((low - high) * count, low, high, 1) for low, high in pairwise(bounds)]
    heapq.heapify(gaps)
    for _ in range(count - len(forks)):
        _, low, high, parts = gaps[0]
        heapq.heapreplace(gaps, ((low - high) * count // (parts + 1), low, high, parts + 1))
    spare = (
        free[low + (high - low) * n // parts]
        for _, low, high, parts in gaps
        for n in range(1, parts)
    )
    return sorted([*past, *spare])


def _near_misses(trail: Trail, index: int, taken: Collection[str]) -> list[str]:
    """What might be mistaken for an item, from the likeliest kind that has any not taken."""
    text, items = trail.items[index], trail.items
    alphabet = ascii_lowercase.upper() if text.isupper() else ascii_lowercase
    nearby = [items[(index + step) % len(items)] for step in (1, 2, 3, -2)]
    if text.isascii() and text.removeprefix("-").isdecimal():
        slips = number_slips(int(text))
        alike = [str(slip) for slip in slips if slip >= 0 or text.startswith("-")]
    else:
        alike = [*LOOKALIKES.get(text, "")]
        if alike and trail.kind == "range":
            alike.append(nearby[0])  # a letter skipped
    kinds = alike, nearby, items, digits if text.isdecimal() else alphabet
    return next(left for kind in kinds if (left := [t for t in kind if _plain(t) not in taken]))


def _plain(text: str) -> str:
    """An item as a reader hears it: "The" is "the", and "cat." is "cat"."""
    return text.lower().rstrip(punctuation) or text
