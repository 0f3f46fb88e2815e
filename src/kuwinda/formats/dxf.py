"""DXF in millimetres, for cutters and plotters: one polyline a stroke, with true arcs."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from ezdxf import units
from ezdxf.filemanagement import new

from ..analysis.layout import Layout
from ..drawing.layers import Layer
from ..drawing.look import Look, make_look
from ..drawing.scene import make_scene
from ..drawing.strokes import Strokes
from ..errors import require_installed
from ..grids import Grid
from ..limits import OUTLINED_CELLS
from ..messages import Message
from ..recipes.values import PIXELS_PER

COLOR_NUMBERS = {"solution": 1, "ends": 5}  # red and blue; 7 is black or white, to suit

# Each is given the same value every time, so that the same maze gives the same bytes.
VARYING = {
    r"(\$TD(?:U?CREATE|U?UPDATE)\n *40\n)[^\n]*": r"\g<1>2451545.0",
    r"(GUID\n *2\n)[^\n]*": r"\1{00000000-0000-0000-0000-000000000000}",
    r"(\n[\d.]+\w*) @ \d{4}-[^\n]*": r"\1",
}


POLYLINE = (  # its handle, owner, layer, points and whether it is closed
    "  0\nLWPOLYLINE\n  5\n%X\n330\n%s\n100\nAcDbEntity\n"
    "  8\n%s\n100\nAcDbPolyline\n 90\n%d\n 70\n%d\n"
)


def check(grid: Grid, look: Look) -> None:
    if "wall_width" in look.given:
        require_installed("shapely", Message("outlining walls with `wall_width`"), "wall_width")
        OUTLINED_CELLS.check(grid.count, "wall_width", Message("leave out `wall_width`"))


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    # It has only the plain look, whatever the same command asks of other formats.
    plain = make_look({"solution": look.solution})
    layers = [item for item in make_scene(layout, plain).layers if isinstance(item, Layer)]
    layers = [layer for layer in layers if layer.role not in ("art", "halo")]
    # Lines do not hide each other here, so the walls can come first.
    layers.sort(key=lambda layer: layer.role != "walls")
    if "wall_width" in look.given:
        layers = [_outlined(layer, look) if layer.role == "walls" else layer for layer in layers]
    width, height = layout.grid.extent
    cell = look.cell_size / PIXELS_PER["mm"]
    document = new("R2010", units=units.MM)
    for role in dict.fromkeys(layer.role for layer in layers):
        document.layers.add(role.upper(), color=COLOR_NUMBERS.get(role, 7))
    middle = (width * cell / 2, height * cell / 2)
    document.set_modelspace_vport((max(width, height) + 2) * cell, middle)

    # ezdxf writes all else, but is slow for each point, so the lines go in as text.
    handle = int(str(document.entitydb.handles), 16)
    count = sum(len(shape.starts) for layer in layers for shape in layer.shapes)
    document.entitydb.handles.reset(f"{handle + count:X}")
    handles, owner = iter(range(handle, handle + count)), document.modelspace().layout_key
    before, section, after = _text(document).partition("  2\nENTITIES\n")
    yield (before + section).encode()
    for layer in layers:
        for batch in (batch for shape in layer.shapes for batch in shape.batches(2**16)):
            yield "".join(
                POLYLINE % (next(handles), owner, layer.role.upper(), len(line), bool(layer.fill))
                + "".join(line)
                for line in _polylines(batch, cell, height)
            ).encode()
    yield after.encode()


def _outlined(walls: Layer, look: Look) -> Layer:
    from ..drawing.footprints import footprint, rings

    area = footprint(Strokes.concatenate(walls.shapes), look.wall_width / look.cell_size)
    outlines = Strokes.through([ring @ (1, 1j) for ring in rings(area)])
    return walls._replace(shapes=[outlines], fill="evenodd")


def _text(document: Any) -> str:
    # ezdxf would otherwise list these in the order of a set, which differs from run to run.
    for name in sorted(document.entitydb.dxf_types_in_use() | {"LAYOUT", "ACDBPLACEHOLDER"}):
        document.classes.add_class(name)
    file = io.StringIO()
    document.write(file)
    text = file.getvalue()
    for pattern, fixed in VARYING.items():
        text = re.sub(pattern, fixed, text)
    return text


def _polylines(strokes: Strokes, cell: float, height: float) -> Iterator[list[str]]:
    """Convert strokes to DXF polylines, where y is up and an arc's bulge is on its first point."""
    x, y = strokes.points.T
    bulge = np.roll(-np.tan(strokes.sweeps() / 4), -1)
    points = np.stack([x * cell, (height - y) * cell, bulge], axis=1).round(6) + 0.0
    texts = [
        f" 10\n{x}\n 20\n{y}\n 42\n{bulge}\n" if bulge else f" 10\n{x}\n 20\n{y}\n"
        for x, y, bulge in points.tolist()
    ]
    for first, last in pairwise(strokes.starts.tolist()):
        yield texts[first:last]
