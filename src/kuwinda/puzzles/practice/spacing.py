"""How far apart a worksheet's boxes and signs must be, across the page. Lengths are in ems.

Boxes keep to the rows of their grid. A slanted way and its sign have to themselves the wedge
between the two boxes that it joins, so nothing can overlap, however wide the texts are.

A network is kept only if it is narrow enough by this, so no number here may change.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise

BOX_PADDING, SIGN_PADDING = 0.7, 0.38  # how much wider each is than its text
NUMBERED_BOX, LEAST_SIGN, EXIT_WIDTH = 1.8, 1.25, 2.8
HUG = 0.1  # between a box and its signs
RUN = 0.95  # the least of a way that shows, which holds its arrow
GAP = 0.3  # between things that have nothing to do with each other

Way = tuple[int, int]  # the places of the box that asks, and of the stop that the answer leads to
Thing = int | Way  # a stop, which is a box or an exit, or the sign on a way


class Spacing:
    """The least distances between things that have these widths, on a grid of so many columns."""

    def __init__(
        self,
        columns: int,
        boxes: Mapping[int, float],
        signs: Mapping[Way, float],
        exits: Collection[int],
    ) -> None:
        self.columns, self.signs, self.exits = columns, signs, exits
        self.stops = {**boxes, **dict.fromkeys(exits, EXIT_WIDTH)}
        self.half: dict[Thing, float] = {stop: width / 2 for stop, width in self.stops.items()}
        self.half.update((way, width / 2) for way, width in signs.items())
        # Where each is on the grid, in half cells.
        self.column: dict[Thing, float] = {
            stop: 2 * (stop % columns) + self.row(stop) % 2 for stop in self.stops
        }
        slanted = [way for way in signs if self.row(way[0]) != self.row(way[1])]
        self.column.update(
            (way, (self.column[way[0]] + self.column[way[1]]) / 2) for way in slanted
        )
        self.order = sorted(self.column, key=self.column.__getitem__)
        # For each thing, those to its left that it must keep from, and how far between middles.
        self.before: dict[Thing, list[tuple[Thing, float]]] = defaultdict(list)
        self._space_rows()
        self._space_wedges(slanted)
        self.least_width = max(left + self.half[thing] for thing, left in self.lefts().items())

    def row(self, stop: int) -> int:
        return stop // self.columns

    def lefts(self, stretch: float = 1) -> dict[Thing, float]:
        """Each thing's middle when all are as far left as can be, with the distances stretched."""
        lefts: dict[Thing, float] = {}
        for thing in self.order:
            bounds = (lefts[other] + stretch * apart for other, apart in self.before[thing])
            lefts[thing] = max([self.half[thing], *bounds])
        return lefts

    def _space_rows(self) -> None:
        for left, right in pairwise(sorted(self.stops)):
            if self.row(left) == self.row(right):
                sign = self.signs.get((left, right)) or self.signs.get((right, left))
                between = HUG + sign + RUN if sign else 2 * GAP
                self.before[right].append((left, self.half[left] + between + self.half[right]))

    def _space_wedges(self, slanted: list[Way]) -> None:
        """Keep each slanted way's sign between its two stops, and off the ways beside it."""
        column, half = self.column.__getitem__, self.half
        slanted.sort(key=lambda way: (self.row(min(way)), column(way)))
        for way in slanted:
            left, right = sorted(way, key=column)
            self.before[way].append((left, 1.7 if left in self.exits else 0.7))
            self.before[right].append((way, 1.7 if right in self.exits else 0.7))
        for way, beside in pairwise(slanted):
            if self.row(min(way)) == self.row(min(beside)):
                near, far = max(way, key=column), min(beside, key=column)
                self.before[far].append((way, half[way] + GAP / 2))
                self.before[beside] += (
                    (near, half[beside] + GAP / 2),
                    (way, half[way] + GAP + half[beside]),
                )
