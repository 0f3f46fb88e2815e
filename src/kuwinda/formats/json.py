"""The maze file: versioned JSON that holds the whole maze, so it opens without the recipe."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..activities.activity import split_activity
from ..analysis.checks import checked_layout
from ..analysis.ends import solution
from ..analysis.layout import Layout
from ..drawing.look import Look
from ..errors import KuwindaError
from ..grids import Grid, make_grid
from ..grids.floors import Floors
from ..grids.grid import ByteArray
from ..grids.own import OwnGraph
from ..grids.voronoi import Voronoi
from ..limits import GRAPH_CELLS
from ..maze import as_maze
from ..reading.found import Reading, as_it_is
from ..recipes.ids import read_id
from ..recipes.options import RECIPE, SIZE
from . import json_contents, json_graphs
from .versioned import read_versioned

FORMAT = "kuwinda-maze"
VERSION = 4
HEX = b"0123456789abcdef"
FIELDS = {
    *("format", "version", "id", "grid", "width", "height", "seed", "start", "finish", "wrap"),
    *("designed_ends", "reveals", "rooms", "solution", "mask", "passages"),
}


def _version(layout: Layout) -> int:
    """The oldest version that holds a maze, so that as many releases as can will open it."""
    grid, has_rooms = layout.grid, layout.rooms is not None
    if not grid.in_rows or (not grid.rectilinear and (grid.wrap or has_rooms)):
        return 4
    if grid.wrap:
        return 4 if layout.mask is not None or layout.woven or has_rooms else 3
    return 2 if layout.woven or has_rooms else 1


def _fields(version: int) -> set[str]:
    """The fields that are ours in a version. Any other is the user's own."""
    return FIELDS | json_contents.FIELDS | json_graphs.FIELDS if version >= 4 else FIELDS


def _digits(grid: Grid, version: int) -> int:
    return 1 if grid.by_rows.degree <= 4 and version == 1 else 2


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    grid, passages, mask = layout.grid, layout.passages, layout.mask
    start, finish = layout.ends or (None, None)
    contents = json_graphs.graph_fields(grid) | json_contents.contents_of(layout)
    version = 4 if contents else _version(layout)
    head: dict[str, Any] = {
        "format": FORMAT,
        "version": version,
        "id": layout.id,
        "grid": grid.name,
        "width": grid.dimensions[0],
        "height": grid.dimensions[1],
        # As text, because JavaScript rounds numbers past 2**53.
        "seed": None if layout.seed is None else str(layout.seed),
        "start": start,
        "finish": finish,
    }
    if grid.floors > 1:
        head["floors"] = grid.floors
    if grid.wrap:
        head["wrap"] = grid.wrap
    if layout.designed_ends:
        head["designed_ends"] = layout.designed_ends
    if layout.reveals:
        head["reveals"] = True
    if layout.rooms is not None:
        head["rooms"] = layout.rooms.tolist()
    if look.solution:
        head["solution"] = solution(layout).tolist()
    for key in look.making.own_fields.keys() & _fields(version):
        raise KuwindaError(
            'an activity needs the name of your own field "{key}"; rename it', key=key
        )
    head |= {**contents, **look.making.own_fields}
    yield (
        b"{\n"
        + "".join(
            f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in head.items()
        ).encode()
    )
    yield b' "mask": '
    yield from [b"null"] if mask is None else _rows(mask.view(np.uint8), b".#", 1)
    yield b',\n "passages": '
    if grid.in_rows:
        yield from _rows(passages, HEX, _digits(grid, version))
    else:
        yield json.dumps(json_graphs.passage_pairs(layout)).encode()
    yield b"\n}\n"


def _rows(values: ByteArray, alphabet: bytes, digits: int) -> Iterator[bytes]:
    table = alphabet.ljust(256)
    for index, row in enumerate(values):
        text = row.tobytes().hex().encode() if digits == 2 else row.tobytes().translate(table)
        yield b'%s\n  "%s"' % (b"," if index else b"[", text)
    yield b"\n ]"


def read(name: str, data: bytes) -> Reading:
    file = read_versioned(name, data, FORMAT, VERSION)
    try:
        ours = _fields(file["version"])
        own_fields = {key: value for key, value in file.items() if key not in ours}
        kept = {"solution": bool(file.get("solution")), "own_fields": own_fields}
        return as_it_is(_layout(file))._replace(kept=kept)
    except KeyError as error:
        raise KuwindaError(
            "{file} is damaged: it has no {key}", file=name, key=str(error)
        ) from None
    except KuwindaError as error:  # worded now, since it names the file's keys and not options
        raise KuwindaError("{file} is damaged: {reason}", file=name, reason=str(error)) from None


def _grid(file: dict[str, Any]) -> Grid:
    grid = _plan(file)
    if file["version"] >= 4 and (floors := RECIPE["floors"].check(file.get("floors"))) > 1:
        if grid.has_seams or not grid.has_polygons:
            raise KuwindaError("a floor is a flat grid with walls")
        GRAPH_CELLS.check(floors * grid.count)
        return Floors(grid, floors)
    return grid


def _plan(file: dict[str, Any]) -> Grid:
    if file["version"] >= 4 and file["grid"] == OwnGraph.name:
        return json_graphs.read_graph(file)
    width, height = (SIZE[name].check(file[name] or 0) for name in SIZE)
    has_wrap = file["version"] == 3 or (file["version"] > 3 and "wrap" in file)
    wrap = RECIPE["wrap"].check(file["wrap"]) if has_wrap else None
    grid = make_grid(RECIPE["grid"].check(file["grid"]), width, height, wrap)
    if isinstance(grid, Voronoi):
        grid = json_graphs.read_voronoi(file, width, height)
    if grid.dimensions[0] != width:
        raise KuwindaError(
            "the {grid} grid of height {height} is not {width} wide",
            grid=grid.name,
            height=height,
            width=width,
        )
    return grid


def _passages(file: dict[str, Any], grid: Grid) -> ByteArray:
    if not grid.in_rows:
        return json_graphs.read_passages(file, grid)
    digits = _digits(grid, file["version"])
    nibbles = _table(file, "passages", HEX, (grid.height, grid.width * digits))
    return nibbles if digits == 1 else nibbles[:, ::2] * np.uint8(16) + nibbles[:, 1::2]


def _layout(file: dict[str, Any]) -> Layout:
    grid = _grid(file)
    passages = _passages(file, grid)
    # Release 1.0 wrote a space for each cell of a mask that came from a 1-bit picture.
    mask = None if file["mask"] is None else _table(file, "mask", b".# ", grid.shape) != 0
    seed = None if file["seed"] is None else RECIPE["seed"].parse(str(file["seed"]))
    ends = file["start"], file["finish"]
    layout = Layout(
        grid,
        passages,
        mask,
        None if ends == (None, None) else ends,
        seed,
        rooms=file.get("rooms") or None,
    )
    own, reveals = file.get("designed_ends"), file.get("reveals") is True
    layout = checked_layout(layout._replace(designed_ends=own, reveals=reveals))
    key = "id_without_activity" if file["id"] is None and file["version"] >= 4 else "id"
    if file["version"] >= 4:
        layout = json_contents.with_contents(layout, file)
    return layout if file.get(key) is None else _regenerate_from_id(file, key, layout)


def _table(file: dict[str, Any], key: str, alphabet: bytes, shape: tuple[int, int]) -> ByteArray:
    rows = file[key]
    if not isinstance(rows, list) or len(rows) != shape[0]:
        raise KuwindaError("its {key} should have {count} rows", key=key, count=shape[0])
    letters = alphabet.decode()
    for number, row in enumerate(rows):
        if not isinstance(row, str) or len(row) != shape[1] or row.lower().strip(letters):
            raise KuwindaError(
                "row {row} of its {key} should be {count} of {letters}",
                row=number,
                key=key,
                count=shape[1],
                letters=letters.strip(),
            )
    table = bytes.maketrans(alphabet, bytes(range(len(alphabet))))
    return np.frombuffer("".join(rows).lower().encode().translate(table), np.uint8).reshape(shape)


def _regenerate_from_id(file: dict[str, Any], key: str, layout: Layout) -> Layout:
    """Generate the maze that a file's ID names, and refuse the file if it holds another."""
    from ..generation import carve
    from ..recipes.recipe import make_recipe

    mismatch = KuwindaError(
        'its "{key}" is of another maze; if you edited it, set "{key}" to null', key=key
    )

    def check_limits(grid: Grid) -> None:
        if grid.shape != layout.grid.shape:
            raise mismatch

    arguments, ends = read_id(file[key])
    arguments, activity = split_activity(arguments)
    if key == "id" and activity != ({} if layout.is_built else layout.activity_options or {}):
        raise mismatch
    again = carve(make_recipe(**arguments, check_limits=check_limits))
    own = again.activity_options or layout.activity_options
    again = again._replace(ends=ends or again.ends, activity_options=own)
    if as_maze(again) != as_maze(layout) or again.seed != layout.seed:
        raise mismatch
    return again
