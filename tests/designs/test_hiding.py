"""Hidden pictures that are real mazes: `reveal` with a `level`."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw

import kuwinda
from kuwinda import KuwindaError, generate
from kuwinda.masks.subjects import PICTURES

STEPS = {1: (-1, 0), 2: (0, 1), 4: (1, 0), 8: (0, -1)}
FIGURES = "castle", "duck", "house", "fish", "panda", "anchor"


def shaded(maze):
    cells = np.zeros(maze.passages.shape, bool)
    cells[tuple(np.array(maze.solve()).T)] = True
    return cells


def wrong_turns(maze):
    """How deep each way off the solution goes. Together with it they must be a perfect maze."""
    passages, solution = maze.passages, [*map(tuple, maze.solve())]
    seen, depths = set(solution), []

    def onward(cell):
        ways = (step for bit, step in STEPS.items() if passages[cell] & bit)
        cells = {(cell[0] + down, cell[1] + right) for down, right in ways} - seen
        seen.update(cells)
        return cells

    for first in [other for cell in solution for other in onward(cell)]:
        front, depth = [first], 0
        while front:
            front, depth = [other for cell in front for other in onward(cell)], depth + 1
        depths.append(depth)
    assert len(seen) == passages.size
    assert np.unpackbits(passages).sum() == 2 * (passages.size - 1)
    return np.array(depths)


def texture(maze):
    """For each cell, how many cells of each shape lie in the 5x5 square round it."""
    kinds = np.pad(np.eye(16)[maze.passages], ((2, 2), (2, 2), (0, 0)), "reflect")
    return sliding_window_view(kinds, (5, 5), (0, 1)).sum(axis=(3, 4)).reshape(-1, 16)


def chance_of_telling(mazes):
    """How often a model of the texture, learnt on half, ranks a shaded cell over a blank one."""
    (known, tested), (answers, truth) = (
        [np.concatenate([*map(measure, mazes[half::2])]) for half in (0, 1)]
        for measure in (texture, lambda maze: shaded(maze).ravel())
    )
    scores = tested @ np.linalg.lstsq(known, answers, rcond=None)[0]
    return np.searchsorted(np.sort(scores[~truth]), scores[truth]).mean() / (~truth).sum()


@pytest.mark.parametrize("figure", FIGURES)
def test_the_solution_has_a_deep_wrong_turn_about_every_twenty_steps(figure):
    maze = generate(reveal=figure, level=3, seed=1)
    depths = wrong_turns(maze)
    assert 15 < len(maze.solve()) / (depths >= 10).sum() < 27
    assert np.median(depths[depths >= 10]) >= 20


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("name", PICTURES)
def test_every_picture_is_a_perfect_maze_with_at_most_two_fifths_shaded(name):
    maze = generate(reveal=name, level=1, seed=2)
    assert 0.05 < shaded(maze).mean() <= 0.4
    assert (wrong_turns(maze) >= 10).sum() >= 10
    assert kuwinda.from_id(maze.id) == maze


@pytest.mark.parametrize("size", [(41, 41), (40, 57), (75, 36)])
@pytest.mark.parametrize("figure", [{"reveal": "duck"}, {"reveal_text": "HI"}])
def test_any_size_works(size, figure):
    maze = generate(*size, level=6, seed=3, **figure)
    assert shaded(maze).mean() <= 0.4
    assert len(wrong_turns(maze)) > 5


def test_the_texture_hardly_tells_where_the_drawing_is():
    mazes = [generate(reveal=name, level=3, seed=seed) for seed in (1, 2) for name in FIGURES]
    assert chance_of_telling(mazes) < 0.65


def test_your_own_drawing_keeps_its_inner_detail():
    face = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(face)
    pen.ellipse((0, 0, 399, 399), outline=0, width=6)
    pen.ellipse((170, 170, 230, 230), fill=0)
    cells = shaded(generate(60, reveal=face, level=3, seed=1))
    assert cells[28:32, 28:32].all()
    assert cells[12:48, 12:48].mean() < 0.15


def test_a_picture_needs_a_level_and_room():
    with pytest.raises(KuwindaError, match="give a"):
        generate(reveal="panda")
    for size in (1, 5), (12, 12), (90, 4):
        with pytest.raises(KuwindaError, match="too fine"):
            generate(*size, reveal="panda", level=1)


def test_a_mistyped_picture_is_pointed_to():
    with pytest.raises(KuwindaError, match=r"mean .?panda"):
        generate(reveal="pandaa", level=2)
