"""Reads the sheets of an Excel workbook, as they show on the screen."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from types import SimpleNamespace
from typing import Any
from xml.parsers import expat

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import WorkSheetParser

from ..errors import KuwindaError
from ..limits import WORKBOOK_BYTES, WORKBOOK_CELLS, WORKBOOK_ENTRIES
from ..messages import Message
from .table import Formatted, Table, unreadable

CELL_TAGS = {"row", "c", "v", "f", "is", "t"}  # openpyxl reads these ten times as fast as others
PLAIN_FORMAT = re.compile(r"(?P<grouped>#,##)?0(\.(?P<places>0{1,12}))?(?P<percent>%)?")


def read_sheets(data: bytes, source: Message, option: str) -> dict[str, Table]:
    """Read each sheet that is not hidden, by its title. The one that was open comes first."""
    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)), option)
        with warnings.catch_warnings(action="ignore"):  # of styles and menus that it leaves out
            sheets = dict(_sheets(data, source, option))
    except KuwindaError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise unreadable(source, option) from None
    if not sheets:
        raise unreadable(source, option)
    return sheets


def _check_size(archive: zipfile.ZipFile, option: str) -> None:
    """Count a workbook's XML elements, since openpyxl makes an object of every one."""
    WORKBOOK_BYTES.check(sum(member.file_size for member in archive.infolist()), option)
    counts = {WORKBOOK_CELLS: 0, WORKBOOK_ENTRIES: 0}

    def count(tag: str, attributes: dict[str, str]) -> None:
        limit = WORKBOOK_CELLS if tag.rpartition(":")[2] in CELL_TAGS else WORKBOOK_ENTRIES
        counts[limit] += 1 + len(attributes) // 8
        limit.check_so_far(counts[limit], option)

    def refuse_entities(*_: object) -> None:
        raise ValueError

    for member in archive.infolist():
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = count, refuse_entities
        with suppress(expat.ExpatError):  # a picture, say
            parser.Parse(archive.read(member), True)


def _sheets(data: bytes, source: Message, option: str) -> Iterator[tuple[str, Table]]:
    # `load_workbook` either tells nothing of hidden rows, or fills in every merged range.
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, book := reader.wb)
    listed = [*reader.parser.find_sheets()]
    listed = listed[book._active_sheet_index :][:1] + listed
    titles = {part.target: sheet.name for sheet, part in listed if sheet.state == "visible"}
    places = 0
    for part, title in titles.items():
        parser = WorkSheetParser(
            reader.archive.open(part),
            reader.shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
        )
        table = Table(source, option)
        for number, cells in parser.parse():
            filled = {cell["column"]: cell for cell in cells if cell["value"] not in (None, "")}
            if not filled:
                continue
            if parser.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true"):
                table.hidden += 1
                continue
            WORKBOOK_CELLS.check_so_far(places := places + max(filled), option)
            values: list[Any] = [None] * max(filled)
            for column, cell in filled.items():
                values[column - 1] = _value(ReadOnlyCell(SimpleNamespace(parent=book), **cell))
            table.add(number, values)
        yield title, table


def _value(cell: Any) -> Any:
    if cell.data_type not in ("n", "d"):
        return cell.value
    value = Formatted(cell.value)
    if cell.data_type == "n":
        value.shown = _shown(cell.value, cell.number_format)
    return value


def _shown(number: float, number_format: str) -> str | None:
    """Write a number in one of Excel's plain formats. Give None for any other, such as money.

    >>> _shown(0.5, "0%"), _shown(1234.5, "#,##0.00"), _shown(0.1 + 0.2, "General")
    ('50%', '1,234.50', '0.3')
    """
    digits = f"{number:.15g}"  # as many as Excel keeps
    if number_format in ("General", "@"):
        return digits
    if not (found := PLAIN_FORMAT.fullmatch(number_format)) or abs(number) > 1e12:
        return None
    scaled = Decimal(digits) * (100 if found["percent"] else 1)
    rounded = scaled.quantize(Decimal(f"0.{found['places'] or ''}"), ROUND_HALF_UP)
    return f"{rounded:{',' * bool(found['grouped'])}f}{found['percent'] or ''}"
