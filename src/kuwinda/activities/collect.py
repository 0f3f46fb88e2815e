"""Things to collect: some lie on the way and some off it, and the pupil counts those passed."""

from ..analysis.activity import Activity
from ..analysis.rules import NO_RULE
from ..recipes.activity_values import OwnIcon, emoji_of
from .branches import Branches
from .placer import Placer
from .sizes import too_small

CELLS_PER_TREASURE = 8  # along the way, at the least count; a maze has up to twice that count
LEAST_COUNTS = 2, 10  # the bounds of the least count


def lay(placer: Placer, icon: str | OwnIcon) -> Activity:
    """Lay things to collect along the only way, or along the only safe one among dangers."""
    dangers = placer.earlier
    route = placer.places(dangers.route) if dangers else placer.shortest
    branches, others = Branches(placer, route), dangers.items if dangers else ()
    if not dangers:
        branches.need_one_route("collect")
    taken = placer.bridges | placer.places_of(others, "avoid")
    on = [cell for cell in route[1:-1] if cell not in taken]
    off = [cell for cell in sorted(branches.cells) if cell not in taken]
    if not on:
        raise too_small(placer.grid, "collect")
    least = min(max(len(on) // CELLS_PER_TREASURE, LEAST_COUNTS[0]), LEAST_COUNTS[1])
    passed = placer.spread(on, least + placer.stream.pick(least + 1))
    # They lie about as thickly off the way, so that they do not show it.
    missed = placer.spread(off, max(2, len(off) * len(passed) // len(on)))
    items = [placer.item(cell, emoji_of(icon), "collect") for cell in (*passed, *missed)]
    values = {"collect": emoji_of(icon), **(dangers.instruction_values if dangers else {})}
    return placer.activity(
        "activity.collect_avoid" if dangers else "activity.collect",
        (*items, *others),
        dangers.rule if dangers else NO_RULE,
        route,
        str(len(passed)),
        instruction_values=values,
    )
