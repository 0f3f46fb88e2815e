"""Designs a logic maze by changing one slot at a time, and keeping most changes for the better.

An ID can name a logic maze, so every number here is frozen, and none is a fraction.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from ...analysis.rule_measures import RuleMeasures, measure_rule
from ...recipes.seeds import draws
from ..puzzle import distances
from .kind import Kind

STEPS = 6000  # after which it settles for the best so far
PATIENCE = 3000  # steps with no sound design, after which it starts again
HEAT = 10  # the most points that a change may lose at first
BATCH = 256  # draws at a time
NO_WAY = 10**6


class Annealer:
    def __init__(self, kind: Kind, level: int, seed: int) -> None:
        self.kind, self.level, self.draws = kind, kind.aims(level), _draws(seed)
        positions = kind.width * kind.height * kind.states
        self.start, self.finish = kind.start * kind.states, kind.finish * kind.states
        self.options = [kind.values_of(slot) for slot in range(len(kind.slots))]
        self.arcs = [
            {value: self._arcs(slot, value) for value in {0, *options}}
            for slot, options in enumerate(self.options)
        ]
        self.onward: list[list[int]] = [[] for _ in range(positions)]
        self.backward: list[list[int]] = [[] for _ in range(positions)]
        self.values, self.degrees = [0] * len(kind.slots), [0] * (kind.width * kind.height)

    def _scramble(self) -> None:
        for slot, options in enumerate(self.options):
            opened = [value for value in options if value]
            self._set(slot, opened[next(self.draws) % len(opened)])

    def _arcs(self, slot: int, value: int) -> list[tuple[int, int]]:
        """A slot's moves between positions. The finish is one position, and none leaves it."""
        states, finish = self.kind.states, self.kind.finish
        return [
            (near * states + before, far * states + after * (far != finish))
            for near, before, far, after in (self.kind.arcs(slot, value) if value else ())
            if near != finish
        ]

    def _set(self, slot: int, value: int) -> None:
        old, self.values[slot] = self.values[slot], value
        for near, far in self.arcs[slot][old]:
            self.onward[near].remove(far)
            self.backward[far].remove(near)
        for near, far in self.arcs[slot][value]:
            self.onward[near].append(far)
            self.backward[far].append(near)
        for cell in self.kind.slots[slot]:
            self.degrees[cell] += bool(value) - bool(old)

    def _measure(self) -> RuleMeasures:
        return measure_rule(self.onward, self.backward, self.start, self.finish)

    def _shortfall(self, measures: RuleMeasures) -> int:
        """Points for all that keeps a design from its level."""
        if not measures.solution:
            return NO_WAY - measures.false_positions
        _, moves, choices, false = self.level
        too_many = false + false * (self.kind.states - 1) // 4
        return (
            6
            * (
                abs(moves + 1 - len(measures.solution)) // 2 * 2
            )  # a grid may allow only odd or even
            + 8 * measures.ties
            + 6 * (max(0, choices - measures.choices) + max(0, choices - measures.back_choices))
            + max(false - measures.false_positions, (measures.false_positions - too_many) // 2, 0)
            + max(0, measures.choices + measures.back_choices - 2 * choices - 2) * (choices < 12)
            + max(0, false - measures.back_false_positions)
        )

    def _needs_its_rule(self, measures: RuleMeasures) -> bool:
        """Whether the maze is in one piece, and would have a shorter way without its rule."""
        links: dict[int, list[int]] = defaultdict(list)
        for one, other in self.kind.passages(self.values):
            links[one].append(other)
            links[other].append(one)
        moves = distances(links, self.kind.start)
        is_shorter = self.kind.leaps or moves.get(self.kind.finish, 0) < len(measures.solution) - 1
        return is_shorter and len(moves) == len(self.degrees)

    def _changes(self) -> Iterator[tuple[int, int]]:
        """Yield slots with new values, for ever. None leaves a cell with too few ways."""
        for number in self.draws:
            slot = number % len(self.values)
            value = self.options[slot][next(self.draws) % len(self.options[slot])]
            ways = min(self.degrees[cell] for cell in self.kind.slots[slot])
            if value != self.values[slot] and (value or ways > self.kind.fewest_ways):
                yield slot, value

    def design(self) -> list[int]:
        """The slots' values for the best design that has one shortest solution."""
        while not (values := self._anneal()):
            pass
        return values

    def _anneal(self) -> list[int]:
        self._scramble()
        shortfall, least, best = self._shortfall(self._measure()), NO_WAY, list[int]()
        for step, (slot, value) in zip(range(STEPS), self._changes(), strict=False):
            old = self.values[slot]
            self._set(slot, value)
            after = self._shortfall(measures := self._measure())
            if after > shortfall + next(self.draws) % (2 + HEAT * (STEPS - step) // STEPS):
                self._set(slot, old)
                continue
            shortfall = after
            is_best = after < least and measures.solution and not measures.ties
            if is_best and self._needs_its_rule(measures):
                least, best = after, [*self.values]
            if not least or (step > PATIENCE and not best):
                break
        return best


def _draws(seed: int) -> Iterator[int]:
    for first in count(0, BATCH):
        yield from (draws(seed, first, BATCH) >> 32).tolist()
