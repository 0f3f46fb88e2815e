"""What a figure stands on."""

from collections.abc import Iterator, Sequence

from ...recipes.colors import Rgba
from ..layers import Item
from ..look import blend
from ..strokes import Complexes
from .brush import Brush, Placed, ellipse

# Each has its colour and its rim's. A "shadow" takes the ground's, and "nothing" is for what swims
# or flies. In a "room", which a path opens into, a figure has straw.
BASES: dict[str, tuple[Rgba, Rgba]] = {
    "pond": ((92, 190, 238, 255), (196, 234, 250, 255)),
    "mud": ((120, 78, 52, 255), (150, 104, 70, 255)),
    "sand": ((240, 200, 110, 255), (214, 168, 84, 255)),
    "ice": ((190, 226, 246, 255), (140, 192, 226, 255)),
    "rock": ((150, 152, 164, 255), (112, 114, 128, 255)),
    "room": ((240, 196, 84, 255), (240, 196, 84, 255)),
}
SHADOW = 0.16  # of the way from the ground's colour to black


def footprint(placed: Placed, base: str) -> Complexes:
    """Return the outline of a figure's base."""
    half = placed.size * placed.figure.size.real / 2
    if base == "room":
        return ellipse(placed.foot - 0.05j * placed.size, 0.7 * half, 0.06 * placed.size)
    if base in ("shadow", "nothing"):
        return ellipse(placed.foot - 0.03j * placed.size, 0.88 * half, 0.075 * placed.size)
    half = max(1.04 * half, 0.46 * placed.size)
    return ellipse(placed.foot - 0.11j * placed.size, half, 0.17 * placed.size)


def bases(brush: Brush, standing: Sequence[tuple[Placed, str, Rgba]]) -> Iterator[Item]:
    """Yield the base of each figure, which comes with its name and the colour of the ground."""
    for placed, base, ground in standing:
        outline = [footprint(placed, base)]
        if base in BASES:
            yield from () if brush.is_ink else [brush.line(outline, 1.2, BASES[base][1])]
            yield from brush.area(outline, BASES[base][0])
        elif base == "shadow":
            yield from brush.area(outline, blend(ground, (0, 0, 20, 255), SHADOW), 0.2)
