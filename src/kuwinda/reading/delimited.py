"""Tiles as separated values, however a spreadsheet or a program saved them."""

import re
from typing import NamedTuple

import numpy as np

from ..errors import KuwindaError, warn
from ..limits import SYMBOLS
from ..messages import quoted
from ..tables.delimiters import DELIMITERS, delimiters_in, split_rows
from .symbols import SymbolTable, require_one_length, symbol_of

TILE = re.compile(r"\d|true|false|#", re.IGNORECASE)
WORD = re.compile(r"[^\W\d]{2}|[^\W\d]\w*\d")
BETWEEN_TILES = DELIMITERS + " "


class _Codes(dict[str, int]):
    """Each field's code. A table has few different ones, so each is worked out once."""

    def __init__(self) -> None:
        self.symbols = ["", "(a word)"]

    def __missing__(self, field: str) -> int:
        symbol = symbol_of(field).strip()
        if WORD.search(symbol):
            return 1
        if symbol not in self.symbols:
            SYMBOLS.check(len(self.symbols) - 1)
            self.symbols.append(symbol)
        self[field] = self.symbols.index(symbol)
        return self[field]


class _Row(NamedTuple):
    line: int
    fields: list[str]


def _split(line: str, usual: str) -> list[str]:
    """Split a line into fields. A line with some other delimiter is still a row."""
    line = line.strip(" " if usual == "\t" else " \t")
    if not (delimiters := delimiters_in(line, usual + BETWEEN_TILES)):
        return [line] if usual or (WORD.search(line) and len({*line}) > 4) else list(line)
    (fields,) = split_rows([line], delimiters[0])
    while fields and not fields[-1].strip():
        fields.pop()
    return fields


def _counts_up(fields: list[str]) -> bool:
    """Whether these fields are row or column numbers, as pandas and R write them."""
    labels = [field.strip() for field in fields if field.strip()]
    return len(labels) > 2 and any(
        all(label == str(n) for n, label in enumerate(labels, first)) for first in (0, 1)
    )


def _is_label(row: _Row, width: int, body: set[str]) -> bool:
    """Whether a line at the top or bottom is a title, a header or a note."""
    symbols = [symbol for symbol in (symbol_of(field).strip() for field in row.fields) if symbol]
    words = sum(bool(WORD.search(symbol)) for symbol in symbols)
    if words:
        return len(symbols) != width or words * 2 >= width
    if _counts_up(row.fields):  # unless its 2 or 3 is one of a pair of marks
        return width > 4 or len({"2", "3"} & body) != 1 or {"2", "3"} <= {*symbols}
    if len({*symbols}) == len(symbols) > 2 and all(map(str.isalpha, symbols)):
        return not body & {*symbols}
    if {*"".join(symbols)} <= {*"=-_~*"} - body:  # a rule
        return True
    is_short = len(symbols) < width and (not body & {*symbols} or 2 * len(symbols) < width > 4)
    if is_short and len(symbols) <= 4:
        warn(
            "line {line}, {text}, was left out, as it is shorter than the rows",
            line=row.line,
            text=quoted(" ".join(symbols)),
        )
        return True
    return False


def table_from_lines(lines: list[str]) -> SymbolTable:
    """Split lines into a table of symbols, dropping titles, headers and row numbers."""
    sample = next(filter(TILE.search, lines[len(lines) // 2 :] + lines), "")  # away from any title
    usual = delimiters_in(sample.strip(), BETWEEN_TILES)[:1]
    rows = [
        _Row(n, fields) for n, line in enumerate(lines, 1) if any(fields := _split(line, usual))
    ]
    middle = [row for row in rows if not any(map(WORD.search, map(symbol_of, {*row.fields})))]
    if not middle:
        raise KuwindaError("it has no rows of tiles, such as 1 for wall and 0 for floor")
    middle = sorted(middle, key=lambda row: len(row.fields))[len(middle) // 2 :]
    width = sum(bool(field.strip()) for field in middle[0].fields)
    usual_fields = {field for row in middle if not _counts_up(row.fields) for field in row.fields}
    body = {*map(symbol_of, usual_fields)}
    for _ in "top", "bottom":
        rows.reverse()
        while len(rows) > 1 and _is_label(rows[-1], width, body):
            rows.pop()

    first = min(next(n for n, field in enumerate(row.fields) if field.strip()) for row in rows)
    labels = [field for row in rows for field in row.fields[first : first + 1]]
    first += _counts_up(labels) and len(labels) == len(rows) and width > 1
    require_one_length(dict(rows), first)
    codes, coded = _Codes(), []
    for number, row in rows:
        coded.append(bytes(map(codes.__getitem__, row[first:])))
        if 1 in coded[-1]:
            column = first + coded[-1].index(1)
            raise KuwindaError(
                "line {line}, column {column} has {found}, which is no tile",
                line=number,
                column=column + 1,
                found=quoted(row[column]),
            )
    table = np.frombuffer(b"".join(coded), np.uint8).reshape(len(rows), -1)
    return SymbolTable(table, codes.symbols, [row.line for row in rows])
