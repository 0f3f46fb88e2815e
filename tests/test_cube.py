"""The cube: its graph, its printed net, and its solid."""

import io
import pickle
import tracemalloc
from itertools import combinations

import ezdxf
import networkx
import numpy as np
import pypdfium2
import pytest
import shapely
import trimesh
from readback import written
from trimesh.transformations import rotation_matrix

import kuwinda
from kuwinda.drawing.compose import make_drawing
from kuwinda.drawing.layers import Label, Layer
from kuwinda.drawing.look import make_look
from kuwinda.grids import make_grid
from kuwinda.recipes.styles import STYLES

# Each face's top left corner in the net, in edges, as the docs have them.
CORNERS = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 3), (1, 2)]


def cube(edge, **options):
    return kuwinda.generate(edge, grid="cube", **{"seed": 1, **options})


def on_net(cell, edge):
    face, row, column = cell
    return np.multiply(CORNERS[face], edge) + np.array([column, row]) + 0.5


class Paper:
    """A drawn net, which is folded along its own fold lines with no help from the grid."""

    def __init__(self, maze):
        self.edge = edge = maze.height
        drawn = ezdxf.read(io.StringIO(written(maze, "dxf", cell_size="1mm").decode()))

        def lines(layer):
            found = drawn.modelspace().query(f'LWPOLYLINE[layer=="{layer}"]')
            return [np.array([(x, 4 * edge - y) for x, y in each.vertices()]) for each in found]

        self.outline, folds = shapely.Polygon(*lines("CUT")), lines("FOLD")
        creases = shapely.union_all([self.outline.boundary, *map(shapely.LineString, folds)])
        pieces = shapely.get_parts(shapely.polygonize([creases]))
        self.faces = [piece for piece in pieces if piece.area == pytest.approx(edge**2)]
        self.tabs = [piece for piece in pieces if piece not in self.faces]
        self.turns, queue = {pieces[0]: np.eye(4)}, [pieces[0]]
        for held in queue:
            for piece in pieces:
                if piece not in self.turns and (hinge := piece & held).length:
                    self.turns[piece] = self.turns[held] @ self._bend(piece, hinge)
                    queue.append(piece)

    @staticmethod
    def _bend(piece, hinge):
        tail, head = shapely.get_coordinates(hinge, include_z=False)[[0, -1]]
        (x, y), (u, v) = head - tail, piece.centroid.coords[0] - tail
        return rotation_matrix(np.sign(x * v - y * u) * np.pi / 2, (x, y, 0), (*tail, 0))

    def folded(self, point, piece=None):
        piece = piece or min(self.faces, key=shapely.Point(point).distance)
        return (self.turns[piece] @ (*point, 0, 1))[:3].round(3) + 0.0


def layers(maze, **look):
    return make_drawing(maze._layout, make_look(look)).layers


def as_lines(items, role):
    shapes = (s for item in items if item.role == role and not item.fill for s in item.shapes)
    return shapely.MultiLineString([*np.vstack([s.lines(0.01) for s in shapes]).reshape(-1, 2, 2)])


@pytest.mark.parametrize("edge", [1, 2, 5])
def test_neighbours_are_the_cells_that_touch_once_the_net_is_folded(edge):
    maze, graph = cube(edge), make_grid("cube", edge, edge).graph()
    paper, cells = Paper(maze), [*map(tuple, maze.cells().tolist())]
    assert cells == [*np.ndindex(6, edge, edge)]
    ways = np.array([(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)])
    middles = np.array(
        [
            paper.folded(at + way, min(paper.faces, key=shapely.Point(at).distance))
            for at in (on_net(cell, edge) for cell in cells)
            for way in ways
        ]
    )
    assert (middles[graph.twin] == middles).all()
    assert (graph.beyond != graph.cell).all()
    assert len(np.unique(middles, axis=0)) == 12 * edge**2


@pytest.mark.parametrize("style", ["lines", "rounded", "sketch"])
@pytest.mark.parametrize(("edge", "braid"), [(1, 0), (2, 0), (5, 0.5), (8, 0)])
def test_every_drawn_passage_meets_its_other_half_on_the_folded_net(edge, braid, style):
    maze = cube(edge, braid=braid)
    paper, items = Paper(maze), layers(maze, style=style)
    walls = as_lines([item for item in items if isinstance(item, Layer)], "walls")
    labels = [item for item in items if isinstance(item, Label)]
    halves = {}
    for cell in map(tuple, maze.cells().tolist()):
        centre = on_net(cell, edge)
        face = min(paper.faces, key=shapely.Point(centre).distance)
        for middle in centre + np.array([(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)]):
            if walls.distance(shapely.Point(middle)) > 0.25:
                halves.setdefault(tuple(paper.folded(middle, face)), []).append((cell, middle))

    assert {len(each) for each in halves.values()} == {2}
    drawn = {frozenset(cell for cell, _ in each) for each in halves.values()}
    assert drawn == {*map(frozenset, maze.to_networkx().edges)}

    def number_at(middle):
        return min(labels, key=lambda label: abs(label.anchor - complex(*middle) - 0.2j)).text

    apart = [(a, b) for (_, a), (_, b) in halves.values() if (a != b).any()]
    assert [number_at(a) for a, _ in apart] == [number_at(b) for _, b in apart]
    assert sorted(int(number_at(a)) for a, _ in apart) == [*range(1, len(apart) + 1)]


def test_each_tab_folds_flat_inside_a_face_and_clear_of_the_others():
    paper = Paper(cube(4))
    assert (len(paper.faces), len(paper.tabs)) == (6, 7)
    corners = [[paper.folded(at, tab) for at in tab.exterior.coords] for tab in paper.tabs]
    box = np.array([paper.folded(at, face) for face in paper.faces for at in face.exterior.coords])
    assert len(np.unique(box, axis=0)) == 8
    assert (np.clip(corners, box.min(axis=0), box.max(axis=0)) == corners).all()
    for one, other in combinations(np.array(corners), 2):
        is_level = np.ptp([*one, *other], axis=0) == 0
        if is_level.any():
            assert not (
                shapely.Polygon(one[:, ~is_level]) & shapely.Polygon(other[:, ~is_level])
            ).area


def test_passages_run_over_all_twelve_edges():
    faces = {frozenset(pair) for pair in cube(8).edges()[..., 0].tolist() if pair[0] != pair[1]}
    assert networkx.is_isomorphic(networkx.Graph([*map(tuple, faces)]), networkx.octahedral_graph())


@pytest.mark.parametrize("level", [None, 1, 5, 6])
@pytest.mark.parametrize("edge", [1, 2, 3, 7])
def test_the_ends_are_on_opposite_faces(edge, level):
    for seed in range(4):
        maze = cube(edge, seed=seed, level=level).with_ends()
        assert networkx.is_tree(maze.to_networkx())
        assert {maze.start[0], maze.finish[0]} == {0, 5}


@pytest.mark.parametrize("style", STYLES)
def test_the_solution_stays_on_the_net_and_crosses_no_wall(style):
    maze = cube(5, rooms=1).with_ends()
    items = [item for item in layers(maze, style=style, solution=True) if isinstance(item, Layer)]
    path, net = as_lines(items, "solution"), shapely.union_all(Paper(maze).faces).buffer(0.3)
    walls = as_lines(items, "walls")
    assert net.contains(path) and net.contains(walls)
    assert style == "tubes" or not path.intersects(walls)


def test_cuts_and_folds_are_broken_lines_in_a_colour_of_their_own():
    items = {item.role: item for item in layers(cube(6)) if isinstance(item, Layer)}
    for role in "cut", "fold":
        (shape,) = items[role].shapes
        pieces = np.split(shape.points, shape.starts[1:-1])
        assert max(np.ptp(piece, axis=0).max() for piece in pieces) < 0.3
        assert min(items[role].color[:3]) > 60 > max(items["walls"].color[:3])


def test_the_net_fills_the_page_and_says_what_to_do():
    (page,) = pypdfium2.PdfDocument(written(cube(8).with_ends(), "pdf"))
    assert "Cut along the dashes" in page.get_textpage().get_text_range()
    ink = np.argwhere(page.render().to_numpy().min(axis=2) < 250)
    assert (np.ptp(ink, axis=0) / page.get_size()[::-1] > 0.83).all()


def solid(maze, **look):
    return trimesh.load(io.BytesIO(written(maze, "stl", **look)), "stl")


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("edge", [1, 2, 4])
def test_the_solid_is_one_watertight_body(edge, style):
    body = solid(cube(edge).with_ends(), style=style, solution=True)
    assert body.is_watertight and body.is_volume and body.body_count == 1
    assert body.extents.max() == pytest.approx(10 * edge + 10)


def test_the_solid_has_a_wall_wherever_the_maze_does():
    from manifold3d import Manifold, Mesh

    edge, maze = 3, cube(3)
    body, paper = solid(maze), Paper(maze)
    whole = Manifold(Mesh(np.float32(body.vertices / 10), np.uint32(body.faces)))
    cells = [*map(tuple, maze.cells().tolist())]
    spots = np.array([paper.folded(on_net(cell, edge)) for cell in cells])
    # Turn the paper cube so that its front faces -y and its top +z, and never mirror it.
    middle = spots.mean(axis=0)
    top, _, front, *_ = (spots.reshape(6, -1, 3).mean(axis=1) - middle) / (edge / 2)
    spots = (spots - middle) @ np.array([np.cross(top, front), -front, top]).T
    above = dict(zip(cells, spots + 0.3 * np.trunc(spots.round(2) * 2 / edge), strict=True))
    passages = maze.to_networkx()
    for one, other in cube(edge, braid=1).to_networkx().edges | passages.edges:
        a, b = above[one], above[other]
        between = (a + b) / 2 if one[0] == other[0] else np.where(abs(a) > abs(b), a, b)
        probe = Manifold.cube((0.05,) * 3, center=True).translate(between + edge / 2)
        assert (whole ^ probe).is_empty() == passages.has_edge(one, other)


def test_a_models_ends_stand_on_the_top_and_under_the_bottom():
    scene = trimesh.load(io.BytesIO(written(cube(4).with_ends(), "glb", keys=1)), "glb")
    (start, _), (finish, _) = scene.graph["start"], scene.graph["finish"]
    assert start[1, [1, 3]] == pytest.approx([1, 0.04])
    assert finish[1, [1, 3]] == pytest.approx([-1, 0])


def test_it_opens_equal_from_its_id_its_file_and_a_pickle():
    maze = cube(4).with_ends(start=(4, 3, 0))
    assert maze.id.startswith("4-1-gcube-e") and maze.start == (4, 3, 0)
    maze.save("cube.json")
    for again in (
        kuwinda.from_id(maze.id),
        kuwinda.load("cube.json"),
        pickle.loads(pickle.dumps(maze)),
    ):
        assert again == maze


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda: kuwinda.generate(4, 5, grid="cube"), "the cells along an edge"),
        (lambda: cube(4, mask="heart"), "no border"),
        (lambda: cube(4, weave=1), "only in a flat maze"),
        (lambda: cube(2000), "the limit is 10,000,000"),
        (lambda: cube(4).with_ends(start=(6, 0, 0)), "not a cell"),
        (lambda: written(cube(4), "stl", marble="5mm"), "would roll off"),
        (lambda: cube(4).save("a.png") or kuwinda.load("a.png"), "cannot be read back"),
    ],
)
def test_a_refusal_says_why(job, words):
    with pytest.raises(kuwinda.KuwindaError, match=words):
        job()


def test_carving_takes_under_100_bytes_a_cell():
    cube(2)
    tracemalloc.start()
    cube(60)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 * 6 * 60**2
