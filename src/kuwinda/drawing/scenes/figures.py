"""The pictures of the scenes, as `tools/make_scene_art.py` wrote them. All face left."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...masks.art import Art
from ...recipes.colors import Rgba
from ..art import icon_layers
from ..bitmaps import Bitmap
from ..strokes import Complexes, Strokes, ranges

ART = Path(__file__).with_name("art")
CONTRAST, BLACK = 40, 50  # in a traced picture: the least step that is a line, and what is filled
FINE, COARSE = 0.025, 0.06  # between the points of a figure's edge, and between those inside it


class Figure(NamedTuple):
    """A picture whose longer side is 1, with its middle at 0."""

    size: complex
    patches: list[tuple[Rgba, Strokes]]  # from the bottom up; each fills by the even-odd rule
    silhouette: Strokes
    lines: Strokes  # inside the silhouette, for line art
    darks: Strokes  # such as eyes, which line art fills in
    body: Complexes  # points along its edge and across it, for keeping other things off
    bitmap: Bitmap | None = None  # the user's own picture, in place of its shapes

    @property
    def reach(self) -> float:
        """The radius of the circle round its middle that holds it."""
        return float(abs(self.body).max())


def _body(edge: Complexes) -> Complexes:
    """Return a point for each small square that some points lie in, and sparser ones between."""
    _, firsts = np.unique(np.round(edge / FINE), return_index=True)
    edge, inside = edge[firsts], []
    for y in np.arange(edge.imag.min(), edge.imag.max(), COARSE):
        if len(xs := edge.real[abs(edge.imag - y) < FINE]):
            inside.append(np.arange(xs.min(), xs.max(), COARSE) + 1j * y)
    return np.concatenate([edge, *inside])


def _along(strokes: Strokes) -> Complexes:
    tails, heads = strokes.lines(0).view(np.complex128).T
    counts = (2 * abs(heads - tails) / FINE).astype(np.intp) + 1
    line, step = ranges(0 * counts, counts)
    return np.asarray(tails[line] + (heads - tails)[line] * step / counts[line])


def read_figure_file(name: str) -> bytes:
    """Nothing else opens these files, so the hosted page can fetch them when they are wanted."""
    return (ART / f"{name}.json").read_bytes()


@cache
def load_figure(name: str) -> Figure:
    data = json.loads(read_figure_file(name))
    size = complex(*data["size"])

    def strokes(steps: list[list[int]]) -> Strokes:
        lines = (np.array(line, np.float64).view(np.complex128).cumsum() for line in steps)
        return Strokes.through([(line - size / 2) / 1000 for line in lines])

    def color(code: str) -> Rgba:
        red, green, blue = bytes.fromhex(code)
        return red, green, blue, 255

    patches = [(color(code), strokes(rings)) for code, rings in data["patches"]]
    silhouette, lines, darks = (strokes(data[key]) for key in ("silhouette", "lines", "darks"))
    return Figure(size / 1000, patches, silhouette, lines, darks, _body(_along(silhouette)))


def figure_of_icon(icon: list[Complexes] | Bitmap | Art, is_ink: bool) -> Figure:
    """Return what `load_icon` gave as a figure."""
    none = Strokes.through([])
    if isinstance(icon, Bitmap):
        longest, size = max(icon.size), complex(*icon.size)
        step = max(1, longest // 60)
        rows, columns = np.nonzero(icon.pixels[::step, ::step, 3])
        points = np.append(0, (step * (columns + 1j * rows) - size / 2) / longest)
        icon = _traced(icon) if is_ink else icon
        return Figure(size / longest, [], none, none, none, _body(points), icon)
    if isinstance(icon, Art):
        patches, darks = [(each.color, each.shapes[0]) for each in icon_layers(icon, 0j, 1)], none
        outline = Strokes.concatenate([shape for _, shape in patches])
    else:
        patches, darks = [], Strokes.through(icon)
        outline = darks
    size = complex(*np.ptp(outline.points, axis=0))
    return Figure(size, patches, outline, none, darks, _body(_along(outline)))


def _traced(picture: Bitmap) -> Bitmap:
    """Return a picture as line art: black at its edge and between its colours, and white inside."""
    pixels, reach = picture.pixels.astype(np.int16), 1 + max(picture.size) // 250
    pixels[pixels[..., 3] < 128] = 0
    padded = np.pad(pixels, ((reach, reach), (reach, reach), (0, 0)))
    middle, spans = slice(reach, -reach), (slice(2 * reach, None), slice(None, -2 * reach))
    across, down = (
        padded[middle, spans[0]] - padded[middle, spans[1]],
        padded[spans[0], middle] - padded[spans[1], middle],
    )
    is_line = (np.maximum(abs(across), abs(down)).max(axis=2) > CONTRAST) | (
        pixels[..., :3].max(axis=2) < BLACK
    )
    traced = picture.pixels.copy()
    traced[..., :3] = np.where(is_line, 0, 255)[..., None]
    return Bitmap(traced)
