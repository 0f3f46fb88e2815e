"""`kuwinda list`, which names the built-in scenes, pictures, shapes, icons and themes."""

import textwrap

import click

from ..masks.emoji import ICONS
from ..masks.shapes import SHAPES
from ..masks.subjects import PICTURES, SUBJECTS
from ..recipes.scenes import SCENES
from ..recipes.schema import Option
from ..recipes.themes import THEMES
from ..recipes.values import Choice

LISTS = {
    "scenes": ("--scene", [*SCENES]),
    "pictures": ("--picture, and --reveal with a --level, by subject", sorted(PICTURES)),
    "shapes": ("--mask and --reveal", sorted(SHAPES)),
    "icons": ("--start-icon and --finish-icon, which also take any emoji", sorted(ICONS)),
    "themes": ("--theme", [*THEMES]),
}
KIND = Option("kind", Choice(*LISTS, *SUBJECTS), "What to list.")


@click.command("list")
@click.argument("what", metavar="[KIND|SUBJECT]", required=False)
def command(what: str | None) -> None:
    """Name the built-in scenes, pictures, shapes, icons and themes.

    KIND is scenes, pictures, shapes, icons or themes. A SUBJECT is a group of pictures, such as
    farm. With either, each name gets a line of its own.

    \b
    Examples:
      kuwinda list
      kuwinda list shapes
      kuwinda list farm
    """
    if what is not None:
        what = KIND.parse(what)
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
