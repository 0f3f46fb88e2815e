"""How our tables of tiles mark ends that their gaps alone would not give back.

Any other program still reads a table of 0s and 1s.
"""

import re

from ..analysis.border import doors
from ..analysis.layout import Layout
from ..analysis.tiles import STEPS
from ..grids import Cell

CSV_START, CSV_FINISH = "00", "000"
NPY_NOTE = "\nstart %d,%d finish %d,%d\n"  # after the array, where NumPy does not look


def tiles_to_mark(layout: Layout, corridor: int) -> tuple[Cell, Cell] | None:
    """The tiles of the start and the finish, unless the first gap and the last show them."""
    if not layout.ends or layout.ends[0] == layout.ends[1] or layout.grid.floors > 1:
        return None
    gaps = [
        tuple(2 * at + step for at, step in zip(door.cell, STEPS[door.direction], strict=True))
        for door in filter(None, doors(layout, *layout.ends))
    ]
    if layout.mask is None and len(gaps) == 2 and gaps[0] < gaps[1]:
        return None
    pitch = corridor + 1
    start, finish = ((row * pitch + 1, column * pitch + 1) for row, column in layout.ends)
    return start, finish


def csv_ends(text: str) -> dict[str, Cell]:
    """The ends that a CSV of ours marks, as the options `start_at` and `finish_at`."""
    if text.count(CSV_START) != 2 or text.count(CSV_FINISH) != 1 or re.search(r"[^01,\s]", text):
        return {}
    ends = {}
    for name, mark in ("start_at", CSV_START), ("finish_at", CSV_FINISH):
        if not (found := re.search(rf",{mark},", text)):
            return {}
        line = text.rfind("\n", 0, found.start()) + 1
        ends[name] = text.count("\n", 0, line), text.count(",", line, found.start()) + 1
    return ends


def npy_ends(after_array: bytes) -> dict[str, Cell]:
    """The ends that an .npy file of ours notes, as the options `start_at` and `finish_at`."""
    found = re.fullmatch(NPY_NOTE.replace("%d", r"(\d{1,9})").encode(), after_array)
    if not found:
        return {}
    top, left, bottom, right = map(int, found.groups())
    return {"start_at": (top, left), "finish_at": (bottom, right)}
