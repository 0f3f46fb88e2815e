"""Where `draw`, `solve` and `stats` get a maze: an ID or a file."""

import os
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import click

from ..errors import KuwindaError
from ..formats.loading import read_maze_file
from ..formats.solved import with_given_ends
from ..generation import carve_id
from ..messages import Name
from ..reading.found import Reading, as_it_is
from ..recipes.ids import looks_like_id
from ..recipes.options import READING
from ..recipes.schema import options_in


def is_file(source: str) -> bool:
    """Whether an argument names a file and not an ID, which has no dot and no slash."""
    if PurePath(source).suffix or os.sep in source:
        return True
    return not looks_like_id(source) and os.path.isfile(source)  # noqa: PTH113 (never raises)


def open_maze(source: str, given: Mapping[str, Any]) -> Reading:
    """Read a maze from an ID or a file, and give it the ends that the flags ask for."""
    if is_file(source):
        return with_given_ends(read_maze_file(source, given), given)
    for name in options_in(READING, given):
        raise KuwindaError("{name} is for a file, not an ID", name, name=Name(name))
    return with_given_ends(as_it_is(carve_id(source)), given)


def report_reading(source: str, reading: Reading) -> None:
    """Say how a file was understood, if its reader left a note."""
    if reading.note:
        click.echo(f"{source}: {reading.note}", err=True)
