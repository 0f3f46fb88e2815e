"""`practice`, as teachers type it and save it."""

import re

import pytest

from kuwinda import KuwindaError
from kuwinda.masks.shapes import BuiltIn
from kuwinda.recipes.options import RECIPE
from kuwinda.recipes.practice import Practice, PracticeValue

check = RECIPE["practice"].check
WORDS = "because", "friend", "said"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (" Times 10,  2 and 5", ("times", (2, 5, 10))),
        ("bonds to 10", ("bonds", (10,))),
        ("missing bonds 10", ("bonds", (10,))),
        ("missing", ("add", (20,), True)),
        ("MISSING 50", ("add", (50,), True)),
        ("add 20 missing", ("add", (20,), True)),
        ("missing divide 3,4", ("divide", (3, 4), True)),
    ],
)
def test_sums(text, meant):
    assert check(text) == Practice(*meant)
    assert PracticeValue().from_id(PracticeValue().to_id(check(text))) == Practice(*meant)


@pytest.mark.parametrize(
    "value",
    [
        "spell because, friend, said",
        "Spell: because, friend and said.",
        "spell because friend said Because",
        "spell\n1. because\r\n2) friend\n\n3 said",
        "spell 1. because 2. friend 3. said",
        "because\nfriend\nsaid",
        "because, friend, said",
        [*WORDS],
    ],
)
def test_typed_words(value):
    assert check(value).words == WORDS


def test_words_keep_their_spaces_apostrophes_and_accents():
    assert check("spell ice cream, don't, cafe\u0301").words == ("ice cream", "don't", "café")


@pytest.mark.parametrize(
    "text",
    [
        "because\nfriend\nsaid\n",
        "because, friend, said",
        "because friend said",
        "because,\nfriend,\nsaid",
        "1,because\n2,friend\n3,said",
        "Word,Sentence\nbecause,Just because\nfriend,My friend\nsaid,I said so",
        "Class Three\n\nWord\nbecause\nfriend\nsaid",
        "Week 3 spellings\nbecause\nfriend\nsaid",
    ],
)
@pytest.mark.filterwarnings("ignore:.*(left alone|a title)")
def test_a_file_of_words_is_one_sheet(tmp_path, text):
    (path := tmp_path / "list.txt").write_text(text)
    assert check(path).words == check(f"spell {path}").words == WORDS
    assert PracticeValue().split(path) == [path]


def test_a_file_of_questions_may_have_long_ones(tmp_path):
    long = "x" * 199 + "?"
    (path := tmp_path / "list.txt").write_text(f"Question,Answer\n{long},4\nWhy?,5")
    assert [row[:2] for row in check(path).quiz.rows] == [(long, "4"), ("Why?", "5")]


@pytest.mark.parametrize("form", ["{}", "spell {}"])
def test_built_in_text_names_no_file(tmp_path, form):
    (path := tmp_path / "list.txt").write_text("because\nfriend")
    with pytest.raises(KuwindaError, match=r"must be|not a word"):
        check(BuiltIn(form.format(path)))


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("times 101", "practice must be"),
        ("tiems 7", "practice must be"),
        ("tims", "practice must be"),
        ("spell", "no words to spell"),
        ("spell cat, d0g", "'d0g' is not a word"),
        ([("x" * 201, "1", "2")], "row 1 of the practice is too long; keep each question to 200"),
        ([("Why?", "x" * 31, "2")], "each answer to 30"),
        ("2 + 2, 4, 4", "row 1 of the practice has its right answer among"),
    ],
)
def test_a_refusal_names_its_cause(value, cause):
    with pytest.raises(KuwindaError, match=re.escape(cause)) as caught:
        check(value)
    assert caught.value.option == "practice"


def test_a_plans_list_is_used_in_turn_unless_it_is_words_or_rows():
    is_one = PracticeValue().is_one
    assert is_one(["missing", "spell", "ice cream"]) and is_one([["2 + 2", 4, 5]])
    assert not any(map(is_one, (["missing", "add 9"], ["spell cat dog"], ["a.txt", "b.txt"])))
