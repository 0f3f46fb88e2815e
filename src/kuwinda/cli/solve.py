"""`kuwinda solve`, which solves a maze from a file or an ID."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

import click

from ..drawing.look import make_look
from ..errors import KuwindaError
from ..formats.loading import is_picture
from ..formats.solved import PICTURES, Solved, solve_cells, with_places_numbered
from ..formats.solving import solve_file
from ..grids import Grid
from ..messages import Message, or_list
from ..reading.questions import Unclear
from ..recipes.colors import Rgba
from ..recipes.options import ENDS, LOOK, READING
from ..recipes.schema import options_in
from ..system.files import expand_path, read_bytes
from ..system.writing import Claims, write_files
from .bar import long_work
from .flags import GroupedCommand, flags
from .opening import is_file, open_maze, report_reading
from .targets import Targets

WIDEST_SHOWN = 60  # cells, on a terminal


@click.command("solve", cls=GroupedCommand)
@click.argument("source", metavar="FILE|ID")
@click.option(
    "-o",
    "--output",
    "outputs",
    metavar="FILE",
    multiple=True,
    help="A file for the solved maze. From a picture, .png or .jpg is that picture.",
)
@click.option("--json", "as_json", is_flag=True, help="Write the length and the path as JSON.")
@flags(READING, {name: ENDS[name] for name in ("start", "finish", "ends_rule")})
@flags({"solution_color": LOOK["solution_color"]})
def command(source: str, outputs: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Solve a maze in a file or a photo.

    The file may be text, a table, a map, a picture, an SVG or a PDF. --start and --finish are
    cells. A picture that is not a square maze has no cells, so there they are pixels.

    \b
    Examples:
      kuwinda solve maze.txt
      kuwinda solve photo.jpg -o solved.png
      kuwinda solve tiles.csv --start-at 0,1 --finish-at 20,19 --json
    """
    data = read_bytes(source) if is_file(source) else None
    from_picture = data is not None and is_picture(source, data)
    overlays = [path for path in outputs if from_picture and _suffix(path) in PICTURES]
    redrawn = [path for path in outputs if path not in overlays]
    claims = Claims([source])
    for path in overlays:
        claims.claim(path)
    targets = _targets(source, redrawn, given) if redrawn else None
    color = make_look(options_in(LOOK, given)).solution_color
    with long_work(), _showing_questions(overlays, color):
        if data is None:
            solved = solve_cells(open_maze(source, given), {})
        else:
            solved = solve_file(source, data, given, expand_path(source).parent)
        if targets and not solved.reading:
            raise KuwindaError(
                "{file} is not a square maze, so its answer can only be drawn on it, as {known}",
                file=source,
                known=or_list(f".{suffix}" for suffix in PICTURES),
            )
        if targets and solved.reading:
            targets.write(solved.reading.layout)
        write_files((path, [solved.drawn(_suffix(path), color)]) for path in overlays)
    if solved.reading:
        report_reading(source, solved.reading)
    if as_json:
        click.echo(json.dumps(_as_json(solved)))
        return
    layout = solved.reading and solved.reading.layout
    if layout and not outputs and _fits_a_terminal(layout.grid):
        _targets(source, [], {}).write(layout)
        sys.stdout.flush()
    start, finish = (_named(solved, end) for end in solved.path[[0, -1]].tolist())
    unit = ("move" if layout else "pixel") + "s" * (solved.length != 1)
    tiles = "" if solved.tile_length is None else f", or {solved.tile_length:,} from tile to tile"
    click.echo(f"{solved.length:,} {unit} from {start} to {finish}{tiles}", err="-" in outputs)


@contextmanager
def _showing_questions(paths: list[str], color: Rgba) -> Iterator[None]:
    """Where the reader asks about places in a picture, write that with the places numbered."""
    try:
        yield
    except Unclear as question:
        if not (paths and question.picture and question.places):
            raise
        write_files(
            (path, [with_places_numbered(question, _suffix(path), color)]) for path in paths
        )
        where = Message("see the numbers in {path}", path=paths[0])
        raise Unclear(question.message.advising(where)) from None


def _fits_a_terminal(grid: Grid) -> bool:
    return grid.has_polygons and grid.dimensions[0] <= WIDEST_SHOWN and grid.count <= 10_000


def _named(solved: Solved, cell: list[int]) -> Any:
    """A cell or a pixel of the path, as the user calls it."""
    row, column = cell
    return solved.reading.layout.grid.name_of((row, column)) if solved.reading else (row, column)


def _suffix(path: str) -> str:
    return PurePath(path).suffix.lower()[1:]


def _targets(source: str, paths: list[str], given: Mapping[str, Any]) -> Targets:
    fixed = {"outputs": paths, "answers": (), "format": None, "solution": True}
    return Targets({**options_in(LOOK, given), **fixed}, inputs=[source])


def _as_json(solved: Solved) -> dict[str, Any]:
    path = [_named(solved, cell) for cell in solved.path.tolist()]
    answer = {"length": solved.length, "path": path, "unit": "pixels"}
    if solved.reading:
        width, height = solved.reading.layout.grid.dimensions
        answer |= {"unit": "cells", "width": width, "height": height}
        answer["positions"] = solved.positions.tolist()
    if solved.tile_length is not None:
        answer["tile_length"] = solved.tile_length
    return answer
