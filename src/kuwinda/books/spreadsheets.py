"""Reads the cells of a class list's file as text, from CSV or from an Excel workbook."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import KuwindaError, warn
from ..limits import LIST_BYTES, LIST_COLUMNS, LIST_ROWS, WORKBOOK_BYTES
from ..messages import Message, quoted
from ..system.files import decode

Table = dict[int, list[str]]  # the rows that are not blank, by their numbers in a spreadsheet

SEPARATORS = "\t;|,"  # the one least likely to be part of a name comes first
ZIP_SIGNATURE = b"PK\x03\x04"
INVISIBLE = re.compile("[\u200b\ufeff\xad]")  # these come with text copied from a web page


def read_tables(data: bytes, source: Message) -> list[Table]:
    """Return each way to read a file: a workbook has one, and text has one for each separator."""
    LIST_BYTES.check(len(data), "pupils")
    if data.startswith(ZIP_SIGNATURE):
        return [_workbook_table(data, source)]
    text = decode(data)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise _unreadable(source)
    stated = re.match(r'"?sep=(.)"?[\r\n]+', text)  # Excel's hint, which it does not show as a row
    text, separators = (text[stated.end() :], stated[1]) if stated else (text, SEPARATORS)
    used = [separator for separator in separators if separator in text]
    try:
        return [_table(_csv_rows(text, each)) for each in dict.fromkeys([*used, "\t"])]
    except (csv.Error, TypeError, ValueError) as error:
        raise error if isinstance(error, KuwindaError) else _unreadable(source) from None


def column_letters(index: int) -> str:
    """Name a column as a spreadsheet does.

    >>> column_letters(0), column_letters(27)
    ('A', 'AB')
    """
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _workbook_table(data: bytes, source: Message) -> Table:
    """Read the sheet that was open when the workbook was saved."""
    import zipfile

    import openpyxl

    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        WORKBOOK_BYTES.check(sum(member.file_size for member in members), "pupils")
        with warnings.catch_warnings(action="ignore"):  # of styles and menus that it leaves out
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = workbook.active
            sheet.reset_dimensions()  # some programs state them wrongly
            table = _table(sheet.iter_rows(max_col=LIST_COLUMNS.most + 1, values_only=True))
    except KuwindaError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise _unreadable(source) from None
    if any(other is not sheet and (other.max_row or 0) > 1 for other in workbook.worksheets):
        warn(
            "{source} has several sheets, and only {sheet} is read",
            source=source,
            sheet=quoted(sheet.title),
        )
    return table


def _table(rows: Iterable[Iterable[Any]]) -> Table:
    table = {}
    for number, values in enumerate(rows, 1):
        LIST_ROWS.check(number, "pupils")
        cells = [*map(_cell_text, values)]
        while cells and not cells[-1]:
            cells.pop()
        LIST_COLUMNS.check(len(cells), "pupils")
        if cells:
            table[number] = cells
    return table


def _cell_text(value: Any) -> str:
    return "" if value is None else INVISIBLE.sub("", str(value)).strip()


def _unreadable(source: Message) -> KuwindaError:
    return KuwindaError(
        "{source} cannot be read as a table; save it as .xlsx or .csv", "pupils", source=source
    )
