"""Tells whether a file is a picture, and in which format, without decoding it."""

import re
from pathlib import PurePath

from ..messages import Message

PNG_ADDRESS = "data:image/png;base64,"
# The formats that we name, by the suffix that `filetype` gives them.
FORMATS = {"jpg": "JPEG", "tif": "TIFF", "webp": "WebP"} | {
    name.lower(): name for name in ("PNG", "GIF", "BMP", "AVIF", "HEIC")
}
# What it does not find: the formats that begin as text, and an AVIF of several frames.
OTHERS = {
    "SVG": rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg",
    "PDF": rb"%PDF",
    "PAM": rb"P7\nWIDTH",
    "AVIF": rb".{4}ftypavis",
}
SUFFIXES = {f".{name.lower()}" for name in (*FORMATS, *FORMATS.values(), *OTHERS, "heif")}
PLAIN_TEXT = re.compile(rb"[\t-~]{14}")  # such as a title that begins with GIF or BM


def format_of(data: bytes) -> str | None:
    """The name of a picture's format, by its first bytes, or None."""
    name = next((name for name in OTHERS if re.match(OTHERS[name], data[:4096], re.S)), None)
    if name or PLAIN_TEXT.match(data):
        return name
    import filetype

    found = filetype.match(data, [filetype.get_type(ext=suffix) for suffix in FORMATS])
    return FORMATS[found.extension] if found else None


def is_picture(name: str | Message, data: bytes) -> bool:
    return bool(format_of(data)) or PurePath(str(name)).suffix.lower() in SUFFIXES


def vector_format(name: str | Message, data: bytes) -> str | None:
    """Tell an SVG or a PDF from any other file. The suffix counts if the first bytes do not."""
    format = format_of(data) or PurePath(str(name)).suffix[1:].upper()
    return format if format in ("SVG", "PDF") else None
