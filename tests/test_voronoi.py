"""The Voronoi grid, and the triangulation under it."""

import json
import pickle
import re
from itertools import product

import networkx as nx
import numpy as np
import pytest
import shapely
from pypdf import PdfReader
from running import run
from scipy.spatial import Delaunay

import kuwinda
from kuwinda.generation import carve
from kuwinda.grids.triangulation import triangulate
from kuwinda.grids.voronoi import UNIT, Voronoi
from kuwinda.maze import as_maze
from kuwinda.page.linked_maze import LinkedMaze, write_linked_maze
from kuwinda.recipes.recipe import make_recipe

SHAPES = [
    {"width": 14, "mask": "star"},
    {"width": 20, "mask": "cat"},
    {"width": 30, "mask_text": "AMA"},
    {"width": 36, "mask_text": "Ama", "islands": "chain"},
    {"width": 14, "picture": "duck"},
]


def polygons_of(grid, cells=None):
    mesh = grid.mesh
    rings = np.split(mesh.corners[mesh.rings], mesh.first[1:-1])
    polygons = np.array([*map(shapely.Polygon, rings)])
    return polygons if cells is None else polygons[cells[0]]


def assert_roomy(grid, cells=None):
    """The cells do not overlap, each holds a disc, and no passage or wall between two is short."""
    polygons, graph = polygons_of(grid, cells), grid.graph(cells)
    assert shapely.is_valid(polygons).all()
    assert shapely.union_all(polygons).area == pytest.approx(shapely.area(polygons).sum(), rel=1e-3)
    assert not shapely.is_empty(shapely.buffer(polygons, -0.24)).any()
    tails, heads = (grid.corners(ends) @ (1, 1j) for ends in graph.corners[graph.shared].T)
    assert abs(heads - tails).min(initial=1) > 0.45


@pytest.mark.parametrize("side", [2**14, 2**25])
def test_the_triangles_are_those_that_qhull_finds(side):
    sites = np.random.default_rng(1).integers(1, side, (400, 2))
    found = triangulate(sites, side, side)
    theirs = Delaunay(found.points).simplices
    theirs = theirs[(theirs < len(sites)).any(axis=1)]
    ours, theirs = (
        {*map(frozenset, each[(each < len(sites)).all(axis=1)].tolist())}
        for each in (found.triangles, theirs)
    )
    assert ours == theirs


def test_sites_in_lines_and_on_circles_make_no_flat_triangle():
    sites = np.array([*product(range(5, 100, 10), repeat=2)])
    found = triangulate(sites, 100, 100)
    assert {*shapely.area(shapely.polygons(found.points[found.triangles])).tolist()} == {50}


@pytest.mark.parametrize("sites", [[[1, 1], [1, 1]], [[0, 1]], [[1, 9]]])
def test_sites_that_cannot_be_triangulated_are_refused(sites):
    with pytest.raises(ValueError, match="sites"):
        triangulate(np.array(sites), 9, 9)


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (2, 2), (3, 5), (17, 12)])
def test_the_cells_fill_the_rectangle(size):
    for seed in 0, 1, 2, 2**64 - 1:
        grid = Voronoi(*size, seed)
        assert_roomy(grid)
        assert shapely.union_all(polygons_of(grid)).equals(shapely.box(0, 0, *size))
        maze = kuwinda.generate(*size, grid="voronoi", seed=seed).to_networkx()
        assert nx.is_tree(maze)
        assert {*maze} == {*product(range(size[1]), range(size[0]))}


def test_no_lattice_shows():
    grid = Voronoi(80, 80, 1)
    inner = grid.points[(abs(grid.points - 40) < 36).all(axis=1)]
    for wave in (1, 0), (0, 1), (1, 1):  # on a square lattice, each of these would be 1
        assert abs(np.exp(2j * np.pi * inner @ wave).mean()) < 0.05
    assert np.bincount(np.diff(grid.mesh.first))[5:8].min() > grid.count / 8


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("options", SHAPES)
def test_a_shape_has_no_slivers(options):
    recipe = make_recipe(grid="voronoi", **options)
    for each in map(recipe.with_seed, range(3)):
        assert_roomy(each.grid, each.cells)


@pytest.mark.parametrize("seed", range(4))
def test_the_border_of_a_circle_is_a_circle(seed):
    recipe = make_recipe(16, grid="voronoi", mask="circle", seed=seed)
    border = shapely.union_all(polygons_of(recipe.grid, recipe.cells)).boundary
    points = shapely.get_coordinates(border.segmentize(0.1))
    assert abs(np.hypot(*(points - 8).T) - 8).max() < 0.1


@pytest.mark.parametrize("options", [{"width": 6}, {"width": 6, "floors": 2}, *SHAPES[::4]])
def test_another_seed_lays_the_cells_again(options):
    recipe = make_recipe(grid="voronoi", seed=1, **options)
    maze = as_maze(carve(recipe.with_seed(2)))
    assert maze == kuwinda.generate(grid="voronoi", seed=2, **options) == kuwinda.from_id(maze.id)
    assert recipe.with_seed(2).grid.digest != recipe.grid.digest


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("more", ["", "--level 2", "--difficulty hard"])
def test_each_maze_of_a_book_has_its_own_seed(more):
    run(f"book --grid voronoi --mask heart --size 9 --count 2 --seed 1 {more} -o book.pdf")
    text = "".join(page.extract_text() for page in PdfReader("book.pdf").pages)
    assert len({*re.findall(r"\d+-gvoronoi", text)}) == 2


def test_a_batch_is_refused():
    with pytest.raises(kuwinda.KuwindaError, match="the same for every seed"):
        kuwinda.batch(5, grid="voronoi", seeds=[1, 2])


def sites_spaced_two_to_one():
    sites = np.zeros((0, 2), int)
    for dart in np.random.default_rng(2).integers(110, 20 * UNIT - 110, (4000, 2)):
        if (np.hypot(*(sites - dart).T) > 220 * (1 + dart[0] / 20 / UNIT)).all():
            sites = np.vstack([sites, dart])
    return sites


def mazes_without_an_id():
    yield kuwinda.generate(9, grid="voronoi", mask=np.tri(5, dtype=bool), seed=1)
    yield kuwinda.generate(9, grid="voronoi", mask=np.tri(5, dtype=bool), floors=2, seed=1)
    recipe = make_recipe(20, grid="voronoi", seed=1)
    given = Voronoi.from_sites(sites_spaced_two_to_one(), 20, 20)
    yield as_maze(carve(recipe._replace(grid=given))._replace(recipe_id=None))


def test_given_sites_lie_in_their_own_cells():
    sites = sites_spaced_two_to_one()
    grid = Voronoi.from_sites(sites, 20, 20)
    assert_roomy(grid)
    assert shapely.contains_xy(polygons_of(grid), *sites.T / UNIT).all()
    assert grid.with_seed(5) is grid


def test_a_file_and_a_pickle_hold_cells_that_no_id_gives(tmp_path):
    for maze in mazes_without_an_id():
        assert maze.id is None
        maze.save(tmp_path / "maze.json")
        for again in kuwinda.load(tmp_path / "maze.json"), pickle.loads(pickle.dumps(maze)):
            assert again == maze
            assert np.array_equal(again.walls(), maze.walls())


def test_a_link_holds_the_cells():
    maze = next(mazes_without_an_id())
    assert as_maze(LinkedMaze().parse(write_linked_maze(maze._layout))) == maze


@pytest.mark.parametrize(
    "damage",
    [
        {"polygons": [[0, 1, 99]]},
        {"polygons": [[0, 1, 2], [0, 1, 3], [1, 0, 4]]},
        {"polygons": []},
        {"polygons": 3},
        {"corners": [[0.5, 1]]},
        {"corners": [[1], [2, 3]]},
    ],
)
def test_damaged_polygons_are_refused(tmp_path, damage):
    path = tmp_path / "maze.json"
    kuwinda.generate(3, grid="voronoi", seed=1).save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    with pytest.raises(kuwinda.KuwindaError, match="damaged: its polygons"):
        kuwinda.load(path)
