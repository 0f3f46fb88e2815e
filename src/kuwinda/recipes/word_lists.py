"""Reads a teacher's file of words."""

import re
from collections.abc import Iterator
from itertools import islice

from ..errors import KuwindaError
from ..messages import Message
from ..system.files import ALPHABETS, FilePath
from ..tables import Fit, read_table_file, warn_of_title, warn_of_unused
from ..tables.garbling import shown_text
from ..tables.table import HEADER_ROWS, LIST_NUMBER, THOUSANDS, Table, cell_at, squeezed

HEADER = re.compile(r"(spelling|vocabulary|key|sight)?words?(list)?|spellings?(list)?|(ma)?neno")
TITLE = re.compile(r".*:|.*\b(spellings?|words|list|week|unit|lesson|wiki|orodha)\b.*", re.I)


def read_word_list(path: FilePath, option: str) -> list[str]:
    """Read the column headed Word, or else every line. A line may have several, between commas."""
    table = read_table_file(path, option, _fit, ALPHABETS)
    cells = [*_word_cells(table)]
    words = [LIST_NUMBER.sub("", shown_text(table, *cell)) for cell in cells]
    if not words:
        raise KuwindaError("{source} has no words", option, source=table.source)
    return words


def _header(table: Table) -> tuple[int, int] | None:
    """The row and the column of the header over the words."""
    for number, cells in islice(table.rows.items(), HEADER_ROWS):
        for column, text in enumerate(cells):
            # Further down one column, "word" is a word to spell.
            is_placed = len(cells) > 1 or number == min(table.rows)
            if is_placed and HEADER.fullmatch(squeezed(text)) and number < max(table.rows):
                return number, column
    return None


def _fit(table: Table) -> Fit:
    """Prefer the separator that shows a header, or else any that is not inside numbers."""
    widest = max(map(len, table.rows.values()), default=0)
    is_numbers = all(THOUSANDS.fullmatch(cells[0]) for cells in [*table.rows.values()][-1:])
    return Fit(_header(table) is not None, rank=(is_numbers and len(table.rows) > 1, widest))


def _word_cells(table: Table) -> Iterator[tuple[str, int, int]]:
    """Yield each word with its row and its column."""
    rows = dict(table.rows)
    if header := _header(table):
        number, column = header
        others = (at for at, text in enumerate(rows[number]) if text and at != column)
        warn_of_unused(table, rows[number], others)
        below = ((cell_at(cells, column), n, column) for n, cells in rows.items() if n > number)
        yield from (cell for cell in below if cell[0])
        return
    for number, cells in islice(table.rows.items(), 1):
        text = " ".join(cells)
        if len(rows) > 1 and TITLE.fullmatch(text) and (" " in text or text.endswith(":")):
            warn_of_title(table, number, text)
            del rows[number]
    is_numbered = all(
        len(cells) == 2 and re.fullmatch(r"\d+[.)]?", cells[0]) and not cells[1].isdecimal()
        for cells in rows.values()
    )
    for number, cells in rows.items():
        filled = [(text, number, at) for at, text in enumerate(cells) if text][is_numbered:]
        if len(filled) > 1 and len(rows) > 1:
            reason = Message("it is not clear which column has the words; head that one Word")
            raise table.error(reason, number)
        yield from filled
