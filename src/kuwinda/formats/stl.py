"""STL in millimetres: one watertight body for each floor, for a 3D printer."""

from collections.abc import Iterator
from functools import reduce
from operator import add

from ..analysis.layout import Layout
from ..drawing.look import Look
from ..grids.floors import Floors
from .solid import check, make_solid
from .storeys import make_storeys

__all__ = ["check", "write"]


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    from trimesh import Trimesh

    if isinstance(layout.grid, Floors):  # side by side, to be printed and then stacked
        parts = [
            part.translate((x * solid.cell, -y * solid.cell, 0))
            for solid, (x, y) in zip(
                make_storeys(layout, look)[0], layout.grid.offsets, strict=True
            )
            for part in solid.parts.values()
        ]
    else:
        parts = [*make_solid(layout, look).parts.values()]
    mesh = reduce(add, parts).to_mesh()
    body = Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)
    yield body.export(file_type="stl")
