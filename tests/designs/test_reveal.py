import networkx
import numpy as np
import pypdfium2
import pytest
import readback
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from readback import pairs, written

import kuwinda
from kuwinda import KuwindaError, generate


def shaded(maze):
    cells = np.zeros(maze.passages.shape, bool)
    cells[tuple(maze.solve().T)] = True
    return cells


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def house():
    picture = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(picture).polygon(
        [150, 0, 299, 130, 260, 130, 260, 299, 40, 299, 40, 130, 0, 130], 0
    )
    return picture


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("size", [60, 61])
@pytest.mark.parametrize("figure", ["heart", "star", "circle", "diamond", "ring", house()])
def test_the_solution_fills_the_figure_between_far_doors(figure, size):
    cells = generate(size, size, mask=figure).mask
    for seed in range(5):
        maze = generate(size, size, reveal=figure, seed=seed)
        assert maze.mask.all() and overlap(shaded(maze), cells) >= 0.85
        assert abs(np.subtract(maze.start, maze.finish)).max() == size - 1


def test_letters_are_joined_by_a_thin_line():
    cells = shaded(generate(60, 50, reveal_text="HI", seed=1))
    assert overlap(cells, generate(60, 50, mask_text="HI").mask) >= 0.85
    assert cells[:, 44].sum() == 1


@pytest.mark.parametrize("figure", [{"reveal": "heart"}, {"reveal_text": "HI"}])
def test_figure_and_background_have_the_same_texture(figure):
    mazes = [generate(60, 60, seed=seed, **figure) for seed in range(5)]
    passages, inside = np.array([m.passages for m in mazes]), np.array([*map(shaded, mazes)])
    ways = np.bitwise_count(passages)
    for trait, within in (ways == 1, 0.03), (ways > 2, 0.03), (np.isin(passages, (5, 10)), 0.08):
        assert trait[inside].mean() == pytest.approx(trait[~inside].mean(), abs=within)


def test_a_letters_side_is_no_long_wall():
    maze = generate(60, 50, reveal_text="HI", seed=1)
    walls = "".join("|" if not bits & 2 else " " for bits in maze.passages[:, :-1].T.flat)
    assert max(map(len, walls.split())) < 36  # a side is 42


@given(st.integers(2, 15), st.integers(2, 15), st.floats(0, 1), st.integers(0, 999))
def test_any_figure_gives_a_perfect_maze_that_its_steps_replay(width, height, share, seed):
    figure = np.random.default_rng(seed).random((height, width)) < share
    figure[:2, :2] = True
    maze, steps = generate(reveal=figure, seed=seed), kuwinda.steps(reveal=figure, seed=seed)
    assert networkx.is_tree(maze.to_networkx()) and maze.mask.all() and maze.start != maze.finish
    assert sorted(tuple(sorted(step[1:])) for step in steps if step.wall) == pairs(maze)


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_the_answer_is_drawn_as_filled_cells(format):
    maze = generate(24, reveal="ring", seed=1)
    data = written(maze, format, solution=True)
    if format == "png":
        is_red = readback.png_probe(data, readback.reddish)
    else:
        is_red = readback.pdf_probe(pypdfium2.PdfDocument(data)[0], test=readback.reddish)
    corners = np.argwhere(maze.mask)[:, ::-1] + 0.2  # which a line would miss
    assert [*map(is_red, corners)] == shaded(maze).ravel().tolist()
    assert b"stroke=" in written(maze.with_ends("corners"), "svg", solution=True).split(b"\n")[3]


def test_a_fault_in_a_picture_is_blamed_on_reveal():
    with pytest.raises(KuwindaError, match="no dark area") as caught:
        generate(reveal=Image.new("L", (9, 9), 255))
    assert caught.value.option == "reveal"
