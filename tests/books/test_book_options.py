from dataclasses import fields

import pytest
from click.testing import CliRunner

from kuwinda.books.options import (
    PUZZLE_LOOK,
    PUZZLE_RECIPE,
    SECTION,
    SectionOptions,
)
from kuwinda.cli import book


def test_a_section_has_a_field_for_each_row():
    own = {field.name for field in fields(SectionOptions)} - {"recipe_lists", "look_lists"}
    assert sorted([*own, *PUZZLE_RECIPE, *PUZZLE_LOOK, "scene_title"]) == sorted(SECTION)


@pytest.mark.parametrize(
    "flags",
    ["", "--grid hex", "--weave 0.5", "--braid 0.5", "--hunt random", "--algorithm wilson"],
)
def test_a_level_is_suggested_only_where_it_would_be_taken(flags, tmp_path, monkeypatch):
    monkeypatch.setattr("kuwinda.cli.bar.guard_ctrl_c", lambda: None)
    arguments = [*f"--seed 1 --count 1 --size 8 {flags} -o".split(), str(tmp_path / "book.pdf")]
    plain = CliRunner().invoke(book.command, arguments)
    levelled = CliRunner().invoke(book.command, [*arguments, "--level", "1..5"])
    assert plain.exit_code == 0
    assert ("add --level" in plain.output) == (levelled.exit_code == 0)
