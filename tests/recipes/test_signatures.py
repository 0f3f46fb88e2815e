"""Editors, `help` and `inspect` learn of each option from its row."""

import inspect
import pydoc
import runpy
import typing
from pathlib import Path

import pytest

import kuwinda
from kuwinda.books.options import BOOK
from kuwinda.datasets.batches import BATCH
from kuwinda.recipes import typed
from kuwinda.recipes.options import LOOK, PYTHON_ONLY, RECIPE, SIZE
from kuwinda.world import WORLD

MAKING = {**SIZE, **RECIPE, **PYTHON_ONLY}
FUNCTIONS = [
    (kuwinda.generate, MAKING, typed.GenerateKeywords),
    (kuwinda.steps, MAKING, typed.GenerateKeywords),
    (kuwinda.batch, BATCH, typed.BatchKeywords),
    (kuwinda.book, BOOK, typed.BookKeywords),
    (kuwinda.Maze.save, LOOK, typed.SaveKeywords),
    (kuwinda.World.__init__, WORLD, typed.WorldKeywords),
]


def test_the_generated_types_are_up_to_date():
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools/make_typed.py"))
    is_current = tool["TARGET"].read_text("utf-8") == tool["source"]()
    assert is_current, "a table of options has changed; run: python tools/make_typed.py"


@pytest.mark.parametrize(("function", "rows", "keywords"), FUNCTIONS)
def test_the_signature_the_help_and_the_types_have_every_row(function, rows, keywords):
    parameters, text = inspect.signature(function).parameters, pydoc.render_doc(function)
    for name, row in rows.items():
        assert parameters[name].default == row.default
        assert f" {name}=" in text and row.help in text
    named = inspect.getargs(inspect.unwrap(function).__code__).args
    assert sorted([*named, *keywords.__annotations__]) == sorted(parameters)
    assert typing.get_type_hints(function).keys() <= {*named, "return"}


def test_the_defaults_that_generate_shows_are_those_that_it_uses():
    call = inspect.signature(kuwinda.generate).bind(9, seed=1)
    call.apply_defaults()
    assert kuwinda.generate(*call.args, **call.kwargs).id == "9x9-1"
