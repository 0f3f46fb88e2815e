"""The organic style, read back from its pixels."""

import io
import json

import networkx as nx
import numpy as np
import pytest
import shapely
from PIL import Image
from scipy import ndimage

from kuwinda import KuwindaError, generate
from kuwinda.drawing import memory
from kuwinda.page import handlers

CELL = 40
THIN = {"cell_size": CELL, "wall_width": 2, "wall_color": "blue", "solution_color": "red"}
MAZES = {
    "square": {"width": 12, "height": 10},
    "hex": {"width": 11, "height": 11, "grid": "hex"},
    "triangle": {"width": 19, "height": 9, "grid": "triangle"},
    "polar": {"width": 6, "grid": "polar"},
    "heart": {"width": 15, "mask": "heart", "grid": "hex"},
    "star": {"width": 16, "mask": "star", "seed": 4},  # two walls meet the border at one corner
    "duck": {"width": 18, "picture": "duck"},
    "braid": {"width": 10, "height": 10, "braid": 0.6},
    "rooms": {"width": 14, "height": 14, "rooms": 2},
}
TOUCHING = np.ones((3, 3))


class Drawing:
    """A maze's picture, and the board that the page lays over it."""

    def __init__(self, recipe, style="organic"):
        options = {"seed": 5, "ends": "true", "solution": "true", **recipe, "style": style, **THIN}
        request = handlers.Request([(name, str(value)) for name, value in options.items()])
        picture = Image.open(io.BytesIO(handlers.file(request._replace(suffix="png")).body))
        red, green, blue = np.asarray(picture.convert("RGB")).transpose(2, 0, 1).astype(int)
        self.walls = (blue > 200) & (red < 150) & (green < 150)
        self.red = (red > 240) & (green < 30) & (blue < 30)
        self.board = json.loads(handlers.board(request).body)
        self.view = json.loads(handlers.view(request).body)
        self.origin = np.array([self.view["frame"]["left"], self.view["frame"]["top"]])
        self.centres = np.reshape(self.board["centres"], (-1, 2))

    def at(self, pixels, points):
        x, y = (self.origin + CELL * np.reshape(points, (-1, 2))).astype(int).T
        return pixels[y, x]

    def trails(self):
        """Return points close together along the line that Play draws through each passage."""
        lines = np.reshape([*self.board["passage_curves"].values()], (-1, 6, 2))
        return np.linspace(lines[:, :-1], lines[:, 1:], 12)


@pytest.fixture(scope="module", params=MAZES)
def recipe(request):
    return MAZES[request.param]


@pytest.fixture(scope="module")
def drawing(recipe):
    return Drawing(recipe)


def pieces(pixels):
    return ndimage.label(pixels, TOUCHING)[1]


def test_the_floor_joins_the_ends_by_the_solution_and_no_other_way(recipe, drawing):
    # Each way round an island of wall is another route, so a gap or a join changes their number.
    assert pieces(drawing.walls) == pieces(Drawing(recipe, "lines").walls)
    floor, _ = ndimage.label(~drawing.walls)
    assert len(set(drawing.at(floor, drawing.trails()))) == 1
    lines, _ = ndimage.label(drawing.red)  # a wall across the solution would cut it in two
    board = drawing.board
    near_lines = ndimage.maximum_filter(lines * (np.bincount(lines.ravel())[lines] > 900), CELL)
    start, finish = drawing.at(near_lines, drawing.centres[[board["start"], board["finish"]]])
    assert start == finish != 0


def test_no_passage_is_under_half_the_usual_width(drawing):
    room = ndimage.distance_transform_edt(~drawing.walls)
    usual = np.median(drawing.at(room, drawing.trails()))
    # A ball half as wide as a usual passage rolls to every cell, with no way closed to it.
    reachable, _ = ndimage.label(room >= usual / 2, TOUCHING)
    beside = ndimage.maximum_filter(reachable == reachable[0, 0], CELL // 3)
    assert drawing.at(beside, drawing.trails()).all()
    assert pieces(room < usual / 2) == pieces(drawing.walls)


def test_no_wall_crosses_another_or_the_border(drawing):
    board = drawing.board
    joined = {*map(frozenset, np.reshape(board["edges"], (-1, 2)).tolist())}
    inner, border = [], []
    for side, curve in board["curves"].items():
        cell = np.searchsorted(board["first"], int(side), "right") - 1
        other = board["across"][int(side)]
        line = shapely.linestrings(np.reshape(curve, (-1, 2)))
        if other < 0 or not board["exists"][other]:
            border.append(line)
        elif cell < other and {cell, other} not in joined:
            inner.append(line)
    assert not shapely.STRtree(inner + border).query(inner, "crosses").size


def test_the_page_marks_the_ends_where_the_cells_have_gone(drawing):
    ends = drawing.centres[[drawing.board["start"], drawing.board["finish"]]]
    assert drawing.view["end_points"] == ends.tolist()


def drawn(maze, format="svg", **look):
    stream = io.BytesIO()
    maze.save(stream, format=format, **look)
    return stream.getvalue()


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize("width", [1, 2, 3])
def test_the_smallest_mazes_are_drawn_the_same_each_time(grid, width):
    maze = generate(width, grid=grid, seed=1)
    look = {"style": "organic", "solution": width > 1, "distances": width > 1}
    first = drawn(maze, "png", **look)
    assert drawn(maze, "png", **look) == first
    memory._place.cache_clear()
    assert drawn(maze, "png", **look) == first


def test_a_huge_maze_is_refused():
    with pytest.raises(KuwindaError, match="20,000"):
        drawn(generate(150, seed=1), style="organic")


WOVEN = [{"width": 12}, {"width": 16, "mask": "heart"}, {"width": 14, "rooms": 2}]


@pytest.mark.parametrize("recipe", WOVEN, ids=str)
def test_a_weaves_floor_is_parted_at_its_tunnels_and_nowhere_else(recipe):
    drawing = Drawing({**recipe, "weave": 1, "solution": "false"})
    maze = generate(seed=5, weave=1, **recipe)
    graph = maze.to_networkx()
    tunnels = [pair for pair in graph.edges if abs(np.subtract(*pair)).sum() == 2]
    graph.remove_edges_from(tunnels)
    cells = np.argwhere(np.ones(maze.passages.shape)).tolist()
    floor, _ = ndimage.label(~drawing.walls)
    found = dict(zip(map(tuple, cells), drawing.at(floor, drawing.centres), strict=True))
    parts = [*nx.connected_components(graph)]
    labels = [{found[cell] for cell in part} for part in parts]
    assert tunnels and all(len(each) == 1 and 0 not in each for each in labels)
    # The parts with the two doors are joined outside.
    assert len(set.union(*labels)) >= len(parts) - 1


@pytest.mark.parametrize("wrap", ["sides", "both"])
def test_a_wrapped_mazes_passages_are_clear_and_meet_at_the_seams(wrap):
    drawing = Drawing({"width": 9, "wrap": wrap, "solution": "false"})
    trails = drawing.trails()
    jumps = abs(trails[-1, :, 2] - trails[0, :, 2]).round(2)
    assert {*map(tuple, jumps)} == {(0, 0), (9, 0), (0, 9 * (wrap == "both"))}
    assert not drawing.at(drawing.walls, np.delete(trails, 2, axis=2)).any()


@pytest.mark.parametrize("style", ["lines", "tubes", "organic"])
def test_an_end_at_the_centre_has_a_halo(style):
    assert b'class="halo"' in drawn(generate(9, grid="polar", seed=1).with_ends(), style=style)
    assert b'class="halo"' not in drawn(generate(9, seed=1).with_ends(), style=style)
