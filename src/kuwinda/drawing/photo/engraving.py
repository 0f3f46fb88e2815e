"""Draws a photo as an engraver would, with walls that swell in the dark. Lengths are cell sizes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...analysis.border import doors
from ...analysis.ends import solution
from ...analysis.layout import Layout
from ...grids.figures import ARROW, DISC, STAR
from ...grids.grid import FloatArray
from ...recipes.photos import FRAME
from ..illustration import Illustration
from ..layers import Item, Layer
from ..look import Look
from ..strokes import Complexes, Strokes
from .inking import FINEST, SAMPLING, half_widths
from .wires import Wires, relax

USUAL_CELL = 12  # points, at which a PNG shows the finest line
BORDER = 0.3  # the width of the outer wall, against a passage's
TILE = 10  # the side of each group of strokes, which a PNG then smooths
CAP = np.exp(2j * np.pi * np.arange(10) / 10)
CORNER = FRAME * (1 + 1j)


def illustrate(layout: Layout, look: Look, room: complex | None) -> Illustration:
    assert layout.photo
    kept = _last(layout.photo, layout.passages.tobytes(), layout.ends)
    kept[:] = kept or [Engraving(layout)]
    (engraving,) = kept
    size = complex(*layout.grid.extent) + 2 * CORNER
    centres, ways = engraving.centres, engraving.ways
    return Illustration(size, centres, ways, layout.photo.clear, engraving.layers, USUAL_CELL)


@lru_cache(1)
def _last(*maze: object) -> list["Engraving"]:
    """A place for a maze's engraving, since its answer is usually drawn next."""
    return []


class Engraving:
    def __init__(self, layout: Layout) -> None:
        assert layout.photo
        self.layout, self.photo = layout, layout.photo
        grid, graph, clear = layout.grid, layout.graph(), layout.photo.clear
        is_open = layout.open_sides(graph)
        passages = graph.shared[is_open[graph.shared]]
        self.doors = doors(layout, *layout.ends) if layout.ends else ()
        gaps = [
            int(np.argmax((graph.cell == graph.numbers(d.cell)) & (graph.direction == d.direction)))
            for d in self.doors
            if d
        ]
        is_wall = ~is_open & ((graph.twin < 0) | (graph.beyond > graph.cell))
        is_wall[gaps] = False
        corners = np.asarray(grid.corners(np.arange(grid.corner_count)) @ (1, 1j), np.complex128)
        self.walls = Wires(corners, graph.corners[is_wall], graph.twin[is_wall] < 0)

        # A way leads from each end out through its door, so that the walls keep off that too.
        outside = [complex(*d.middle) + 0.5 * complex(*d.outward) for d in self.doors if d]
        near = np.append(graph.cell[passages], graph.cell[gaps]).astype(np.intp)
        far = np.append(graph.beyond[passages], graph.count + np.arange(len(gaps))).astype(np.intp)
        points = np.append(graph.centres, outside)
        self.middles = Wires(points, np.stack([near, far], axis=1), far >= graph.count)
        crossed = corners[graph.corners[np.append(passages, gaps).astype(np.intp)]]
        self.middles.points[self.middles.rows[:, 1]] = crossed.mean(axis=1)
        self._open_doors(corners[graph.corners[gaps]])
        relax(self.walls, self.middles, self._half_spacings(), clear * (1 + FINEST) / 2 + SAMPLING)

        lines = self.middles.points[self.middles.rows] + CORNER
        pairs = graph.places[np.stack([near, far], axis=1)[: len(passages)]].tolist()
        self.ways = {(one, other): line for (one, other), line in zip(pairs, lines, strict=False)}
        self.spurs = lines[len(passages) :]
        self.centres = np.full(grid.height * grid.width, -100j)
        self.centres[graph.places] = self.middles.points[: graph.count] + CORNER

    def _open_doors(self, posts: Complexes) -> None:
        """Slide each door's posts apart, where it would be narrower than a passage."""
        for ends in posts:
            width = abs(ends[1] - ends[0])
            stretch = max(1, self.photo.clear * (1.15 + BORDER) / width)
            for post in ends:
                self.walls.points[self.walls.points == post] = ends.mean() + stretch * (
                    post - ends.mean()
                )
        points, rows = self.walls.points, self.walls.rows
        points[rows[:, 1]] = (points[rows[:, 0]] + points[rows[:, 2]]) / 2

    def _half_spacings(self) -> FloatArray:
        """Return a little more than half of the usual distance between cells, at each point."""
        middles = self.middles
        usual = middles.link_lengths()
        for _ in range(6):
            usual = (usual + middles.mean_over_links(usual[middles.far])) / 2
        return 1.16 * usual

    def _swellings(self, is_negative: bool) -> list[Strokes]:
        """Return shapes to fill where a wall is wider than the finest, grouped by place."""
        walls, dark = self.walls, self.photo.darkness / 255
        dark = 1 - dark if is_negative else dark
        halves = half_widths(walls, self.middles, dark, self.photo.clear).clip(0)
        is_wide = halves > FINEST * self.photo.clear / 2
        rows = walls.rows[is_wide[walls.rows].any(axis=1)]
        points = walls.points[rows]
        along = np.gradient(points, axis=1)
        # Where a wall runs on through a corner, both of its pieces take the same heading there.
        for end, inner, sense in (0, 1, 1), (-1, -2, -1):
            onward = 2 * (points[:, inner] - walls.averaged(walls.points)[rows[:, end]]) * sense
            along[:, end] = np.where(walls.degrees[rows[:, end]] == 2, onward, along[:, end])
        along /= abs(along) + 1e-9
        points[:, [0, -1]] += SAMPLING * along[:, [0, -1]] * (-1, 1)  # so that no seam shows
        aside = 1j * along * halves[rows]
        # At a bend that is tighter than the wall is wide, its sides cross and would leave slivers.
        bends = 2 * abs(walls.averaged(walls.points) - walls.points)
        is_tight = bends * halves > walls.link_lengths() ** 2
        knots = np.flatnonzero(is_wide & ((walls.degrees != 2) | is_tight))
        caps = walls.points[knots, None] + halves[knots, None] * CAP
        shapes = np.vstack([np.hstack([points - aside, (points + aside)[:, ::-1]]), caps])
        across, down = self.layout.grid.extent
        shapes = shapes.real.clip(0, across) + 1j * shapes.imag.clip(0, down) + CORNER
        tiles = shapes[:, 0].imag // TILE * 10**4 + shapes[:, 0].real // TILE
        order = tiles.argsort()
        groups = np.split(shapes[order], np.flatnonzero(np.diff(tiles[order])) + 1)
        return [Strokes.from_rows(group) for group in groups if len(group)]

    def layers(self, look: Look) -> list[Item]:
        walls, pen, ink = self.walls, self.photo.clear * look.cell_size, look.wall_color
        lines = walls.points[walls.rows] + CORNER
        is_negative = sum(ink[:3]) > sum(look.shade(0)[:3])  # pale walls swell in the light
        items = [
            *self._way(look),
            Layer("walls", [Strokes.from_rows(lines[~walls.is_fixed])], ink, FINEST * pen),
            Layer("walls", [Strokes.from_rows(lines[walls.is_fixed])], ink, BORDER * pen),
            Layer("walls", self._swellings(is_negative), ink, fill="nonzero"),
        ]
        return [item for item in items if item.shapes]

    def _way(self, look: Look) -> Iterator[Layer]:
        """Yield the ends' marks, and the solution if it is shown."""
        layout, marks = self.layout, []
        for end, door, plain, sense in zip(
            layout.ends or (), self.doors, (DISC, STAR), (-1, 1), strict=False
        ):
            if door:
                outward = complex(*door.outward)
                middle = complex(*door.middle) + CORNER + 1.7 * outward
                marks.append(middle + 3.2 * (ARROW - 0.36) * sense * outward)
            else:
                marks.append(self.centres[layout.grid.place_of(end)] + 1.5 * plain)
        color = (
            look.solution_color
            if look.solution or look.given & {"theme", "solution_color"}
            else look.wall_color
        )
        yield Layer("ends", [Strokes.through(marks)] * bool(marks), color, fill="nonzero")
        if look.solution:
            route = [*map(layout.grid.place_of, solution(layout).tolist())]
            taken = [*self.spurs, *(self.ways[min(pair), max(pair)] for pair in pairwise(route))]
            width = 0.9 * self.photo.clear * look.cell_size
            yield Layer("solution", [Strokes.through(taken)], look.solution_color, width)
