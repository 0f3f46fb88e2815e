"""A labyrinth is one path through every cell."""

import io
import re
from itertools import product

import ezdxf
import networkx
import pytest
import textbook
from readback import pairs, written

import kuwinda
from kuwinda import KuwindaError, generate


def is_one_path(maze):
    graph = maze.to_networkx()
    way = networkx.shortest_path(graph, maze.start, maze.finish)
    return networkx.is_tree(graph) and len(way) == len(graph)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_every_size_has_one_that_starts_at_the_border(grid):
    for seed, size in enumerate(product((1, 2, 3, 4, 5, 8, 13), repeat=2)):
        maze = generate(*size, grid=grid, labyrinth=True, seed=seed)
        assert is_one_path(maze) and maze.start[0] == 0


def test_a_round_one_goes_from_the_rim_to_the_centre():
    for rings, seed in product(range(1, 14), range(3)):
        maze = generate(rings, grid="polar", labyrinth=True, seed=seed)
        assert is_one_path(maze) and (maze.start[0], maze.finish) == (rings - 1, (0, 0))


@pytest.mark.parametrize(("grid", "size"), [("square", 7), ("hex", 6), ("polar", 5)])
def test_seeds_give_different_ones(grid, size):
    mazes = kuwinda.batch(size, grid=grid, labyrinth=True, seeds=range(50))
    assert len({maze.tobytes() for maze in mazes}) >= 48


def test_its_steps_walk_it_and_its_id_opens_it():
    maze = generate(9, 6, labyrinth=True, seed=2)
    assert textbook.passages_of(kuwinda.steps(9, 6, labyrinth=True, seed=2)) == pairs(maze)
    assert kuwinda.from_id(maze.id) == maze


@pytest.mark.parametrize("style", ["lines", "rounded", "tubes"])
@pytest.mark.parametrize("grid", ["square", "polar"])
def test_a_plotter_draws_its_path_in_one_stroke(grid, style):
    maze, look = generate(9, grid=grid, labyrinth=True, seed=1), {"solution": True, "style": style}
    group = re.search(r'class="solution".*?</g>', written(maze, "svg", **look).decode(), re.S)[0]
    assert "".join(re.findall(r' d="([^"]*)"', group)).lower().count("m") == 1
    drawing = ezdxf.read(io.StringIO(written(maze, "dxf", **look).decode()))
    assert len(drawing.modelspace().query('*[layer=="SOLUTION"]')) == 1


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"grid": "triangle"}, "a path through every cell"),
        ({"mask": "star"}, "a path through every cell"),
        ({"braid": 0.5}, "one path"),
        ({"symmetry": "mirror"}, "one path"),
    ],
)
def test_what_cannot_be_one_says_why(options, reason):
    with pytest.raises(KuwindaError, match=reason):
        generate(12, labyrinth=True, **options)
