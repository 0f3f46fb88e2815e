"""Square mazes' passages in the layouts that models take. Leading axes are kept."""

from typing import Any

import numpy as np

from ..analysis.tiles import EAST, SOUTH, lattice_tiles
from ..errors import KuwindaError
from ..grids.grid import BoolArray, ByteArray


def _checked_passages(passages: Any) -> ByteArray:
    array = np.asarray(passages)
    if array.ndim < 2 or array.dtype.kind not in "iu":
        raise KuwindaError(
            "expected the passages of square mazes, as (..., height, width) integers"
        )
    if array.max(initial=0) > 15:
        raise KuwindaError("this layout holds only square mazes with no crossings; use edges()")
    return array


def tile_images(passages: Any) -> ByteArray:
    """Turn passages into (..., 2h+1, 2w+1) tiles, 1 for wall. A cell with no passage is solid.

    >>> tile_images([[2, 8]]).tolist()
    [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
    """
    return lattice_tiles(_checked_passages(passages))


def connection_list(passages: Any) -> BoolArray:
    """Turn passages into maze-dataset's (..., 2, h, w): whether cells open down, then right.

    >>> connection_list([[2, 8]]).tolist()
    [[[False, False]], [[True, False]]]
    """
    passages = _checked_passages(passages)
    return np.stack([passages & SOUTH != 0, passages & EAST != 0], axis=-3)


def model_pictures(passages: ByteArray, solution: Any) -> tuple[ByteArray, ByteArray]:
    """Make a model's input (wall, start, finish) and target (solution) from an item's arrays."""
    walls = tile_images(passages)
    inputs = np.zeros((*walls.shape[:-2], 3, *walls.shape[-2:]), np.uint8)
    inputs[..., 0, :, :] = walls
    inputs[..., 1, 1::2, 1::2] = solution == 0
    inputs[..., 2, 1::2, 1::2] = solution == solution.max(axis=(-2, -1), keepdims=True, initial=0)
    target, on_it = np.zeros_like(walls), solution >= 0
    target[..., 1::2, 1::2] = on_it
    # A shortest path takes every open doorway between two of its cells.
    target[..., 1::2, 2:-1:2] = on_it[..., 1:] & on_it[..., :-1]
    target[..., 2:-1:2, 1::2] = on_it[..., 1:, :] & on_it[..., :-1, :]
    return inputs, np.expand_dims(target & ~walls, -3)
