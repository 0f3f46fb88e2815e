"""The start and the finish of one episode."""

from typing import Any

import numpy as np

from ..analysis import paths
from ..analysis.ends import Suggester, choose_ends
from ..analysis.layout import Ends, Layout, existing_cell
from ..engine.search import UNREACHED
from ..errors import KuwindaError
from ..grids import Cell
from ..grids.grid import BoolArray

NEW = "new"  # the rule that `new_ends` stands for, beside those of `ends_rule`


def episode_ends(
    layout: Layout, rule: str, drawn: int, start: Any = None, finish: Any = None
) -> Ends:
    """The cells that the user gave, and for any left out, what the rule gives.

    The rule "auto" keeps a maze's own ends. `NEW` makes them from the episode's draw.
    """
    start = None if start is None else existing_cell(layout, "start", start)
    finish = None if finish is None else existing_cell(layout, "finish", finish)
    if not (start and finish):
        if rule == NEW:
            usual = _random_ends(layout, drawn, start or finish)
        elif rule == "auto":
            usual = layout.ends or choose_ends(layout, None, start, finish)
        else:
            usual = choose_ends(layout, rule)
        start, finish = start or usual[0], finish or usual[1]
    if start == finish:
        raise KuwindaError(
            "the start and the finish are both {cell}, so there is nowhere to go", cell=start
        )
    return start, finish


def _random_ends(layout: Layout, drawn: int, given: Cell | None) -> Ends:
    """Two cells of the largest region, or two that may be the other end to a given cell."""
    cells: BoolArray | None
    if given:
        distances = paths.distances(layout, given)
        cells = (distances > 0) & (distances != UNREACHED)
        if not cells.any():
            raise KuwindaError("{cell} is walled in, so there is nowhere to go", cell=given)
    else:
        cells = paths.largest_region(layout)[0].mask
    suggester = Suggester(layout.grid, cells, "random")
    start, finish = suggester.ends(layout.passages, np.array([drawn], np.uint64))[0].tolist()
    return divmod(start, layout.grid.width), divmod(finish, layout.grid.width)
