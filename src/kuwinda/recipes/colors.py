"""The type of a colour option: a CSS name, a hex code, a function such as rgb(), or numbers."""

import re
from collections.abc import Callable, Iterable
from colorsys import hls_to_rgb, hsv_to_rgb
from typing import Any

from ..messages import Message
from ..spelling import UnknownName
from .values import Fraction, Integer, ValueType

Rgba = tuple[int, int, int, int]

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


class Color(ValueType):
    name = "color"
    annotation = "str | Sequence[int]"
    numbers = (3, 4)
    expected = Message("a colour like navy, #1a2b3c or transparent")

    def check(self, value: Any) -> Rgba:
        if isinstance(value, str):
            text = value.strip().lower()
            text = {"transparent": "#ffffff00", "none": "#ffffff00"}.get(text, text)
            if function := re.fullmatch(r"(rgb|hsl)a?\((.*)\)", text):
                *parts, last = re.split(r"\s*[,/]\s*|\s+", function[2].strip())
                parts, opacity = (parts, [_alpha(last)]) if len(parts) > 2 else ([*parts, last], [])
                value = (*parse_color(f"{function[1]}({','.join(parts)})"), *opacity)
            else:
                # A shell takes an unquoted # for a comment, so people leave it out.
                value = parse_color(f"#{text}" if re.fullmatch("[0-9a-f]{6}", text) else text)
        red, green, blue, alpha = (*value, 255) if len(value) == 3 else value
        byte = Integer(0, 255).check
        return byte(red), byte(green), byte(blue), byte(alpha)


def _alpha(text: str) -> int:
    """Parse an opacity: a fraction up to 1 as in CSS, or a whole number up to 255 as in Pillow."""
    if text.isdecimal() and int(text) > 1:
        return int(text)
    return int(255 * Fraction().check(Fraction().parse(text)) + 0.5)


def parse_color(text: str) -> tuple[int, ...]:
    """Return red, green, blue and any alpha of lower-case text, or raise `ValueError`."""
    if len(text) > MAX_LENGTH:
        raise ValueError
    if text.isalpha():
        from webcolors import name_to_hex, names

        if text not in (known := [*names(), *NEWER_NAMES]):
            raise UnknownName(text, known)
        text = NEWER_NAMES.get(text) or name_to_hex(text)
    if re.fullmatch("#[0-9a-f]{3,4}", text):
        return tuple(int(2 * digit, 16) for digit in text[1:])
    if re.fullmatch("#([0-9a-f]{2}){3,4}", text):
        return tuple(bytes.fromhex(text[1:]))
    for pattern, to_rgb in FUNCTIONS.items():
        if found := re.fullmatch(pattern, text):
            return tuple(int(part + 0.5) for part in to_rgb(*map(float, found.groups())))
    raise ValueError
