"""The handlers for a file or a photo that is dropped on the page."""

import io
from typing import TYPE_CHECKING, Any

from ..drawing.look import make_look
from ..errors import KuwindaError, collecting_warnings
from ..limits import WEB_CELLS
from ..messages import Message
from ..reading.questions import Unclear
from ..recipes.options import READING
from . import query
from .handlers import NeedsWorker, Request, Response, as_json
from .linked_maze import write_linked_maze
from .wording import for_page

if TYPE_CHECKING:
    from ..formats.solved import Solved

UPLOAD = Message("the upload")


def _solve(request: Request) -> "Solved":
    from ..formats.loading import is_picture
    from ..formats.solving import solve_file
    from ..reading.found import NoPath

    if request.quick_only:
        raise NeedsWorker
    given = query.read(READING, request.pairs)
    data = request.upload or b""
    try:
        return solve_file(UPLOAD, data, given, needs_path=False)
    except KuwindaError as error:
        if not is_picture(UPLOAD, data):
            error.message = _for_text(error.message)
        elif isinstance(error, NoPath):
            error.message = Message("walls keep those two places apart")
        elif error.option in ("start_at", "finish_at"):
            error.message = Message("one of those places is in a wall or outside the maze")
        raise


def _for_text(message: Message) -> Message:
    """The page's `walls` is only dark or light, which cannot help with text or a table."""
    return message.not_advising("walls", "start")


def solved(request: Request) -> Response:
    """Respond with the maze for a link if it has cells, and with any picture's path."""
    try:
        with collecting_warnings() as warnings:
            found = _solve(request)
    except Unclear as question:
        if not question.picture:
            raise
        places = {"choices" if question.is_about_ends else "doubts": question.places}
        return as_json({"warning": for_page(question.message), **places})
    # This screen has no controls for the ends, and only a few choices of wall.
    warnings = [warning.not_advising("start", "walls") for warning in warnings]
    answer: dict[str, Any] = {"warning": for_page(*warnings)}
    if found.tile_length is not None:
        lengths = Message(
            "moves from cell to cell: {cells:,}, or from tile to tile: {tiles:,}",
            cells=found.length,
            tiles=found.tile_length,
        )
        answer["lengths"] = for_page(lengths)
    if found.picture:
        answer |= {"path": found.positions.tolist(), "passage": found.passage}
    layout = found.reading and found.reading.layout
    if layout and not (found.picture and layout.grid.count > WEB_CELLS.most):
        WEB_CELLS.check(layout.grid.count)
        start, finish = (",".join(map(str, layout.grid.name_of(end))) for end in layout.ends or ())
        options = {"maze": write_linked_maze(layout), "start": start, "finish": finish}
        answer |= {"options": options, "has_path": bool(len(found.path))}
    return as_json(answer)


def rendered(request: Request) -> Response:
    """Respond with the picture that an SVG or a PDF is read from, for the page to show."""
    from ..formats.loading import require_photos

    if request.quick_only:
        raise NeedsWorker
    data = request.upload or b""
    require_photos(UPLOAD, data)
    from ..reading.pictures import open_scan

    with collecting_warnings():  # `solved` gives the same ones
        image = open_scan(UPLOAD, data).image
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    return Response(file.getvalue(), "image/png", {})


def solved_picture(request: Request) -> Response:
    found = _solve(request)
    if not (found.picture and len(found.path)):
        raise KuwindaError("there is no picture to draw the answer on")
    return Response(found.drawn("png", make_look({}).solution_color), "image/png", {})
