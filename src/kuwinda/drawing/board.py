"""A maze as flat lists for the browser, which plays and animates any grid from these alone.

A cell is named by its index in `cells`, which lists the grid's places in row order.
"""

from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.ends import ends_of, solution
from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..analysis.rule_search import RuleSearch, period
from ..analysis.rules import NO_RULE, Rule
from ..grids import Grid
from ..grids.graph import Graph
from ..grids.grid import FloatArray, IntArray
from ..recipes.themes import COLORS
from .compose import Drawing
from .look import Look, blend, hex_code

if TYPE_CHECKING:
    from .organic import Organic


def numbering(grid: Grid) -> IntArray:
    """Return each place's index as a (height, width) array, with -1 where the grid has none."""
    places = grid.cells()
    return np.where(places, places.cumsum().reshape(grid.shape) - 1, -1)


def _flat(positions: FloatArray) -> list[float]:
    return positions.round(3).ravel().tolist()


def stage_frame(drawing: Drawing, look: Look) -> dict[str, Any]:
    """Return what the browser needs to lay cell positions over a picture, and its colours."""
    is_light = sum(look.wall_color[:3]) > 384
    behind = (32, 32, 32, 255) if is_light else (255, 255, 255, 255)  # a transparent background
    background = blend(behind, look.background, look.background[3] / 255)
    # A dark page must not turn the walls light, since pictures and items keep their colours.
    has_art = any(item.role in ("art", "items", "collect", "key") for item in drawing.layers)
    colors = zip(COLORS, (look.wall_color, look.solution_color, background), strict=True)
    return {
        **drawing.frame._asdict(),
        "cell": drawing.cell,
        "colors": None
        if look.given.isdisjoint(("theme", *COLORS)) and not has_art
        else {name: hex_code(color) for name, color in colors},
    }


def _centres(layout: Layout, organic: "Organic | None") -> FloatArray:
    """Return the x and y of each place's centre, as a (height, width, 2) array."""
    x, y = layout.grid.centres(*np.indices(layout.grid.shape))
    centres = x + 1j * y
    if organic:
        centres[layout.cells()] = organic.mesh.points[: layout.cell_count]
    return np.stack([centres.real, centres.imag], axis=-1)


def play_board(layout: Layout, organic: "Organic | None") -> dict[str, Any]:
    """Return a maze's cell centres, passages and ends, and the fewest moves between the ends.

    Where passages curve, `passage_curves` has for each the points between its two centres. `items`
    has what an activity has put in the cells, and `rule` its moves. If the maze wraps round,
    `period` has the distance after which it repeats, across and down, or 0 where it does not.
    """
    grid, activity = layout.grid, layout.activity
    index, pairs = numbering(grid), edges(layout)
    start, finish = (int(index[cell]) for cell in layout.ends) if layout.ends else (None, None)
    items, rule = (activity.items, activity.rule) if activity else ((), NO_RULE)
    return {
        "centres": _flat(_centres(layout, organic)[index >= 0]),
        "edges": index[pairs[..., 0], pairs[..., 1]].ravel().tolist(),
        "passage_curves": organic
        and [_flat(way[1:-1].view(np.float64)) for way in organic.ways(pairs)],
        "woven": layout.woven,
        "period": grid.wrap and period(grid),
        "start": start,
        "finish": finish,
        "shortest": len(solution(layout)) - 1 if layout.ends else None,
        "items": [{"cell": int(index[item.cell]), "role": item.role} for item in items],
        "rule": None if rule is NO_RULE else _rule_as_data(layout, rule, index.ravel().tolist()),
    }


def _rule_as_data(layout: Layout, rule: Rule, index: list[int]) -> dict[str, Any]:
    """Return what a rule makes of each move that a player can try. States count from 0, the start.

    `moves` maps "state,cell,beyond" to the next state, or to -1 if that is refused. It leaves out
    the moves that keep their state, so a key or a door adds only a few. `exits` has the cells that
    each cell's moves lead to, if those are not simply the other ends of its passages.
    """
    search, start = RuleSearch(layout), layout.grid.place_of(ends_of(layout)[0])
    states, moves = {rule.start: 0}, {}
    for state, side, after in search.attempts(rule, (start, rule.start)):
        if after != state:
            move = f"{states[state]},{index[side.cell]},{index[side.beyond]}"
            moves[move] = -1 if after is None else states.setdefault(after, len(states))
    offered = [rule.moves(place, search.sides) for place in range(len(index))]
    exits = ([index[side.beyond] for side in each] for each in offered)
    return {
        "exits": None if offered == search.sides else [*compress(exits, (n >= 0 for n in index))],
        "moves": moves,
        "finishes": [number for state, number in states.items() if rule.may_finish(state)],
        "refusal": rule.refusal,
        "is_lenient": rule.is_lenient,
    }


def end_points(layout: Layout, organic: "Organic | None") -> list[list[float]]:
    """Return the centres of the start and the finish."""
    if organic:
        return [*map(_flat, _centres(layout, organic)[tuple(np.transpose(layout.ends or ()))])]
    rows, columns = np.transpose(layout.ends or ())
    return [*map(_flat, np.stack(layout.grid.centres(rows, columns), axis=1))]


def outlines(layout: Layout, organic: "Organic | None") -> dict[str, Any]:
    """Return the grid's graph: cell i has the sides from `first[i]` up to `first[i + 1]`.

    `across` has the cell across each side, or -1. `exists` is 0 for a masked place. `names` has
    what users call each cell, where that is not its row and column in `cells`. `curves` has the
    points along each side, by its number, where a style has bent them.
    """
    grid = layout.grid
    graph = grid.graph()
    cells = grid.cells_at(graph.places)
    names = grid.names_of(cells)
    return {
        "cells": cells.ravel().tolist(),
        "names": None if names is cells else [",".join(map(str, np.ravel(n))) for n in names],
        "exists": layout.cells().take(graph.places).view(np.uint8).tolist(),
        "first": graph.first.tolist(),
        "across": graph.beyond.tolist(),
        **(_polygons(graph) if grid.has_polygons else {}),
        "curves": organic and _curves(layout, graph, organic),
    }


def _polygons(graph: Graph) -> dict[str, Any]:
    """Return the corners, the one that each side runs from, and its radius if any is an arc."""
    used, tails = np.unique(graph.corners[:, 0], return_inverse=True)
    radii = graph.grid.bends(graph.grid.corners(graph.corners.ravel()))
    return {
        "corners": _flat(graph.grid.corners(used)),
        "tails": tails.tolist(),
        "bends": None if radii is None or not radii[1::2].any() else _flat(radii[1::2]),
    }


def _curves(layout: Layout, graph: Graph, organic: "Organic") -> dict[int, list[float]]:
    sides, index = organic.mesh.sides, numbering(layout.grid)[layout.cells()]
    span = int(graph.direction.max()) + 1
    numbers = np.searchsorted(
        graph.cell * span + graph.direction, index[sides.cell] * span + sides.direction
    )
    lines = (_flat(np.ascontiguousarray(line).view(np.float64)) for line in organic.side_lines())
    return dict(zip(numbers.tolist(), lines, strict=True))
