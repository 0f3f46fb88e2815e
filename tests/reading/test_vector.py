"""Mazes in SVG and PDF files."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter
from reportlab.pdfgen.canvas import Canvas
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError
from kuwinda.formats.solving import solve_file
from kuwinda.limits import VECTOR_BYTES
from kuwinda.masks import rendering
from kuwinda.reading import vector

MAZE = kuwinda.generate(12, 9, seed=4).with_ends()
PAPER = '<rect width="100%" height="100%" stroke="none" fill="{}"/>'
SUFFIXES = pytest.mark.parametrize("suffix", ["svg", "pdf"])


def solved(name):
    return solve_file(name, Path(name).read_bytes(), {})


def walls_as_lines(maze):
    """As (x1, y1, x2, y2), 10 units to a cell, with the outer wall on the axes."""
    for row, column in np.argwhere(maze.to_tiles()).tolist():
        if row % 2 != column % 2:
            yield column // 2 * 10, row // 2 * 10, (column + 1) // 2 * 10, (row + 1) // 2 * 10


def svg(size='viewBox="0 0 120 90"', color="black", under=""):
    lines = "".join('<path d="M{} {}L{} {}"/>'.format(*line) for line in walls_as_lines(MAZE))
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} stroke="{color}">{under}{lines}</svg>'


def words(canvas):
    canvas.setFont("Times-Bold", 200)
    canvas.drawString(30, 600, "WM&")
    canvas.setFontSize(11)
    for top in range(50, 550, 14):
        canvas.drawString(50, top, "Find the way from the start to the finish. " * 2)


def table(canvas):
    canvas.grid(range(50, 551, 100), range(100, 700, 30))


def framed_maze(canvas):
    for inset in 20, 24, 28:
        canvas.rect(inset, inset, 595 - 2 * inset, 842 - 2 * inset)
    canvas.transform(2, 0, 0, -2, 170, 500)
    canvas.lines([*walls_as_lines(MAZE)])


def write_pdf(*pages):
    canvas = Canvas("a.pdf")
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()


@pytest.mark.slow(keep=1)
@SUFFIXES
@pytest.mark.parametrize("size", [(4, 4), (20, 15), (300, 8)])
def test_our_own_drawings_read_back(suffix, size):
    maze = kuwinda.generate(*size, seed=2).with_ends()
    maze.save(f"a.{suffix}")
    assert kuwinda.load(f"a.{suffix}") == maze


@pytest.mark.slow(keep=1)
@SUFFIXES
@pytest.mark.parametrize("grid", ["hex", "triangle", "polar"])
def test_other_grids_are_solved_on_pixels_that_are_never_wall(suffix, grid):
    kuwinda.generate(10, grid=grid, seed=2).with_ends().save(f"a.{suffix}")
    found = solved(f"a.{suffix}")
    assert found.length > 500
    assert np.asarray(found.picture.convert("L"))[tuple(found.positions.T)].min() > 60


def test_only_a_fine_maze_is_drawn_large():
    sizes = []
    for width in 20, 300:
        kuwinda.generate(width, 8, seed=1).with_ends().save("a.svg")
        sizes.append(solved("a.svg").picture.width)
    assert sizes[0] == 1400
    assert 12 < sizes[1] / 300 < 25


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    "data",
    [
        svg().encode(),
        svg('width="100%" height="100%"').encode(),
        svg('width="121px" height="91px"').encode(),
        svg(color="white", under=PAPER.format("black")).encode(),
        svg(color="red", under=PAPER.format("white")).encode(),
        svg('width="210mm" height="297mm" viewBox="-200 -200 630 891"').encode(),
        svg(color="white").encode(),
        f"\r\n<?xml version='1.0'?>\r\n{svg()}\r\n\r\n".encode("utf-8-sig"),
        svg().encode("utf-16"),
    ],
    ids=[
        "no margin",
        "no size",
        "half a margin",
        "on black",
        "red on white",
        "small on its page",
        "white on nothing",
        "BOM",
        "UTF-16",
    ],
)
@pytest.mark.filterwarnings("error")
def test_an_svg_is_read_however_it_is_sized_and_saved(data):
    Path("a.svg").write_bytes(data)
    assert np.array_equal(kuwinda.load("a.svg").passages, MAZE.passages)


def test_the_answer_is_drawn_on_the_pixels_that_the_positions_count():
    MAZE.save("a.pdf")
    Path("a.pdf").rename("download.bin")
    answer = json.loads(run("solve download.bin --json --solution-color blue -o a.png").stdout)
    assert answer["path"] == MAZE.solve().tolist()
    picture = Image.open("a.png")
    assert {picture.getpixel((x, y)) for y, x in answer["positions"]} == {(0, 0, 255)}


def test_a_book_gives_its_first_puzzle_and_not_its_title_pages_ornament():
    kuwinda.book("a.pdf", level=2, count=2, seed=1)
    with pytest.warns(UserWarning, match="^page 2 of 4 was read"):
        maze = kuwinda.load("a.pdf")
    (printed,) = re.findall(r"\d+x\d+-\S+", PdfWriter(clone_from="a.pdf").pages[1].extract_text())
    assert np.array_equal(maze.passages, kuwinda.from_id(printed).passages)


def test_words_and_tables_are_passed_over_and_a_frame_hides_no_maze():
    write_pdf(words, table, framed_maze, words)
    with pytest.warns(UserWarning, match="^page 3 of 4 was read"):
        vector.render_maze("a.pdf", Path("a.pdf").read_bytes())


def test_the_search_stops_at_its_limits(monkeypatch):
    write_pdf(table, table, framed_maze)
    monkeypatch.setattr(vector, "MOST_PAGES", 2)
    with pytest.raises(KuwindaError, match=r"no maze was found on pages 1 to 2 of a\.pdf"):
        kuwinda.load("a.pdf")
    monkeypatch.setattr(vector, "SEARCH_SECONDS", -1)
    with pytest.raises(KuwindaError, match="took over"):
        kuwinda.load("a.pdf")


def test_a_pdf_is_refused_only_if_it_needs_a_password_to_open():
    MAZE.save("a.pdf")
    for name, password in ("locked.pdf", "secret"), ("restricted.pdf", ""):
        writer = PdfWriter(clone_from="a.pdf")
        writer.encrypt(password, "owner")
        writer.write(name)
    assert "locked.pdf is encrypted" in refusal("solve locked.pdf")
    assert kuwinda.load("restricted.pdf") == MAZE


@SUFFIXES
@pytest.mark.parametrize("length", [0, 300])
def test_a_file_that_is_cut_short_is_refused(suffix, length):
    path = Path(f"a.{suffix}")
    MAZE.save(path)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(KuwindaError, match="is a damaged picture"):
        kuwinda.load(path)


def test_a_huge_file_is_refused_before_it_is_drawn():
    with pytest.raises(KuwindaError, match="bytes in an SVG or a PDF"):
        solve_file("a.pdf", b"%PDF".ljust(VECTOR_BYTES.most + 1), {})


def test_a_pdf_that_hangs_the_renderer_is_given_up(monkeypatch):
    def forms_within_forms(canvas):
        for depth in range(12):
            canvas.beginForm(f"form{depth}")
            canvas.rect(0, 0, 595, 842, fill=True)
            for _ in range(9 if depth else 0):
                canvas.doForm(f"form{depth - 1}")
            canvas.endForm()
        canvas.doForm("form11")

    write_pdf(forms_within_forms)
    monkeypatch.setattr(rendering, "SECONDS", 1)
    with pytest.raises(KuwindaError, match=r"took over 1 seconds|too large to draw"):
        kuwinda.load("a.pdf")


def test_an_uploaded_svg_opens_no_file(client):
    Image.new("RGB", (9, 9), "lime").save("lime.png")
    drawing = svg(under=f'<image href="{Path("lime.png").absolute()}" width="9" height="9"/>')
    warning = client.post("/page/solved", content=drawing).json()["warning"]
    assert "links to other pictures" in warning["en"]
    picture = Image.open(io.BytesIO(client.post("/page/rendered.png", content=drawing).content))
    assert not (np.asarray(picture.convert("RGB")) == (0, 255, 0)).all(axis=2).any()


@pytest.mark.parametrize(
    "size",
    [
        'viewBox="0 0 12 9"',
        'viewBox="0 0 12 9" width="100%"',
        'viewBox="-.3 -.3 12.45 9.45"',
        'width="12.4" height="9.4"',
    ],
)
def test_an_svg_with_one_unit_to_a_cell_keeps_its_right_and_bottom_walls(size):
    Path("a.svg").write_text(svg(size).replace("<path", '<path transform="scale(.1)"'))
    assert np.array_equal(kuwinda.load("a.svg").passages, MAZE.passages)


@pytest.mark.parametrize(
    "stroke", ["light-dark(rgb(0, 0, 0), var(--dark, #fff))", "var(--ink)", "var(--none, black)"]
)
def test_strokes_in_the_colours_that_draw_io_writes_are_drawn(stroke):
    maze = kuwinda.generate(8, seed=1).with_ends()
    maze.save("plain.svg")
    text = Path("plain.svg").read_text().replace("<desc>", "<style>svg{--ink: #000}</style><desc>")
    assert 'stroke="#000000"' in text
    Path("a.svg").write_text(text.replace('stroke="#000000"', f'style="stroke: {stroke}"'))
    assert kuwinda.load("a.svg") == maze


@pytest.mark.parametrize("is_squared", [False, True])
def test_a_finely_ruled_page_is_refused_without_a_search(is_squared):
    page = Canvas("ruled.pdf")
    page.lines([(20, y, 570, y) for y in range(20, 821, 2)])
    page.lines([(x, 20, x, 820) for x in range(20, 571 * is_squared, 2)])
    page.save()
    with pytest.raises(kuwinda.KuwindaError, match="only ruled lines"):
        kuwinda.load("ruled.pdf")
