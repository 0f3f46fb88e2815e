"""Solving a maze that was read as cells, and the answer that any file gives."""

import io
import zlib
from collections.abc import Mapping
from math import copysign
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..analysis.ends import apply_ends, ensure_ends, solution
from ..errors import KuwindaError, warn
from ..grids.grid import IntArray
from ..messages import Message
from ..reading.found import Reading
from ..reading.micromouse import contest_ends
from ..reading.questions import Unclear
from ..recipes.colors import Rgba

if TYPE_CHECKING:
    from PIL import Image

PICTURES = {"png": "PNG", "jpg": "JPEG", "jpeg": "JPEG", "webp": "WEBP"}
LEAST_SHOWN = 600  # pixels; a smaller picture is enlarged before numbers go on it


class Solved(NamedTuple):
    """A file's maze, and the path that was found through it."""

    reading: Reading | None  # None for a maze that was solved on its pixels
    path: IntArray  # cells, or else pixels
    length: int
    positions: IntArray  # the path in the file's own rows and columns
    picture: "Image.Image | None" = None
    passage: float = 0  # its width in that picture

    @property
    def tile_length(self) -> int | None:
        """The moves from tile to tile, where the file's tiles became cells and walls."""
        return self.reading.tile_length(self.path) if self.reading else None

    def drawn(self, suffix: str, color: Rgba) -> bytes:
        """Return the file's picture with the path drawn on it, in the format of `suffix`."""
        from PIL import ImageDraw

        assert self.picture
        picture, width = self.picture.convert("RGB"), max(1, round(0.28 * self.passage))
        points = self.positions[:, ::-1].tolist()
        pen = ImageDraw.Draw(picture)
        pen.line([*map(tuple, points * (1 + (len(points) == 1)))], color[:3], width)
        if width > 2:
            for index, point in enumerate(points):  # round joints, and a dot at each end
                pen.circle(
                    point, width * (0.9 if index in (0, len(points) - 1) else 0.5) - 0.5, color[:3]
                )
        file = io.BytesIO()
        picture.save(file, PICTURES[suffix], quality=90, compress_type=zlib.Z_RLE)
        return file.getvalue()


def with_places_numbered(question: Unclear, suffix: str, color: Rgba) -> bytes:
    """Return the picture that a question is about, with its places ringed and numbered."""
    from PIL import ImageDraw

    assert question.picture
    zoom = -(-LEAST_SHOWN // max(question.picture.size))
    width, height = (zoom * side for side in question.picture.size)
    picture = question.picture.convert("RGB").resize((width, height), 0)
    pen, radius = ImageDraw.Draw(picture), max(width, height) / 50
    for number, (row, column) in enumerate(question.places, 1):
        x, y = (column + 0.5) * zoom, (row + 0.5) * zoom
        pen.circle((x, y), radius, None, color[:3], round(radius / 5))
        # The number is beside its ring, towards the middle, so that it hides no mark.
        x, y = (
            at + copysign(1.3 * radius, side / 2 - at) for at, side in ((x, width), (y, height))
        )
        pen.circle((x, y), 0.8 * radius, color[:3])
        pen.text((x, y), str(number), "white", anchor="mm", font_size=1.3 * radius)
    picture.save(file := io.BytesIO(), PICTURES[suffix], quality=90)
    return file.getvalue()


def with_given_ends(reading: Reading, given: Mapping[str, Any]) -> Reading:
    """Apply the ends that the user gave.

    Where cells are not the file's own positions, an error says how to give those positions.
    """
    try:
        return reading._replace(layout=apply_ends(reading.layout, given))
    except KuwindaError as error:
        is_shifted = any(
            (lines != np.arange(len(lines))).any() for lines in (reading.rows, reading.columns)
        )
        if error.option not in ("start", "finish") or not (
            reading.note and (is_shifted or reading.warp)
        ):
            raise
        advice = Message(
            "{note}, so give the file's own positions with `start_at` and `finish_at`",
            note=reading.note,
        )
        raise KuwindaError(error.message.advising(advice), error.option) from None


def solve_cells(reading: Reading, given: Mapping[str, Any], needs_path: bool = True) -> Solved:
    """Solve a maze that was read as cells. If one end is given, the file's other end stays."""
    if reading.end_offsets:  # an end that is given as a cell is on that cell's own tile
        first, last = (
            (0, 0) if given.get(name) or given.get("ends_rule") else offset
            for name, offset in zip(("start", "finish"), reading.end_offsets, strict=True)
        )
        reading = reading._replace(end_offsets=(first, last))
    if reading.layout.ends and (given.get("start") or given.get("finish")):
        own = zip(("start", "finish"), reading.layout.ends, strict=True)
        given = {**given, **{name: given.get(name) or cell for name, cell in own}}
    layout = with_given_ends(reading, given).layout
    if not layout.ends and reading.note and (ends := contest_ends(layout)):
        layout = layout._replace(ends=ends)
        warn(
            "it looks like a micromouse maze, so it is solved from its corner to its middle; "
            "set `start` and `finish` to choose"
        )
    elif not layout.ends and reading.note:
        warn(
            "it has no gaps or marks to show its ends, so these are suggested; "
            "set `start` and `finish` to choose"
        )
    reading = reading._replace(layout=ensure_ends(layout))
    try:
        path = solution(reading.layout)
    except KuwindaError as error:
        if needs_path:
            raise
        warn(
            Message("walls keep the start and the finish apart") if reading.warp else error.message
        )
        path = np.empty((0, 2), np.int64)
    return Solved(reading, path, len(path) - 1, reading.positions(path))
