"""Plain tilings, floors and cubes are carved from a pattern, and watched on their graph."""

import pytest

import kuwinda


def assert_steps_agree(*size, **options):
    opened = {frozenset(step[1:]) for step in kuwinda.steps(*size, **options) if step.source}
    maze = kuwinda.generate(*size, **options)
    assert opened == {frozenset(map(tuple, edge)) for edge in maze.edges().tolist()}
    assert maze.stats().loops == 0


@pytest.mark.parametrize("size", [(4, 1), (2, 2), (9, 4), (3, 8), (5, 13), (7, 12)], ids=str)
@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "octagon", "cairo"])
def test_a_maze_has_just_the_passages_that_its_steps_open(grid, size):
    for seed, floors in enumerate([None, 2, 3, 5]):
        assert_steps_agree(*size, seed=seed, grid=grid, floors=floors)


@pytest.mark.parametrize("edge", [1, 2, 3, 7])
def test_so_has_a_cube(edge):
    for seed in range(4):
        assert_steps_agree(edge, seed=seed, grid="cube")
