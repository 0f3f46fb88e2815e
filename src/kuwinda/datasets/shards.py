"""Solved mazes in arrays: making them, choosing among them, and their file."""

import zipfile
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

import numpy as np

from ..analysis.ends import Suggester
from ..formats.archives import zip_member
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..recipes.recipe import Recipe
from ..recipes.seeds import Seeds, collection_seeds
from ..stacks import solve_stack
from .lengths import solve_to_length
from .manifest import cell_type
from .mixes import common_shape, pad_to_shape
from .named import is_made_singly, solve_singly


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


def write_npz(file: IO[bytes], parts: Sequence[Shard], kinds: int) -> None:
    """Write the file of a shard that is in parts, since joining them costs as much as carving.

    It is not compressed, so that a reader can fetch one maze alone.
    """
    stops = ((part.path_sizes.cumsum(), part.path_sizes) for part in parts)
    ends = [(stop - sizes, stop - 1) for stop, sizes in stops]
    cells = [part.path_cells for part in parts]
    arrays: dict[str, list[Any]] = {
        "seeds": [part.seeds for part in parts],
        "passages": [part.passages for part in parts],
        "start": [each.take(firsts, axis=0) for each, (firsts, _) in zip(cells, ends, strict=True)],
        "finish": [each.take(lasts, axis=0) for each, (_, lasts) in zip(cells, ends, strict=True)],
        "path_cells": cells,
        "path_offsets": [np.concatenate([[0], *(part.path_sizes for part in parts)]).cumsum()],
    }
    if kinds > 1:
        arrays["kinds"] = [(part.numbers % kinds).astype(np.uint16) for part in parts]
    with zipfile.ZipFile(file, "w") as archive:
        for name, pieces in arrays.items():
            shape = sum(map(len, pieces)), *pieces[0].shape[1:]
            header = {"descr": pieces[0].dtype.str, "fortran_order": False, "shape": shape}
            with archive.open(zip_member(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array_header_1_0(member, header)
                member.writelines(
                    np.ascontiguousarray(each).reshape(-1).view(np.uint8).data for each in pieces
                )


class Job(NamedTuple):
    """All that a worker needs, on this machine or another."""

    recipes: list[Recipe]  # one for each kind of maze
    suggesters: list[Suggester]
    lengths: range  # of the solutions that are kept
    spread: range | None = None  # the lengths that the mazes take in turn, if they are asked for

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
        if job.spread:
            wanted = job.spread.start + numbers[some] // kinds % len(job.spread)
            solved = solve_to_length(job.recipes[kind], its_seeds, wanted)
        elif is_made_singly(job.recipes[kind]):
            solved = solve_singly(job.recipes[kind], job.suggesters[kind].rule, its_seeds)
        else:
            solved = solve_stack(job.recipes[kind], job.suggesters[kind], its_seeds)
        passages, places, offsets = solved
        if grid.in_rows and len(places) < grid.count:
            cells = grid.cells_at(places, cell_type(shape))
        elif grid.in_rows:
            every = grid.cells_at(np.arange(grid.width * grid.height), cell_type(shape))
            cells = every.take(places, axis=0)  # which is quicker than dividing each
        else:  # whose cells are all in one row, however many this seed's grid has
            cells = np.stack([0 * places, places], axis=1).astype(cell_type(shape))
        parts.append(
            Shard(numbers[some], its_seeds, pad_to_shape(passages, shape), np.diff(offsets), cells)
        )
    shard = Shard.joined(parts).in_order() if len(parts) > 1 else parts[0]
    moves = shard.path_sizes - 1
    return shard.where((moves >= job.lengths.start) & (moves < job.lengths.stop))
