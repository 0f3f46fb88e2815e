"""`kuwinda.dataset`, which writes a data set and opens it."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..errors import KuwindaError
from ..recipes.signatures import takes_options
from ..system.files import FilePath
from .mixes import read_sizes
from .options import ALGORITHM_LIST, DATASET, DATASET_RECIPE
from .reader import Dataset
from .writer import write_dataset

if TYPE_CHECKING:
    from ..recipes.typed import DatasetKeywords


@takes_options(DATASET, DATASET_RECIPE)
def dataset(
    folder: FilePath,
    size: int | str | None = None,
    *,
    exclude: FilePath | Dataset | Iterable[FilePath | Dataset] = (),
    **options: "Unpack[DatasetKeywords]",
) -> Dataset:
    """Write many solved mazes to a folder, as `kuwinda dataset` does, and return them.

    `size` is a number, text such as "16x16", or a range such as "5x5..12x12". No maze of the data
    sets in `exclude` is kept. Call it again to finish, repair or just open the same data set.
    """
    if size is None and re.fullmatch(r"\d+(x\d+)?(\.\..*)?", str(folder)):
        raise KuwindaError('the folder comes first, as in dataset("train", "{size}")', size=folder)
    others = [exclude] if isinstance(exclude, str | os.PathLike | Dataset) else exclude
    folders = [Path(each.folder if isinstance(each, Dataset) else each) for each in others]
    if "algorithm" in options:
        listed = ALGORITHM_LIST["algorithm"].check(options["algorithm"])
        options = {**options, "algorithm": listed}
    write_dataset(
        Path(folder), read_sizes(None if size is None else str(size), options), folders, options
    )
    return Dataset(folder)
