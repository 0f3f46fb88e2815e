"""Turns tiles of wall and floor into cells, passages and ends."""

from functools import partial

import numpy as np

from ..analysis.layout import Layout
from ..analysis.paths import distances, largest_region
from ..analysis.tiles import STEPS, beside, side_bits
from ..grids import Cell
from ..grids.grid import BoolArray
from ..masks.outside import outer_sides
from ..messages import Message
from .found import MarkedEnds, Reading, label_components, square_layout, touching, with_marked_ends
from .questions import CHOICE_OF_ENDS, which_ends
from .tile_grid import Tiles, has_cells_at_odd_tiles, has_outer_wall, outside_of


def read_tiles(tiles: Tiles, marks: MarkedEnds, *, odd_tiles: bool | None = None) -> Reading:
    """Read a maze from tiles of wall and floor.

    With `odd_tiles`, the cells are the tiles at odd rows and columns; without, every floor tile is
    a cell. None chooses the first if the tiles allow it and have an outer wall.
    """
    floor, marks = tiles.floor, marks.moved(tiles.nearest)
    if odd_tiles is None:
        odd_tiles = has_outer_wall(floor) and has_cells_at_odd_tiles(floor)
    spots = np.s_[1::2] if odd_tiles else np.s_[:]
    cells = floor[spots, spots]
    doorways = [side[spots, spots] & cells for side in beside(floor)]
    passages = side_bits([way & far for way, far in zip(doorways, beside(cells), strict=True)])
    layout = square_layout(passages, cells)

    outside = outside_of(floor, marks)
    inside = floor if outside is None else floor & ~outside

    def cell_of(tile: Cell) -> Cell:
        if not odd_tiles:
            return tile
        top, left = (max(0, (index - 1) // 2 - 1) for index in tile)
        near = np.argwhere(inside[spots, spots][top : top + 4, left : left + 4])
        near += top, left
        near = near if len(near) else np.argwhere(cells)
        row, column = near[abs(2 * near + 1 - tile).sum(axis=1).argmin()].tolist()
        return row, column

    if outside is None and (not has_outer_wall(floor) or (floor[0, 0] and floor[-1, -1])):
        gaps, gap_tiles = _corners(layout), []
    else:
        gaps = _first_of_each(inside & touching(floor & ~inside, True))
        if odd_tiles and len(gaps) < 2:
            gaps = sorted([*gaps, *_doors_in_a_shape(layout, doorways, len(gaps))])
        gap_tiles = gaps[:1] + gaps[1:][-1:]
        gaps = [*map(cell_of, gap_tiles)]
    marks, choices = _with_others(marks, gap_tiles)
    layout = with_marked_ends(layout, marks.moved(cell_of), gaps)
    if len(gaps) == 2 and gaps[0] == gaps[1] and not marks.places:
        layout = layout._replace(ends=(gaps[0], gaps[1]))
    if outside is not None:
        layout = _close_margin_shortcuts(layout, outside[spots, spots])

    rows, columns = tiles.rows[spots], tiles.columns[spots]
    pitch = max(np.diff(lines).max(initial=1) for lines in (tiles.rows, tiles.columns))
    note = Message(
        "its {tiles} tiles are {size} cells, with walls between them"
        if odd_tiles
        else "each floor tile of its {tiles} is a cell",
        tiles=f"{floor.shape[1]}x{floor.shape[0]}",
        size=layout.grid.size,
    )
    places = [(int(tiles.rows[row]), int(tiles.columns[column])) for row, column in choices]
    question = partial(which_ends, CHOICE_OF_ENDS, places) if places else None
    if not odd_tiles:
        return Reading(layout, rows, columns, pitch * 0.72, note, unsure_ends=question)

    def offset(cell: Cell, end_tiles: list[Cell]) -> Cell:
        """How far from an end's cell its mark or its gap is."""
        tile = next((tile for tile in end_tiles if cell_of(tile) == cell), None)
        return (tile[0] - 2 * cell[0] - 1, tile[1] - 2 * cell[1] - 1) if tile else (0, 0)

    offsets = (0, 0), (0, 0)
    if layout.ends:
        offsets = (
            offset(layout.ends[0], [marks.start] if marks.start else gap_tiles),
            offset(layout.ends[1], [*marks.goals] or gap_tiles[::-1]),
        )
    return Reading(
        layout, rows, columns, pitch * 1.5, note, end_offsets=offsets, unsure_ends=question
    )


def _with_others(marks: MarkedEnds, gaps: list[Cell]) -> tuple[MarkedEnds, list[Cell]]:
    """Take symbols of no known meaning for the ends that are lacking, or list the choices."""
    lacking = (marks.start is None) + (not marks.goals) - len(gaps)
    if lacking <= 0 or not marks.others or len(marks.others) < lacking:
        return marks, []
    if len(marks.others) > lacking:
        return marks, [*marks.places, *gaps, *marks.others]
    start = marks.start or (None if gaps else marks.others[0])
    return MarkedEnds(start, marks.goals or marks.others[-1:]), []


def _first_of_each(gaps: BoolArray) -> list[Cell]:
    """A tile of each gap, in row order. Tiles that touch are one gap."""
    if not gaps.any():
        return []
    firsts = np.sort(np.unique(label_components(gaps)[0][gaps], return_index=True)[1])
    return [(row, column) for row, column in np.argwhere(gaps)[firsts].tolist()]


def _doors_in_a_shape(layout: Layout, doorways: list[BoolArray], found: int) -> list[Cell]:
    """Find a shaped maze's doors. All is wall round it, so a door is a doorway to no cell."""
    if layout.mask is None:
        return []
    blind = side_bits(doorways) & ~layout.passages
    blind = blind & outer_sides(layout.grid, layout.mask, blind).astype(np.uint8)
    doors = [
        (2 * row + 1 + down, 2 * column + 1 + right)
        for direction, (down, right) in enumerate(STEPS)
        for row, column in np.argwhere(blind >> direction & 1).tolist()
        if 0 <= row + down < len(blind) and 0 <= column + right < blind.shape[1]
    ]
    return sorted(doors)[-1:] if found else doors


def _corners(layout: Layout) -> list[Cell]:
    cells = layout.cells()
    if not (cells[0, 0] and cells[-1, -1]):
        cells = largest_region(layout)[0].cells()
    first, last = int(cells.argmax()), cells.size - 1 - int(cells.ravel()[::-1].argmax())
    return [divmod(place, cells.shape[1]) for place in (first, last)]


def _close_margin_shortcuts(layout: Layout, outside: BoolArray) -> Layout:
    """Wall the margin's cells off from the maze, if they would be a short cut round it."""
    if not layout.ends or any(outside[end] for end in layout.ends):
        return layout
    crossing = side_bits([far != outside for far in beside(outside, True)])
    shut = layout._replace(passages=layout.passages & ~crossing)
    start, finish = layout.ends
    return shut if distances(shut, start)[finish] > distances(layout, start)[finish] else layout
