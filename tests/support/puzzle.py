"""How good a puzzle a perfect square maze is, measured from its passages and ends alone."""

from collections import defaultdict
from random import Random

import numpy as np


def neighbours(edges):
    around = defaultdict(list)
    for a, b in edges:
        around[tuple(a)].append(tuple(b))
        around[tuple(b)].append(tuple(a))
    return around


def rooted(around, root):
    """Each cell's parent, and the moves from it to the deepest cell below it."""
    parent, order = {root: None}, [root]
    for cell in order:
        for other in around[cell]:
            if other not in parent:
                parent[other] = cell
                order.append(other)
    depth = dict.fromkeys(order, 0)
    for cell in order[:0:-1]:
        depth[parent[cell]] = max(depth[parent[cell]], depth[cell] + 1)
    return parent, depth


def apart(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def in_line(a, b):
    return a[0] == b[0] or a[1] == b[1]


# What each solver dislikes in a way on, given the cell behind the fork, the goal and the middle.
HABITS = {
    "toward": lambda cell, behind, goal, middle: apart(cell, goal),
    "away": lambda cell, behind, goal, middle: -apart(cell, goal),
    "straight": lambda cell, behind, goal, middle: not in_line(cell, behind),
    "turning": lambda cell, behind, goal, middle: in_line(cell, behind),
    "inland": lambda cell, behind, goal, middle: apart(cell, middle),
    "outward": lambda cell, behind, goal, middle: -apart(cell, middle),
}


def way_to(parent, cell):
    path = [cell]
    while parent[path[-1]]:
        path.append(parent[path[-1]])
    return path


def entered_by(habit, around, start, finish, middle, sight=6):
    """Cells entered by a solver who skips short dead ends and otherwise follows a habit."""
    parent, depth = rooted(around, start)
    way = set(way_to(parent, finish))
    stack, entered = [start], 0
    while True:
        cell = stack.pop()
        entered += 1
        if cell == finish:
            return entered
        ahead = [c for c in around[cell] if c != parent[cell]]
        if len(ahead) > 1:
            ahead = [c for c in ahead if c in way or depth[c] >= sight]
        behind = parent[cell] or cell
        stack += sorted(ahead, key=lambda c: HABITS[habit](c, behind, finish, middle), reverse=True)


def purpose(parent, cells):
    """The share of four-move stretches, wholly among these cells, that never double back."""
    direct = []
    for cell in cells:
        back = cell
        for _ in range(4):
            back = parent[back] if back in cells else None
        if back in cells:
            direct.append(abs(cell[0] - back[0]) + abs(cell[1] - back[1]) == 4)
    return sum(direct) / max(1, len(direct))


def measures(edges, start, finish, height, width):
    around = neighbours(edges)
    parent, depth = rooted(around, start)
    way = set(way_to(parent, finish))
    middle = (height - 1) / 2, (width - 1) / 2
    wrong = [depth[c] + 1 for cell in way for c in around[cell] if c not in way]
    efforts = {
        f"{habit} {end}": entered_by(habit, around, a, b, middle) / len(around)
        for habit in HABITS
        for end, a, b in [("from the start", start, finish), ("from the finish", finish, start)]
    }
    return {
        "length": len(way) / len(around),
        "spread": len({(r * 4 // height, c * 4 // width) for r, c in way}) / 16,
        "on edge": sum(r in (0, height - 1) or c in (0, width - 1) for r, c in way) / len(way),
        "decoys": sum(deep >= 10 for deep in wrong),
        "deepest": max(wrong, default=0),
        "tell": purpose(parent, way) - purpose(parent, around.keys() - way),
        "effort": min(efforts["toward from the start"], efforts["toward from the finish"]),
        **efforts,
    }


def fairness(medians):
    """What the best habit costs, given the medians of `measures` over many mazes."""
    return min(value for name, value in medians.items() if name.split()[0] in HABITS)


def eager_solver(around, start, finish, sight=6, whim=0, place=lambda *cell: cell):
    """Cells entered by a solver who skips short dead ends and heads for the finish.

    A share `whim` of their choices are made at random.
    """
    chance = Random(f"{start} {finish}")
    parent, depth = rooted(around, start)
    way = set(way_to(parent, finish))

    def far(cell):
        return ((np.array(place(*cell)) - place(*finish)) ** 2).sum()

    stack, entered = [start], 0
    while True:
        cell = stack.pop()
        entered += 1
        if cell == finish:
            return entered
        ahead = [c for c in around[cell] if c != parent[cell]]
        if len(ahead) > 1:
            ahead = [c for c in ahead if c in way or depth[c] >= sight]
        if len(ahead) > 1:
            ahead.sort(
                key=(lambda _: chance.random()) if chance.random() < whim else far, reverse=True
            )
        stack += ahead


def hand_on_wall(passages, start, finish, turn):
    """Cells entered with a hand on the right wall, for a `turn` of 1, or on the left for -1."""
    cell, heading, seen = start, 2, {start}
    while cell != finish:
        ways = ((heading + change) % 4 for change in (turn, 0, -turn, 2))
        heading = next(way for way in ways if passages[cell] >> way & 1)
        cell = cell[0] + (-1, 0, 1, 0)[heading], cell[1] + (0, 1, 0, -1)[heading]
        seen.add(cell)
    return len(seen)


def other_efforts(maze):
    """By solvers that the levels were not designed against, from the easier end or hand."""
    around, ends = neighbours(maze.edges().tolist()), (maze.start, maze.finish)

    def easier(**habits):
        return min(eager_solver(around, *way, **habits) for way in (ends, ends[::-1]))

    entered = {
        "sight of 12": easier(sight=12),
        "sight of 20": easier(sight=20),
        "3 choices in 10 at random": easier(whim=0.3),
        "all choices at random": easier(whim=1),
        "a hand on the wall": min(hand_on_wall(maze.passages, *ends, turn) for turn in (1, -1)),
    }
    return {solver: cells / len(around) for solver, cells in entered.items()}
