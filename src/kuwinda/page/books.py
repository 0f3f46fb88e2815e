"""Books: for the API, for the page's form, and for its preview."""

import base64
import io
from typing import TYPE_CHECKING, Any

from ..errors import KuwindaError
from ..limits import TABLE_BYTES, WEB_CELLS
from ..masks.shapes import SHAPES
from ..messages import Message
from ..recipes.lists import ListOf
from ..recipes.maze_needs import SHAPE_OPTIONS
from ..recipes.options import ICONS
from ..recipes.picture_values import FIGURE_NAMES
from ..recipes.recipe import ILLUSTRATED, USUAL_SIZE
from ..recipes.schema import Option, OptionTable
from ..recipes.values import Integer, Switch, Text
from . import query
from .handlers import NeedsWorker, Request, Response, as_json

if TYPE_CHECKING:
    from ..books.class_list import Pupil

PREVIEW_PAGES = 4
# The form's control for a class list. That is a request's body, so that no URL has names.
CLASS_LIST = Option("pupils", Text(TABLE_BYTES.most), "A class list, pasted from a spreadsheet.")


def book_options() -> OptionTable:
    from ..books.options import BOOK, Pictures

    class GivenPictures(query.GivenArtwork, Pictures):
        """Pictures and subjects by name, and never a file."""

    named = {
        "mask": query.Named("none", *SHAPES),
        "reveal": query.Named("none", *FIGURE_NAMES, query.OWN),
        "picture": GivenPictures(),
        **{name: query.MAZE[name].type for name in (*ICONS, "trail", "quiz", "practice")},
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


def _pupils(request: Request) -> "list[Pupil]":
    """Read the class list in a request's body, with options that cannot name a file."""
    from ..books.class_list import read_class_list

    if request.upload is None:
        return []
    return read_class_list(request.upload, Message("the class list"), book_options())


def _check_limits(cells: int) -> None:
    WEB_CELLS.check(cells, "count", Message("try fewer or smaller puzzles"))


def _make(request: Request, given: dict[str, Any], *, fills: bool = False) -> dict[str, bytes]:
    """Make the book's files, keyed by what each one's name adds to "book"."""
    from ..books import make_book

    with_cover = given.pop("cover", False)
    files = make_book(
        given,
        pupils=_pupils(request),
        with_cover=with_cover,
        check_limits=_check_limits,
        fills=fills,
    )
    return dict(files)


def _zipped(parts: dict[str, bytes]) -> Response:
    import zipfile

    from ..formats.archives import zip_member

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for part, data in parts.items():
            archive.writestr(zip_member(f"book{part or '.pdf'}"), data)
    return Response(packed.getvalue(), "application/zip", {})


def book(request: Request) -> Response:
    """Respond with the book's PDF alone, or a zip of all the book's files."""
    given = _read(request)
    if request.suffix == "zip":
        return _zipped(_make(request, given))
    if given.get("cover") or given.get("answers") == "separate":
        raise KuwindaError(
            "this book has a second file; ask for /book.zip",
            "cover" if given.get("cover") else "answers",
        )
    return Response(_make(request, given)[""], "application/pdf", {})


def _read_for_page(request: Request) -> dict[str, Any]:
    """Read the page's form. No ID can name a mask of the user's own, so its book prints none."""
    given = _read(request)
    if "cells" in dict(request.pairs):
        given["ids"] = False
    if request.upload is not None and given.keys().isdisjoint(
        {"size", "trail", *ILLUSTRATED, *SHAPE_OPTIONS}
    ):
        # A class's sheets are like the maze on screen, even if its link gave no size.
        given["size"] = book_options()["size"].parse(str(USUAL_SIZE))
    return given


def printable(request: Request) -> Response:
    """Respond with only a book's PDFs. Its JSON files would mean nothing to the page's users."""
    files = _make(request, _read_for_page(request), fills=True)
    parts = {part: data for part, data in files.items() if data[:4] == b"%PDF"}
    return _zipped(parts) if len(parts) > 1 else Response(parts[""], "application/pdf", {})


def preview(request: Request) -> Response:
    """Respond with pictures of any cover and the first pages, and count pages and pupils."""
    from ..books.contents import Book
    from ..formats.svg_paper import SvgPaper

    given = _read_for_page(request)
    has_cover = given.pop("cover", False)
    pupils = _pupils(request)
    made = Book(
        given, (), SvgPaper, pupils=pupils, fills=True, check_limits=_check_limits, is_preview=True
    )
    inside = made.inside()
    shown = inside.write(first=PREVIEW_PAGES)
    if has_cover:
        shown.insert(0, made.cover(inside))
    pictures = [f"data:image/svg+xml;base64,{base64.b64encode(page).decode()}" for page in shown]
    counts = {"pages": len(inside.pages), "pupils": len(pupils)}
    return as_json({"pictures": pictures, "has_cover": has_cover, **counts})
