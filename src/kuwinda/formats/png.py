"""PNG: with a palette where two inks will do, and otherwise in full colour."""

import io
from collections.abc import Iterator

import numpy as np

from ..analysis.layout import Layout
from ..drawing.bitmaps import encode_png
from ..drawing.compose import Frame, make_drawing, pixel_size, plain_frame
from ..drawing.look import Look
from ..errors import KuwindaError, require_installed
from ..grids import Grid
from ..messages import Message


def check(grid: Grid, look: Look, frame: Frame | None = None) -> None:
    require_installed("PIL", Message("drawing a PNG"))
    width, height = pixel_size(frame or plain_frame(grid, look, False), look)
    look.making.pixel_limit.check(
        width * height, "cell_size", Message("lower `cell_size` or `dpi`")
    )
    if (
        round(look.cell_size * look.making.dpi / 96, 6)
        < max(1, round(look.wall_width * look.making.dpi / 96)) + 1
    ):
        raise KuwindaError(
            "the walls would leave no pixel for the passages; raise `cell_size` or `dpi`",
            "cell_size",
        )


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    from ..drawing.raster import Raster

    drawing = make_drawing(layout, look)
    check(layout.grid, look, drawing.frame)
    raster = Raster(drawing, look)
    effort = 6 if np.prod(raster.size) < 2**22 else 1
    title = (
        layout.id if layout.grid.has_seams or layout.woven else None
    )  # so that reading refuses it
    if not title and (image := raster.with_palette()):
        image.save(
            file := io.BytesIO(),
            "PNG",
            dpi=(look.making.dpi, look.making.dpi),
            compress_level=effort,
        )
        yield file.getvalue()
    else:
        # Pillow would need the whole picture, at four bytes a pixel.
        channels = 3 if look.background[3] == 255 else 4
        yield from encode_png(
            raster.strips(), raster.size, channels, look.making.dpi, effort, title
        )
