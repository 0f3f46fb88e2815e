"""What the page builds its controls from: the options, and small pictures of their choices."""

import io
from importlib.util import find_spec

import numpy as np

from ..drawing.layers import Layer
from ..drawing.look import make_look
from ..drawing.scene import Frame, Scene
from ..drawing.strokes import Strokes
from ..formats import FORMATS, svg
from ..masks.emoji import ICONS
from ..recipes.options import FIGURES, LOOK
from ..recipes.recipe import make_recipe
from ..recipes.schema import Option, option_table
from ..recipes.values import Choice
from . import query
from .books import book_options
from .handlers import Request, Response, as_json

SAMPLES = option_table(query.MAZE["mask"], Option("icon", Choice(*ICONS), "A built-in icon."))
KEPT = {"Cache-Control": "max-age=3600"}


def options(request: Request) -> Response:
    from ..books.options import BOOK_ONLY

    book = book_options()
    names = [name for name in (*BOOK_ONLY, "cover") if name != "section_openers"]
    return as_json(
        {
            "maze": query.describe(query.MAZE),
            "look": [*query.without_files(LOOK)],
            "book": query.describe({name: book[name] for name in names}),
            "masks": query.LINK_MASKS,
            "figures": FIGURES,
            "round_grids": query.ROUND_GRIDS,
            "tiled_grids": query.TILED_GRIDS,
            "formats": {
                suffix: {
                    "options": format.options,
                    "tiled": format.tiled,
                    "ready": all(map(find_spec, format.needs)),
                }
                for suffix, format in FORMATS.items()
            },
        }
    )


def sample(request: Request) -> Response:
    """A shape's silhouette, or an icon."""
    given = query.read(SAMPLES, request.pairs)
    if "mask" in given:
        from PIL import Image

        cells = make_recipe(96, mask=given["mask"]).outline
        assert cells is not None
        file = io.BytesIO()
        Image.fromarray(np.where(cells, 60, 255).astype(np.uint8)).save(file, "PNG")
        return Response(file.getvalue(), "image/png", {**KEPT})
    from ..drawing.icons import load_icon

    outlines, look = load_icon(ICONS[given.get("icon", "mouse")], "icon"), make_look({})
    assert isinstance(outlines, list)
    layer = Layer("icon", [Strokes.through(outlines)], look.wall_color, fill="nonzero")
    picture = svg.document(Scene(Frame(48, 48, 24, 24), 46, [layer]), None, look)
    return Response(b"".join(picture), "image/svg+xml", {**KEPT})
