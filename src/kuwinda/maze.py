"""The public face of a `Layout`. It never changes, and hands each job to a module that does it."""

import sys
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, Any, Literal, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from .analysis.layout import Ends, Layout, existing_cell
from .analysis.step import Step
from .errors import KuwindaError
from .grids import Grid, make_grid
from .grids.floors import Floors
from .grids.grid import BoolArray, ByteArray, FloatArray, IntArray
from .grids.own import OwnGraph
from .masks.plots import rooms_by_floor
from .recipes.ids import looks_like_id
from .recipes.options import ACTIVITIES, LOOK, RECIPE
from .recipes.signatures import takes_options
from .system.files import FilePath

if TYPE_CHECKING:
    from .analysis.activity import Activity, Item
    from .drawing.animation import Animation
    from .prompts.checking import Check
    from .recipes.typed import ActivityKeywords, SaveKeywords
    from .stats import Stats

EndsRule = Literal["auto", "corners", "longest", "random"]
Solver = Literal["bfs", "dfs", "astar", "wall-follower", "dead-ends", "tremaux"]
Scalar = TypeVar("Scalar", bound=np.generic)


class Maze:
    """A finished maze.

    Get one from `generate`, `from_id`, `load` or `from_tiles`.

    A cell is (row, column), and on a cube (face, row, column). In your own graph it is your node,
    and an array of cells has one dimension fewer.

    Mazes are equal if they have the same grid, cells, passages, ends and activity.
    """

    __slots__ = ("_layout",)
    _layout: Layout

    def __init__(self) -> None:
        raise TypeError("get a Maze from kuwinda.generate, from_id, load or from_tiles")

    @property
    def grid(self) -> str:
        """The name of its grid, such as "square" or "hex"."""
        return self._layout.grid.name

    @property
    def width(self) -> int:
        """The number of cells across or along a cube's edge; if polar, in the longest ring."""
        return self._layout.grid.dimensions[0]

    @property
    def height(self) -> int:
        """The number of cells down; on a polar grid, of rings."""
        return self._layout.grid.dimensions[1]

    @property
    def wrap(self) -> str | None:
        """The edges that are joined: "sides" for left and right, "both" for all four, or None."""
        return self._layout.grid.wrap

    @property
    def floors(self) -> int:
        """The number of floors. With several, a cell's floor comes first: (floor, row, column)."""
        return self._layout.grid.floors

    @property
    def stairs(self) -> IntArray:
        """Each stair's lower cell and upper cell, as an (n, 2, 3) array.

        >>> from kuwinda import generate
        >>> generate(2, 2, seed=1, floors=2).stairs[:, :, 0].tolist()
        [[0, 1]]
        """
        return self._named(self._layout.grid.cells_at(self._layout.stairs))

    @property
    def seed(self) -> int | None:
        """The seed that it was carved from, or None if that is not known."""
        return self._layout.seed

    @property
    def id(self) -> str | None:
        """What `from_id` needs to make this maze again, or None if no ID could."""
        return self._layout.id

    @property
    def passages(self) -> ByteArray:
        """A bit for each open side of each cell, as a read-only (height, width) array.

        On a square grid, N=1, E=2, S=4 and W=8. A tunnel in those directions is 16, 32, 64 or 128.
        For a grid that is not in rows, use `edges`.
        """
        return self._layout.passages.view()  # so that a new shape or type stays the caller's

    @property
    def mask(self) -> BoolArray:
        """Which cells exist, as a read-only (height, width) array."""
        return _frozen(self._layout.cells())

    @property
    def start(self) -> Any:
        """The cell where it starts, or None if it has no ends."""
        return self._layout.grid.name_of(self._layout.ends[0]) if self._layout.ends else None

    @property
    def finish(self) -> Any:
        """The cell where it finishes, or None if it has no ends."""
        return self._layout.grid.name_of(self._layout.ends[1]) if self._layout.ends else None

    @property
    def rooms(self) -> IntArray:
        """Each room's top, left, height and width, as a read-only (n, 4) array.

        With several floors, its floor comes before those.
        """
        grid, rooms = self._layout.grid, self._layout.rooms
        rooms = np.zeros((0, 4), np.int64) if rooms is None else rooms
        return _frozen(rooms_by_floor(grid, rooms) if isinstance(grid, Floors) else rooms)

    @property
    def items(self) -> "tuple[Item, ...]":
        """What its activity has put in its cells, each with a `cell`, a `text` and a `role`.

        >>> from kuwinda import from_id
        >>> [item.role for item in from_id("8x8-7-keys_1").items]
        ['key', 'door']
        """
        return self.activity().items if self._layout.activity_options else ()

    def cells(self) -> NDArray[Any]:
        """Every cell, as (n, 2), from the top and then from the left.

        >>> from kuwinda import generate
        >>> generate(2, 1).cells().tolist()
        [[0, 0], [0, 1]]
        """
        return self._named(np.argwhere(self._layout.cells()))

    def _named(self, cells: IntArray) -> NDArray[Any]:
        return np.asarray(self._layout.grid.names_of(cells))

    def edges(self) -> NDArray[Any]:
        """Each passage once, as (m, 2, 2): two cells of (row, column), all in row order."""
        from .analysis.graph import edges

        return self._named(edges(self._layout))

    def with_ends(
        self, rule: EndsRule = "auto", *, start: Any = None, finish: Any = None
    ) -> "Maze":
        """This maze with a start and finish: by "auto", "corners", "longest" or "random", or yours.

        Given only one of `start` and `finish`, the other is the cell farthest from it. For a
        designed puzzle, "auto" gives the ends that it came with. An activity is laid again.

        >>> from kuwinda import generate
        >>> generate(4, 3, seed=7).with_ends("corners").finish
        (2, 3)
        """
        from .analysis.ends import choose_ends

        return as_maze(self._layout._replace(ends=choose_ends(self._layout, rule, start, finish)))

    def solve(self, start: Any = None, finish: Any = None) -> NDArray[Any]:
        """The (k, 2) cells of a shortest path. Ends left out are the maze's own, or suggested.

        It obeys the rule of the maze's activity, and so may turn aside for a key.

        >>> from kuwinda import generate
        >>> generate(4, 3, seed=7).solve((1, 0), (0, 1)).tolist()
        [[1, 0], [0, 0], [0, 1]]
        """
        from .analysis.ends import choose_ends
        from .analysis.rule_search import path_by_rule

        layout = self._layout
        if layout.ends or (start is not None and finish is not None):
            given = {"start": start, "finish": finish}.items()
            one, other = (
                existing_cell(layout, name, getattr(self, name) if cell is None else cell)
                for name, cell in given
            )
        else:
            one, other = choose_ends(layout, None, start, finish)
        return self._named(path_by_rule(layout, one, other))

    def search(self, name: Solver = "bfs") -> Iterator[Step]:
        """A classic solver's steps from start to finish, and then the "path" that it found.

        It is "bfs", "dfs", "astar", "wall-follower", "dead-ends" or "tremaux".

        >>> from kuwinda import generate
        >>> [step.kind for step in generate(3, 1).with_ends("corners").search("dfs")]
        ['start', 'visit', 'visit', 'path', 'path']
        """
        from .analysis.solvers import search

        name_of, moves = self._layout.grid.name_of, search(self._layout, name)
        return (Step(kind, name_of(cell), one and name_of(one)) for kind, cell, one in moves)

    def distances(self, cell: Any = None) -> IntArray:
        """The moves to each cell from `cell`, or from the start, as a (height, width) array.

        It holds -1 where there is no way. A grid that is not in rows has one for each of `cells()`.
        """
        from .analysis.ends import ends_of
        from .analysis.paths import distances
        from .engine.search import UNREACHED

        layout = self._layout
        origin = ends_of(layout)[0] if cell is None else existing_cell(layout, "cell", cell)
        moves = distances(layout, origin).astype(np.int64)
        moves[moves == UNREACHED] = -1
        return moves if layout.grid.in_rows else moves[layout.cells()]

    def dead_ends(self) -> NDArray[Any]:
        """The (k, 2) cells that have only one passage, in row order."""
        from .analysis.graph import passage_counts

        return self._named(np.argwhere(passage_counts(self._layout) == 1))

    def walls(self) -> FloatArray:
        """Each wall's two ends as (down, across) in cells, in an (m, 2, 2) array.

        A polar maze is refused, since its walls are arcs.
        """
        from .analysis.border import wall_segments

        return wall_segments(self._layout)

    def moves(self) -> str:
        """The solution of a square maze as the letters U, D, L and R, one for each passage.

        >>> from kuwinda import generate
        >>> generate(3, 2, seed=1).with_ends("corners").moves()
        'RRD'
        """
        from .prompts.asking import moves_along, need_squares

        need_squares(self._layout, "U, D, L and R")
        return moves_along(self._layout.grid, self.solve())

    def to_prompt(self, kind: str = "grid") -> str:
        """A request to a language model to solve it, shown as a "grid" or as its "edges"."""
        from .prompts.asking import to_prompt

        return to_prompt(self._layout, kind)

    def to_tokens(self, solution: bool = True) -> list[str]:
        """The maze, its ends and any `solution`, as maze-dataset's tokens."""
        from .prompts.tokens import to_tokens

        return to_tokens(self._layout, solution)

    def check(self, answer: Any, strict: bool = False) -> "Check":
        """Judge a list of moves or cells, or a model's reply. Only a shortest way is true.

        A reply's answer is the last one that it marks, as with "Answer:", and must be only moves
        or cells. With `strict`, nothing may follow it.

        >>> from kuwinda import generate
        >>> generate(3, 2, seed=1).with_ends("corners").check("right, down").problem
        'move 2, down from (0, 1), hits a wall'
        """
        from .prompts.checking import check

        return check(self._layout, answer, strict)

    @takes_options(ACTIVITIES)
    def activity(self, **options: "Unpack[ActivityKeywords]") -> "Activity":
        """The maze's activity, with its items, route and answer.

        With `trail`, `quiz`, `collect`, `avoid` or `keys`, it is the one that `save` would lay.

        >>> from kuwinda import generate
        >>> activity = generate(8, seed=7).activity(trail="cat")
        >>> [item.text for item in activity.items if item.role == "right"]
        ['c', 'a', 't']
        """
        from .activities.activity import activity_for_user

        return activity_for_user(self._layout, options)

    def stats(self) -> "Stats":
        """Measure the maze. Measures that need ends use the suggested ones if it has none."""
        from .stats import measure

        return measure(self._layout)

    @takes_options(LOOK)
    def save(
        self,
        path: FilePath | IO[Any],
        solution: bool = False,
        *,
        format: str | None = None,
        **look: "Unpack[SaveKeywords]",
    ) -> None:
        """Write a file in the format that its suffix names, or a stream in `format`.

        An option that the format would not use, such as `dpi` for an SVG, is refused.
        """
        from .formats.saving import save

        save(self._layout, path, format, {"solution": solution, **look})

    def plot(self, ax: Any = None, path: Any = None, values: Any = None) -> Any:
        """Draw it on Matplotlib's axes, or the current ones, and return those.

        `path` is a list of cells, or True for the solution. `values` has a number for each cell, as
        `distances` gives, and its colours are `ax.collections[-1]`.
        """
        from .drawing.plotting import plot

        path = self.solve() if path is True else None if path is False else path
        return plot(self._layout, ax, path, values)

    def animate(self, solver: Solver = "bfs") -> "Animation":
        """A solver's `search` as an animation, which a notebook shows and `save` writes."""
        from .analysis.ends import ensure_ends
        from .analysis.solvers import search
        from .drawing.animation import animation

        return animation(ensure_ends(self._layout), search(self._layout, solver))

    def to_tiles(self, corridor: int = 1) -> ByteArray:
        """Square grids as (2h+1, 2w+1) tiles, 1 for wall, or with passages `corridor` tiles wide.

        Several floors are a stack of those, with no gaps for the ends. In that, 2 is a stair up, 3
        a stair down, 4 the start and 5 the finish.

        >>> from kuwinda import generate
        >>> generate(2, 1).to_tiles().tolist()
        [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
        """
        from .analysis.tiles import to_tiles

        return to_tiles(self._layout, corridor)

    def to_networkx(self) -> Any:
        """A `networkx.Graph` whose nodes are cells, each with its `pos` for drawing."""
        from .analysis.graph import to_networkx

        return to_networkx(self._layout)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return (
            (self._stored_grid(), self.wrap) == (other._stored_grid(), other.wrap)
            and self.floors == other.floors
            and self._layout.ends == other._layout.ends
            and self._layout.activity_options == other._layout.activity_options
            and np.array_equal(self.passages, other.passages)
            and np.array_equal(self.mask, other.mask)
        )

    def __hash__(self) -> int:
        import zlib

        return hash((self.grid, self.width, self._layout.ends, zlib.crc32(self.passages.data)))

    def _stored_grid(self) -> Any:
        """What tells its grid from any other, given the shape of its passages."""
        grid = self._layout.grid
        if isinstance(grid, OwnGraph) or grid.digest:
            return grid.plan
        return grid.name if grid.in_rows else (grid.name, *grid.dimensions)

    def __reduce__(self) -> tuple[Any, ...]:
        from .formats.json_contents import given_contents

        layout = self._layout
        stored = layout.passages, layout.mask, layout.seed, layout.recipe_id, layout.ends
        newer = layout.designed_ends, layout.reveals, layout.rooms, self.wrap
        contents = given_contents(layout)
        if self.floors > 1:
            return _unpickle, (self._stored_grid(), *stored, *newer, contents, self.floors)
        if contents:
            return _unpickle, (self._stored_grid(), *stored, *newer, contents)
        wanted = 3 if layout.rooms is not None else 2 if layout.designed_ends else 0
        return _unpickle, (self._stored_grid(), *stored, *(newer if self.wrap else newer[:wanted]))

    def __repr__(self) -> str:
        return f"<Maze {self.id or f'{self._layout.grid.size} {self.grid}'}>"

    def __str__(self) -> str:
        from .formats import text
        from .formats.saving import render

        if not self._layout.grid.plan.in_rows or self._layout.illustrator:
            return repr(self)
        return render(self._layout, "txt", {"ascii": not text.can_show_boxes(sys.stdout)}).decode()[
            :-1
        ]

    def _repr_svg_(self) -> str | None:
        from .formats.saving import render

        return (
            render(self._layout, "svg", {}).decode() if self._layout.grid.count <= 10_000 else None
        )

    def _repr_png_(self) -> bytes | None:
        """Show a maze too large for SVG in a notebook.

        One too large for this shows as its `repr`.
        """
        from .formats.saving import render

        shown = (
            10_000 < self._layout.grid.count <= 250_000 and max(self._layout.grid.extent) <= 4000
        )
        return render(self._layout, "png", {"cell_size": 5, "wall_width": 1}) if shown else None


def from_tokens(tokens: str | Iterable[str]) -> Maze:
    """Read a maze from `to_tokens` or maze-dataset's tokens, as a list or joined by spaces.

    >>> from_tokens("<ADJLIST_START> (0,1) <--> (0,0) ; <ADJLIST_END>").passages.tolist()
    [[2, 8]]
    """
    from .prompts.tokens import read_tokens

    return as_maze(read_tokens(tokens))


def as_maze(layout: Layout) -> Maze:
    """Wrap a layout as a `Maze`. Nothing may write to the layout's arrays after this."""
    maze = object.__new__(Maze)
    mask = None if layout.mask is None else _frozen(layout.mask)
    maze._layout = layout._replace(passages=_frozen(layout.passages), mask=mask)
    return maze


def _frozen(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """Make an array read-only down to the memory's owner, so that the flag cannot be set back."""
    if isinstance(array.base, np.ndarray):
        array.base.flags.writeable = False
    array.flags.writeable = False
    return array.view()


def _unpickle(
    grid: str | tuple[str, int, int] | Grid,
    passages: ByteArray,
    mask: BoolArray | None,
    seed: int | None,
    recipe_id: str | None,
    ends: Ends | None,
    designed_ends: Ends | None = None,
    reveals: bool = False,
    rooms: IntArray | None = None,
    wrap: str | None = None,
    contents: dict[str, Any] | None = None,
    floors: int = 1,
) -> Maze:
    """Rebuild a pickled maze.

    Stored pickles name this function: keep it, and only ever add to its arguments.
    """
    from .analysis.checks import checked_layout
    from .formats.json_contents import with_contents

    try:
        height, width = passages.shape
        if recipe_id is not None and not looks_like_id(recipe_id):
            raise ValueError("its ID is not one")
        grid = (grid, width, height) if isinstance(grid, str) else grid
        tiling = grid if isinstance(grid, Grid) else make_grid(*grid, RECIPE["wrap"].check(wrap))
        tiling = Floors(tiling, floors) if RECIPE["floors"].check(floors) > 1 else tiling
        layout = Layout(tiling, passages, mask, ends, RECIPE["seed"].check(seed), recipe_id)
        layout = layout._replace(designed_ends=designed_ends, reveals=bool(reveals), rooms=rooms)
        return as_maze(with_contents(checked_layout(layout), contents or {}))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise KuwindaError("the pickled maze is damaged: {reason}", reason=str(error)) from None
