"""Finds the runs of moves and of cells in plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..grids import Cell
from ..limits import ANSWER_LENGTH

WORDS = ("up", "right", "down", "left"), ("north", "east", "south", "west")
DIRECTIONS = {
    **{word: direction for words in WORDS for direction, word in enumerate(words)},
    **{
        sign: direction
        for signs in ("urdl", "nesw", "↑→↓←")
        for direction, sign in enumerate(signs)
    },
}
NUMBERS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
COUNTS = {"once": 1, "twice": 2, "thrice": 3, **{word: n for n, word in enumerate(NUMBERS, 1)}}

COUNT = rf"\d{{1,3}}|{'|'.join(COUNTS)}"
UNIT = r"(?:step|time|cell|move|square)s?"
WORD = "|".join(word for words in WORDS for word in words)
TOKEN = re.compile(
    rf"""
      [(\[] \s{{0,9}} (?P<row>-?\d{{1,9}}) [,\s]{{1,9}} (?P<column>-?\d{{1,9}}) \s{{0,9}} [)\]]
    | \b (?:step|move) \s? \d{{1,6}} \s? [:.)] | ^ [ ]{{0,9}} \d{{1,6}} [.):]   # numbering
    | \b (?: (?P<before>{COUNT}) [ ]? (?: [x×][ ]? | {UNIT}[ ](?:to[ ]the[ ])? )? )?
      (?P<word> {WORD} | (?-i:[UDLR]) (?![-'’]?\w) ) (?:wards?)? \b
      (?(before) | (?: [ ]? (?:\(|by[ ]|for[ ])? [x×*^]? [ ]? (?P<after>{COUNT}) \b
                       (?: [ ](?P<unit>{UNIT}) | (?![.:)][ ]\w) ) )? )
    | (?<![\w'’]) (?P<letters> (?:[udlr]\d{{0,3}})++ | (?:\d{{0,3}}[udlr])++ | (?-i:[NESW]++) )
      (?![\w'’])
    | (?P<arrow>[↑→↓←])
    """,
    re.ASCII | re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
FILLER = re.compile(
    r"(?:[\W\d_]|\b(?:then|and|go|moves?|to|next|finally|again|one more|the|cell|step|at|from"
    r"|first|second|third|lastly|head|direction|reach|start|finish|(?-i:F))\b)*+",
    re.IGNORECASE,
)
# After a string of letters, one of these says that the next string is another path.
STOP = re.compile(r"[.=/|?]")

Path = list[int] | list[Cell]


class Run(NamedTuple):
    """Directions or cells with no other words among them, and their place in the text."""

    path: Path
    start: int
    end: int

    @property
    def length(self) -> int:
        """The number of moves, if a list of cells begins with the start."""
        return len(self.path) - isinstance(self.path[0], tuple)


@dataclass
class _Stretch:
    """The tokens of a run, kept apart by notation, since one may only repeat another."""

    start: int
    end: int = 0
    moves: list[int] = field(default_factory=list)
    letters: list[int] = field(default_factory=list)
    words: list[int] = field(default_factory=list)
    bracketed: list[int] = field(default_factory=list)
    arrows: list[int] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    in_brackets: bool = False
    has_counts: bool = False

    def add(self, token: re.Match[str]) -> int:
        """Take in a token, and return the number of moves that it stands for."""
        self.end = token.end()
        if token["row"]:
            cell = int(token["row"]), int(token["column"])
            self.cells += [cell] * (self.cells[-1:] != [cell])
        elif token["arrow"]:
            self.arrows.append(DIRECTIONS[token["arrow"]])
        moves = self._moves_of(token)
        if self.in_brackets and self.moves:
            self.bracketed += moves
        else:
            self.moves += moves
            (self.words if len(token["word"] or "") > 1 else self.letters).extend(moves)
        return len(moves)

    def _moves_of(self, token: re.Match[str]) -> list[int]:
        if token["word"]:
            written = (token["before"] or token["after"] or "1").lower()
            count = COUNTS.get(written) or int(written)
            unit = (token["unit"] or "").lower()
            reads_as_total = unit and "time" not in unit and (count > 2 or "(" in token[0])
            if reads_as_total and count == len(self.moves) + 1 and not self.has_counts:
                count = 1  # as in "R, R, D (3 moves)"
            self.has_counts |= bool(token["before"] or token["after"])
            return [DIRECTIONS[token["word"].lower()]] * count
        moves: list[int] = []
        if token["letters"] and (token["letters"] != "S" or self.letters):  # S alone is the start
            pattern = r"(\d*)(\D)()" if token["letters"][0].isdigit() else r"()(\D)(\d*)"
            for before, letter, after in re.findall(pattern, token["letters"].lower()):
                moves += [DIRECTIONS[letter]] * int(before or after or 1)
                ANSWER_LENGTH.check(len(moves))
        return moves

    def runs(self) -> list[Run]:
        moves = self.letters if self.letters == self.words else self.moves
        # Arrows are moves only where they do not just link other things.
        moves = moves or ([] if self.cells else self.arrows)
        paths: list[Path] = [self.cells, moves, self.bracketed]
        return [Run(path, self.start, self.end) for path in paths if path]


def runs_in(text: str) -> Iterator[Run]:
    """Each run in the text. One that is written in two notations at once is given in both.

    >>> [run.path for run in runs_in("Hmm, DDR fails. Go right twice, then down")]
    [[2, 2, 1], [1, 1, 2]]
    """
    stretch, total, after_letters = _Stretch(0), 0, False
    for token in TOKEN.finditer(text):
        gap, is_letters = text[stretch.end : token.start()], len(token["letters"] or "") > 1
        if (
            not stretch.end
            # A blank line ends a run, unless a list's number or "then" carries it on.
            or ("\n\n" in gap and token.lastgroup and "then" not in gap.lower())
            or (after_letters and is_letters and STOP.search(gap))
            or not FILLER.fullmatch(gap)
        ):
            yield from stretch.runs()
            stretch = _Stretch(token.start())
        elif "(" in gap or ")" in gap:
            stretch.in_brackets = gap.rfind("(") > gap.rfind(")")
        ANSWER_LENGTH.check(total := total + stretch.add(token))
        after_letters = is_letters
    yield from stretch.runs()
