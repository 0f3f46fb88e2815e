"""Tells pupils' names from the other things in a class list, and puts them as they are printed."""

import re

from ..messages import Message, quoted
from ..recipes.schema import Option
from ..recipes.values import Text
from ..tables.garbling import require_legible
from ..tables.table import FORMULA_ERROR, LIST_NUMBER, Table

NAME_TEXT = Option("pupils", Text(100), "")
_GROUPS = "class|grade|year|register|roster|pupils|students|darasa|kidato|orodha|shule|wanafunzi"
# What a row above the names may be known by.
TITLE = re.compile(rf"\d|:|\b({_GROUPS}|list|school|teacher|mwalimu)\b", re.IGNORECASE)
# A row that sums the others up. Jumla Said and Max are pupils.
TOTAL = re.compile(
    r"((grand|sub|class) ?)?(totals?|average|avg|mean|median|count|highest|lowest|maximum|minimum"
    rf"|jumla( kuu)?|wastani|idadi)( (of|ya|wa|no\.?|number|marks?|scores?|boys|girls|{_GROUPS}))*"
    r"\W*[\d.,%]*|points possible|(subject|class) (position|rank)|(number|no\.?) (of|on|in) .*"
    r"|test student|student, test",
    re.IGNORECASE,
)
# What is no name, wherever it is in the list.
NOTE = re.compile(
    rf".*:.*|({_GROUPS}|group|room|term|page|teacher|mwalimu|printed|exported|generated|signed)\b.*"
    r"|boys|girls|wavulana|wasichana|signature|.*\d{4}-\d\d-\d\d.*|.*\d+[/.]\d+[/.]\d+.*",
    re.IGNORECASE,
)
GENDER = re.compile(
    r"[fmbgxw]|(fe)?male|boy|girl|me|ke|(mw?a?)?(vulana|sichana)|kike|kiume", re.IGNORECASE
)
SUFFIX = re.compile(r"(jn?r|sn?r|ii|iii|iv)\.?", re.IGNORECASE)


def is_no_pupil(text: str) -> bool:
    return any(kind.fullmatch(text) for kind in (TOTAL, NOTE, FORMULA_ERROR))


def listed_name(table: Table, text: str, row: int, column: int) -> str:
    """Check a name, or a part of one, and return it without any number or spare spaces."""
    if text.count("\n") > 1:
        reason = Message("a name runs over several rows; look for a quotation mark left open")
        raise table.error(reason, row, column)
    with table.locate_errors(row, column):
        name = " ".join(NAME_TEXT.check(LIST_NUMBER.sub("", text), "name").split())
    require_legible(table, name, row, column, is_name=True)
    return name


def require_letters(table: Table, name: str, row: int, column: int) -> None:
    if not any(map(str.isalpha, name)):
        reason = (
            Message("{value} is not a name", value=quoted(name))
            if name
            else Message("the name is missing")
        )
        raise table.error(reason, row, column)


def first_and_last(name: str) -> tuple[str, str] | None:
    """Split a name that is listed with its surname first. Give None for any other.

    >>> first_and_last("Mwangi, Amani"), first_and_last("Leo King, Jr.")
    (('Amani', 'Mwangi'), None)
    """
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts if SUFFIX.fullmatch(part)]
    names = [part for part in parts if part and part not in suffixes]
    if len(names) != 2 or not all(any(map(str.isalpha, part)) for part in names):
        return None
    return names[1], " ".join([names[0], *suffixes])
