"""Things to collect: some lie on the way and some off it, and the pupil counts those passed."""

from pathlib import Path

from .activity import Activity, emoji_of
from .sizes import too_small
from .ways import Branches, Ways

CELLS_PER_TREASURE = 8  # along the way, at the least count; a maze has up to twice that count
LEAST_COUNTS = 2, 10  # the bounds of the least count


def lay_treasures(ways: Ways, icon: str | Path, dangers: Activity | None) -> Activity:
    """Lay things to collect along the only way, or along the only safe one among `dangers`."""
    route = ways.places(dangers.route) if dangers else ways.shortest
    branches, others = Branches(ways, route), dangers.items if dangers else ()
    if not dangers:
        branches.need_one_route("collect")
    taken = ways.bridges | {ways.layout.grid.place_of(item.cell) for item in others}
    on = [cell for cell in route[1:-1] if cell not in taken]
    off = [cell for cell in sorted(branches.cells) if cell not in taken]
    if not on:
        raise too_small(ways.layout.grid, "collect")
    least = min(max(len(on) // CELLS_PER_TREASURE, LEAST_COUNTS[0]), LEAST_COUNTS[1])
    passed = ways.spread(on, least + ways.stream.pick(least + 1))
    # They lie about as thickly off the way, so that they do not show it.
    missed = ways.spread(off, max(2, len(off) * len(passed) // len(on)))
    items = [ways.item(cell, emoji_of(icon), "collect") for cell in (*passed, *missed)]
    return Activity(
        (*items, *others),
        ways.cells(route),
        str(len(passed)),
        "activity.collect_avoid" if dangers else "activity.collect",
        {"collect": emoji_of(icon), **(dangers.instruction_values if dangers else {})},
    )
