"""DXF in millimetres, for cutters and plotters: one polyline a stroke, with true arcs."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from ezdxf import units
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new

from ..analysis.layout import Layout
from ..drawing.compose import compose_drawing, plain_frame
from ..drawing.layers import CUT, FOLD, SEAMS, STAIRS, TABS, Label, Layer
from ..drawing.lettering import CAPITAL
from ..drawing.look import Look
from ..drawing.strokes import Strokes
from ..errors import require_installed
from ..grids import Grid
from ..limits import OUTLINED_CELLS
from ..messages import Message, Name
from .building import (
    Blueprint,
    make_blueprint,
    millimetres,
    plain_look,
    sizes_of,
    warn_of_missing_units,
)

# Red, blue, green and cyan; 7 is black or white.
COLOR_NUMBERS = {"solution": 1, "ends": 5, "base": 3, CUT: 3, FOLD: 4}
SHADING = "art", "halo", "holes"  # the layers that only tint a picture
TUBE_SHADING = "floor", "paving", "markings"
NEEDING_SHAPELY = {
    "wall_width": Message("outlining walls with `wall_width`"),
    "marble": Message("making a maze for a `marble`"),
    "base_plate": Message("drawing a `base_plate`"),
    "cut_passages": Message("outlining passages with `cut_passages`"),
}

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
    for name, task in NEEDING_SHAPELY.items():
        if name in look.given:
            require_installed("shapely", task, name)
            OUTLINED_CELLS.check(grid.count, name, Message("leave out {name}", name=Name(name)))
    if look.making.marble:
        from .marble import check_marble

        check_marble(grid)


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    warn_of_missing_units(look, "cell_size", "wall_width")
    blueprint, plain = make_blueprint(layout, look), plain_look(look)
    linework, frame = blueprint.linework, plain_frame(layout.grid, plain, ends=False)
    items = compose_drawing(linework, plain, frame, None).layers
    left_out = {
        *SHADING,
        "walls",
        SEAMS,
        TABS,
        CUT,
        FOLD,
        *(TUBE_SHADING if blueprint.tubes else ()),
    }
    layers = [Layer("walls", [blueprint.walls], look.wall_color)]
    layers += [item for item in items if isinstance(item, Layer) and item.role not in left_out]
    layers = [layer for layer in layers if not (layer.role == STAIRS and layer.fill)]
    if net := linework.net:
        layers += net.plain_layers(look)
    if linework.seams:
        layers.append(Layer(SEAMS, [linework.seams.outlines()], look.wall_color, fill="nonzero"))
    cell = millimetres(look.cell_size) * (
        1 if "cell_size" in look.given else blueprint.magnification
    )
    if look.given & NEEDING_SHAPELY.keys():
        layers, cell = _for_cutting(layers, blueprint, look, cell)
    width, height = layout.grid.extent
    labels = [item for item in items if isinstance(item, Label)]  # of seams, stairs and floors
    document = new("R2010", units=units.MM)
    for role in dict.fromkeys([layer.role for layer in layers] + [label.role for label in labels]):
        document.layers.add(role.upper(), color=COLOR_NUMBERS.get(role, 7))
    for label in labels:
        style = {"layer": label.role.upper(), "height": CAPITAL * label.size * cell}
        at = label.anchor.real * cell, (height - label.anchor.imag) * cell
        text = document.modelspace().add_text(label.text, dxfattribs=style)
        text.set_placement(at, align=TextEntityAlignment.CENTER)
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


def _for_cutting(
    layers: list[Layer], blueprint: Blueprint, look: Look, cell: float
) -> tuple[list[Layer], float]:
    """Return the layers with the outlines that the look asks for, and a cell's millimetres."""
    from shapely import Point

    from .floorplan import make_plan, passage_area
    from .marble import cup_and_hole, marble_sizes

    cell, wall = sizes_of(look, cell, blueprint.magnification)
    if look.making.marble:
        cell, wall = marble_sizes(blueprint, look)
    if look.making.cut_passages:
        layers = [_outlines("passages", passage_area(blueprint, wall)), *layers[1:]]
    elif look.making.marble or "wall_width" in look.given:
        layers = [_outlines("walls", blueprint.wall_area(wall)), *layers[1:]]
    if look.making.marble or look.making.base_plate:
        base = make_plan(blueprint, wall).floor()
        if look.making.marble:
            circles = cup_and_hole(blueprint, look, cell)
            cup, hole = (Point(at.real, at.imag).buffer(radius) for at, radius in circles)
            layers, base = [*layers, _outlines("ends", cup)], base - hole
        layers = [*layers, _outlines("base", base)]
    return layers, cell


def _outlines(role: str, area: Any) -> Layer:
    from ..drawing.footprints import rings

    outlines = Strokes.through([ring @ (1, 1j) for ring in rings(area)])
    return Layer(role, [outlines], (0, 0, 0, 255), fill="evenodd")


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
