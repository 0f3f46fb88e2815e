"""Keys and doors, where a Tiled map of the same maze has them, and the route that fetches each."""

from ..analysis.activity import Activity, Item
from ..analysis.locks import Lock, place_locks
from ..analysis.rules import Rule, Side
from .placer import Placer


class KeyBeforeDoor(Rule):
    """A door opens only to one who has been to its key. The state has a bit for each key held."""

    refusal = "door"

    def __init__(self, keys: dict[int, int], doors: dict[tuple[int, int], int]) -> None:
        self.keys, self.doors = keys, doors  # the bit of each key's cell, and of each door's move

    def step(self, held: int, side: Side) -> int | None:
        if self.doors.get((side.cell, side.beyond), 0) & ~held:
            return None
        return held | self.keys.get(side.beyond, 0)


def lay(placer: Placer, count: int) -> Activity:
    return with_locks(placer, place_locks(placer.layout, count))


def with_locks(placer: Placer, locks: list[Lock]) -> Activity:
    items, keys, doors = [], {}, {}
    for pair, lock in enumerate(locks, 1):
        items.append(Item(lock.key, str(pair), "key", pair))
        items.append(Item(lock.after, str(pair), "door", pair, lock.before))
        before, after, key = map(placer.grid.place_of, lock)
        keys[key] = doors[before, after] = 1 << pair - 1
    rule, route = KeyBeforeDoor(keys, doors), [placer.start]
    # Every key is needed, in order. One search would go over the maze again with each in hand.
    for held, goal in enumerate((*keys, placer.finish)):
        route += placer.path(rule, route[-1], goal, 2**held - 1)[1:]
    return placer.activity("activity.keys", items, rule, route)
