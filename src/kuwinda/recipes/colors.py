"""Reads a colour from text: a CSS name, hexadecimal digits, or a function such as rgb()."""

import re
from collections.abc import Callable, Iterable
from colorsys import hls_to_rgb, hsv_to_rgb

MAX_LENGTH = 100
_WHOLE, _DECIMAL = r"\s*(\d+)", r"\s*(\d+\.?\d*)"
_HUE_AND_SHARES = rf"\({_DECIMAL}\s*,{_DECIMAL}%\s*,{_DECIMAL}%\s*\)"

# Each function's pattern, and how its three numbers give red, green and blue from 0 to 255.
FUNCTIONS: dict[str, Callable[..., Iterable[float]]] = {
    rf"rgb\({_WHOLE}\s*,{_WHOLE}\s*,{_WHOLE}\s*\)": lambda *parts: parts,
    rf"rgb\({_WHOLE}%\s*,{_WHOLE}%\s*,{_WHOLE}%\s*\)": lambda *parts: [
        part * 255 / 100 for part in parts
    ],
    f"hsl{_HUE_AND_SHARES}": lambda hue, saturation, lightness: [
        255 * part for part in hls_to_rgb(hue / 360, lightness / 100, saturation / 100)
    ],
    f"hs[bv]{_HUE_AND_SHARES}": lambda hue, saturation, value: [
        255 * part for part in hsv_to_rgb(hue / 360, saturation / 100, value / 100)
    ],
}
NEWER_NAMES = {"rebeccapurple": "#663399"}  # than CSS 3, where webcolors stops


def parse_color(text: str) -> tuple[int, ...]:
    """Return red, green, blue and any alpha of lower-case text, or raise `ValueError`."""
    if len(text) > MAX_LENGTH:
        raise ValueError
    if text.isalpha():
        from webcolors import name_to_hex

        text = NEWER_NAMES.get(text) or name_to_hex(text)
    if re.fullmatch("#[0-9a-f]{3,4}", text):
        return tuple(int(2 * digit, 16) for digit in text[1:])
    if re.fullmatch("#([0-9a-f]{2}){3,4}", text):
        return tuple(bytes.fromhex(text[1:]))
    for pattern, to_rgb in FUNCTIONS.items():
        if found := re.fullmatch(pattern, text):
            return tuple(int(part + 0.5) for part in to_rgb(*map(float, found.groups())))
    raise ValueError
