"""Options drawn at random from all that go together."""

import json
import pickle
import random
import runpy
from pathlib import Path

import networkx
import pytest
import textbook
from graphs import Bricks, random_walk, triangulation
from readback import written

import kuwinda
from kuwinda.grids import GRIDS
from kuwinda.page import handlers
from kuwinda.page.handlers import Request
from kuwinda.recipes.options import PYTHON_ONLY, RECIPE, SIZE
from kuwinda.recipes.schema import check_options, unmet_needs

ROOT = Path(__file__).parents[1]
ANYWHERE = "wilson", "kruskal", "prim", "aldous-broder", "growing-tree"
EVERY = {**SIZE, **RECIPE, **PYTHON_ONLY}
VALUES = {
    "grid": [*GRIDS, "hex", "bricks", triangulation(300)],
    "mask": ["ring", "heart", "triangle", "hexagon"],
    "mask_text": ["HO"],
    "invert_mask": [True],
    "islands": ["largest", "baseline", "chain", "letters"],
    "hunt": [*RECIPE["hunt"].type.choices, lambda frontier, random: random.choice(frontier)],
    "hunt_chance": [0.2],
    "max_walk": [4],
    "hunt_when": [lambda cell, length: length > 3],
    "floors": [2, 3],
    "braid": [0.5, 1],
    "level": [1, 3, 5, 6],
    "reveal": ["star"],
    "reveal_text": ["I"],
    "algorithm": [*RECIPE["algorithm"].type.choices, "wilson", "kruskal", "prim", random_walk],
    "bias": RECIPE["bias"].type.choices,
    "bias_strength": [0.5, 1],
    "straightness": [0, 0.9],
    "weave": [0.5, 1],
    "labyrinth": [True],
    "symmetry": ["mirror", "half-turn"],
    "rooms": [1],
    "picture": ["whale"],
    "wrap": ["sides", "both"],
}
OF_FILES_OR_CELLS = {"seed", "mask_font", "mask_pixels", "between"}
ALONE = {"logic", "locks", "photo", "practice", "questions", "scene"}


def allowed_mix(number):
    """Add options in random order, keeping each that leaves no need unmet."""
    chance = random.Random(number)
    options = {"grid": chance.choice(VALUES["grid"])}
    for name in chance.sample(sorted(VALUES), chance.randint(2, 10)):
        more = {name: chance.choice(VALUES[name]), **options}
        if not unmet_needs(EVERY, check_options(EVERY, more)):
            options = more
    if isinstance(options["grid"], str):
        options["width"] = 12 if options["grid"] in ("polar", "cube") else 30
    if "level" in options and "floors" not in options and chance.random() < 0.3:
        cells = [*kuwinda.generate(**options).to_networkx()]
        options["between"] = chance.sample(cells, 2)
    return {"seed": number, **options}


@pytest.fixture
def bricks(monkeypatch):
    Bricks.add_to(monkeypatch)


def test_every_option_is_drawn_from():
    assert {*VALUES, *OF_FILES_OR_CELLS, *ALONE} == {*RECIPE, *PYTHON_ONLY}


@pytest.mark.slow(keep=30)
@pytest.mark.filterwarnings("ignore:the mask's lines")
@pytest.mark.parametrize("number", range(600))
def test_any_allowed_mix_is_a_sound_maze(number, bricks):
    options = allowed_mix(number)
    try:
        maze = kuwinda.generate(**options).with_ends()
    except kuwinda.KuwindaError as error:  # which depends on the size and the shape
        assert error.option == "symmetry"
        del options["symmetry"]
        maze = kuwinda.generate(**options).with_ends()
    graph = maze.to_networkx()

    assert networkx.is_connected(graph)
    assert networkx.is_tree(graph) == (not {"braid", "rooms"} & options.keys())
    carved = textbook.passages_of(kuwinda.steps(**options))
    assert {*map(frozenset, carved)} == {*map(frozenset, graph.edges)}
    length = networkx.shortest_path_length(graph, maze.start, maze.finish)
    assert maze.stats().solution_length == len(maze.solve()) - 1 == length
    assert [maze.start, maze.finish] == options.get("between", [maze.start, maze.finish])

    assert maze.id is None or kuwinda.from_id(maze.id) == maze
    maze.save("maze.json")
    for again in kuwinda.load("maze.json"), pickle.loads(pickle.dumps(maze)):
        assert (again, again.id, again.rooms.tolist()) == (maze, maze.id, maze.rooms.tolist())
    seed = options.pop("seed")
    if "floors" not in options and options["grid"] != "voronoi":  # a batch takes neither
        assert kuwinda.batch(**options, seeds=[seed])[0].tobytes() == maze.passages.tobytes()
    assert b"<path" in written(maze, "svg", solution=True)


def test_the_table_in_the_docs_is_current():
    table = runpy.run_path(ROOT / "tools/make_combining.py")["table"]()
    assert (ROOT / "docs/combining.md").read_text("utf-8").endswith(table)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"grid": "hex", "weave": 1}, "when grid is hex: two passages can cross only in a square"),
        ({"algorithm": "eller", "mask": "star"}, "eller cannot be used with mask: it works along"),
        ({"between": ((0, 0), (5, 5))}, "between would do nothing without level"),
        ({"algorithm": random_walk, "rooms": 1}, "when algorithm is function: that algorithm has"),
    ],
)
def test_a_refusal_says_why(options, words):
    with pytest.raises(kuwinda.KuwindaError, match=words):
        kuwinda.generate(12, **options)


@pytest.mark.parametrize("way", [{"level": 4}, {"level": 6}, *({"algorithm": a} for a in ANYWHERE)])
def test_a_bias_sets_the_way_that_most_passages_run(way):
    edges = kuwinda.generate(24, seed=1, bias="vertical", **way).edges()
    assert (edges[:, 0, 1] == edges[:, 1, 1]).mean() > 0.65


@pytest.mark.parametrize("level", [2, 6])
@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
def test_a_level_that_wraps_is_solved_over_a_seam(grid, level):
    for seed in range(3):
        columns = kuwinda.generate(16, grid=grid, level=level, wrap="sides", seed=seed).solve()[
            :, 1
        ]
        assert abs(columns[1:] - columns[:-1]).max() == 15


def test_between_designs_the_maze_where_with_ends_only_moves_the_ends():
    ends = {"start": (9, 9), "finish": (10, 10)}
    designed = kuwinda.generate(20, level=5, seed=1, between=[*ends.values()])
    moved = kuwinda.generate(20, level=5, seed=1).with_ends(**ends)
    assert designed.id == "20x20-1-level_5-between_9x9x10x10"
    assert designed.stats().effort > 0.5 > moved.stats().effort


@pytest.mark.parametrize("algorithm", ["hunt-and-kill", *ANYWHERE])
@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
def test_rooms_are_open_and_the_maze_has_no_other_loop(grid, algorithm):
    maze = kuwinda.generate(18, grid=grid, algorithm=algorithm, rooms=3, seed=2)
    graph = maze.to_networkx()
    rooms = [
        {(top + down, left + right) for down in range(height) for right in range(width)}
        for top, left, height, width in maze.rooms.tolist()
    ]
    assert [len(networkx.cycle_basis(graph.subgraph(room))) > 0 for room in rooms] == [True] * 3
    inner = sum(len(networkx.cycle_basis(graph.subgraph(room))) for room in rooms)
    assert maze.stats().loops == inner


@pytest.mark.parametrize("algorithm", ["wilson", "kruskal", "prim"])
def test_other_algorithms_weave(algorithm):
    tunnels = [
        (kuwinda.generate(40, seed=1, algorithm=algorithm, weave=share).passages > 15).sum()
        for share in (0.3, 1)
    ]
    assert 40 < tunnels[0] < tunnels[1] / 2


def test_the_page_counts_and_names_the_cells_of_a_listed_grid(bricks):
    options = {"grid": "bricks", "width": 6, "height": 5, "seed": 1}
    pairs = [(name, str(value)) for name, value in options.items()]
    view = json.loads(handlers.view(Request([*pairs, ("start", "1,2"), ("finish", "4,5")])).body)
    assert (view["width"], view["height"], view["ends"]) == (6, 5, [[1, 2], [4, 5]])
    assert view["dead_ends"] == kuwinda.generate(**options).stats().dead_ends
