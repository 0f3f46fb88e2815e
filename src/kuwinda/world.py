"""`World`, a maze with no edge."""

from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from .analysis.tiles import lattice_tiles
from .carving.rows import NO_WALK_LIMIT, engine_chance
from .engine.chunks import ChunkCarver
from .engine.lattice import Lattice
from .errors import KuwindaError, wrap_memory_errors
from .grids import GRIDS
from .grids.grid import ByteArray
from .limits import TILES, WINDOW_CELLS
from .messages import Message
from .recipes.options import HUNTS, RECIPE, SIZE
from .recipes.schema import Option, check_needs, check_options, non_defaults, option_table
from .recipes.seeds import fresh_seed
from .recipes.signatures import takes_options
from .recipes.values import Choice, Integer

if TYPE_CHECKING:
    from .recipes.typed import WorldKeywords

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
GRAINS = {None: 0, "horizontal": EAST | WEST, "vertical": NORTH | SOUTH}
REACH = 2**62  # how far from the origin a window may begin

# How much of a boundary is doors, in percent. A bias adds up to `TILT` along its grain, and takes
# as much away across it.
DOORS, FEWEST_DOORS, TILT = 43, 30, 40

RULES = "hunt", "hunt_chance", "max_walk", "braid", "bias", "bias_strength", "straightness"
WORLD = option_table(
    RECIPE["seed"],
    Option("chunk", Integer(4, 256), "Cells along the side of a chunk.", 16),
    RECIPE["hunt"]._replace(type=Choice(*HUNTS)),
    *(RECIPE[name] for name in RULES[1:]),
)
COORDINATE = Integer(-REACH, REACH)
COORDINATE.expected = Message("a whole number from -2**62 to 2**62")
WINDOW = option_table(
    Option("top", COORDINATE, "The window's first row."),
    Option("left", COORDINATE, "The window's first column."),
    SIZE["height"],
    SIZE["width"],
)

# Options of a maze that a user may well try, with the reason why a world cannot have them.
REFUSED = {
    "algorithm": Message("a world has no other `algorithm`, as its chunks grow by Hunt-and-Kill"),
    "grid": Message("a world has no other `grid`, as its chunks and windows are of squares"),
    "weave": Message("a world takes no `weave`, as no tunnel could cross from chunk to chunk"),
    "rooms": Message("a world takes no `rooms`, as it has no size over which to spread them"),
    "level": Message("a world takes no `level`, as it has no start or finish"),
}


class World:
    """An endless maze of square cells, of which any window can be had at once.

    It is made in square chunks, `chunk` cells wide. Unless it is braided, any rectangle of whole
    chunks that holds cell (0, 0) is a perfect maze. The other options are those of `generate`.
    The same arguments and seed give the same world everywhere, for ever.

    >>> World(seed=7).passages(top=-1, left=-2, height=2, width=4).tolist()
    [[10, 12, 7, 9], [12, 3, 15, 10]]
    """

    @takes_options(WORLD, unlisted=REFUSED)
    def __init__(
        self, seed: int | None = None, chunk: int = 16, **options: "Unpack[WorldKeywords]"
    ) -> None:
        """A world has no middle to go round, so its `bias` is horizontal or vertical."""
        given = {"seed": fresh_seed() if seed is None else seed, "chunk": chunk, **options}
        for name in REFUSED:
            if RECIPE[name].check(given.pop(name, None)) != RECIPE[name].default:
                raise KuwindaError(REFUSED[name], name)
        self._options = check_options(WORLD, given)
        check_needs(WORLD, self._options)
        if self._options["bias"] not in GRAINS:
            raise KuwindaError(
                "a world has no middle to go round, so its `bias` must be horizontal or vertical",
                "bias",
            )

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        return int(self._options["seed"])

    @property
    def chunk(self) -> int:
        """The cells along a chunk's side. Chunk (0, 0) begins at cell (0, 0)."""
        return int(self._options["chunk"])

    def passages(self, top: int, left: int, height: int, width: int) -> ByteArray:
        """A window's cells, (height, width), with their open sides as bits: N=1, E=2, S=4, W=8.

        At the window's edge, bits may lead out of it.
        """
        top, left, height, width = self._checked_window(top, left, height, width)
        with wrap_memory_errors("make a maze of {count:,} cells", count=height * width):
            window = np.empty((height, width), np.uint8)
            self._carver().fill(window, top, left, self._options["braid"])
        return window

    def tiles(self, top: int, left: int, height: int, width: int) -> ByteArray:
        """A window's cells as (2 * height + 1, 2 * width + 1) tiles, 1 for wall.

        Windows that lie side by side share their outer row or column of tiles.
        """
        top, left, height, width = self._checked_window(top, left, height, width)
        TILES.check((2 * height + 1) * (2 * width + 1), "width")
        passages = self.passages(top, left, height, width)
        with wrap_memory_errors("make the tiles"):
            return lattice_tiles(passages)

    def _checked_window(self, top: Any, left: Any, height: Any, width: Any) -> list[int]:
        given = {"top": top, "left": left, "height": height, "width": width}
        for name, value in given.items():
            if value is None:
                raise KuwindaError("a window needs its {name}", name, name=name)
        top, left, height, width = check_options(WINDOW, given).values()
        side = self.chunk
        down, across = -(-(top % side + height) // side), -(-(left % side + width) // side)
        WINDOW_CELLS.check(down * across * side**2, "width")
        return [top, left, height, width]

    def _carver(self) -> ChunkCarver:
        """A new carver, so that threads can share a world."""
        options, side = self._options, self.chunk
        grain = GRAINS[options["bias"]]
        strength = engine_chance(options["bias_strength"] if grain else None)
        return ChunkCarver(
            Lattice(GRIDS["square"](side, side).by_rows),
            self.seed,
            [_door_count(side, way, grain, strength) for way in (NORTH, WEST)],
            hunt=options["hunt"],
            chance=engine_chance(options["hunt_chance"] or None),
            max_walk=options["max_walk"] or NO_WALK_LIMIT,
            straightness=engine_chance(options["straightness"]),
            grain=grain,
            strength=strength,
        )

    def __eq__(self, other: object) -> bool:
        return self._options == other._options if isinstance(other, World) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._options.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(World, **non_defaults(WORLD, self._options)), ()

    def __repr__(self) -> str:
        given = non_defaults(WORLD, self._options)
        return f"World({', '.join(f'{name}={value!r}' for name, value in given.items())})"


def _door_count(side: int, way: int, grain: int, strength: int) -> int:
    """How many doors lead this way through a boundary."""
    tilt = TILT * strength >> 32 if grain else 0
    percent = DOORS + tilt if way & grain else max(DOORS - tilt, FEWEST_DOORS)
    return min(-(-side * percent // 100), side - 1)
