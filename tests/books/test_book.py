import re
from pathlib import Path

import numpy as np
import pypdf
import pytest
import readback
from paging import margins, mazes, pages, text
from PIL import Image, ImageDraw, ImageFont, ImageOps, features
from readback import pairs, written
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError
from kuwinda.books.binding import inside_margin, warn_if_unprintable
from kuwinda.fonts import FONTS


@pytest.mark.parametrize(
    ("look", "size"),
    [
        ({}, (595.3, 841.9)),
        ({"page": "Letter", "landscape": True}, (792, 612)),
        ({"page": "6x9"}, (432, 648)),
        ({"page": "100 x 150 mm"}, (283.5, 425.2)),
    ],
)
def test_a_sheet_has_its_size_and_the_maze_reaches_the_margins(look, size):
    (page,) = pages(written(kuwinda.generate(20, seed=1, mask="heart"), "pdf", **look))
    assert page.get_size() == pytest.approx(size, abs=0.1)
    assert margins(page).min() == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    "title",
    [
        "Ng'ombe na mzingile",
        "Été à Łódź",
        "Λαβύρινθος",
        "Лабиринт",
        "<b>A & B</b> (1\\2)",
        "long words " * 27,
        "W" * 200,
    ],
)
def test_a_title_is_printed_whole_within_the_margins(title):
    (page,) = pages(written(kuwinda.generate(5), "pdf", title=title, page="a5"))
    assert "".join(text(page).split()) == "".join(title.split())
    assert margins(page).min() >= 0.495


def test_a_missing_character_is_refused_until_a_font_has_it():
    with pytest.raises(KuwindaError, match="has no '⏰'"):
        written(kuwinda.generate(5), "pdf", title="⏰")
    for title, font in ("⏰", FONTS / "NotoEmoji-Bold.ttf"), ("♞ 5 − 2 ≤ √9", None):
        (page,) = pages(written(kuwinda.generate(5), "pdf", title=title, font=font))
        assert text(page) == title


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_each_puzzle_is_its_id_and_each_answer_solves_its_puzzle(per_page):
    kuwinda.book(
        "book.pdf",
        count=7,
        size="8x9..12x13",
        grid="square,hex,triangle,polar",
        mask=["none", "none", "circle"],
        per_page=per_page,
        seed=1,
    )
    puzzles, seen = mazes(), {"puzzle": [], "answer": []}
    for page in pages()[1:]:
        kind = "answer" if "Answers" in text(page) else "puzzle"
        for index, number in enumerate(map(int, re.findall(r"Maze (\d+)", text(page)))):
            maze = puzzles[number - 1]
            assert readback.open_pairs(maze, readback.pdf_probe(page, index)) == pairs(maze)
            is_red, path = readback.pdf_probe(page, index, readback.reddish), maze.solve().tolist()
            red = [edge for edge in pairs(maze) if is_red(readback.side_middle(maze, *edge))]
            assert len(red) == (len(path) - 1 if kind == "answer" else 0)
            assert all(list(cell) in path for edge in red for cell in edge)
            seen[kind].append(number)
    assert seen == {"puzzle": [*range(1, 8)], "answer": [*range(1, 8)]}
    assert {maze.grid for maze in puzzles} == {"square", "hex", "triangle", "polar"}


def test_puzzles_grow_and_are_sorted_and_labelled():
    kuwinda.book(
        "book.pdf",
        count=6,
        size="5x6..30x36",
        answers="none",
        title_page=False,
        name_line=True,
        seed=2,
    )
    difficulties = [maze.stats().difficulty for maze in mazes()]
    assert difficulties == sorted(difficulties)
    assert sorted((maze.width, maze.height) for maze in mazes()) == [
        (5 * n, 6 * n) for n in range(1, 7)
    ]
    assert [re.search("Easy|Medium|Hard", text(page))[0] for page in pages()] == ["Easy"] * 2 + [
        "Medium"
    ] * 2 + ["Hard"] * 2
    assert all(
        "Name" in text(page) and text(page).startswith(str(n)) for n, page in enumerate(pages(), 1)
    )


def test_without_a_size_puzzles_suit_their_grid_or_word():
    kuwinda.book("book.pdf", count=2, grid="square,triangle", landscape=True)
    assert {maze.passages.shape for maze in mazes()} == {(20, 26), (15, 34)}
    kuwinda.book("book.pdf", count=1, mask_text="Hi")
    assert np.array_equal(mazes()[0].mask, kuwinda.generate(mask_text="Hi").mask)


def test_easy_medium_and_hard_do_not_overlap():
    grades = []
    for level in "easy", "medium", "hard":
        kuwinda.book("book.pdf", count=5, size=15, difficulty=level, seed=3)
        grades += [maze.stats().difficulty for maze in mazes()]
    assert grades == sorted(grades)


def test_no_two_puzzles_are_alike_and_too_many_are_refused():
    kuwinda.book("book.pdf", count=4, size=2, seed=1, ends_rule="random")
    assert len({maze.passages.tobytes() for maze in mazes()}) == 4
    assert "too small for 5 different mazes" in refusal("book --count 5 --size 2 -o more.pdf")


def test_the_same_seed_gives_the_same_bytes_from_python_and_the_command():
    run("book --count 3 --seed 9 --title Ξ -o other.pdf")
    kuwinda.book("book.pdf", count=3, seed=9, title="Ξ")
    assert Path("other.pdf").read_bytes() == Path("book.pdf").read_bytes()


def test_separate_answers_and_puzzles_without_ids_go_beside_the_book():
    Path("l.txt").write_text("##..\n##..\n####\n####\n")
    paths = kuwinda.book("book.pdf", count=2, size=8, mask="l.txt", answers="separate")
    assert [path.name for path in paths] == [
        "book.pdf",
        "book-answers.pdf",
        "book-1.json",
        "book-2.json",
    ]
    assert (len(pages()), len(pages("book-answers.pdf"))) == (3, 1)
    maze = kuwinda.load("book-2.json")
    assert readback.open_pairs(maze, readback.pdf_probe(pages()[2])) == pairs(maze)


def test_a_bound_book_keeps_the_print_on_demand_rules():
    kuwinda.book(
        "book.pdf",
        count=21,
        page="6x9",
        page_margin="0.25in",
        size="8x10..30x40",
        grid="square,polar,hex",
        binding=True,
        title="Ĵ Mazes ǰ",
        name_line=True,
        seed=4,
    )
    assert len(pages()) % 2 == 0
    for number, page in enumerate(pages(), 1):
        if (found := margins(page)) is not None:
            assert found.min() >= 0.245
            assert found[0 if number % 2 else 2] >= 0.37
    for page in pypdf.PdfReader("book.pdf").pages:
        assert "/Annots" not in page and "/ExtGState" not in page["/Resources"]
        assert all(
            "/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values()
        )
        scale = 1
        for operands, operator in page.get_contents().operations:
            scale = {b"cm": operands and operands[0], b"Q": 1}.get(operator, scale)
            assert operator != b"w" or operands[0] * scale >= 0.75
            assert operator != b"Tf" or operands[1] >= 7


@pytest.mark.parametrize(
    ("count", "inches"),
    [(150, 0.375), (152, 0.5), (300, 0.5), (302, 0.625), (502, 0.75), (700, 0.75), (702, 0.875)],
)
def test_the_inside_margin_grows_with_the_pages(count, inches):
    assert inside_margin(count, 18) == inches * 72


@pytest.mark.parametrize(
    ("width", "height", "count", "expected"),
    [
        (8.5, 11, 590, None),
        (8.5, 11, 610, "takes 24 to 590"),
        (210 / 25.4, 297 / 25.4, 780, None),
        (210 / 25.4, 297 / 25.4, 782, "takes 24 to 780"),
        (4, 6, 828, None),
        (3, 4, 30, "the page is 3 by 4 inches"),
        (11, 8.5, 30, "takes 4-8.5 wide by 6-11.69 high"),
        (8, 12, 30, "the page is 8 by 12 inches"),
    ],
)
def test_a_size_or_length_that_cannot_be_printed_gets_a_warning(
    width, height, count, expected, recwarn
):
    warn_if_unprintable(72 * width, 72 * height, count, "white")
    assert [expected in str(each.message) for each in recwarn] == [True] * bool(expected)


@pytest.mark.parametrize(
    ("width", "height", "most"),
    [(6, 9, 776), (8.25, 8.25, 750), (8.27, 11.69, 730), (8.5, 11, 550)],
)
def test_cream_paper_allows_fewer_pages(width, height, most, recwarn):
    for count in most, most + 2:
        warn_if_unprintable(72 * width, 72 * height, count, "cream")
    assert [str(each.message).split()[-1] for each in recwarn] == [str(most)]


def test_a_book_is_judged_by_its_own_paper():
    assert "24 to 776" in run("book --count 1 --page 6x9 --binding --paper cream -o b.pdf").stderr


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"count": 100}, "7 pt needs 104 pages"),
        ({"count": 102}, None),
        ({"count": 90, "paper": "cream"}, "7 pt needs 94 pages"),
        ({"count": 92, "paper": "cream"}, None),
        ({"count": 102, "author": "A long name " * 14}, "under 7 pt; shorten"),
    ],
)
def test_spine_text_is_at_least_7_pt_or_left_out_with_a_warning(options, warning, recwarn):
    plain = {"size": 5, "page": "6x9", "binding": True, "answers": "none", "seed": 1}
    kuwinda.book("book.pdf", cover="cover.pdf", title="Zigzag", **plain, **options)
    assert [warning in str(each.message) for each in recwarn] == [True] * bool(warning)
    assert text(pages("cover.pdf")[0]).count("Zigzag") == (2 if warning else 3)
    operations = pypdf.PdfReader("cover.pdf").pages[0].get_contents().operations
    assert min(operands[1] for operands, operator in operations if operator == b"Tf") >= 7


@pytest.mark.filterwarnings("ignore:the book has")
@pytest.mark.parametrize("look", [{"binding": True}, {"wall_color": "#00f8", "distances": True}])
def test_a_cover_and_a_bound_book_have_no_transparency(look):
    icon = Image.new("RGBA", (90, 90), (0, 255, 0, 0))
    ImageDraw.Draw(icon).ellipse((0, 0, 89, 89), (255, 0, 255, 128))
    icon.save("icon.png")
    kuwinda.book("book.pdf", cover="cover.pdf", count=2, size=5, start_icon="icon.png", **look)
    for file in ["cover.pdf"] + ["book.pdf"] * ("binding" in look):
        data = Path(file).read_bytes()
        assert b"/Subtype /Image" in data and not re.search(rb"/SMask|/ca |/CA ", data)
    pixels = np.asarray(pages("cover.pdf")[0].render().to_pil().convert("RGB")).astype(int)
    red, green, blue = np.moveaxis(pixels, 2, 0)
    for half in np.array_split((red > green + 60) & (blue > green + 60), 2, axis=1):
        assert half.sum() > 100  # the icon shows on the back and on the front
    assert not (green > np.maximum(red, blue) + 200).any()  # and its clear corners do not


def test_every_line_of_a_mixed_title_stays_within_the_margins():
    title = "חוברת " + "Wide mazes (volume 1) " * 6
    (page,) = pages(written(kuwinda.generate(5), "pdf", title=title, page="a5"))
    assert margins(page).min() >= 0.495


@pytest.mark.parametrize("page", ["--page a3", "--page letter --landscape"])
def test_binding_judges_the_page_as_it_is_turned(page):
    assert "the page is 11" in run(f"book --count 1 --size 5 --binding {page} -o b.pdf").stderr


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow cannot shape text here")
@pytest.mark.parametrize("title", ["מבוך 12 (קל)", "متاهة السلام", "חוברת Mazes (Vol 1)"])
def test_a_right_to_left_title_looks_as_raqm_sets_it_and_can_be_found(title):
    (page,) = pages(written(kuwinda.generate(5, 1), "pdf", title=title))
    ours = ImageOps.invert(page.render(scale=4).to_pil().convert("L").crop((0, 0, 2380, 500)))
    theirs = Image.new("L", ours.size)
    font = ImageFont.truetype(FONTS / "DejaVuSans-Bold.ttf", 4 * 26)
    ImageDraw.Draw(theirs).text((50, 50), title, 255, font)
    ours, theirs = (np.asarray(i.crop(i.getbbox()).resize((400, 60))) > 127 for i in (ours, theirs))
    assert (ours & theirs).sum() / (ours | theirs).sum() > 0.85
    assert title.split()[0] in text(page)


def test_a_thin_book_and_tiny_cells_get_warnings():
    lines = run("book --count 2 --size 90 --binding -o book.pdf").stderr.splitlines()
    assert "has 6 pages" in lines[0] and "too small for a pencil" in lines[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": "5..1"}, "rising range"),
        ({"level": 2, "difficulty": "hard"}, "difficulty would do nothing with level"),
        ({"level": 2, "braid": 1}, "one solution"),
        ({"level": 1, "size": "1x1"}, "too small for 2"),
        ({"per_page": 3}, "1, 2, 4 or 6"),
        ({"size": "5..x"}, "size must be"),
        ({"page": "b7"}, "page must be"),
        ({"page_margin": "5in"}, "no room"),
        ({"grid": "square,round"}, "grid must be"),
        ({"font": __file__}, "use a TTF"),
        ({"binding": True, "page_margin": "2mm"}, "at least 0.25in"),
        ({"binding": True, "wall_color": "#0008"}, "cannot be transparent"),
    ],
)
def test_bad_options_are_refused(options, message, tmp_path):
    with pytest.raises(KuwindaError, match=message):
        kuwinda.book("book.pdf", count=2, **options)
    assert not list(tmp_path.iterdir())


def test_a_book_climbs_through_the_levels_and_grows():
    done = run("book --level 1..5 --count 10 --seed 1 --answers none --no-title-page -o book.pdf")
    levels = [int(re.search(r"Level (\d)", text(page))[1]) for page in pages()]
    assert levels == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert [int(maze.id[-1]) for maze in mazes()] == levels
    sizes = [(maze.width, maze.height) for maze in mazes()]
    assert sizes == sorted(sizes) and (sizes[0], sizes[-1]) == ((6, 8), (30, 40))
    assert "--level" not in done.stderr
    assert "add --level 1..5" in run("book --count 1 -o plain.pdf").stderr.splitlines()[-1]


def test_level_6_ends_a_climb_at_the_size_of_level_5():
    run("book --level 1..6 --count 6 --seed 1 --answers none --no-title-page -o book.pdf")
    assert [int(re.search(r"Level (\d)", text(page))[1]) for page in pages()] == [1, 2, 3, 4, 5, 6]
    assert [(maze.width, maze.height) for maze in mazes()[4:]] == [(30, 40)] * 2


@pytest.mark.parametrize(
    ("level", "count", "expected"),
    [(3, 2, "33"), ("2-4", 3, "234"), (range(1, 6), 3, "135"), ("1..5", 1, "1")],
)
def test_levels_may_be_given_in_several_ways(level, count, expected):
    kuwinda.book("book.pdf", level=level, count=count, size="5x6")
    assert "".join(maze.id[-1] for maze in mazes()) == expected


@pytest.mark.parametrize("options", [{}, {"size": "20x28"}, {"landscape": True}])
def test_with_levels_every_grid_fills_its_page(options):
    kuwinda.book("book.pdf", level=3, count=3, grid="square,hex,triangle", seed=1, **options)
    for page in pages()[1:4]:
        ink = np.asarray(page.render().to_pil().convert("L"))[70:-70, 36:-36] < 128
        assert np.ptp(np.flatnonzero(ink.any(axis=0))) > 0.8 * ink.shape[1]
        assert np.ptp(np.flatnonzero(ink.any(axis=1))) > 0.8 * ink.shape[0]


def test_with_levels_a_shape_stays_large_enough_to_recognise():
    for size in None, "5x6":
        kuwinda.book("book.pdf", level=1, count=2, mask="none,star", size=size)
        assert sorted(maze.width for maze in mazes())[1] == 22


def test_a_hidden_figure_is_named_only_with_its_answer():
    kuwinda.book("book.pdf", count=2, reveal="heart,none", braid=0.5, size=20, seed=1)
    assert ["heart" in text(page) for page in pages()] == [False, False, False, True]
    assert sorted(maze.id.split("-")[2] for maze in mazes()) == ["b0p5", "reveal_heart"]
