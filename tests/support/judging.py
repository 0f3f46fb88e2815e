"""Whether a path in pixels solves the maze in a photo."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

REACH = 1  # the passages by which a path may begin or end away from the true end


class Truth(NamedTuple):
    """What a photo of a perfect maze shows. Places are (row, column) in its pixels."""

    start: np.ndarray  # in a gap, or on a mark
    finish: np.ndarray
    way: np.ndarray  # the solution, along the middle of its passages
    passage: float  # the usual distance from one wall to the next
    walls: np.ndarray  # the middle of every wall, unbroken even where the pen slipped


def is_right(truth, path):
    """Whether a path joins the ends, either way round, and goes neither through nor round walls."""
    path = np.asarray(path, float)
    if len(path) < 2:
        return False
    for line in path, path[::-1]:
        misses = np.hypot(*(line[[0, -1]] - [truth.start, truth.finish]).T)
        if misses.max() <= REACH * truth.passage:
            # A perfect maze has one solution, so any other route has a wall between it and that.
            between = Image.new("1", truth.walls.shape[::-1])
            loop = np.vstack([line, truth.way[::-1]])[:, ::-1].round().ravel().tolist()
            ImageDraw.Draw(between).polygon(loop, fill=1, outline=1)
            if not truth.walls[np.asarray(between)].any():
                return True
    return False
