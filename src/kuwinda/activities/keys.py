"""Keys and doors, where a Tiled map of the same maze has them, and the route that fetches each."""

from ..analysis.locks import place_locks
from .activity import Activity, Item
from .ways import Ways


def lay_keys(ways: Ways, count: int) -> Activity:
    items, route = [], [ways.start]
    doorsteps: list[int] = []  # the cell before the last door passed
    for pair, lock in enumerate(place_locks(ways.layout, count), 1):
        items.append(Item(lock.key, str(pair), "key", pair))
        items.append(Item(lock.after, str(pair), "door", pair, lock.before))
        before, after, key = map(ways.layout.grid.place_of, lock)
        # Each search stays between two doors, so that all of them together pass each cell twice.
        for goal in key, before:
            route += ways.path(route[-1], goal, (*doorsteps, after))[1:]
        route.append(after)
        doorsteps = [before]
    route += ways.path(route[-1], ways.finish, doorsteps)[1:]
    return Activity(tuple(items), ways.cells(route), "", "activity.keys")
