"""`kuwinda book`, which makes a puzzle book or a set of worksheets."""

from typing import Any

import click

from ..books import write_book
from ..books.options import BOOK
from ..recipes.options import RECIPE
from ..recipes.schema import unmet_needs
from .bar import long_work
from .flags import flags
from .help import GroupedCommand


@click.command("book", cls=GroupedCommand)
@click.argument("plan", metavar="[PLAN.toml]", required=False)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    required=True,
    help="The PDF to write; or .svg or .png, for each page.",
)
@click.option("--cover", metavar="FILE", help="A PDF for its cover: back, spine and front.")
@flags(BOOK, negatable=True)
def command(plan: str | None, output: str, cover: str | None, **given: Any) -> None:
    """Make a puzzle book or worksheets, with answers.

    A plan is a file whose keys are these flags' names; flags override it. Repeat a flag for a maze
    or its look to use its values in turn.

    \b
    Examples:
      kuwinda book --level 1..5 --count 50 --title "My Mazes" -o book.pdf
      kuwinda book --level 2 --per-page 2 --answers separate -o sheets.pdf
      kuwinda book --level 1..3 --scene farm,sea --page letter -o farm.pdf
      kuwinda book --level 2 --pupils class.csv -o class.pdf
      kuwinda book plan.toml --binding -o book.pdf --cover cover.pdf
    """
    with long_work():
        seed, paths = write_book(output, given, plan, cover)
    names = [*map(str, paths)]
    if not output.lower().endswith(".pdf") and len(names) > 4:
        names[1:-2] = ["..."]
    click.echo(f"wrote {', '.join(names)}; --seed {seed} makes it again", err=True)
    takes_a_level = not unmet_needs(RECIPE, {**given, "level": 1})
    if plan is None and given["level"] is None and given["pupils"] is None and takes_a_level:
        click.echo("for better puzzles, which climb from easy to hard, add --level 1..5", err=True)
