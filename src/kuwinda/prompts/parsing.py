"""Reads plain text that is only moves, or only cells."""

import re

from ..limits import ANSWER_LENGTH

WORDS = ("up", "right", "down", "left"), ("north", "east", "south", "west")
DIRECTIONS = {
    name: direction
    for names in (*WORDS, "urdl", "nesw", "↑→↓←")
    for direction, name in enumerate(names)
}
NUMBERS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
COUNTS = {"once": 1, "twice": 2, "thrice": 3, **{word: n for n, word in enumerate(NUMBERS, 1)}}

COUNT = rf"(?:\d{{1,3}}|{'|'.join(COUNTS)})"
UNIT = r"(?:step|time|cell|move|square)s?\b"
WORD = "|".join(word for words in WORDS for word in words)
FLAGS = re.ASCII | re.IGNORECASE | re.MULTILINE | re.VERBOSE
TOKEN = re.compile(
    rf"""
      [(\[] \s{{0,9}} (?P<row>-?\d{{1,9}}) [,\s]{{1,9}} (?P<column>-?\d{{1,9}})
      (?: [,\s]{{1,9}} (?P<third>-?\d{{1,9}}) )? \s{{0,9}} [)\]]
    | (?: \b(?:step|move)[ ]\d{{1,6}}[:.)] | ^[ ]?\d{{1,6}}[.):] )   # numbering
    | (?: (?P<before>{COUNT}) [ ]? (?: [x×][ ]? | {UNIT}[ ] )? )?
      (?P<word> {WORD} | (?-i:[UDLR]) ) \b
      (?(before) | (?: [ ]{{0,2}} (?P<open>\()? [x×*^]? [ ]? (?P<after>{COUNT}) \b (?![.:)][ ]\w)
                       (?:[ ]{UNIT})? (?(open)\)) )? )
    | (?P<letters> (?:[udlr]\d{{0,3}})++ | (?:\d{{0,3}}[udlr])++ | (?-i:[NESW]++) ) \b
    | (?P<arrow>[↑→↓←])
    | -{{1,3}}> | [-–—•>,;\[\]"'\s] | (?:then|and)\b | \.(?!\.)[ ]?$ | !$   # separators
    | (?P<other>.)
    """,
    FLAGS,
)
_TOTAL = r"(?P<total>\d{1,7})[ ](?:moves?|steps?)(?:[ ](?:in[ ])?total)?"
_NAMED_TOTAL = (
    r"""["']?(?:total(?:[ ]moves|[ ]steps)?|length|moves|steps)["']?[ ]?[:=][ ]?\d{1,7}"""
)
TOTAL_FIRST = re.compile(rf"\s*\(?{_TOTAL}\)?[ ]?:", FLAGS)
TOTAL_LAST = re.compile(
    rf"(?:[(\[]|\bin[ ])?(?:(?:total:?[ ])?\b{_TOTAL}|{_NAMED_TOTAL})[)\]]?\.?\Z", FLAGS
)

Path = list[int] | list[tuple[int, ...]]


def parse_path(text: str) -> Path | None:
    """Return a text's directions or cells, or None if it has anything else but a count of them.

    >>> parse_path("right twice, then D"), parse_path("RRD (3 moves)"), parse_path("not RRD")
    ([1, 1, 2], [1, 1, 2], None)
    """
    text = text.strip()
    if found := TOTAL_FIRST.match(text):
        return _parse(text[found.end() :])
    if found := TOTAL_LAST.search(text, max(0, len(text) - 40)):
        path = _parse(before := text[: found.start()].rstrip())
        # In "right, then down (2 steps)", the count may be of the last move alone.
        may_repeat = found["total"] and re.search(rf"({WORD})\Z", before[-5:], FLAGS)
        if path is not None and not (may_repeat and len(path) != int(found["total"])):
            return path
    return _parse(text)


def _parse(text: str) -> Path | None:
    cells: list[tuple[int, ...]] = []
    moves: list[int] = []
    arrows: list[int] = []
    for token in TOKEN.finditer(text):
        if token["other"]:
            return None
        if token["row"]:
            cells.append(tuple(int(n) for n in token.group("row", "column", "third") if n))
        elif token["arrow"]:
            arrows.append(DIRECTIONS[token["arrow"]])
        elif token["word"]:
            written = (token["before"] or token["after"] or "1").lower()
            moves += [DIRECTIONS[token["word"].lower()]] * (COUNTS.get(written) or int(written))
        elif letters := (token["letters"] or "").lower():
            pattern = r"(\d*)(\D)()" if letters[0].isdigit() else r"()(\D)(\d*)"
            for before, letter, after in re.findall(pattern, letters):
                moves += [DIRECTIONS[letter]] * int(before or after or 1)
                ANSWER_LENGTH.check(len(moves))
        ANSWER_LENGTH.check(len(moves))
    # Arrows are moves only where they do not just link other things.
    if (cells and moves) or ((cells or moves) and {*arrows} - {DIRECTIONS["→"]}):
        return None
    return cells or moves or arrows
