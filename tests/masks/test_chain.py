"""Words whose letters are linked in a chain."""

import numpy as np
import pytest
from scipy import ndimage

import kuwinda
from kuwinda.fonts import FONTS

NAMES = ["Mary", "Charlotte", "Jane", "Li", "Zoë", "William", "Otto", "שרה"]


def chain(name, width=None, **options):
    return kuwinda.generate(width, mask_text=name, islands="chain", seed=3, **options)


def letter_columns(mask):
    """The slices of columns that letters take up. Between them lies only a thin link."""
    runs, _ = ndimage.label(mask.sum(axis=0) > 2)
    return [columns for (columns,) in ndimage.find_objects(runs) if mask[:, columns].sum() > 30]


@pytest.mark.parametrize("level", [None, 2])
@pytest.mark.parametrize("name", NAMES)
def test_letters_stand_apart_and_the_way_goes_well_into_each(name, level):
    maze = chain(name, level=level)
    letters, way = letter_columns(maze.mask), np.asarray(maze.solve())
    assert len(letters) == len(name)
    first, last = (letters[-1], letters[0]) if name == "שרה" else (letters[0], letters[-1])
    assert first.start <= way[0, 1] < first.stop
    assert last.start <= way[-1, 1] < last.stop
    for columns in letters:
        inside = way[(way[:, 1] >= columns.start) & (way[:, 1] < columns.stop)]
        assert len(inside) >= maze.mask[:, columns].any(axis=1).sum() / 2


def test_the_way_crosses_all_of_one_line_and_then_all_of_the_next():
    maze = chain("Mary\nJane")
    way = np.asarray(maze.solve())
    upper = way[:, 0] < len(maze.mask) // 2
    assert upper[0] and not upper[-1]
    for line in way[upper], way[~upper]:
        assert np.ptp(line[:, 1]) > 0.7 * maze.mask.shape[1]


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize("name", ["I", ".", "a'.", "O'Neil", "A\n\nb c", "محمد علي", "e\u0301a"])
def test_an_odd_word_gives_one_maze_that_its_id_makes_again(name, grid):
    maze = chain(name, grid=grid)
    assert maze.start != maze.finish
    assert len(maze.solve()) > 1
    assert kuwinda.from_id(maze.id) == maze


def test_a_font_of_your_own_is_chained():
    assert len(letter_columns(chain("Hal", mask_font=FONTS / "NotoSans-Bold.ttf").mask)) == 3


def test_a_chain_needs_a_word_with_ink():
    with pytest.raises(kuwinda.KuwindaError, match="without mask_text"):
        kuwinda.generate(20, mask="heart", islands="chain")
    with pytest.raises(kuwinda.KuwindaError, match="no letters"):
        chain("\u200b")
