"""Binary glTF for game engines, in metres with y upward.

Each part is a mesh with its own colour. The ends, doors and keys are empty nodes, for a game to put
its own models at. So are the ends of stairs, where several floors stand one on another.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..analysis.border import doorway
from ..analysis.floors import landings, locate
from ..analysis.layout import Layout
from ..analysis.locks import locks_of
from ..drawing.linework import Linework
from ..drawing.look import Look
from ..grids import Cell
from ..grids.grid import FloatArray
from .solid import FLOOR, Solid, check, make_solid
from .storeys import make_storeys

__all__ = ["check", "write"]

METRE = 1000  # millimetres
Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])  # turns a row vector whose z is up
SHARP = 9  # degrees; faces that meet at less are shaded as one curve
STONE = 110, 110, 118, 255  # for the walls, whose shape black would hide
WOOD = 176, 128, 80, 255


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    from trimesh import Scene
    from trimesh.transformations import translation_matrix

    has_floors, scene = layout.grid.floors > 1, Scene()
    solids, rise = make_storeys(layout, look) if has_floors else ([make_solid(layout, look)], 0.0)
    colors = {
        "floor": look.shade(0),
        "walls": look.wall_color if look.given & {"wall_color", "theme"} else STONE,
        "stairs": WOOD,
        "marks": look.solution_color,
    }
    for number, solid in enumerate(solids):
        for part in (part for part, body in solid.parts.items() if not body.is_empty()):
            mesh, name = (
                _mesh(solid, part, colors[part]),
                f"{part}_{number}" if has_floors else part,
            )
            scene.add_geometry(
                mesh, name, name, transform=translation_matrix((0, number * rise / METRE, 0))
            )

    def add_nodes(tree: dict[str, Any]) -> None:
        for node in _nodes(layout, solids, rise):
            tree["scenes"][0]["nodes"].append(len(tree["nodes"]))
            tree["nodes"].append(node)

    yield scene.export(file_type="glb", include_normals=True, tree_postprocessor=add_nodes)


def _mesh(solid: Solid, name: str, color: tuple[int, ...]) -> Any:
    from trimesh import Trimesh
    from trimesh.grouping import unique_rows
    from trimesh.visual import TextureVisuals
    from trimesh.visual.material import PBRMaterial

    mesh = solid.parts[name].calculate_normals(min_sharp_angle=SHARP).to_mesh64()
    corners = mesh.vert_properties[mesh.tri_verts]  # each has a position and a normal
    in_cells = corners[..., :3] / solid.cell
    uv = _box_projected(solid.cylinder.unrolled(in_cells) if solid.cylinder else in_cells)
    corners = np.concatenate([corners, uv], axis=2).reshape(-1, 8)
    kept, faces = unique_rows(corners, digits=6)
    positions, normals, uv = np.split(corners[kept], [3, 6], axis=1)
    linear = [(part / 255) ** 2.2 for part in color[:3]]
    material = PBRMaterial(name, baseColorFactor=[*linear, 1.0], metallicFactor=0)
    return Trimesh(
        positions @ Y_UP / METRE,
        faces.reshape(-1, 3),
        vertex_normals=normals @ Y_UP,
        visual=TextureVisuals(uv, material),
        process=False,
    )


def _box_projected(triangles: FloatArray) -> FloatArray:
    """Return texture coordinates for (n, 3, 3) corners, as seen along each face's nearest axis.

    On a wall's side a texture is upright, and never mirrored.
    """
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    axis = abs(normals).argmax(axis=1, keepdims=True)
    sign = np.sign(np.take_along_axis(normals, axis, axis=1))
    x, y, z = triangles.transpose(2, 0, 1)
    return np.stack([sign * np.choose(axis, [y, -x, x]), np.choose(axis, [z, z, y])], axis=2)


def _nodes(layout: Layout, solids: list[Solid], rise: float) -> Iterator[dict[str, Any]]:
    """Yield the nodes for the ends, for both ends of each stair, and for each door and its key."""

    def pose_in(cell: Cell) -> dict[str, Any]:
        floor, on_plan = locate(layout.grid, cell)
        return _pose(solids[floor], floor * rise, *solids[floor].blueprint.centres([on_plan]))

    for name, cell in zip(("start", "finish"), layout.ends or (), strict=False):
        yield {"name": name, **pose_in(cell)}
    for end in landings(layout):
        name = f"stair_{end.name}_{'up' if end.is_up else 'down'}"
        yield {"name": name, **pose_in(end.cell), "extras": {"to_floor": end.to_floor}}
    for number, lock in enumerate(locks_of(layout), 1):
        (floor, before), (_, after) = (locate(layout.grid, cell) for cell in lock[:2])
        middle, onward = _doorway(solids[floor].blueprint.linework, before, after)
        door = _pose(solids[floor], floor * rise, middle, -onward)
        for kind, pose in ("door", door), ("key", pose_in(lock.key)):
            yield {"name": f"{kind}_{number}", **pose, "extras": {"lock": number}}


def _doorway(linework: Linework, before: Cell, after: Cell) -> tuple[complex, complex]:
    """Return the middle of the passage between two cells, and its heading there."""
    if linework.organic:
        _, near, far, *_ = linework.organic.ways(np.array([[before, after]]))[0]
        return far, (far - near) / abs(far - near)
    if linework.corridors:
        near, far = map(linework.centre, (before, after))
        return (near + far) / 2, (far - near) / abs(far - near) if far != near else 1
    door = doorway(linework.layout.grid, before, after)
    return complex(*door.middle), complex(*door.outward)


def _pose(solid: Solid, height: float, at: complex, facing: complex = 1j) -> dict[str, Any]:
    """Return the transform that stands a node on the floor, its z axis `facing` on the page.

    The solid is raised by `height` millimetres.
    """
    from trimesh.transformations import quaternion_from_matrix

    if solid.cylinder:
        position = solid.cylinder.place(at.real, at.imag, 0)
        up = position * (1, 1, 0) / solid.cylinder.radius
        right = np.cross((0, 0, 1), up)
    elif solid.block:
        position, up, right = solid.block.stand(at)
    else:
        down = solid.blueprint.linework.layout.grid.extent[1]
        position = np.array([at.real, down - at.imag, FLOOR + height / solid.cell])
        up, right = np.array([0, 0, 1]), np.array([1, 0, 0])
    front = facing.real * right + facing.imag * np.cross(right, up)
    turn = np.eye(4)
    turn[:3, :3] = (np.array([np.cross(up, front), up, front]) @ Y_UP).T
    return {
        "translation": ((position @ Y_UP * solid.cell / METRE).round(9) + 0.0).tolist(),
        "rotation": (np.roll(quaternion_from_matrix(turn), -1).round(9) + 0.0).tolist(),
    }
