"""The octagon and Cairo grids, and the masks whose sides follow a grid."""

import pickle
from itertools import product

import numpy as np
import pytest
import shapely

from kuwinda import KuwindaError, from_id, generate, load
from kuwinda.generation import carve_id
from kuwinda.grids import make_grid
from kuwinda.grids.listed import join_sides
from kuwinda.page.linked_maze import LinkedMaze, write_linked_maze
from kuwinda.page.query import Cells

TILINGS = ["octagon", "cairo"]
SIZES = [(1, 1), (1, 9), (9, 1), (2, 2), (5, 8), (6, 9), (3, 13)]


def polygons(grid, mask=None):
    graph = grid.graph(mask)
    rings = np.split(grid.corners(graph.corners[:, 0]), graph.first[1:-1])
    return np.array([shapely.Polygon(ring) for ring in rings])


@pytest.mark.parametrize(("name", "size"), [*product(TILINGS, SIZES)])
def test_convex_cells_fill_a_rectangle(name, size):
    cells = polygons(make_grid(name, *size))
    assert len(cells) == shapely.area(cells).sum() == size[0] * size[1]
    assert shapely.union_all(cells).equals(shapely.box(0, 0, *size))
    assert np.allclose(shapely.area(shapely.convex_hull(cells)), shapely.area(cells))


@pytest.mark.parametrize(("name", "size"), [*product(TILINGS, SIZES)])
def test_repeating_a_band_gives_the_graph_of_the_polygons(name, size):
    grid = make_grid(name, *size)
    matched = join_sides(grid, grid.mesh.cell, grid.mesh.rings, grid.mesh.heads)
    for part in "places", "first", "beyond", "twin", "direction":
        assert np.array_equal(getattr(grid.whole, part), getattr(matched, part))


@pytest.mark.parametrize(
    ("name", "angles"), [("octagon", {(135,) * 8, (90,) * 4}), ("cairo", {(90, 90, 120, 120, 120)})]
)
def test_inner_cells_have_the_tilings_angles_and_no_side_is_narrow(name, angles):
    found, cells = set(), polygons(make_grid(name, 7, 6)).reshape(6, 7)
    for place, cell in np.ndenumerate(cells):
        sides = np.diff(shapely.get_coordinates(cell) @ (1, 1j))
        assert abs(sides).min() > 0.58  # a hexagon's is 0.577
        if 0 < place[0] < 5 and 0 < place[1] < 6:
            turns = np.angle(sides / np.roll(sides, 1), deg=True)
            found.add(tuple(sorted(np.rint(180 - turns).tolist())))
    assert found == angles


@pytest.mark.parametrize("name", TILINGS)
def test_carving_needs_no_geometry(name):
    assert "mesh" not in vars(carve_id(f"30x30-7-g{name}").grid)


@pytest.mark.parametrize("name", TILINGS)
def test_an_array_is_a_mask_cell_for_cell(name):
    mask = np.tri(7, 9, 2, dtype=bool)
    maze = generate(mask=mask, grid=name, seed=1)
    assert np.array_equal(maze.cells(), np.argwhere(mask))
    painted = generate(3, 2, grid=name, mask=Cells().parse(f"{name}3x2.1.4.1"))
    assert painted.cells().tolist() == [[0, 1], [0, 2], [1, 0], [1, 1]]


@pytest.mark.parametrize("name", TILINGS)
def test_it_opens_equal_from_an_id_a_file_a_pickle_and_a_link(name, tmp_path):
    maze = generate(14, 11, grid=name, mask="hexagon", level=3, seed=2)
    maze.save(tmp_path / "a.json")
    assert from_id(maze.id) == load(tmp_path / "a.json") == pickle.loads(pickle.dumps(maze)) == maze
    layout = carve_id(maze.id)
    linked = LinkedMaze().parse(write_linked_maze(layout))
    assert np.array_equal(linked.passages, layout.passages)
    assert np.array_equal(linked.mask, layout.mask)


def test_tiles_refuse_it_by_name(tmp_path):
    with pytest.raises(KuwindaError, match=r"\.csv cannot hold the octagon grid"):
        generate(4, grid="octagon").save(tmp_path / "a.csv")


def assert_regular(grid, mask, sides):
    """Assert that some cells make a regular polygon with no gap."""
    graph = grid.graph(mask)
    # Hexagons have no straight edge, so there it is their centres that make the polygon.
    points = (
        np.column_stack([graph.centres.real, graph.centres.imag])
        if grid.name == "hex"
        else grid.corners(graph.corners.ravel())
    )
    hull = shapely.MultiPoint(points).convex_hull
    ring = shapely.get_coordinates(hull)[:-1] @ (1, 1j)
    corners = ring[abs(np.angle((np.roll(ring, -1) - ring) / (ring - np.roll(ring, 1)))) > 1e-6]
    lengths = abs(corners - np.roll(corners, 1))
    assert len(lengths) == sides and np.ptp(lengths) < 1e-6
    centres = grid.graph().centres
    is_within = shapely.contains_xy(hull.buffer(1e-6), centres.real, centres.imag)
    assert np.array_equal(is_within, mask.ravel())


@pytest.mark.parametrize("name", ["triangle", "hex"])
@pytest.mark.parametrize(("shape", "sides"), [("triangle", 3), ("hexagon", 6)])
def test_sides_are_straight_at_every_size(name, shape, sides):
    for width in range(4, 40):
        maze = generate(width, grid=name, mask=shape, islands="refuse")
        assert_regular(make_grid(name, width, maze.height), maze.mask, sides)
        assert maze.mask.any(axis=1).sum() >= maze.height - 1
        assert maze.mask.any(axis=0).sum() >= width - (3 if name == "triangle" else 1)
    for size in product(range(6, 20, 3), range(3, 12)):
        assert_regular(make_grid(name, *size), generate(*size, grid=name, mask=shape).mask, sides)


@pytest.mark.parametrize("name", ["triangle", "hex"])
@pytest.mark.parametrize(("shape", "sides"), [("triangle", 3), ("hexagon", 6)])
def test_a_holes_sides_are_straight_too(name, shape, sides):
    for width in range(20, 32):
        maze = generate(width, grid=name, mask=shape, invert_mask=True, islands="refuse")
        assert_regular(make_grid(name, width, maze.height), ~maze.mask, sides)
