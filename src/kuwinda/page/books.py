"""Books: for the API, for the page's form, and for its preview."""

import io
import zipfile
from typing import Any

from ..errors import KuwindaError
from ..formats.archives import zip_member
from ..limits import WEB_CELLS
from ..masks.shapes import SHAPES
from ..messages import Message
from ..recipes.lists import ListOf
from ..recipes.schema import Option, OptionTable
from ..recipes.values import Integer, Switch
from . import query
from .handlers import NeedsWorker, Request, Response, as_json

PREVIEW_PAGES = 4
PREVIEW_PIXELS = 420  # along a page's longer side


def book_options() -> OptionTable:
    from ..books.options import BOOK

    named = {
        "mask": query.Named("none", *SHAPES),
        "reveal": query.Named("none", *SHAPES, query.OWN),
        "start_icon": query.GivenIcon(),
        "finish_icon": query.GivenIcon(),
    }
    return {
        **query.without_files(BOOK),
        **{name: BOOK[name]._replace(type=ListOf(item)) for name, item in named.items()},
        "count": BOOK["count"]._replace(type=Integer(1, 1000)),
        "cells": query.MAZE["cells"],
        "cover": Option("cover", Switch(), "Add a cover.", False),
    }


def _read(request: Request) -> dict[str, Any]:
    if request.quick_only:
        raise NeedsWorker
    given = query.read(book_options(), request.pairs)
    own = [given.pop("cells")] if "cells" in given else []
    if query.OWN in given.get("reveal", ()):
        given["reveal"] = [query.own_figure(own) if n == query.OWN else n for n in given["reveal"]]
    elif own:
        given["mask"] = own
    return given


def _make(given: dict[str, Any], *, fills: bool = False) -> dict[str, bytes]:
    """Make the book's files, keyed by what each one's name adds to "book"."""
    from ..books import make_book

    def check_limits(cells: int) -> None:
        WEB_CELLS.check(cells, "count", Message("try fewer or smaller puzzles"))

    with_cover = given.pop("cover", False)
    return dict(make_book(given, with_cover=with_cover, check_limits=check_limits, fills=fills))


def _zipped(parts: dict[str, bytes]) -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for part, data in parts.items():
            archive.writestr(zip_member(f"book{part or '.pdf'}"), data)
    return Response(packed.getvalue(), "application/zip", {})


def book(request: Request) -> Response:
    """Respond with the book's PDF alone, or a zip of all the book's files."""
    given = _read(request)
    if request.suffix == "zip":
        return _zipped(_make(given))
    if given.get("cover") or given.get("answers") == "separate":
        raise KuwindaError(
            "this book has a second file; ask for /book.zip",
            "cover" if given.get("cover") else "answers",
        )
    return Response(_make(given)[""], "application/pdf", {})


def _to_print(request: Request) -> dict[str, bytes]:
    """Make only a book's PDFs. Its JSON files would mean nothing to the page's users."""
    given = _read(request)
    if "cells" in dict(request.pairs):
        given["ids"] = False
    return {part: data for part, data in _make(given, fills=True).items() if data[:4] == b"%PDF"}


def printable(request: Request) -> Response:
    parts = _to_print(request)
    return _zipped(parts) if len(parts) > 1 else Response(parts[""], "application/pdf", {})


def preview(request: Request) -> Response:
    """Respond with pictures of any cover and the first pages, and the number of pages."""
    import pypdfium2

    from ..books import COVER
    from ..drawing.icons import png_address

    parts = _to_print(request)
    inside = pypdfium2.PdfDocument(parts[""])
    pages = [inside[number] for number in range(min(PREVIEW_PAGES, len(inside)))]
    if COVER in parts:
        pages = [*pypdfium2.PdfDocument(parts[COVER]), *pages]
    pictures = [
        png_address(page.render(PREVIEW_PIXELS / max(page.get_size())).to_pil()) for page in pages
    ]
    return as_json({"pictures": pictures, "pages": len(inside), "has_cover": COVER in parts})
