"""Puts a maze's cells in rows that follow a photo's features.

The rows are evenly spaced streamlines, after Jobard and Lefer. The first lie on each side of the
sharpest edges, so that walls fall on those. Lengths are in cell sizes.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ...grids.grid import IntArray
from ...grids.voronoi.sites import UNIT
from . import Complexes, Photo
from .filters import PIXELS, blurred, sampled

# Between two sites: the least; more in the dark, for thick walls; and more where nothing happens.
FINEST, IN_THE_DARK, IN_THE_CALM = 0.8, 0.55, 0.3
BUCKET = 1.5  # which is more than any two sites must keep apart
BORDER = 0.45
NEW_ROW, ALONG_A_ROW, IN_A_GAP = 0.93, 0.78, 0.8  # of that spacing, which a site needs
EDGES = 25  # one place in so many, with the sharpest edges, may begin rows


class Rows:
    def __init__(self, photo: Photo, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.edges = abs(photo.slopes)
        busy = blurred(self.edges, 2.3)
        calm = 1 - (busy / (np.percentile(busy, 55) + 1e-6)).clip(0, 1)
        dark = blurred(photo.darkness, 1.1) / 255
        self.spacings = FINEST + IN_THE_DARK * dark**2 + IN_THE_CALM * calm
        self.headings = np.sqrt(photo.flow)
        self.sites: list[complex] = []
        self.buckets: dict[tuple[int, int], list[complex]] = defaultdict(list)

    def _at(self, point: complex) -> tuple[complex, float]:
        pixel = int(point.imag * PIXELS), int(point.real * PIXELS)
        return self.headings.item(pixel), self.spacings.item(pixel)

    def _is_inside(self, point: complex) -> bool:
        return (
            BORDER < point.real < self.width - BORDER and BORDER < point.imag < self.height - BORDER
        )

    def _add(self, point: complex, share: float) -> bool:
        """Add a site, if it has this share of its spacing free round it."""
        if not self._is_inside(point):
            return False
        room, x, y = share * self._at(point)[1], point.real / BUCKET, point.imag / BUCKET
        for other in self.buckets[int(x), int(y)]:
            if abs(point - other) < room:
                return False
        self.sites.append(point)
        for column in range(int(x) - 1, int(x) + 2):
            for row in range(int(y) - 1, int(y) + 2):
                self.buckets[column, row].append(point)
        return True

    def _row(self, first: complex) -> Iterator[complex]:
        """Lay sites both ways along the flow from a point, for as long as there is room."""
        if not self._add(first, NEW_ROW):
            return
        yield first
        for sense in 1, -1:
            point, (heading, spacing) = first, self._at(first)
            heading *= sense
            while self._is_inside(halfway := point + heading * spacing / 2):
                ahead, spacing = self._at(halfway)
                heading = ahead if (ahead / heading).real > 0 else -ahead
                if not self._add(point := point + heading * spacing, ALONG_A_ROW):
                    break
                yield point

    def _rows_beside(self, point: complex, share: float) -> list[complex]:
        heading, spacing = self._at(point)
        aside = 1j * share * heading * spacing
        return [*self._row(point + aside), *self._row(point - aside)]

    def lay(self) -> Complexes:
        edges = self.edges[1::2, 1::2]
        rows, columns = np.divmod(np.argsort(-edges, axis=None, kind="stable"), edges.shape[1])
        places = ((2 * columns + 1.5 + 1j * (2 * rows + 1.5)) / PIXELS).tolist()
        queue = [
            site
            for place in places[: len(places) // EDGES + 1]
            for site in self._rows_beside(place, 0.5)
        ]
        for site in queue:
            queue += self._rows_beside(site, 1)
        for place in places:
            self._add(place, IN_A_GAP)
        return self._evened(np.array(self.sites))

    def _evened(self, sites: Complexes) -> Complexes:
        """Push apart the sites that are close, where rows meet."""
        number = {site: n for n, site in enumerate(self.sites)}
        one, other = (
            np.array(
                [
                    (n, number[near])
                    for n, site in enumerate(self.sites)
                    for near in self.buckets[int(site.real / BUCKET), int(site.imag / BUCKET)]
                    if 0 < abs(site - near) < BUCKET
                ]
            )
            .reshape(-1, 2)
            .T
        )
        wanted = 1.05 * sampled(self.spacings, (sites[one] + sites[other]) / 2)
        for _ in range(12):
            gaps = sites[one] - sites[other]
            pushes = gaps * (wanted / abs(gaps) - 1).clip(0) / 4
            x, y = (
                at + np.bincount(one, push, len(sites))
                for at, push in ((sites.real, pushes.real), (sites.imag, pushes.imag))
            )
            sites = x.clip(BORDER, self.width - BORDER) + 1j * y.clip(BORDER, self.height - BORDER)
        return sites


def sites_for(photo: Photo, width: int, height: int) -> IntArray:
    """The sites for a Voronoi grid of this size, from the top."""
    sites = Rows(photo, width, height).lay()
    sites = sites[np.lexsort([sites.real, sites.imag.astype(np.int64)])]
    return np.asarray(np.rint(UNIT * sites.view(np.float64).reshape(-1, 2)).astype(np.int64))
