"""Reads a PDF's pages as a buyer would."""

import re
from pathlib import Path

import numpy as np
import pypdfium2

import kuwinda

ID = r"\d+(?:x\d+)?-\d+[-\w]*"


def pages(source="book.pdf"):
    return list(
        pypdfium2.PdfDocument(source if isinstance(source, bytes) else Path(source).read_bytes())
    )


def text(page):
    return page.get_textpage().get_text_range()


def mazes(source="book.pdf"):
    return [kuwinda.from_id(name) for page in pages(source) for name in re.findall(ID, text(page))]


def margins(page):
    """Left, top, right and bottom, in inches, or None for a blank page."""
    ink = np.asarray(page.render(scale=200 / 72).to_pil().convert("L")) < 250
    if not ink.any():
        return None
    across, down = ink.any(axis=0), ink.any(axis=1)
    return (
        np.array([across.argmax(), down.argmax(), across[::-1].argmax(), down[::-1].argmax()]) / 200
    )
