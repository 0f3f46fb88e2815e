"""`kuwinda make`, which makes one maze or a numbered set."""

import sys
from typing import Any

import click

from ..analysis.ends import apply_ends
from ..drawing.photo.paper import spaces_on
from ..errors import KuwindaError
from ..generation import carve
from ..recipes.options import ENDS, LOOK, RECIPE
from ..recipes.recipe import make_recipe
from ..recipes.scenes import scene_size
from ..recipes.schema import Option, option_table, options_in
from ..recipes.seeds import collection_seeds
from ..recipes.values import Integer
from ..system import progress
from .bar import long_work
from .flags import SizedCommand, flags, read_size
from .targets import Targets, target_flags

COUNT = option_table(
    Option("count", Integer(1, 10**9), "Make this many; {n} in a quoted name is the number.")
)


@click.command("make", cls=SizedCommand)
@click.argument("size", required=False)
@target_flags
@flags(COUNT, RECIPE, ENDS, LOOK)
def command(size: str | None, count: int | None, **given: Any) -> None:
    """Make a maze, as text or as files.

    SIZE is WIDTHxHEIGHT in cells, or one number. Without -o the maze is shown here. Files may be
    .svg, .png, .pdf, .html, .txt, .json, .dxf, .csv, .npy, .tmx, .tmj, .stl or .glb. For many in
    one PDF, see `kuwinda book`.

    \b
    Examples:
      kuwinda make 30x20 --seed 7 --ends
      kuwinda make 30x40 --level 5 -o puzzle.pdf --answer-output answer.pdf
      kuwinda make --practice "times 2,5,10" -o sums.pdf
      kuwinda make --scene sea -o sea.pdf
      kuwinda make 12 --grid polar --solution -o round.png
      kuwinda make --mask-text AMANI -o game.html
      kuwinda make --picture duck -o duck.pdf
    """
    targets = Targets(given, count)
    if given["photo"] and not (given["outputs"] or given["format"]):
        raise KuwindaError("a photo's maze needs a file; add, for example, -o photo.pdf")
    with long_work(not targets.on_screen):
        lengths = read_size(size, given)
        look = targets.outputs[0].look
        if given["scene"] and not size:
            lengths = scene_size(given["level"], look.page.room)
        recipe = make_recipe(
            *lengths,
            check_limits=targets.check_limits,
            spaces=spaces_on(look),
            **options_in(RECIPE, given),
        )
        if count is None:
            layout = apply_ends(carve(recipe), given)
            last_line = targets.write(layout)
        else:
            with progress.task("Making mazes", count) as task:
                for task.done in range(count):
                    (seed,) = collection_seeds(recipe.seed, task.done, 1).tolist()
                    layout = apply_ends(carve(recipe.with_seed(seed)), given)
                    line = targets.write(layout, task.done + 1)
                    print(line, file=sys.stderr)  # looked up each time: the bar takes it over
            last_line = f"--seed {recipe.seed} makes this set again"
        targets.warn_of_unshown(layout)
    if str(given["picture"]).lower().endswith((".jpg", ".jpeg")):
        click.echo("--picture fills a drawing's outline; to draw a photo, use --photo", err=True)
    click.echo(last_line, err=True)
