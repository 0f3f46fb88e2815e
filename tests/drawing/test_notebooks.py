"""Plots, animations, and the example notebook."""

import json
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageSequence

import kuwinda
from kuwinda.grids import GRIDS

NOTEBOOK = Path(__file__).parents[2] / "examples" / "hunting.ipynb"
MAZES = [*({"grid": name} for name in GRIDS), {"floors": 2}, {"logic": "jump"}, {"mask": "heart"}]


@pytest.mark.parametrize("options", MAZES, ids=str)
def test_any_maze_plots_with_a_path_and_values(options):
    maze = kuwinda.generate(8, seed=1, **options).with_ends()
    ax = maze.plot(Figure().subplots(), path=maze.solve(), values=maze.distances())
    ax.figure.savefig("maze.png", dpi=30)
    assert np.isfinite(ax.lines[0].get_xdata()).sum() == len(maze.solve())
    assert len(ax.collections[-1].get_array()) == len(maze.cells())


@pytest.mark.parametrize("options", [{}, {"weave": 1}, {"picture": "duck"}], ids=str)
def test_a_cells_value_shows_at_its_middle(options):
    maze = kuwinda.generate(14, seed=1, **options)
    ax = maze.plot(Figure().subplots(), values=np.zeros(len(maze.cells())))
    ax.collections[-1].set_cmap(mpl.colors.ListedColormap(["blue"]))
    ax.figure.savefig("maze.png")
    pixels = np.asarray(Image.open("maze.png").convert("RGB"), int)[::-1]
    x, y = ax.transData.transform(maze.cells()[:, ::-1] + 0.5).astype(int).T
    assert (pixels[y, x, 2] > pixels[y, x, 0] + 100).all()


def test_a_plot_is_in_cell_sizes():
    ax = kuwinda.generate(5, 3, seed=1).plot(Figure().subplots(), path=[(2, 4)])
    assert ax.lines[0].get_xydata().tolist() == [[4.5, 2.5]]


def test_natural_slips_work_or_are_explained():
    maze = kuwinda.generate(4, seed=1)
    assert len(maze.plot(Figure().subplots(), path=True).lines[0].get_xdata()) == len(maze.solve())
    with pytest.raises(kuwinda.KuwindaError, match="path=maze"):
        maze.plot(maze.solve())
    with pytest.raises(kuwinda.KuwindaError, match="being solved"):
        kuwinda.animate(maze)
    with pytest.raises(kuwinda.KuwindaError, match="folder comes first"):
        kuwinda.dataset("4x4")


def test_values_of_the_wrong_shape_are_refused():
    with pytest.raises(kuwinda.KuwindaError, match="each of the 9 cells"):
        kuwinda.generate(3).plot(Figure().subplots(), values=[1, 2])


def frames(animation):
    animation.save("maze.gif")
    return [
        np.asarray(each.convert("L")) for each in ImageSequence.Iterator(Image.open("maze.gif"))
    ]


@pytest.mark.parametrize("algorithm", ["hunt-and-kill", "kruskal", "division"])
def test_the_last_frame_is_the_maze(algorithm):
    options = {"seed": 1, "algorithm": algorithm}
    *before, last = frames(kuwinda.animate(5, 4, **options))
    assert len(before) > 9
    tiles = kuwinda.generate(5, 4, **options).to_tiles()
    assert ((last[24:-23:24, 24:-23:24] < 128) == tiles).all()


def test_a_search_is_animated_and_shown_in_a_notebook():
    animation = kuwinda.generate(4, grid="hex", seed=1).animate("astar")
    assert len(frames(animation)) > 5
    assert "data:image/gif" in animation._repr_html_()


@pytest.mark.slow(keep=1)
def test_the_example_notebook_runs():
    mpl.use("agg")
    names = {}
    for cell in json.loads(NOTEBOOK.read_text())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert Path("hunting.gif").is_file()
    assert len(names["shares"]) == 3
