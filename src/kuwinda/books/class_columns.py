"""Finds which rows and columns of a class list hold the pupils' names and options."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

from ..errors import KuwindaError, warn
from ..messages import Message, quoted
from ..recipes.schema import Option, OptionTable
from ..tables import Fit, warn_of_unused
from ..tables.table import HEADER_ROWS, LIST_NUMBER, Rows, Table, cell_at, column_letters
from .headers import GROUP, LAST, NAME, NAME_PARTS, is_group_header, meaning_of, meant_by
from .names import GENDER, NOTE, TITLE, first_and_last, is_no_pupil

TITLE_ROWS = 3  # at most, above a list that has no header
LONGEST_NAME = 6  # words; a longer row with no header over it is prose
SCORE = re.compile(r"\d+([.,]\d+)?( ?%| ?/ ?\d+)?")
MARK = re.compile(rf"{SCORE.pattern}|[a-f][+-]?|[-–x]|n/?a|abs(ent)?|ex(cused)?|#N/A", re.I)
TAKE_NUMBERS = "number", "share", "length", "levels"  # kinds of option, with `size` and `per_page`

Columns = Mapping[str, int]  # where each part of the name, the group and each option is


def fit(table: Table) -> Fit:
    """Prefer the separator, or the sheet, with the fullest header."""
    if ranks := [rank for rank, _ in _headers(table.rows)]:
        return Fit(True, rank=max(ranks))
    texts = [" ".join(cells) for cells in table.rows.values()]
    names = [text for text in texts if not (is_no_pupil(text) or len(text.split()) > LONGEST_NAME)]
    # "Mwangi, Amani" on every line is one column, and "Amani,Mwangi" is two.
    is_inverted = len(names) > 1 and all(
        ", " in name and (parts := first_and_last(name)) and not GENDER.fullmatch(parts[0])
        for name in names
    )
    return Fit(False, 2 * len(names) > len(texts), (is_inverted,))


def find_columns(table: Table, options: OptionTable) -> tuple[Columns, list[tuple[int, list[str]]]]:
    """Return a list's columns, and each row that may be a pupil with its number."""
    if headers := [*_headers(table.rows)]:
        return _below_header(table, max(headers, key=lambda header: header[0])[1], options)
    return _only_names(table)


def warn_of_no_sheet(table: Table, row: int, text: str) -> None:
    warn(
        "{source}, row {row}: {value} is taken for a title or a note, and gets no sheet",
        source=table.source,
        row=row,
        value=quoted(text),
    )


def _headers(rows: Rows) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield a rank and a number for each row that could be the header. The highest rank is."""
    widest = max(map(len, rows.values()), default=0)
    # A comma with no space after it is a separator, even under one header.
    is_split = not any(re.search(r",\S|, \w$", cells[0]) for cells in rows.values())
    for number, cells in islice(rows.items(), HEADER_ROWS):
        meanings = {*map(meaning_of, cells)} - {None}
        if meanings.intersection(NAME_PARTS):
            is_title = len(cells) <= 2 and bool(TITLE.search(cells[0]))  # "Pupils", or "Name:"
            yield (len(meanings), not is_title, len(cells), is_split, -widest), number


def _below_header(
    table: Table, number: int, options: OptionTable
) -> tuple[Columns, list[tuple[int, list[str]]]]:
    header = table.rows[number]
    rows = [(n, cells) for n, cells in table.rows.items() if n > number and cells != header]
    meanings = [*map(meaning_of, header)]
    names = next(at for at, meaning in enumerate(meanings) if meaning in NAME_PARTS)
    pupils = {n: cells for n, cells in rows if not is_no_pupil(cell_at(cells, names))}
    columns: dict[str, int] = {}
    for index, meaning in enumerate(meanings):
        if is_group_header(header[index]):
            columns.setdefault(GROUP, index)
        if meaning is None or meaning not in (*NAME_PARTS, *options):
            continue
        if meaning in options and _are_marks(
            options[meaning], [cell_at(cells, index) for cells in pupils.values()]
        ):
            continue
        if (first := columns.setdefault(meaning, index)) != index:
            reason = Message(
                "{header} means the same as column {other}; put all the names in one column"
                if meaning in NAME_PARTS
                else "{header} means the same as column {other}; rename one of them",
                header=quoted(header[index]),
                other=column_letters(first),
            )
            raise table.error(reason, number, index)
    if len(header) == 1:  # then a title looks just like a name
        for above, cells in table.rows.items():
            if above < number and not TITLE.search(" ".join(cells)):
                warn_of_no_sheet(table, above, cells[-1])
    _refuse_unnumbered_footer(table, pupils, names)
    widest = max((len(cells) for _, cells in rows), default=0)
    filled = [*(at for at, text in enumerate(header) if text), *range(len(header), widest)]
    warn_of_unused(table, header, (at for at in filled if at not in columns.values()))
    for text, meaning in zip(header, meanings, strict=True):
        if not meaning and (nearest := meant_by(text)) and meaning_of(nearest) not in columns:
            warn(
                "{source} has a column {header}; did you mean {nearest}?",
                source=table.source,
                header=quoted(text),
                nearest=nearest,
            )
    return columns, rows


def _refuse_unnumbered_footer(table: Table, pupils: Rows, names: int) -> None:
    """Refuse a row that stands apart below a numbered list, and has no number."""
    named = [(number, cells) for number, cells in pupils.items() if cell_at(cells, names)]
    for count, ((above, cells_above), (number, cells)) in enumerate(pairwise(named), 1):
        if not (names and cells_above[0].rstrip(".") == str(count)):
            return
        if not cells[0] and number > above + 1:
            reason = Message(
                "it is not clear whether {value} is a pupil; give it a number, or remove the row",
                value=quoted(cells[names]),
            )
            raise table.error(reason, number, names)


def _are_marks(option: Option, cells: list[str]) -> bool:
    """Whether a column is of a mark book, and only happens to have an option's name."""
    texts = {*filter(None, cells)}
    if not texts or not all(map(MARK.fullmatch, texts)):
        return False
    takes_numbers = option.type.name in TAKE_NUMBERS or option.name in ("size", "per_page")
    if option.type.name != "switch" and not takes_numbers and any(map(SCORE.fullmatch, texts)):
        return True
    # A few levels out of range are a slip, to be refused.
    is_slip = option.name == "level" and all(len(text) == 1 and text.isdecimal() for text in texts)
    return not is_slip and not any(_takes(option, text) for text in texts)


def _takes(option: Option, text: str) -> bool:
    try:
        option.parse(re.sub(r"\.0+$", "", text.replace(",", ".")))
    except KuwindaError:
        return False
    return True


def _only_names(table: Table) -> tuple[Columns, list[tuple[int, list[str]]]]:
    """Read a list with no header: names, which may be numbered, in two columns, or on one line."""
    rows = _below_titles(table)
    for number, cells in islice(rows.items(), 1):
        if len(cells) > 1 and all(map(NOTE.fullmatch, cells)):  # such as Boys and Girls
            raise _no_meaning(table, cells[0], number, 0)
    pupils = {n: cells for n, cells in rows.items() if not is_no_pupil(_first_text(cells))}
    used = sorted({index for cells in pupils.values() for index, text in enumerate(cells) if text})

    def column(index: int) -> list[str]:
        return [text for cells in pupils.values() if (text := cell_at(cells, index))]

    if len(used) > 1 and all(re.fullmatch(r"\d+[.)]?", text) for text in column(used[0])):
        del used[0]
    genders = [index for index in used[1:] if all(map(GENDER.fullmatch, column(index)))]
    used = [index for index in used if index not in genders]
    on_one_line = len(pupils) == 1 and len(used) > 1
    for position, (number, cells) in enumerate(pupils.items()):
        for index, text in ((at, cells[at]) for at in used if cell_at(cells, at)):
            is_header = not position and all(map(meaning_of, re.split("[ :]+", text)))
            is_name = index == used[0] or (
                (on_one_line or index == used[1]) and not re.search(r"\d", text)
            )
            if is_header or not is_name:
                raise _no_meaning(table, text, number, index)
    # Surnames differ, where groups and houses repeat.
    if len(used) == 2 and 3 < len(second := column(used[1])) >= 2 * len({*second}):
        number = next(n for n, cells in pupils.items() if cell_at(cells, used[1]))
        raise _no_meaning(table, second[0], number, used[1])
    warn_of_unused(table, [], genders)
    if on_one_line:
        ((number, cells),) = pupils.items()
        names = (name for at in used for name in re.split(r"(?:^| )(?:and|na|&) ", cells[at]))
        return {NAME: 0}, [(number, [name]) for name in names if name]
    if len(used) > 1:
        warn("{source} has no header, so its columns are first and last names", source=table.source)
    return dict(zip((NAME, LAST), used or [0], strict=False)), [*rows.items()]


def _first_text(cells: list[str]) -> str:
    return next(filter(None, cells))


def _below_titles(table: Table) -> Rows:
    """Drop the rows above the names. One that stands apart must not look like a name."""
    rows = dict(table.rows)
    gaps = [position for position, (a, b) in enumerate(pairwise(rows), 1) if b > a + 1]
    apart = gaps[0] if len(gaps) == 1 and gaps[0] <= min(TITLE_ROWS, len(rows) - 2) else 0
    rest = [LIST_NUMBER.sub("", " ".join(cells)) for cells in [*rows.values()][apart or 1 :]]
    has_digits = any(re.search(r"\d", text) for text in rest[TITLE_ROWS:] or rest[-1:])
    for position, (number, cells) in enumerate(islice(table.rows.items(), HEADER_ROWS)):
        text = LIST_NUMBER.sub("", cells[-1])
        if any(cells[:-1]):
            break
        is_title = NOTE.fullmatch(text) or TITLE.search(re.sub(r"\d" * has_digits, "", text))
        if not is_title and position >= apart:
            break
        if not is_title and (" " in text or not all(" " in name for name in rest)):
            reason = Message(
                "it is not clear whether {value} is a title or a pupil; "
                "put a row that says Name above the first pupil",
                value=quoted(text),
            )
            raise table.error(reason, number)
        warn_of_no_sheet(table, number, rows.pop(number)[-1])
    return rows


def _no_meaning(table: Table, text: str, row: int, column: int) -> KuwindaError:
    reason = Message(
        "no column is headed Name, so {value} has no meaning; "
        "add a first row with a header in each cell, such as Name and Level",
        value=quoted(text),
    )
    return table.error(reason, row, column)
