"""The wrong answers of a spelling sheet."""

import random
from collections import Counter

import pytest

from kuwinda.puzzles.practice.dealing import Word
from kuwinda.puzzles.practice.misspelling import _words, misspellings
from kuwinda.recipes.seeds import Stream

SCHOOL = """accident address answer appear arrive believe bicycle breath build business calendar
    caught century certain circle complete consider continue decide describe different difficult
    early earth enough exercise famous forward fruit grammar group guard heart height history
    imagine important interest island learn library material medicine minute natural notice often
    ordinary popular possible promise purpose quarter recent regular remember sentence special"""


@pytest.mark.parametrize(
    "pair",
    """because:becuase because:becos friend:freind friend:frend said:sed people:peple which:wich
    separate:seperate February:Febuary WRONG:RONG don’t:dont babies:babys école:ecole rafiki:lafiki
    fedha:feza hapana:apana ng'ambo:ngambo""".split(),  # noqa: SIM905
)
def test_they_are_the_mistakes_that_children_make(pair):
    word, mistake = pair.split(":")
    assert mistake in misspellings(word, [word])


@pytest.mark.parametrize(
    "pair", ["which:witch", "colour:color", "favourite:favorite", "café:cafe", "it's:its"]
)
def test_none_is_a_real_spelling(pair):
    word, real = pair.split(":")
    assert real not in misspellings(word, [word])


def test_none_is_rude_or_another_word_of_the_list():
    assert "sed" not in misspellings("said", ["said", "Sed"])
    assert not {"cum", "kum", "kunt", "cok", "fuk"} & {
        wrong for word in ("come", "count", "cook", "funk") for wrong in misspellings(word, [])
    }


def test_any_word_has_at_least_two():
    real = _words("english") | _words("swahili")
    for word in [*random.Random(1).sample(sorted(real), 300), "aa", "to", "да", "学校", "İki"]:
        wrong = misspellings(word, [word])
        assert 2 <= len(wrong) == len({*wrong} - real - {word}) <= 3


def test_the_right_word_is_not_told_by_its_length():
    pairs = [(word, wrong) for word in SCHOOL.split() for wrong in misspellings(word, [])[:2]]
    longer = sum(len(word) > len(wrong) for word, wrong in pairs)
    shorter = sum(len(word) < len(wrong) for word, wrong in pairs)
    assert abs(longer - shorter) < len(pairs) / 4


def test_the_right_word_is_between_the_others_only_one_time_in_three():
    word = Word("1", "separate", misspellings("separate", []))
    offers = Counter(frozenset(word.wrong_answers(2, Stream(seed))) for seed in range(300))
    assert 70 < offers[frozenset(word.misspelt[:2])] < 130
    assert word.misspelt[2] not in {word.wrong_answers(1, Stream(seed))[0] for seed in range(30)}
