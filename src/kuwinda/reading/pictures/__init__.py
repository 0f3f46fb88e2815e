"""Mazes in pictures and photos.

A square maze becomes cells: as `blocks` of flat colour, or by fitting a `wall_grid` to its `tones`
and reading the `squares`. Any other is solved on its pixels, in `freeform`. Where there is more in
the picture than the maze, `locating` finds it first. `marks` and `ends` say where it starts and
finishes, and `proof` checks the path that any of them gives.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from PIL import Image

from ...errors import KuwindaError
from ...limits import SCAN_PIXELS
from ...masks.decoding import open_picture
from ...masks.file_types import vector_format
from ...messages import Message
from ...recipes.options import READING
from ..found import Reading, count_given
from ..questions import Unclear, doubtful_wall
from ..vector import render_maze
from .finder import MazeFinder
from .tones import Scan


def open_scan(name: str | Message, data: bytes) -> Scan:
    try:
        if vector_format(name, data):
            return Scan(_opaque(render_maze(name, data)))
        return Scan(_opaque(open_picture(name, data, SCAN_PIXELS)))
    except KuwindaError as error:
        raise KuwindaError(error.message) from None  # no option is at fault


def _opaque(image: Image.Image) -> Image.Image:
    """On white, or on black if all that is drawn is light."""
    if image.mode.startswith("I"):
        levels = np.asarray(image)
        image = Image.fromarray((levels >> 8 * int(levels.max() > 255)).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("L" if image.mode in ("1", "L", "F") else "RGB")
    image = image.convert("RGBA")
    tones = image.convert("L").histogram(
        image.getchannel("A").point(lambda level: level > 127 and 255)
    )
    is_light = sum(tones[180:]) > sum(tones) / 2 and not sum(tones[:60])
    paper = Image.new("RGB", image.size, "black" if is_light else "white")
    paper.paste(image, mask=image)
    return paper


@contextmanager
def showing(scan: Scan) -> Iterator[None]:
    """Give any question the picture that it is about."""
    try:
        yield
    except Unclear as question:
        question.picture = scan.image
        raise


def read_scan(scan: Scan, given: Mapping[str, Any]) -> Reading:
    """Read a square maze. `given` may have the options in `READING`."""
    ends = [READING[name].check(given.get(name)) for name in ("start_at", "finish_at")]
    finder = MazeFinder(scan, READING["walls"].check(given.get("walls")), [*filter(None, ends)])
    if reading := finder.blocks():
        return reading
    if not (attempt := finder.squares()):
        raise KuwindaError(
            "it shows no maze of square cells; for any other kind, use: kuwinda solve"
        )
    with showing(scan):
        # A maze that shows no ends at all is read without them.
        is_bare = not (attempt.ends.choices or attempt.inked.inks.doubt())
        attempt.check_ends(2 if is_bare else count_given(given))
        if attempt.may_be_misread:
            cause = Message("a wall cannot be seen clearly")
            raise doubtful_wall(cause, attempt.unclear)
    return attempt.reading
