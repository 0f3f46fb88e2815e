"""The handlers of requests for a maze: plain functions that a thread or a process can run."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ..analysis.ends import apply_ends, ensure_ends
from ..analysis.graph import passage_counts
from ..analysis.layout import Layout
from ..drawing.board import end_points, needs_linework, numbering, outlines, play_board, stage_frame
from ..drawing.compose import make_drawing, pixel_size, plain_frame
from ..drawing.linework import trace
from ..errors import KuwindaError, collecting_warnings, warn
from ..formats import FORMATS, svg
from ..formats.saving import Output, plan_outputs
from ..generation import carve, watch
from ..grids import Grid
from ..limits import WEB_CELLS, WEB_PIXELS, WEB_TILES
from ..masks.drawn import Drawn
from ..masks.file_types import PNG_ADDRESS
from ..messages import Message
from ..recipes.algorithms import ALGORITHMS, HUNT_AND_KILL
from ..recipes.options import LOOK
from ..recipes.recipe import Recipe
from ..recipes.schema import options_in
from ..recipes.styles import STYLES
from . import query
from .carving import carve_once
from .photos import spaces_for
from .wording import Parameters, for_page

MOST_WARNINGS = 8  # a book may have one for each size, and headers must stay short
WEB_STEPS = 1_000_000
SHORT_WORD = 12  # characters; a longer one may be slow to draw
SMALL = 12_000  # cells; about the most that is answered in a few hundredths of a second


class Request(NamedTuple):
    pairs: query.Pairs
    suffix: str = "svg"
    upload: bytes | None = None
    quick_only: bool = False


class Response(NamedTuple):
    body: bytes
    media_type: str
    headers: dict[str, str]


class NeedsWorker(Exception):
    """This work would hold up other requests, and belongs in another process."""


def as_json(value: Any) -> Response:
    return Response(json.dumps(value, separators=(",", ":")).encode(), "application/json", {})


def _read(
    request: Request, weight: int = 1
) -> tuple[dict[str, Any], Output, Callable[[Grid], None]]:
    """Read a request into its options, its output, and a check of a grid against the limits.

    `weight` tells how many times more a cell costs here than in a picture.
    """
    given = query.read(query.MAZE, request.pairs)
    (output,) = plan_outputs([request.suffix], options_in(LOOK, given))
    output = output._replace(look=output.look.with_making(pixel_limit=WEB_PIXELS))
    # A user's picture is never decoded in the server's own process.
    needs_a_process = (
        request.upload is not None
        or any(text.startswith(PNG_ADDRESS) for _, text in request.pairs)
        or len(given.get("mask_text", "") + given.get("reveal_text", "")) > SHORT_WORD
        or ("cells" in given and given["cells"].grid.count > SMALL)
    )
    if request.quick_only and needs_a_process:
        raise NeedsWorker

    def check_limits(grid: Grid) -> None:
        is_tall = "height" in given and grid.dimensions[1] > grid.dimensions[0]
        WEB_CELLS.check(grid.count, "height" if is_tall else "width", Message("try a smaller maze"))
        algorithm = ALGORITHMS[given.get("algorithm", HUNT_AND_KILL)]
        costs = (
            weight * algorithm.cost,
            STYLES[output.look.style].cost,
            *(query.MAZE[name].cost for name in given),
        )
        load = grid.count * max(costs)
        if "dpi" in FORMATS[request.suffix].options:
            width, height = pixel_size(plain_frame(grid, output.look, True), output.look)
            may_grow = output.look.has_badges or output.look.given & {"caption", "outline"}
            load = max(load, width * height // (50 if may_grow else 400))
        if FORMATS[request.suffix].tiled:
            tiles = grid.count * (output.look.making.corridor + 1) ** 2
            WEB_TILES.check(tiles, "corridor")
            load = max(load, tiles // 100)
        output.check_limits(grid)
        if request.quick_only and load > SMALL:
            raise NeedsWorker

    return given, output, check_limits


def _recipe(request: Request, weight: int = 1) -> Recipe:
    given, _, check_limits = _read(request, weight)
    if "maze" in given:
        raise KuwindaError("this maze was read from a file, so it has no steps or shape of ours")
    return query.recipe_from(given, request.upload, check_limits)


def requested_maze(request: Request, weight: int) -> tuple[Layout, dict[str, Any], Output]:
    """Make the requested maze, before any ends are put on it."""
    given, output, check_limits = _read(request, weight)
    if layout := given.get("maze"):
        for name in given.keys() & query.MAKING:
            raise KuwindaError(query.NO_LINKED_MAZE.refusal(name, given) or "", name)
        check_limits(layout.grid)
    elif "photo" in given and "seed" in given:
        # Laying its cells is most of the work, so not even its recipe is made twice.
        make = partial(query.recipe_from, given, request.upload, check_limits)
        paper = () if "width" in given else tuple(spaces_for(given))
        layout = carve_once(make, request.pairs, (request.upload, paper))
        check_limits(layout.grid)
    else:
        recipe = query.recipe_from(given, request.upload, check_limits)
        repeatable = "seed" in given and request.upload is None
        shape = recipe.grid.shape  # which for a scene depends on the paper too
        layout = carve_once(lambda: recipe, request.pairs, shape) if repeatable else carve(recipe)
    return layout, given, output


def _on_stage(request: Request, weight: int = 1) -> tuple[Layout, Output, KuwindaError | None]:
    """Make the maze to show. If an end is no cell, suggest ends and return the error too."""
    layout, given, output = requested_maze(request, weight)
    try:
        return output.prepared(apply_ends(layout, given)), output, None
    except KuwindaError as error:
        if error.option not in ("start", "finish"):
            raise
        return output.prepared(ensure_ends(layout)), output, error


def file(request: Request) -> Response:
    layout, given, output = requested_maze(request, FORMATS[request.suffix].cost)
    layout = output.prepared(apply_ends(layout, given))
    known = {"X-Maze-Seed": layout.seed, "X-Maze-Id": layout.id}
    headers = {name: str(value) for name, value in known.items() if value is not None}
    if request.suffix == "html":
        from ..formats.html import policy

        headers["Content-Security-Policy"] = policy()
    return Response(b"".join(output.chunks(layout)), FORMATS[request.suffix].media_type, headers)


def tileset(request: Request) -> Response:
    from ..formats.tileset import companions

    (output,) = plan_outputs(["tmx"], options_in(LOOK, query.read(query.MAZE, request.pairs)))
    (picture,) = companions(output.look).values()
    return Response(picture, "image/png", {})


def view(request: Request) -> Response:
    """Respond with the maze's picture, and what the page says about it."""
    with collecting_warnings() as warnings:
        layout, output, lost = _on_stage(request)
        _warn_of_unasked(layout)
    drawing = make_drawing(layout, output.look)
    walls = None if layout.illustrator else drawing.linework  # a worksheet's finish is a secret
    return as_json(
        {
            "svg": b"".join(svg.document(drawing, None, output.look)).decode(),
            "frame": stage_frame(drawing, output.look),
            "id": layout.id,
            "grid": layout.grid.name,
            "width": layout.grid.dimensions[0],
            "height": layout.grid.dimensions[1],
            "cells": layout.cell_count,
            "dead_ends": int(np.count_nonzero(passage_counts(layout) == 1)),
            "ends": layout.ends and [*map(layout.grid.name_of, layout.ends)],
            "has_moved_ends": layout.has_moved_ends,
            "end_points": layout.ends and walls and end_points(walls),
            "lost_end": lost and {"option": lost.option, "page": for_page(lost.message)},
            "wall_width": output.look.wall_width,
            "margin": output.look.margin,
            "warning": for_page(*warnings),
        }
    )


def _warn_of_unasked(layout: Layout) -> None:
    """Warn if the way through leaves out some of a teacher's own questions."""
    options = layout.activity_options
    quiz = options.get("quiz") if isinstance(options, Mapping) else None
    if not (quiz and quiz.rows and (activity := layout.activity)):
        return
    route = {*map(tuple, activity.route.tolist())}
    asked = {item.text for item in activity.items if item.role == "question" and item.cell in route}
    if len(asked) < (count := len({row.text for row in quiz.rows})):
        warn(
            "the way through asks only {asked} of your {count} questions;"
            " try a new maze, or a larger one",
            asked=len(asked),
            count=count,
        )


def mask(request: Request) -> Response:
    """Respond with the mask as laid on the grid, without bridges, in a link's form."""
    with collecting_warnings() as warnings:
        recipe = _recipe(request)
    if not recipe.grid.in_rows:  # a link holds rows of cells, and squares scale to any grid
        listing = "floors" if recipe.grid.floors > 1 else "grid"
        return mask(request._replace(pairs=[pair for pair in request.pairs if pair[0] != listing]))
    width, height = recipe.grid.width, recipe.grid.height
    if recipe.edge and height > width and "width" not in dict(request.pairs):
        # The usual width is for the longer side, or a tall picture would not fit a pencil.
        pairs = [*request.pairs, ("width", str(max(1, width * width // height)))]
        return mask(request._replace(pairs=pairs))
    drawn = Drawn(
        recipe.grid.cells() if recipe.unjoined is None else recipe.unjoined, type(recipe.grid.flat)
    )
    return as_json({"cells": query.write_cells(drawn), "warning": for_page(*warnings)})


def board(request: Request) -> Response:
    layout, output, _ = _on_stage(request, weight=4)
    linework = trace(layout, output.look) if needs_linework(layout, output.look) else None
    organic = linework.organic if linework else None
    return as_json({**play_board(layout, linework), **outlines(layout, organic)})


def steps(request: Request) -> Response:
    recipe = _recipe(request, weight=4)
    if recipe.options.scene:
        raise KuwindaError(Message("a scene lays out its own paths"), "scene")
    index = numbering(recipe.grid).tolist()
    # An algorithm that starts with an open field is shown so, and not clearing it.
    moves = [*islice((step for step in watch(recipe) if step.kind != "clear"), WEB_STEPS + 1)]
    if len(moves) > WEB_STEPS:
        raise KuwindaError("this has too many steps to watch; make the maze smaller", "width")
    # On a graph, rooms and crossings are laid before the algorithm starts, and so are shown first.
    laid = [n for n, move in enumerate(moves) if move.kind in ("room", "tunnel")]
    is_carved = recipe.options.locks or not recipe.designed
    head_start = laid[-1] if laid and recipe.needs_graph and is_carved else 0
    moves.insert(head_start, moves.pop(0))
    return as_json(
        {
            "head_start": head_start,
            "starts_open": recipe.algorithm.starts_open,
            "kinds": [move.kind for move in moves],
            "walls": [{"opens": 1, "closes": -1, None: 0}[move.wall] for move in moves],
            "cells": [index[move.cell[0]][move.cell[1]] for move in moves],
            "sources": [
                index[move.source[0]][move.source[1]] if move.source else -1 for move in moves
            ],
        }
    )


def search(request: Request) -> Response:
    """Respond with a solver's steps, and the way that it found."""
    from ..analysis import solvers

    name = solvers.SOLVER.check(dict(request.pairs).get("solver") or None)
    pairs = [pair for pair in request.pairs if pair[0] != "solver"]
    layout = ensure_ends(_on_stage(request._replace(pairs=pairs), weight=4)[0])
    index = numbering(layout.grid)
    with collecting_warnings():  # the page has its own words for a solver that is stuck
        steps = [(kind, int(index[cell])) for kind, cell, _ in solvers.search(layout, name)]
    moves = [(kind, cell) for kind, cell in steps if kind not in ("path", "stuck")]
    way = [cell for kind, cell in steps if kind in ("start", "path")]
    return as_json(
        {
            "kinds": [kind for kind, _ in moves],
            "cells": [cell for _, cell in moves],
            "path": [] if steps[-1][0] == "stuck" else way,
            "dead_ends": index[passage_counts(layout).reshape(index.shape) == 1].tolist(),
        }
    )


Handler = Callable[[Request], Response]


def with_warnings(handler: Handler, request: Request) -> Response:
    """Run a handler, and put its warnings in headers: in the API's terms, and in the page's."""
    with collecting_warnings() as warnings:
        response = handler(request)
    response.headers["X-Warnings"] = json.dumps([*map(Parameters().word, warnings[:MOST_WARNINGS])])
    one_of_each = {warning.template: warning for warning in warnings}  # the last is the largest
    response.headers["X-Page-Warnings"] = json.dumps([*map(for_page, one_of_each.values())])
    return response
