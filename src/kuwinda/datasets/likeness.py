"""Hashes mazes so that every turn and mirror image of one has the same hash.

Each open side gets a number from where it lies against the middle of its maze. Their sum is taken
for every turn and mirror image, and the least is kept. So a 5x6 maze matches itself at 6x5, and
padding changes nothing. Data sets resume by these hashes, so they are frozen.
"""

from collections.abc import Callable, Sequence
from itertools import permutations, product
from typing import Any

import numpy as np

from ..engine.primitives import draw
from ..grids import Grid
from ..grids.floors import Floors
from ..grids.graph import Graph
from ..grids.grid import BoolArray, ByteArray, FloatArray, IntArray
from ..recipes.seeds import Seeds
from .named import is_made_singly, named_recipe
from .reader import stored_frame
from .repeats import fingerprints

SIXFOLD = "hex", "triangle", "polar"  # these turn by sixths, and the rest by quarters
CHUNK = 2**19  # sides at a time
# For each face of a cube, where its columns, its rows and its outside point in space.
X, Y, Z = np.eye(3)
FACES = np.array([(X, Z, -Y), (Z, Y, -X), (X, Y, Z), (-Z, Y, X), (X, -Y, -Z), (X, -Z, Y)])


def _in_space(grid: Grid, graph: Graph) -> FloatArray:
    """Each cell's centre as x, y and z, with a cube folded up and floors one above another."""
    if grid.folds:
        edge = grid.dimensions[0]
        face, row, column = np.unravel_index(graph.places, (6, edge, edge))
        on_face = np.stack([column + 0.5, row + 0.5, np.full(len(face), edge)], axis=1) - edge / 2
        return np.asarray(np.einsum("ni,nij->nj", on_face, FACES[face]))
    floor, centres = np.zeros(graph.count), graph.centres
    if isinstance(grid, Floors):
        floor, on_plan = np.divmod(graph.places, grid.per_floor)
        centres = grid.plan_graph.centres[on_plan]
    return np.stack([centres.real, centres.imag, floor], axis=1)


def _motions(grid: Grid) -> FloatArray:
    """The matrices of every turn and mirror image."""
    if grid.folds:
        flips = [np.diag(signs) for signs in product((1, -1), repeat=3)]
        return np.array([flip[[*order]] for flip in flips for order in permutations(range(3))])
    count = 6 if grid.plan.name in SIXFOLD else 4
    turns = np.exp(2j * np.pi * np.arange(count) / count)
    ways = product(turns, (1, -1), (1, -1)[: grid.floors])
    return np.array(
        [[(t.real, t.imag, 0), (-y * t.imag, y * t.real, 0), (0, 0, z)] for t, y, z in ways]
    )


class Likeness:
    """Hashes the mazes of one grid and mask. A collision drops a new maze; no repeat gets by."""

    def __init__(self, grid: Grid, mask: BoolArray | None) -> None:
        self.shape, graph = grid.passages_shape, grid.graph(mask)
        sides, centres = graph.shared, _in_space(grid, graph)
        near, far = centres[graph.cell[sides]], centres[graph.beyond[sides]]
        self.places, self.bits = graph.places[graph.cell[sides]], 1 << graph.direction[sides]
        if not grid.in_rows:
            self.places = grid.graph().first[self.places] + graph.direction[sides]
            self.bits = np.ones(len(sides), np.uint8)
        images = ((near + far) / 2 - centres.mean(axis=0)) @ _motions(grid)
        # A side's length tells one over a seam from one that lies halfway between its two cells.
        hashes: Any = np.rint(16 * np.linalg.norm(near - far, axis=1)).astype(np.uint64)
        for along in (
            np.floor(64 * images + 0.37).astype(np.int64).view(np.uint64).transpose(2, 0, 1)
        ):
            hashes = draw(hashes + along)
        # With so few bits, every sum is exact in floating point, where it is quick.
        self.weights = (hashes.T >> np.uint64(11 + len(sides).bit_length())).astype(np.float64)

    def __call__(self, passages: ByteArray) -> Seeds:
        height, width = self.shape
        flat = passages[:, :height, :width].reshape(len(passages), height * width)
        bits, step = self.bits.astype(np.uint8), max(1, CHUNK // (len(self.bits) + 1))
        sums = (
            (flat[first : first + step].take(self.places, axis=1) & bits != 0) @ self.weights
            for first in range(0, len(flat) + 1, step)
        )
        return np.concatenate([each.min(axis=1) for each in sums]).astype(np.uint64)


def _hasher(kind: dict[str, Any]) -> Callable[[ByteArray], Seeds]:
    if "id" not in kind:
        return Likeness(*stored_frame(kind))
    recipe = named_recipe(kind["id"])
    if not is_made_singly(recipe):
        return Likeness(recipe.grid, recipe.cells)
    # No two seeds have the same Voronoi cells, and a logic maze's ends tell which way up it is.
    height, width = kind["shape"]
    return lambda passages: fingerprints(passages[:, :height, :width])


class Likenesses:
    """The same for a data set's several kinds of maze, as its manifest describes them."""

    def __init__(self, kinds: Sequence[dict[str, Any]]) -> None:
        self.each = [*map(_hasher, kinds)]

    def __call__(self, passages: ByteArray, kinds: IntArray) -> Seeds:
        hashes = np.empty(len(passages), np.uint64)
        for kind in np.unique(kinds).tolist():
            hashes[kinds == kind] = self.each[kind](passages[kinds == kind])
        return hashes
