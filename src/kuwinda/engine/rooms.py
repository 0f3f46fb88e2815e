"""Places a maze's rooms, each in a plot of its own, so that they always fit and never touch."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import Int, Word, as_counts, next_state, pick


class Rooms:
    """Chooses the rooms' plots and sizes.

    `plots` has each plot's top and left. `boxes` gets the rooms' top, left, height and width.
    """

    def __init__(self, plots: Any, side: Int, count: Int) -> None:
        self.plots = np.ascontiguousarray(plots, np.uint32)
        self.boxes = np.zeros((count, 4), np.uint32)
        self.plot, self.box = as_counts(self.plots), as_counts(self.boxes)
        self.plot_count: Int = len(plots)
        self.side, self.count = side, count

    def for_seed(self, seed: Word) -> Any:
        self.place(seed)
        return self.boxes.astype(np.int64)

    def place(self, stream: Word) -> Word:
        """Place the rooms at random, and return the stream's new state."""
        placed: Int = 0
        plot: Int = 0
        axis: Int
        least: Int = max(2, (self.side + 1) // 2)
        while placed < self.count:
            stream = next_state(stream)
            if pick(stream, self.plot_count - plot) < self.count - placed:
                for axis in range(2):
                    stream = next_state(stream)
                    length: Int = least + pick(stream, self.side - least + 1)
                    stream = next_state(stream)
                    inset: Int = pick(stream, self.side - length + 1)
                    self.box[4 * placed + axis] = self.plot[2 * plot + axis] + inset
                    self.box[4 * placed + 2 + axis] = length
                placed += 1
            plot += 1
        return stream
