"""`kuwinda list`, which names the built-in pictures, shapes, icons and themes."""

import textwrap

import click

from ..masks.emoji import ICONS
from ..masks.shapes import SHAPES
from ..masks.subjects import PICTURES, SUBJECTS
from ..recipes.themes import THEMES

LISTS = {
    "pictures": ("--picture, by subject", sorted(PICTURES)),
    "shapes": ("--mask and --reveal", sorted(SHAPES)),
    "icons": ("--start-icon and --finish-icon, which also take any emoji", sorted(ICONS)),
    "themes": ("--theme", [*THEMES]),
}


@click.command("list")
@click.argument(
    "what", type=click.Choice([*LISTS, *SUBJECTS]), metavar="[KIND|SUBJECT]", required=False
)
def command(what: str | None) -> None:
    """Name the built-in pictures, shapes, icons and themes.

    One kind alone, or one subject of pictures, comes a name to a line.

    \b
    Examples:
      kuwinda list
      kuwinda list shapes
      kuwinda list farm
    """
    if what:
        click.echo("\n".join(SUBJECTS.get(what) or LISTS[what][1]))
        return
    for kind, (use, names) in LISTS.items():
        click.echo(f"{kind.capitalize()}, for {use}:")
        if kind == "pictures":
            for subject, pictures in SUBJECTS.items():
                _echo_wrapped([f"{subject}:", *pictures], "    ")
        else:
            _echo_wrapped(names, "  ")


def _echo_wrapped(words: list[str], indent: str) -> None:
    click.echo(textwrap.fill(" ".join(words), 78, initial_indent="  ", subsequent_indent=indent))
