"""Reads a data set one maze at a time."""

import operator
import struct
import zipfile
from collections.abc import Iterator, Sequence
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..analysis.checks import checked_layout
from ..analysis.layout import Layout
from ..engine.rooms import Rooms
from ..errors import KuwindaError
from ..grids import GRIDS, Grid, make_grid
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..masks.plots import mark_out
from ..maze import Maze, as_maze
from ..pickles import restore_dataset
from ..recipes.ids import write_id
from ..recipes.options import SIZE
from ..system.files import FilePath, expand_path, wrap_os_errors
from .arrays import connection_list, model_pictures
from .manifest import Manifest, cell_type
from .named import as_graphs, named_layout
from .shards import Shard


class _Stored(NamedTuple):
    """Where an array lies within a shard's file."""

    offset: int
    dtype: np.dtype[Any]
    shape: tuple[int, ...]


def stored_frame(recipe: dict[str, Any]) -> tuple[Grid, BoolArray | None]:
    """The grid and the mask that all mazes of a manifest's recipe share."""
    grid = make_grid(recipe["grid"], recipe["width"], recipe["height"], recipe.get("wrap"))
    if not recipe["mask"]:
        return grid, None
    return grid, np.array([list(row) for row in recipe["mask"]]) == "#"


def stored_layout(
    recipe: dict[str, Any],
    seed: int,
    padded: ByteArray,
    path: IntArray,
    frame: tuple[Grid, BoolArray | None] | None = None,
) -> Layout:
    """Rebuild a maze, with its ends and its ID, from its row in a shard."""
    if "id" in recipe:
        return named_layout(recipe, seed, padded, path)
    grid, mask = frame or stored_frame(recipe)
    reveals = "figure" in recipe
    name = None if recipe["mask"] or reveals else write_id(grid.size, seed, recipe)
    start, finish = map(tuple, path[[0, -1]].tolist())
    layout = Layout(grid, padded[: grid.height, : grid.width], mask, (start, finish), seed, name)
    if (reveals or recipe.keys() & {"level", "labyrinth", "symmetry"}) and recipe[
        "ends_rule"
    ] == "auto":
        return layout._replace(designed_ends=layout.ends, reveals=reveals)
    return layout


class ShardReader(NamedTuple):
    """Reads rows of a finished data set's arrays, without loading whole shards."""

    manifest: Manifest
    verify: bool
    contents: dict[int, dict[str, _Stored]]  # of each shard that has been opened
    kinds: list[dict[str, Any]]

    def place(self, index: int) -> tuple[int, int]:
        """The maze's shard, and its row there."""
        number, count = operator.index(index), int(self.manifest.recipe["count"])
        if not -count <= number < count:
            raise IndexError(f"there is no maze {number} among {count}")
        return divmod(number % count, int(self.manifest.recipe["shard_size"]))

    def mazes(self, indices: Sequence[int]) -> tuple[Shard, list[dict[str, Any]]]:
        """Read these mazes and their recipes. Neighbours in a shard are read together."""
        parts, kinds, done = [], [], 0
        in_a_row = isinstance(indices, range) and indices.step == 1
        while done < len(indices):
            shard, first = self.place(indices[done])
            left = min(len(indices) - done, self.manifest.shards[shard].mazes - first)
            last = first + (left if in_a_row else 1)
            parts.append(self._run(shard, first, last))
            numbers = np.zeros(last - first, int)
            if len(self.kinds) > 1:
                numbers = self._rows(shard, "kinds", first, last)
            if numbers.max() >= len(self.kinds):
                raise self.damaged(shard)
            kinds += [self.kinds[number] for number in numbers.tolist()]
            done += last - first
        if not parts:
            return self._run(0, 0, 1).split(0)[0], []
        return Shard.joined(parts) if len(parts) > 1 else parts[0], kinds

    def _run(self, shard: int, first: int, last: int) -> Shard:
        offsets = self._rows(shard, "path_offsets", first, last + 1)
        cells = self._rows(shard, "path_cells", int(offsets[0]), int(offsets[-1])).astype(np.int64)
        seeds, passages = (self._rows(shard, name, first, last) for name in ("seeds", "passages"))
        sizes = offsets[1:] - offsets[:-1]
        if sizes.min() < 1 or (cells.view(np.uint64) >= passages.shape[1:]).any():  # or negative
            raise self.damaged(shard)
        return Shard(np.arange(first, last), seeds, passages, sizes, cells)

    def passages(self) -> Iterator[tuple[ByteArray, IntArray]]:
        """Each shard's passages, and the kind of each of its mazes."""
        for shard, record in enumerate(self.manifest.shards):
            kinds = np.zeros(record.mazes, np.int64)
            if len(self.kinds) > 1:
                kinds = self._rows(shard, "kinds", 0, record.mazes)
            if kinds.max() >= len(self.kinds):
                raise self.damaged(shard)
            yield self._rows(shard, "passages", 0, record.mazes), kinds

    def _rows(self, shard: int, name: str, first: int, last: int) -> Any:
        """Read rows of one array. No file stays open, so a data set can be forked or pickled."""
        path = self.manifest.folder / self.manifest.shards[shard].file
        with wrap_os_errors("read", path):
            if shard not in self.contents:
                self.contents[shard] = self._index(shard, path)
            offset, dtype, (count, *shape) = self.contents[shard][name]
            if not 0 <= first < last <= count:
                raise self.damaged(shard)
            rows = np.empty((last - first, *shape), dtype)
            with path.open("rb") as file:
                file.seek(offset + first * prod(shape) * dtype.itemsize)
                if file.readinto(rows.data) != rows.nbytes:
                    raise self.damaged(shard)
        return rows

    def _index(self, shard: int, path: Path) -> dict[str, _Stored]:
        if not (self.manifest.is_sound(shard) if self.verify else path.is_file()):
            raise self.damaged(shard)
        contents = {}
        with path.open("rb") as file:
            try:
                for member in zipfile.ZipFile(file).infolist():
                    file.seek(member.header_offset + 26)  # the lengths of the name and extra field
                    file.seek(sum(struct.unpack("<HH", file.read(4))), 1)
                    np.lib.format.read_magic(file)
                    shape, _, dtype = np.lib.format.read_array_header_1_0(file)
                    contents[member.filename.removesuffix(".npy")] = _Stored(
                        file.tell(), dtype, shape
                    )
                sound = self._fits(shard, contents, path.stat().st_size)
            except Exception:  # an array's header is parsed as Python, and fails in as many ways
                sound = False
        if not sound:
            raise self.damaged(shard)
        return contents

    def _fits(self, shard: int, contents: dict[str, _Stored], size: int) -> bool:
        """Whether the arrays have the types and shapes that the manifest leads us to expect."""
        count, recipe = self.manifest.shards[shard].mazes, self.manifest.recipe
        shape = recipe.get("shape") or (recipe["height"], recipe["width"])
        steps = contents["path_cells"].shape[0]
        expected: dict[str, Any] = {
            "seeds": (np.uint64, (count,)),
            "passages": (np.uint8, (count, *shape)),
            "path_offsets": (np.int64, (count + 1,)),
            "path_cells": (cell_type(shape), (steps, 2)),
        }
        if len(self.kinds) > 1:
            expected["kinds"] = np.uint16, (count,)
        return steps < size and all(contents[name][1:] == form for name, form in expected.items())

    def damaged(self, shard: int) -> KuwindaError:
        path = self.manifest.folder / self.manifest.shards[shard].file
        return KuwindaError(
            "{path} is damaged or missing; run the command that made it to repair it", path=path
        )


def open_shards(folder: FilePath, verify: bool = True) -> ShardReader:
    manifest = Manifest.read(expand_path(folder))
    if not manifest.complete:
        raise KuwindaError(
            "{folder} is unfinished, with {made:,} of {count:,} mazes; "
            "run the command that made it again",
            folder=folder,
            made=manifest.mazes,
            count=manifest.recipe["count"],
        )
    manifest = manifest._replace(folder=manifest.folder.absolute())
    return ShardReader(manifest, verify, {}, manifest.kinds)


class Dataset:
    """The mazes that `dataset` wrote to a folder, read from disk as they are asked for.

    An item is a dict of arrays whose shapes never vary, so PyTorch's loader can stack them:
    `seed`, `passages`, `start`, `finish`, and `solution`, which has for each cell its number of
    moves along the solution, or -1. In a mixed set they are padded to the largest
    size, and an item also has its own `width`, `height` and `algorithm`.

    With `verify`, a shard's checksum is tested at its first use.
    """

    __setstate__ = restore_dataset

    def __init__(self, folder: FilePath, *, verify: bool = True) -> None:
        self._reader = open_shards(folder, verify)

    @property
    def folder(self) -> Path:
        """Where it is on disk."""
        return self._reader.manifest.folder

    def __repr__(self) -> str:
        recipe = self._reader.manifest.recipe
        return f"<Dataset of {len(self):,} {recipe['size']} {recipe['grid']} mazes>"

    def __len__(self) -> int:
        return int(self._reader.manifest.recipe["count"])

    def __getitem__(self, index: Any) -> dict[str, Any]:
        """Read one item. A slice or a list of indices gives the same keys, with a first axis."""
        if np.ndim(index) == 1:
            return self._items(index)
        if not isinstance(index, slice):
            return {
                name: stack[0, ...] if isinstance(stack, np.ndarray) else stack[0]
                for name, stack in self._items([index]).items()
            }
        return self._items(range(len(self))[index])

    def _items(self, indices: Sequence[int]) -> dict[str, Any]:
        mazes, kinds = self._reader.mazes(indices)
        recipe = self._reader.manifest.recipe
        items = self._graphs(mazes, kinds) if self._is_of_graphs else self._rows(mazes)
        if "logic" in recipe:
            items |= {"passages": mazes.passages & 15, "marks": mazes.passages >> 4}
        if len(self._reader.kinds) == 1:
            return items
        sizes = {name: np.array([kind[name] for kind in kinds], np.int64) for name in SIZE}
        return {**items, **sizes, "algorithm": [kind["algorithm"] for kind in kinds]}

    @property
    def _is_of_graphs(self) -> bool:
        recipe = self._reader.manifest.recipe
        return "shape" in recipe and "logic" not in recipe

    def _graphs(self, mazes: Shard, kinds: list[dict[str, Any]]) -> dict[str, Any]:
        paths = np.split(mazes.path_cells, mazes.path_sizes.cumsum())[:-1]
        layouts = [*map(named_layout, kinds, mazes.seeds.tolist(), mazes.passages, paths)]
        return {"seed": mazes.seeds, **as_graphs(layouts, paths, mazes.passages.shape[2])}

    def _rows(self, mazes: Shard) -> dict[str, Any]:
        ends = mazes.path_sizes.cumsum()
        owners = np.arange(mazes.size).repeat(mazes.path_sizes)
        firsts = ends - mazes.path_sizes
        solution = np.full(mazes.passages.shape, -1, np.int32)
        solution[owners, *mazes.path_cells.T] = np.arange(len(owners)) - firsts[owners]
        return {
            "seed": mazes.seeds,
            "passages": mazes.passages,
            "start": mazes.path_cells[firsts],
            "finish": mazes.path_cells[ends - 1],
            "solution": solution,
        }

    def pictures(self, index: Any) -> tuple[ByteArray, ByteArray]:
        """A model's input and target, as 0 and 1 in tiles of (2h+1, 2w+1).

        The input's three channels are wall, start and finish. The target's one is the solution.
        """
        self._require_square_grid("tiles")
        item = self[index]
        return model_pictures(item["passages"], item["solution"])

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.__getitem__, range(len(self)))

    def path(self, index: int) -> IntArray:
        """The (k, 2) cells of the solution."""
        return (
            self.maze(index)._named(self._read(index)[2])
            if self._is_of_graphs
            else self._read(index)[2]
        )

    def maze(self, index: int) -> Maze:
        """The maze with its ends, to draw or measure."""
        seed, passages, path, recipe = self._read(index)
        layout = stored_layout(recipe, int(seed), passages, path)
        if (rooms := recipe.get("rooms")) and "id" not in recipe:  # which follow from the seed
            plots = mark_out(layout.grid, layout.mask, rooms)
            layout = layout._replace(rooms=Rooms(*plots, rooms).for_seed(int(seed)))
        try:
            return as_maze(checked_layout(layout))
        except KuwindaError:
            raise self._reader.damaged(self._reader.place(index)[0]) from None

    def tiles(self, index: int) -> ByteArray:
        """The maze as `Maze.to_tiles` gives it, with gaps at its ends."""
        return self.maze(index).to_tiles()

    def connection_list(self, index: int) -> BoolArray:
        """maze-dataset's (2, height, width) layout: whether each cell opens down, then right."""
        self._require_square_grid("a connection list")
        return connection_list(self._read(index)[1])

    def _require_square_grid(self, what: str) -> None:
        if self._reader.manifest.recipe.keys() & {"floors", "logic"}:
            raise KuwindaError("{what} cannot hold floors or a rule; use the items", what=what)
        if not GRIDS[grid := self._reader.manifest.recipe["grid"]].rectilinear:
            raise KuwindaError(
                "{what} cannot hold the {grid} grid; use maze(i).edges()", what=what, grid=grid
            )
        if self._reader.manifest.recipe.get("wrap"):
            raise KuwindaError(
                "{what} cannot hold a maze that wraps round; use maze(i).edges()", what=what
            )

    def _read(self, index: int) -> tuple[Any, ByteArray, IntArray, dict[str, Any]]:
        mazes, (kind,) = self._reader.mazes([index])
        return mazes.seeds[0], mazes.passages[0], mazes.path_cells, kind
