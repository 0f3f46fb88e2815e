"""The page's sheets and previews show what its PDFs do, as resvg and PDFium read them."""

import base64
import contextvars
import io
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import paging
import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageFilter

import kuwinda
from kuwinda.books import puzzles
from kuwinda.books.contents import Book
from kuwinda.drawing.bitmaps import Bitmap
from kuwinda.errors import collecting_warnings, warn
from kuwinda.fonts import FONTS
from kuwinda.formats.svg_paper import SvgPaper
from kuwinda.masks.drawn import Drawn
from kuwinda.page import books, carving, handlers, query, sheets
from kuwinda.recipes.lengths import PageSize
from kuwinda.system import progress

PLAIN = {"width": "12", "height": "9", "seed": "7"}
ICON = Bitmap(np.asarray(Image.new("RGBA", (30, 20), "purple"))).address()


def request(**options):
    return handlers.Request([*options.items()])


def assert_same_picture(svg, page):
    expected = page.render(scale=96 / 72).to_pil().convert("RGB")
    fonts = [str(path) for path in FONTS.glob("*Sans*.ttf")]
    data = resvg_py.svg_to_bytes(
        svg_string=svg, font_files=fonts, skip_system_fonts=True, background="white", dpi=96
    )
    found = Image.open(io.BytesIO(bytes(data))).convert("RGB")
    assert found.size == pytest.approx(expected.size, abs=1)
    one, other = (
        np.asarray(
            image.crop((0, 0, found.width - 2, found.height - 2)).filter(
                ImageFilter.GaussianBlur(3)
            ),
            int,
        )
        for image in (found, expected)
    )
    assert abs(one - other).max() < 64


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    "options",
    [
        {"title": "<b>Tom & Jo</b>", "name_line": "true", "solution": "true"},
        {"grid": "hex", "labels": "true", "caption": "Find it", "theme": "ocean"},
        {"start_icon": ICON, "finish_icon": "cheese", "landscape": "true"},
        {"title": "שלום עולם"},
    ],
)
def test_a_sheet_is_the_same_as_svg_and_as_pdf(client, options):
    sheet = client.get("/page/sheet", params=PLAIN | options).json()
    (page,) = pypdfium2.PdfDocument(client.get("/page/sheet.pdf", params=PLAIN | options).content)
    assert (sheet["width"], sheet["height"]) == pytest.approx(page.get_size())
    assert sheet["warning"] is None
    assert "style" not in re.sub(r'href="[^"]*"', "", sheet["svg"])
    assert options.get("title", "") in "".join(ElementTree.fromstring(sheet["svg"]).itertext())
    assert_same_picture(sheet["svg"], page)


def test_a_plain_sheet_is_the_pdf_of_the_api(client):
    options = PLAIN | {"title": "Hello", "level": "2"}
    sheet, pdf = (client.get(path, params=options) for path in ("/page/sheet.pdf", "/maze.pdf"))
    assert sheet.content == pdf.content


def test_a_words_arrows_are_larger_than_in_the_api(client):
    options = {"mask_text": "Amani", "width": "90", "seed": "1", "ends_rule": "auto"}

    def arrow_size(path):
        (page,) = pypdfium2.PdfDocument(client.get(path, params=options).content)
        pixels = np.asarray(page.render(scale=2).to_pil().convert("RGB"), int)
        return np.count_nonzero(np.ptp(pixels, axis=2) > 50)

    assert arrow_size("/page/sheet.pdf") > 4 * arrow_size("/maze.pdf") > 0


def test_a_sheet_warns_of_small_cells(client):
    sheet = client.get("/page/sheet?width=80&seed=1").json()
    assert "too small for a pencil" in sheet["warning"]["en"]


def test_a_sheet_with_no_text_needs_no_fonts_or_pdf_code():
    script = (
        "import sys; from kuwinda.page import sheets, handlers;"
        "sheets.sheet(handlers.Request([('level', '1')]));"
        "print(*{'reportlab', 'PIL', 'pypdfium2', 'uharfbuzz', 'fontTools'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == []


def test_a_maze_is_carved_once_and_warns_each_time(monkeypatch):
    carved, carve = [], carving.carve

    def spy(recipe):
        carved.append(recipe.seed)
        warn("a warning")
        return carve(recipe)

    monkeypatch.setattr(carving, "carve", spy)
    for handler, seed in (handlers.board, "901"), (sheets.sheet, "901"), (sheets.sheet, "902"):
        with collecting_warnings() as warnings:
            handler(request(width="5", seed=seed))
        assert [*map(str, warnings)] == ["a warning"]
    assert carved == [901, 902]


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    "options",
    [
        {"count": "2", "level": "1..2", "name_line": "true", "title": "Mazes"},
        {"mask_text": "Alexander,Bo", "binding": "true"},
        {"scene": "sea", "count": "2", "level": "1", "bleed": "true", "swap": "1", "cover": "true"},
        {"count": "60", "size": "4x4", "answers_per_page": "1", "cover": "true"},
        {"count": "6", "size": "3x3", "level": "1", "cover": "true"},  # which has repeats
    ],
)
def test_a_preview_shows_the_books_pages(options):
    asked = request(seed="3", **options)
    with collecting_warnings():
        assert_shows_its_book(json.loads(books.preview(asked).body), asked)


def assert_shows_its_book(preview, asked):
    with collecting_warnings():
        files = books._make(asked, books._read_for_page(asked), fills=True)
    inside = pypdfium2.PdfDocument(files[""])
    cover = pypdfium2.PdfDocument(files["-cover.pdf"]) if preview["has_cover"] else []
    assert preview["pages"] == len(inside)
    for address, page in zip(preview["pictures"], [*cover, *[*inside][:4]], strict=True):
        data = address.removeprefix("data:image/svg+xml;base64,")
        assert_same_picture(base64.b64decode(data).decode(), page)


CLASS = "\n".join(f"Pupil {letter}" for letter in "ABCDEFGHIJKL").encode()


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    ("options", "pupils", "carved"),
    [
        ({"count": "12", "level": "2"}, None, 3),  # after a title page
        ({"size": "9x7"}, CLASS, 4),
        ({"level": "1", "count": "2", "per_page": "2", "size": "7x7"}, CLASS, 8),
        ({"count": "20", "level": "1..5", "binding": "true"}, None, 2),
        ({"count": "12", "level": "1..2", "cover": "true", "keys": "1"}, None, 4),
        ({"count": "9", "difficulty": "hard", "size": "8x8"}, None, 3 * puzzles.CANDIDATES),
        ({"count": "9", "size": "8x8"}, None, 9),  # whose labels rank them all
    ],
    ids=["level", "class", "pairs", "bound", "cover", "difficulty", "ranked"],
)
def test_a_preview_carves_only_what_its_pages_need(monkeypatch, options, pupils, carved):
    seeds, carve, carve_stack = [], puzzles.carve, puzzles.carve_stack
    monkeypatch.setattr(puzzles, "carve", lambda made: seeds.append(made.seed) or carve(made))
    monkeypatch.setattr(
        puzzles,
        "carve_stack",
        lambda made, some, stack: seeds.extend(some) or carve_stack(made, some, stack),
    )
    asked = request(seed="3", **options)._replace(upload=pupils)
    with collecting_warnings():
        preview = json.loads(books.preview(asked).body)
    assert len(shown := {*seeds}) == len(seeds) == carved
    if pupils or not options.keys() & {"level", "difficulty"}:
        return assert_shows_its_book(preview, asked)
    seeds.clear()  # the book sorts these, so they may be on other pages
    with collecting_warnings():
        files = books._make(asked, books._read_for_page(asked), fills=True)
    assert shown < {*seeds} and preview["pages"] == len(pypdfium2.PdfDocument(files[""]))


@pytest.mark.parametrize("options", [{"level": "1..2"}, {"difficulty": "hard"}])
def test_the_pages_book_is_sorted_as_the_apis_is(options):
    asked = request(seed="5", count="6", size="8x8", **options)
    ours, theirs = (
        [*map(paging.text, paging.pages(make(asked).body))]
        for make in (books.printable, books.book)
    )
    assert ours == theirs and "8x8-" in ours[1]


@pytest.mark.parametrize(
    "maze",
    [
        {"width": 24, "height": 18},
        {"width": 11, "height": 9, "level": 3, "grid": "hex"},
        {"width": 16, "level": 2, "mask": "heart"},
        {"width": 6, "grid": "polar"},
        {"level": 1, "mask": "star"},
    ],
)
def test_a_pupils_maze_has_the_size_of_the_one_on_screen(maze):
    given = {name: value for name, value in maze.items() if name not in ("width", "height")}
    if "width" in maze:
        given["size"] = "x".join(str(maze[side]) for side in ("width", "height") if side in maze)
    pupils = books._pupils(request()._replace(upload=b"Amani\nZawadi"))
    with collecting_warnings() as warnings:
        book = Book(given, (), SvgPaper, pupils=pupils, fills=True, check_limits=None)
    shown = kuwinda.generate(**maze)
    found = [section.puzzles[0].layout.passages.shape for section in book.sections]
    assert found == [shown.passages.shape] * 2 and not warnings


def test_a_pupils_maze_is_as_large_as_that_of_a_link_with_no_size():
    asked = request(level="1", seed="1")._replace(upload=b"Amani")
    given, pupils = books._read_for_page(asked), books._pupils(asked)
    book = Book(given, (), SvgPaper, pupils=pupils, fills=True, check_limits=None)
    assert book.sections[0].puzzles[0].layout.passages.shape == (20, 20)


def test_a_pupils_maze_that_has_no_size_grows_with_the_level():
    pupils = books._pupils(request()._replace(upload=b"Name,Level\nAmani,1\nZawadi,4"))
    book = Book({"trail": "{name}"}, (), SvgPaper, pupils=pupils, fills=True, check_limits=None)
    first, second = (section.puzzles[0].grid.count for section in book.sections)
    assert first < 100 < second


@pytest.mark.parametrize("pupils", [None, b"Amani\nZawadi\nBaraka"])
@pytest.mark.parametrize("answers", ["back", "separate", "none"])
def test_a_books_progress_rises_once_from_start_to_end(answers, pupils):
    told, context = [], contextvars.copy_context()
    context.run(progress.report_to, lambda *counts: told.append(counts))
    asked = request(count="3", level="1..2", size="6x6", answers=answers, cover="true")
    context.run(books.printable, asked._replace(upload=pupils))
    done, totals = zip(*told, strict=True)
    assert len({*totals}) == 1 and [*done] == sorted({*done}) and done[-1] == totals[0]
    assert done[0] < totals[0] / 3


def test_a_graded_book_of_ones_own_picture_grows_with_its_level():
    cells = query.write_cells(Drawn(np.hypot(*np.ogrid[-60:60, -60:60]) < 58))
    given = books._read_for_page(request(cells=cells, level="1..5", count="5", seed="1"))
    totals = []
    book = Book(given, (), SvgPaper, fills=True, check_limits=totals.append)
    widths = [puzzle.layout.grid.width for puzzle in book.sections[0].puzzles]
    assert widths == sorted(widths)
    assert 1.5 * widths[0] < widths[-1] < 45
    books._check_limits(20 * totals[0])  # a hundred of them are not refused


@pytest.mark.parametrize(
    "text",
    [
        "US Letter",
        "us-letter",
        '8.5" x 11"',
        "8.5” × 11”",
        "8.5″x11″",
        "8.5 by 11 inches",
        "8,5 x 11",
    ],
)
def test_letter_paper_is_known_however_it_is_typed(text):
    assert PageSize().check(text) == (612, 792)


def test_other_papers_are_known_by_name():
    assert PageSize().check("Legal") == (612, 1008)
    assert PageSize().check("A 4") == PageSize().check("210x297mm")
