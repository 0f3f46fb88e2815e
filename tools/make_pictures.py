"""Turns Fluent Emoji Flat's drawings into the files in src/kuwinda/masks/art/data.

    npm pack @iconify-json/fluent-emoji-flat && tar xf iconify-json-*.tgz
    python tools/make_pictures.py package

IDs depend on these files, so one that exists is left alone.
"""

import json
import sys
import tomllib
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import PathBuilder, parse_path

from kuwinda.masks.art import DATA
from kuwinda.masks.emoji import ICONS
from kuwinda.masks.subjects import PICTURES
from kuwinda.recipes.colors import parse_color

OVERRIDES = tomllib.loads(Path(__file__).with_name("pictures.toml").read_text())

# Lengths are in the drawings' own units, of which they are 32 wide.
SCALE = 100  # of our units to one of theirs
TOLERANCE = 0.012  # by which a flattened curve may stray
THIN = 0.9  # half the width of the narrowest part that belongs to the figure
SLIT = 0.3  # half the width of the widest gap that the figure ignores
HALO = 0.35  # kept clear round an eye, so that it stands apart from the wall
DARK = 75  # the brightness of an eye, at most
EYE_AREA = 14
WHITE_AREA = 30  # of what surrounds a pupil

Area = Any  # a Shapely geometry


class Part(NamedTuple):
    color: tuple[int, ...]
    area: Area


class RingPen(BasePen):  # type: ignore[misc]
    """Collects a path's rings, with its curves flattened."""

    def __init__(self) -> None:
        super().__init__()
        self.rings: list[list[Any]] = []

    def _moveTo(self, point: Any) -> None:
        self.rings.append([point])

    def _lineTo(self, point: Any) -> None:
        self.rings[-1].append(point)

    def _curveToOne(self, *points: Any) -> None:
        t = np.linspace(0, 1, 25)[1:, None]
        weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
        self.rings[-1] += (weights @ np.array([self.rings[-1][-1], *points])).tolist()


def enclosed(path: str, evenodd: bool) -> Area:
    """The area that an SVG path fills."""
    pen = RingPen()
    parse_path(path, pen)
    rings = [np.array([*ring, ring[0]]) for ring in pen.rings if len(ring) > 2]
    lines = shapely.union_all([*map(shapely.LineString, rings)], grid_size=1e-4)

    def is_filled(face: Area) -> bool:
        point = complex(*face.point_on_surface().coords[0])
        rays = (ring @ (1, 1j) - point for ring in rings)
        winding = round(sum(np.angle(ray[1:] / ray[:-1]).sum() for ray in rays) / (2 * np.pi))
        return bool(winding % 2 if evenodd else winding)

    faces = shapely.polygonize(shapely.get_parts(lines)).geoms
    return shapely.union_all([*filter(is_filled, faces)])


def read_parts(element: ElementTree.Element, inherited: dict[str, str]) -> list[Part]:
    """A drawing's filled shapes, from the bottom up, without shading or turned highlights."""
    style = inherited | element.attrib
    if element.tag == "defs" or "opacity" in style or "transform" in style:
        return []
    if element.tag in ("svg", "g"):
        return [part for child in element for part in read_parts(child, style)]
    builder = PathBuilder()
    if style.get("fill", "none") == "none" or not builder.add_path_from_element(element):
        return []
    area = enclosed(builder.paths[0], style.get("fill-rule") == "evenodd")
    return [Part(parse_color(style["fill"])[:3], area)]


def pieces(area: Area) -> list[Area]:
    return [piece for piece in shapely.get_parts(area) if piece.area > 0.01]


def closed(area: Area, radius: float) -> Area:
    return area.buffer(radius).buffer(-radius)


def visible_pieces(parts: list[Part]) -> list[Part]:
    """Each connected patch that shows. `pictures.toml` refers to them by their place here."""
    return [
        Part(color, piece)
        for index, (color, area) in enumerate(parts)
        for piece in pieces(area - shapely.union_all([above for _, above in parts[index + 1 :]]))
        if piece.area > 0.15
    ]


def find_holes(name: str, parts: list[Part]) -> Area:
    """What the maze keeps off: small dark patches with their whites, and what the table adds."""
    patches, override = visible_pieces(parts), OVERRIDES.get(name, {})
    solids = [shapely.Polygon(area.exterior) for _, area in patches]
    eyes = [
        solids[index]
        for index, (color, _) in enumerate(patches)
        if np.dot(color, (0.3, 0.6, 0.1)) < DARK
        and solids[index].area < EYE_AREA
        and override.get("dark", True)
    ]
    whites = [
        solid
        for solid in solids
        if solid.area < WHITE_AREA
        and any(eye.area < solid.area and solid.convex_hull.contains(eye.centroid) for eye in eyes)
    ]
    added = [solids[index] for index in override.get("holes", ())]
    rest = shapely.union_all([*whites, *added]).buffer(0.03)
    inside = closed(shapely.union_all([area for _, area in parts]), SLIT).buffer(-HALO)
    halos = [eye.buffer(HALO if inside.contains(eye) else 0.03) for eye in eyes]
    bare = [halo for halo, eye in zip(halos, eyes, strict=True) if not rest.contains(eye)]
    return closed(shapely.union_all([rest, *bare]), 2 * SLIT)


def find_figure(name: str, parts: list[Part]) -> Area:
    """The one area that the maze fills: the drawing, without its holes and its thin parts."""
    whole = closed(shapely.union_all([area for _, area in parts]), SLIT) - find_holes(name, parts)
    thick = whole.buffer(-THIN).buffer(THIN + 0.01)
    # That rounds every corner, so the tips are put back.
    near = thick.buffer(1.2 * THIN)
    tips = [piece for piece in pieces(whole - thick) if near.contains(piece)]
    joined = shapely.union_all([thick & whole, *(tip.buffer(0.005) for tip in tips)])
    figure = max(pieces(joined.buffer(-0.12).buffer(0.12)), key=lambda piece: piece.area)
    holes = [ring for ring in figure.interiors if shapely.Polygon(ring).area > 0.4]
    return shapely.Polygon(figure.exterior, holes)


def encode(area: Area, corner: Any) -> list[list[int]]:
    """An area's rings, each as its first x and y and then the steps to the other points."""
    polygons = shapely.orient_polygons(shapely.simplify(pieces(area), TOLERANCE))
    rings = (np.array(ring.coords[:-1]) for ring in shapely.get_rings(polygons))
    whole = (np.rint((ring - corner) * SCALE).astype(int) for ring in rings)
    return [np.diff(ring, axis=0, prepend=0).ravel().tolist() for ring in whole]


def convert(name: str, parts: list[Part]) -> dict[str, Any]:
    left, top, right, bottom = shapely.total_bounds([area for _, area in parts])

    def paths(parts: list[Part]) -> list[Any]:
        kept = (part for part in parts if pieces(part.area))
        return [[bytes(color).hex(), encode(area, (left, top))] for color, area in kept]

    data = {"size": [round((right - left) * SCALE), round((bottom - top) * SCALE)]}
    data["paths"] = paths(parts)
    if name in PICTURES:
        figure = find_figure(name, parts)
        outside = [Part(color, area - figure.buffer(0.02)) for color, area in parts]
        data |= {"figure": encode(figure, (left, top)), "details": paths(outside)}
    return data


def read_drawings(package: Path) -> dict[str, ElementTree.Element]:
    """The SVG of each picture and icon, by our name for it."""
    icons = json.loads((package / "icons.json").read_text())["icons"]
    theirs = {
        "".join(chr(int(code, 16)) for code in codes.split("-") if code != "fe0f"): name
        for codes, name in json.loads((package / "chars.json").read_text()).items()
    }
    return {
        name: ElementTree.fromstring(f"<svg>{icons[theirs[emoji]]['body']}</svg>")
        for name, emoji in (ICONS | PICTURES).items()
    }


if __name__ == "__main__":
    for name, drawing in read_drawings(Path(sys.argv[1])).items():
        if not (path := DATA / f"{name}.json").exists():
            data = convert(name, read_parts(drawing, {"fill": "black"}))
            path.write_text(json.dumps(data, separators=(",", ":")) + "\n")
