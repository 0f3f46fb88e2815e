"""Puzzles that are built together with their maze, where an activity is laid over a finished one.

Each name in `PUZZLES` is an option of a recipe, and a module here with two functions:
`build(recipe)` gives its `Built`, and `read(stored, layout)` its `Puzzle` from a file or a pickle.
"""

from importlib import import_module
from typing import Any


def puzzle_module(name: str) -> Any:
    return import_module(f".{name}", __name__)
