"""Draws a maze of several floors: each as a flat maze, moved to its place on the page."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door, doors
from ..analysis.floors import locate, stretches
from ..analysis.layout import Layout
from ..grids import Cell
from ..grids.floors import Floors
from ..languages import words
from .compose import halo_layer, make_layers, mark_layers, style_layers
from .distances import bands_of
from .layers import Item, Label, Layer
from .linework import Linework, art_of, walled
from .look import Look
from .marks import LETTER_WIDTH, EndMarks
from .stairs import stair_items
from .strokes import Complexes, Strokes

NAME_SIZE, NAME_RISE = 0.3, 0.25  # of the gap between floors: a name's font, and its baseline


class Storeys(NamedTuple):
    """The linework of each floor, as if it lay alone."""

    grid: Floors
    floors: list[Linework]

    @property
    def shifts(self) -> Complexes:
        """How far each floor is moved."""
        return np.asarray(self.grid.offsets @ (1, 1j))

    def centre(self, cell: Cell) -> complex:
        floor, on_plan = locate(self.grid, cell)
        return self.floors[floor].centre(on_plan) + complex(self.shifts[floor])

    def corners(self) -> Complexes:
        """Return enough points to give the bounding box of the floors and their names."""
        top = self.shifts[0] - 1j * self.grid.gap * (NAME_SIZE + NAME_RISE)
        return np.array([top, complex(*self.grid.extent)])


def with_floors(layout: Layout, look: Look, room: complex | None) -> Linework:
    """Return the walls and the doors of all the floors, arranged to fill a room if there is one."""
    assert isinstance(layout.grid, Floors)
    grid = layout.grid.arranged(room) if room else layout.grid
    layout, ends = layout._replace(grid=grid), [locate(grid, end) for end in layout.ends or ()]
    art = art_of(layout)
    bands = bands_of(layout) if look.distances else None
    floors = []
    for number in range(grid.floors):
        flat = layout.floor(number)._replace(art=art)
        own: list[Door | None] = [None, None]
        if any(floor == number for floor, _ in ends):
            (_, start), (_, finish) = ends
            designed = layout.designed_ends and (start, finish)
            flat = flat._replace(ends=(start, finish), designed_ends=designed)
            found = zip(doors(flat, start, finish), ends, strict=True)
            own = [door if floor == number else None for door, (floor, _) in found]
        linework = walled(flat, look, own)
        floors.append(
            linework
            if bands is None
            else linework._replace(bands=grid.on_floor(bands + 1, number) - 1)
        )
    storeys = Storeys(grid, floors)
    gaps: list[Door | None] = [None, None]
    for end, ((floor, _), cell) in enumerate(zip(ends, layout.ends or (), strict=True)):
        if door := floors[floor].doors[end]:
            gaps[end] = door._replace(cell=cell, middle=door.middle + grid.offsets[floor])
    walls = Strokes.concatenate([*map(_moved, (each.walls for each in floors), storeys.shifts)])
    return Linework(layout, walls, gaps, storeys=storeys)


def floor_layers(linework: Linework, storeys: Storeys, look: Look) -> list[Item]:
    """Return all that is drawn for a maze of several floors, but for its caption."""
    styled = by_floor(linework, storeys, look, style_layers)
    is_plain = not (look.distances or storeys.floors[0].smooth or storeys.floors[0].art)
    return [
        *([] if look.distances else [halo_layer(linework, look)]),
        *(styled if is_plain else by_floor(linework, storeys, look, make_layers)),
        Layer("ends", linework.marks.shapes, look.solution_color, look.wall_width, "nonzero"),
        *_names(storeys, linework.marks, look),
        *mark_layers(linework, look, styled),
        *stair_items(linework, look, styled),
    ]


def by_floor(
    linework: Linework,
    storeys: Storeys,
    look: Look,
    draw: Callable[[Linework, Look], Sequence[Item]],
) -> list[Layer]:
    """Draw each floor with its part of the solution, and join the layers that match."""
    order: list[Hashable] = []
    layers: dict[Hashable, Layer] = {}
    for number, shift in enumerate(storeys.shifts):
        floor, parts = storeys.floors[number], [*solved_parts(linework, storeys, number)]
        paths = [path for part in parts if (path := solution_line(part, look))]
        floor = floor._replace(solution=parts[0].solution) if parts else floor
        seen, place = Counter[Hashable](), 0
        for layer in draw(floor, look):
            if not (isinstance(layer, Layer) and layer.shapes):
                continue
            shapes = [Strokes.concatenate(paths)] if layer.role == "solution" else layer.shapes
            first, *rest = (_moved(shape, shift) for shape in shapes)
            seen[pen := layer._replace(shapes=(), stamp=None, repeats=False)] += 1
            if earlier := layers.get(key := (pen, seen[pen])):
                first = Strokes.concatenate([earlier.shapes[0], first])
                rest = [*earlier.shapes[1:], *rest]
            else:
                order.insert(place, key)
            layers[key], place = pen._replace(shapes=[first, *rest]), order.index(key) + 1
    return [layers[key] for key in order]


def solved_parts(linework: Linework, storeys: Storeys, number: int) -> Iterator[Linework]:
    """Yield a floor's linework once for each stretch of the solution that lies on it."""
    floor = storeys.floors[number]
    parts = [] if linework.solution is None else stretches(storeys.grid, linework.solution)
    for index, (on, cells) in enumerate(parts):
        if on == number:
            start, finish = floor.doors
            ends = [start if index == 0 else None, finish if index == len(parts) - 1 else None]
            yield floor._replace(solution=cells, doors=ends)


def solution_line(linework: Linework, look: Look) -> Strokes | None:
    layers = style_layers(linework, look._replace(distances=False))
    return next((layer.shapes[0] for layer in layers if layer.role == "solution"), None)


def _moved(strokes: Strokes, shift: complex) -> Strokes:
    return strokes._replace(points=np.add(strokes.points, (shift.real, shift.imag)))


def _names(storeys: Storeys, marks: EndMarks, look: Look) -> Iterator[Label]:
    """Yield each floor's name: over its middle, or to one side if an end's mark is there."""
    across, gap = storeys.grid.plan.extent[0], storeys.grid.gap
    taken, size = marks._replace(frame=()).points(), NAME_SIZE * gap
    for number, shift in enumerate(storeys.shifts.tolist(), 1):
        text = words(look.language)["label.floor"].format(number=number)
        half = LETTER_WIDTH * size * len(text) / 2
        middles = shift - 1j * NAME_RISE * gap + np.array([across / 2, half, across - half])
        near = taken[abs(taken.imag - middles[0].imag + size / 2) < 2 * size]
        clearance = abs(near.real - middles.real[:, None]).min(axis=1, initial=half + 0.5)
        yield Label("label", text, complex(middles[clearance.argmax()]), size, look.wall_color)
