"""A picture as ordered layers. Every picture format paints them in turn, and decides nothing."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..grids import Grid
from .layers import Item, Label, Layer, Picture
from .linework import Linework, trace
from .look import Look, blend
from .marks import ARROW_REACH, Badge
from .strokes import Strokes
from .styles import STYLES

HOLE_SHADE = 0.2  # of the way from the background to the walls' colour


class Frame(NamedTuple):
    """A picture's size, and where in it the grid begins, in pixels."""

    width: float
    height: float
    left: float
    top: float


class Scene(NamedTuple):
    frame: Frame
    cell: float
    layers: Sequence[Item]  # from the bottom up


def plain_frame(grid: Grid, look: Look, ends: bool) -> Frame:
    """The margin grows only if it is too narrow for the arrows."""
    inset = max(look.margin + look.wall_width / 2, ends * ARROW_REACH * look.cell_size)
    width, height = (length * look.cell_size + 2 * inset for length in grid.extent)
    return Frame(width, height, inset, inset)


def pixel_size(frame: Frame, look: Look) -> tuple[int, int]:
    width, height = (max(1, round(length * look.dpi / 96)) for length in frame[:2])
    return width, height


def make_scene(layout: Layout, look: Look) -> Scene:
    linework = trace(layout, look)
    frame, layers = _framed(linework, look), make_layers(linework, look)
    if look.caption and look.caption.strip():
        from .captions import captioned

        depth, labels = captioned(frame.width, frame.height, look)
        frame, origin, cell = (
            frame._replace(height=frame.height + depth),
            complex(*frame[2:]),
            look.cell_size,
        )
        layers += [
            line._replace(foot=(line.foot - origin) / cell, size=line.size / cell)
            for line in labels
        ]
    return Scene(frame, look.cell_size, layers)


def _framed(linework: Linework, look: Look) -> Frame:
    """Widened on each side where an icon, a label or a smooth outline stands out."""
    frame = plain_frame(linework.layout.grid, look, linework.layout.ends is not None)
    if not (linework.marks.badges or linework.smooth):
        return frame
    points = np.append(
        linework.marks.points(), linework.smooth.border.complexes if linework.smooth else []
    )
    points, gap = points * look.cell_size, look.margin / 2 + look.wall_width / 2
    left, top = max(frame.left, gap - points.real.min()), max(frame.top, gap - points.imag.min())
    right = max(frame.width - frame.left, points.real.max() + gap)
    bottom = max(frame.height - frame.top, points.imag.max() + gap)
    return Frame(*map(float, (left + right, top + bottom, left, top)))


def make_layers(linework: Linework, look: Look) -> list[Item]:
    layers: list[Item] = []
    if look.distances and look.style != "tubes":  # which have them inside
        from .distances import distance_layers

        layers += distance_layers(linework, look)
    if linework.smooth and linework.smooth.holes:
        shade = blend(look.background, look.wall_color, HOLE_SHADE)
        layers.append(
            Layer("holes", [Strokes.through(linework.smooth.holes)], shade, fill="evenodd")
        )
    styled = STYLES[look.style](linework, look)
    # The ends go under the top walls, and so next to the solution: a PNG then needs only two inks.
    walls = [*takewhile(lambda layer: layer.role == "walls", reversed(styled))][::-1]
    ends = Layer("ends", linework.marks.shapes, look.solution_color, look.wall_width, "nonzero")
    layers += [*styled[: len(styled) - len(walls)], ends, *walls]
    for badge in linework.marks.badges:
        layers += badge_items(badge, look)
    return [item for item in layers if not isinstance(item, Layer) or item.shapes]


def badge_items(badge: Badge, look: Look) -> Iterator[Item]:
    middle = badge.middle - 0.5j * (badge.size.imag - badge.icon_size)
    if isinstance(badge.icon, list):
        outlines = Strokes.through([middle + badge.icon_size * outline for outline in badge.icon])
        yield Layer("icon", [outlines], look.wall_color, fill="nonzero")
    elif badge.icon:
        size = complex(*badge.icon.size) * badge.icon_size / max(badge.icon.size)
        yield Picture("icon", badge.icon, middle - size / 2, size)
    if badge.label:
        foot = badge.middle + 1j * (badge.size.imag / 2 - 0.28 * badge.text_size)
        yield Label("label", badge.label, foot, badge.text_size, look.wall_color)
