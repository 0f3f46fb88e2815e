"""Lets ReportLab work where there is no Pillow, as in a browser. Import it before ReportLab."""

import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from ..drawing.bitmaps import Bitmap
from ..errors import is_installed


def _import_utils() -> Any:
    """Import the one module of ReportLab's that imports Pillow, which it uses only for files."""
    if is_installed("PIL"):
        return import_module("reportlab.lib.utils")
    sys.modules["PIL"] = SimpleNamespace(Image=None)  # type: ignore[assignment]
    try:
        return import_module("reportlab.lib.utils")
    finally:
        sys.modules["PIL"] = None  # type: ignore[assignment]  # which means "not installed"


class BitmapReader(_import_utils().ImageReader):  # type: ignore[misc]
    """Hands ReportLab a picture's pixels as they are."""

    def __init__(self, bitmap: Bitmap) -> None:
        self._bitmap, channels = bitmap, bitmap.pixels.shape[2]
        self.mode = "L" if channels == 1 else "RGB"
        self._dataA = BitmapReader(Bitmap(bitmap.pixels[..., 3:])) if channels == 4 else None

    def getSize(self) -> tuple[int, int]:
        return self._bitmap.size

    def getRGBData(self) -> bytes:
        return self._bitmap.pixels[..., :3].tobytes()

    def getTransparent(self) -> None:
        """No one colour stands for transparency."""
