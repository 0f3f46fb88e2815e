"""Calls that are type-checked and never run. mypy fails on an `ignore` that silences no error."""

from pathlib import Path

import numpy as np

import kuwinda


def right(maze: kuwinda.Maze, level: int) -> None:
    kuwinda.generate("30x20", seed=None, grid="hex", braid=1, level=level, mask=np.ones((2, 2)))
    kuwinda.steps(5, 4, algorithm="wilson", hunt_when=lambda cell, length: length > cell[0])
    kuwinda.batch("8x8", seeds=np.arange(9), threads=2, wrap="both")
    kuwinda.World(7, bias="vertical")
    kuwinda.book("a.pdf", level=range(1, 4), size=(9, 9), grid=["square", "hex"], style="tubes")
    maze.save(Path("a.svg"), True, cell_size="5mm", wall_color=(0, 0, 90), start_icon=Path("a.png"))


def wrong(maze: kuwinda.Maze) -> None:
    kuwinda.generate(5, grid="hexx")  # type: ignore[arg-type]
    kuwinda.generate(5, braid="much")  # type: ignore[arg-type]
    kuwinda.steps(5, sede=1)  # type: ignore[call-arg]
    kuwinda.batch(5, seeds=[1], seed=1)  # type: ignore[call-arg]
    kuwinda.World(hunt="row")  # type: ignore[arg-type]
    kuwinda.book("a.pdf", cuont=5)  # type: ignore[call-arg]
    kuwinda.book("a.pdf", grid=["square", "hexx"])  # type: ignore[list-item]
    maze.save("a.svg", stlye="tubes")  # type: ignore[call-arg]
    maze.save("a.svg", style="tube")  # type: ignore[arg-type]
