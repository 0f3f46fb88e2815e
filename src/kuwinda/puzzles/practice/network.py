"""The boxes, ways and exits of a worksheet, before any question is put in them.

Boxes are cells of a hex grid, and exits lie round its sides and its foot. Ways are one-way and
never loop. Only the route leads to the true exit, and each wrong way from it leads to another box.
Three things keep the shape from giving the route away:

- Two false exits are decoys. Like the true one, each has only one way to it from the start. One is
  the true one's twin: the two part at the last box but one, and a toss decides which is which.
- The true exit is neither the nearest nor the farthest: by questions, by steps, or as a crow flies.
- Given five questions, keeping to the left fails,
  and so does keeping to the right, or heading down the page.

A seed must keep its sheet, so no draw here may change.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from ...grids import Grid
from ...recipes.seeds import Stream
from ..puzzle import distances

STEPS_PER_BOX = 3  # a walk gives up after so many, since starting again is quicker
WHIM = 5  # a walk may pass over a cell that would spoil fewer false boxes, by less than this
THIRD_WAY = 3  # one box in so many has a third way out, where it may
FEWEST_EXITS = 5
FEWEST_TO_WIND = 5  # a shorter route has no room to turn
FEWEST_TO_HIDE = 3  # a shorter route always ends at the nearest exit


class Network(NamedTuple):
    """A cell here is its place in the flattened grid."""

    route: list[int]  # its boxes from the start, and then the true exit
    ways: dict[int, list[int]]  # where each box's ways lead, with the right one first
    exits: list[int]


class Decoy(NamedTuple):
    """A wrong way from the route, to a box that nothing else leads to, and on to its own exit."""

    fork: int
    box: int
    exit: int


class NetworkDesigner:
    """Designs networks whose route has `length` boxes, with two to `most_ways` out of each."""

    def __init__(self, grid: Grid, length: int, most_ways: int, stream: Stream) -> None:
        self.width, self.length, self.most_ways, self.stream = grid.width, length, most_ways, stream
        self.sides = grid.graph().beyond.reshape(grid.count, -1).tolist()
        self.neighbours = [[cell for cell in each if cell >= 0] for each in self.sides]
        # Exits go in the last row, and at the end of each other row that juts out.
        jutting = (row * grid.width + row % 2 * (grid.width - 1) for row in range(grid.height - 1))
        self.rim = [*jutting, *range(grid.count - grid.width, grid.count)]
        beside = {**dict(enumerate(self.neighbours)), -1: self.rim}
        self.from_rim = {cell: moves - 1 for cell, moves in distances(beside, -1).items()}
        self.has_twin = length > FEWEST_TO_HIDE
        self.most_exits = 7 + length // 6

    def networks(self) -> Iterator[Network]:
        takes_twin = self.has_twin and self.stream.pick(2) == 1
        while True:
            for route in self._routes():
                for finish, decoys in islice(self._endings(route), 1):
                    drains = self._drains(route, finish, decoys)
                    network = drains and self._wire([*route, finish], decoys, drains, takes_twin)
                    if network and self._is_fair(network):
                        yield network

    def _false_boxes(self, taken: Sequence[int], drains: Sequence[int]) -> list[int]:
        """The cells that can be false boxes, each after two neighbours that it can lead to.

        Drains are the false exits that any false box may lead to.
        """
        counts = [0] * len(self.neighbours)
        for cell in (*taken, *self.rim):
            counts[cell] = 2
        order = [*drains]
        for cell in order:
            for other in self.neighbours[cell]:
                counts[other] += 1
                if counts[other] == 2:
                    order.append(other)
        return order[len(drains) :]

    def _is_served(self, route: list[int], decoys: list[Decoy], drains: Sequence[int]) -> bool:
        """Whether each box of a route, or the decoy that it leads to, is beside a false box."""
        boxes = {decoy.fork: decoy.box for decoy in decoys}
        false = set(self._false_boxes([*route, *boxes.values()], drains))
        return not any(false.isdisjoint(self.neighbours[boxes.get(cell, cell)]) for cell in route)

    def _routes(self) -> Iterator[list[int]]:
        """Walk from the top row, turning back where a box could have no wrong way."""
        route = [1 + self.stream.pick(self.width - 1)]
        untried = [self._onward(route)]
        for _ in range(STEPS_PER_BOX * self.length):
            if len(route) == self.length:
                yield route
                untried[-1].clear()
            while untried and not untried[-1]:
                untried.pop()
                route.pop()
            if not untried:
                return
            route.append(untried[-1].pop())
            untried.append(self._onward(route))

    def _onward(self, route: list[int]) -> list[int]:
        """The cells that a route may go on to. The last spoils the fewest false boxes, roughly."""
        merits, left = {}, self.length - len(route)
        for cell in self.stream.shuffled(self.neighbours[route[-1]] if left else ()):
            if cell not in route and 0 < self.from_rim[cell] <= left:
                false = set(self._false_boxes(longer := [*route, cell], self.rim))
                if not any(false.isdisjoint(self.neighbours[box]) for box in longer):
                    merits[cell] = len(false) + self.stream.pick(WHIM)
        return sorted(merits, key=merits.__getitem__)

    def _endings(self, route: list[int]) -> Iterator[tuple[int, list[Decoy]]]:
        """Each exit with its decoys: the farthest, from the last box, and then its twin."""
        for finish in self.stream.shuffled(self.neighbours[route[-1]]):
            for late in self._decoys(route, finish, route[-1:], []) if finish in self.rim else ():
                if len(route) == 1:
                    yield finish, [late]
                for other in self._decoys(
                    route, finish, route[-2:-1] if self.has_twin else route[:-1], [late]
                ):
                    yield finish, [late, other]

    def _decoys(
        self, route: list[int], finish: int, forks: list[int], others: list[Decoy]
    ) -> Iterator[Decoy]:
        taken = {*route, finish, *(cell for decoy in others for cell in decoy)}
        free = [cell for cell in self.rim if cell not in taken]
        for fork in forks:
            for box in self.neighbours[fork]:
                for exit in () if box in taken or box in free else self.neighbours[box]:
                    decoy = Decoy(fork, box, exit)
                    drains = [cell for cell in free if cell != exit] if exit in free else []
                    if drains and self._is_served(route, [*others, decoy], drains):
                        yield decoy

    def _drains(self, route: list[int], finish: int, decoys: list[Decoy]) -> list[int]:
        """Few enough false exits that still serve the route, or none if it needs too many."""
        private = finish, *(decoy.exit for decoy in decoys)
        drains = [cell for cell in self.rim if cell not in private]
        for cell in self.stream.shuffled(drains):
            fewer = [other for other in drains if other != cell]
            if self._is_served(route, decoys, fewer):
                drains = fewer
            if len(drains) + len(private) <= self.most_exits:
                return drains
        return []

    def _wire(
        self, route: list[int], decoys: list[Decoy], drains: list[int], takes_twin: bool
    ) -> Network:
        """Choose the ways, from the start onward. What none of them leads to is left out."""
        false = self._false_boxes([*route, *(decoy.box for decoy in decoys)], drains)
        ranks = {cell: rank for rank, cell in enumerate([*drains, *false])}
        ways = {cell: [after] for cell, after in pairwise(route)}
        for fork, box, exit in decoys:
            ways[fork].append(box)
            ways[box] = [exit]
        reached: set[int] = set()
        for cell in [*ways, *reversed(false)]:
            if cell in ways or cell in reached:
                low, high = (0, ranks[cell]) if cell in ranks else (len(drains), len(ranks))
                onward = (to for to in self.neighbours[cell] if low <= ranks.get(to, -1) < high)
                unreached_first = sorted(self.stream.shuffled(onward), key=reached.__contains__)
                has_third = self.stream.pick(THIRD_WAY) == 0 or self.length == 1
                own = ways.setdefault(cell, [])
                own += unreached_first[: min(2 + has_third, self.most_ways) - len(own)]
                reached.update(own)
        exits = [
            route[-1],
            *(decoy.exit for decoy in decoys),
            *filter(reached.__contains__, drains),
        ]
        false += (decoy.box for decoy in decoys)
        if takes_twin:
            fork, box, exit = decoys[-1]
            route, false[-1] = [*route[:-2], box, exit], route[-2]
            ways[fork].sort(key=box.__ne__)
        network = Network(route, ways, sorted(exits))
        self._choose_right_ways(network, false)
        return network

    def _choose_right_ways(self, network: Network, false: list[int]) -> None:
        """Make a pupil who went wrong once meet about as many questions as one who did not."""
        before, after = distances(network.ways, network.route[0]), dict.fromkeys(network.exits, 0)
        for box in filter(network.ways.__contains__, false):
            ways, left = network.ways[box], self.length - before[box] - 1
            ways.sort(key={way: abs(after[way] - left) for way in ways}.__getitem__)
            after[box] = after[ways[0]] + 1

    def _is_fair(self, network: Network) -> bool:
        start, finish = network.route[0], network.route[-1]
        if self.length < FEWEST_TO_HIDE:
            return self.length > 1 or len(network.ways[start]) == self.most_ways
        passages: dict[int, list[int]] = {cell: [] for cell in (*network.ways, *network.exits)}
        for box, ways in network.ways.items():
            passages[box] += ways
            for way in ways:
                passages[way].append(box)
        straight = {exit: self._squared_distance(start, exit) for exit in network.exits}
        for measure in distances(network.ways, start), distances(passages, start), straight:
            lengths = [measure[exit] for exit in network.exits]
            if not min(lengths) < measure[finish] < max(lengths):
                return False
        if len(network.exits) < FEWEST_EXITS:
            return False
        choices = (network.ways[box] for box in network.route[:-1])
        misleads_down = any(max(each) // self.width > each[0] // self.width for each in choices)
        has_both_sides = len({*self._wrong_sides(network)}) == 2
        return self.length < FEWEST_TO_WIND or (misleads_down and has_both_sides)

    def _wrong_sides(self, network: Network) -> Iterator[bool]:
        """For each wrong way from the route, whether it is on the left of the right one."""
        behind = 0  # the way in comes from above
        for box, after in pairwise(network.route):
            right, *wrong = ((self.sides[box].index(to) - behind) % 6 for to in network.ways[box])
            yield from (turn < right for turn in wrong)
            behind = self.sides[after].index(box)

    def _squared_distance(self, one: int, other: int) -> int:
        (row, column), (far_row, far_column) = divmod(one, self.width), divmod(other, self.width)
        return (2 * (column - far_column) + row % 2 - far_row % 2) ** 2 + 3 * (row - far_row) ** 2
