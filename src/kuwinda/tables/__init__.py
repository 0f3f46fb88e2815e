"""The one reader of teachers' tables: class lists, quizzes and word lists, as text or .xlsx."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..errors import KuwindaError, warn
from ..limits import TABLE_BYTES
from ..messages import Message, quoted
from ..system.files import WESTERN, FilePath, decode, expand_path, wrap_os_errors
from .delimiters import DELIMITERS, delimiters_in, split_rows
from .table import Table, column_letters, unreadable

ZIP_SIGNATURE = b"PK\x03\x04"
MOST_NAMED = 12  # columns, in the warning about those that are left alone


class Fit(NamedTuple):
    """How well one reading of a file suits the caller. The highest is chosen."""

    has_header: bool
    is_usable: bool = True  # even with no header
    rank: tuple[int, ...] = ()


def read_table_file(
    path: FilePath, option: str, fit: Callable[[Table], Fit], code_pages: Iterable[str] = WESTERN
) -> Table:
    with wrap_os_errors("read", path, option), expand_path(path).open("rb") as file:
        data = file.read(TABLE_BYTES.most + 1)
    return read_table(data, Message("{file}", file=path), option, fit, code_pages)


def read_table(
    data: bytes | str,
    source: Message,
    option: str,
    fit: Callable[[Table], Fit],
    code_pages: Iterable[str] = WESTERN,
) -> Table:
    """Read a file's bytes or typed lines, by the delimiter or from the sheet that has the best fit.

    `source` names the file in messages, and `code_pages` is as `decode` takes it.
    """
    TABLE_BYTES.check(len(data), option)
    if isinstance(data, bytes) and data.startswith(ZIP_SIGNATURE):
        from .workbooks import read_sheets

        return _choose_sheet(read_sheets(data, source, option), fit)
    text = data if isinstance(data, str) else decode(data, code_pages)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise unreadable(source, option)
    table = max(_splits(text, source, option), key=fit)
    table.has_code_page = isinstance(data, bytes) and len(data) == len(text) and not data.isascii()
    if table.open_quote:
        reason = Message("a quotation mark is left open; close it or remove it")
        raise table.error(reason, table.open_quote)
    return table


def warn_of_title(table: Table, row: int, text: str) -> None:
    warn(
        "{source}, row {row}: {value} is taken for a title",
        source=table.source,
        row=row,
        value=quoted(text),
    )


def warn_of_unused(table: Table, header: list[str], columns: Iterable[int]) -> None:
    """Name the columns that the caller has no use for, by their headers where they have one."""
    named = [
        *{
            quoted(header[at]) if at < len(header) and header[at] else column_letters(at): None
            for at in columns
        }
    ]
    if named:
        warn(
            "{source} has columns that are left alone: {columns}",
            source=table.source,
            columns=named[:MOST_NAMED] + ["…"] * (len(named) > MOST_NAMED),
        )


def _splits(text: str, source: Message, option: str) -> Iterator[Table]:
    """Split text at each delimiter that it has, and at none."""
    stated = re.match(r'"?sep=(.)"?[\r\n]+', text)  # Excel's hint, which it does not show as a row
    text, among = (text[stated.end() :], stated[1]) if stated else (text, DELIMITERS)
    lines = io.StringIO(text, newline=None).readlines()
    for delimiter in dict.fromkeys(delimiters_in(text, among) + "\t"):
        table, first = Table(source, option), 0
        try:
            for number, cells in enumerate(split_rows(lines, delimiter), 1):
                if any(cells):
                    table.add(number, cells)
                # A cell of several lines may be rows that a quotation mark took.
                if breaks := "".join(cells).count("\n"):
                    try:
                        next(split_rows(lines[first : first + breaks + 1], delimiter, strict=True))
                    except KuwindaError:
                        table.open_quote = table.open_quote or number
                first += breaks + 1
        except KuwindaError as error:
            raise error if error.option else unreadable(source, option) from None
        yield table


def _choose_sheet(sheets: dict[str, Table], fit: Callable[[Table], Fit]) -> Table:
    """Take the first sheet, which was open when the workbook was saved, unless it is no table."""
    filled = {title: fit(table) for title, table in sheets.items() if table.rows}
    headed = [title for title, found in filled.items() if found.has_header]
    usable = [title for title, found in filled.items() if found.is_usable]
    title = [*headed, *usable, *filled, *sheets][0]
    table = sheets[title]
    if usable[:1] == [*sheets][:1] != [title]:
        raise KuwindaError(
            "{source} was saved with the sheet {open} open, which has no header as {sheet} has; "
            "open the one that you mean, give it a header, and save again",
            table.option,
            source=table.source,
            open=quoted(usable[0]),
            sheet=quoted(title),
        )
    if len(filled) > 1:
        warn(
            "{source} has several sheets, and only {sheet} is read",
            source=table.source,
            sheet=quoted(title),
        )
    if table.hidden:
        warn(
            "{source} has hidden rows, which are left out: {count:,}",
            source=table.source,
            count=table.hidden,
        )
    return table
