from pathlib import Path

import paging
import pytest
from PIL import Image
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError
from kuwinda.books.contents import Book
from kuwinda.books.options import SECTION
from kuwinda.books.pupils import read_pupils
from kuwinda.formats.pdf_paper import PdfPaper
from kuwinda.page.query import ICONS

CLASS = "First name,Last name,Level\nZawadi,Ali,3\nAmani,Mwangi,\nLeo,Otieno,1\n"
NAMES = ["Zawadi Ali", "Amani Mwangi", "Leo Otieno"]


def sheets(text=CLASS, **options):
    Path("class.csv").write_text(text, "utf-8")
    kuwinda.book("book.pdf", pupils="class.csv", **{"seed": 1, "level": 2, **options})
    return paging.pages()


def pixels(pages):
    return [page.render(scale=0.5).to_pil().tobytes() for page in pages]


def words(page):
    return " ".join(paging.text(page).split())


def test_each_pupil_has_a_sheet_in_order_with_no_level_and_the_key_is_by_name():
    *pages, key = sheets(caption="Go, {name}!")
    assert [*map(words, pages)] == [f"Name {n} Date Go, {n.split()[0]}!" for n in NAMES]
    assert all(name in words(key) for name in NAMES)


def test_a_cell_overrides_the_book_and_a_blank_one_does_not():
    sheets(ids=True, answers="none")
    assert [maze.id.split("level_")[1][0] for maze in paging.mazes()] == ["3", "2", "1"]


@pytest.mark.parametrize("place", range(4))
def test_adding_a_pupil_anywhere_changes_nobody_elses_sheet(place):
    rows = ["Ada,1,", "Leo,,", "Omar,2,"]
    options = {"answers": "none", "grid": ["square", "hex"], "title": "Friday"}
    before = pixels(sheets("\n".join(["Name,Level,Picture", *rows]), **options))
    rows.insert(place, "Leo,1,duck")
    after = pixels(sheets("\n".join(["Name,Level,Picture", *rows]), **options))
    assert after[:place] + after[place + 1 :] == before


def test_pupils_of_one_name_get_different_mazes_and_lists_are_shared_out():
    pages = sheets("Leo\n" * 8, answers="none", caption=["Hop", "Skip"], level=1)
    assert len({*pixels(pages)}) == 8
    assert {words(page).split()[-1] for page in pages} == {"Hop", "Skip"}


def test_a_name_becomes_a_maze_unless_the_pupil_has_another_outline():
    options = {"mask_text": "{name}", "islands": "chain", "ids": True, "answers": "none"}
    sheets("Name,Mask\nLeo,\nAda,heart", **options)
    leo, ada = paging.mazes()
    word = kuwinda.generate(leo.width, mask_text="Leo", islands="chain")
    assert (leo.mask == word.mask).all()
    assert "heart" in ada.id


def test_a_plan_gives_the_class_each_section_and_paths_follow_their_files():
    Path("4b").mkdir()
    Image.new("RGB", (20, 20), "red").save("4b/me.png")
    Path("4b/class.csv").write_text("Name,Start icon\nAda,me.png\nLeo,")
    Path("4b/plan.toml").write_text(
        'pupils = "class.csv"\nlevel = 1\nanswers = "separate"\n'
        '[[section]]\ntitle = "Monday"\n[[section]]\ntitle = "Friday"\nper_page = 2\n'
    )
    assert run("book 4b/plan.toml -o book.pdf").returncode == 0
    assert [*map(words, paging.pages())] == [
        f"Name {name} Date {rest}"
        for rest in ("Monday", "Friday Maze 1 Maze 2")
        for name in ("Ada", "Leo")
    ]
    assert "Leo · Friday · Maze 2" in words(paging.pages("book-answers.pdf")[0])


@pytest.mark.parametrize(
    "text, place",
    [
        ("Name,Caption\nAda,迷", "row 2"),
        ("Name,Mask\nAda,\nLeo,lost.png", "row 3, column B"),
        ("Name,Islands\nAda,chain", "row 2, column B"),
    ],
)
def test_a_mistake_found_while_making_the_book_names_its_place(text, place):
    with pytest.raises(KuwindaError, match=f"^class.csv, {place}"):
        sheets(text)


@pytest.mark.parametrize(
    "options", [{}, {"trail": "{name}"}, {"mask_text": "{name}", "islands": "chain"}]
)
def test_a_name_that_no_font_has_is_left_blank_and_the_rest_are_printed(options):
    with pytest.warns(UserWarning, match="row 3: the font cannot print 王伟"):
        ada, blank, leo, key = map(
            words, sheets("Name\nAda\n王伟\nLeo", caption="Go, {name}!", **options)
        )
    assert ada.startswith("Name Ada Date") and leo.startswith("Name Leo Date")
    assert blank == "Name Date Go, ________!"
    assert "Row 3" in key


def test_the_key_tells_namesakes_apart():
    key = words(sheets("Name\nLeo\nAda\nLeo")[-1])
    assert "Leo (row 2) Ada Leo (row 4)" in key


def test_a_name_that_is_turned_round_keeps_its_maze():
    sheets('Name\n"Mwangi, Amani"', ids=True, answers="none")
    assert [maze.id for maze in paging.mazes()] == ["9x12-11669138099926377122-level_2"]


def test_the_books_own_mistake_is_not_blamed_on_a_pupil():
    Path("class.csv").write_text("Ada\nLeo")
    assert "row" not in refusal("book --pupils class.csv --level 1 --difficulty easy -o book.pdf")


def test_a_range_of_levels_with_one_puzzle_each_gets_a_warning():
    with pytest.warns(UserWarning, match="one puzzle, so it is at level 1"):
        sheets(level="1..5")


def test_a_request_has_its_list_as_the_body(client):
    served = client.post("/book.pdf?seed=1&level=2", content=CLASS).content
    assert pixels(paging.pages(served)) == pixels(sheets())


def test_a_request_can_name_no_file(client, tmp_path):
    Path("class.csv").write_text(CLASS)
    Image.new("RGB", (20, 20)).save(picture := tmp_path / "me.png")
    assert "no option 'pupils'" in client.get("/book.pdf?pupils=class.csv").json()["error"]
    for column in SECTION.keys() & {"mask", "picture", "reveal", *ICONS}:
        answer = client.post("/book.pdf", content=f"Name,{column}\nAda,{picture}").json()
        assert answer["page"]["sw"].startswith("Orodha ya darasa, mstari wa 2, safu B")
    answer = client.post("/book.pdf", content=f"Name,mask_font\nAda,{picture}")
    assert "left alone: 'mask_font'" in answer.headers["X-Warnings"]


def test_activities_are_columns_and_a_trail_spells_a_name():
    Path("4b").mkdir()
    Path("4b/words.csv").write_text("cat,paka,mbwa\ndog,mbwa,paka\n")
    Path("4b/class.csv").write_text("Name,Trail,Quiz\nAmani,,\nLeo,1..5,\nAda,,words.csv")
    given, pupils = {"seed": 1, "level": 3, "trail": "{name}"}, read_pupils("4b/class.csv")
    book = Book(given, (), PdfPaper, pupils=pupils, fills=False, check_limits=None)
    amani, leo, ada = (section.puzzles[0].layout.activity_options for section in book.sections)
    assert (amani["trail"].items, leo["trail"].items) == (tuple("Amani"), tuple("12345"))
    assert (ada.get("trail"), ada["quiz"].rows[0].right) == (None, "paka")


def test_a_request_cannot_name_a_quizs_file(client):
    Path("words.csv").write_text("cat,paka,mbwa\ndog,mbwa,paka\n")
    answer = client.post("/book.pdf", content="Name,Quiz\nAda,words.csv").json()
    assert answer["error"].startswith("the class list, row 2, column B: quiz must be")


def test_a_name_of_two_words_is_spelt_out_however_its_field_is_typed():
    Path("two.csv").write_text("First name,Last name\nMary Jane,Otieno")
    kuwinda.book("book.pdf", pupils="two.csv", trail="{Name}", seed=1)
    assert "Answer: MaryJane" in paging.text(paging.pages()[-1])
