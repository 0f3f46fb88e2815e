"""The table of formats.

A format's module has `write(layout, look)`, which yields bytes. It may also have
`check(grid, look)` to refuse early, and `companions(look)` for files that go beside the main one,
with `is_unchanged(data, look)` to tell whether such a file may be replaced.
"""

from importlib import import_module
from typing import Any, NamedTuple

from ..recipes.options import ACTIVITIES
from ..recipes.themes import COLORS


class Format(NamedTuple):
    module: str
    media_type: str
    options: tuple[str, ...] = ()  # those of `LOOK` that it uses, apart from `solution`
    vector: bool = False
    tiled: bool = False  # holds only grids that are arrays of tiles
    exact_walls: bool = False  # draws walls at `wall_width`, which must leave room in a cell
    cost: int = 1  # how many times longer a cell takes to write than in SVG
    needs: tuple[str, ...] = ()  # packages that only an extra installs

    def code(self) -> Any:
        return import_module(f".{self.module}", __name__)


BADGES = ("start_icon", "finish_icon", "color_icons", "labels")
CONTENTS = (*BADGES, "caption", "backdrop", "language", "distances", *ACTIVITIES)
STYLING = ("style", "outline", "theme", *CONTENTS, *COLORS)
PICTURE = ("cell_size", "wall_width", "margin", *STYLING)
PAGE = ("page", "page_margin", "landscape", "title", "font")
SOLID_PACKAGES = ("manifold3d", "trimesh")
BUILT = ("cell_size", "wall_width", "style", "outline", "marble")
SOLID = (*BUILT, "wall_height")
MODEL = (*SOLID, "keys", "theme", *COLORS)
MAP = ("corridor", "keys", "tileset", "wall_color", "background")

FORMATS = {
    "svg": Format("svg", "image/svg+xml", PICTURE, vector=True, exact_walls=True),
    "png": Format("png", "image/png", (*PICTURE, "dpi", "font"), exact_walls=True),
    "pdf": Format(
        "pdf", "application/pdf", ("cell_size", "wall_width", *STYLING, *PAGE), vector=True
    ),
    "html": Format("html", "text/html; charset=utf-8", (*STYLING, "title"), vector=True, cost=4),
    "txt": Format("text", "text/plain; charset=utf-8", ("ascii",)),
    "json": Format("json", "application/json", (*ACTIVITIES,)),
    "dxf": Format(
        "dxf",
        "image/vnd.dxf",
        (*BUILT, "base_plate", "cut_passages"),
        vector=True,
        exact_walls=True,
        cost=30,
    ),
    "csv": Format("csv", "text/csv", ("corridor",), tiled=True),
    "npy": Format("npy", "application/octet-stream", ("corridor",), tiled=True),
    "tmx": Format("tmx", "application/xml", MAP, tiled=True),
    "tmj": Format("tmj", "application/json", MAP, tiled=True),
    "stl": Format("stl", "model/stl", SOLID, cost=1000, needs=SOLID_PACKAGES),
    "glb": Format("glb", "model/gltf-binary", MODEL, cost=1000, needs=SOLID_PACKAGES),
}
