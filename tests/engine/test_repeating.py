"""Plain tilings and floors are carved from a sample of their rows, and watched on their graph."""

import pytest

import kuwinda


@pytest.mark.parametrize("size", [(4, 1), (2, 2), (9, 4), (3, 8), (5, 13), (12, 16)], ids=str)
@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "octagon", "cairo"])
def test_the_maze_has_just_the_passages_that_its_steps_open(grid, size):
    for seed, floors in enumerate([None, None, 2, 3, 5, 16]):
        options = {"seed": seed, "grid": grid, "floors": floors}
        opened = {frozenset(step[1:]) for step in kuwinda.steps(*size, **options) if step.source}
        maze = kuwinda.generate(*size, **options)
        assert opened == {frozenset(map(tuple, edge)) for edge in maze.edges().tolist()}
        assert kuwinda.from_id(maze.id).stats().loops == 0
