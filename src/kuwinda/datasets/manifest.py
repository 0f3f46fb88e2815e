"""`manifest.json`: a data set's recipe, and the shards that are finished."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..formats.versioned import read_versioned
from ..pickles import moved_from
from ..recipes.options import RECIPE
from ..system.files import wrap_os_errors
from ..system.writing import write_files
from .options import DATASET

NAME = "manifest.json"
FORMAT = "kuwinda-dataset"
VERSION = 4

__getattr__ = moved_from(__name__)


class ShardRecord(NamedTuple):
    """A finished shard, as the manifest lists it."""

    file: str
    mazes: int
    next: int  # the place in the collection of the first maze that the next shard may hold
    sha256: str


def shard_name(index: int) -> str:
    return f"shard-{index:05}.npz"


def cell_type(shape: tuple[int, int]) -> type[np.integer[Any]]:
    """The integer type in which a shard of this shape stores rows and columns."""
    return np.int16 if max(shape) < 2**15 else np.int32


class Manifest(NamedTuple):
    """The contents of a data set's `manifest.json`, and the folder that it is in."""

    folder: Path
    recipe: dict[str, Any]
    shards: list[ShardRecord]

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / NAME
        with wrap_os_errors("read", path):
            if not path.is_file():
                raise KuwindaError(
                    "{folder} is not a data set: it has no {name}", folder=folder, name=NAME
                )
            file = read_versioned(str(path), path.read_bytes(), FORMAT, VERSION)
        try:
            recipe, shards = file["recipe"], [ShardRecord(**record) for record in file["shards"]]
            if file["sha256"] != _digest(recipe, shards):
                raise KuwindaError(
                    "{path} is damaged: its contents do not match its checksum", path=path
                )
            if any(record.file != shard_name(index) for index, record in enumerate(shards)):
                raise KuwindaError(
                    "{path} is damaged: it names a file that is not a shard", path=path
                )
        except (KeyError, TypeError) as error:
            raise KuwindaError(
                "{path} is damaged: {key} is missing or wrong", path=path, key=str(error)
            ) from None
        return cls(folder, recipe, shards)

    @property
    def mazes(self) -> int:
        return sum(record.mazes for record in self.shards)

    @property
    def kinds(self) -> list[dict[str, Any]]:
        """The recipe of each kind of maze. There is one, unless the data set is mixed."""
        return [{**self.recipe, **kind} for kind in self.recipe.get("mix", [{}])]

    @property
    def complete(self) -> bool:
        return bool(self.mazes == self.recipe["count"])

    @property
    def version(self) -> int:
        """The oldest version that holds this recipe. Any older release would misread the set."""
        if self.recipe.keys() & {"turns_repeat", "shape"}:
            return 4
        if "wrap" in self.recipe and any(map(_wraps_more_than_squares, self.kinds)):
            return 4
        rows = (row for name, row in {**RECIPE, **DATASET}.items() if name in self.recipe)
        return max(2 if "mix" in self.recipe else 1, *(row.manifest_version for row in rows))

    @property
    def digest(self) -> str:
        return _digest(self.recipe, self.shards)

    def write(self) -> None:
        file = {
            "format": FORMAT,
            "version": self.version,
            "complete": self.complete,
            "sha256": self.digest,
            "recipe": self.recipe,
            "shards": [record._asdict() for record in self.shards],
        }
        write_files([(self.folder / NAME, [json.dumps(file, indent=1).encode(), b"\n"])])

    def is_sound(self, index: int) -> bool:
        """Whether this shard is on disk as it was written."""
        if index >= len(self.shards):
            return False
        path = self.folder / self.shards[index].file
        with wrap_os_errors("read", path):
            if not path.is_file():
                return False
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.shards[index].sha256


def _wraps_more_than_squares(kind: dict[str, Any]) -> bool:
    return kind["grid"] != "square" or any(map(kind.get, ("mask", "weave", "rooms", "level")))


def _digest(recipe: dict[str, Any], shards: list[ShardRecord]) -> str:
    return hashlib.sha256(json.dumps([recipe, shards], sort_keys=True).encode()).hexdigest()
