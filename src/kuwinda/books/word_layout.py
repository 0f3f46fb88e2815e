"""Sets a word on a page so that a pencil fits its cells."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from ..grids import Grid
from ..masks.glyphs import EM
from ..masks.words import word_shape

Area = tuple[float, float]  # for a puzzle on its page, in points
MM = 72 / 25.4
PENCIL_CELL = 3.1 * MM  # the smallest that a pencil can follow
FEWEST_PER_EM = 11  # cells; with fewer, a letter's strokes are under two wide


class WordLayout(NamedTuple):
    """How a word is best set on a page."""

    text: str  # with its line breaks
    width: int
    sideways: bool  # it wants the page the other way round


def fit_word(
    text: str,
    font: str | None,
    grid_type: type[Grid],
    areas: list[Area],
    option: str = "mask_text",
    *,
    whole_disc: bool = True,
    islands: str = "join",
) -> WordLayout:
    """Choose a word's line breaks, its width in cells, and which way its page lies.

    `areas` has the space on the page as it lies and, if it may be turned, as it would be then.
    On a round grid, `whole_disc` fits all of the rings there, and not only the letters.
    `islands` is the rule that will join them, since a chain takes more room.
    """
    best = None
    for lines in _line_breakings(text):
        shape = word_shape(lines, font, option, islands)
        across, down = (2 * shape.radius,) * 2 if grid_type.round else (shape.width, shape.height)
        for sideways, (width, height) in enumerate(areas):
            held = (across, down) if whole_disc else (shape.width, shape.height)
            scale = min(width / held[0], height / held[1])  # points to a pixel
            em, splits_a_word = (
                scale * EM,
                bool(re.search(r"\w\n", lines) and len(text.split()) == 1),
            )
            # Turning the page, and each further line, must earn its keep.
            score = em * 0.85**sideways * 0.92 ** lines.count("\n")
            rank = em >= FEWEST_PER_EM * 3.1 * MM and not splits_a_word, score
            if best is None or rank > best[0]:
                usual = max(min(em / 20, 5 * MM), em / 32) if option == "mask_text" else em / 44
                cell = max(usual, PENCIL_CELL)
                best = (
                    rank,
                    WordLayout(lines, _columns(grid_type, scale * across / cell), bool(sideways)),
                )
    assert best
    return best[1]


def _columns(grid_type: type[Grid], cells: float) -> int:
    """The most columns with which a grid is no wider than this many cell sizes."""
    return max(
        2, int(cells / (grid_type(1000, 1000).extent[0] / 1000)) - (not grid_type.rectilinear)
    )


def _line_breakings(text: str) -> Iterator[str]:
    """Yield the text as it is, then broken evenly into more lines. The user's breaks stay."""
    yield text
    words = re.sub(r"-(?=\w)", "- ", text).split()
    if len(text.strip().splitlines()) > 1:
        return
    if len(words) == 1 and len(words[0]) > 12:
        half = (len(words[0]) + 1) // 2
        yield f"{words[0][:half]}\n{words[0][half:]}"
    for count in range(2, min(len(words), 6) + 1):
        width = next(
            w for w in range(max(map(len, words)), len(text) + 1) if len(_wrapped(text, w)) <= count
        )
        yield "\n".join(_wrapped(text, width))


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=True)
