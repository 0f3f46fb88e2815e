"""How hard a puzzle is under its rule, from the graph of its positions.

A position is a cell and a state, and is a number here. IDs depend on these measures.
"""

from collections.abc import Hashable, Sequence
from itertools import product
from typing import NamedTuple

from .rule_search import RuleSearch
from .rules import Rule

Moves = Sequence[Sequence[int]]  # the positions that each one leads to, or is reached from


class RuleMeasures(NamedTuple):
    solution: list[int]  # a shortest way's positions, or none if there is no way
    ties: int  # its positions that another way reaches as soon; with none, it is the only one
    choices: int  # its positions that have a false way on, which does not stop at once
    back_choices: int  # the same for one who works back from the finish
    false_positions: int  # those off the solution that can be reached from the start
    back_false_positions: int  # and those from which the finish can be reached


def measure_rule(onward: Moves, backward: Moves, start: int, finish: int) -> RuleMeasures:
    depths, parents, queue, tied = [-1] * len(onward), [0] * len(onward), [start], set()
    depths[start] = 0
    for here in queue:
        depth = depths[here] + 1
        for there in onward[here]:
            if depths[there] < 0:
                depths[there], parents[there] = depth, here
                queue.append(there)
            elif depths[there] == depth:
                tied.add(there)
    if depths[finish] < 0:
        return RuleMeasures([], 0, 0, 0, len(queue), 0)
    solution = [finish]
    while solution[-1] != start:
        solution.append(parents[solution[-1]])
    leads_there, behind = [False] * len(onward), [finish]
    leads_there[finish] = True
    for here in behind:
        for there in backward[here]:
            if not leads_there[there]:
                leads_there[there] = True
                behind.append(there)
    on_it = set(solution)
    return RuleMeasures(
        solution[::-1],
        len(tied & on_it),
        _choices(onward, solution, on_it),
        _choices(backward, solution, on_it),
        len(queue) - len(solution),
        len(behind) - len(solution),
    )


def _choices(moves: Moves, solution: list[int], on_it: set[int]) -> int:
    count = 0
    for here in solution:
        if len(moves[here]) > 1:
            for there in moves[here]:
                if there not in on_it and len(moves[there]) > (here in moves[there]):
                    count += 1
                    break
    return count


def measure_by_search(search: RuleSearch, rule: Rule, start: int, finish: int) -> RuleMeasures:
    """Measure a maze under its rule, for every cell in every state that a player can be in."""
    attempts = search.attempts(rule, (start, rule.start))
    states = dict.fromkeys([rule.start, *(after for *_, after in attempts if after is not None)])
    numbers: dict[tuple[int, Hashable], int] = {(start, rule.start): 0, (finish, None): 1}

    def number(cell: int, state: Hashable) -> int:
        return numbers.setdefault((cell, None if cell == finish else state), len(numbers))

    arcs = [
        (number(cell, state), number(side.beyond, after))
        for cell, state in product(range(search.grid.count), states)
        for side in (() if cell == finish else rule.moves(cell, search.sides))
        if (after := rule.step(state, side)) is not None
    ]
    onward, backward = ([list[int]() for _ in numbers] for _ in range(2))
    for near, far in arcs:
        onward[near].append(far)
        backward[far].append(near)
    return measure_rule(onward, backward, 0, 1)
