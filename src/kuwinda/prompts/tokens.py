"""A square maze in maze-dataset's tokens: writing them, reading them, and listing all there are."""

import re
from collections.abc import Iterable

import numpy as np

from ..analysis.checks import checked_layout
from ..analysis.ends import ends_of, solution
from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..analysis.rules import NO_RULE
from ..analysis.tiles import STEP_BITS
from ..errors import KuwindaError
from ..grids import Cell, make_grid
from ..limits import TOKEN_CELLS
from ..messages import quoted
from ..recipes.options import SIZE
from .asking import cell_text, need_squares

PARTS = "ADJLIST", "ORIGIN", "TARGET", "PATH"
MARKS = (
    "<PADDING>",
    *(f"<{part}_{end}>" for part in PARTS for end in ("START", "END")),
    "<-->",
    ";",
)


def vocabulary(size: int) -> list[str]:
    """Every token of the mazes with no side longer than `size`, with "<PADDING>" first.

    A larger size only adds to the end, so a token keeps its number.

    >>> vocabulary(2)[-5:]
    [';', '(0,0)', '(0,1)', '(1,0)', '(1,1)']
    """
    size = SIZE["width"].check(size, "size")
    TOKEN_CELLS.check(size * size)
    return [*MARKS, *map(cell_text, sorted(np.ndindex(size, size), key=max))]


def to_tokens(layout: Layout, is_solved: bool) -> list[str]:
    if layout.activity and layout.activity.rule is not NO_RULE:
        raise KuwindaError("tokens cannot hold a rule; use a plain maze")
    need_squares(layout, "maze-dataset's tokens")
    if layout.woven:
        raise KuwindaError("maze-dataset's tokens cannot hold crossings")
    if layout.grid.wrap:
        raise KuwindaError("maze-dataset's tokens cannot hold a maze that wraps round")
    pairs = ([*map(cell_text, pair)] for pair in edges(layout).tolist())
    parts = [[token for one, other in pairs for token in (one, "<-->", other, ";")]]
    parts += [[cell_text(end)] for end in ends_of(layout)]
    if is_solved:
        parts.append([*map(cell_text, solution(layout).tolist())])
    return [
        token
        for name, part in zip(PARTS, parts, strict=False)
        for token in (f"<{name}_START>", *part, f"<{name}_END>")
    ]


def read_tokens(tokens: str | Iterable[str]) -> Layout:
    """The maze that tokens list, with any ends. A path is passed over, so it may be cut short."""
    try:
        words = tokens.split() if isinstance(tokens, str) else " ".join(tokens).split()
    except TypeError:
        raise KuwindaError(
            "tokens are text, not {value}; look numbers up in kuwinda.datasets.vocabulary",
            value=quoted(tokens),
        ) from None
    listed, starts, finishes = (_part(words, name) for name in PARTS[:3])
    count = len(listed) // 4
    if not (listed or starts) or (listed[1::4], listed[3::4], len(listed) % 4) != (
        ["<-->"] * count,
        [";"] * count,
        0,
    ):
        raise KuwindaError(
            "the tokens must list passages after <ADJLIST_START>, each like {example}",
            example="(0,0) <--> (0,1) ;",
        )
    cells, ends = [*map(_cell, listed[::2])], [*map(_cell, starts + finishes)]
    if (len(starts), len(finishes)) not in ((0, 0), (1, 1)):
        raise KuwindaError("the tokens must have one origin and one target, or neither")
    height, width = (np.max(cells + ends, axis=0) + 1).tolist()
    TOKEN_CELLS.check(width * height)
    passages, mask = np.zeros((height, width), np.uint8), np.zeros((height, width), np.bool_)
    for one, other in zip(cells[::2], cells[1::2], strict=True):
        down, right = other[0] - one[0], other[1] - one[1]
        if (down, right) not in STEP_BITS:
            raise KuwindaError("{one} and {other} are not neighbours", one=one, other=other)
        passages[one] |= STEP_BITS[down, right]
        passages[other] |= STEP_BITS[-down, -right]
    mask[*np.transpose(cells + ends)] = True
    layout = Layout(make_grid("square", width, height), passages, None if mask.all() else mask)
    return checked_layout(layout._replace(ends=(ends[0], ends[1]) if ends else None))


def _part(words: list[str], name: str) -> list[str]:
    first, last = f"<{name}_START>", f"<{name}_END>"
    if first not in words:
        return []
    rest = words[words.index(first) + 1 :]
    if last not in rest:
        raise KuwindaError("the tokens have {first} but no {last}", first=first, last=last)
    return rest[: rest.index(last)]


def _cell(token: str) -> Cell:
    if found := re.fullmatch(r"\((\d{1,9}),(\d{1,9})\)", token, re.ASCII):
        return int(found[1]), int(found[2])
    raise KuwindaError("{value} is not a cell's token, such as (0,1)", value=quoted(token))
