"""Polylines, with optional arcs, held in NumPy arrays."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grids.grid import BoolArray, FloatArray, IntArray

Complexes = NDArray[np.complex128]  # points as x + yj, which turn by multiplication


class Strokes(NamedTuple):
    """Stroke i runs through `points[starts[i]:starts[i + 1]]`.

    `bends` is None, or has for each point the radius of the arc that arrives there: positive for
    clockwise, 0 for a straight line.
    """

    points: FloatArray
    starts: IntArray
    bends: FloatArray | None = None

    @classmethod
    def single(cls, points: FloatArray, bends: FloatArray | None = None) -> "Strokes":
        return cls(points, np.array([0, len(points)]), bends)

    @classmethod
    def through(cls, lines: Sequence[Complexes]) -> "Strokes":
        """Make strokes of straight lines, each through an array of points as complex numbers."""
        points = np.concatenate([np.empty(0, np.complex128), *lines])
        return cls(points.view(np.float64).reshape(-1, 2), np.cumsum([0, *map(len, lines)]))

    @classmethod
    def from_rows(cls, rows: Complexes) -> "Strokes":
        """Make a stroke through the points along an array's last axis, for each row."""
        points = np.ascontiguousarray(rows).reshape(-1, 1).view(np.float64)
        return cls(points, np.arange(0, rows.size + 1, rows.shape[-1]))

    @classmethod
    def concatenate(cls, parts: Sequence["Strokes"]) -> "Strokes":
        firsts = np.cumsum([0, *(len(part.points) for part in parts)])
        starts = [part.starts[:-1] + first for part, first in zip(parts, firsts, strict=False)]
        bends = [np.zeros(len(part.points)) if part.bends is None else part.bends for part in parts]
        return cls(
            np.concatenate([part.points for part in parts]),
            np.concatenate([*starts, firsts[-1:]]),
            np.concatenate(bends) if any(part.bends is not None for part in parts) else None,
        )

    @property
    def complexes(self) -> Complexes:
        return np.ascontiguousarray(self.points).view(np.complex128)[:, 0]

    @property
    def drawn(self) -> BoolArray:
        """Whether the pen is down on the way to each point."""
        drawn = np.ones(len(self.points), np.bool_)
        drawn[self.starts[:-1]] = False
        return drawn

    def moved(self, shift: complex) -> "Strokes":
        return self._replace(points=np.add(self.points, (shift.real, shift.imag)))

    def batches(self, size: int) -> Iterator["Strokes"]:
        """Yield the strokes in batches of about `size` points, with no stroke split."""
        cuts = np.searchsorted(self.starts, np.arange(0, len(self.points), size))
        # A set, because `np.unique` imports all of `np.ma`, which is slow in a browser.
        distinct = sorted({*cuts.tolist(), len(self.starts) - 1})
        for first, last in pairwise(distinct):
            span = slice(self.starts[first], self.starts[last])
            bends = None if self.bends is None else self.bends[span]
            yield Strokes(self.points[span], self.starts[first : last + 1] - span.start, bends)

    def chosen(self, kept: BoolArray) -> "Strokes":
        """Return the strokes for which `kept` is true."""
        lengths = np.diff(self.starts)
        points = kept.repeat(lengths)
        bends = None if self.bends is None else self.bends[points]
        return Strokes(self.points[points], np.append(0, lengths[kept].cumsum()), bends)

    def corners_only(self) -> "Strokes":
        """Return the strokes without the points at which a straight line goes straight on."""
        straight = self.drawn if self.bends is None else self.drawn & (self.bends == 0)
        moves = np.diff(self.complexes, prepend=0)
        turns = np.roll(moves, -1) * moves.conj()
        kept = ~(straight & np.roll(straight, -1) & (abs(turns.imag) < 1e-9 * turns.real))
        starts = np.append(0, kept.cumsum())[self.starts]
        return Strokes(self.points[kept], starts, None if self.bends is None else self.bends[kept])

    def sweeps(self) -> FloatArray:
        """Return the angle that the line to each point turns through, clockwise."""
        if self.bends is None:
            return np.zeros(len(self.points))
        chord = np.hypot(*(self.points - np.roll(self.points, 1, axis=0)).T)
        arcs = self.drawn & (self.bends != 0)
        sine = np.divide(chord, 2 * self.bends, out=np.zeros_like(chord), where=arcs)
        return np.asarray(2 * np.arcsin(sine.clip(-1, 1)))

    def ink_bounds(self) -> tuple[FloatArray, FloatArray]:
        """Return the least and the greatest (x, y) that the lines and arcs reach."""
        # NumPy is many times quicker along two long rows than down two long columns.
        points = self.points if self.bends is None else self.lines(0.002).reshape(-1, 2)
        ink = np.ascontiguousarray(points.T)
        return ink.min(axis=1), ink.max(axis=1)

    def lines(self, tolerance: float) -> FloatArray:
        """Return the strokes as rows of straight lines, x, y, x, y, within `tolerance` of arcs."""
        heads = np.flatnonzero(self.drawn)
        tail, head = self.points.take(heads - 1, axis=0), self.points.take(heads, axis=0)
        if self.bends is None:
            return np.concatenate([tail, head], axis=1)
        sweep = self.sweeps()[heads]
        pieces = 1 + (abs(sweep) * np.sqrt(abs(self.bends[heads]) / (8 * tolerance))).astype(int)
        line, piece = ranges(0 * pieces, pieces)
        share = np.stack([piece, piece + 1], axis=1) / pieces[line, None]
        first, last = (end.view(np.complex128)[line] for end in (tail, head))
        return point_on_arc(first, last, sweep[line, None], share).view(np.float64)


def ranges(firsts: IntArray, stops: IntArray) -> tuple[IntArray, IntArray]:
    """Return which range each member of many ranges is from, and the members."""
    counts = stops - firsts
    source = np.arange(len(counts)).repeat(counts)
    return source, np.arange(len(source)) + (stops - counts.cumsum())[source]


def point_on_arc(tail: Complexes, head: Complexes, sweep: FloatArray, share: Any) -> Complexes:
    """Return the point `share` of the way along an arc, by shortening and rotating its chord."""
    half = sweep / 2
    part = share * np.sinc(share * half / np.pi) / np.sinc(half / np.pi)
    return np.asarray(tail + (head - tail) * part * np.exp(1j * half * (share - 1)))
