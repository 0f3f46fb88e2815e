"""Roads that must be taken in the order of three colours, over and over."""

from collections.abc import Iterator, Mapping, Sequence

from ...analysis.rules import Rule, Side
from .kind import Arc, Kind, Level, Mark

COLORS = "1", "2", "3"


class InTurn(Rule):
    """The state is the colour that is due, from 0."""

    refusal = "color"

    def __init__(self, colors: Mapping[frozenset[int | None], int]) -> None:
        self.colors = colors

    def step(self, due: int, side: Side) -> int | None:
        is_due = self.colors[frozenset((side.cell, side.beyond))] == due
        return (due + 1) % len(COLORS) if is_due else None


class Colors(Kind):
    role = "color"
    states = 3
    values = 0, 1, 2, 3, 1, 2, 3
    levels = (
        Level(16, 10, 2, 3),
        Level(25, 14, 4, 7),
        Level(36, 18, 7, 13),
        Level(36, 22, 10, 20),
        Level(49, 30, 14, 32),
    )

    def arcs(self, slot: int, value: int) -> Iterator[Arc]:
        one, other = self.slots[slot]
        for near, far in ((one, other), (other, one)) if value else ():
            yield near, value - 1, far, value % 3

    def marks(self, values: Sequence[int]) -> list[Mark]:
        pairs = zip(self.slots, values, strict=True)
        return [Mark(other, str(value), one) for (one, other), value in pairs if value]

    def rule(self, marks: Sequence[Mark], passages: Sequence[tuple[int, int]]) -> Rule:
        colors = {frozenset((cell, before)): COLORS.index(text) for cell, text, before in marks}
        if colors.keys() != {*map(frozenset, passages)}:
            raise ValueError
        return InTurn(colors)
