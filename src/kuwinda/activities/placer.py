"""What every activity is laid with. A cell here is its place in the flattened grid."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..analysis.activity import Activity, Item
from ..analysis.ends import ends_of
from ..analysis.layout import Layout
from ..analysis.paths import shortest_path
from ..analysis.rule_search import RuleSearch
from ..analysis.rules import NO_RULE, Rule
from ..analysis.weave import crossings
from ..grids.grid import IntArray
from ..recipes.seeds import Stream, seed_from


class Placer(RuleSearch):
    """A maze with its ends and its shortest route, and the stream that its activity draws on."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        grid, (start, finish) = layout.grid, ends_of(layout)
        self.layout, self.start, self.finish = layout, grid.place_of(start), grid.place_of(finish)
        crossed = crossings(layout.passages)[0] if layout.woven else np.zeros((0, 2), np.int64)
        # A thing on a bridge might be thought to lie in the tunnel too, so they are kept clear.
        # So are stairs, which have marks of their own.
        self.bridges = {*self.places(crossed), *layout.stairs.ravel().tolist()}
        self.stream = Stream(seed_from(layout.passages.tobytes().hex(), *start, *finish))
        self.shortest = self.places(shortest_path(layout, start, finish))
        self.earlier: Activity | None = None  # one that is laid already, to be added to

    def places(self, cells: IntArray) -> list[int]:
        return [row * self.grid.width + column for row, column in cells.tolist()]

    def places_of(self, items: Iterable[Item], role: str) -> set[int]:
        return {self.grid.place_of(item.cell) for item in items if item.role == role}

    def item(self, place: int, text: str, role: str) -> Item:
        return Item(divmod(place, self.grid.width), text, role)

    def spread(self, cells: Sequence[int], count: int) -> list[int]:
        """One cell at random from each of `count` equal stretches, or all if there are too few."""
        count = min(count, len(cells))
        bounds = [len(cells) * n // max(1, count) for n in range(count + 1)]
        return [cells[low + self.stream.pick(high - low)] for low, high in pairwise(bounds)]

    def activity(
        self,
        instruction_key: str,
        items: Iterable[Item],
        rule: Rule = NO_RULE,
        route: Sequence[int] = (),
        answer: str = "",
        **more: Any,
    ) -> Activity:
        """Make the activity. Its route is searched for, unless it is known already."""
        places = np.array(route or self.path(rule, self.start, self.finish), np.int64)
        cells = self.grid.cells_at(places)
        cells.flags.writeable = False
        return Activity(tuple(items), cells, answer, instruction_key, rule=rule, **more)
