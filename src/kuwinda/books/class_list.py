"""Reads a class list as teachers keep it, into pupils and their own options."""

import re
from collections import Counter
from typing import Any, NamedTuple

from ..errors import KuwindaError
from ..languages import LANGUAGES, words
from ..limits import PUPILS
from ..messages import Message
from ..recipes.schema import Option, OptionTable
from ..system.files import ALPHABETS
from ..tables import read_table
from ..tables.garbling import require_legible
from ..tables.table import FORMULA_ERROR, Table, cell_at
from .class_columns import Columns, find_columns, fit, warn_of_no_sheet
from .headers import FIRST, GROUP, LAST, MIDDLE, NAME, NAME_PARTS
from .names import TOTAL, first_and_last, is_no_pupil, listed_name, require_letters


class Pupil(NamedTuple):
    """One row of a class list."""

    name: str  # as it is printed; empty if no font has its letters
    short_name: str  # for `{name}`: the first name, if the list tells it from the rest
    listed_name: str  # as the list has it. The pupil's seed depends on this
    cells: dict[str, str]  # the text of each option that is not blank
    options: dict[str, Any]  # the same, parsed
    row: "Row"
    group: str = ""  # which is not in `cells`, so a pupil's own seed does not depend on it
    has_namesake: bool = False


class Row(NamedTuple):
    """A place in a class list, for messages."""

    table: Table
    number: int
    columns: Columns

    def error(self, reason: Message, column: int | None) -> KuwindaError:
        return self.table.error(reason, self.number, column)

    @property
    def name_column(self) -> int:
        return next(self.columns[part] for part in NAME_PARTS if part in self.columns)


def read_class_list(data: bytes, source: Message, options: OptionTable) -> list[Pupil]:
    """Read the pupils from a file's bytes. `options` parses their cells, and `source` names it."""
    table = read_table(data, source, "pupils", fit, ALPHABETS)
    columns, rows = find_columns(table, options)
    PUPILS.check(len(rows), "pupils")
    found = (_pupil(cells, Row(table, number, columns), options) for number, cells in rows)
    if not (pupils := [*filter(None, found)]):
        raise KuwindaError("{source} has no names", "pupils", source=source)
    names = Counter(pupil.name.casefold() for pupil in pupils)
    return [pupil._replace(has_namesake=names[pupil.name.casefold()] > 1) for pupil in pupils]


def _pupil(cells: list[str], row: Row, options: OptionTable) -> Pupil | None:
    """Read one row. It is no pupil if it is a total or a note, or has no name and no option."""
    table, number, columns = row
    texts = {key: text for key, at in columns.items() if (text := cell_at(cells, at))}
    parts = {part: texts.pop(part) for part in NAME_PARTS if part in texts}
    group = texts.pop(GROUP, "")
    written = " ".join(parts.values()) or next(filter(None, cells))
    if TOTAL.fullmatch(written):
        return None
    is_broken = parts and all(map(FORMULA_ERROR.fullmatch, parts.values()))
    if is_broken or (is_no_pupil(written) and (len(parts) < 2 or ":" in written)):
        warn_of_no_sheet(table, number, written)
        return None
    if not (parts or texts):
        return None
    parts = {part: listed_name(table, text, number, columns[part]) for part, text in parts.items()}
    name, short_name, listed = _names(parts)
    require_letters(table, name, number, row.name_column)
    values = {}
    for key, text in texts.items():
        require_legible(table, text, number, columns[key], is_name=False)
        texts[key] = _plain(text, options[key])
        with table.locate_errors(number, columns[key]):
            values[key] = options[key].parse(texts[key])
    return Pupil(name, short_name, listed, texts, values, row, group)


def _names(parts: dict[str, str]) -> tuple[str, str, str]:
    """Join a name's parts, and return it in the three forms that a `Pupil` has."""
    if FIRST in parts and LAST in parts:
        parts.pop(NAME, None)
    whole = f" {parts.get(NAME)} "  # beside one other part, which it may already hold
    present = (part for part in (FIRST, NAME, MIDDLE, LAST) if part in parts)
    listed = " ".join(parts[p] for p in present if p == NAME or f" {parts[p]} " not in whole)
    if inverted := first_and_last(parts.get(NAME, "")):
        return " ".join(inverted), parts.get(FIRST, inverted[0]), listed
    return listed, parts.get(FIRST) or parts.get(NAME) or listed, listed


def _plain(text: str, option: Option) -> str:
    """Spell a cell as its option is typed: 2 for 2.0, 0.5 for 0,5, and a choice for its label."""
    if option.type.name != "text" and re.fullmatch(r"\d+[.,]\d{1,2}", text):
        return re.sub(r"\.0+$", "", text.replace(",", "."))
    labels = {
        words(language).get(f"choice.{choice}", choice).casefold(): choice
        for language in LANGUAGES
        for choice in getattr(option.type, "choices", None) or ()
    }
    if option.name == "level":
        labels |= _level_names()
    choices = {choice: choice for choice in labels.values()}
    return str((labels | choices).get(text.casefold(), text))


def _level_names() -> dict[str, str]:
    """Each level by what the page calls it, with its number or without: "2: easy", and "easy"."""
    return {
        name.casefold(): found[1]
        for language in LANGUAGES
        for key, label in words(language).items()
        if key.startswith("choice.level.") and (found := re.fullmatch(r"(\d): (.+)", label))
        for name in (label, found[2])
    }
