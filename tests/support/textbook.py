"""The oracle: the algorithm as the docs tell it, with a full scan at every hunt.

It shares no code with the package, not even the random stream or the grids.
"""

from itertools import product


class Stream:
    def __init__(self, state):
        self.state = state

    def draw(self):
        z = self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    def pick(self, n):
        return (self.draw() >> 32) * n >> 32

    def among(self, items):
        return items[self.pick(len(items))]


def ring_length(ring):
    return max(n for n in [1, *(6 * 2**k for k in range(20))] if n <= max(1, 8 * ring))


def around(grid, row, column):
    """The places around a cell in the order of their bits, with None for no side."""
    if grid == "hex":
        left, right = column + row % 2 - 1, column + row % 2
        return [
            (row - 1, right),
            (row, column + 1),
            (row + 1, right),
            (row + 1, left),
            (row, column - 1),
            (row - 1, left),
        ]
    if grid == "polar":
        if row == 0:
            return [(1, position) for position in range(6)]
        inner, length, outer = map(ring_length, (row - 1, row, row + 1))
        return [
            (row - 1, column * inner // length),
            (row, (column - 1) % length),
            (row + 1, column * outer // length),
            (row + 1, 2 * column + 1) if outer > length else None,
            (row, (column + 1) % length),
        ]
    places = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
    if grid == "triangle":
        places[2 if (row + column) % 2 else 0] = None
    return places


def all_cells(grid, width, height):
    if grid == "polar":
        return [(ring, place) for ring in range(width) for place in range(ring_length(ring))]
    return list(product(range(height), range(width)))


def moves(
    cells, seed, grid="square", hunt="rows", hunt_chance=0, max_walk=None, hunt_when=None, braid=0
):
    """Every (kind, cell, source) for these cells, which are in row order."""
    stream, exists = Stream(seed), set(cells)
    near = {cell: [other for other in around(grid, *cell) if other in exists] for cell in cells}
    scan = sorted(cells, key=lambda cell: cell[::-1]) if hunt == "columns" else cells

    def by_chance():
        return hunt_chance > 0 and stream.draw() >> 32 < int(hunt_chance * 2**32)

    cell = stream.among(cells)
    made, visited, trail, length, cut = [("start", cell, None)], {cell}, [], 0, False
    while len(visited) < len(cells):
        if not cut and (ways := [other for other in near[cell] if other not in visited]):
            trail.append(cell)
            cell, length = stream.among(ways), length + 1
            made.append(("walk", cell, trail[-1]))
            cut = by_chance() or length == max_walk or bool(hunt_when and hunt_when(cell, length))
        elif hunt == "backtrack":
            made.append(("backtrack", trail[-1], cell))
            cell = trail.pop()
        else:
            frontier = [c for c in scan if c not in visited and visited.intersection(near[c])]
            cell = stream.among(frontier) if hunt == "random" else frontier[0]
            made.append(("hunt", cell, stream.among([c for c in near[cell] if c in visited])))
            length, cut = 0, by_chance()
        visited.add(cell)

    joined = {cell: set() for cell in cells}
    for edge in passages_of(made):
        for one, other in (edge, edge[::-1]):
            joined[one].add(other)
    listed = [cell for cell in cells if len(joined[cell]) == 1]
    wanted = int(braid * len(listed) + 0.5)
    while wanted > 0 and listed:
        place = stream.pick(len(listed))
        cell, listed[place] = listed[place], listed[-1]
        listed.pop()
        walled = [other for other in near[cell] if other not in joined[cell]]
        if len(joined[cell]) == 1 and walled:
            other = stream.among(walled)
            wanted -= 1 + (len(joined[other]) == 1)
            joined[cell].add(other)
            joined[other].add(cell)
            made.append(("braid", other, cell))
    return made


def passages_of(made):
    """The pairs of cells that these moves join, in row order."""
    opened = set()
    for kind, *cells in made:
        if kind == "divide":
            opened.remove(tuple(sorted(cells)))
        elif kind not in ("start", "backtrack", "wander"):
            opened.add(tuple(sorted(cells)))
    return sorted(opened)
