"""Solving anyone's file: on its cells where it has them, or else on its pixels."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import wrap_memory_errors
from ..messages import Message
from ..recipes.options import READING
from .loading import check_picture, is_picture, read_maze
from .solved import Solved, solve_cells


def solve_file(
    name: str | Message,
    data: bytes,
    given: Mapping[str, Any],
    folder: Path | None = None,
    *,
    needs_path: bool = True,
) -> Solved:
    """Solve the maze in a file's bytes.

    `given` may have the options in `READING` and `ENDS`, and `folder` is as in `read_maze`. Without
    `needs_path`, cells with no way through give a warning and an empty path.
    """
    given = {**given, "walls": READING["walls"].check(given.get("walls")) or "auto"}
    if not is_picture(name, data):
        return solve_cells(read_maze(name, data, given, folder), given, needs_path)

    check_picture(name, data)
    from .solving_pictures import solve_picture

    with wrap_memory_errors("read {path}", path=name):
        return solve_picture(name, data, given, needs_path)
