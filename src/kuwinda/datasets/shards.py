"""Solved mazes in arrays: making them, choosing among them, and their file."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..analysis.ends import Suggester
from ..formats.archives import zip_member
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..recipes.recipe import Recipe
from ..recipes.seeds import Seeds, collection_seeds
from ..stacks import solve_stack
from .manifest import cell_type
from .mixes import common_shape, pad_to_shape


class Shard(NamedTuple):
    """Some mazes of a collection, in order."""

    numbers: IntArray  # their places in the collection
    seeds: Seeds
    passages: ByteArray
    path_sizes: IntArray  # in cells
    path_cells: IntArray  # all paths, end to end

    @property
    def size(self) -> int:
        return len(self.seeds)

    def where(self, keep: BoolArray) -> "Shard":
        if keep.all():
            return self
        return self._part(
            keep, self.path_cells.compress(keep.repeat(self.path_sizes.astype(np.intp)), axis=0)
        )

    def split(self, count: int) -> tuple["Shard", "Shard"]:
        cut = int(self.path_sizes[:count].sum())
        return self._part(slice(count), self.path_cells[:cut]), self._part(
            slice(count, None), self.path_cells[cut:]
        )

    def in_order(self) -> "Shard":
        order = self.numbers.argsort()
        owners = self.numbers.repeat(self.path_sizes.astype(np.intp))
        return self._part(order, self.path_cells[owners.argsort(kind="stable")])

    def _part(self, which: slice | BoolArray | IntArray, path_cells: IntArray) -> "Shard":
        numbers, seeds, passages, sizes, _ = self
        return Shard(numbers[which], seeds[which], passages[which], sizes[which], path_cells)

    @staticmethod
    def joined(parts: Sequence["Shard"]) -> "Shard":
        return Shard(*map(np.concatenate, zip(*parts, strict=True)))

    def to_npz(self, kinds: int = 1) -> memoryview:
        """The shard's file. It is not compressed, so that a reader can fetch one maze alone."""
        offsets = np.concatenate([[0], self.path_sizes.cumsum()])
        arrays: dict[str, Any] = {
            "seeds": self.seeds,
            "passages": self.passages,
            "start": self.path_cells[offsets[:-1]],
            "finish": self.path_cells[offsets[1:] - 1],
            "path_cells": self.path_cells,
            "path_offsets": offsets,
        }
        if kinds > 1:
            arrays["kinds"] = (self.numbers % kinds).astype(np.uint16)
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, array in arrays.items():
                with archive.open(zip_member(f"{name}.npy"), "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, array)
        return file.getbuffer()


class Job(NamedTuple):
    """All that a worker needs, on this machine or another."""

    recipes: list[Recipe]  # one for each kind of maze
    suggesters: list[Suggester]
    lengths: range  # of the solutions that are wanted

    @property
    def cost(self) -> int:
        height, width = common_shape(self.recipes)
        return max(height * width, *(recipe.cost for recipe in self.recipes))


def make_shard(job: Job, first: int, count: int) -> Shard:
    """Carve and solve these mazes of the collection, and keep those with the wanted lengths."""
    numbers, kinds = np.arange(first, first + count, dtype=np.int64), len(job.recipes)
    seeds, shape = collection_seeds(job.recipes[0].seed, first, count), common_shape(job.recipes)
    parts = []
    for offset in range(min(kinds, count)):
        kind, some = (first + offset) % kinds, np.s_[offset::kinds]
        grid, its_seeds = job.recipes[kind].grid, np.ascontiguousarray(seeds[some])
        passages, places, offsets = solve_stack(job.recipes[kind], job.suggesters[kind], its_seeds)
        cells = grid.cells_at(places, cell_type(shape))
        parts.append(
            Shard(numbers[some], its_seeds, pad_to_shape(passages, shape), np.diff(offsets), cells)
        )
    shard = Shard.joined(parts).in_order() if len(parts) > 1 else parts[0]
    moves = shard.path_sizes - 1
    return shard.where((moves >= job.lengths.start) & (moves < job.lengths.stop))
