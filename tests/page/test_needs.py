"""The page is told what the core would refuse."""

from itertools import combinations

import pytest

from kuwinda.page import handlers
from kuwinda.page.handlers import Request
from kuwinda.page.needs import BEARING, verdict

CHOICES = {
    "grid": "polar",
    "mask": "ring",
    "level": "2",
    "reveal": "heart",
    "algorithm": "eller",
    "hunt": "backtrack",
    "max_walk": "3",
    "braid": "0.5",
    "bias": "rings",
    "bias_strength": "1",
    "weave": "0.5",
    "wrap": "sides",
    "islands": "letters",
}


@pytest.mark.slow(keep=12)
@pytest.mark.parametrize("names", [*combinations(CHOICES, 3)][::5], ids="+".join)
def test_what_the_verdict_leaves_is_never_refused(names):
    given = {name: CHOICES[name] for name in names}
    unmet = verdict({name: text for name, text in given.items() if name in BEARING})["unmet"]
    pairs = [(name, text) for name, text in given.items() if name not in unmet]
    width = "24" if "reveal" in given else "12"  # a line drawing needs the room
    assert handlers.view(Request([*pairs, ("width", width), ("seed", "1")])).body


def test_an_option_that_is_left_out_rules_out_no_other():
    unmet = verdict({"algorithm": "eller", "level": "2", "weave": "given"})["unmet"]
    assert "algorithm" in unmet and "weave" not in unmet


def test_an_option_that_would_replace_its_rival_is_still_offered():
    assert {"quiz", "picture"}.isdisjoint(verdict({"trail": "given", "mask": "heart"})["unused"])


def test_a_linked_maze_has_the_formats_of_its_own_grid():
    assert "csv" in verdict({"maze": "square"})["formats"]
    assert "csv" not in verdict({"maze": "square-sides"})["formats"]
    assert {"mask", "width"} <= {*verdict({"maze": "hex"})["unused"]}
