"""Streets on which one may go straight on or turn right."""

from collections.abc import Iterator, Sequence

from ...analysis.rules import Rule, Side
from .kind import Arc, Kind, Level, Mark

DOWN = 180


class StraightOrRight(Rule):
    """The state is the heading."""

    start = DOWN
    refusal = "left_turn"

    def step(self, heading: int, side: Side) -> int | None:
        return side.heading if (side.heading - heading) % 360 in (0, 90) else None


class NoLeftTurn(Kind):
    """Its states are the headings south, west, north and east, so a right turn adds one."""

    states = 4
    fewest_ways = 2
    values = 0, 1
    levels = (
        Level(16, 10, 2, 3),
        Level(25, 18, 4, 8),
        Level(36, 30, 7, 15),
        Level(49, 46, 10, 24),
        Level(64, 64, 14, 36),
    )

    def arcs(self, slot: int, value: int) -> Iterator[Arc]:
        one, other = self.slots[slot]
        forward = 3 if other == one + 1 else 0
        for near, far, heading in ((one, other, forward), (other, one, forward ^ 2)) * value:
            yield from ((near, before, far, heading) for before in (heading, (heading - 1) % 4))

    def rule(self, marks: Sequence[Mark], passages: Sequence[tuple[int, int]]) -> Rule:
        if marks:
            raise ValueError
        return StraightOrRight()
