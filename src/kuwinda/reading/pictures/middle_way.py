"""Finds the way between two points of a maze's floor, or asks where it may be wrong."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import ndimage, sparse

from ...errors import KuwindaError
from ...grids import Cell
from ...grids.grid import BoolArray, FloatArray, IntArray
from ...messages import Message
from ..found import NoPath, outside_the_maze
from ..questions import OPEN_SIDE, SECOND_WAY, WEAVE, Unclear, doubtful_wall
from .locating import stroke_lengths
from .open_floor import NARROW, Floor

STEPS = np.array([(0, 1), (1, 0), (1, 1), (1, -1)])
FARTHEST_END = 5  # passages that an end may be moved, to bring it into the maze
MOST_BREAKS = 3  # more loops than this on the way are the maze's own


def middle_way(
    floor: Floor, points: Sequence[FloatArray], given: Mapping[str, Cell | None]
) -> FloatArray:
    """The way along the middle of the passages. `given` has the ends as the user wrote them."""
    ends = []
    for point, (name, place) in zip(points, given.items(), strict=True):
        if (end := _on_the_floor(floor, point)) is None:
            raise outside_the_maze(name, place) if place else _no_path(floor, points, given)
        if place and np.hypot(*(point - end)) > 4 * floor.half and _is_inside(floor, point):
            raise outside_the_maze(name, place)
        ends.append(end)
    first, last = ends
    parts = floor.parts
    if parts[first] != parts[last]:  # unless by a way that is narrower than a passage should be
        parts = ndimage.label((floor.room > 0) & ~floor.outside)[0]
    if parts[first] != parts[last]:
        raise _no_path(floor, points, given)

    way = _cheapest(floor, parts == parts[first], first, last)
    if not floor.inks.is_flat:
        _refuse_a_break(floor, way)
    _refuse_a_squeeze(floor, way[int(3 * floor.half) : -int(3 * floor.half)])
    smooth = ndimage.gaussian_filter1d(way.astype(float), floor.half / 3, 0, mode="nearest")
    is_clear = floor.room[tuple(smooth.round().astype(int).T)] > 1
    return np.where(is_clear[:, None], smooth, way)


def _is_inside(floor: Floor, point: FloatArray) -> bool:
    return floor.holds(floor.to_picture(point) / floor.inks.scale)


def _no_path(
    floor: Floor, points: Sequence[FloatArray], given: Mapping[str, Cell | None]
) -> KuwindaError:
    sizes = np.bincount(floor.parts.ravel())[1:]
    if np.count_nonzero(sizes > max(sizes.max() / 12, 8 * floor.half**2)) > 2:
        return Unclear(WEAVE)
    start, finish = (
        at or floor.pixel(point) for at, point in zip(given.values(), points, strict=True)
    )
    return NoPath(
        "there is no path from {start} to {finish}: walls keep them apart",
        start=start,
        finish=finish,
    )


def _on_the_floor(floor: Floor, point: FloatArray) -> Cell | None:
    """The nearest open pixel that a point can reach. It may move off a wall, but not across one."""
    reach, middle = int(FARTHEST_END * 2 * floor.half), point.round().astype(int)
    corner = np.maximum(0, middle - reach)
    box = tuple(map(slice, corner, np.maximum(corner, middle + reach)))
    parts, is_free = floor.parts[box], floor.room[box] > 0
    sizes = np.bincount(floor.parts.ravel()) / floor.half**2
    is_bay = np.isin(np.arange(len(sizes)), parts[ndimage.binary_dilation(floor.outside[box])])
    # Neither the inside of a ring or a letter, nor a bay in the outer wall, leads anywhere.
    is_open = (parts > 0) & (sizes > np.where(is_bay, 12, 1))[parts]
    if not is_open.any():
        return None
    rows, columns = np.ogrid[: len(parts), : parts.shape[1]]
    away = np.hypot(rows + corner[0] - point[0], columns + corner[1] - point[1])
    reached = is_free & (away == away.min())
    for _ in range(reach):
        if (reached & is_open).any():
            break
        reached = ndimage.binary_dilation(reached, mask=is_free)
    is_on_ink = reached.sum() < 2 * floor.half**2 and away.min() < 1
    if (reached & is_open).any():
        is_open &= reached
    elif not is_on_ink:
        return None
    row, column = corner + np.argwhere(is_open)[away[is_open].argmin()]
    return int(row), int(column)


def _cheapest(floor: Floor, places: BoolArray, first: Cell, last: Cell) -> IntArray:
    points = np.argwhere(places)
    node = np.full(places.shape, -1, np.int32)
    node[places] = np.arange(len(points))
    onward = np.stack([node[tuple((points + step).T)] for step in STEPS], axis=1)
    onward[onward[:, 1] < 0, 2:] = -1  # or a diagonal could slip between two pixels of a wall
    toll, joined = _toll(floor, places), onward >= 0
    costs = (toll[:, None] + toll[onward]) * np.hypot(*STEPS.T)
    firsts = np.append(0, joined.sum(axis=1).cumsum()).astype(np.int32)
    graph = sparse.csr_array((costs[joined], onward[joined], firsts), (len(points), len(points)))
    after = sparse.csgraph.dijkstra(graph, False, node[last], return_predecessors=True)[1]
    path = [node[first]]
    while path[-1] != node[last]:
        path.append(after[path[-1]])
    return np.asarray(points[path])


def _toll(floor: Floor, places: BoolArray) -> FloatArray:
    """What each pixel costs: more near a wall, and far more in a slit or on faint ink."""
    room = np.minimum(floor.room[places] / floor.half, 1.5)
    toll = 0.5 + room**-3 + 3000 * np.maximum(0, NARROW - room)
    if not floor.inks.is_flat:
        darkness = floor.darkness[places]
        toll += 3000 * floor.half * np.clip(darkness - np.median(darkness), 0, 0.5) ** 4
    return np.asarray(toll)


def _refuse_a_break(floor: Floor, way: IntArray) -> None:
    """Most mazes have no loop, so one beside the way may be a wall that glare has broken.

    One that is nearly as large as the maze may be the margin between it and a frame.
    """
    free_walls = floor.free_walls()
    trodden = np.zeros(free_walls.shape, np.bool_)
    trodden[tuple(way.T)] = True
    beside = ndimage.maximum_filter(trodden, 2 * round(1.3 * floor.half) + 1) & (free_walls > 0)
    is_rare = len(np.unique(free_walls)) - 1 <= MOST_BREAKS + floor.open.sum() / floor.half**2 / 200
    longest = stroke_lengths(free_walls)[free_walls[beside]].max(initial=0)
    if beside.any() and (is_rare or longest > 0.8 * np.sqrt((~floor.outside).sum())):
        raise doubtful_wall(SECOND_WAY, [floor.pixel(np.argwhere(beside)[0])])


def _refuse_a_squeeze(floor: Floor, way: IntArray) -> None:
    room = floor.room[tuple(way.T)]
    if len(room) and np.mean(room > 1.4 * floor.half) > 0.5 and not floor.inks.is_flat:
        raise doubtful_wall(OPEN_SIDE, [])
    if len(room) and room.min() < 0.25 * floor.half - 0.5:
        cause = Message("the way squeezes through a wall that may be broken")
        raise doubtful_wall(cause, [floor.pixel(way[room.argmin()])])
