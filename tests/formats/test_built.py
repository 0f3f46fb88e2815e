"""Mazes to build or to play in 3D, measured from their files."""

import io
import json
from math import tau

import ezdxf
import numpy as np
import pytest
import shapely
import trimesh
from manifold3d import Manifold, Mesh
from readback import written
from scipy.spatial.transform import Rotation

from kuwinda import KuwindaError, generate
from kuwinda.recipes.styles import STYLES

SHAPES = [
    {"width": 6},
    {"width": 8, "grid": "polar"},
    {"width": 6, "grid": "hex"},
    {"width": 9, "grid": "triangle"},
    {"width": 6, "grid": "octagon"},
    {"width": 6, "grid": "cairo"},
    {"width": 12, "mask": "ring"},
    {"width": 14, "picture": "duck"},
]


def printed(maze, **look):
    """Return a maze's STL as a `Manifold`, once it is known to be one watertight body."""
    body = trimesh.load(io.BytesIO(written(maze, "stl", **look)), "stl")
    assert body.is_volume and body.body_count == 1
    return Manifold(Mesh(body.vertices.astype(np.float32), body.faces.astype(np.uint32)))


def area_of(rings):
    area = shapely.Polygon()
    for ring in rings:
        area ^= shapely.make_valid(shapely.Polygon(ring))
    return area


def section(body, z):
    return area_of(body.slice(z).to_polygons())


def middles(maze, cell):
    height = maze._layout.grid.extent[1]
    places = maze.to_networkx().nodes("pos")
    return {at: shapely.Point(cell * x, cell * (height + y)) for at, (x, y) in places}


def cut_layers(maze, **look):
    document = ezdxf.read(io.StringIO(written(maze, "dxf", **look).decode()))
    assert not document.audit().has_errors
    layers = document.modelspace().groupby("layer")
    return {name: [line.get_points("xy") for line in lines] for name, lines in layers.items()}


def model(maze, **look):
    data = written(maze, "glb", **look)
    tree = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])
    for mesh in tree["meshes"]:
        assert {*mesh["primitives"][0]["attributes"]} == {"POSITION", "NORMAL", "TEXCOORD_0"}
    nodes = {node["name"]: node for node in tree["nodes"]}
    return trimesh.load(io.BytesIO(data), "glb", process=False).geometry, nodes


@pytest.mark.parametrize("outline", ["cells", "smooth"])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_marble_reaches_every_cell_and_leaves_only_by_the_hole(shape, outline):
    maze = generate(seed=1, **shape).with_ends()
    body = printed(maze, marble="6mm", outline=outline)
    depth = body.bounding_box()[5] - 6.6
    cells = middles(maze, depth / 0.15)
    walls, floor = section(body, depth + 3), section(body, depth / 10)
    free = shapely.get_parts(walls.envelope.buffer(20) - walls.buffer(3.2))
    (reach,) = (part for part in free if part.contains(cells[maze.start]))
    assert all(map(reach.contains, cells.values()))
    hole = reach - floor  # so the rim is closed too, or this would take in the table
    assert hole.within(cells[maze.finish].buffer(3.31))
    assert not floor.intersects(cells[maze.finish].buffer(3.2))
    cup = reach - section(body, depth - 0.1) - cells[maze.finish].buffer(3.4)
    assert cup.contains(cells[maze.start]) and cup.area < 20
    assert not reach.intersects(section(body, depth + 0.05))


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("style", [name for name in STYLES if name != "lines"])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_style_is_printed_as_it_is_cut_and_its_solution_has_a_clear_way(shape, style):
    maze = generate(seed=1, **shape).with_ends()
    look = {"style": style, "cell_size": "10mm", "wall_width": "1.6mm", "solution": True}
    walls, layers = section(printed(maze, **look), 4), cut_layers(maze, **look)
    assert (area_of(layers["WALLS"]) ^ walls).area < 0.002 * walls.area
    plain = section(printed(maze), 4)
    assert (plain ^ walls).area > 0.02 * walls.area
    (line,) = ezdxf.read(io.StringIO(written(maze, "dxf", **look).decode())).query(
        "*[layer=='SOLUTION']"
    )
    path = shapely.LineString([point.vec2 for point in ezdxf.path.make_path(line).flattening(0.01)])
    assert path.intersection(walls).length < 0.02 * path.length


@pytest.mark.parametrize("style", STYLES)
def test_a_marble_rolls_from_cup_to_hole_in_every_style(style):
    maze = generate(6, seed=2).with_ends()
    layers = cut_layers(maze, marble="6mm", style=style)
    walls, cup = area_of(layers["WALLS"]), area_of(layers["ENDS"]).centroid
    (hole,) = area_of(layers["BASE"]).interiors
    free = shapely.get_parts(walls.envelope.buffer(20) - walls.buffer(3.2))
    (reach,) = (part for part in free if part.contains(cup))
    assert reach.contains(hole.centroid) and reach.within(walls.envelope)
    assert printed(maze, marble="6mm", style=style).genus() == 1


@pytest.mark.parametrize("style", STYLES)
def test_a_cylinder_is_open_at_its_seam_only_where_the_maze_is(style):
    maze = generate(8, 6, wrap="sides", seed=2)
    body, radius = printed(maze, style=style), 80 / tau
    walls = area_of(body.rotate((90, 0, 0)).slice(0).to_polygons())  # through the axis and the seam
    top, bottom = walls.bounds[1::2]
    for row, bits in enumerate(maze.passages[:, 0]):
        spot = shapely.Point(radius + 3, (top + bottom) / 2 + 10 * (row - 2.5))
        if style != "tubes" or bits & 8:  # a tube's wall stands back from the seam
            assert walls.contains(spot) == (not bits & 8)


def test_a_dxf_numbers_both_ends_of_each_passage_that_wraps():
    maze = generate(8, wrap="sides", seed=2)
    document = ezdxf.read(io.StringIO(written(maze, "dxf", cell_size="10mm").decode()))
    assert not document.audit().has_errors
    texts = document.modelspace().query("TEXT")
    found = [
        (text.dxf.text, *np.floor(text.dxf.align_point.xyz[:2] / np.array(10))) for text in texts
    ]
    rows = np.flatnonzero(maze.passages[:, 0] & 8)
    assert found == [(str(n), x, 7 - row) for n, row in enumerate(rows, 1) for x in (-1, 8)]


def test_a_marble_maze_has_the_documented_size_and_no_bump_for_its_solution():
    maze = generate(8, grid="polar", seed=1)
    plain, solved = (printed(maze, marble="6mm", solution=shown) for shown in (False, True))
    assert plain.bounding_box()[3] - plain.bounding_box()[0] == pytest.approx(194, abs=0.5)
    assert solved.volume() < plain.volume() - 10
    assert solved.slice(1.85).area() == pytest.approx(plain.slice(1.85).area())


@pytest.mark.parametrize(
    ("recipe", "suffix", "look", "error"),
    [
        ({}, "stl", {"marble": "16mm", "cell_size": "20mm"}, "try `?cell_size`? 21mm"),
        ({}, "dxf", {"marble": "16mm", "cell_size": "20mm"}, "try `?cell_size`? 21mm"),
        ({}, "stl", {"marble": "16mm", "wall_height": "8mm"}, "roll over the walls"),
        ({}, "stl", {"marble": 16}, "with its unit"),
        ({"weave": 1}, "dxf", {"marble": "6mm"}, "crossings"),
        ({"width": 80}, "stl", {"marble": "6mm"}, "limit is 5,000"),
        ({"weave": 1}, "stl", {"style": "organic"}, "crossings"),
        ({"wrap": "sides"}, "glb", {"marble": "6mm"}, "roll off"),
        ({"wrap": "sides", "height": 201}, "stl", {}, "200 rows"),
        ({"wrap": "both"}, "stl", {}, "only at its sides"),
        ({}, "stl", {"base_plate": True}, "would do nothing"),
    ],
)
def test_what_cannot_be_built_is_refused(recipe, suffix, look, error):
    with pytest.raises(KuwindaError, match=error):
        written(generate(**{"width": 8, "seed": 1, **recipe}), suffix, **look)


@pytest.mark.parametrize("shape", [{"mask": "heart"}, {"picture": "fish"}], ids=str)
def test_a_smooth_floor_fills_its_border_and_no_more(shape):
    maze = generate(16, seed=1, **shape)
    body = printed(maze, outline="smooth")
    walls, floor = section(body, 4), section(body, 0.5)
    rim = shapely.Polygon(max(shapely.get_parts(walls), key=shapely.area).exterior)
    assert floor.within(rim.buffer(0.5)) and floor.area > 0.95 * rim.area
    assert len(floor.interiors) == ("picture" in shape)  # the eye


@pytest.mark.parametrize("style", ["lines", "rounded", "tubes"])
@pytest.mark.parametrize(
    "shape",
    [{"width": 5}, {"width": 4, "grid": "polar", "labyrinth": True}, {"width": 12, "mask": "ring"}],
)
def test_a_perfect_mazes_passages_are_cut_as_one_closed_outline(shape, style):
    maze = generate(seed=1, **shape).with_ends()
    layers = cut_layers(maze, cell_size="10mm", style=style, cut_passages=True)
    assert "WALLS" not in layers and len(layers["PASSAGES"]) == 1
    area = area_of(layers["PASSAGES"]).buffer(2 * (style == "tubes"))  # which cut their corners
    assert area.contains(shapely.union_all([*middles(maze, 10).values()]))


def test_cut_passages_are_as_wide_as_the_walls_leave_them():
    layers = cut_layers(generate(5, seed=1), cell_size="10mm", wall_width="2mm", cut_passages=True)
    assert area_of(layers["PASSAGES"]).area == pytest.approx(25 * 8 * 8 + 24 * 8 * 2)
    with pytest.raises(KuwindaError, match="passages that cross"):
        cut_layers(generate(12, seed=1, weave=1), cut_passages=True)


@pytest.mark.parametrize("outline", ["cells", "smooth"])
def test_a_base_plate_lies_under_all_the_walls(outline):
    maze, look = generate(12, mask="ring", seed=1), {"wall_width": "2mm", "outline": outline}
    layers = cut_layers(maze, cell_size="10mm", base_plate=True, **look)
    assert {*layers} == {"WALLS", "BASE"} and len(layers["BASE"]) == 2
    assert layers["WALLS"] == cut_layers(maze, cell_size="10mm", **look)["WALLS"]
    base = area_of(layers["BASE"])
    assert base.contains(shapely.union_all([area_of(layers["WALLS"]), *middles(maze, 10).values()]))
    roundness = 2 * tau * shapely.Polygon(base.exterior).area / base.exterior.length**2
    assert (roundness > 0.97) == (outline == "smooth")


def test_a_cut_marble_maze_is_the_printed_one():
    maze = generate(5, seed=1).with_ends()
    layers, body = cut_layers(maze, marble="6mm"), printed(maze, marble="6mm")
    assert (area_of(layers["WALLS"]) ^ section(body, 4)).area < 0.1
    assert (area_of(layers["BASE"]) ^ section(body, 0.1)).area < 0.1
    assert area_of(layers["ENDS"]).centroid.distance(middles(maze, 8)[maze.start]) < 0.01


@pytest.mark.parametrize("rule", ["auto", "random"])
@pytest.mark.parametrize(("width", "height"), [(3, 1), (3, 6), (7, 4), (16, 8)])
def test_a_cylinder_has_the_mazes_walls_as_seen_from_outside(width, height, rule):
    maze = generate(width, height, wrap="sides", seed=2).with_ends(rule)
    body, radius = printed(maze, solution=True), 10 * width / tau

    def is_wall(down, across):
        at = (radius + 3) * np.exp(1j * tau * across / width)
        return section(body, 10 * (height - down) + 0.79).contains(shapely.Point(at.real, at.imag))

    for (row, column), bits in np.ndenumerate(maze.passages):
        assert not is_wall(row + 0.5, column + 0.5)
        assert is_wall(row + 0.5, column + 1) == (not bits & 2)
        assert row == height - 1 or is_wall(row + 1, column + 0.5) == (not bits & 4)
    (bore,) = section(body, 5).interiors
    assert bore.distance(shapely.Point(0, 0)) == pytest.approx(radius - 1.5, abs=0.02)


@pytest.mark.parametrize("recipe", [{}, {"grid": "polar"}, {"wrap": "sides"}], ids=str)
def test_a_models_normals_face_outward_and_its_texture_is_not_squashed(recipe):
    meshes, _ = model(generate(7, seed=1, **recipe), cell_size="2m", wall_height="0.3m")
    for mesh in meshes.values():
        large = mesh.area_faces > 1e-4
        agree = np.einsum("fcx,fx->fc", mesh.vertex_normals[mesh.faces], mesh.face_normals)
        assert agree[large].min() > 0.98
        one, other = np.diff(mesh.visual.uv[mesh.faces], axis=1).transpose(1, 2, 0)
        areas = (one[0] * other[1] - one[1] * other[0]) / 2 * 2**2
        assert 0.7 < areas.sum() / mesh.area < 1.2 and areas.sum() > 0.99 * abs(areas).sum()


@pytest.mark.parametrize("recipe", [{}, {"grid": "hex"}, {"wrap": "sides"}], ids=str)
def test_a_models_nodes_stand_at_the_ends_the_doors_and_the_keys(recipe):
    maze = generate(9, seed=1, **recipe).with_ends()
    _, nodes = model(maze, keys=6, cell_size="1m")

    def place(cell):
        x, y = middles(maze, 1)[cell].coords[0]
        if not maze.wrap:
            return np.array([x, 0.15, -y])
        at = 9 / tau * np.exp(1j * tau * x / 9)
        return np.array([at.real, y + 0.079, -at.imag])

    expected = {"start": place(maze.start), "finish": place(maze.finish)}
    for item in maze.activity(keys=6).items:
        name = f"{item.role}_{item.text}"
        assert nodes[name]["extras"] == {"lock": int(item.text)}
        expected[name] = place(item.cell)
        if item.role == "door":
            front = Rotation.from_quat(nodes[name]["rotation"]).apply([0, 0, 1])
            expected[name] += front / 2
    assert {*nodes} == {"floor", "walls", *expected}
    for name, at in expected.items():
        slack = 0.1 if maze.wrap and "door" in name else 1e-6  # a cylinder's floor curves away
        assert nodes[name]["translation"] == pytest.approx(at, abs=slack)


@pytest.mark.parametrize(
    ("suffix", "look", "bare"),
    [
        (
            "stl",
            {"cell_size": "10mm", "wall_width": 2, "wall_height": "5"},
            "wall_width wall_height",
        ),
        ("glb", {"wall_height": 5}, "wall_height"),
        ("stl", {"cell_size": 10}, "cell_size"),
        ("dxf", {"cell_size": 10, "wall_width": 3, "base_plate": True}, "cell_size wall_width"),
        ("dxf", {"cell_size": 15}, "cell_size"),
        ("dxf", {"cell_size": "10px"}, ""),
        ("dxf", {}, ""),
        ("stl", {"cell_size": 40, "wall_width": "0.5mm", "wall_height": "1mm"}, ""),
    ],
)
def test_a_tiny_length_with_no_unit_gets_a_warning(recwarn, suffix, look, bare):
    written(generate(4, seed=1), suffix, **look)
    said = [str(each.message) for each in recwarn if "give its unit" in str(each.message)]
    assert [text.split()[0] for text in said] == bare.split()


@pytest.mark.parametrize("cell", [6, 10, 25])
def test_hex_walls_whose_corners_touch_are_watertight(cell):
    maze = generate(6, grid="hex", seed=cell).with_ends()
    assert printed(maze, cell_size=f"{cell}mm", wall_width=f"{cell / 2}mm").volume() > 0
