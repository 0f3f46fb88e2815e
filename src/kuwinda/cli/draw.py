"""`kuwinda draw`, which draws a maze again from its ID or a file."""

from typing import Any

import click

from ..reading.found import Reading
from ..recipes.options import ENDS, LOOK, OWN_ENDS, READING
from .bar import long_work
from .flags import GroupedCommand, flags
from .opening import open_maze, report_reading
from .targets import Targets, target_flags


@click.command("draw", cls=GroupedCommand)
@click.argument("source", metavar="ID|FILE")
@target_flags
@flags(READING, ENDS, LOOK)
def command(source: str, **given: Any) -> None:
    """Draw a maze again, from its ID or from a file.

    `kuwinda make` prints the ID. The file may be ours, text, a table, a map or a picture.

    \b
    Examples:
      kuwinda draw 30x20-7 --solution -o answer.png
      kuwinda draw photo.jpg --style rounded -o clean.pdf
      kuwinda draw maze.txt --start 0,0 --finish 7,7 --theme ocean -o maze.svg
    """
    # A maze file holds all of its maze, so it alone may be written over with new ends.
    may_overwrite = source.lower().endswith(".json")
    targets = Targets(given, inputs=[] if may_overwrite else [source])
    with long_work(not targets.on_screen):
        reading = open_maze(source, given)
        if reading.kept or reading.note:
            is_ours = may_overwrite and not reading.note
            targets = Targets(given, inputs=[] if is_ours else [source], kept=_kept(reading, given))
        line = targets.write(reading.layout)
        targets.warn_of_unshown(reading.layout)
    report_reading(source, reading)
    if reading.layout.id:
        click.echo(line, err=True)


def _kept(reading: Reading, given: dict[str, Any]) -> dict[str, Any]:
    """What a file had beside its maze, unless a flag says otherwise."""
    kept = {name: value for name, value in reading.kept.items() if given.get(name) is None}
    moves_ends = any(given[name] for name in (*OWN_ENDS, "ends_rule", "start_at", "finish_at"))
    if "locks" in kept and (moves_ends or given["keys"] is not None):
        count = len(kept.pop("locks"))  # they were placed for other ends
        kept["keys"] = count if given["keys"] is None else given["keys"]
    return kept
