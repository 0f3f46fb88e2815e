"""`kuwinda stats`, which measures a maze."""

import json
from dataclasses import asdict
from typing import Any

import click

from ..recipes.options import ENDS, READING
from ..stats import measure
from .bar import long_work
from .flags import GroupedCommand, flags
from .opening import open_maze, report_reading


@click.command("stats", cls=GroupedCommand)
@click.argument("source", metavar="ID|FILE")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@flags(READING, ENDS)
def command(source: str, as_json: bool, **given: Any) -> None:
    """Count a maze's dead ends and measure its paths.

    A maze without ends is measured between the suggested ones.

    \b
    Examples:
      kuwinda stats 30x20-7
      kuwinda stats maze.txt --start 0,0 --finish 7,7 --json
    """
    with long_work():
        reading = open_maze(source, given)
        stats = asdict(measure(reading.layout))
    report_reading(source, reading)
    if as_json:
        click.echo(json.dumps(stats))
        return
    for name, value in stats.items():
        click.echo(f"{name.replace('_', ' '):16}{_format_stat(name, value, stats['cells'])}")


def _format_stat(name: str, value: float | None, cells: int) -> str:
    if value is None:
        return "no path" if name in ("solution_length", "difficulty") else "only for a perfect maze"
    if name in ("effort", "spread"):
        return f"{value:.2f}"
    return (
        f"{value:,} ({value / cells:.1%})" if name in ("dead_ends", "junctions") else f"{value:,}"
    )
