"""Measures a drawing by its edges, in any colours: how fine it is, and whether it has a maze."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ..grids.grid import BoolArray
from ..masks.shapes import bounds
from .found import label_components

CONTRAST = 8  # of 255, between two pixels that have an edge between them
MOST_CONTOURS = 8
SHORTEST_SPAN = 0.1  # of the picture's longer side; letters are smaller
BLOCK = 32  # pixels on a side of the squares in which density is measured
FEWEST_CROSSINGS = 3  # a frame has 2, and a maze of 4x4 cells just over 3
LEAST_LENGTH = 1.2  # crossings times span, which the largest letters stay under
LEAST_FLOOR = 0.2


class Contour(NamedTuple):
    """One connected edge, such as that of a maze's walls."""

    pixels: BoolArray  # within its box
    box: tuple[slice, slice]
    span: float  # the box's longer side, as a share of the picture's

    def density(self) -> float:
        """The share of pixels that it covers, in the blocks that it passes through."""
        blocks = np.asarray(Image.fromarray(self.pixels).convert("L").reduce(BLOCK))
        return float(np.median(blocks[blocks > 0])) / 255

    def is_a_maze(self) -> bool:
        """Whether it winds to and fro, as no frame does, round one floor, as no table does."""
        starts = (np.diff(self.pixels, axis=axis, prepend=False) & self.pixels for axis in (0, 1))
        crossings = sum(map(np.count_nonzero, starts)) / sum(self.pixels.shape)
        if crossings < max(FEWEST_CROSSINGS, LEAST_LENGTH / self.span):
            return False
        floors = label_components(~self.pixels)[1]
        return bool(floors.max() > LEAST_FLOOR * floors.sum())


def find_contours(image: Image.Image) -> list[Contour]:
    """The picture's large contours, longest first."""
    edges = np.zeros((image.height, image.width), bool)
    for band in image.convert("LA" if image.has_transparency_data else "L").split():
        levels = np.asarray(band, np.int16)
        edges[1:] |= abs(np.diff(levels, axis=0)) > CONTRAST
        edges[:, 1:] |= abs(np.diff(levels, axis=1)) > CONTRAST
    labels, sizes = label_components(edges)
    contours = []
    for index in np.argsort(-sizes, kind="stable")[:MOST_CONTOURS]:
        pixels = labels == index + 1
        box = bounds(pixels)
        contours.append(Contour(pixels[box].copy(), box, max(pixels[box].shape) / max(image.size)))
    return [contour for contour in contours if contour.span > SHORTEST_SPAN]


def is_ruled(image: Image.Image) -> bool:
    """Whether a picture is thick with lines, and all of them run right across it."""
    light = np.asarray(image.convert("L"))
    if image.has_transparency_data:
        light = np.maximum(light, ~np.asarray(image.convert("RGBA").getchannel("A")))
    if not (inked := light < 235).any():
        return False
    box = bounds(inked)
    if inked[box].mean() < 0.2 or min(light[box].shape) < 200:
        return False
    step = 1 + max(light.shape) // 1500
    light = light[box][2:-2:step, 2:-2:step].astype(np.float32)
    rows, columns = light.max(axis=1, keepdims=True), light.max(axis=0)
    return bool(np.mean(rows * columns / max(1, light.max()) - light > 50) < 0.002)


def share_in_mazes(image: Image.Image) -> float:
    """How much of its height or of its width the picture's mazes reach across, or 0 for none."""
    covered = np.zeros((image.height, image.width), bool)
    for contour in filter(Contour.is_a_maze, find_contours(image)):
        covered[contour.box] = True
    return float(max(covered.any(axis=0).mean(), covered.any(axis=1).mean()))
