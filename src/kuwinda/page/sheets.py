"""One maze on paper. Print takes it as SVG and the PDF button as PDF, so the two agree."""

from typing import TYPE_CHECKING

from ..analysis.ends import apply_ends
from ..errors import collecting_warnings
from ..formats import FORMATS
from ..recipes.schema import Option, option_table
from ..recipes.values import Switch
from . import query
from .handlers import Request, Response, as_json, requested_maze
from .wording import for_page

if TYPE_CHECKING:
    from ..drawing.paper import Paper
    from ..drawing.sheet import Sheet

SHEET_ONLY = option_table(Option("name_line", Switch(), "Add a line for a name and a date.", False))


def _draw(request: Request, paper_type: type["Paper"]) -> "Sheet":
    """Draw the sheet for the options of a PDF, and those of `SHEET_ONLY`."""
    from ..drawing.sheet import make_sheet

    own = query.read(SHEET_ONLY, (pair for pair in request.pairs if pair[0] in SHEET_ONLY))
    pairs = [pair for pair in request.pairs if pair[0] not in SHEET_ONLY]
    layout, given, output = requested_maze(
        request._replace(pairs=pairs, suffix="pdf"), FORMATS["pdf"].cost
    )
    layout = output.prepared(apply_ends(layout, given))
    return make_sheet(layout, output.look, paper_type, is_word="mask_text" in given, **own)


def sheet(request: Request) -> Response:
    """Respond with the sheet as SVG, its size in points, and any warning about the paper."""
    from ..formats.svg_paper import SvgPaper

    drawn = _draw(request, SvgPaper)
    with collecting_warnings() as warnings:
        drawn.warn_if_small()
    width, height = drawn.size
    return as_json(
        {
            "svg": drawn.data.decode(),
            "width": width,
            "height": height,
            "warning": for_page(*warnings),
        }
    )


def sheet_pdf(request: Request) -> Response:
    """Respond with the sheet as a PDF."""
    from ..formats.pdf_paper import PdfPaper

    drawn = _draw(request, PdfPaper)
    drawn.warn_if_small()
    return Response(drawn.data, FORMATS["pdf"].media_type, {})
