"""Draws a user's SVG in a child process, since a small file can crash or hang the renderer."""

import subprocess
import sys
from pathlib import Path

from ..errors import KuwindaError, warn
from ..system.files import decode
from . import svg_renderer

SECONDS = 10
MEGABYTES = 1000


def render_svg(name: str, data: bytes, pixels: int) -> bytes:
    """A PNG of the drawing, `pixels` long on its longer side."""
    script, numbers = Path(svg_renderer.__file__), map(str, (pixels, SECONDS, MEGABYTES))
    try:
        done = subprocess.run(
            [sys.executable, "-P", script, *numbers],
            input=decode(data).encode(),
            capture_output=True,
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise KuwindaError(
            "{file} took over {seconds} seconds to draw; simplify it, or save it as PNG",
            file=name,
            seconds=SECONDS,
        ) from None
    if done.returncode == svg_renderer.DAMAGED:
        reason = done.stderr.decode(errors="replace").strip()
        raise KuwindaError("{file} is a damaged picture: {reason}", file=name, reason=reason)
    if done.returncode == svg_renderer.DRAWN_WITHOUT_LINKS:
        warn("{file} links to other pictures, which were left out; embed them as PNG", file=name)
    elif done.returncode:
        raise KuwindaError(
            "{file} is too deeply nested or too large to draw; simplify it, or save it as PNG",
            file=name,
        )
    return done.stdout
