"""PDF: one vector page, with the maze as large as the margins allow."""

from collections.abc import Iterator

from ..analysis.layout import Layout
from ..drawing.look import Look
from ..drawing.sheet import make_sheet


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    from .pdf_paper import PdfPaper  # not above, since an SVG sheet needs no ReportLab

    sheet = make_sheet(layout, look, PdfPaper)
    sheet.warn_if_small()
    yield sheet.data
