import re
import warnings
from pathlib import Path

import paging
import pypdfium2.raw
import pytest

import kuwinda
from kuwinda import KuwindaError
from kuwinda.books import contents
from kuwinda.books.routes import true_exit

CLASS = "Name,Group\nAmani,Red\nBea,green\nChege,RED\nDalia,Green\n"
WEEK = """
[[section]]
title = "Monday"
practice = "times 2"
[section.group.red]
[section.group.Green]
practice = "add 20"
"""


def make(plan=None, pupils=CLASS, **options):
    """Write a book, and return its warnings."""
    if plan:
        Path("plan.toml").write_text(plan, "utf-8")
    if pupils:
        Path("class.csv").write_text(pupils, "utf-8")
        options["pupils"] = "class.csv"
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        kuwinda.book("book.pdf", plan=plan and "plan.toml", seed=1, **options)
    return [str(warning.message) for warning in caught]


def texts():
    return [" ".join(paging.text(page).split()) for page in paging.pages()]


def smallest_text(page):
    text = page.get_textpage()
    shown = (at for at in range(text.count_chars()) if text.get_text_range(at, 1).strip())
    return min(pypdfium2.raw.FPDFText_GetFontSize(text, at) for at in shown)


@pytest.fixture
def layouts(monkeypatch):
    """Each puzzle of the last book that was made."""
    made, make_sections = [], contents.make_sections

    def recording(*arguments, **keywords):
        sections = make_sections(*arguments, **keywords)
        made[:] = [puzzle.layout for section in sections for puzzle in section.puzzles]
        return sections

    monkeypatch.setattr(contents, "make_sections", recording)
    return made


@pytest.mark.parametrize("header", ["Group", "Kundi"])
def test_each_group_gets_its_values_whatever_the_case_and_no_sheet_shows_it(header):
    assert make(WEEK, CLASS.replace("Group", header)) == []
    sheets = texts()[:4]
    assert ["×" in text for text in sheets] == [True, False, True, False]
    assert not re.search("red|green|Level|practice", " ".join(sheets), re.IGNORECASE)


def test_a_flag_overrides_a_group_and_a_pupils_column_overrides_both():
    make(WEEK, "Name,Group,Practice\nAmani,Red,\nBea,Green,add 10\n", practice="divide 2")
    amani, bea, *_ = texts()
    assert "÷" in amani
    assert "+" in bea


def test_a_group_for_the_whole_book_yields_to_a_section(layouts):
    plan = """practice = "add 20"
    [group.red]
    questions = 5
    [group.green]
    [[section]]
    [[section]]
    questions = 7
    """
    assert make(plan, "Name,Group\nAmani,Red\nBea,Green\n") == []
    assert [len(layout.activity.route) - 1 for layout in layouts] == [5, 12, 7, 7]


def test_a_group_that_only_the_list_or_only_the_plan_has_is_told():
    unknown, blank, empty = make(WEEK, "Name,Group\nAmani,Red\nBea,Gren\nChege,\n")
    assert all(word in unknown for word in ("Gren", "Bea", "did you mean", "green"))
    assert "Chege" in blank
    assert "'green', but no pupil" in empty


@pytest.mark.parametrize(
    ("plan", "pupils", "reason"),
    [
        (WEEK, "Name\nAmani\n", "a column headed Group"),
        (WEEK, None, "a column headed Group"),
        ('[[section]]\ngroup = "red"', CLASS, r"\[section.group.red\]"),
        (WEEK + 'title = "Easy"', CLASS, "same for every group"),
        (WEEK + "questions = 99", CLASS, r"section 1 \(Monday\): group 'Green'.*questions"),
    ],
)
def test_a_mistake_with_groups_is_refused(plan, pupils, reason):
    with pytest.raises(KuwindaError, match=reason):
        make(plan, pupils)


def test_a_group_column_alone_changes_no_maze(layouts):
    make(pupils="Name\nAmani\nBea\n", level=1)
    before = [layout.id for layout in layouts]
    make(pupils="Name,Group\nAmani,Red\nBea,Red\n", level=1)
    assert [layout.id for layout in layouts] == before


def test_a_group_may_share_a_sheet_whose_route_is_shown_once(layouts):
    make(WEEK, same_sheet=True)
    amani, bea, chege, dalia = (layout.id for layout in layouts)
    assert amani == chege != bea == dalia
    assert texts()[-1] == "6 Answers Red · Monday green · Monday"


def test_one_page_lists_the_answers_of_thirty_pupils(layouts):
    names = [f"Pupil {number}" for number in range(30)]
    plan = '[[section]]\ntitle = "Monday"\npractice = "add 100"'
    make(plan, "\n".join(["Name", *names]), page="letter")
    key, *routes = texts()[30:]
    for name, layout in zip(names, layouts, strict=True):
        assert f"{name} {layout.activity.answer}" in key
        sheet = layout.activity_options
        assert true_exit(layout) == sheet.exits[sheet.route[-1]]
    assert len(routes) == 3


def test_spellings_are_in_the_key_once_and_leave_no_files_and_warn_once():
    (warning,) = make(practice="spell because, friend, said, people")
    assert "only 4 words" in warning
    assert " ".join(texts()[4:]).count("because") == 1
    assert not [*Path().glob("*.json")]


def test_options_for_the_other_kind_of_section_are_left_out_in_silence(layouts):
    plan = """size = "8x8"
    level = 2
    style = "rounded"
    questions = 6
    [[section]]
    practice = "add 20"
    [[section]]
    """
    assert make(plan, "Name,Level\nAmani,1\n") == []
    assert [layout.is_built for layout in layouts] == [True, False]


def test_an_option_that_a_worksheet_was_given_itself_or_that_nothing_uses_is_told():
    plan = '[[section]]\npractice = "add 20"\nlevel = 2\n[[section]]'
    assert make(plan) == ["plan.toml, section 1: level does nothing on a worksheet"]
    assert make(practice="add 20", size=9) == ["size does nothing on a worksheet"]


@pytest.mark.parametrize("page", ["a4", "letter"])
@pytest.mark.parametrize("pupils", ["Name\nLeo\nMaria Fernanda Wanjiru Oyelaran-Montgomery", None])
@pytest.mark.parametrize(
    "practice",
    ["times 2,5,10", "missing add 100", "spell " + ", ".join(f"frien{c}" for c in "abcdefghijkl")],
)
def test_a_sheets_text_is_at_least_12_pt(page, pupils, practice):
    options = {"title": "Monday", "name_line": True, "title_page": False, "answers": "none"}
    assert not make(None, pupils, practice=practice, page=page, count=1 if pupils else 4, **options)
    assert min(map(smallest_text, paging.pages())) >= 12


def test_a_sheet_has_its_id_only_if_asked(layouts):
    options = {"pupils": None, "practice": "add 20", "count": 1, "title_page": False}
    make(**options)
    assert [layouts[0].id in text.replace(" ", "") for text in texts()] == [False, False, True]
    make(**options, ids=True)
    assert layouts[0].id in texts()[0]


def test_a_bound_book_of_worksheets_explains_them_and_not_walls():
    make(WEEK, instructions=True, section_openers=True, binding=True, cover="cover.pdf")
    assert "circle the picture" in texts()[0]
    assert "wall" not in texts()[0]
    assert "×" in paging.text(paging.pages("cover.pdf")[0]).replace("+", "×")


@pytest.mark.parametrize("practice", ["words.txt", "spell words.txt"])
def test_a_groups_file_is_relative_to_the_plan(practice):
    Path("term").mkdir()
    Path("term/words.txt").write_text("because\nfriend\nsaid\npeople\n")
    Path("term/plan.toml").write_text(f'questions = 4\n[group.red]\npractice = "{practice}"')
    Path("class.csv").write_text("Name,Group\nAmani,Red\n")
    kuwinda.book("book.pdf", plan="term/plan.toml", pupils="class.csv")
    assert "because" in texts()[0]
