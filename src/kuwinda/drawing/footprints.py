"""Turns lines into Shapely polygons with a width, for the formats that are cut or built."""

from typing import Any

import numpy as np
import shapely

from .strokes import Strokes

TOLERANCE = 0.004  # cells, by which an arc may be flattened
PINHOLE = 0.01  # of a cell's area


def polylines(strokes: Strokes) -> Any:
    """Return each stroke as a line, with its arcs in short straight pieces."""
    segments = strokes.lines(TOLERANCE).reshape(-1, 2, 2).round(7)
    begins = np.append(True, (segments[1:, 0] != segments[:-1, 1]).any(axis=1))[: len(segments)]
    kept = np.stack([begins, np.ones_like(begins)], axis=1)
    return shapely.linestrings(segments[kept], indices=(begins.cumsum() - 1).repeat(1 + begins))


def strokes_of(lines: Any) -> Strokes:
    """Return Shapely's lines as strokes, leaving out any lone points among them."""
    parts = shapely.get_parts(np.asarray(lines, object))
    parts = parts[(shapely.get_dimensions(parts) == 1) & ~shapely.is_empty(parts)]
    starts = np.append(0, shapely.get_num_coordinates(parts).cumsum())
    return Strokes(shapely.get_coordinates(parts), starts)


def footprint(strokes: Strokes, width: float, is_round: bool = False) -> Any:
    """Return the area that a pen of this width covers, with sharp corners unless it `is_round`."""
    cap, join = ("round", "round") if is_round else ("square", "mitre")
    areas = shapely.buffer(
        polylines(strokes), width / 2, quad_segs=6, cap_style=cap, join_style=join, mitre_limit=2
    )
    area = simplified(shapely.union_all(areas))
    return without_pinholes(area) if is_round else area


def without_pinholes(area: Any) -> Any:
    """Return an area without the tiny holes that curves leave where they part."""
    holes = (shapely.Polygon(ring) for part in shapely.get_parts(area) for ring in part.interiors)
    tiny = [hole for hole in holes if hole.area < PINHOLE]
    return shapely.union_all([area, *tiny]) if tiny else area


def simplified(area: Any) -> Any:
    """Return an area without the slivers and doubled corners that rounding leaves at joins."""
    hair = TOLERANCE / 4
    closed = area.buffer(hair, join_style="mitre").buffer(-hair, join_style="mitre")
    return closed.simplify(hair)


def rings(area: Any) -> list[Any]:
    """Return an area's outlines and holes, each as (k, 2) points with the first not repeated."""
    return [
        shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(shapely.get_parts(area))
    ]
