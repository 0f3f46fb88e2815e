"""Reads a class list as teachers keep it, into pupils and their own options."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ..errors import KuwindaError, warn
from ..languages import LANGUAGES, words
from ..limits import PUPILS
from ..messages import Message, quoted
from ..recipes.schema import Option, OptionTable
from ..recipes.values import Text
from .headers import FIRST, LAST, MIDDLE, NAME, NAME_PARTS, TITLE, TOTAL, meaning_of
from .spreadsheets import Table, column_letters, read_tables

HEADER_ROWS = 20  # the header is among this many rows that are not blank
TITLE_ROWS = 3  # at most, above a list that has no header
MOST_NAMED = 12  # columns, in the warning about those that are left alone
NAME_TEXT = Text(100)
LIST_NUMBER = re.compile(r"^\d+[.)]\s*|^[-•*]\s+")  # as in "1. Amani"

Columns = Mapping[str, int]  # where each part of the name and each option is


class Pupil(NamedTuple):
    """One row of a class list."""

    name: str
    short_name: str  # for `{name}`: the first name, if that has a column of its own
    cells: dict[str, str]  # the text of each option that is not blank
    options: dict[str, Any]  # the same, parsed
    row: "Row"


class Row(NamedTuple):
    """A place in a class list, for messages."""

    source: Message
    number: int
    columns: Columns

    def error(self, reason: Message, column: int | None) -> KuwindaError:
        return KuwindaError(
            "{source}, row {row}: {reason}"
            if column is None
            else "{source}, row {row}, column {column}: {reason}",
            "pupils",
            source=self.source,
            row=self.number,
            column=column_letters(column or 0),
            reason=reason,
        )

    @property
    def name_column(self) -> int:
        return next(self.columns[part] for part in NAME_PARTS if part in self.columns)

    @contextmanager
    def locate_errors(self, column: int) -> Iterator[None]:
        try:
            yield
        except KuwindaError as error:
            raise self.error(error.message, column) from None


def read_class_list(data: bytes, source: Message, options: OptionTable) -> list[Pupil]:
    """Read the pupils from a file's bytes. `options` parses their cells, and `source` names it."""
    tables = read_tables(data, source)
    headers = [(rank, table, number) for table in tables for rank, number in _headers(table)]
    if headers:
        _, table, number = max(headers, key=lambda header: header[0])
        columns, rows = _below_header(table, number, source, options)
    else:
        columns, rows = _only_names(tables[0], source)
    PUPILS.check(len(rows), "pupils")
    found = (_pupil(cells, Row(source, number, columns), options) for number, cells in rows.items())
    if pupils := [*filter(None, found)]:
        return pupils
    raise KuwindaError("{source} has no names", "pupils", source=source)


def _headers(table: Table) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield a rank and a number for each row that could be the header. The highest rank is."""
    widest = max(map(len, table.values()), default=0)
    for number, cells in islice(table.items(), HEADER_ROWS):
        meanings = {*map(meaning_of, cells)} - {None}
        if meanings.intersection(NAME_PARTS):
            is_title = len(cells) <= 2 and bool(TITLE.search(cells[0]))  # "Pupils", or "Name:"
            yield (len(meanings), not is_title, len(cells), -widest), number


def _below_header(
    table: Table, number: int, source: Message, options: OptionTable
) -> tuple[Columns, Table]:
    """Return a header's columns, and the rows below it."""
    header = table[number]
    columns: dict[str, int] = {}
    others = []
    for index, text in enumerate(header):
        meaning = meaning_of(text) or ""
        if meaning not in NAME_PARTS and meaning not in options:
            others += [quoted(text)] * bool(text)
        elif (first := columns.setdefault(meaning, index)) != index:
            reason = Message(
                "{header} means the same as column {other}; rename one of them",
                header=quoted(text),
                other=column_letters(first),
            )
            raise Row(source, number, columns).error(reason, index)
    if len(header) == 1:  # then a title looks just like a name
        _warn_of_titles({n: row for n, row in table.items() if n < number}, source, quiet=True)
    rows = {n: cells for n, cells in table.items() if n > number and cells != header}
    widest = max(map(len, rows.values()), default=0)
    others += map(column_letters, range(len(header), widest))
    if others:
        named = [*dict.fromkeys(others)]
        warn(
            "{source} has columns that are not a pupil's options, and are left alone: {columns}",
            source=source,
            columns=named[:MOST_NAMED] + ["…"] * (len(named) > MOST_NAMED),
        )
    return columns, rows


def _only_names(table: Table, source: Message) -> tuple[Columns, Table]:
    """Return the columns and rows of a list with no header: names, perhaps numbered or in two."""
    rows, titles = dict(table), {}
    gaps = [position for position, (a, b) in enumerate(pairwise(table), 1) if b > a + 1]
    # A few rows that stand apart above the rest are a title, whatever they say.
    apart = gaps[0] if len(gaps) == 1 and gaps[0] <= min(TITLE_ROWS, len(table) - 2) else 0
    for position, (number, cells) in enumerate(islice(table.items(), HEADER_ROWS)):
        text = LIST_NUMBER.sub("", cells[-1])
        if any(cells[:-1]) or not (position < apart or TITLE.search(text)):
            break
        titles[number] = rows.pop(number)
    used = sorted({index for cells in rows.values() for index, text in enumerate(cells) if text})
    if len(used) > 1 and all(re.fullmatch(r"\d*[.)]?", row[used[0]]) for row in rows.values()):
        del used[0]
    for position, (number, cells) in enumerate(rows.items()):
        for index in (index for index in used if index < len(cells) and cells[index]):
            is_header = not position and all(map(meaning_of, re.split("[ :]+", cells[index])))
            is_more = index != used[0] and (index != used[1] or re.search(r"\d", cells[index]))
            if is_header or is_more:
                reason = Message(
                    "no column is headed Name, so {value} has no meaning; "
                    "add a first row with a header in each cell, such as Name and Level",
                    value=quoted(cells[index]),
                )
                raise Row(source, number, {}).error(reason, index)
    _warn_of_titles(titles, source)
    if len(used) > 1:
        warn("{source} has no header, so its columns are first and last names", source=source)
    return dict(zip((NAME, LAST), used, strict=False)), rows


def _warn_of_titles(rows: Table, source: Message, quiet: bool = False) -> None:
    """Say which rows were skipped. With `quiet`, say it only of those that could be names."""
    for number, cells in rows.items():
        if not (quiet and TITLE.search(" ".join(cells))):
            warn(
                "{source}, row {row}: {value} is taken for a title, and gets no sheet",
                source=source,
                row=number,
                value=quoted(cells[-1]),
            )


def _pupil(cells: list[str], row: Row, options: OptionTable) -> Pupil | None:
    """Read one row. It is no pupil if it is a total, or has neither a name nor an option."""
    texts = {key: cells[at] for key, at in row.columns.items() if at < len(cells) and cells[at]}
    parts = {part: _name(texts.pop(part), row, part) for part in NAME_PARTS if part in texts}
    if FIRST in parts and LAST in parts:
        parts.pop(NAME, None)
    whole = f" {parts.get(NAME)} "  # beside one other part, which it may already hold
    listed = (part for part in (FIRST, NAME, MIDDLE, LAST) if part in parts)
    name = " ".join(parts[p] for p in listed if p == NAME or f" {parts[p]} " not in whole)
    if TOTAL.match(name) or (not name and (not texts or TOTAL.match(cells[0]))):
        return None
    if not any(map(str.isalpha, name)):
        reason = (
            Message("{value} is not a name", value=quoted(name))
            if name
            else Message("the name is missing")
        )
        raise row.error(reason, row.name_column)
    values = {}
    for key, text in texts.items():
        texts[key] = _plain(text, options[key])
        with row.locate_errors(row.columns[key]):
            values[key] = options[key].parse(texts[key])
    return Pupil(name, parts.get(FIRST) or parts.get(NAME) or name, texts, values, row)


def _name(text: str, row: Row, part: str) -> str:
    if text.count("\n") > 1:
        reason = Message("a name runs over several rows; look for a quotation mark left open")
        raise row.error(reason, row.columns[part])
    with row.locate_errors(row.columns[part]):
        name: str = Option("pupils", NAME_TEXT, "").check(LIST_NUMBER.sub("", text), "name")
    return " ".join(name.split())


def _plain(text: str, option: Option) -> str:
    """Spell a cell as its option is typed: 2 for 2.0, 0.5 for 0,5, and a choice for its label."""
    if option.type.name != "text" and re.fullmatch(r"\d+[.,]\d{1,2}", text):
        return re.sub(r"\.0+$", "", text.replace(",", "."))
    labels = {
        words(language).get(f"choice.{choice}", choice).casefold(): choice
        for language in LANGUAGES
        for choice in getattr(option.type, "choices", None) or ()
    }
    choices = {choice: choice for choice in labels.values()}
    return str((labels | choices).get(text.casefold(), text))
