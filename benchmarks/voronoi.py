"""Building the Voronoi grid, against SciPy's diagram of as many points."""

import time
from collections.abc import Callable

import numpy as np
import scipy.spatial
from measuring import Seconds, heading, number_from, per_cell, race, row

from kuwinda.grids.voronoi import Voronoi


def _cpu_time(work: Callable[[], object]) -> Callable[[], Seconds]:
    def timed() -> Seconds:
        began = time.process_time()
        work()
        return Seconds(time.process_time() - began)

    return timed


def voronoi() -> None:
    heading("The Voronoi grid, at a million cells")
    points = np.random.default_rng(1).random((10**6, 2))
    rivals = {
        "SciPy": lambda: scipy.spatial.Voronoi(points),
        "ours": lambda: Voronoi(1000, 1000, 1).graph(),
        "tenth": lambda: Voronoi(400, 250, 1).graph(),
    }
    times = race({name: _cpu_time(work) for name, work in rivals.items()}, 1)
    row("Building it, against SciPy", times["ours"] / times["SciPy"], per_cell(times["ours"], 1e6))
    row("Time a cell, against a tenth as many", times["ours"] / times["tenth"] / 10)
    for width, height in (400, 250), (1000, 1000):
        grown = number_from(
            "from kuwinda.grids.voronoi import Voronoi\n"
            f"before = new_peak(); Voronoi({width}, {height}, 1).graph(); print(peak() - before)"
        )
        cells = width * height
        row(f"Growth in peak memory at {cells:,} cells", grown / cells, unit="bytes a cell")
