"""Colour, paper and the notices that a book for sale needs."""

import numpy as np
import paging
import pytest

import kuwinda
from kuwinda import KuwindaError
from kuwinda.errors import collecting_warnings

BOUND = {"binding": True, "page": "6x9", "count": 2, "seed": 1, "size": 12}


def made(**options):
    with collecting_warnings() as warnings:
        kuwinda.book("book.pdf", **(BOUND | options))
    return " ".join(map(str, warnings))


@pytest.mark.parametrize("options", [{"keys": 2}, {"wrap": "both"}, {"distances": True}], ids=str)
def test_a_bound_book_is_black_and_grey(options):
    assert "premium" not in made(theme="ocean", paper="cream", **options)
    for page in paging.pages():
        assert np.ptp(np.asarray(page.render().to_pil().convert("RGB")), axis=2).max() == 0


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    "options, inches",
    [
        ({}, 0.002252),
        ({"solution_color": "red"}, 0.002347),
        ({"picture": "duck", "size": 20}, 0.002347),
        ({"picture": "duck", "size": 20, "theme": "ink"}, 0.002252),
        ({"solution_color": "red", "count": 70}, 0.002252),
        ({"solution_color": "red", "count": 70, "page": "a4"}, 0.002347),
        ({"solution_color": "red", "count": 70, "paper": "premium"}, 0.002347),
    ],
    ids=str,
)
def test_the_spine_is_of_the_paper_that_the_book_can_be_printed_on(options, inches):
    made(cover="cover.pdf", **options)
    pages, (cover,) = paging.pages(), paging.pages("cover.pdf")
    spine = (cover.get_width() - 2 * pages[0].get_width()) / 72 - 0.25
    assert spine == pytest.approx(inches * len(pages), abs=2e-5)


def test_colour_is_never_on_cream():
    with pytest.raises(KuwindaError, match="colour only on white paper"):
        made(paper="cream", start_icon="duck", color_icons=True)


@pytest.mark.parametrize("page", ["a4", "4x6"])
def test_the_copyright_page_has_the_licence_of_any_pictures(page):
    for options in {"picture": "duck", "size": 20}, {}:
        made(copyright=True, page=page, **options)
        text = " ".join(paging.text(paging.pages()[1]).split())
        assert ("Microsoft Corporation. Permission is hereby granted" in text) == bool(options)


def test_a_puzzle_whose_ends_are_moved_has_no_level():
    made(level=5, ends_rule="random", ids=False)
    assert "Level" not in "".join(map(paging.text, paging.pages()))


def test_too_many_cells_are_refused_before_any_is_carved():
    with pytest.raises(KuwindaError, match="200,000,000 cells in a book"):
        made(count=100_000, size="1000x1000")


def test_no_puzzle_is_on_the_back_of_a_cube():
    made(grid="cube", size=3, count=3, answers="none")
    texts = [paging.text(page) for page in paging.pages()]
    cubes = [number for number, text in enumerate(texts) if "Cut along" in text]
    assert [(number % 2, texts[number + 1]) for number in cubes] == [(0, "")] * 3
