"""A row for each cell and a column for each side: pyamaze's CSV, and micromouse .num files."""

import re

import numpy as np

from ..analysis.tiles import beside, side_bits
from ..errors import KuwindaError
from ..limits import TEXT_PLACES
from ..messages import Message
from ..tables.delimiters import delimiters_in, split_rows
from .delimited import BETWEEN_TILES
from .found import Reading, square_layout, with_marked_ends
from .micromouse import contest_marks
from .symbols import symbol_of

SIDES = ("n", "north"), ("e", "east"), ("s", "south"), ("w", "west")
NUM_ROW = re.compile(r"\W*(\d{1,9})\W+(\d{1,9})" + r"\W+([01])" * 4 + r"\W*")  # x y N E S W
FEWEST_NUM_CELLS = 9  # six columns of tiles never begin in so many different ways


def header_of(lines: list[str]) -> int | None:
    """The index of the line that names the four sides, if one near the top does."""
    for index, line in enumerate(lines[:20]):
        names = {*re.split(r"[^a-z]+", line[:200].lower())}
        if all(names.intersection(side) for side in SIDES) and not re.search(r"[\d#|]", line):
            return index
    return None


def read_cell_rows(lines: list[str], header: int, walls: str | None) -> Reading:
    """Read a maze from the rows below the line at index `header`, one cell from each."""
    reading = _read_cells(*_rows(lines, header), walls)
    cells = reading.layout.cells()
    if not (cells[0, 0] and cells[-1, -1]):
        return reading
    last = cells.shape[0] - 1, cells.shape[1] - 1
    return reading._replace(layout=reading.layout._replace(ends=(last, (0, 0))))  # pyamaze's own


def is_num(lines: list[str]) -> bool:
    """Whether the lines are each a cell's x and y, and its four walls."""
    rows = [NUM_ROW.fullmatch(line) for line in lines[:100] if 0 < len(line.strip()) < 99]
    cells = {row.group(1, 2) for row in rows if row}
    return len(cells) >= max(FEWEST_NUM_CELLS, 0.7 * len(rows))


def read_num(lines: list[str], walls: str | None) -> Reading:
    """Read a micromouse .num file, in which y counts from the bottom."""
    table = []
    for number, line in enumerate(lines, 1):
        if row := NUM_ROW.fullmatch(line[:99]):
            table.append([number, *map(int, row.groups())])
        elif table and re.match(r"\W*\d", line[:99]):
            raise KuwindaError(
                "line {line} should have a cell, and 0 or 1 for each side", line=number
            )
    numbers, x, y, *sides = np.array(table).T
    places = np.stack([y.max() - y, x], axis=1)
    reading = _read_cells(numbers, places, np.transpose(sides) == 1, walls)
    layout = reading.layout
    if layout.mask is None:
        layout = with_marked_ends(layout, contest_marks(*layout.grid.shape), ())
    return reading._replace(layout=layout)


def _read_cells(
    numbers: np.ndarray, places: np.ndarray, sides: np.ndarray, walls: str | None
) -> Reading:
    """Make a maze from each row's line, its cell, and its flags for the four sides."""
    least = places.min(axis=0)
    height, width = (places.max(axis=0) - least + 1).tolist()
    TEXT_PLACES.check(height * width)
    at = tuple((places - least).T)
    line_of, flags = np.zeros((height, width), np.int64), np.zeros((4, height, width), np.bool_)
    line_of[at], flags[:, *at] = numbers, sides.T
    if len(twice := numbers[line_of[at] != numbers]):
        raise KuwindaError("the cell on line {line} is given twice", line=int(twice[0]))
    cells = line_of > 0
    neighbours = np.array(beside(cells))
    if walls in (None, "auto"):  # most sides on the outside are wall
        walls = str(int(flags[cells & ~neighbours].mean() > 0.5))
    if symbol_of(walls) not in ("0", "1"):
        raise KuwindaError(
            "it has no {walls}; set `walls` to {known}", "walls", walls=repr(walls), known="0, 1"
        )
    ways = (flags != int(symbol_of(walls))) & cells & neighbours
    for direction in range(4):
        if (unmet := ways[direction] & ~beside(ways[direction - 2])[direction]).any():
            raise KuwindaError(
                "line {line} has a passage that the cell beside it lacks",
                line=int(line_of[unmet][0]),
            )
    layout = square_layout(side_bits([*ways]), cells)
    note = Message("its rows make {size} cells", size=layout.grid.size)
    return Reading(layout, least[0] + np.arange(height), least[1] + np.arange(width), note=note)


def _rows(lines: list[str], header: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each row's line, its cell, and its flags for north, east, south and west."""
    delimiter = delimiters_in(lines[header].rstrip(), BETWEEN_TILES)[:1] or ","
    names, *rows = split_rows(lines[header:], delimiter)
    names = [name.strip().lower() for name in names]
    sides = [next((n for n, name in enumerate(names) if name in side), -1) for side in SIDES]
    others = [n for n, name in enumerate(names) if n not in sides and name]
    if [names[n][0] for n in others[:2]] in (["x", "y"], ["c", "r"]):
        others[:2] = others[1::-1]
    table = []
    for number, row in enumerate(rows, header + 2):
        if not any(map(str.strip, row)):
            continue
        row += [""] * (len(names) - len(row))
        place = re.findall(r"\d{1,9}", " ".join(symbol_of(row[n]) for n in others))
        flags = [symbol_of(row[n]) for n in sides]
        if len(place) < 2 or -1 in sides or not {*flags} <= {"0", "1"}:
            raise KuwindaError(
                "line {line} should have a cell, and 0 or 1 for each side", line=number
            )
        table.append([number, *map(int, place[:2] + flags)])
    if not table:
        raise KuwindaError("it has no rows of tiles, such as 1 for wall and 0 for floor")
    found = np.array(table)
    return found[:, 0], found[:, 1:3], found[:, 3:] == 1
