"""Binary glTF for game engines, in metres with y upward.

Each part is a mesh with its own colour. The ends, doors and keys are empty nodes, for a game to put
its own models at.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..analysis.border import doorway
from ..analysis.layout import Layout
from ..analysis.locks import locks_of
from ..drawing.linework import Linework
from ..drawing.look import Look
from ..grids import Cell
from ..grids.grid import FloatArray
from .solid import FLOOR, Solid, check, make_solid

__all__ = ["check", "write"]

METRE = 1000  # millimetres
Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])  # turns a row vector whose z is up
SHARP = 9  # degrees; faces that meet at less are shaded as one curve
STONE = 110, 110, 118, 255  # for the walls, whose shape black would hide


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    from trimesh import Scene

    solid, scene = make_solid(layout, look), Scene()
    colors = {
        "floor": look.shade(0),
        "walls": look.wall_color if look.given & {"wall_color", "theme"} else STONE,
        "marks": look.solution_color,
    }
    for name, body in solid.parts.items():
        if not body.is_empty():
            scene.add_geometry(_mesh(solid, name, colors[name]), name, name)

    def add_nodes(tree: dict[str, Any]) -> None:
        for node in _nodes(layout, solid):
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


def _nodes(layout: Layout, solid: Solid) -> Iterator[dict[str, Any]]:
    """Yield the nodes for the ends, and for each door and its key."""
    blueprint = solid.blueprint
    for name, cell in zip(("start", "finish"), layout.ends or (), strict=False):
        yield {"name": name, **_pose(layout, solid, *blueprint.centres([cell]))}
    for number, lock in enumerate(locks_of(layout), 1):
        middle, onward = _doorway(blueprint.linework, lock.before, lock.after)
        for kind, pose in (
            ("door", _pose(layout, solid, middle, -onward)),
            ("key", _pose(layout, solid, *blueprint.centres([lock.key]))),
        ):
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


def _pose(layout: Layout, solid: Solid, at: complex, facing: complex = 1j) -> dict[str, Any]:
    """Return the transform that stands a node on the floor, its z axis `facing` on the page."""
    from trimesh.transformations import quaternion_from_matrix

    if solid.cylinder:
        position = solid.cylinder.place(at.real, at.imag, 0)
        up = position * (1, 1, 0) / solid.cylinder.radius
        right = np.cross((0, 0, 1), up)
    elif solid.block:
        position, up, right = solid.block.stand(at)
    else:
        position = np.array([at.real, layout.grid.extent[1] - at.imag, FLOOR])
        up, right = np.array([0, 0, 1]), np.array([1, 0, 0])
    front = facing.real * right + facing.imag * np.cross(right, up)
    turn = np.eye(4)
    turn[:3, :3] = (np.array([np.cross(up, front), up, front]) @ Y_UP).T
    return {
        "translation": ((position @ Y_UP * solid.cell / METRE).round(9) + 0.0).tolist(),
        "rotation": (np.roll(quaternion_from_matrix(turn), -1).round(9) + 0.0).tolist(),
    }
