"""A carving or a search as a moving picture, on any grid."""

import base64
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..errors import KuwindaError
from ..grids import Cell
from ..limits import ANIMATED_CELLS, ANIMATED_STEPS
from ..recipes.algorithms import STEP_KINDS
from ..system.files import FilePath
from ..system.writing import write_files

if TYPE_CHECKING:
    from PIL.Image import Image

Move = tuple[str, Cell, Cell | None]

SIDE, SMOOTHING = 480, 2  # pixels along the longer side, and how many times that are painted
MOST_FRAMES, FRAME, LAST_FRAME = 150, 60, 2500  # the last two in milliseconds
ROCK, FLOOR, HERE, HUNTED = "#27303f", "#ffffff", "#e8432e", "#f5b82e"
START = "#1e9654"
SEARCHED = {"visit": "#8ecbf5", "back": "#aab2bd", "fill": "#6b7482", "path": HERE}
WIDTH, UNEVEN_WIDTH = 0.66, 0.48  # of a passage, against the distance between two cells
TUNNEL = 0.2  # of that width, so that a crossing does not look like a junction


@dataclass(frozen=True, repr=False)
class Animation:
    """A GIF, which a notebook shows. Get one from `animate` or `Maze.animate`."""

    gif: bytes

    def save(self, path: FilePath) -> None:
        """Write it to a `.gif` file."""
        if PurePath(path).suffix.lower() != ".gif":
            raise KuwindaError(
                "cannot write {path}: the suffix must be {known}", path=path, known=".gif"
            )
        write_files([(path, [self.gif])])

    def _repr_html_(self) -> str:
        address = f"data:image/gif;base64,{base64.b64encode(self.gif).decode()}"
        return f'<img alt="A maze, step by step" src="{address}">'

    def __repr__(self) -> str:
        return f"<Animation of {len(self.gif):,} bytes>"


class Canvas:
    """Passages as pale strokes through dark rock."""

    def __init__(self, layout: Layout) -> None:
        from PIL import Image, ImageDraw

        grid, graph = layout.grid, layout.graph()
        low = complex(graph.centres.real.min(), graph.centres.imag.min()) - 1 - 1j
        size = complex(graph.centres.real.max(), graph.centres.imag.max()) + 1 + 1j - low
        self.scale = SMOOTHING * min(48, SIDE / max(size.real, size.imag))
        cells = map(tuple, grid.cells_at(graph.places).tolist())
        self.points = dict(zip(cells, ((graph.centres - low) * self.scale).tolist(), strict=True))
        gaps = abs(graph.centres[graph.cell] - graph.centres[graph.beyond])[graph.shared]
        pitch = float(np.percentile(gaps, 10)) if len(gaps) else 1
        self.width = (WIDTH if grid.plan.in_rows else UNEVEN_WIDTH) * self.scale * pitch
        self.has_tunnels = grid.rectilinear
        self.longest_step = grid.longest_step
        self.image = Image.new(
            "RGB", (ceil(size.real * self.scale), ceil(size.imag * self.scale)), ROCK
        )
        self.pen = ImageDraw.Draw(self.image)

    def dot(self, cell: Cell, color: str, share: float = 1, pen: Any = None) -> None:
        point = self.points[cell]
        (pen or self.pen).circle((point.real, point.imag), share * self.width / 2 - 0.5, color)

    def line(self, one: complex, two: complex, color: str, share: float) -> None:
        self.pen.line((one.real, one.imag, two.real, two.imag), color, round(share * self.width))

    def join(self, cell: Cell, other: Cell, color: str, share: float = 1) -> None:
        one, two = self.points[cell], self.points[other]
        if self.has_tunnels and round(abs(one - two) / self.scale) == 2:
            self.line(one, two, color, TUNNEL * share)
        elif abs(one - two) <= self.longest_step * self.scale:
            self.line(one, two, color, share)
        for end in cell, other:
            self.dot(end, color, share)

    def take(self, kind: str, cell: Cell, source: Cell | None) -> None:
        if source is None:
            self.dot(cell, FLOOR)
        elif kind in SEARCHED:
            self.join(cell, source, SEARCHED[kind], 0.5 if kind == "path" else 1)
        elif STEP_KINDS[kind] == "opens":
            self.join(cell, source, FLOOR)
        elif STEP_KINDS[kind] == "closes":
            one, two = self.points[cell], self.points[source]
            half = (two - one) * (1 - self.width / abs(two - one)) / 2
            self.line((one + two) / 2 - half, (one + two) / 2 + half, ROCK, 1.1)

    def frame(self, marks: Iterable[tuple[Cell, str]]) -> "Image":
        from PIL import ImageDraw

        image = self.image.copy()
        for cell, color in marks:
            self.dot(cell, color, 0.9, ImageDraw.Draw(image))
        return image.reduce(SMOOTHING)


def animation(layout: Layout, moves: Iterator[Move]) -> Animation:
    """Animate steps, from a maze as it is before them."""
    ANIMATED_CELLS.check(layout.cell_count)
    steps: list[Move] = []
    for move in moves:
        steps.append(move)
        ANIMATED_STEPS.check(len(steps))
    canvas = Canvas(layout)
    for one, other in edges(layout).tolist():
        canvas.join(tuple(one), tuple(other), FLOOR)
    ends = [*zip(layout.ends or (), (START, HUNTED), strict=False)]
    first, *rest = frames = [*_frames(canvas, steps, ends)]
    durations = [FRAME] * len(rest) + [LAST_FRAME]
    first.save(
        file := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
    )
    return Animation(file.getvalue())


def _frames(
    canvas: Canvas, steps: Sequence[Move], ends: list[tuple[Cell, str]]
) -> Iterator["Image"]:
    from PIL import Image

    stride = ceil(len(steps) / MOST_FRAMES)
    for number, (kind, cell, source) in enumerate(steps):
        canvas.take(kind, cell, source)
        if number % stride == 0:
            frame = canvas.frame([*ends, (cell, HUNTED if kind == "hunt" else HERE)])
            yield frame.quantize(32, Image.Quantize.FASTOCTREE)
    yield canvas.frame(ends).quantize(32, Image.Quantize.FASTOCTREE)
