"""The worksheet as a puzzle, judged from its public items alone."""

import json
import pickle
import warnings
from collections import Counter, defaultdict
from functools import cache
from itertools import product

import networkx as nx
import pytest

import kuwinda
from kuwinda.errors import KuwindaError, KuwindaWarning
from kuwinda.grids import make_grid
from kuwinda.puzzles.practice.network import NetworkDesigner
from kuwinda.recipes.practice_sizes import box_grids
from kuwinda.recipes.seeds import Stream

SUMS = "add 20", "subtract 100", "times 7", "divide 4", "times 2,5,10", "bonds 10"
MISSING = tuple(f"missing {kind}" for kind in SUMS[:4])
ROWS = [(f"Which comes after {n}?", str(n + 1), str(n - 1)) for n in range(20)]


@cache
def sheet(practice="times 2,5,10", seed=0, questions=None):
    return kuwinda.generate(practice=practice, seed=seed, questions=questions)


def ways_of(maze):
    """The ways as arrows from box to box, each with its answer."""
    ways = nx.DiGraph()
    for item in maze.items:
        if item.before:
            ways.add_edge(item.before, item.cell, text=item.text, is_right=item.role == "right")
    return ways


def texts_of(maze, role):
    return {item.cell: item.text for item in maze.items if item.role == role}


def right_answer(question):
    """Work a sum out by trying every number."""
    equation = question if "=" in question else f"{question} = ?"
    left, sign, right, _, result = equation.split()

    def holds(n):
        a, b, c = (n if part == "?" else int(part) for part in (left, right, result))
        return {"+": a + b == c, "−": a - b == c, "×": a * b == c, "÷": a == b * c}[sign]

    (answer,) = filter(holds, range(1300))
    return answer


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("questions", [None, 4, 30, 19, *range(5, 30, 2)])
def test_only_right_answers_reach_the_true_exit(questions):
    for seed in range(8):
        maze = sheet("add 50", seed, questions)
        ways, boxes, exits = ways_of(maze), texts_of(maze, "question"), texts_of(maze, "exit")
        (route,) = nx.all_simple_paths(ways, maze.start, maze.finish)
        assert len(route) - 1 == (questions or 12) == len({boxes[box] for box in route[:-1]})
        assert route == [tuple(cell) for cell in maze.solve().tolist()]
        assert nx.is_directed_acyclic_graph(ways)
        assert nx.descendants(ways, maze.start) | {maze.start} == {*boxes, *exits}
        assert len({*exits.values()}) == len(exits) >= 5
        for box in boxes:
            answers = [way for _, _, way in ways.out_edges(box, data=True)]
            assert 2 <= len({way["text"] for way in answers}) == len(answers) <= 4
            assert sum(way["is_right"] for way in answers) == 1
        for box, after in nx.utils.pairwise(route):
            assert ways[box][after]["is_right"]
            assert all(wrong in boxes for wrong in ways[box] if wrong != after)


def chance_of(maze, choose):
    """How often a pupil who picks among `choose(box, ways out)` gets to the true exit."""
    ways, chance = ways_of(maze), 1.0
    route = [tuple(cell) for cell in maze.solve().tolist()]
    for box, after in nx.utils.pairwise(route):
        liked = choose(box, [*ways[box]])
        chance *= (after in liked) / len(liked)
    return chance


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("questions", [5, 12])
def test_no_trick_finds_the_true_exit_one_time_in_three(questions):
    wins, count = Counter(), 60
    for seed in range(count):
        maze = sheet("add 20", seed, questions)
        ways, exits, graph = ways_of(maze), texts_of(maze, "exit"), maze.to_networkx()
        at = {cell: complex(*pos) for cell, pos in graph.nodes(data="pos")}

        def best(merit, cells):
            most = max(map(merit, cells))
            return [cell for cell in cells if merit(cell) > most - 1e-6]

        measures = {
            "questions": nx.shortest_path_length(ways, maze.start),
            "steps": nx.shortest_path_length(graph, maze.start),
            "straight": {cell: abs(at[cell] - at[maze.start]) for cell in at},
            "ways in": {
                cell: len([*nx.all_simple_paths(ways, maze.start, cell)]) for cell in exits
            },
            "across": {cell: at[cell].real for cell in at},
        }
        for name, measure in measures.items():
            for sign in 1, -1:
                liked = best(lambda cell: sign * measure[cell], exits)  # noqa: B023
                wins[name, sign] += (maze.finish in liked) / len(liked)
        merits = {
            "guess": lambda cell: 0,
            "left": lambda cell: -at[cell].real,  # noqa: B023
            "right": lambda cell: at[cell].real,  # noqa: B023
            "up": lambda cell: -cell[0],
            "down": lambda cell: cell[0],
            "fewest arrows in": lambda cell: -ways.in_degree(cell),  # noqa: B023
        }
        for name, merit in merits.items():
            wins[name] += chance_of(maze, lambda box, cells: best(merit, cells))  # noqa: B023
    assert max(wins.values()) <= count / 3 + 1e-6, wins


def test_tracing_every_arrow_leaves_a_toss():
    """The longest way that nothing joins passes the true exit no more often than its twin."""
    passes = 0
    for seed in range(60):
        maze = sheet("add 20", seed, 12)
        ways = ways_of(maze)
        alone = ways.subgraph(cell for cell in ways if ways.in_degree(cell) <= 1)
        paths = nx.shortest_path(alone, maze.start)
        exits = sorted(texts_of(maze, "exit").keys() & paths, key=lambda cell: -len(paths[cell]))
        assert sum(len(paths[cell]) == 13 for cell in exits) >= 2
        passes += maze.finish in ways[paths[exits[0]][-3]]
    assert 20 <= passes <= 40


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("7 times table", "times 7"),
        ("the 2, 5 and 10 times tables", "times 2,5,10"),
        ("x7", "times 7"),
        ("Number bonds to 10", "bonds 10"),
        ("add within 20", "add 20"),
        ("divide by 4", "divide 4"),
    ],
)
def test_sums_are_understood_as_teachers_say_them(typed, meant):
    assert sheet(typed) == sheet(meant)


def test_sums_in_other_words_are_refused_with_examples():
    with pytest.raises(KuwindaError, match="such as add 20"):
        sheet("add and subtract 20")


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("length", range(1, 31))
def test_every_grid_that_may_be_chosen_holds_a_network(length):
    tosses = {Stream(seed).pick(2): seed for seed in range(9)}
    for (columns, rows), seed, ways in product(box_grids(length), tosses.values(), (2, 3)):
        grid = make_grid("hex", columns + 1, rows + 1)
        network = next(NetworkDesigner(grid, length, ways, Stream(seed)).networks())
        assert len(network.route) == length + 1


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("practice", [*SUMS, *MISSING])
def test_right_answers_are_right_and_do_not_stand_out(practice):
    picked, chance = Counter(), 0
    for seed in range(25):
        maze = sheet(practice, seed)
        ways = ways_of(maze)
        for box in map(tuple, maze.solve()[:-1].tolist()):
            offered = {int(way["text"]): way["is_right"] for way in ways[box].values()}
            right = right_answer(texts_of(maze, "question")[box])
            assert [answer for answer in offered if offered[answer]] == [right]
            assert min(offered) >= 0
            chance += 1 / len(offered)
            traits = {
                "small": lambda n: -n,
                "large": lambda n: n,
                "even": lambda n: -(n % 2),
                "odd": lambda n: n % 2,
                "round": lambda n: n % 5 == 0,
                "odd one out": lambda n: -sum(m % 10 == n % 10 for m in offered),  # noqa: B023
            }
            for name, trait in traits.items():
                liked = [n for n in offered if trait(n) == max(map(trait, offered))]
                picked[name] += (right in liked) / len(liked)
    assert max(picked.values()) < 1.2 * chance, picked


def test_a_tables_wrong_answers_are_in_that_table():
    for seed in range(10):
        assert all(
            int(text) % 5 == 0 for *_, text in ways_of(sheet("times 5", seed)).edges(data="text")
        )


def test_a_question_that_comes_twice_does_not_give_its_answer_away():
    for seed in range(10):
        maze, offers = sheet("times 7", seed), defaultdict(list)
        for box, question in texts_of(maze, "question").items():
            offers[question].append({way["text"] for way in ways_of(maze)[box].values()})
        assert all(len(set.intersection(*each)) > 1 for each in offers.values())


@pytest.mark.parametrize(
    ("options", "length"),
    [
        ({"practice": "times 7", "questions": 20}, 12),
        ({"practice": "bonds 5"}, 8),
        ({"practice": ROWS[:5] * 2}, 5),
        ({"practice": ROWS[:2]}, 2),
        ({"practice": ROWS[:1]}, 1),
        ({"practice": "spell because, friend, said"}, 3),
    ],
)
def test_too_few_facts_make_a_shorter_way_and_say_so(options, length):
    with pytest.warns(KuwindaWarning, match=f"only {length} "):
        assert len(kuwinda.generate(**options, seed=1).solve()) == length + 1


@pytest.mark.parametrize("practice", ["missing times 3,4", ROWS], ids=["sums", "own"])
def test_a_sheet_survives_its_file_its_pickle_and_its_id(practice, tmp_path):
    maze = kuwinda.generate(practice=practice, seed=3)
    maze.save(tmp_path / "sheet.json")
    copies = [kuwinda.load(tmp_path / "sheet.json"), pickle.loads(pickle.dumps(maze))]
    for copy in [*copies, *([kuwinda.from_id(maze.id)] if isinstance(practice, str) else [])]:
        assert (copy, copy.items, copy.id) == (maze, maze.items, maze.id)
        assert copy._repr_svg_() == maze._repr_svg_()
    assert maze != kuwinda.generate(practice=practice, seed=4)


@pytest.mark.parametrize(
    "damage",
    [
        lambda sheet: sheet["boxes"].pop(),
        lambda sheet: sheet["exits"].pop(),
        lambda sheet: sheet["boxes"][0]["answers"].clear(),
        lambda sheet: [box["answers"].reverse() for box in sheet["boxes"]],
        lambda sheet: sheet["exits"][0].update(picture="cat.png"),
        lambda sheet: sheet["boxes"][0].update(cell=[99, 0]),
        lambda sheet: sheet["boxes"][0].update(question=7),
        lambda sheet: sheet.update(form="other"),
    ],
)
def test_a_damaged_file_is_refused(damage, tmp_path):
    kuwinda.generate(practice=ROWS, seed=3).save(path := tmp_path / "sheet.json")
    file = json.loads(path.read_text()) | {"items": None}
    damage(file["activity"]["practice"])
    path.write_text(json.dumps(file))
    with pytest.raises(KuwindaError, match="damaged"):
        kuwinda.load(path)


def test_check_accepts_only_the_route():
    maze = sheet()
    assert maze.check(maze.solve().tolist())
    wrong = next(item for item in maze.items if item.role == "wrong")
    assert not maze.check([wrong.before, wrong.cell])
    assert maze.stats().solution_length == 12


def test_what_a_worksheet_cannot_take_is_refused(tmp_path):
    with pytest.raises(KuwindaError, match="level cannot be used with practice"):
        kuwinda.generate(practice="add 20", level=2)
    with pytest.raises(KuwindaError, match="its own start and finish"):
        sheet().with_ends("longest")
    with pytest.raises(KuwindaError, match="has its own rule"):
        sheet().save(tmp_path / "a.svg", trail="1..5")
    with pytest.raises(KuwindaError, match=r"save it as \.svg"):
        sheet().save(tmp_path / "a.txt")
    assert not [*tmp_path.iterdir()]
    with pytest.raises(KuwindaError):
        kuwinda.batch(5, 8, seeds=[1], practice="add 20")


def test_a_size_is_left_out_with_a_word():
    with pytest.warns(KuwindaWarning, match="size is left out"):
        assert kuwinda.generate(20, practice="times 2,5,10", seed=0) == sheet()
    with warnings.catch_warnings(action="error"):
        assert kuwinda.from_id(sheet().id) == sheet().with_ends()
