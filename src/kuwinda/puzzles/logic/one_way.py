"""Streets of which some may be taken only as their arrows point."""

from collections.abc import Iterator, Sequence

from ...analysis.rules import Rule, Side
from .kind import Arc, Kind, Level, Mark

FORWARD, BACKWARD, BOTH = 1, 2, 3


class WithTheArrows(Rule):
    refusal = "arrow"

    def __init__(self, barred: set[tuple[int, int | None]]) -> None:
        self.barred = barred

    def step(self, state: int, side: Side) -> int | None:
        return None if (side.cell, side.beyond) in self.barred else state


class OneWay(Kind):
    role = "arrow"
    values = 0, 0, FORWARD, BACKWARD, BOTH, BOTH
    levels = (
        Level(25, 12, 2, 4),
        Level(36, 18, 4, 8),
        Level(49, 24, 7, 13),
        Level(64, 32, 10, 20),
        Level(100, 44, 14, 36),
    )

    def arcs(self, slot: int, value: int) -> Iterator[Arc]:
        one, other = self.slots[slot]
        if value & FORWARD:
            yield one, 0, other, 0
        if value & BACKWARD:
            yield other, 0, one, 0

    def marks(self, values: Sequence[int]) -> list[Mark]:
        return [
            Mark(other, "", one) if value == FORWARD else Mark(one, "", other)
            for (one, other), value in zip(self.slots, values, strict=True)
            if value in (FORWARD, BACKWARD)
        ]

    def rule(self, marks: Sequence[Mark], passages: Sequence[tuple[int, int]]) -> Rule:
        joined = {*map(frozenset, passages)}
        if any(text or {cell, before} not in joined for cell, text, before in marks):
            raise ValueError
        return WithTheArrows({(mark.cell, mark.before) for mark in marks})
