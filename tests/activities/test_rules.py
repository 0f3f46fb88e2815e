"""The search, the checker and Play's table follow any rule, on any grid."""

import json
import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import kuwinda
from kuwinda.activities.activity import ActivityOptions
from kuwinda.activities.placer import Placer
from kuwinda.analysis.layout import Layout
from kuwinda.analysis.rules import Rule
from kuwinda.drawing.board import play_board
from kuwinda.grids import make_grid
from kuwinda.maze import as_maze

SOURCE = Path(kuwinda.__file__).parent
HOW_TO = Path(__file__).parents[2] / "docs/adding-a-rule.md"
NUMBERS = [2, 3, 1, 2, 1, 2, 2, 3, 3, 1, 2, 2, 2, 3, 1, 1]


class NoLeftTurn(Rule):
    start = -1

    def step(self, heading, side):
        return side.heading if heading < 0 or (side.heading - heading) % 360 in (0, 90) else None


class Jump(Rule):
    def moves(self, cell, sides):
        jumps = sides[cell]
        for _ in range(NUMBERS[cell] - 1):
            jumps = [n for jump in jumps for n in sides[jump.beyond] if n.heading == jump.heading]
        return [jump._replace(cell=cell) for jump in jumps]


def open_field(rule, start, finish):
    """A 4x4 maze with no inner walls, under a rule."""

    class Options(ActivityOptions):
        def laid_on(self, layout):
            return Placer(layout).activity("", (), rule)

    grid = make_grid("square", 4, 4)
    passages = grid.passages(graph := grid.graph(), graph.beyond >= 0)
    return as_maze(Layout(grid, passages, ends=(start, finish), activity_options=Options(rule=1)))


def play(maze, path):
    """Make these moves in the page's own game. Return its path, and whether that wins."""
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    shutil.copy(SOURCE / "web/game/game.js", "game.mjs")
    board = json.dumps(play_board(maze._layout, None))
    Path("play.mjs").write_text(
        f"import {{ Game }} from './game.mjs'; const game = new Game({board});"
        f"{[4 * row + column for row, column in path[1:]]}.every((cell) => game.step(cell));"
        "console.log(JSON.stringify([game.path, game.won]));"
    )
    places, won = json.loads(subprocess.check_output(["node", "play.mjs"]))
    return [[*divmod(place, 4)] for place in places], won


def test_a_rule_may_turn_on_the_heading():
    maze = open_field(NoLeftTurn(), (3, 0), (0, 3))
    assert maze.moves() == "UUURRR" and not maze.check("RRRUUU").valid
    loop = [[3, 0], [2, 0], [2, 1], [2, 2], [3, 2], [3, 1], [2, 1], [1, 1], [0, 1], [0, 2], [0, 3]]
    assert maze.check(loop).solved and play(maze, loop) == (loop, True)
    assert play(maze, [[3, 0], [3, 1], [2, 1]]) == ([[3, 0], [3, 1]], False)


def test_a_move_may_cross_several_cells():
    maze = open_field(Jump(), (0, 0), (3, 3))
    jumps = nx.DiGraph(
        ((row, column), (row + down * far, column + right * far))
        for (row, column), far in np.ndenumerate(np.reshape(NUMBERS, (4, 4)))
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
    )
    path = maze.solve().tolist()
    assert nx.is_path(jumps, [*map(tuple, path)])
    assert len(path) - 1 == nx.shortest_path_length(jumps, maze.start, maze.finish)
    assert maze.check(path) and maze.check(maze.moves()) and not maze.check([(0, 0), (0, 1)]).valid
    assert play(maze, path) == (path, True)
    assert play(maze, [[0, 0], [0, 1]]) == ([[0, 0]], False)


@pytest.mark.slow
def test_a_new_rule_takes_one_file_one_row_and_its_words():
    file, row, words = re.findall(r"^```\w+\n(.*?)^```", HOW_TO.read_text("utf-8"), re.M | re.S)
    copy = Path(shutil.copytree(SOURCE, "kuwinda"))
    (copy / "activities/checkpoints.py").write_text(file)

    def edit(name, pattern, addition):
        text = (copy / name).read_text("utf-8")
        end = re.search(pattern, text, re.S).end()
        (copy / name).write_text(text[:end] + addition + text[end:], "utf-8")

    edit("recipes/options.py", r"\nACTIVITIES = .*?\n(?=\))", row)
    for language in "en", "sw":
        edit(f"languages/{language}.json", "{", words)

    def command(line):
        words = [sys.executable, "-m", "kuwinda", *line.split()]
        environment = os.environ | {"PYTHONPATH": str(Path.cwd())}
        return subprocess.check_output(words, env=environment, text=True)

    command("make 8 --grid hex --seed 1 --checkpoints 3 -o a.pdf -o a.html -o a.json")
    command("book --checkpoints 2 --count 2 -o book.pdf")
    stored = json.loads(Path("a.json").read_text())
    assert stored["id"].endswith("-checkpoints_3")
    assert "Pass the numbers in order first." in Path("a.html").read_text("utf-8")
    path = [*map(tuple, json.loads(command(f"solve {stored['id']} --json"))["path"])]
    maze = kuwinda.generate(8, seed=1, grid="hex").with_ends()
    stops = [maze.start, *(tuple(item["cell"]) for item in stored["items"]), maze.finish]
    legs = (nx.shortest_path(maze.to_networkx(), *leg)[1:] for leg in pairwise(stops))
    assert len(stops) == 5 and path == [maze.start, *(cell for leg in legs for cell in leg)]
