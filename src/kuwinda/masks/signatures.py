"""Tells whether a file is a picture, and in which format, without decoding it."""

import re
from pathlib import PurePath

from ..messages import Message

PNG_ADDRESS = "data:image/png;base64,"
SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8",
    "BMP": rb"BM",
    "WebP": rb"RIFF",
    "AVIF": rb".{4}ftyp(.{4}){0,6}avi[fs]",
    "HEIC": rb".{4}ftyp(he[iv][cxms]|m[is]f1)",
    "TIFF": rb"II\*\0|MM\0\*",
    "PDF": rb"%PDF",
    "SVG": rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg",
    "PAM": rb"P7\nWIDTH",
}
SUFFIXES = {".jpg", ".tif", ".heif", *(f".{name.lower()}" for name in SIGNATURES)}


def format_of(data: bytes) -> str | None:
    """The name of a picture's format, by its first bytes, or None."""
    return next(
        (name for name, sign in SIGNATURES.items() if re.match(sign, data[:4096], re.S)), None
    )


def is_picture(name: str | Message, data: bytes) -> bool:
    return bool(format_of(data)) or PurePath(str(name)).suffix.lower() in SUFFIXES


def vector_format(name: str | Message, data: bytes) -> str | None:
    """Tell an SVG or a PDF from any other file. The suffix counts if the first bytes do not."""
    format = format_of(data) or PurePath(str(name)).suffix[1:].upper()
    return format if format in ("SVG", "PDF") else None
