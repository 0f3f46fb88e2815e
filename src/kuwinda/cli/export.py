"""`kuwinda export`, which writes a data set as one table."""

import click

from ..datasets.export import export
from ..datasets.reader import open_shards
from ..prompts.asking import PROMPT_KINDS
from ..recipes.schema import Option, option_table
from ..recipes.values import Choice, Switch
from .bar import long_work
from .flags import flags

EXPORT = option_table(
    Option("prompts", Switch(), "Add a prompt for a language model to each maze."),
    Option(
        "prompt_kind",
        Choice(*PROMPT_KINDS),
        "A drawing, or a list of passages; a drawing unless given, where one can show the maze.",
    ),
    Option("images", Switch(), "Add a PNG of each maze, in a .parquet file."),
)


@click.command("export")
@click.argument("folder")
@click.option("-o", "--output", metavar="FILE", required=True, help="A .parquet or .jsonl file.")
@flags(EXPORT)
def command(folder: str, output: str, prompts: bool, prompt_kind: str | None, images: bool) -> None:
    """Write a data set as one table.

    FOLDER is one that `kuwinda dataset` wrote.

    \b
    Examples:
      kuwinda export train -o train.parquet --images
      kuwinda export test -o test.jsonl --prompts
    """
    data = open_shards(folder)
    recipe = data.manifest.recipe
    is_flat = recipe["grid"] == "square" and not (recipe.get("weave") or recipe.get("wrap"))
    usual = "grid" if is_flat else "edges"
    with long_work():
        export(data, output, prompt_kind or (usual if prompts else None), bool(images))
    click.echo(f"{output} has {recipe['count']:,} mazes", err=True)
