"""Quizzes and word lists, as teachers keep them, give the right answer key or a refusal."""

import datetime
from pathlib import Path

import openpyxl
import paging
import pytest
from running import run

import kuwinda
from kuwinda import KuwindaError
from kuwinda.errors import collecting_warnings
from kuwinda.page import query
from kuwinda.recipes.options import LOOK

MAZE = kuwinda.generate(16, seed=7, grid="hex")
SUMS = [("2+2", "4", {"5"}), ("3+3", "6", {"7"})]
CHOICES = [("2+2", "4", {"3", "5"}), ("3+3", "6", {"5", "7"})]
CAPITALS = [("Kenya", "Nairobi", set()), ("Peru", "Lima", set())]


def saved(content):
    if isinstance(content, list):
        made = openpyxl.Workbook()
        for row in content:
            made.active.append([cell[0] if isinstance(cell, tuple) else cell for cell in row])
            for cell, given in zip(made.active[made.active.max_row], row, strict=False):
                cell.number_format = given[1] if isinstance(given, tuple) else cell.number_format
        made.save("own.xlsx")
        return "own.xlsx"
    Path("own.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return "own.csv"


def checked(option, value):
    with collecting_warnings():
        return LOOK[option].check(value)


@pytest.mark.parametrize(
    "content, rows",
    [
        ("Question,Wrong,Right\n2+2,5,4\n3+3,7,6", SUMS),
        ("Right answer;Notes;Swali;Wrong 1\n4;easy;2+2;5\n6;;3+3;7", SUMS),
        ("Week 3, sums\n\nNo,Question,Answer,Wrong\n1,2+2,4,5\n2,3+3,6,7", SUMS),
        ("Sums\n2+2,4,5\n3+3,6,7", SUMS),
        ("1,2+2,4,5\n2,3+3,6,7", SUMS),
        ("Fact,Incorrect,Correct\n2+2,5,4\n3+3,7,6", SUMS),
        ("Q,A,Wrong\n2+2,4,5\n3+3,6,7", SUMS),
        ("Question,Answer\n2+2,4,5\n3+3,6,7", SUMS),
        ([["Sums"], [], ["Question", "Wrong", "Right"], ["2+2", 5, 4], ["3+3", 7.0, 6]], SUMS),
        ("Question,A,B,C,Correct\n2+2,3,4,5,B\n3+3,7,5,6,c", CHOICES),
        ("Question,A,B,C,Answer\n2+2,3,4,5,4\n3+3,7,5,6,6", CHOICES),
        ("Question,Option 1,Option 2,Option 3,Correct\n2+2,3,4,5,2\n3+3,7,5,6,3", CHOICES),
        (
            "Question,A,B,C,Key\n2+2,3,4,5,B\n3+3,7,5,six,six\nTotal",
            [CHOICES[0], ("3+3", "six", {"5", "7"})],
        ),
        ("Country,Capital\nKenya,Nairobi\nPeru,Lima", CAPITALS),
        ("Question,City\nKenya,Nairobi\nPeru,Lima", CAPITALS),
        (
            "2>1,right,wrong\n1>2,wrong,right",
            [("2>1", "right", {"wrong"}), ("1>2", "wrong", {"right"})],
        ),
        ("6 × 2,12,½\n8 ÷ 2,4,¼".encode("cp1252"), [("6 × 2", "12", {"½"}), ("8 ÷ 2", "4", {"¼"})]),
        ([["1 of 2?", (0.5, "0%"), (1200, "#,##0.0")]], [("1 of 2?", "50%", {"1,200.0"})]),
    ],
    ids=range(18),
)
def test_columns_are_matched_by_their_headers(content, rows):
    quiz = checked("quiz", saved(content))
    assert [(row.text, row.right, {*row.wrong}) for row in quiz.rows] == rows


@pytest.mark.parametrize(
    "content, reason",
    [
        ("Animal,Baby\nCat,Kitten\nDog,Puppy", "row 1: .* whether 'Animal, Baby' is a header"),
        ("shape,sides\nsquare,4\ntriangle,3", "is a header or a question"),
        ("Country,Capital,Continent\nKenya,Nairobi,Africa", "not clear which column is Question"),
        ("Question,A,B\n2+2,3,4", "not clear which column is Right"),
        ("Question,Answer,Right\n2+2,3,4", "not clear which column is Right"),
        ("Question,A,B,Right\n2+2,3,4,B\n3+3,6,7,D", "row 3, column D: 'D' is not one of"),
        (
            "Question,Option 1,Option 2,Right\n1+1,2,3,2",
            "may be an answer, or the name of a column",
        ),
        ("2+2,3,4,5,B\n3+3,7,5,6,C", "last column may name the right answers"),
        ("1,Kenya,Nairobi\n2,Peru,Lima", "column A may only number the rows"),
        ("Question,Answer\n2+2,4\n3+3,6,hard", "row 3, column C: 'hard' is in a column with no"),
        ("10 x 100,1,000,100\n2+2,4,5", "split at its comma"),
        ("even?,2,3\nEven ?,4,2", "row 2 of the quiz calls 2 wrong, but row 1 calls it right"),
        ("Question,Correct,Option 1,Option 2\n1+1,2,3,4\n3-2,1,5,6", "head their columns Wrong"),
        ("Question,Answer\nhalf,02-Jan\nquarter,04-Jan", "the cell holds a date"),
        ("even?,2\neven?,4", "has no wrong answer"),
        ("2+2,#N/A,5", "row 1, column B: the cell's formula gives #N/A"),
        ([["half of 1?", datetime.date(2026, 1, 2), 2]], "row 1, column B: the cell holds a date"),
        ([["half of 1?", (0.5, "# ?/?"), 2]], "formatted number"),
        ("Question,Answer\nкот,cat\nпёс,dog".encode("cp1251"), "seems to have lost its letters"),
    ],
    ids=range(19),
)
def test_an_unclear_quiz_is_refused(content, reason):
    with pytest.raises(KuwindaError, match=reason):
        checked("quiz", saved(content))


def test_no_fork_calls_wrong_what_another_row_calls_right():
    rows = [("even?", "2"), ("Even?", "4"), ("odd?", "3"), ("half?", "0.5"), ("½?", "0.50")]
    graph, rights = MAZE.to_networkx(), {"ven": {"2", "4"}, "odd": {"3"}}
    items = {item.cell: item for item in MAZE.activity(quiz=rows).items}
    forks = [item for item in items.values() if item.role == "question"]
    assert len(forks) > 10
    for fork in forks:
        order = [*items]
        wrong = {
            items[cell].text
            for cell in graph[fork.cell]
            if cell in items
            and items[cell].role == "wrong"
            and order.index(cell) > order.index(fork.cell)
        }
        assert wrong.isdisjoint(rights.get(fork.text[-4:-1], {"0.5", "0.50"}))


@pytest.mark.parametrize("typed", ["times 2,5,10", "Times 2, 5 and 10", "times 2 5 10"])
def test_tables_can_be_mixed(typed):
    asked = [item.text for item in MAZE.activity(quiz=typed).items if item.role == "question"]
    assert {text.split(" × ")[0] for text in asked} == {"2", "5", "10"}


@pytest.mark.parametrize(
    "typed", ["multiply 2,5,10", "add 10,20,30", "2,5,10", "add 9, times 2, 3"]
)
def test_sums_in_other_words_are_never_a_table_of_one_question(typed):
    with pytest.raises(KuwindaError, match=r"^quiz must be"):
        checked("quiz", typed)


@pytest.mark.parametrize(
    "typed, items",
    [
        ("1,000, 2,000", "1,000 2,000"),
        ("500, 1,000, 1,500", "500 1,000 1,500"),
        ("1,000 2,000", "1,000 2,000"),
        ("0,5; 1; 1,5", "0,5 1 1,5"),
        ("100,200,300", "100 200 300"),
        ("red;blue", "red blue"),
        ("1,000,2,000", None),
        ("0,5, 1, 1,5", None),
        ("1,000 to 3,000 by 1,000", "1000 2000 3000"),
        ("1,000 to 5,000", None),
        ("1..5, 10", None),
        ("lost.txt", None),
    ],
)
def test_a_trail_is_what_was_meant_or_is_refused(typed, items):
    if items:
        assert checked("trail", typed).items == tuple(items.split())
    else:
        with pytest.raises(KuwindaError):
            checked("trail", typed)


@pytest.mark.parametrize(
    "content",
    [
        "river\r\ncloud\r\n\r\nstone\r\n",
        "river, cloud, stone",
        "Week 3 spellings\n1. river\n2. cloud\n3. stone",
        "1\triver\n2\tcloud\n3\tstone",
        "No;Word;Meaning\n1;river;mto\n2;cloud;wingu\n3;stone;jiwe",
        [["Words"], ["river"], ["cloud"], ["stone"]],
    ],
    ids=range(6),
)
def test_a_file_gives_its_words(content):
    assert checked("trail", saved(content)).items == ("river", "cloud", "stone")


def test_a_file_of_large_numbers_is_one_column():
    assert checked("trail", saved("500\n1,000\n1,500")).items == ("500", "1,000", "1,500")


def test_a_book_spells_each_word_of_a_file():
    Path("week").mkdir()
    Path("week/words.txt").write_text("river\ncloud\nstone")
    Path("week/plan.toml").write_text('trail = "words.txt"\ncount = 3')
    for source in "--trail week/words.txt --count 3", "week/plan.toml":
        run(f"book {source} --seed 1 -o book.pdf")
        key = paging.text(paging.pages()[-1])
        assert all(f"Answer: {word}" in key for word in ("river", "cloud", "stone"))


def test_a_request_reads_no_file_of_words(client):
    Path("words.txt").write_text("river\ncloud\nstone")
    with pytest.raises(KuwindaError, match=r"^trail must be"):
        query.read(query.MAZE, [("trail", "words.txt")])
    assert "trail must be" in client.get("/book.pdf?trail=words.txt").json()["error"]
    listed = client.post("/book.pdf", content="Name,Trail\nAda,words.txt")
    assert "trail must be" in listed.json()["error"]
