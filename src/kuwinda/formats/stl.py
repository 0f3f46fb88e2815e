"""STL in millimetres: one watertight body, for a 3D printer."""

from collections.abc import Iterator
from functools import reduce
from operator import add

from ..analysis.layout import Layout
from ..drawing.look import Look
from .solid import check, make_solid

__all__ = ["check", "write"]


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    from trimesh import Trimesh

    mesh = reduce(add, make_solid(layout, look).parts.values()).to_mesh()
    body = Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)
    yield body.export(file_type="stl")
