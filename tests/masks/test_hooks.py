"""Words whose letters are linked from below."""

import numpy as np
import pytest
from readback import written
from scipy import ndimage

import kuwinda
from kuwinda.drawing.compose import make_drawing
from kuwinda.drawing.look import make_look


def word(name, **options):
    return kuwinda.generate(mask_text=name, islands="letters", seed=3, **options)


@pytest.mark.parametrize("name", ["Ali", "Will", "Billie", "Akili", "HILL", "Milla"])
def test_nothing_joins_two_letters_above_their_feet_and_the_way_enters_each(name):
    maze = word(name)
    above = maze.mask[:-7]  # at 32 cells to the em, the hooks take up 7 rows
    letters, count = ndimage.label(above)
    assert count == len(name)
    way = maze.solve()
    entered = letters[tuple(way[way[:, 0] < len(above)].T)]
    assert {*entered.tolist()} == {*range(1, count + 1)}
    assert way[0, 1] < maze.width / 3 < 2 * maze.width / 3 < way[-1, 1]


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize("name", ["I", ".", "O'Neil", "A\n\nb c", "محمد علي", "jpqy"])
def test_an_odd_word_gives_one_maze_that_its_id_makes_again(name, grid):
    maze = word(name, grid=grid)
    assert len(maze.solve()) > 1
    assert kuwinda.from_id(maze.id) == maze
    assert written(maze, "svg").startswith(b"<")


def test_the_hooks_are_drawn_finer_and_no_wall_is_lost():
    maze = word("Lily")
    layers = make_drawing(maze._layout, make_look({"wall_width": 4})).layers
    walls = [layer for layer in layers if layer.role == "walls"]
    assert [layer.width for layer in walls] == [1.8, 4]
    lines = np.concatenate([layer.shapes[0].lines(0.01) for layer in walls])
    assert abs(lines[:, :2] - lines[:, 2:]).sum() == len(maze.walls())
