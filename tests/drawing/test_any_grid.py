"""Styles and writers on grids that they have never heard of, and on grids that wrap."""

import io
from itertools import combinations

import ezdxf
import networkx as nx
import numpy as np
import pytest
import shapely
import trimesh
from graphs import Bricks, squares, triangulation, with_positions
from PIL import Image
from readback import written
from scipy import ndimage

from kuwinda import KuwindaError, generate
from kuwinda.drawing.compose import make_drawing
from kuwinda.drawing.look import make_look
from kuwinda.recipes.styles import STYLES

INKS = {"cell_size": 60, "wall_width": 3, "wall_color": "blue", "solution_color": "red"}


def kings_moves(side):
    graph = squares(side, side)
    for row, column in np.ndindex(side - 1, side - 1):
        graph.add_edge((row, column), (row + 1, column + 1))
        graph.add_edge((row + 1, column), (row, column + 1))
    return graph


@pytest.fixture(autouse=True)
def bricks(monkeypatch):
    Bricks.add_to(monkeypatch)


class Picture:
    """A maze's PNG, and the piece of floor that each of its cells lies on."""

    def __init__(self, maze, **look):
        image = Image.open(io.BytesIO(written(maze, "png", **INKS, **look))).convert("RGB")
        red, green, blue = np.asarray(image).transpose(2, 0, 1).astype(int)
        self.walls, self.red = (blue > 200) & (red < 130), (red > 240) & (green < 30)
        self.pieces, self.count = ndimage.label(~self.walls)
        self.drawing = make_drawing(maze._layout, make_look(INKS | look))
        graph, organic = maze._layout.graph(), self.drawing.linework.organic
        cells = graph.grid.cells_at(graph.places).tolist()
        centres = organic.mesh.points[: graph.count] if organic else graph.centres
        self.floor = {
            graph.grid.name_of(tuple(cell)): self.pieces[self.pixel(at)]
            for cell, at in zip(cells, centres, strict=True)
        }

    def pixel(self, at):
        frame, cell = self.drawing.frame, self.drawing.cell
        return int(frame.top + cell * at.imag), int(frame.left + cell * at.real)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "recipe",
    [
        {"width": 7, "grid": "bricks"},
        {"width": 12, "grid": "bricks", "mask": "heart"},
        {"grid": squares(7, 6)},
        {"grid": nx.hexagonal_lattice_graph(4, 4)},
    ],
)
def test_a_perfect_maze_is_one_floor_inside_one_wall(recipe, style):
    picture = Picture(generate(**recipe, seed=1), style=style)
    floors = {*picture.floor.values()}
    if style == "tubes":  # which cut sharp corners, and so miss some centres
        floors -= {0, picture.pieces[0, 0]}
    assert len(floors) == 1 and floors.isdisjoint({0, picture.pieces[0, 0]})
    assert ndimage.label(picture.walls, np.ones((3, 3)))[1] == 1  # a loop would make an island


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "recipe", [{"width": 7, "grid": "bricks"}, {"grid": squares(9, 9), "mask": "heart"}]
)
def test_the_solution_is_one_line_from_end_to_end(recipe, style):
    maze = generate(**recipe, seed=2).with_ends()
    picture = Picture(maze, style=style, solution=True)
    sizes = np.bincount(ndimage.label(picture.red)[0].ravel())[1:]
    assert (sizes > 0.3 * INKS["cell_size"] ** 2).sum() == 1
    assert sizes.max() > 5 * INKS["cell_size"] * (len(maze.solve()) - 1)


@pytest.mark.parametrize("seed", range(4))
def test_uneven_corridors_that_never_cross_need_no_bridge(seed):
    picture = Picture(generate(grid=triangulation(150, seed), seed=seed))
    assert "tunnels" not in {item.role for item in picture.drawing.layers}


@pytest.mark.parametrize("style", ["lines", "organic"])
@pytest.mark.parametrize("seed", range(3))
def test_corridors_that_cross_do_not_join(seed, style):
    maze = generate(grid=kings_moves(6), seed=seed)
    graph, floor = maze.to_networkx(), Picture(maze, style=style).floor
    crossings = [
        pair
        for pair in combinations(graph.edges, 2)
        if shapely.crosses(*map(shapely.LineString, pair))
    ]
    assert crossings and 0 not in floor.values()
    for pair in crossings:  # one goes over, and the other's floor is parted
        assert sorted(floor[near] == floor[far] for near, far in pair) == [False, True]
    assert len({*floor.values()}) == len(crossings) + 1


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("recipe", [{"width": 4, "grid": "bricks"}, {"grid": triangulation(25)}])
def test_a_solid_is_one_watertight_body_and_a_dxf_has_the_solution(recipe, style):
    maze, look = generate(**recipe, seed=1), {"style": style, "solution": True}
    body = trimesh.load(io.BytesIO(written(maze, "stl", **look)), "stl")
    assert body.is_volume and body.body_count == 1
    document = ezdxf.read(io.StringIO(written(maze, "dxf", **look).decode()))
    assert {*document.modelspace().groupby("layer")} == {"WALLS", "ENDS", "SOLUTION"}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("points", [[(0, 0)], [(0, 0), (0, 0)], [(0, 0), (1, 0), (900, 0)]])
def test_the_oddest_graphs_are_drawn(points, style):
    maze = generate(grid=with_positions(nx.path_graph(len(points)), dict(enumerate(points))))
    assert b'class="floor"' in written(maze, "svg", style=style, solution=len(points) > 1)


@pytest.mark.parametrize(
    ("suffix", "reason"),
    [("txt", "only walls"), ("csv", "cannot hold"), ("tmx", "cannot hold"), ("stl", "cross")],
)
def test_what_cannot_hold_a_graph_says_so(suffix, reason):
    with pytest.raises(KuwindaError, match=reason):
        written(generate(grid=kings_moves(6), seed=0), suffix)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "recipe",
    [
        {"width": 6, "grid": "hex"},
        {"width": 10, "grid": "triangle"},
        {"width": 12, "mask": "heart", "invert_mask": True},
        {"width": 8, "weave": 1},
    ],
    ids=str,
)
def test_each_passage_over_a_seam_has_its_number_beside_both_cells(recipe, style):
    maze = generate(**recipe, wrap="both", seed=1)
    picture, places = Picture(maze, style=style), maze.to_networkx().nodes("pos")
    over = [
        [complex(places[cell][0], -places[cell][1]) for cell in pair]
        for pair in maze.to_networkx().edges
        if abs(np.subtract(*pair)).max() > 2
    ]
    numbers = [item for item in picture.drawing.layers if hasattr(item, "text")]
    assert over and [item.text for item in numbers] == [
        str(n // 2 + 1) for n in range(2 * len(over))
    ]
    discs = np.reshape([item.anchor for item in numbers], (-1, 2))
    assert (abs(discs - np.array(over)[:, None]).max(axis=2).min(axis=1) < 1.2).all()


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar", squares(12, 12)])
def test_a_room_has_no_post_among_its_tubes(grid):
    width = (12 if grid == "polar" else 24) if isinstance(grid, str) else None
    maze = generate(width, grid=grid, rooms=2, seed=1)
    picture = Picture(maze, style="tubes")
    # Every island is the wall of a loop between rooms, and so far larger than a post.
    sizes = np.bincount(ndimage.label(picture.walls, np.ones((3, 3)))[0].ravel())
    assert sizes.min() > 4 * INKS["cell_size"] * INKS["wall_width"]
