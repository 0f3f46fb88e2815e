"""Turns the pictures that the scenes name into the files in src/kuwinda/drawing/scenes/art.

    pip install picosvg
    npm pack @iconify-json/noto && tar xf iconify-json-*.tgz
    python tools/make_scene_art.py package [NAME ...]

A picture is `tools/scene_art/NAME.svg` if there is one, and otherwise Noto Emoji's of that name.
With no names, all that are missing are made, and those that no scene names are removed.
"""

import json
import re
import sys
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
from make_pictures import Area, enclosed
from picosvg.svg import SVG
from PIL import ImageColor

from kuwinda.drawing.scenes.figures import ART
from kuwinda.drawing.scenes.scene import load_scene
from kuwinda.recipes.scenes import SCENES

OWN = Path(__file__).with_name("scene_art")
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SETTINGS = tomllib.loads((OWN / "settings.toml").read_text())

# Lengths are in thousandths of a picture's longer side, which are the units of its file.
TOLERANCE = 1.1  # by which a flattened curve may stray
SMALLEST = 25  # area of a patch
SLIVER = 7  # half the width of the narrowest area that line art outlines
EDGE = 11  # from the silhouette, within which line art needs no other line
SHORTEST = 45  # line
LARGEST_DARK = 9000  # area that is filled in, as an eye is
DARK = 85  # its brightness, at most
CONTRAST = 75  # between two colours that a line divides


class Part(NamedTuple):
    color: Any  # red, green and blue
    area: Area


def color_of(text: str) -> Any:
    opaque = re.sub(r"rgba(.*),.*", r"rgb\1)", text.replace("currentColor", "black"))
    return np.array(ImageColor.getrgb(opaque)[:3], float)


def paint_of(element: Any, gradients: dict[str, Any]) -> tuple[Any, float]:
    """A path's colour and opacity. A gradient gives the mean of its stops."""
    fill, opacity = element.get("fill", "black"), 1.0
    for each in element, *element.iterancestors():
        opacity *= float(each.get("opacity", 1)) * float(each.get("fill-opacity", 1))
    if not fill.startswith("url"):
        return color_of(fill), opacity
    stops = gradients[fill[5:-1]]
    colors = [color_of(stop.get("stop-color", "black")) for stop in stops]
    alphas = np.array([float(stop.get("stop-opacity", 1)) for stop in stops]) + 1e-6
    return np.average(colors, axis=0, weights=alphas), opacity * float(alphas.mean())


def read_parts(svg: str, is_mirrored: bool) -> list[Part]:
    """A drawing's opaque shapes from the bottom up, scaled, and with its corner at the origin."""
    root = SVG.fromstring(svg).topicosvg(drop_unsupported=True).toetree()
    gradients = {element.get("id"): element for element in root.iter() if element.get("id")}
    parts: list[Part] = []
    for path in root.iter("{*}path"):
        area = enclosed(path.get("d"), path.get("fill-rule") == "evenodd")
        color, opacity = paint_of(path, gradients)
        if opacity < 0.95:  # it tints the one that it mostly lies on
            overlaps = [(area & part.area).area for part in parts]
            under = [n for n, overlap in enumerate(overlaps) if overlap > 0.6 * area.area]
            if not under and opacity < 0.5:
                continue
            color = opacity * color + (1 - opacity) * (parts[under[-1]].color if under else 255)
        parts += [Part(color, area)] if area.area else []
    left, top, right, bottom = shapely.total_bounds([area for _, area in parts])
    scale = 1000 / max(right - left, bottom - top) * np.array([-1 if is_mirrored else 1, 1])
    corner = (right if is_mirrored else left), top
    moved = (shapely.transform(area, lambda xy: (xy - corner) * scale) for _, area in parts)
    return [
        Part(part.color.round(), area.buffer(0)) for part, area in zip(parts, moved, strict=True)
    ]


def visible(parts: list[Part]) -> list[Area]:
    shown, above = [], shapely.Polygon()
    for _, area in reversed(parts):
        shown.append(area - above)
        above |= area
    return shown[::-1]


def line_art(
    parts: list[Part], silhouette: Area, contrast: float, largest_dark: float
) -> tuple[Area, Area]:
    """The lines between colours that differ clearly, and the small dark areas to fill in."""
    tones: list[Part] = []
    darks = []
    for (color, _), shown in sorted(
        zip(parts, visible(parts), strict=True), key=lambda p: -p[1].area
    ):
        pieces = shapely.get_parts(shown)
        if np.dot(color, (0.3, 0.6, 0.1)) < DARK:
            darks += [piece for piece in pieces if SMALLEST < piece.area < largest_dark]
            shown = shapely.union_all([piece for piece in pieces if piece.area >= largest_dark])
        alike = (n for n, tone in enumerate(tones) if np.linalg.norm(tone.color - color) < contrast)
        if (index := next(alike, None)) is None:
            tones.append(Part(color, shown))
        else:
            tones[index] = Part(tones[index].color, tones[index].area | shown)
    dark = shapely.union_all(darks)
    lines, drawn = [], silhouette.boundary.buffer(EDGE) | dark.buffer(SLIVER)
    for _, area in reversed(tones):
        edge = area.buffer(2).buffer(-2 - SLIVER).buffer(SLIVER).boundary
        if not edge.is_empty:
            new = shapely.get_parts(shapely.line_merge(edge - drawn))
            lines += [line for line in new if line.length > SHORTEST]
            drawn |= edge.buffer(1.5 * SLIVER)
    return shapely.MultiLineString(lines), dark


def encode(lines: Any) -> list[list[int]]:
    """Each line as its first x and y, and then the steps to its other points."""
    points = (np.rint(line.coords).astype(int) for line in shapely.simplify(lines, TOLERANCE))
    return [np.diff(each, axis=0, prepend=0).ravel().tolist() for each in points]


def rings_of(area: Area) -> list[list[int]]:
    pieces = [piece for piece in shapely.get_parts(area) if piece.area > SMALLEST]
    rings = shapely.get_rings(pieces) if pieces else []
    return encode([ring for ring in rings if shapely.Polygon(ring).area > SMALLEST])


def convert(name: str, svg: str) -> dict[str, Any]:
    parts = read_parts(svg, name in SETTINGS["facing_right"])
    parts = [
        part for part, shown in zip(parts, visible(parts), strict=True) if shown.area > SMALLEST
    ]
    silhouette = shapely.union_all([area for _, area in parts]).buffer(3).buffer(-3)
    contrast = SETTINGS["contrast"].get(name, CONTRAST)
    largest_dark = SETTINGS["largest_dark"].get(name, LARGEST_DARK)
    lines, dark = line_art(parts, silhouette, contrast, largest_dark)
    patches: list[Part] = []
    for color, area in parts:
        if patches and (patches[-1].color == color).all():
            area = area | patches.pop().area
        patches.append(Part(color, area))
    return {
        "size": [round(length) for length in silhouette.bounds[2:]],
        "patches": [
            [bytes(color.astype(np.uint8)).hex(), rings]
            for color, area in patches
            if (rings := rings_of(area))
        ],
        "silhouette": rings_of(silhouette),
        "lines": encode(shapely.get_parts(lines)),
        "darks": rings_of(dark),
    }


def main(package: str, *names: str) -> None:
    icons = json.loads(Path(package, "icons.json").read_text())["icons"]
    if not names:
        wanted = {name for scene in SCENES for name in load_scene(scene).pictures}
        made = {path.stem for path in ART.glob("*.json")}
        for name in made - wanted:
            (ART / f"{name}.json").unlink()
        names = tuple(sorted(wanted - made))
    for name in names:
        if (own := OWN / f"{name}.svg").exists():
            svg = own.read_text("utf-8")
        else:
            head = f'<svg {NAMESPACES} viewBox="0 0 128 128">'
            svg = f"{head}{icons[name]['body']}</svg>".replace(" href=", " xlink:href=")
        data = json.dumps(convert(name, svg), separators=(",", ":"))
        (ART / f"{name}.json").write_text(data + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
