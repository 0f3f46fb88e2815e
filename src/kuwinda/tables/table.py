"""A table's cells as text, and how a mistake in one is reported."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..errors import KuwindaError
from ..limits import TABLE_COLUMNS, TABLE_ROWS
from ..messages import Message

Rows = dict[int, list[str]]  # the rows that are not blank, by their numbers in a spreadsheet

HEADER_ROWS = 20  # a header is among this many rows that are not blank
INVISIBLE = re.compile("[\u200b\ufeff\xad]")  # these come with text copied from a web page
LIST_NUMBER = re.compile(r"^\d+[.)](?!\d)\s*(?=.)|^[-•*]\s+")  # as in "1. Amani"
THOUSANDS = re.compile(r"\D?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|[A-Z/0_]+!)|Err:\d+")


class Formatted(str):
    """A workbook's number or date. `shown` is how its cell shows it, or None if we cannot tell."""

    shown: str | None = None


@dataclass
class Table:
    """One way to read a file: one sheet of a workbook, or text split at one delimiter."""

    source: Message  # names the file in messages
    option: str  # the option that gave it
    rows: Rows = field(default_factory=dict)
    hidden: int = 0  # rows that are left out, since the workbook hides them
    open_quote: int | None = None  # the row of a quotation mark that is never closed
    has_code_page: bool = False  # it is not Unicode, so its letters were guessed

    def add(self, number: int, values: Iterable[Any]) -> None:
        cells = [*map(_cell_text, values)]
        while cells and not cells[-1]:
            cells.pop()
        TABLE_COLUMNS.check(len(cells), self.option)
        if cells:
            self.rows[number] = cells
            TABLE_ROWS.check_so_far(len(self.rows), self.option)

    def error(self, reason: Message, row: int, column: int | None = None) -> KuwindaError:
        return KuwindaError(
            "{source}, row {row}: {reason}"
            if column is None
            else "{source}, row {row}, column {column}: {reason}",
            self.option,
            source=self.source,
            row=row,
            column=column_letters(column or 0),
            reason=reason,
        )

    @contextmanager
    def locate_errors(self, row: int, column: int) -> Iterator[None]:
        try:
            yield
        except KuwindaError as error:
            raise self.error(error.message, row, column) from None


def cell_at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def column_letters(index: int) -> str:
    """Name a column as a spreadsheet does.

    >>> column_letters(0), column_letters(27)
    ('A', 'AB')
    """
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def squeezed(header: str) -> str:
    """Keep only a header's letters and digits, in lower case, without any note in brackets.

    >>> squeezed("Pupil's Name"), squeezed("Level (1-5)")
    ('pupilsname', 'level')
    """
    return re.sub(r"\([^()]*\)|[\W_]", "", header.casefold())


def unreadable(source: Message, option: str) -> KuwindaError:
    return KuwindaError(
        "{source} cannot be read as a table; save it as .xlsx or .csv", option, source=source
    )


def _cell_text(value: Any) -> str:
    if isinstance(value, Formatted):
        return value
    return INVISIBLE.sub("", str(value)).strip() if value or value == 0 else ""
