"""A photo, as a maze needs it: how dark each place is, and which way its features run.

A maze from a photo has no ID, so nothing here is frozen. Lengths are in cell sizes.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...engine.primitives import unite
from ...grids.graph import Graph
from ...grids.grid import BoolArray, ByteArray, FloatArray
from .filters import PIXELS, blurred, sampled

Complexes = NDArray[np.complex128]
ALONG = 0.5  # the alignment from which a side counts as leading along the flow
CROSSINGS = 7  # a level may also take one in so many of the sides that are nearly so
FLOW_SCALES = (0.7, 1), (2.3, 0.5), (9, 0.3)  # each blur, and its weight; wide ones fill the flats


@dataclass(frozen=True, eq=False)
class Photo:
    darkness: ByteArray  # `PIXELS` to a cell size. It is all that is kept of the user's file
    clear: float  # the width that every passage keeps

    @cached_property
    def slopes(self) -> Any:
        down, across = np.gradient(blurred(self.darkness, 0.3))
        return across + 1j * down

    @cached_property
    def flow(self) -> Any:
        """The way that the features run at each pixel, squared, so that its two senses agree."""
        turned = -(self.slopes**2) / (abs(self.slopes) + 0.03)
        flow = sum(weight * blurred(turned, radius) for radius, weight in FLOW_SCALES) + 1e-4
        return flow / abs(flow)

    def alignment(self, graph: Graph) -> FloatArray:
        """How nearly each side of a graph leads along the flow, from -1 for across it to 1."""
        near, far = graph.centres[graph.cell], graph.centres[graph.beyond]
        moves = (far - near) ** 2 + 1e-9
        along = (moves / abs(moves) * sampled(self.flow, (near + far) / 2).conj()).real
        return np.where(graph.beyond >= 0, along, -1)

    def sides_along(self, graph: Graph) -> BoolArray:
        return self.alignment(graph) > ALONG

    def channels(self, graph: Graph) -> Graph:
        """The graph with only a few of the sides that lead across the flow, but still in one piece.

        A level's designer goes where it must, so this is how it is kept to the features.
        """
        sides = graph.shared
        worth = self.alignment(graph)[sides] + (np.arange(len(sides)) % CROSSINGS == 0)
        order, parents = (-worth).argsort(), np.arange(graph.count).data
        pairs = np.stack([graph.cell[sides[order]], graph.beyond[sides[order]]], axis=1).tolist()
        joins = np.array([unite(parents, near, far) for near, far in pairs], np.bool_)
        kept, is_kept = sides[order[joins | (worth[order] > ALONG)]], graph.beyond < 0
        is_kept[kept] = is_kept[graph.twin[kept]] = True
        return graph.with_sides(is_kept)

    def weights(self, graph: Graph) -> ByteArray:
        """How much a walk prefers each side."""
        weights = 255 * np.exp(4 * (self.alignment(graph) - 1))
        return np.asarray(weights.clip(1).astype(np.uint8))


__all__ = ["PIXELS", "Photo"]
