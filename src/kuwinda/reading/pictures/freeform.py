"""Solves a maze of any shape on its pixels."""

from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage, sparse

from ...errors import KuwindaError, warn
from ...grids import Cell
from ...grids.grid import FloatArray, IntArray
from ...messages import Name
from . import wall_tones
from .ends import find_ends, with_given
from .floors import Floor, find_floor
from .tones import Scan

STEPS = np.array([(0, 1), (1, 0), (1, 1), (1, -1)])


class Route(NamedTuple):
    pixels: IntArray  # (k, 2) rows and columns
    width: float  # of a passage

    @property
    def length(self) -> int:
        return round(float(np.hypot(*np.diff(self.pixels, axis=0).T).sum()))


def solve_pixels(scan: Scan, walls: str | None, start: Cell | None, finish: Cell | None) -> Route:
    for name, given in ("start", start), ("finish", finish):
        if given and (given[0] >= scan.image.height or given[1] >= scan.image.width):
            raise KuwindaError(
                "{end} {place} is in a wall or outside the maze", name, end=Name(name), place=given
            )
    floors = (find_floor(scan.inks(tone)) for tone in wall_tones(walls))
    floor = next(filter(None, floors), None)
    if floor is None:
        raise KuwindaError(
            "no maze was found in it; it needs clear walls, and all of it in the picture"
        )
    for doubt in floor.inks.doubts():
        warn(doubt)
    path = _middle_way(floor, *_ends(floor, start, finish))
    pixels = floor.to_picture(path).astype(np.int64)
    pixels = pixels.clip(0, (scan.image.height - 1, scan.image.width - 1))
    return Route(pixels, 2 * floor.half * floor.shrink * floor.inks.scale)


def _ends(floor: Floor, start: Cell | None, finish: Cell | None) -> list[FloatArray]:
    """Choose the ends: those given, else those that the picture shows."""
    inks, gaps, spacing = floor.inks, floor.gaps(), 2.2 * floor.half * floor.shrink

    def is_inside(point: FloatArray) -> bool:
        row, column = floor.from_inks(point).astype(int).clip(0, np.subtract(floor.open.shape, 1))
        return not floor.outside[row, column]

    one, other = (None if at is None else np.array(at) / inks.scale for at in (start, finish))
    one, goals, doubts = with_given(find_ends(inks, spacing, gaps, is_inside), one, other, spacing)
    for doubt in doubts:
        warn(doubt)
    ends = [None if end is None else floor.from_inks(end) for end in (one, next(iter(goals), None))]
    if len(gaps) == 1 and sum(end is None for end in ends) == 1:
        middle = np.argwhere(~floor.outside).mean(axis=0)
        ends = [middle if end is None else end for end in ends]
        warn(
            "it has one gap, so its middle was taken for an end; set `start` and `finish` to choose"
        )
    if any(end is None for end in ends):
        raise KuwindaError(
            "it has no gaps or marks to show its ends; give `start` and `finish` as pixels"
        )
    return [end for end in ends if end is not None]


def _middle_way(floor: Floor, start: FloatArray, finish: FloatArray) -> FloatArray:
    points = np.argwhere(floor.open)
    parts = floor.parts[floor.open]
    in_a_nook = np.bincount(parts)[parts] <= 12 * floor.half**2  # of the outer wall
    first, last = (
        int((np.hypot(*(points - at).T) + 1e9 * in_a_nook).argmin()) for at in (start, finish)
    )
    onward = sparse.csgraph.dijkstra(_graph(floor, points), False, last, return_predecessors=True)[
        1
    ]
    path = [first]
    while path[-1] != last:
        path.append(int(onward[path[-1]]))
        if path[-1] < 0:
            raise KuwindaError(
                "there is no path from {start} to {finish}: walls keep them apart",
                start=floor.pixel(start),
                finish=floor.pixel(finish),
            )
    way = points[path]
    _warn_of_a_squeeze(floor, way[int(3 * floor.half) : -int(3 * floor.half)])
    return np.asarray(
        ndimage.gaussian_filter1d(way.astype(float), floor.half / 3, 0, mode="nearest")
    )


def _graph(floor: Floor, points: IntArray) -> Any:
    """The steps between these pixels. One costs more the nearer it is to a wall."""
    node = np.full(floor.open.shape, -1, np.int32)
    node[floor.open] = np.arange(len(points))
    toll = (floor.half / np.minimum(floor.room[floor.open], 1.5 * floor.half)) ** 3 + 0.5
    onward = np.stack([node[tuple((points + step).T)] for step in STEPS], axis=1)
    onward[onward[:, 1] < 0, 2:] = -1  # or a diagonal could slip between two pixels of a wall
    joined = onward >= 0
    costs = (toll[:, None] + toll[onward]) * np.hypot(*STEPS.T)
    firsts = np.append(0, joined.sum(axis=1).cumsum()).astype(np.int32)
    return sparse.csr_array((costs[joined], onward[joined], firsts), (len(points), len(points)))


def _warn_of_a_squeeze(floor: Floor, way: IntArray) -> None:
    room = floor.room[tuple(way.T)]
    if len(room) and room.min() < 0.45 * floor.half - 0.5:
        warn(
            "the reading is unsure: the way squeezes through at pixel {place}, where a wall may "
            "be broken; check the answer against the picture",
            place=floor.pixel(way[room.argmin()]),
        )
