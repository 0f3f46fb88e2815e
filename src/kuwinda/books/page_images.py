"""A book's pages as pictures, one to a file."""

import io
from collections.abc import Iterator

from ..errors import import_extra
from ..formats.svg_paper import SvgPaper
from ..messages import Message
from .contents import Book

DPI = 300  # which print on demand asks for


def page_images(book: Book, suffix: str) -> Iterator[tuple[str, bytes]]:
    """Yield what each page's name adds to the book's, so that they sort in order, and its bytes."""
    paper_type = SvgPaper if suffix == ".svg" else None
    documents = {"": book.inside(paper_type)}
    if book.options.answers == "separate":
        documents["-answers"] = book.answer_key(paper_type)
    for ending, document in documents.items():
        pages = document.write() if paper_type else _as_pngs(*document.write())
        digits = max(2, len(str(len(pages))))
        for number, page in enumerate(pages, 1):
            yield f"{ending}-page-{number:0{digits}}{suffix}", page


def _as_pngs(pdf: bytes) -> list[bytes]:
    """Return each page of a PDF as a PNG."""
    pdfium = import_extra("pypdfium2", Message("drawing a PNG"))
    files = []
    with pdfium.PdfDocument(pdf) as document:
        for page in document:
            image = page.render(scale=DPI / 72 - 1e-6).to_pil()  # it rounds sizes up
            image.save(file := io.BytesIO(), "PNG", dpi=(DPI, DPI), compress_level=3)
            files.append(file.getvalue())
    return files
