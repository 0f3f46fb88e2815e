"""A misspelt name or choice gets a suggestion, wherever it is typed."""

from functools import partial
from pathlib import Path

import pytest
from running import refusal

import kuwinda
from kuwinda import KuwindaError
from kuwinda.env.environments import MazeEnv

generate, book = partial(kuwinda.generate, 5), partial(kuwinda.book, "a.pdf")
save = partial(generate().save, "a.pdf")


def error_of(function, **options):
    with pytest.raises(KuwindaError) as caught:
        function(**options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("function", "options", "meant"),
    [
        (generate, {"sede": 1}, "seed"),
        (generate, {"shape": "heart"}, "mask"),
        (generate, {"grid": "hxe"}, "hex"),
        (generate, {"grid": "HEX"}, "hex"),
        (generate, {"grid": "hexagonal"}, "hex"),
        (generate, {"algorithm": "recursive-division"}, "division"),
        (generate, {"mask": "haert"}, "heart"),
        (partial(kuwinda.steps, 5), {"hunt": "row"}, "rows"),
        (partial(kuwinda.batch, 5, seeds=[1]), {"thread": 1}, "threads"),
        (MazeEnv, {"max_stesp": 1}, "max_steps"),
        (kuwinda.World, {"briad": 1}, "braid"),
        (save, {"stlye": "tubes"}, "style"),
        (save, {"fromat": "svg"}, "format"),
        (save, {"start_icon": "mose"}, "mouse"),
        (save, {"wall_color": "Nvay"}, "navy"),
        (save, {"page": "leter"}, "letter"),
        (book, {"width": 9}, "size"),
        (book, {"covr": "b.pdf"}, "cover"),
        (book, {"grid": ["square", "hexx"]}, "hex"),
    ],
)
def test_python_suggests_what_was_meant(function, options, meant):
    assert error_of(function, **options).endswith(f"; did you mean {meant}?")


@pytest.mark.parametrize(
    ("function", "name", "ending"),
    [
        (generate, "style", "give it to maze.save"),
        (generate, "start", "maze.with_ends"),
        (save, "grid", "give it to kuwinda.generate"),
        (kuwinda.World, "mask", "or straightness"),
    ],
)
def test_an_option_of_another_function_is_sent_there(function, name, ending):
    assert error_of(function, **{name: 1}).endswith(ending)


def test_no_keyword_gets_through_to_an_inner_function():
    assert "there is no option" in error_of(generate, check_limits=print)


@pytest.mark.parametrize("options", [{"rows": 5}, {"grid": "zzz"}, {"grid": "hex" * 10**6}])
def test_nothing_is_suggested_for_a_word_that_is_like_none(options):
    assert "did you mean" not in error_of(generate, **options)


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("make --stlye tubes", "there is no flag --stlye; did you mean --style?"),
        ("make --zzz", "there is no flag --zzz; kuwinda make --help-all lists them"),
        ("make --width 30", "the size needs no flag, as in: kuwinda make 30x20"),
        ("book --grid Square,hexx -o a.pdf", "not 'hexx'; did you mean hex?"),
        ("export data --prompt-kind edge -o a.jsonl", "did you mean edges?"),
        ("list shaps", "did you mean shapes?"),
        ("make --algorithm dfs", "set --hunt to backtrack"),
    ],
)
def test_the_command_suggests_in_its_own_terms(command, ending):
    assert refusal(command).endswith(ending)


@pytest.mark.parametrize(
    ("name", "value", "meant"), [("gird", "hex", "grid"), ("grid", "hexx", "hex")]
)
def test_a_plan_and_a_link_suggest_too(name, value, meant, client):
    Path("plan.toml").write_text(f'{name} = "{value}"')
    assert error_of(book, plan="plan.toml").endswith(f"did you mean {meant}?")
    assert client.get(f"/maze.svg?{name}={value}").json()["error"].endswith(f"mean {meant}?")


@pytest.mark.parametrize(
    "name",
    ["backtracker", "backtrack", "Recursive Backtracking", "DFS", "depth_first", "random_dfs"],
)
def test_the_backtrackers_names_point_to_hunt(name):
    assert error_of(generate, algorithm=name).endswith("set hunt to backtrack")
