"""Breaks text into lines. Captions, and all the text in a PDF, are wrapped here."""

from collections.abc import Callable
from functools import cache

import numpy as np

LEADING = 1.36  # the height of a line, in ems, with room for accents and descenders
ASCENT = 1.07  # from the top of a line to its baseline, in ems
OVERHANG = 0.25  # the ems left free on a line, since some letters reach past their width

Measure = Callable[[str], float]  # gives the width of a text, in ems


def wrap(text: str, width: float, measure: Measure, *, at_hyphens: bool = False) -> list[str]:
    """Break a text into lines of `width` ems: at spaces, or within a word too long for a line."""
    lines, room = [], width - OVERHANG
    if measure(text) <= room:
        return [text]
    advance, is_name = cache(measure), not text[0].isdigit()  # an ID breaks before its hyphens
    while measure(text) > room and len(text) > 1:
        fits = max(1, int(np.searchsorted(np.cumsum([*map(advance, text)]), room)))
        hyphen = text.rfind("-", 1, fits) + is_name if at_hyphens else -1
        cut = max(text.rfind(" ", 1, fits + 1), hyphen)
        lines.append(text[: cut if cut > 0 else fits])
        text = text[len(lines[-1]) :].lstrip()
    return [*lines, text]


def wrap_evenly(text: str, width: float, measure: Measure) -> list[str]:
    """Wrap a text into as few lines as `wrap` does, but of similar lengths."""
    lines = wrap(text, width, measure)
    for narrower in np.linspace(measure(text) / len(lines), width, 8) if len(lines) > 1 else ():
        even = wrap(text, narrower, measure)
        if len(even) == len(lines) and " ".join(even) == text:
            return even
    return lines
