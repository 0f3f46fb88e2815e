"""Carves one maze after another with no Python in between."""

from typing import Any

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .braider import Braider
    from .carver import Carver
    from .primitives import Bytes, Int, Words, as_bytes, as_words


def carve_batch(carver: Carver, braid: Any, seeds: Any, out: Any) -> None:
    """Fill `out[i]` with the passages of `seeds[i]`. The carver is unused before and after."""
    braider: Braider = Braider(carver, braid)
    braids: Int = braid > 0
    unused = carver.slots.copy()
    blank: Bytes = as_bytes(unused)
    cells: Bytes = carver.cells
    slots: Int = len(unused)
    count: Int = len(seeds)
    seed: Words = as_words(seeds)
    passages: Bytes = as_bytes(out)
    maze: Int
    slot: Int
    with cython.nogil:
        for maze in range(count):
            carver.start(seed[maze])
            while carver.remaining:
                carver.carve(2 * carver.count)
            if braids:
                braider.start()
                braider.braid(carver.count)
            carver.unload(passages, maze * carver.height * carver.width)
            for slot in range(slots):
                cells[slot] = blank[slot]
