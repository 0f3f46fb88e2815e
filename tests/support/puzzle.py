"""How good a puzzle a perfect square maze is, simulated from its passages and ends alone."""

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


def eager_solver(around, start, finish, sight=6, whim=0, place=lambda *cell: cell):
    """Cells entered by a solver who skips short dead ends and heads for the finish.

    A share `whim` of their choices are made at random.
    """
    chance = Random(f"{start} {finish}")
    parent, depth = rooted(around, start)
    way, cell = set(), finish
    while cell:
        way.add(cell)
        cell = parent[cell]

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


def measures(edges, start, finish, height, width):
    around = neighbours(edges)
    parent, depth = rooted(around, start)
    path = [finish]
    while parent[path[-1]]:
        path.append(parent[path[-1]])
    way = set(path)
    return {
        "length": len(path) / len(around),
        "spread": len({(r * 4 // height, c * 4 // width) for r, c in path}) / 16,
        "on edge": sum(r in (0, height - 1) or c in (0, width - 1) for r, c in path) / len(path),
        "decoys": sum(c not in way and depth[c] >= 9 for cell in path for c in around[cell]),
        "effort": min(eager_solver(around, start, finish), eager_solver(around, finish, start))
        / len(around),
    }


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
