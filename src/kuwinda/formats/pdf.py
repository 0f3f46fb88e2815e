"""PDF: one vector page, with the maze as large as the margins allow."""

from collections.abc import Iterator

from ..analysis.layout import Layout
from ..drawing.look import Look
from ..drawing.sheet import make_sheet
from ..errors import KuwindaError
from ..grids import Grid


def check(grid: Grid, look: Look) -> None:
    if look.font and not (look.page.title or look.caption or look.labels or look.has_activity):
        raise KuwindaError("`font` would do nothing without a `title` or a `caption`", "font")


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    from .pdf_paper import PdfPaper  # not above, since an SVG sheet needs `check` alone

    sheet = make_sheet(layout, look, PdfPaper)
    sheet.warn_if_small()
    yield sheet.data
