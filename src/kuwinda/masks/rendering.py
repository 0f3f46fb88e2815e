"""Draws a user's SVG or PDF in a child process: a small file can crash or hang a renderer."""

import subprocess
import sys

from ..errors import KuwindaError, warn
from ..messages import Message
from ..system.files import decode
from . import renderer

SECONDS = 10
MEGABYTES = 1000


def render_svg(name: str | Message, data: bytes, pixels: int, margin: int | None = None) -> bytes:
    """A PNG of the drawing, `pixels` long on its longer side, with `margin` percent round it.

    With None, resvg frames it, and may crop a fraction of a unit. Seeded mazes depend on that.
    """
    numbers = [pixels] if margin is None else [pixels, margin]
    return _render(name, "SVG", decode(data).encode(), *numbers)


def render_pdf(name: str | Message, data: bytes, pixels: int, index: int) -> tuple[bytes, int]:
    """A PPM of the page at `index`, `pixels` long on its longer side, and the number of pages."""
    count, _, picture = _render(name, "PDF", data, pixels, index).partition(b"\n")
    return picture, int(count)


def too_slow(name: str | Message, seconds: int) -> KuwindaError:
    return KuwindaError(
        "{file} took over {seconds} seconds to draw; simplify it, or save it as PNG",
        file=name,
        seconds=seconds,
    )


def _render(name: str | Message, format: str, data: bytes, *numbers: int) -> bytes:
    arguments = map(str, (format, SECONDS, MEGABYTES, *numbers))
    try:
        done = subprocess.run(
            [sys.executable, "-P", renderer.__file__, *arguments],
            input=data,
            capture_output=True,
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise too_slow(name, SECONDS) from None
    if done.returncode == renderer.DAMAGED:
        reason = done.stderr.decode(errors="replace").strip()
        raise KuwindaError("{file} is a damaged picture: {reason}", file=name, reason=reason)
    if done.returncode == renderer.LOCKED:
        raise KuwindaError("{file} is encrypted; save a copy that needs no password", file=name)
    if done.returncode == renderer.DRAWN_WITHOUT_LINKS:
        warn("{file} links to other pictures, which were left out; embed them as PNG", file=name)
    elif done.returncode:
        raise KuwindaError(
            "{file} is too deeply nested or too large to draw; simplify it, or save it as PNG",
            file=name,
        )
    return done.stdout
