"""Writes a data set, or finishes or repairs one. The bytes depend on the recipe alone."""

import hashlib
import io
import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..analysis.ends import Suggester
from ..errors import KuwindaError, wrap_memory_errors
from ..grids.grid import ByteArray, IntArray
from ..messages import Message
from ..recipes.options import RECIPE
from ..recipes.recipe import Recipe
from ..recipes.schema import check_needs, check_options, options_in
from ..recipes.seeds import Seeds
from ..system import progress
from ..system.files import expand_path, wrap_os_errors
from ..system.writing import write_files
from .descriptions import describe_recipes, refuse_another_recipe
from .folder import lock_folder
from .lengths import lengths_in
from .likeness import Likenesses
from .manifest import NAME, Manifest, ShardRecord, shard_name
from .mixes import Size, common_shape, mixed_recipes, pad_to_shape
from .named import is_made_singly
from .options import DATASET, DatasetOptions
from .reader import ShardReader, open_shards
from .repeats import FingerprintSet, fingerprints, first_occurrences
from .shards import Job, Shard, write_npz
from .workers import ShardWorkers, start_workers

ANY_LENGTH = 2**62


def write_dataset(
    folder: Path, sizes: Sequence[Size], exclude: Sequence[Path], given: Mapping[str, Any]
) -> Manifest:
    """Write whichever of a data set's shards the folder lacks, and return its manifest."""
    options = DatasetOptions(**check_options(DATASET, options_in(DATASET, given)))
    recipe_options = options_in(RECIPE, given)
    check_needs(DATASET, recipe_options | options._asdict())
    folder = expand_path(folder)
    earlier = _existing_manifest(folder)
    if earlier and "seed" not in recipe_options:
        recipe_options["seed"] = int(earlier.recipe["seed"])
    recipes = mixed_recipes(sizes, recipe_options)
    lengths = _lengths(recipes, options.min_solution, options.max_solution)
    others = [_check_excluded(open_shards(path), recipes, folder) for path in exclude]
    wanted = Manifest(
        folder, describe_recipes(recipes, options, [other.manifest for other in others]), []
    )
    _manifest_to_resume(wanted)  # to refuse before waiting for any worker

    job = Job(
        [recipe._replace(edge=None) for recipe in recipes],
        [
            Suggester(recipe.grid, recipe.cells, options.ends_rule, recipe.ends)
            for recipe in recipes
        ],
        lengths,
        _spread(recipes, options.solution_length),
    )
    with (
        start_workers(options.threads, options.scheduler) as workers,
        wrap_memory_errors("make a shard"),
        lock_folder(folder),
    ):
        manifest = _manifest_to_resume(wanted)
        manifest.write()
        _Writer(manifest, job, workers, others).run()
    return manifest


def _lengths(recipes: list[Recipe], least: int, most: int | None) -> range:
    cells = max(
        each.grid.count if each.cells is None else int(each.cells.sum()) for each in recipes
    )
    if least >= cells and not recipes[0].options.logic:  # whose way may pass a cell again
        raise KuwindaError(
            "`min_solution` cannot be met: {cells:,} cells allow {moves:,} moves at most",
            "min_solution",
            cells=cells,
            moves=cells - 1,
        )
    if most is not None and most < least:
        raise KuwindaError("`max_solution` must not be less than `min_solution`", "max_solution")
    return range(least, ANY_LENGTH if most is None else most + 1)


def _spread(recipes: list[Recipe], lengths: str | None) -> range | None:
    spread, cells = lengths and lengths_in(lengths), min(each.cell_count for each in recipes)
    if spread and (is_made_singly(recipes[0]) or recipes[0].grid.floors > 1):
        raise KuwindaError(
            "`solution_length` cannot move the ends of floors, Voronoi cells or a logic maze;"
            " try `min_solution` and `max_solution`",
            "solution_length",
        )
    if spread and spread[-1] >= cells:
        raise KuwindaError(
            "`solution_length` cannot be met: {cells:,} cells allow {moves:,} moves at most",
            "solution_length",
            cells=cells,
            moves=cells - 1,
        )
    return spread or None


def _existing_manifest(folder: Path) -> Manifest | None:
    try:
        with wrap_os_errors("read", folder):
            return Manifest.read(folder) if (folder / NAME).exists() else None
    except KuwindaError as error:
        raise KuwindaError(
            error.message.advising(Message("to start afresh, use an empty folder"))
        ) from None


def _manifest_to_resume(wanted: Manifest) -> Manifest:
    """The folder's own manifest if it has any finished shard, or else the wanted one."""
    earlier = _existing_manifest(wanted.folder)
    if not (earlier and earlier.shards):
        return wanted
    refuse_another_recipe(earlier, wanted)
    return earlier


def _check_excluded(other: ShardReader, recipes: list[Recipe], folder: Path) -> ShardReader:
    """Return a data set to exclude, unless it is this one or can share no maze with it."""
    theirs = other.manifest
    if os.path.realpath(theirs.folder) == os.path.realpath(folder):
        raise KuwindaError("a data set cannot exclude itself", "exclude")
    ours = {(recipe.grid.name, recipe.grid.size) for recipe in recipes}
    ours |= {(name, "x".join(size.split("x")[::-1])) for name, size in ours}
    if ours.isdisjoint((kind["grid"], kind["size"]) for kind in theirs.kinds):
        raise KuwindaError(
            "excluding {folder} would do nothing: it has {size} {grid} mazes",
            "exclude",
            folder=theirs.folder,
            size=theirs.recipe["size"],
            grid=theirs.recipe["grid"],
        )
    return other


class _Writer:
    """Goes through the shards in order, keeping the sound ones and making the rest."""

    def __init__(
        self, manifest: Manifest, job: Job, workers: ShardWorkers, others: list[ShardReader]
    ) -> None:
        self.manifest, self.job, self.workers, self.others = manifest, job, workers, others
        self.count, self.shard_size, self.unique = (
            manifest.recipe[name] for name in ("count", "shard_size", "unique")
        )
        self.seen = FingerprintSet()
        self.buffer = io.BytesIO()  # one for every shard, since fresh memory is slow
        self.task = progress.Task("", None)

    def _hasher(self, manifest: Manifest) -> Callable[[ByteArray, IntArray], Seeds]:
        """What hashes the passages of that data set's mazes, given the kind of each."""
        if self.manifest.recipe.get("turns_repeat"):
            return Likenesses(manifest.kinds)
        shape = common_shape(self.job.recipes)
        return lambda passages, _: fingerprints(pad_to_shape(passages, shape))

    @cached_property
    def _hashes(self) -> Callable[[ByteArray, IntArray], Seeds]:
        return self._hasher(self.manifest)

    def run(self) -> None:
        with progress.task("Making mazes", self.count) as self.task:
            for other in self.others:
                hashes = self._hasher(other.manifest)
                for passages, kinds in other.passages():
                    self.seen.add(hashes(passages, kinds))
            index, shards = 0, -(-self.count // self.shard_size)
            while index < shards:
                if self.manifest.is_sound(index):
                    self._keep(index)
                    index += 1
                else:
                    # Without a later shard to keep, one stream of mazes serves all that follow.
                    end = index + 1 if index + 1 < len(self.manifest.shards) else shards
                    self._make(range(index, end))
                    index = end

    def _keep(self, index: int) -> None:
        record = self.manifest.shards[index]
        if self.unique:
            with np.load(self.manifest.folder / record.file) as shard:
                kinds = shard.get("kinds", np.zeros(record.mazes, np.int64))
                self.seen.add(self._hashes(shard["passages"], kinds))
        self.task.done += record.mazes

    def _make(self, indices: range) -> None:
        first = self.manifest.shards[indices[0] - 1].next if indices[0] else 0
        wanted = min(self.count, indices.stop * self.shard_size) - indices[0] * self.shard_size
        index, parts, held = indices[0], [], 0
        with closing(self._filtered(first, wanted)) as filtered:
            for rest in filtered:
                while rest.size:
                    remaining = min(self.shard_size, self.count - index * self.shard_size) - held
                    part, rest = rest.split(remaining)
                    parts.append(part)
                    held += part.size
                    if part.size == remaining:
                        self._store(index, parts)
                        index, parts, held = index + 1, [], 0

    def _filtered(self, first: int, wanted: int) -> Generator[Shard, None, None]:
        """Yield the next `wanted` mazes that pass every filter."""
        max_rejections = max(200, min(2**27 // self.job.cost, 2**20))
        rejected_since = first
        with closing(self.workers.results(self.job, first, wanted)) as results:
            for shard, after in results:
                if self.unique or self.others:
                    hashes = self._hashes(shard.passages, shard.numbers % len(self.job.recipes))
                    keep = self.seen.lacks(hashes) & (
                        first_occurrences(hashes) if self.unique else True
                    )
                    shard = shard.where(keep)
                    if self.unique:
                        self.seen.add(hashes[keep][:wanted])
                shard, _ = shard.split(wanted)
                if shard.size:
                    rejected_since, wanted = int(shard.numbers[-1]) + 1, wanted - shard.size
                    self.task.done += shard.size
                    yield shard
                if not wanted:
                    return
                if after - rejected_since >= max_rejections:
                    raise self._give_up_error(after - rejected_since)

    def _give_up_error(self, tried: int) -> KuwindaError:
        demands = ["new"] if self.unique or self.others else []
        least, most = self.job.lengths.start, self.job.lengths.stop - 1
        if most < ANY_LENGTH - 1:
            demands.append(f"{least:,} to {most:,} moves from start to finish")
        elif least:
            demands.append(f"{least:,} moves or more from start to finish")
        return KuwindaError(
            "gave up with {made:,} of {count:,} mazes: none of the last {tried:,} "
            "was {demands}; lower `count`, loosen the filters or change the size",
            made=self.task.done,
            count=self.count,
            tried=tried,
            demands=" and ".join(demands),
        )

    def _store(self, index: int, parts: list[Shard]) -> None:
        self.buffer.seek(0)
        write_npz(self.buffer, parts, len(self.job.recipes))
        with self.buffer.getbuffer()[: self.buffer.tell()] as data:
            name, digest = shard_name(index), hashlib.sha256(data).hexdigest()
            write_files([(self.manifest.folder / name, [data])])  # type: ignore[list-item]
        count, after = sum(part.size for part in parts), int(parts[-1].numbers[-1]) + 1
        self.manifest.shards[index : index + 1] = [ShardRecord(name, count, after, digest)]
        self.manifest.write()
