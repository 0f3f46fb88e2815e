"""`kuwinda dataset`, which writes solved mazes as shards."""

from pathlib import Path
from typing import Any

import click

from ..datasets.mixes import read_sizes
from ..datasets.options import DATASET, DATASET_RECIPE, EXPORT_SUFFIXES
from ..datasets.writer import write_dataset
from ..errors import KuwindaError
from .bar import long_work
from .flags import SizedCommand, flags, refuse_id


@click.command("dataset", cls=SizedCommand)
@click.argument("size", required=False)
@click.option("-o", "--output", metavar="FOLDER", required=True, help="The folder to fill.")
@click.option("--exclude", metavar="FOLDER", multiple=True, help="Leave out this data set's mazes.")
@flags(DATASET, DATASET_RECIPE)
def command(size: str | None, output: str, exclude: tuple[str, ...], **given: Any) -> None:
    """Write many solved mazes to a folder of NumPy files.

    SIZE is WIDTHxHEIGHT, or a range such as 5x5..12x12. Run the same command again to finish or
    repair a data set.

    \b
    Examples:
      kuwinda dataset 16x16 --count 100000 --seed 0 --unique -o train
      kuwinda dataset 16x16 --count 1000 --seed 1 --exclude train -o test
      kuwinda dataset 5x5..12x12 --algorithm wilson,kruskal -o mixed
      kuwinda dataset 8x8 --grid hex --solution-length 10..30 -o easy
    """
    if Path(output).suffix.lower() in EXPORT_SUFFIXES and not Path(output).is_dir():
        raise KuwindaError(
            "a data set is a folder; make one, and then run: kuwinda export FOLDER -o {output}",
            output=output,
        )
    refuse_id(size)
    sizes = read_sizes(size, given)
    with long_work():
        manifest = write_dataset(Path(output), sizes, [*map(Path, exclude)], given)
    recipe = manifest.recipe
    click.echo(f"{output} has {recipe['count']:,} mazes from --seed {recipe['seed']}", err=True)
