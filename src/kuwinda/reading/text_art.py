"""A maze drawn in characters, as an array of them without its title."""

import re
from collections import Counter
from itertools import groupby
from statistics import mode
from typing import Any, NamedTuple

import numpy as np

from ..errors import KuwindaError, warn
from ..limits import SYMBOLS, TEXT_PLACES
from ..messages import Message, quoted
from .questions import SEVERAL_MAZES, Unclear
from .symbols import SymbolTable

INVISIBLE_CHARACTERS = str.maketrans("\xa0\u3000", "  ", "\ufe0e\ufe0f\u200b\ufeff")
WORD = re.compile(r"[^\W\d_]{2,}")


class TextArt(NamedTuple):
    """A drawing in characters, as a rectangular array, and where it lies in its file."""

    points: Any  # each character's code point
    top: int  # the file's line and column for the first, from 0
    left: int

    def table(self) -> SymbolTable:
        values = np.flatnonzero(np.bincount(self.points.ravel()))
        SYMBOLS.check(len(values))
        codes = np.searchsorted(values, self.points).astype(np.uint8)
        lines = range(self.top + 1, self.top + 1 + len(codes))
        return SymbolTable(codes, [*map(chr, values.tolist())], lines, is_art=True)

    def holds(self, characters: str) -> Any:
        """Which places hold one of these characters."""
        return np.isin(self.points, [*map(ord, characters)])


def parse_text_art(lines: list[str]) -> TextArt:
    """Cut the drawing out of a file's lines, without its title, caption or indent."""
    whole = [line.translate(INVISIBLE_CHARACTERS).expandtabs() for line in lines]
    lines = [line.rstrip() for line in whole]
    padded = _padded_width(whole)
    first, last = _longest_drawing(
        [full if len(full) == padded else line for full, line in zip(whole, lines, strict=True)]
    )
    filled = [index for index in range(first, last) if lines[index]] or [first]
    if filled[-1] - filled[0] < last - first - 2:  # more than one blank line round it is a margin
        first, last, padded = filled[0], filled[-1] + 1, 0
    drawing = lines[first:last]
    left = min((len(line) - len(line.lstrip()) for line in drawing if line), default=0)
    width = max(map(len, drawing)) - left
    if len(drawing) == padded >= left + width:  # a blank column is no indent if it makes a square
        left, width = 0, padded
    TEXT_PLACES.check(width * len(drawing))
    text = "".join(line[left:].ljust(width) for line in drawing)
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    return TextArt(points.reshape(len(drawing), width), first, left)


def _padded_width(lines: list[str]) -> int:
    """The length of the lines, if the floor is spaces that fill each one out to it; or else 0.

    A line of that many spaces is then a row of floor.
    """
    sample = [line for line in lines[:: len(lines) // 50 + 1] if line]
    width = mode([*map(len, sample)] or [0])
    rows = [line for line in sample if len(line) == width]
    counts = Counter("".join(row[:400] for row in rows))
    has_one_wall = sum(count > 1 for symbol, count in counts.items() if symbol != " ") == 1
    return width if has_one_wall and 2 * len(rows) > len(sample) else 0


def _longest_drawing(lines: list[str]) -> tuple[int, int]:
    """Find the range of lines that draw the maze.

    Any other line that could be part of it is named in a warning.
    """
    characters, counts = np.unique(
        [*"".join(lines[len(lines) // 4 :][: len(lines) // 2 + 1])[:100_000], " "],
        return_counts=True,
    )
    usual = {*characters[counts >= max(2, counts.sum() / 50)].tolist(), *"SEFGHsefg"}

    def is_drawn(line: str) -> bool:
        letters = {letter for word in WORD.findall(line) for letter in word}
        unusual = sum(map(line.count, letters - usual))
        strange = len(letters) > 6 or (unusual and (unusual > 2 or len(line.strip()) < 4 * unusual))
        return bool(line) and not strange and not re.match(r"\s*(```|~~~)", line)

    drawn = [*map(is_drawn, lines)]
    for index in range(1, len(lines) - 1):  # a corridor from side to side leaves a line blank
        if not lines[index] and len(lines[index - 1]) == len(lines[index + 1]) > 0:
            drawn[index] = (
                drawn[index - 1] and drawn[index + 1] and _has_horizontal_line(lines[index - 1])
            )
    runs = [[*run] for is_in, run in groupby(range(len(lines)), drawn.__getitem__) if is_in]
    if not runs:
        raise KuwindaError("it has no lines that draw a maze")
    best = max(runs, key=lambda run: sum(len(lines[index]) for index in run))
    first, last = best[0], best[-1] + 1
    for run in runs:
        is_alike = (len(run), len(lines[run[0]])) == (len(best), len(lines[first]))
        if run is not best and is_alike and len(best) > 2:
            raise Unclear(SEVERAL_MAZES.advising(Message("keep only the one that you mean")))

    body = {*"".join(lines[first + (last - first) // 3 : last - (last - first) // 3])}
    while last - first > 2 and _is_heading(lines[first], body):
        first += 1
    while last - first > 2 and _is_heading(lines[last - 1], body):
        last -= 1
    for index, line in enumerate(lines):
        marks = line.replace(" ", "")
        if not first <= index < last and marks and 2 * sum(c in body for c in marks) > len(marks):
            warn(
                "line {line}, {text}, was left out, as it stands apart from the maze",
                line=index + 1,
                text=quoted(line.strip()),
            )
            break
    return first, last


def _has_horizontal_line(line: str) -> bool:
    return bool(re.search("[-─━═]", line))


def _is_heading(line: str, body: set[str]) -> bool:
    """Whether a line is a size such as 21 21, or a rule in a character that the maze lacks."""
    own = {*line} - {" "}
    if any(map(str.isdigit, own - body)) and not own & (body - {*"0123456789"}):
        return True
    return len(own) == 1 and not own & body and own <= {*"=-~*"}
