"""Finds the cells' numbers in a table, in rows of hex digits, or in a micromouse .maz file."""

import re
from itertools import groupby
from math import isqrt

import numpy as np

from ..errors import KuwindaError, warn
from ..limits import TEXT_PLACES
from ..messages import quoted
from .bits import Code, agreeing_orders, named_code, read_bits
from .found import NO_MARKS, MarkedEnds, Reading
from .micromouse import contest_marks
from .symbols import SymbolTable, could_be_tiles, read_symbols

MAZ_SIZES = 16 * 16, 32 * 32
MAZ_CODE = Code("NESW")
BYTE = re.compile(r"1?[0-9]?[0-9]|2[0-4][0-9]|25[0-5]")
HEX_ROW = re.compile(r"[0-9a-f]+", re.IGNORECASE)
HEX_PADDING = re.compile(r"\b0x0?(?=[0-9a-f]\b)|\b0(?=[0-9a-f]\b)|[\s,;\"']", re.IGNORECASE)
SEPARATED_HEX = re.compile(r"\b(0x0?[0-9a-f]|0?[a-f])\b", re.IGNORECASE)
POINT = re.compile(r"\D{0,20}?(\d{1,9})\s*[,; \t]\s*(\d{1,9})\W*")
FEW_KINDS = 5  # of value; a table with more is likelier to hold bits than tiles
NOTES = 6  # lines beside the rows, such as a title, the ends and the answer


def read_values(table: SymbolTable, walls: str | None) -> Reading:
    """Read a table of values: as tiles, unless it can only be cells' numbers."""
    code = named_code(walls)
    if code or (walls in (None, "auto") and not could_be_tiles(table)):
        strays = [symbol for symbol in table.counts() if not BYTE.fullmatch(symbol)]
        has_blank = strays == [""] and len(table.counts()) > FEW_KINDS
        if strays and (code or has_blank):
            place, found = table.first_of(strays)
            raise KuwindaError(
                "{place} has {found}, which is not a number from 0 to 255",
                place=place,
                found=quoted(found),
            )
        values = [int(symbol) if BYTE.fullmatch(symbol) else 0 for symbol in table.symbols]
        if not strays and (reading := read_bits(np.array(values, np.uint8)[table.codes], code)):
            return reading
    return read_symbols(table, walls)


def read_maz(data: bytes, walls: str | None) -> Reading | None:
    """Read a byte for each cell, column by column from the bottom left; or return None."""
    if len(data) not in MAZ_SIZES:
        return None
    side = isqrt(len(data))
    numbers = np.rot90(np.frombuffer(data, np.uint8).reshape(side, side))
    has_north_wall = (numbers[0] & 1).mean() > 0.5
    if not has_north_wall or agreeing_orders(numbers) != [MAZ_CODE.order]:
        return None
    return read_bits(numbers, named_code(walls) or MAZ_CODE, contest_marks(side, side))


def read_hex_rows(lines: list[str], walls: str | None) -> Reading | None:
    """Read a hex digit for each cell, and any ends below them; or return None."""
    code = named_code(walls)
    middle = " ".join(line[:400] for line in lines[:: len(lines) // 50 + 1])
    if not code and (walls not in (None, "auto") or not re.search("[4-9a-fA-F]", middle)):
        return None
    is_separated = len(SEPARATED_HEX.findall(middle)) > 1
    rows = [
        (number, HEX_PADDING.sub("", line) if is_separated else line.strip(" \t\"',"))
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    widths = groupby(rows, lambda row: len(row[1]) if HEX_ROW.fullmatch(row[1]) else 0)
    block = max(([*run] for width, run in widths if width), key=_digit_count, default=[])
    if len(block) < max(2, len(rows) - NOTES):
        return None
    TEXT_PLACES.check(_digit_count(block))
    digits = "".join(row for _, row in block)
    pairs = np.frombuffer(bytes.fromhex(digits + "0" * (len(digits) % 2)), np.uint8)
    numbers = np.stack([pairs >> 4, pairs & 15], 1).ravel()[: len(digits)].reshape(len(block), -1)
    table = SymbolTable(numbers, [*"0123456789ABCDEF"])
    if not code and (could_be_tiles(table) or not agreeing_orders(numbers)):
        return None
    marks = _ends_below(lines, block[-1][0], numbers.shape)
    for number, row in rows:
        is_apart = number < block[0][0] or (number > block[-1][0] and not marks.places)
        if is_apart and 2 * len(row) > numbers.shape[1] and HEX_ROW.fullmatch(row[1:-1]):
            warn(
                "line {line}, {text}, was left out, as it stands apart from the maze",
                line=number,
                text=quoted(row),
            )
    return read_bits(numbers, code, marks)


def _digit_count(rows: list[tuple[int, str]]) -> int:
    return len(rows) * len(rows[0][1])


def _ends_below(lines: list[str], last: int, shape: tuple[int, ...]) -> MarkedEnds:
    """The start and the finish, if two of the lines after line `last` give them as x,y."""
    found = {n: POINT.fullmatch(line[:99]) for n, line in enumerate(lines[last:], last + 1)}
    ends = {n: (int(point[2]), int(point[1])) for n, point in found.items() if point}
    if len(ends) != 2:
        return NO_MARKS
    for number, (row, column) in ends.items():
        if row >= shape[0] or column >= shape[1]:
            raise KuwindaError("the x,y on line {line} is outside the maze", line=number)
    start, finish = ends.values()
    return MarkedEnds(start, [finish])
