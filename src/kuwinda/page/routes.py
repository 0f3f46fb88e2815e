"""The table of routes, and the wording of refusals. The server and the hosted page share them."""

from typing import NamedTuple

from ..formats import FORMATS
from ..messages import Message
from . import books, controls, handlers, needs, query, sheets, sizing, solving, thumbnails
from .handlers import Handler, Request, Response, as_json
from .wording import Parameters, for_page


class Route(NamedTuple):
    handler: Handler
    suffix: str = "svg"
    takes_upload: bool = False
    is_background: bool = False  # such requests together hold at most one of the server's workers


def _joined_tileset(request: Request) -> Response:
    """A map names its picture with no query, so the name alone must choose the tiles."""
    pairs = [pair for pair in request.pairs if pair[0] != "tileset"]
    return handlers.tileset(request._replace(pairs=[*pairs, ("tileset", "joined")]))


def _svg_to_paint(request: Request) -> Response:
    """Check a PNG's options, and respond with the SVG from which a browser can paint it."""
    query.read(query.MAZE, request.pairs)
    return handlers.file(request._replace(pairs=[p for p in request.pairs if p[0] != "dpi"]))


ROUTES = {
    **{f"maze.{suffix}": Route(handlers.file, suffix, takes_upload=True) for suffix in FORMATS},
    "maze-tiles.png": Route(handlers.tileset),
    "maze-joined.png": Route(_joined_tileset),
    "book.pdf": Route(books.book, "pdf", takes_upload=True),
    "book.zip": Route(books.book, "zip", takes_upload=True),
    "page/board": Route(handlers.board, takes_upload=True),
    "page/book": Route(books.printable, takes_upload=True, is_background=True),
    "page/book-preview": Route(books.preview, takes_upload=True, is_background=True),
    "page/fit": Route(sizing.fit, takes_upload=True),
    "page/mask": Route(handlers.mask, takes_upload=True),
    "page/needs": Route(needs.needs),
    "page/options": Route(controls.options),
    "page/rendered.png": Route(solving.rendered, takes_upload=True),
    "page/search": Route(handlers.search),
    "page/sheet": Route(sheets.sheet, takes_upload=True),
    "page/sheet.pdf": Route(sheets.sheet_pdf, takes_upload=True),
    "page/solved": Route(solving.solved, takes_upload=True),
    "page/solved.png": Route(solving.solved_picture, takes_upload=True),
    "page/steps": Route(handlers.steps),
    "page/svg-to-paint": Route(_svg_to_paint, takes_upload=True),
    "page/thumbnail": Route(thumbnails.thumbnail),
    "page/view": Route(handlers.view, takes_upload=True),
}


def refusal(message: Message, option: str | None = None) -> Response:
    """Word a refusal in the API's terms and in the page's, and name the option at fault."""
    return as_json(
        {"error": Parameters().word(message), "option": option, "page": for_page(message)}
    )
