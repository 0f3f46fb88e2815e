"""A maze as flat lists for the browser, which plays and animates any grid from these alone.

A cell is named by its index in `cells`, which lists the grid's places in row order.
`web/game/board.d.ts` explains each field.
"""

from collections import defaultdict
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.ends import ends_of, solution
from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..analysis.rule_search import RuleSearch, period
from ..analysis.rules import NO_RULE, Rule
from ..analysis.weave import crossings
from ..grids import Grid
from ..grids.floors import Floors
from ..grids.graph import Graph
from ..grids.grid import FloatArray, IntArray
from ..recipes.styles import STYLES
from ..recipes.themes import COLORS
from .compose import Drawing
from .linework import Linework
from .look import Look, blend, hex_code
from .seams import RADIUS
from .strokes import Complexes
from .walls import side_ends

if TYPE_CHECKING:
    from .illustration import Illustration, Plate
    from .organic import Organic


def numbering(grid: Grid) -> IntArray:
    """Return each place's index as a (height, width) array, with -1 where the grid has none."""
    places = grid.cells()
    return np.where(places, places.cumsum().reshape(grid.shape) - 1, -1)


def _flat(positions: FloatArray) -> list[float]:
    return positions.round(3).ravel().tolist()


def _flat_points(points: Complexes) -> list[float]:
    return _flat(np.ascontiguousarray(points).view(np.float64))


def stage_frame(drawing: Drawing, look: Look) -> dict[str, Any]:
    """Return what the browser needs to lay cell positions over a picture, and its colours."""
    is_light = sum(look.wall_color[:3]) > 384
    behind = (32, 32, 32, 255) if is_light else (255, 255, 255, 255)  # a transparent background
    background = blend(behind, look.background, look.background[3] / 255)
    # A dark page must not turn the walls light, since pictures and items keep their colours.
    has_art = any(item.role in ("art", "items", "collect", "key") for item in drawing.layers)
    has_art |= bool(drawing.linework and drawing.linework.layout.photo)  # or it is a negative
    colors = zip(COLORS, (look.wall_color, look.solution_color, background), strict=True)
    return {
        **drawing.frame._asdict(),
        "cell": drawing.cell,
        "colors": None
        if look.given.isdisjoint(("theme", *COLORS)) and not has_art
        else {name: hex_code(color) for name, color in colors},
        "rounding": drawing.linework and _rounding(drawing.linework, look),
    }


def _floors_of(linework: Linework) -> list[tuple[Linework, complex]]:
    """Return each floor's linework, and how far it is moved. A flat maze has one."""
    storeys = linework.storeys
    return [*zip(storeys.floors, storeys.shifts, strict=True)] if storeys else [(linework, 0j)]


def _rounding(linework: Linework, look: Look) -> dict[str, Any] | None:
    """Return what the player's line needs to take the corners, if the style rounds them."""
    first, _ = _floors_of(linework)[0]
    if not STYLES[look.style].bend or first.organic or first.corridors:
        return None
    from .tubes import has_roads, tube_centres

    grid = linework.layout.grid
    index, is_cell = numbering(grid), grid.plan.cells().ravel()
    is_road = look.style == "tubes" and has_roads(grid.plan)
    roads = (tube_centres(floor)[is_cell] + shift for floor, shift in _floors_of(linework))
    return {
        "centres": _flat_points(np.concatenate([*roads])) if is_road else None,
        "doors": {int(index[door.cell]): _flat(door.middle) for door in linework.doors if door},
    }


def _centres(layout: Layout, linework: Linework | None) -> FloatArray:
    """Return the x and y of each place's centre as drawn, as a (height, width, 2) array."""
    x, y = layout.grid.centres(*np.indices(layout.grid.shape))
    centres = x + 1j * y
    if linework and linework.storeys:
        is_cell = layout.grid.plan.cells()
        floors = _floors_of(linework)
        each = (_centres(own.layout, own)[is_cell] @ (1, 1j) + shift for own, shift in floors)
        centres = np.concatenate([*each])[None]
    elif linework and linework.organic:
        centres[layout.cells()] = linework.organic.mesh.points[: layout.cell_count]
    elif linework and linework.corridors:
        centres = np.asarray(linework.corridors.centres).reshape(centres.shape)
    return np.stack([centres.real, centres.imag], axis=-1)


def needs_linework(layout: Layout, look: Look) -> bool:
    """Whether a maze's board depends on how it is drawn. Tracing a large one takes a while."""
    grid = layout.grid
    moves_cells = STYLES[look.style].moves_cells or layout.illustrator
    return bool(moves_cells or grid.has_seams or not grid.has_polygons)


def play_board(layout: Layout, linework: Linework | None) -> dict[str, Any]:
    """Return a maze's cells, passages, ends, items and rule. See `needs_linework`."""
    grid, activity = layout.grid, layout.activity
    index, pairs = numbering(grid), edges(layout)
    start, finish = (int(index[cell]) for cell in layout.ends) if layout.ends else (None, None)
    items, rule = (activity.items, activity.rule) if activity else ((), NO_RULE)
    corridors = linework and linework.corridors
    logic = layout.activity_options and layout.activity_options.get("logic")
    return {
        "centres": _flat(_centres(layout, linework)[index >= 0]),
        "edges": index[pairs[..., 0], pairs[..., 1]].ravel().tolist(),
        "passage_curves": linework and _passage_curves(linework, pairs, index),
        "gateways": _gateways(grid, pairs, index),
        "corridor_width": 2 * corridors.half if corridors else None,
        "tunnels": _tunnels(layout, index),
        "seams": _seams(linework, index) if linework else [],
        "hub": [length / 2 for length in grid.plan.extent] if grid.plan.round else None,
        "floors": _floors(layout),
        "period": grid.wrap and period(grid),
        "cuts": _cuts(grid),
        "start": start,
        "finish": finish,
        "shortest": len(solution(layout)) - 1 if layout.ends else None,
        "items": [{"cell": int(index[item.cell]), "role": item.role} for item in items],
        "rule": None if rule is NO_RULE else _rule_as_data(layout, rule, index.ravel().tolist()),
        "logic": logic.name if logic else None,
        "choices": linework and linework.illustration and _choices(linework.illustration, index),
    }


def _floors(layout: Layout) -> dict[str, Any] | None:
    """Return where a maze's floors lie, and where each stair leads, if it has several."""
    if not isinstance(grid := layout.grid, Floors):
        return None
    return {
        "cells": grid.per_floor,
        "corners": grid.offsets.tolist(),
        "size": _flat(np.array(grid.plan.extent)),
        "gap": grid.gap,
        "stairs": {
            one: other for pair in layout.stairs.tolist() for one, other in (pair, pair[::-1])
        },
    }


def _choices(picture: "Illustration", index: IntArray) -> dict[int, dict[str, Any]] | None:
    """Return each box that asks for a choice, with the signs of its moves, if there are any."""

    def as_data(plate: "Plate") -> dict[str, Any]:
        centre, size = (_flat_points(np.array([each])) for each in (plate.centre, plate.size))
        return {"centre": centre, "size": size}

    cells = index.ravel().tolist()
    boxes = {
        cells[place]: {**as_data(box), "note": box.note, "signs": []}
        for place, box in picture.boxes.items()
    }
    for (place, to), sign in picture.signs.items():
        boxes[cells[place]]["signs"].append({**as_data(sign), "beyond": cells[to]})
    return boxes or None


def _passage_curves(
    linework: Linework, pairs: IntArray, index: IntArray
) -> dict[str, list[list[float]]] | None:
    """Return the pieces of each passage's middle line, by "cell,beyond" with the lower first."""
    if corridors := linework.corridors:  # the same lines as the solution takes
        joins = index.take(corridors.joins).tolist()
        lines = np.split(corridors.seen.complexes, corridors.seen.starts[1:-1])
    elif linework.storeys and linework.storeys.floors[0].organic:
        joins, lines, plan = [], [], numbering(linework.layout.grid.plan)
        for number, (floor, shift) in enumerate(_floors_of(linework)):
            assert floor.organic
            own = edges(floor.layout)
            cells = plan[own[..., 0], own[..., 1]] + number * floor.layout.grid.count
            joins += cells.repeat(2, axis=0).tolist()
            lines += [*floor.organic.ways(own).reshape(-1, 3) + shift]
    elif linework.organic:
        joins = index[pairs[..., 0], pairs[..., 1]].repeat(2, axis=0).tolist()
        lines = [*linework.organic.ways(pairs).reshape(-1, 3)]
    else:
        return None
    centres = (_centres(linework.layout, linework) @ (1, 1j))[index >= 0]
    pieces = defaultdict(list)
    for (cell, beyond), line in zip(joins, lines, strict=False):
        if cell != beyond:
            way = line if cell < beyond else line[::-1]
            pieces[min(cell, beyond), max(cell, beyond)].append(way)
    for (cell, _), ways in pieces.items():
        ways.sort(key=lambda way: abs(way[0] - centres[cell]))
    return {f"{a},{b}": [*map(_flat_points, ways)] for (a, b), ways in pieces.items()}


def _gateways(grid: Grid, pairs: IntArray, index: IntArray) -> dict[str, list[float]] | None:
    """Return the middle of each open side, where a line between the centres might miss it."""
    if grid.name != "voronoi" or grid.floors > 1:
        return None
    graph = grid.graph()
    joined = {*map(tuple, np.sort(index[pairs[..., 0], pairs[..., 1]]).tolist())}
    sides = zip(graph.cell[graph.shared].tolist(), graph.beyond[graph.shared].tolist(), strict=True)
    middles = side_ends(graph, graph.shared).mean(axis=0).round(3).tolist()
    return {
        f"{a},{b}": [at.real, at.imag]
        for (a, b), at in zip(sides, middles, strict=True)
        if (a, b) in joined
    }


def _tunnels(layout: Layout, index: IntArray) -> dict[int, list[int]]:
    """Return the far mouths of the tunnels that begin in each cell."""
    if not layout.woven:
        return {}
    bridges, steps = crossings(layout.passages)
    one, other = (index[tuple((bridges + way * steps).T)].tolist() for way in (-1, 1))
    mouths = defaultdict(list)
    for near, far in zip(one + other, other + one, strict=True):
        mouths[near].append(far)
    return mouths


def _seams(linework: Linework, index: IntArray) -> list[dict[str, Any]]:
    """Return both numbered discs of each passage that wraps round."""
    if not (seams := linework.seams):
        return []
    cells, centres = [int(index[gap.cell]) for gap in seams.gaps], seams.centres
    return [
        {
            "cell": cells[n],
            "beyond": cells[n ^ 1],
            "centre": _flat_points(centres[n : n + 1]),
            "radius": RADIUS * seams.scale,
        }
        for n in range(len(cells))
    ]


def _cuts(grid: Grid) -> dict[str, list[float]] | None:
    """Return where each neighbour over a net's cut edge seems to lie, by "cell,beyond"."""
    if not grid.folds:
        return None
    graph = grid.graph()
    cells, beyond = graph.cell[graph.is_seam], graph.beyond[graph.is_seam]
    seen = grid.seen_from(cells, beyond).tolist()
    return {f"{a},{b}": [at.real, at.imag] for a, b, at in zip(cells, beyond, seen, strict=True)}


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


def end_points(linework: Linework) -> list[list[float]]:
    """Return the centres of the start and the finish."""
    return [_flat_points(np.array([linework.centre(cell)])) for cell in linework.layout.ends or ()]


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
    lines = map(_flat_points, organic.side_lines())
    return dict(zip(numbers.tolist(), lines, strict=True))
