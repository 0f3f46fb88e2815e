"""A classifier that tries to pick the right way at a fork of a square maze, from what is near."""

from math import dist

import numpy as np
from puzzle import in_line, neighbours, rooted, way_to

SIGHT = 7


def looks(around, parent, depth, way, goal, shape):
    """What can be seen of a way on, in its first seven cells and the branches off them."""
    fork = parent[way]
    rings = [[way]]
    while len(rings) < SIGHT:
        rings.append([c for cell in rings[-1] for c in around[cell] if c != parent[cell]])
    seen, far = [cell for ring in rings for cell in ring], rings[-1]
    middle = (shape[0] - 1) / 2, (shape[1] - 1) / 2

    def margin(cell):
        return min(*cell, shape[0] - 1 - cell[0], shape[1] - 1 - cell[1])

    beside = {(r + a, c + b) for r, c in seen for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    return [
        in_line(way, parent[fork] or fork),
        *(dist(way, place) for place in (goal, middle)),
        *(np.mean([dist(cell, place) for cell in far]) for place in (goal, middle, fork)),
        np.mean([in_line(cell, parent[parent[cell]]) for cell in seen[1:]]),
        np.mean([margin(cell) == 0 for cell in seen]),
        np.mean([min(margin(cell), 4) for cell in far]),
        len(seen),
        len(far),
        len(beside) / len(seen),
        len(around[way]),
        sum(len(around[cell]) > 2 for cell in seen),
        sum(not depth[cell] for cell in seen),
        sum(len(around.get(cell, ())) == 1 for cell in beside),
        sum(len(around.get(cell, ())) > 2 for cell in beside),
    ]


def choices(mazes):
    """For each long wrong way met from either end, how the right way looks less how it does."""
    rows = []
    for maze in mazes:
        around = neighbours(maze.edges().tolist())
        for start, goal in (maze.start, maze.finish), (maze.finish, maze.start):
            parent, depth = rooted(around, start)
            for right in way_to(parent, goal)[:-1]:
                fork = parent[right]
                for wrong in set(around[fork]) - {right, parent[fork]}:
                    if min(depth[right], depth[wrong]) >= SIGHT - 1:
                        a, b = (
                            looks(around, parent, depth, way, goal, maze.passages.shape)
                            for way in (right, wrong)
                        )
                        rows.append(np.subtract(a, b))
    return np.array(rows)


def accuracy(training, testing):
    """Fit a logistic regression to some mazes, and give its share of right picks in others."""
    rows = choices(training)
    weights = np.zeros(rows.shape[1])
    for _ in range(10):  # Newton's method, with a little ridge
        miss = 1 / (1 + np.exp(rows @ weights))
        curvature = (rows.T * miss * (1 - miss)) @ rows + np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ miss - weights)
    return float(np.mean(choices(testing) @ weights > 0))
