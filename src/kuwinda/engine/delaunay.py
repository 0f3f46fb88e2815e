"""The Delaunay triangulation of points, by Lawson's flips, exactly and in whole numbers.

Triangle t has the edges 3t, 3t + 1 and 3t + 2, clockwise with y down. Each edge has the point that
it runs from, and a twin that runs back in the next triangle, or -1 on the outside.
"""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import Int, Ints, as_ints, check_signals


class Delaunay:
    """Triangulates (n, 2) different points, whose x and y each range over less than 2**29.

    The first four are the corners of a rectangle, clockwise, and the rest lie strictly inside it.
    It is quickest if each point is near the last, and if the early ones are spread all over.
    """

    def __init__(self, points: Any) -> None:
        count = len(points)
        self.arrays = np.ascontiguousarray(points.T, np.int64), np.zeros(count, np.int64)
        self.tails, self.twins = np.zeros((2, 3 * (2 * count - 6)), np.int64)
        self.tails[:6], self.twins[:6] = (0, 1, 2, 0, 2, 3), (-1, -1, 3, 2, -1, -1)
        self.x, self.y = as_ints(self.arrays[0][0]), as_ints(self.arrays[0][1])
        self.waiting = as_ints(self.arrays[1])
        self.tail, self.twin = as_ints(self.tails), as_ints(self.twins)
        self.edges = 6
        total: Int = count
        point: Int
        with cython.nogil:
            for point in range(4, total):
                self.insert(point, self.locate(point))
                if not point & 0xFFFF:
                    check_signals()

    def locate(self, point: Int) -> Int:
        """Walk from the newest triangle to one that holds a point, and give its first edge."""
        first: Int = self.edges - 3
        edge: Int = first
        while edge < first + 3:
            if self.turn(self.tail[edge], self.tail[after(edge)], point) < 0:
                first = edge = self.twin[edge] - self.twin[edge] % 3
            else:
                edge += 1
        return first

    def insert(self, point: Int, first: Int) -> None:
        """Split a triangle in three round a point, and flip the edges that face it as needed.

        A point on an edge makes one flat triangle, which the first flip of that edge removes.
        """
        second: Int = self.edges
        third: Int = second + 3
        self.edges += 6
        self.lay(second, self.tail[first + 1], self.tail[first + 2], point, self.twin[first + 1])
        self.lay(third, self.tail[first + 2], self.tail[first], point, self.twin[first + 2])
        self.tail[first + 2] = point
        self.pair(first + 1, second + 2)
        self.pair(second + 1, third + 2)
        self.pair(third + 1, first + 2)
        self.waiting[0], self.waiting[1], self.waiting[2] = first, second, third
        depth: Int = 3
        while depth:
            edge: Int = self.waiting[depth - 1]
            twin: Int = self.twin[edge]
            if twin >= 0 and self.encircles(edge, self.tail[after(after(twin))]):
                self.waiting[depth] = self.flip(edge, twin)
                depth += 1
            else:
                depth -= 1

    def flip(self, edge: Int, twin: Int) -> Int:
        """Swap a triangle's first edge for the other diagonal, and give the other triangle.

        In both, the first edge then faces the point that `edge` faced.
        """
        tail: Int = self.tail[edge]
        head: Int = self.tail[edge + 1]
        apex: Int = self.tail[edge + 2]
        far: Int = self.tail[after(after(twin))]
        beyond_tail: Int = self.twin[after(twin)]
        beyond_head: Int = self.twin[after(after(twin))]
        other: Int = twin - twin % 3
        self.lay(other, far, head, apex, beyond_head)
        self.pair(other + 1, self.twin[edge + 1])
        self.lay(edge, tail, far, apex, beyond_tail)
        self.pair(edge + 1, other + 2)
        return other

    def lay(self, first: Int, tail: Int, head: Int, apex: Int, twin: Int) -> None:
        self.tail[first], self.tail[first + 1], self.tail[first + 2] = tail, head, apex
        self.pair(first, twin)

    def pair(self, edge: Int, twin: Int) -> None:
        self.twin[edge] = twin
        if twin >= 0:
            self.twin[twin] = edge

    def turn(self, a: Int, b: Int, c: Int) -> Int:
        """Twice the area of a triangle, which is positive if it goes clockwise."""
        x: Ints = self.x
        y: Ints = self.y
        return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a])

    def encircles(self, first: Int, point: Int) -> bool:
        """Whether a point lies strictly within the circle through a triangle's corners."""
        ax: Int = self.x[self.tail[first]] - self.x[point]
        ay: Int = self.y[self.tail[first]] - self.y[point]
        bx: Int = self.x[self.tail[first + 1]] - self.x[point]
        by: Int = self.y[self.tail[first + 1]] - self.y[point]
        cx: Int = self.x[self.tail[first + 2]] - self.x[point]
        cy: Int = self.y[self.tail[first + 2]] - self.y[point]
        a: Int = ax * ax + ay * ay
        b: Int = bx * bx + by * by
        c: Int = cx * cx + cy * cy
        bc: Int = bx * cy - by * cx
        ca: Int = cx * ay - cy * ax
        ab: Int = ax * by - ay * bx
        if a | b | c < 0x40000000:
            return a * bc + b * ca + c * ab > 0
        return is_dot_positive(a, b, c, bc, ca, ab)


def after(edge: Int) -> Int:
    return edge - 2 if edge % 3 == 2 else edge + 1


def is_dot_positive(a: Int, b: Int, c: Int, x: Int, y: Int, z: Int) -> bool:
    """Whether ax + by + cz > 0, for numbers of 59 bits. It multiplies them 30 bits at a time."""
    m: Int = 0x3FFFFFFF
    low: Int = (a & m) * (x & m) + (b & m) * (y & m) + (c & m) * (z & m) - 1
    middle: Int = (a >> 30) * (x & m) + (b >> 30) * (y & m) + (c >> 30) * (z & m)
    middle += (a & m) * (x >> 30) + (b & m) * (y >> 30) + (c & m) * (z >> 30)
    high: Int = (a >> 30) * (x >> 30) + (b >> 30) * (y >> 30) + (c >> 30) * (z >> 30)
    return high + ((middle + (low >> 30)) >> 30) >= 0
