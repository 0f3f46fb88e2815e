"""The table of drawing styles. The `style` option takes its choices from it."""

from typing import NamedTuple


class Style(NamedTuple):
    """A way to draw a maze's walls, and what the rest of the picture must know about it."""

    # The function from a `Linework` and a `Look` to layers, as "module:name" in `drawing/`.
    # It is named and not imported, since `drawing/` is above this package.
    function: str
    wall_weight: float = 1  # the default width of walls, as a multiple of the usual one
    overshoot: float = 0  # how far its walls may stray outside the grid, in cell sizes
    draws_distances: bool = False  # whether it draws `distances` itself, in place of filled cells
    moves_cells: bool = False  # whether it bends them off the grid, inside a smooth outline
    bend: float = 0  # how much corridors curve, from 0 to 1, on a grid that has no walls
    wavers: bool = False  # whether those are drawn as if by hand
    cost: int = 1  # its rough time for a cell, as a multiple of plain lines'


STYLES = {
    "lines": Style("styles:lines"),
    "rounded": Style("styles:rounded", wall_weight=2.8, bend=0.7),
    "tubes": Style("tubes:tube_layers", draws_distances=True, bend=0.7),
    "sketch": Style("styles:sketch", overshoot=0.1, wavers=True),
    "organic": Style("flowing:organic_layers", 1.5, moves_cells=True, bend=1, cost=60),
}
