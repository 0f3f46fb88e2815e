"""`kuwinda list`, which names the built-in shapes, icons and themes."""

import textwrap

import click

from ..masks.emoji import ICONS
from ..masks.shapes import SHAPES
from ..recipes.themes import THEMES

LISTS = {
    "shapes": ("--mask and --reveal", sorted(SHAPES)),
    "icons": ("--start-icon and --finish-icon, which also take any emoji", sorted(ICONS)),
    "themes": ("--theme", [*THEMES]),
}


@click.command("list")
@click.argument("what", type=click.Choice([*LISTS]), required=False)
def command(what: str | None) -> None:
    """Name the built-in shapes, icons and themes. One kind alone comes a name to a line.

    \b
    Examples:
      kuwinda list
      kuwinda list shapes
    """
    if what:
        click.echo("\n".join(LISTS[what][1]))
        return
    for kind, (use, names) in LISTS.items():
        lines = textwrap.fill(" ".join(names), 78, initial_indent="  ", subsequent_indent="  ")
        click.echo(f"{kind.capitalize()}, for {use}:\n{lines}")
