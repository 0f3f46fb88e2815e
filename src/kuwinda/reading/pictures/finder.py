"""The search for a maze in a picture: first in all of it, and then where the maze seems to be."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...errors import KuwindaError
from ...grids import Cell
from ...messages import quoted
from ..found import Reading
from .blocks import read_blocks
from .squares import CLEAN, Attempt, read_squares
from .tones import Inks, Scan

if TYPE_CHECKING:
    from .sites import Site


class MazeFinder:
    """`ends` are any pixels that the user gave, which say where the maze is."""

    def __init__(self, scan: Scan, walls: str | None, ends: Sequence[Cell] = ()) -> None:
        if walls not in (None, "auto", "dark", "light"):
            raise KuwindaError(
                "in a picture, `walls` must be dark, light or auto, not {value}",
                "walls",
                value=quoted(walls),
            )
        self.scan, self.walls, self.ends = scan, walls or "auto", ends
        self.tones = [walls] if walls in ("dark", "light") else ["dark", "light"]

    def near(self, ends: Sequence[Cell]) -> "MazeFinder":
        """This finder, or another if it was not made for these ends and has not found them."""
        if ends == self.ends or (self.sites and all(map(self.sites[0].is_near, ends))):
            return self
        return MazeFinder(self.scan, self.walls, ends)

    @cached_property
    def sites(self) -> list["Site"]:
        from .locating import locate  # SciPy is slow to import, and a clean picture needs none

        return locate(self.scan, self.tones, self.ends)

    @cached_property
    def best_inks(self) -> Inks | None:
        return self.sites[0].inks(self.scan) if self.sites else None

    def every_inks(self) -> Iterator[Inks]:
        """Each way to see the picture, likeliest first."""
        yield from filter(None, [self.best_inks])
        yield from (site.inks(self.scan) for site in self.sites[1:])
        if self.scan.is_flat:  # it may be too fine, or too thin a shape, to have a site
            yield from map(self.scan.inks, self.tones)

    def blocks(self) -> Reading | None:
        return read_blocks(self.scan, self.walls)

    def squares(self) -> Attempt | None:
        """The best reading of the picture as square cells."""
        attempts: list[Attempt] = []
        for tone in self.tones:
            is_second = tone != self.tones[0] and not self.scan.is_flat
            if is_second and self.sites and self.sites[0].rules_out(tone):
                break
            attempt = read_squares(self.scan.inks(tone))
            is_clean = attempt and attempt.flaws < CLEAN and all(map(attempt.is_near, self.ends))
            # In a photo, what seems a second maze may be the grain of the table.
            if attempt and is_clean and (self.scan.is_flat or not attempt.inked.inks.doubt()):
                return attempt
            attempts += filter(None, [attempt])
        if self.best_inks:
            attempts[:0] = filter(None, [read_squares(self.best_inks)])
            attempts = [attempt for attempt in attempts if _fills(attempt, self.sites[0])]
        return min(attempts, key=lambda attempt: attempt.flaws, default=None)


def _fills(attempt: Attempt, site: "Site") -> bool:
    """Whether the cells that were read are the maze that was found, and not a corner of it."""
    within = np.count_nonzero(site.holds(attempt.pixels()))
    cell_area = (attempt.inked.pitch * attempt.inked.inks.scale) ** 2
    return bool(within * cell_area > 0.65 * site.floor)
