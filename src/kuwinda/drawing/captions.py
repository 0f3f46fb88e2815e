"""A caption under a picture. A PDF's is set by its `Typesetter`."""

import textwrap

from ..fonts import face_for
from .layers import Label
from .look import Look
from .outlines import shaper_for, text_width

LEADING = 1.36


def captioned(width: float, height: float, look: Look) -> tuple[float, list[Label]]:
    """The depth to add below a picture of this size, and the lines there. All is in pixels."""
    text = " ".join((look.caption or "").split())
    shaper = shaper_for(face_for(text, look.font, bold=True))
    room, size = 0.92 * width, min(width / 22, height / 9)
    count = 1 + int(text_width(text, shaper) * size / room)
    lines = textwrap.wrap(text, len(text) // count + 8 * (count > 1), break_on_hyphens=False)
    # A glyph that the font lacks is narrow here, and a browser may find a wide one.
    widths = (max(text_width(line, shaper), sum(ord(c) >= 0x2E80 for c in line)) for line in lines)
    size = min(size, room / max(*widths, 1))
    feet = (complex(width / 2, height + size * (0.8 + LEADING * n)) for n in range(len(lines)))
    labels, end = [], 0
    for line, foot in zip(lines, feet, strict=True):
        start = text.index(line, end)
        end = start + len(line)
        labels.append(Label("caption", line, foot, size, look.wall_color, text, start))
    return size * (LEADING * len(lines) + 0.4), labels
