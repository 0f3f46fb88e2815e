"""The slopes whose contours a biased walk follows. IDs depend on these, so they are frozen."""

from typing import Any

import numpy as np

from ..engine.lattice import Lattice
from ..grids import Grid
from ..grids.floors import Floors
from ..grids.graph import Graph
from ..grids.grid import BoolArray

PERIOD = 2**16  # heights repeat after this much, so that a spiral can rise all the way round
TOLERANCE = 192 << 16  # three quarters of the 256 that a height rises across a cell


def contours(grid: Grid, lattice: Lattice, bias: str | None) -> Any:
    """Each slot's height, with how far a walk may stray from it, as `Steering` takes them."""
    heights = np.zeros(lattice.size if bias else 0, np.uint32)
    across, down = (round(16 * length) for length in grid.extent)
    for rows, x, y in grid.centres_in_bands() if bias else ():
        # Whole 32nds of a cell from the middle.
        x, y = np.rint(32 * x) - across, np.rint(32 * y) - down
        if bias == "spiral":
            found = _spiral(
                x.astype(np.float32), y.astype(np.float32), 1 + max(across, down) // 4096
            )
        else:
            level = np.sqrt(x * x + y * y) if bias == "rings" else y if bias == "horizontal" else x
            found = (level.astype(np.int64) << 3) & PERIOD - 1 | TOLERANCE
        lattice.view(heights)[rows] = found
    return heights


def along_the_grain(graph: Graph, bias: str) -> BoolArray:
    """Which of a graph's sides lead along a contour, nearly enough."""
    if isinstance(grid := graph.grid, Floors):  # each floor has the plan's grain
        plan, cells = grid.plan_graph, graph.places[graph.cell] % grid.per_floor
        along = along_the_grain(plan, bias).take(plan.first[cells] + graph.direction, mode="clip")
        return np.asarray((graph.beyond >= 0) & (along | grid.is_stair(graph)))
    heights = contours(grid, grid.lattice(), bias)[graph.places].astype(np.int64)
    near, far = heights[graph.cell], heights[graph.beyond]
    rise = np.minimum((near - far) % PERIOD, (far - near) % PERIOD)
    x, y = (np.rint(32 * axis) for axis in (graph.centres.real, graph.centres.imag))
    across, down = x[graph.cell] - x[graph.beyond], y[graph.cell] - y[graph.beyond]
    length = np.where(graph.is_seam, 32, np.sqrt(across * across + down * down))
    return np.asarray((graph.beyond >= 0) & (64 * rise <= ((near >> 16) + (far >> 16)) * length))


def _spiral(x: Any, y: Any, arms: int) -> Any:
    """The angle plus the logarithm of the radius, by steps that IEEE 754 fixes to the last bit.

    The angle is measured round a diamond, and a float's own bits serve for its logarithm.
    """
    per_cell = PERIOD // 4 * arms / np.maximum(abs(x) + abs(y), 32 * arms)
    angle = (per_cell * x).astype(np.int32)
    angle = np.where(y < 0, angle, PERIOD // 2 * arms - angle)
    height = angle + ((x * x + y * y).view(np.int32) >> 10) * arms
    return height & PERIOD - 1 | (40 * per_cell).astype(np.int32) << 16
