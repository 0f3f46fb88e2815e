"""A maze as plain data, which every module behind `Maze` works on."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from ..grids import Cell, Grid
from ..grids.floors import Floors
from ..grids.graph import Graph
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..masks.plots import rooms_by_floor
from ..masks.shapes import Edge
from ..messages import Message
from ..recipes.ids import write_ends
from ..recipes.own import cell_on
from .activity import Activity

if TYPE_CHECKING:
    from ..masks.art.laying import PlacedArt
    from ..masks.photo import Photo

Ends = tuple[Cell, Cell]


class AskedActivity(Protocol):
    """The options of a maze's activity, as `activities.activity.ActivityOptions` has them.

    A `puzzles.puzzle.Puzzle` stands in for them.
    """

    is_built: bool  # the maze was built round it, so neither its ends nor its activity can change

    @property
    def id(self) -> str | None:
        """Their part of an ID, or None if no ID can hold them."""

    def get(self, name: str, /) -> Any:
        """An option's checked value, or None if it is not set."""

    def stored(self) -> dict[str, Any]:
        """The options as JSON, for a maze file or a pickle."""

    def laid_on(self, layout: "Layout") -> Activity:
        """The activity on a maze that has ends. One that cannot hold it is refused."""


class Layout(NamedTuple):
    """Cells, the passages between them and the ends, and where they came from."""

    grid: Grid
    passages: ByteArray
    mask: BoolArray | None = None  # None for the whole grid
    ends: Ends | None = None
    seed: int | None = None
    recipe_id: str | None = None  # the ID without the ends and the activity
    connected: bool = False  # known to have no region walled off, so nobody need look
    designed_ends: Ends | None = None  # a designed puzzle's own, which the rule "auto" gives
    reveals: bool = False  # the way between those draws a figure
    edge: Edge | None = None  # the mask's true edge, which no file keeps
    rooms: IntArray | None = None  # (n, 4): top, left, height and width
    doubt: Message | None = None  # how its file may have been misread, should it have no path
    art: "PlacedArt | None" = None  # the picture that it fills
    activity_options: AskedActivity | None = None
    photo: "Photo | None" = None  # what its walls draw

    @property
    def activity(self) -> Activity | None:
        """Its items, rule and route. They are laid when first wanted, and follow the ends."""
        return self.activity_options.laid_on(self) if self.activity_options and self.ends else None

    @property
    def is_built(self) -> bool:
        """Whether it was built round its puzzle."""
        return bool(self.activity_options and self.activity_options.is_built)

    @property
    def scene(self) -> str | None:
        """The name of the scene that it is drawn in. Its ID is all that keeps that."""
        found = re.search(r"-scene_(\w+)", self.recipe_id or "")
        return found[1] if found else None

    @property
    def illustrator(self) -> str:
        """What draws it in place of its walls, if anything: see `Activity.illustrator`."""
        if self.scene:
            return "scenes.page:illustrate"
        if self.photo:
            return "photo.engraving:illustrate"
        return self.activity.illustrator if self.is_built and self.activity else ""

    def without_activity(self) -> "Layout":
        return self._replace(activity_options=None)

    def cells(self) -> BoolArray:
        return self.grid.cells() if self.mask is None else self.mask

    def graph(self) -> Graph:
        """Its cells and their sides. This takes some 100 bytes a cell, so keep the result."""
        return self.grid.graph(self.mask)

    def open_sides(self, graph: Graph) -> BoolArray:
        """Which sides of its graph have a passage. A tunnel goes through none."""
        return self.grid.open_sides(graph, self.passages)

    @property
    def stairs(self) -> IntArray:
        """The places of the cells at the foot and the head of each stair, as (n, 2)."""
        if isinstance(self.grid, Floors):
            return self.grid.stair_cells(self.passages)
        return np.zeros((0, 2), np.int64)

    def floor(self, number: int) -> "Layout":
        """One floor as a flat maze, with no ends and no stairs."""
        if not isinstance(grid := self.grid, Floors):
            return self._replace(ends=None)
        mask = None if self.mask is None else grid.on_floor(self.mask, number)
        passages = grid.floor_passages(self.passages, number)
        rooms = None if self.rooms is None else rooms_by_floor(grid, self.rooms)
        rooms = None if rooms is None else rooms[rooms[:, 0] == number, 1:]
        return Layout(
            grid.plan, passages, mask, None, self.seed, edge=self.edge, rooms=rooms, art=self.art
        )

    @property
    def woven(self) -> bool:
        """Whether any passage goes under another."""
        return self.grid.rectilinear and int(self.passages.max()) > 15

    @property
    def cell_count(self) -> int:
        return self.grid.count if self.mask is None else int(np.count_nonzero(self.mask))

    @property
    def id(self) -> str | None:
        activity = self.activity_options.id if self.activity_options else ""
        if self.recipe_id is None or activity is None:
            return None
        ends = write_ends(self.ends) if self.ends and self.ends != self.designed_ends else ""
        return self.recipe_id + ends + activity

    @property
    def has_moved_ends(self) -> bool:
        """Whether it is a designed puzzle with other ends, of which its level says nothing."""
        return bool(self.designed_ends and self.ends and self.ends != self.designed_ends)

    def id_to_show(self, is_solved: bool) -> str | None:
        """The ID for a drawing to carry. One that names a hidden figure is for the answer only."""
        return self.id if is_solved or not self.reveals else None


def existing_cell(layout: Layout, name: str, value: Any) -> Cell:
    """Check that a user's value is one of the layout's cells. An error names the option `name`."""
    return cell_on(layout.grid, layout.mask, name, value)
