"""Stepping stones, each of which says how far to jump from it, along its row or its column."""

from collections.abc import Iterator, Mapping, Sequence

from ...analysis.rules import Rule, Side
from .kind import Arc, Kind, Level, Mark

HEADINGS = {0: (-1, 0), 90: (0, 1), 180: (1, 0), 270: (0, -1)}


class AsFarAsItSays(Rule):
    refusal = "jump"

    def __init__(self, jumps: Mapping[int, Sequence[Side]]) -> None:
        self.jumps = jumps

    def moves(self, cell: int, sides: Sequence[Sequence[Side]]) -> Sequence[Side]:
        return self.jumps.get(cell, ())


class Jump(Kind):
    """Its slots are its cells. The start is in the top row, where it can have only one jump."""

    role = "number"
    leaps = True
    levels = (
        Level(16, 6, 2, 5),
        Level(25, 10, 5, 9),
        Level(36, 15, 8, 12),
        Level(36, 19, 11, 15),
        Level(49, 26, 13, 19),
    )

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.finish = width * height - 1
        self.start = width // 2 if height >= width else 0
        self.slots = [(cell, cell) for cell in range(self.finish)]

    def _jumps(self, cell: int, length: int) -> Iterator[Side]:
        row, column = divmod(cell, self.width)
        for heading, (down, right) in HEADINGS.items():
            if 0 <= row + down * length < self.height and 0 <= column + right * length < self.width:
                yield Side(cell, cell + (down * self.width + right) * length, heading)

    def values_of(self, slot: int) -> Sequence[int]:
        counts = {n: len([*self._jumps(slot, n)]) for n in range(1, max(self.width, self.height))}
        return [n for n, count in counts.items() if count == 1 or (count and slot != self.start)]

    def arcs(self, slot: int, value: int) -> Iterator[Arc]:
        return ((slot, 0, side.beyond, 0) for side in self._jumps(slot, value))

    def passages(self, values: Sequence[int]) -> list[tuple[int, int]]:
        return self.sides

    def marks(self, values: Sequence[int]) -> list[Mark]:
        return [Mark(cell, str(value)) for cell, value in enumerate(values)]

    def rule(self, marks: Sequence[Mark], passages: Sequence[tuple[int, int]]) -> Rule:
        if [mark.cell for mark in marks] != [*range(self.finish)] or min(
            int(m.text) for m in marks
        ) < 1:
            raise ValueError
        return AsFarAsItSays({cell: [*self._jumps(cell, int(text))] for cell, text, _ in marks})
