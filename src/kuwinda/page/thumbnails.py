"""Small pictures of the page's choices and kinds of maze. Each is drawn once."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from ..drawing.compose import Drawing, Frame, make_drawing
from ..drawing.layers import Layer
from ..drawing.look import make_look
from ..drawing.strokes import Strokes
from ..errors import KuwindaError
from ..formats import svg
from ..masks.emoji import ICONS
from ..masks.shapes import SHAPES, BuiltIn
from ..masks.subjects import PICTURES
from ..messages import quoted
from ..recipes.logic import LOGICS
from ..recipes.recipe import make_recipe
from ..recipes.scenes import SCENES
from . import handlers, query
from .handlers import Request, Response
from .kinds import KINDS, Kind

GRID_SIZES = {"polar": {"width": 3}, "cube": {"width": 2}, "triangle": {"width": 9, "height": 5}}

# For each option whose choices are shown as mazes, the options of a choice's maze.
MAZES: dict[str, Callable[[str], dict[str, Any]]] = {
    "grid": lambda grid: GRID_SIZES.get(grid, {"width": 5}),
    "outline": lambda _: {"mask": "heart", "width": 9, "wall_width": 3},
    "bias": lambda bias: {"width": 14, "wall_width": 5, "bias_strength": 1 if bias else ""},
    "style": lambda _: {"width": 4, "height": 3},
    "theme": lambda _: {"width": 5, "height": 3, "solution": True, "wall_width": 3},
}


def _maze(options: dict[str, Any]) -> Response:
    pairs = {"seed": 7, "margin": 4, **options}.items()
    return handlers.file(Request([(name, str(value)) for name, value in pairs]))


def _kind(kind: Kind) -> Response:
    """A whole worksheet would be too small to read, so its tile is the first question, close up."""
    options = kind.values | kind.tile
    if "scene" in options:
        return _scene(options["scene"])
    if "logic" in options:
        return _logic(options["logic"])
    if "photo" in options:
        return _portrait()
    if "practice" not in options:
        return _maze(options)
    pairs = [(name, str(value)) for name, value in {"seed": 7, **options}.items()]
    layout, _, output = handlers.requested_maze(Request(pairs), 1)
    drawing = make_drawing(layout, output.look)
    picture = drawing.linework and drawing.linework.illustration
    assert picture and layout.ends
    start = layout.grid.place_of(layout.ends[0])
    plates = [picture.boxes[start], *(s for way, s in picture.signs.items() if way[0] == start)]
    corners = np.array([p.centre + side * p.size / 2 for p in plates for side in (-1, 1)])
    points = drawing.cell * np.column_stack([corners.real, corners.imag])
    side = round(1.1 * np.ptp(points, axis=0).max())
    left, top = (side - points.min(axis=0) - points.max(axis=0)) / 2
    close_up = drawing._replace(frame=Frame(side, side, left, top))
    return Response(b"".join(svg.document(close_up, None, output.look)), "image/svg+xml", {})


def _logic(rule: str) -> Response:
    """The maze alone, since its key and its caption would be too small to read."""
    from ..drawing.logic.board import MARGIN

    pairs = [("logic", rule), ("level", "1"), ("seed", "7")]
    layout, _, output = handlers.requested_maze(Request(pairs), 1)
    drawing = make_drawing(layout, output.look)
    side, corner = round(drawing.cell * layout.grid.width), -drawing.cell * MARGIN
    close_up = drawing._replace(frame=Frame(side, side, corner.real, corner.imag))
    return Response(b"".join(svg.document(close_up, None, output.look)), "image/svg+xml", {})


def _portrait() -> Response:
    """The maze of a head and shoulders."""
    from ..drawing.bitmaps import Bitmap

    down, across = np.mgrid[0:1:64j, -0.6:0.6:76j]
    is_dark = (np.hypot(across, down - 0.36) < 0.25) | (np.hypot(across, down - 1.1) < 0.46)
    photo = Bitmap(np.where(is_dark, 0, 255).astype(np.uint8)[..., None]).png()
    return handlers.file(
        Request([("photo", query.OWN), ("width", "14"), ("seed", "7")], upload=photo)
    )


def _silhouette(shape: str) -> Response:
    from ..drawing.bitmaps import Bitmap

    cells = make_recipe(96, mask=BuiltIn(shape)).unjoined
    assert cells is not None
    picture = Bitmap(np.where(cells, 60, 255).astype(np.uint8)[..., None])
    return Response(picture.png(), "image/png", {})


def _icon(name: str) -> Response:
    from ..drawing.icons import load_icon

    outlines, look = load_icon(ICONS[name], "icon"), make_look({})
    assert isinstance(outlines, list)
    layer = Layer("icon", [Strokes.through(outlines)], look.wall_color, fill="nonzero")
    picture = svg.document(Drawing(Frame(48, 48, 24, 24), 46, [layer]), None, look)
    return Response(b"".join(picture), "image/svg+xml", {})


def _picture(name: str) -> Response:
    from ..drawing.art import icon_layers
    from ..masks.art import load_art

    drawing = Drawing(Frame(48, 48, 24, 24), 46, icon_layers(load_art(name), 0j, 1))
    return Response(b"".join(svg.document(drawing, None, make_look({}))), "image/svg+xml", {})


def _scene(name: str, is_ink: bool = False) -> Response:
    """A whole page is hundreds of kilobytes, so a scene's tile has one hero by one path."""
    from ..drawing.scenes.figures import load_figure
    from ..drawing.scenes.scene import load_scene

    scene, look = load_scene(name), make_look({})
    hero, black, white = (
        load_figure(scene.stories[0].hero.picture),
        look.wall_color,
        look.background,
    )
    across = np.linspace(-0.8, 0.8, 17)
    hill = across + 1j * (0.06 * np.sin(5 * across) - 0.25)
    path = [Strokes.through([across + 1j * (0.38 + 0.1 * np.sin(7 * across))])]
    sky, ground = (
        [Strokes.through([np.append(hill, [0.8 + edge, -0.8 + edge])])] for edge in (-0.6j, 0.6j)
    )
    layers = [
        Layer("sky", sky, white if is_ink else scene.sky[0], fill="nonzero"),
        Layer("ground", ground, white if is_ink else scene.ground[0], fill="nonzero"),
        Layer("edge", path, black if is_ink else scene.path[1], 11),
        Layer("path", path, white if is_ink else scene.path[0], 8),
    ]
    if is_ink:
        layers += [
            Layer("art", [hero.silhouette], white, fill="nonzero"),
            Layer("art", [hero.silhouette, hero.lines], black, 1),
            Layer("art", [hero.darks], black, fill="evenodd"),
        ]
    else:
        layers += (Layer("art", [shape], color, fill="evenodd") for color, shape in hero.patches)
    drawing = Drawing(Frame(62, 48, 31, 24), 40, layers)
    return Response(b"".join(svg.document(drawing, None, look)), "image/svg+xml", {})


def _choices(option: str) -> list[str]:
    row = query.MAZE[option]
    return [*getattr(row.type, "choices", ()), *[""] * (row.default is None)]


# Each thumbnail's name, with the function that draws it and that function's argument.
THUMBNAILS: dict[str, tuple[Callable[[Any], Response], Any]] = {
    **{f"shape-{name}": (_picture, name) for name in PICTURES},  # which `reveal` takes too
    **{f"shape-{name}": (_silhouette, name) for name in SHAPES},
    **{f"icon-{name}": (_icon, name) for name in ICONS},
    **{f"picture-{name}": (_picture, name) for name in PICTURES},
    **{f"scene-{name}": (_scene, name) for name in SCENES},
    **{f"logic-{name}": (_logic, name) for name in LOGICS},
    "to-color": (partial(_scene, is_ink=True), KINDS["scene"].values["scene"]),
    **{f"kind-{name}": (_kind, kind) for name, kind in KINDS.items()},
    **{
        f"{option}-{choice}": (_maze, {option: choice, **others(choice)})
        for option, others in MAZES.items()
        for choice in _choices(option)
    },
}

# The options that are chosen from pictures, each with what its thumbnails' names begin with.
PREFIXES = {
    **{name: name for name in (*MAZES, "picture", "scene", "logic")},
    **{name: "shape" for name, row in query.MAZE.items() if isinstance(row.type, query.Named)},
    **{name: "icon" for name, row in query.MAZE.items() if row.type.name == "icon"},
}
PICKERS = {
    name: {"prefix": prefix, "shows_none": f"{prefix}-" in THUMBNAILS}
    for name, prefix in PREFIXES.items()
}


@cache
def _drawn(name: str) -> Response:
    draw, argument = THUMBNAILS[name]
    return draw(argument)


def thumbnail(request: Request) -> Response:
    name = dict(request.pairs).get("name", "")
    if name not in THUMBNAILS:
        raise KuwindaError("there is no picture named {name}", "name", name=quoted(name))
    return _drawn(name)._replace(headers={"Cache-Control": "max-age=3600"})
