"""Draws a maze of several floors: each as a flat maze, moved to its place on the page."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from ..analysis.floors import stretches
from ..languages import words
from .distances import bands_of
from .layers import Item, Label, Layer
from .linework import Linework, Storeys
from .look import Look
from .marks import LETTER_WIDTH, EndMarks
from .strokes import Strokes

NAME_SIZE, NAME_RISE = 0.3, 0.25  # of the gap between floors: a name's font, and its baseline


Draw = Callable[[Linework, Look], Sequence[Item]]


def by_floor(
    linework: Linework, storeys: Storeys, look: Look, draw: Draw, style: Draw
) -> list[Layer]:
    """`draw` each floor, with its part of the solution in a `style`, and join matching layers."""
    bands = bands_of(linework.layout) if look.distances else None
    order: list[Hashable] = []
    layers: dict[Hashable, Layer] = {}
    for number, shift in enumerate(storeys.shifts):
        floor, parts = storeys.floors[number], [*solved_parts(linework, storeys, number)]
        paths = [path for part in parts if (path := solution_line(part, look, style))]
        floor = floor._replace(solution=parts[0].solution) if parts else floor
        if bands is not None:
            floor = floor._replace(bands=storeys.grid.on_floor(bands + 1, number) - 1)
        seen, place = Counter[Hashable](), 0
        for layer in draw(floor, look):
            if not (isinstance(layer, Layer) and layer.shapes):
                continue
            shapes = [Strokes.concatenate(paths)] if layer.role == "solution" else layer.shapes
            first, *rest = (shape.moved(shift) for shape in shapes)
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


def solution_line(linework: Linework, look: Look, style: Draw) -> Strokes | None:
    layers = (
        item for item in style(linework, look._replace(distances=False)) if isinstance(item, Layer)
    )
    return next((layer.shapes[0] for layer in layers if layer.role == "solution"), None)


def floor_names(storeys: Storeys, marks: EndMarks, look: Look) -> Iterator[Label]:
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
