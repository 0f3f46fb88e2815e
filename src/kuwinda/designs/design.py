"""What a designer hands back."""

from collections.abc import Iterable
from typing import NamedTuple

from ..analysis.layout import Ends
from ..grids import Cell
from ..grids.grid import ByteArray

Move = tuple[str, Cell, Cell | None]  # a step's kind, cell and source


class Design(NamedTuple):
    passages: ByteArray
    ends: Ends
    steps: Iterable[Move]
