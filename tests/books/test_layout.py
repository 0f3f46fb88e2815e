"""Where a book puts its mazes, what it says about them, and its bright cover."""

import warnings
from pathlib import Path

import numpy as np
import pytest
from paging import pages, text
from PIL import Image

import kuwinda
from kuwinda.books.contents import Book
from kuwinda.formats.svg_paper import SvgPaper

BARE = {"seed": 1, "title_page": False, "answers": "none", "ids": False}
RED = 255, 0, 0


def pixels(page):
    return np.asarray(page.render().to_pil().convert("RGB")).astype(int)


def words_of(**options):
    kuwinda.book("book.pdf", **BARE | options)
    return " ".join(" ".join(map(text, pages())).split())


def front(**options):
    kuwinda.book("book.pdf", cover="cover.pdf", **BARE | {"count": 2, "size": 12} | options)
    cover = pixels(pages("cover.pdf")[0])
    return cover[:, cover.shape[1] // 2 :]


@pytest.mark.parametrize("grid", ["square", "polar"])
@pytest.mark.parametrize("ends", [{}, {"start_icon": "mouse", "finish_icon": "cheese"}])
def test_a_maze_keeps_its_place_wherever_its_doors_are(grid, ends):
    colors = {"wall_color": ["red", "red"], "color_icons": True, "solution_color": "blue"}
    kuwinda.book("book.pdf", count=8, size=9, level=3, grid=grid, **BARE, **ends, **colors)
    boxes = []
    for page in pages():
        rows, columns = np.nonzero((pixels(page) == RED).all(axis=2))
        boxes.append((rows.min(), rows.max(), columns.min(), columns.max()))
    assert np.ptp(boxes, axis=0).max() <= 4


def test_the_level_can_be_hidden():
    assert "Level 2" in words_of(count=1, level=2)
    assert "Level" not in words_of(count=1, level=2, show_level=False)
    assert "Medium" not in words_of(count=3, size=6, show_level=False)


def test_a_hidden_level_is_in_no_id_unless_ids_are_asked_for():
    assert "level_2" not in words_of(count=1, level=2, show_level=False)
    assert "level_2" in words_of(count=1, level=2, show_level=False, ids=True)


def test_a_book_with_levels_has_no_grades():
    Path("plan.toml").write_text(
        "count = 3\nsize = 6\n[[section]]\nlevel = 3\n[[section]]\nseed = 4"
    )
    written = words_of(plan="plan.toml", seed=None)
    assert written.count("Level 3") == 3
    assert "Medium" not in written


def test_a_size_that_a_shape_outgrows_gets_one_warning():
    with pytest.warns(UserWarning, match="size 8 is too small .* 22x") as caught:
        words_of(count=3, level=1, size="8..10", mask="heart")
    assert len(caught) == 1


@pytest.mark.parametrize("outline", [{}, {"picture": "duck"}, {"grid": "hex"}, {"grid": "polar"}])
def test_a_size_that_is_kept_gets_no_warning(outline):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert "Maze 1" in words_of(count=1, level=1, size=10, **outline)


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ({"weave": 1}, "bridge"),
        ({"style": "tubes"}, "road"),
        ({"grid": "polar"}, "star marks the finish"),
        ({"reveal": "heart", "size": 30}, "hide a picture"),
    ],
)
def test_the_instructions_explain_only_what_the_book_has(options, phrase):
    plain = {"count": 1, "size": 10, "instructions": True}
    assert phrase in words_of(**plain | options)
    assert phrase not in words_of(**plain)


@pytest.mark.parametrize(
    "options", [{"picture": "duck"}, {"color_icons": True, "start_icon": "bee"}]
)
def test_a_picture_book_has_a_bright_cover_in_a_playful_face(options):
    assert front(**options).mean() > 160
    assert b"Baloo2" in Path("cover.pdf").read_bytes()
    assert front()[:100].mean() < 100
    assert b"Baloo2" not in Path("cover.pdf").read_bytes()


@pytest.mark.parametrize("title", ["Лабиринты", "מבוכים"])
def test_a_title_that_the_playful_face_lacks_is_set_in_the_usual_one(title):
    front(picture="duck", title=title)
    assert set(title) <= set(text(pages("cover.pdf")[0]))


def test_a_previews_playful_text_is_outlines():
    given = {"count": 1, "size": 12, "picture": "duck", "title": "Quack"}
    book = Book(given, (), SvgPaper, fills=True, check_limits=None)
    assert b"<text" not in book.cover(book.inside())


def test_cover_maze_picks_the_puzzle_on_the_front():
    ducks = front(picture="duck", cover_maze=2)
    middle = np.s_[300:600, 100:-100]
    assert (front(picture=["pig", "duck"], cover_maze=2)[middle] == ducks[middle]).all()
    assert (front(picture="duck", cover_maze=1)[middle] != ducks[middle]).any()
    with pytest.raises(kuwinda.KuwindaError, match="ends at puzzle 2"):
        front(cover_maze=3)


@pytest.mark.parametrize("options", [{}, {"picture": "duck"}])
def test_cover_art_is_on_the_front(options):
    Image.new("RGB", (1600, 1600), RED).save("art.png")
    assert (front(cover_art="art.png", **options) == RED).all(axis=2).mean() > 0.25


def test_cover_art_that_is_small_or_no_picture_is_reported():
    Image.new("RGB", (100, 100), RED).save("art.png")
    with pytest.warns(UserWarning, match="may print blurred"):
        front(cover_art="art.png")
    Path("art.png").write_text("no")
    with pytest.raises(kuwinda.KuwindaError) as refusal:
        front(cover_art="art.png")
    assert refusal.value.option == "cover_art"
