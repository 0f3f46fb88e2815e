"""The rules of logic mazes, and the size that each has at each level unless one is given."""

from typing import NamedTuple

USUAL_LEVEL = 3
LEAST_SIDE, MOST_SIDE = 4, 16


class Logic(NamedTuple):
    kind: str  # its subclass of `Kind`, as module:Class within `puzzles.logic`
    sides: tuple[int, ...]  # for levels 1 to 5


LOGICS = {
    "no-left-turn": Logic("no_left_turn:NoLeftTurn", (4, 5, 6, 7, 8)),
    "one-way": Logic("one_way:OneWay", (5, 6, 7, 8, 10)),
    "colors": Logic("colors:Colors", (4, 5, 6, 6, 7)),
    "jump": Logic("jump:Jump", (4, 5, 6, 6, 7)),
}


def logic_side(name: str, level: int | None) -> int:
    return LOGICS[name].sides[min(level or USUAL_LEVEL, 5) - 1]
