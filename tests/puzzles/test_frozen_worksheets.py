"""A seed keeps its sheet of words, or of a teacher's questions, though these have no ID."""

import json
from pathlib import Path

import pytest

import kuwinda

SHEETS = json.loads((Path(__file__).parents[1] / "golden/own-worksheets.json").read_text("utf-8"))


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_a_seed_still_gives_its_questions_and_answers(sheet):
    maze = kuwinda.generate(**sheet["options"])
    assert [f"{item.role} {item.cell} {item.text}" for item in maze.items] == sheet["items"]
