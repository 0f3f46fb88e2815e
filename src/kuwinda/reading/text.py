"""Tells the kinds of text file apart by their content, since a suffix may mean several."""

import re

from ..errors import KuwindaError
from ..limits import TEXT_PLACES
from . import delimited
from .bit_files import read_hex_rows, read_values
from .bits import named_code
from .brackets import bare_lines
from .cell_rows import header_of, is_num, read_cell_rows, read_num
from .found import Reading
from .line_art import is_line_art, read_line_art
from .moving_ai import is_moving_ai, read_moving_ai
from .own_refusals import refuse_wrapped_text
from .own_text import read_own_text
from .symbols import read_symbols
from .text_art import TextArt, parse_text_art
from .word_tiles import table_of_words

CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f\x7f]")  # which no text has many of


def read_text(text: str, walls: str | None, *, is_csv: bool) -> Reading:
    """Read a maze from text of any kind.

    Leaving out `walls` means "auto", except in a CSV file, where it means that 1 is wall.
    """
    if not text.strip():
        raise KuwindaError("it has no rows of tiles, such as 1 for wall and 0 for floor")
    head = text[:4096]
    if "\0" in head or len(CONTROL.findall(head)) > len(head) / 100:
        raise KuwindaError("it is not text, a table or a picture")
    lines = bare_lines(text)
    TEXT_PLACES.check(len(lines) * 16)
    if is_moving_ai(text):
        return read_moving_ai(lines, walls)
    if (header := header_of(lines)) is not None:
        return read_cell_rows(lines, header, walls)
    if is_num(lines):
        return read_num(lines, walls)
    if reading := read_hex_rows(lines, walls):
        return reading
    refuse_wrapped_text(lines)
    if words := table_of_words(lines, walls):
        return read_symbols(words, walls or "auto")
    if walls in (None, "auto") and (reading := read_own_text(lines)):
        return reading
    if named_code(walls) or _is_values(lines):
        return read_values(delimited.table_from_lines(lines), walls if is_csv else walls or "auto")
    art = parse_text_art(lines)
    if walls in (None, "auto") and is_line_art(table := art.table()):
        return read_line_art(art, table)
    return _read_blocks(art, walls or "auto")


def _is_values(lines: list[str]) -> bool:
    """Whether most lines are separated values or digits, and not a drawing."""
    filled = [line[:400] for line in lines if line.strip(" \t,;")]
    sample = filled[:: len(filled) // 50 + 1]

    def has_values(line: str) -> bool:
        digits = len(re.findall(r"\d|true|false", line, re.IGNORECASE))
        parted = len(re.findall(r"[^\s,;]\s?[,;\t]", line))
        return 2 * digits >= len(re.findall(r"true|false|[^\s,;|\"'=.+-]", line, re.I)) > 0 or (
            parted > 0 and not re.search(r"[^\w\s,;\"'.=+-]{2}|--", line)
        )

    return 2 * sum(map(has_values, sample)) >= len(sample)


def _read_blocks(art: TextArt, walls: str) -> Reading:
    if any(0x2800 < point <= 0x28FF for point in art.points[len(art.points) // 2].tolist()):
        raise KuwindaError("it is drawn in dots, which cannot be read back; use a picture of it")
    spaced = art.points.shape[1] > 2 and bool((art.points[:, 1::2] == ord(" ")).all())
    step = 1 + spaced
    table = art._replace(points=art.points[:, ::step]).table()
    counts = [*table.counts().values()]
    if min(table.codes.shape) < 2 or sum(counts[:4]) < 0.85 * sum(counts):
        raise KuwindaError("it has no lines that draw a maze")
    reading = read_symbols(table, walls)
    return reading._replace(
        rows=reading.rows + art.top,
        columns=reading.columns * step + art.left,
        reach=reading.reach * step,
    )
