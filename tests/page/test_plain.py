"""`web/maze/answers.js` gives Python's answers for a plain maze, and leaves it all the others."""

import json
import random
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from running import node

import kuwinda
from kuwinda.limits import WEB_CELLS
from kuwinda.page.handlers import Request
from kuwinda.page.plain import plain_facts
from kuwinda.page.routes import ROUTES

MODULE = Path(kuwinda.__file__).parent / "web/maze/answers.js"
PATHS = "page/view", "page/board", "page/sheet"
SWITCHES = "", "&ends=true", "&solution=true", "&ends=true&solution=true&language=sw"
SEEDS = 0, 7, 2**32, 2**53 + 1, 2**63, 2**64 - 1


def in_javascript(path, queries):
    return node(f"""
        import {{ plainAnswer }} from {json.dumps(MODULE.as_uri())};
        const [path, queries, facts] = {json.dumps([path, queries, plain_facts()])};
        const answers = queries.map((text) => plainAnswer(path, new URLSearchParams(text), facts));
        console.log(JSON.stringify(answers));
    """)


def comparable(answer):
    """The two languages write a tiny scale differently, and a long text is slow to compare."""
    svg = re.sub(
        r"(?<=scale\()[^)]+", lambda scale: f"{float(scale[0]):.8g}", answer.get("svg", "")
    )
    return answer | {"svg": svg.split("M")}


def assert_same_answers(path, queries):
    for query, ours in zip(queries, in_javascript(path, queries), strict=True):
        theirs = json.loads(ROUTES[path].handler(Request(parse_qsl(query))).body)
        assert ours, query
        assert comparable(ours) == comparable(theirs), query


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("path", PATHS)
def test_every_answer_is_pythons_to_the_last_line_of_its_picture(path):
    sizes = (1, 1), (1, 2), (2, 1), (2, 2), (1, 90), (90, 1), (3, 40), (24, 18), (70, 70), (80, 30)
    queries = [
        f"width={width}&height={height}&seed={SEEDS[(i + j) % len(SEEDS)]}{switches}"
        for i, (width, height) in enumerate(sizes)
        for j, switches in enumerate(SWITCHES)
    ]
    assert_same_answers(path, [*queries, "seed=007", "width=05&seed=1", "height=3&seed=1"])


@pytest.mark.parametrize("path", PATHS)
def test_clicked_ends_get_pythons_doors_marks_and_halos(path):
    places = [f"{row},{column}" for row in (0, 1, 9, 19) for column in (0, 1, 12, 29)]
    queries = [
        f"width=30&height=20&seed={i}&start={start}&finish={places[i - 5]}{SWITCHES[i % 4]}"
        for i, start in enumerate(places)
    ]
    thin = (
        "width=1&height=5&seed=1&start=4,0&finish=2,0",
        "width=5&height=1&seed=1&start=0,2&finish=0,0",
    )
    assert_same_answers(path, [*queries, *thin])


@pytest.mark.slow
@pytest.mark.parametrize("path", PATHS)
def test_large_and_random_mazes_are_pythons_too(path):
    dice = random.Random(path)
    sizes = [(300, 300), (50_000, 2), (1, 100_000)]
    sizes += [(dice.randint(1, 40), dice.randint(2, 40)) for _ in range(300)]
    queries = []
    for i, (width, height) in enumerate(sizes):
        query = f"width={width}&height={height}&seed={dice.getrandbits(64)}{SWITCHES[(i + 2) % 4]}"
        ends = (divmod(cell, width) for cell in dice.sample(range(width * height), 2))
        own = "&start={},{}&finish={},{}".format(*next(ends), *next(ends))
        queries.append(query + own * (i % 3 == 2))
    assert_same_answers(path, queries)


def test_other_options_and_bad_values_are_left_to_python():
    changes = (
        *("width=0", "width=-3", "width=2.5", "width=1e1", "width=x", "height=0", "height=4%0A"),
        *(f"width={WEB_CELLS.most // 4 + 1}", f"width={'9' * 400}", "seed=-1", f"seed={2**64}"),
        *("seed=", "ends=maybe", "language=xx", "braid=0.5", "grid=hex", "constructor=1"),
        *("start=0,0", "finish=0,0", "start=0,0&finish=4,0", "start=0,5&finish=0,0"),
        *("start=1,1&finish=01,1", "start=0,0,0&finish=1,1"),
    )
    plain = {"width": "width=5", "height": "height=4", "seed": "seed=7"}
    queries = ["&".join((plain | {each.split("=")[0]: each}).values()) for each in changes]
    queries += ["width=5", "width=5&width=6&seed=7"]
    answers = in_javascript("page/view", queries)
    assert [query for query, answer in zip(queries, answers, strict=True) if answer] == []
    assert in_javascript("page/steps", ["width=5&seed=7"]) == [None]
