"""Reads a teacher's list of words, typed or in a file."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from ..errors import KuwindaError
from ..limits import LONGEST_ITEM
from ..messages import Message
from ..system.files import ALPHABETS, FilePath
from ..tables import Fit, read_table_file, warn_of_title, warn_of_unused
from ..tables.garbling import shown_text
from ..tables.table import HEADER_ROWS, INVISIBLE, LIST_NUMBER, THOUSANDS, Table, cell_at, squeezed

HEADER = re.compile(r"(spelling|vocabulary|key|sight)?words?(list)?|spellings?(list)?|(ma)?neno")
TITLE = re.compile(r".*:|.*\b(spellings?|words|list|week|unit|lesson|wiki|orodha)\b.*", re.I)


def read_word_list(path: FilePath, option: str) -> list[str]:
    """Read the column headed Word, or else every line. A line may have several, between commas."""
    return words_in(read_table_file(path, option, _fit, ALPHABETS))


def words_in(table: Table) -> list[str]:
    cells = [*_word_cells(table)]
    words = [LIST_NUMBER.sub("", shown_text(table, *cell)) for cell in cells]
    if not words:
        raise KuwindaError("{source} has no words", table.option, source=table.source)
    return words


def split_words(text: str) -> list[str]:
    """Split typed words at commas, lines and list numbers, or else at spaces.

    >>> split_words("1. ice cream 2. said"), split_words("said people")
    (['ice cream', 'said'], ['said', 'people'])
    """
    parts = [part.strip() for part in re.split(r"[,;\t\r\n•]|(?<!\S)\d+(?:[.)]|(?=\s))", text)]
    parts = [*filter(None, parts)]
    if len(parts) == 1 and "," not in text:
        return parts[0].split()
    if "," in text and parts:  # as in "said, people and friend"
        parts[-1:] = re.split(r"(?:^| )and ", parts[-1], maxsplit=1)
    return parts


def tidied(word: str) -> str:
    """A word without the number, the quotation marks or the full stop that a list gave it."""
    word = " ".join(INVISIBLE.sub("", word[:1000]).split())
    word = re.sub(r"^\d+ ", "", LIST_NUMBER.sub("", word)).strip('"“”,;')
    return unicodedata.normalize("NFC", word if "." in word[:-1] else word.removesuffix("."))


def is_word(text: str) -> bool:
    """Whether it has only letters, and the apostrophes, hyphens and spaces that join them."""
    rest = re.sub("['’ -]", "", text)
    is_letters = all(unicodedata.category(character)[0] in "LM" for character in rest)
    return is_letters and len(rest) > 1 and len(text) <= LONGEST_ITEM


def has_words(table: Table) -> bool:
    """Whether a table is a list of words, and not of questions that have answers beside them."""
    if word_header(table):
        return True
    rows = [[*filter(None, cells)] for cells in table.rows.values()]
    if len(rows) > 1 and TITLE.fullmatch(" ".join(rows[0])):
        del rows[0]
    if len(rows) == 1:
        words = rows[0] if len(rows[0]) > 1 else rows[0][0].split()
        return all(is_word(tidied(word)) for word in words)
    numbers = [cells[0].rstrip(".)") for cells in rows if len(cells) == 2]
    if numbers == [str(n + 1) for n in range(len(rows))]:
        return all(is_word(tidied(cells[1])) for cells in rows)
    is_one_column = all(len(cells) == 1 for cells in rows)
    return is_one_column and 2 * sum(is_word(tidied(cells[0])) for cells in rows) >= len(rows)


def word_header(table: Table) -> tuple[int, int] | None:
    """The row and the column of the header over the words."""
    is_below_titles = True
    for number, cells in islice(table.rows.items(), HEADER_ROWS):
        for column, text in enumerate(cells):
            # Further down one column, "word" is a word to spell.
            is_placed = len(cells) > 1 or number == min(table.rows)
            is_placed |= is_below_titles and text[:1].isupper()
            if is_placed and HEADER.fullmatch(squeezed(text)) and number < max(table.rows):
                return number, column
        is_below_titles &= " " in cells[0]
    return None


def _fit(table: Table) -> Fit:
    """Prefer the separator that shows a header, or else any that is not inside numbers."""
    widest = max(map(len, table.rows.values()), default=0)
    is_numbers = all(THOUSANDS.fullmatch(cells[0]) for cells in [*table.rows.values()][-1:])
    return Fit(word_header(table) is not None, rank=(is_numbers and len(table.rows) > 1, widest))


def _word_cells(table: Table) -> Iterator[tuple[str, int, int]]:
    """Yield each word with its row and its column."""
    rows = dict(table.rows)
    if header := word_header(table):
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
