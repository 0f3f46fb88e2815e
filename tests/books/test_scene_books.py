"""Books of scenes, and the pages and options that came with them."""

import warnings

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import kuwinda
from kuwinda import KuwindaError
from kuwinda.books.contents import Book
from kuwinda.books.plans import SectionPlan
from kuwinda.drawing.scenes.scene import load_scene
from kuwinda.formats.pdf_paper import PdfPaper
from kuwinda.recipes.scenes import scene_size

BARE = {"seed": 1, "title_page": False, "answers": "none"}


def made(*plans, **given):
    return Book({"seed": 1, **given}, plans, PdfPaper, fills=False, check_limits=None)


def layouts(*plans, **given):
    return [p.layout for section in made(*plans, **given).sections for p in section.puzzles]


def pages_of(path):
    return [*pypdfium2.PdfDocument(path.read_bytes())]


def texts(path):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages_of(path)]


def pixels(page):
    return np.asarray(page.render(scale=0.5).to_pil().convert("RGB")).astype(int)


def test_a_scene_is_sized_for_its_paper():
    (small,), (large,) = (layouts(scene="sea", count=1, page=page) for page in ("6x9", "a3"))
    assert small.grid.width < scene_size(2)[0] < large.grid.width


def test_no_story_repeats_until_all_have_come():
    stories = len(load_scene("sea").stories)
    found = layouts(scene=["sea", "farm"], level=1, count=2 * stories)
    assert sorted(each.seed % stories for each in found[::2]) == [*range(stories)]


@pytest.mark.parametrize("options", [{"scene": "sea", "level": 1}, {"level": 2}, {"size": 8}])
def test_a_swap_changes_one_puzzle_and_a_second_changes_it_again(options):
    books = [layouts(count=4, swap=swap, **options) for swap in (None, 2, "2,2")]
    different = [len({each.id for each in alike}) for alike in zip(*books, strict=True)]
    assert different == [1, 3, 1, 1]
    if "scene" in options:
        assert len({book[1].seed % len(load_scene("sea").stories) for book in books}) == 1


@pytest.mark.parametrize("swap", [5, 0, "two", [1.5]])
def test_a_swap_must_name_a_puzzle(swap):
    with pytest.raises(KuwindaError, match="swap"):
        made(count=4, size=6, swap=swap)


def test_options_for_other_sections_are_left_out_quietly():
    shared = {"style": "rounded", "grid": "polar", "size": 5, "scene_title": "Hi", "seed": 1}
    plans = [SectionPlan({**shared, **own, "count": 1}) for own in ({"scene": "sea"}, {})]
    with warnings.catch_warnings(action="error"):
        assert [each.grid.name for each in layouts(*plans)] == ["hex", "polar"]
    with pytest.warns(UserWarning, match="does nothing in a scene"):
        made(scene="sea", count=1, style="rounded")


def test_only_a_title_with_a_name_replaces_a_scenes(tmp_path):
    path, names = tmp_path / "b.pdf", tmp_path / "class.csv"
    (layout,) = layouts(scene="sea", level=1, count=1)
    stories = load_scene("sea").stories
    kuwinda.book(path, scene="sea", level=1, count=1, title="My Book", **BARE)
    assert stories[layout.seed % len(stories)].words["en"][0] in texts(path)[0]
    assert "scene_sea" not in texts(path)[0]
    names.write_text("Name,Scene\nAmani,sea\n")
    kuwinda.book(path, level=1, pupils=names, title="Go, {name}!", **BARE)
    assert "Go, Amani!" in texts(path)[0]


def test_bleed_grows_the_page_and_covers_it_with_words_inside_the_margins(tmp_path):
    path = tmp_path / "b.pdf"
    kuwinda.book(path, scene="sea", level=1, count=2, page="6x9", bleed=True, **BARE)
    for number, page in enumerate(pages_of(path)):
        assert page.get_size() == (6.125 * 72, 9.25 * 72)
        image = pixels(page)[:-1, :-1]  # the last row and column are partly off the page
        assert np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]]).min(1).max() < 250
        text = page.get_textpage()
        left, foot, right, top = np.array([*map(text.get_rect, range(text.count_rects()))]).T
        assert min(foot.min(), 9.25 * 72 - top.max()) >= 45
        assert left.min() >= 36 + 9 * number
        assert right.max() <= 6 * 72 - 36 + 9 * number


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:the book has")
def test_a_whole_book_in_ink_is_grey_under_a_cover_in_colour(tmp_path):
    extras = dict.fromkeys(("belongs_to", "certificate", "copyright", "instructions"), True)
    options = {"scene": "sea", "level": 1, "count": 1, "theme": "ink", "seed": 1, "binding": True}
    path, cover = kuwinda.book(tmp_path / "b.pdf", cover=tmp_path / "c.pdf", **options, **extras)
    whole = " ".join(texts(path))
    for words in "Noto Emoji", "This book belongs to", "Stay on the path", "certify", "Answers":
        assert words in whole
    assert max(np.ptp(pixels(page), axis=2).max() for page in pages_of(path)) == 0
    red, _, blue = np.median(pixels(pages_of(cover)[0])[250:300, :8], axis=(0, 1))
    assert blue > red + 50  # it stands in the sea


def test_any_book_can_have_an_owner_and_a_certificate(tmp_path):
    path = tmp_path / "b.pdf"
    kuwinda.book(path, count=1, size=6, belongs_to=True, certificate=True, language="sw", **BARE)
    first, _, last = texts(path)
    assert "Kitabu hiki ni cha" in first
    assert "Hongera" in last


def test_one_large_section_does_not_thin_out_anothers_answers():
    sizes = (6, 12), (70, 2)
    plans = [SectionPlan({"size": size, "count": count, "seed": 1}) for size, count in sizes]
    apart = [len(made(plan).answer_key().pages) for plan in plans]
    assert len(made(*plans).answer_key().pages) == sum(apart) == 3


@pytest.mark.parametrize("suffix", [".svg", ".png"])
def test_every_page_can_be_a_picture(tmp_path, suffix):
    options = {"count": 2, "size": 6, "page": "4x6", **BARE}
    paths = kuwinda.book(tmp_path / f"b{suffix}", **options)
    assert [path.name for path in paths] == [f"b-page-01{suffix}", f"b-page-02{suffix}"]
    assert kuwinda.book(tmp_path / f"b{suffix}", swap=1, **options) == paths
    if suffix == ".png":
        with Image.open(paths[0]) as image:
            assert image.size == (1200, 1800)
    else:
        assert "Maze 2" in paths[1].read_text()
