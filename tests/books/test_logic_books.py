import re
from pathlib import Path

import numpy as np
import pytest
from paging import mazes, pages, text

import kuwinda
from kuwinda.books.contents import Book
from kuwinda.books.samples import sample_of
from kuwinda.errors import KuwindaWarning
from kuwinda.formats.pdf_paper import PdfPaper
from kuwinda.languages import words
from kuwinda.maze import as_maze
from kuwinda.recipes.logic import LOGICS


def plan(*sections, top=""):
    body = "".join(f'[[section]]\ntitle = "S{n}"\n{each}\n' for n, each in enumerate(sections))
    Path("plan.toml").write_text(f"seed = 1\ntitle_page = false\n{top}\n{body}")
    kuwinda.book("book.pdf", plan="plan.toml")


def flat(page):
    return " ".join(text(page).split())


def puzzles(**given):
    book = Book({"count": 1, "seed": 1, **given}, [], PdfPaper, fills=False, check_limits=None)
    return book.sections[0].puzzles


@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_rules_take_turns_and_sizes_follow_the_level(per_page):
    given = {"logic": ["jump", "one-way"], "level": "1..2", "count": 4, "per_page": per_page}
    kuwinda.book("book.pdf", **given, seed=1, title_page=False, answers="none")
    assert [maze.width for maze in mazes()] == [4, 5, 5, 6]
    assert len(pages()) == 4 // per_page
    assert "Level 1" in flat(pages()[0])
    assert words("en")["logic.jump"] in flat(pages()[0])


@pytest.mark.parametrize("language", ["en", "sw"])
@pytest.mark.parametrize("logic", LOGICS)
def test_a_section_opens_with_its_rule(logic, language):
    plan(f'logic = "{logic}"\nlevel = 1\ncount = 1', top=f'language = "{language}"')
    assert words(language)[f"book.example.{logic}"] in flat(pages()[0])


def test_the_instructions_of_a_logic_book_have_its_rules_and_no_walls():
    kuwinda.book("book.pdf", logic=["jump", "colors"], level=1, count=2, instructions=True, seed=1)
    said = flat(pages()[1])
    assert all(words("en")[f"book.example.{logic}"] in said for logic in ("jump", "colors"))
    assert "wall" not in said


def test_a_logic_section_leaves_out_what_is_for_the_other_mazes():
    top = 'size = 20\ngrid = "hex"\ncount = 1\nanswers = "none"'
    plan("", 'logic = "jump"\nlevel = 1', top=top)
    assert [maze.width for maze in mazes()] == [20, 4]


def test_a_class_gets_logic_mazes_at_each_pupils_level():
    Path("class.csv").write_text("Name,Level,Logic\nAmani,1,jump\nBea,2,one-way\nCy,1,\n")
    kuwinda.book("book.pdf", pupils="class.csv", logic="colors", seed=1, answers="none")
    for page, logic in zip(pages(), ("jump", "one-way", "colors"), strict=True):
        assert words("en")[f"logic.{logic}"] in flat(page)


def test_a_key_keeps_the_numbers_of_jumps_however_many_answers_are_asked_for():
    given = {"logic": "jump", "level": 3, "count": 12, "answers_per_page": 12, "ids": False}
    kuwinda.book("book.pdf", **given, answers="separate", seed=1)
    keys = pages("book-answers.pdf")
    assert len(keys) == 2
    assert len(re.findall(r"\d", text(keys[0]))) > 35 * flat(keys[0]).count("Maze")


@pytest.mark.filterwarnings("ignore:the book has")
def test_a_bound_book_of_logic_mazes_is_in_black_ink():
    plan(f"logic = {[*LOGICS]}\nlevel = 1\ncount = 4\nper_page = 4", top="binding = true")
    for page in pages():
        assert np.ptp(np.asarray(page.render().to_pil().convert("RGB")), axis=2).max() <= 1


@pytest.mark.parametrize(
    ("given", "is_of_its_kind"),
    [
        ({"labyrinth": True}, lambda sample: len(as_maze(sample).solve()) == sample.cell_count),
        ({"floors": 4}, lambda sample: sample.grid.floors == 2),
        ({"wrap": "both"}, lambda sample: sample.grid.wrap == "both"),
        ({"weave": 1}, lambda sample: sample.woven),
        ({"grid": "cube"}, lambda sample: sample.grid.folds),
        ({"mask": "heart"}, lambda sample: sample.cell_count < sample.grid.count),
        ({"picture": "cat"}, lambda sample: sample.cell_count < sample.grid.count),
        ({"keys": 2}, lambda sample: sample.activity.items),
        ({"locks": 3}, lambda sample: sample.activity.items),
        ({"reveal": "heart"}, lambda sample: sample.reveals and "heart" not in sample.id),
        ({"logic": "jump", "level": 1}, lambda sample: "jump" in sample.id),
    ],
)
def test_an_opener_shows_its_own_kind_but_no_puzzle(given, is_of_its_kind):
    book = puzzles(**given)
    sample = sample_of(book[0], book)
    assert is_of_its_kind(sample)
    assert as_maze(sample) != as_maze(book[0].layout)


@pytest.mark.parametrize("given", [{"keys": 2}, {"difficulty": "hard"}])
def test_what_a_logic_maze_cannot_have_is_refused_by_name(given):
    with pytest.raises(kuwinda.KuwindaError, match=next(iter(given))):
        kuwinda.book("book.pdf", logic="jump", count=1, **given)


def test_small_stones_get_advice_that_can_be_taken():
    with pytest.warns(KuwindaWarning, match="fewer per_page"):
        kuwinda.book("book.pdf", logic="jump", level=5, count=1, per_page=6, page="6x9", seed=1)
