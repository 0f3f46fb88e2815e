"""The styles that draw walls as lines. `recipes/styles.py` has a row for each.

A style returns the layers for a maze's walls and solution, from the bottom up.
"""

import zlib

import numpy as np

from .layers import Layer
from .linework import Linework
from .look import TINT, Look
from .strokes import Strokes
from .walls import side_counts

WOVEN_BEND = 0.32  # so short that none reaches a bridge


def _wall_layers(
    linework: Linework, look: Look, walls: Strokes, path: Strokes | None, square: bool = False
) -> list[Layer]:
    return [
        *(_floor_layers(linework, linework.floor, look) if linework.floor else ()),
        *_solution_layers(linework, look, path, look.path_width * (0.8 if linework.floor else 1)),
        Layer(
            "walls",
            [walls] if len(walls.points) else [],
            look.wall_color,
            look.wall_width,
            square=square,
        ),
    ]


def _floor_layers(linework: Linework, floor: Strokes, look: Look) -> list[Layer]:
    """Return the layers that shade a woven maze's passages, more deeply where they go under."""
    from .crossings import INSET, shadows

    layers = [shadows(linework.layout, look, 0.5 - INSET, 0.5 + INSET / 2)]
    if not look.distances:
        layers.insert(0, Layer("paving", [floor], look.shade(TINT), fill="evenodd"))
    elif look.background[3] == 255 and not linework.smooth:  # takes the colour out of the gaps
        across, down = np.add(linework.layout.grid.extent, 0.05)
        sheet = Strokes.through(
            [np.array([0, across, across + down * 1j, down * 1j]) - 0.02 - 0.02j]
        )
        layers.insert(
            0,
            Layer(
                "outside", [Strokes.concatenate([sheet, floor])], look.background, fill="evenodd"
            ),
        )
    return layers


def _solution_layers(
    linework: Linework, look: Look, path: Strokes | None, width: float
) -> list[Layer]:
    if figure := linework.figure():
        return [Layer("solution", [figure], look.solution_color, width, "evenodd")]
    return [Layer("solution", [path], look.solution_color, width)] if path else []


def lines(linework: Linework, look: Look) -> list[Layer]:
    """Draw the walls as plain lines."""
    square = linework.layout.grid.rectilinear and not (linework.smooth or linework.floor)
    layers = _wall_layers(linework, look, linework.inner, linework.path(), square)
    if linework.smooth:  # a heavier outline makes a word legible
        width = look.wall_width + min(look.wall_width, look.cell_size / 10) * (not linework.art)
        layers.append(Layer("walls", [linework.smooth.border], look.wall_color, width))
    return layers


def rounded(linework: Linework, look: Look) -> list[Layer]:
    """Draw the walls as thick lines with round corners."""
    from . import curves

    path = linework.path()
    if "wall_width" not in look.given:  # short sides, or two walls to each, leave less room
        weight = (
            0.5 if linework.floor else 0.75 if max(side_counts(linework.layout.grid)) > 4 else 1
        )
        look = look._replace(wall_width=weight * look.wall_width)
    walls = curves.rounded(linework.walls, WOVEN_BEND if linework.floor else 0.42)
    if linework.floor:
        linework = linework._replace(floor=curves.rounded(linework.floor, WOVEN_BEND))
    return _wall_layers(linework, look, walls, path and curves.rounded(path, 0.5))


def sketch(linework: Linework, look: Look) -> list[Layer]:
    """Draw the walls as if by hand."""
    from . import curves

    path, seed = linework.path(), zlib.crc32(linework.layout.passages.tobytes())
    path = path and curves.jittered(curves.rounded(path, 0.5), seed)
    return _wall_layers(linework, look, curves.jittered(linework.walls, seed), path)
