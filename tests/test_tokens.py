"""Tokens, and the prompts of mazes that are not plain squares."""

import re

import pytest

import kuwinda
from kuwinda.datasets import vocabulary
from kuwinda.grids import GRIDS
from kuwinda.recipes.logic import LOGICS


@pytest.mark.parametrize("options", [{}, {"braid": 1}, {"height": 3}], ids=str)
def test_tokens_read_back_with_or_without_the_solution(options):
    maze = kuwinda.generate(7, seed=1, **options).with_ends()
    solved, unsolved = maze.to_tokens(), maze.to_tokens(solution=False)
    assert solved[: solved.index("<PATH_START>")] == unsolved
    assert {*solved} <= {*vocabulary(7)}
    for tokens in solved, unsolved, " ".join(solved[:-3]):
        assert kuwinda.from_tokens(tokens) == maze


def test_a_token_keeps_its_number_as_the_vocabulary_grows():
    assert vocabulary(9)[: 11 + 16] == vocabulary(4)


@pytest.mark.parametrize(
    ("listed", "reason"),
    [
        ("(0,0) <--> (1,1) ; <ADJLIST_END>", "not neighbours"),
        ("(0,0) (0,1) <ADJLIST_END>", "must list passages"),
        ("(0,0) <--> x ; <ADJLIST_END>", "not a cell's token"),
        ("(0,0) <--> (0,1) ;", "no <ADJLIST_END>"),
        ("(9999,9998) <--> (9999,9999) ; <ADJLIST_END>", "the limit"),
    ],
)
def test_bad_tokens_are_refused(listed, reason):
    with pytest.raises(kuwinda.KuwindaError, match=reason):
        kuwinda.from_tokens(f"<ADJLIST_START> {listed}")


def names(cells):
    return [f"({','.join(map(str, cell))})" for cell in cells.tolist()]


@pytest.mark.parametrize("options", [*({"grid": name} for name in GRIDS), {"floors": 3}], ids=str)
def test_a_prompt_names_the_cells_that_check_reads(options):
    maze = kuwinda.generate(4, seed=1, **options).with_ends()
    assert {*re.findall(r"\([\d,]+\)", maze.to_prompt("edges"))} == {*names(maze.cells())}
    assert maze.check(f"Answer: {' '.join(names(maze.solve()))}")
    assert not maze.check(f"Answer: {' '.join(names(maze.solve()[:-1]))}")


@pytest.mark.parametrize("logic", LOGICS)
def test_a_logic_prompt_has_every_mark(logic):
    maze = kuwinda.generate(logic=logic, level=2, seed=1)
    body = maze.to_prompt().split("\n\n")[1]
    marks = {"one-way": "->", "colors": r":\d", "jump": r"\d", "no-left-turn": "[>:]"}[logic]
    assert len(re.findall(marks, body)) == len(maze.items)
    assert maze.check(f"Answer: {' '.join(names(maze.solve()))}")
