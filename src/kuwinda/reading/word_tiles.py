"""Tiles that are written as words, such as wall, path, start and goal."""

import re

import numpy as np

from ..limits import SYMBOLS
from .symbols import SymbolTable, require_one_length

WORD = re.compile(r"\w+")
ROW_OF_WORDS = re.compile(r"""[\s,;|"']*+(?:[^\W\d]++[\s,;|"']*+){2,}""")


def table_of_words(lines: list[str], walls: str | None) -> SymbolTable | None:
    """Split rows of words into a table, if one of the words is wall or is named in `walls`."""
    named = (walls or "").lower().split(",")
    wanted = {"wall", *(word for word in named if len({*word}) > 1)}  # XX is a wide block
    sample = [line[:400].lower() for line in lines[:: len(lines) // 50 + 1]]
    if sum(bool(wanted & {*WORD.findall(line)}) for line in sample) < 1 + len(sample) // 10:
        return None
    rows = {
        n: WORD.findall(line) for n, line in enumerate(lines, 1) if ROW_OF_WORDS.fullmatch(line)
    }
    if 2 * len(rows) <= max(2, sum(bool(line.strip()) for line in lines)):
        return None
    first, *rest = rows
    if not {*rows[first]} & {word for number in rest for word in rows[number]}:  # a title
        first = rest[0]
    rows = {n: row for n in range(first, rest[-1] + 1) if (row := WORD.findall(lines[n - 1]))}
    require_one_length(rows)
    symbols = sorted({word for row in rows.values() for word in row})
    SYMBOLS.check(len(symbols))
    codes = np.array([[*map(symbols.index, row)] for row in rows.values()], np.uint8)
    return SymbolTable(codes, symbols, [*rows])
