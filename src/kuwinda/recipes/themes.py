"""Named sets of colours. In each, walls, solution and background are far apart in grey too."""

from .colors import Rgba

COLORS = ("wall_color", "solution_color", "background")


def _theme(*codes: str) -> dict[str, Rgba]:
    channels = (bytes.fromhex(code) for code in codes)
    return {name: (r, g, b, 255) for name, (r, g, b) in zip(COLORS, channels, strict=True)}


THEMES = {
    "ocean": _theme("0b3c6d", "f2762e", "e8f6fc"),
    "forest": _theme("1d4a24", "e0861a", "f3f8e4"),
    "candy": _theme("6d1158", "12b5b0", "fff0f6"),
    "sunset": _theme("5c1a12", "f0642a", "fff4dc"),
    "night": _theme("f2f0e4", "e07b1a", "141c3a"),
    "ink": _theme("000000", "8c8c8c", "ffffff"),
}
