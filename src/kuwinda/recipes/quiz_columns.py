"""Finds which of a table's columns hold a quiz's questions, right answers and wrong ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..errors import KuwindaError
from ..messages import Message, quoted
from ..tables import Fit, warn_of_title, warn_of_unused
from ..tables.garbling import shown_text
from ..tables.table import HEADER_ROWS, Rows, Table, cell_at, column_letters, squeezed

_ANSWER = "(?:answer|ans|option|choice|response)s?"
_MARK = r"(?:\d\d?|[a-h])"
# What a header means, by a pattern for it once it is `squeezed`. The first that matches counts.
HEADERS = {
    "question": r"questions?(?:text)?|qn?s?|prompts?|problems?|sums?|clues?|swali|maswali",
    "right": rf"(?:right|correct)(?:{_ANSWER})?|(?:answer)?key|solutions?|(?:(?:ma)?jibu)?sahihi",
    "answer": "answers?|ans|(?:ma)?jibu",
    "wrong": rf"(?:(?:wrong|incorrect)(?:{_ANSWER})?|distract[eo]rs?|mistakes?|(?:ma)?kosa"
    rf"|(?:(?:ma)?jibu)?(?:lisilo|yasiyo|si|sio)sahihi|jibubaya){_MARK}?",
    "choice": rf"(?:{_ANSWER}|(?:ma)?chaguo|jibu){_MARK}(?:max\d+characters)?|[a-h]",
    "other": r"no|nr|num|number|(?:question|q)(?:no|number|type)|id|namba|nambari|notes?|hints?"
    r"|comments?|explanation|feedback|marks?|points?|topic|category|level|time.*|maelezo|alama",
}
# Words that head two columns of pairs. They could be a question and its answer too.
PAIR_HEADERS = re.compile(
    r"(word|term|meaning|definition|translation|front|back|country|countrie|capital|capitalcity"
    r"|singular|plural|opposite|synonym|antonym|present|past|(present|past)tense|verb|noun|symbol"
    r"|english|(ki)?swahili|kiingereza|french|spanish|german|neno|maana|umoja|wingi|kinyume)s?"
)
ASKS = re.compile(r"\?|\d ?[-+−×x*÷/=] ?\d|__")  # as no header does


class QuizRow(NamedTuple):
    """One row's texts."""

    row: int
    question: str
    right: str
    wrong: list[str]


class Columns(NamedTuple):
    question: int
    right: int
    wrong: list[int]
    choices: list[int]  # answers of which the column `right` names one


def fit(table: Table) -> Fit:
    """Prefer the separator that shows a header, and then the one that most rows have."""
    split = sum(len(cells) > 1 for cells in table.rows.values())
    return Fit(_header_row(table.rows) is not None, split > 0, (split,))


def read_quiz_rows(table: Table, *, is_file: bool) -> Iterator[QuizRow]:
    """Yield each question of a table. A file must leave no doubt whether it has a header."""
    rows, header = table.rows, []
    if (number := _header_row(rows)) is not None:
        header, rows = rows[number], _below(rows, number)
        columns = _headed_columns(table, number, rows)
    else:
        rows = _without_titles(table, is_file)
        columns = _plain_columns(table, rows, is_file)

    def texts(row: int, *wanted: int) -> list[str]:
        return [shown_text(table, cell_at(rows[row], at), row, at) for at in wanted]

    quiz_rows = []
    for row in rows:
        question, right, *wrong = texts(row, columns.question, columns.right, *columns.wrong)
        is_total = not right and squeezed(question) in ("total", "totals", "jumla")
        if not is_total and any((question, right, *wrong, *texts(row, *columns.choices))):
            quiz_rows.append(QuizRow(row, question, right, wrong))
    if not columns.choices:
        yield from quiz_rows
        return
    choices = [texts(quiz_row.row, *columns.choices) for quiz_row in quiz_rows]
    chosen = _chosen(table, header, columns, quiz_rows, choices)
    for quiz_row, offered, index in zip(quiz_rows, choices, chosen, strict=True):
        others = offered[:index] + offered[index + 1 :]
        yield quiz_row._replace(right=offered[index], wrong=quiz_row.wrong + others)


def _meaning(header: str) -> str | None:
    word = "no" if header == "#" else squeezed(header)
    if re.search(r"\d ?[-+−×*÷/=]|=", header.partition(" - ")[0]):  # as in "a + 1 = ?"
        return None
    return next((name for name, pattern in HEADERS.items() if re.fullmatch(pattern, word)), None)


def _header_row(rows: Rows) -> int | None:
    """Find the header. Below other full rows, it must name a question and an answer."""
    wide = ((n, cells) for n, cells in islice(rows.items(), HEADER_ROWS) if len(cells) > 1)
    for position, (number, cells) in enumerate(wide):
        # One letter is too often a question or an answer.
        meanings = {_meaning(cell) for cell in cells if len(cell) > 1}
        if "question" in meanings and meanings & {"right", "answer"}:
            return number
        if not position and not ASKS.search(cells[0]) and _is_header(cells, _below(rows, number)):
            return number
    return None


def _is_header(cells: list[str], below: Rows) -> bool:
    """Whether a first row is a header, though it does not say both Question and Answer."""
    words = [*map(squeezed, cells)]
    meanings = [_meaning(cell) if len(cell) > 1 else None for cell in cells]
    if words[:2] == ["q", "a"] or all(map(PAIR_HEADERS.fullmatch, words[:2])):
        return True
    if meanings[0] == "question" or "answer" in meanings:
        return True
    if "right" not in meanings:
        return False
    # "Right" and "wrong" are answers too, but then other rows have them.
    is_repeated = any(
        squeezed(cell) in ("right", "wrong") for row in below.values() for cell in row
    )
    has_others = "choice" in meanings or {"a", "b"} <= {*words} or "wrong" in meanings
    return (has_others or "answer" in "".join(words)) and not is_repeated


def _below(rows: Rows, number: int) -> Rows:
    return {n: cells for n, cells in rows.items() if n > number and cells != rows[number]}


def _headed_columns(table: Table, number: int, rows: Rows) -> Columns:
    header = table.rows[number]
    found: dict[str | None, list[int]] = defaultdict(list)
    for column, text in enumerate(header):
        found[_meaning(text) if text else "blank"].append(column)
    if len(found["choice"]) == 1 and not found["right"] + found["answer"]:  # as under "Q" and "A"
        found["answer"] = found.pop("choice")
    questions, rights = found["question"], found["right"] + found["answer"]
    unknown = found[None]
    # A header that we do not know will do, if no other could.
    if not questions and len(before := [at for at in unknown if at < min(rights or [0])]) == 1:
        questions = before
    elif not questions and not rights and len(unknown) == 2:
        questions, rights = unknown[:1], unknown[1:]
    if questions and not rights and len(unknown) == 1 and not found["choice"]:
        rights = unknown
    for name, columns in ("Question", questions), ("Right", rights):
        if len(columns) != 1:
            reason = Message(
                "it is not clear which column is {name}; "
                "head one column Question, one Right, and any others Wrong",
                name=name,
            )
            raise table.error(reason, number)

    # Wrong answers may run on past their header.
    wrong, widest = found["wrong"], max(map(len, rows.values()), default=0)
    unheaded = [*found["blank"], *range(len(header), widest)]
    for column in unheaded:
        filled = [n for n, cells in rows.items() if cell_at(cells, column)]
        if column - 1 in wrong or (column - 1 in rights and len(filled) == len(rows)):
            wrong.append(column)
        elif filled and column >= len(header):
            reason = Message(
                "{value} is in a column with no header; head it Wrong or Notes, "
                "and put quotation marks round a cell that has a comma",
                value=quoted(rows[filled[0]][column]),
            )
            raise table.error(reason, filled[0], column)
    columns_used = {*questions, *rights, *wrong, *found["choice"]}
    warn_of_unused(table, header, (at for at in unknown if at not in columns_used))
    return Columns(questions[0], rights[0], sorted(wrong), found["choice"])


def _without_titles(table: Table, is_file: bool) -> Rows:
    """Drop any lone cells above the questions, and refuse a first row that may be a header."""
    rows = dict(table.rows)
    for number, cells in table.rows.items():
        if len(cells) > 1 or ASKS.search(cells[0]):
            break
        warn_of_title(table, number, rows.pop(number)[0])
    if len(rows) < 2:
        return rows
    (number, first), *others = rows.items()
    words = [cell for cell in first if cell]
    if any(ASKS.search(cell) or not any(map(str.isalpha, cell)) for cell in words):
        return rows
    heads_numbers = len(others) > 1 and any(
        all(re.fullmatch(r"[\W\d]+", cell_at(cells, at)) for _, cells in others)
        for at, cell in enumerate(first)
        if cell
    )
    is_capitalised = not any(cell.islower() for cell in words)
    is_known = any(
        _meaning(cell) in ("right", "wrong") or PAIR_HEADERS.fullmatch(squeezed(cell))
        for cell in words
    )
    if heads_numbers or (is_file and (is_capitalised or is_known)):
        reason = Message(
            "it is not clear whether {value} is a header or a question; "
            "make the first row Question, Right, and Wrong for any other columns",
            value=quoted(", ".join(words)),
        )
        raise table.error(reason, number)
    return rows


def _plain_columns(table: Table, rows: Rows, is_file: bool) -> Columns:
    """The columns of a table with no header: a question, its right answer, and wrong ones."""
    used = sorted({at for cells in rows.values() for at, text in enumerate(cells) if text})
    used = [*range(min(used, default=0), max(used, default=0) + 2)]
    firsts = [cell_at(cells, used[0]).rstrip(".)") for cells in rows.values()]
    if len(used) > 3 and len(rows) > 1 and firsts == [str(n + 1) for n in range(len(rows))]:
        if all(ASKS.search(cell_at(cells, used[1])) for cells in rows.values()):
            del used[0]
        elif is_file:
            reason = Message(
                "column {column} may only number the rows; "
                "make the first row Question, Right, and Wrong for any other columns",
                column=column_letters(used[0]),
            )
            raise table.error(reason, min(rows))
    lasts = [cells[-1] for cells in rows.values() if len(cells) > used[0] + 3]
    seconds = [cell_at(cells, used[1]) for cells in rows.values()]
    ends_in_letters = len(lasts) == len(rows) > 1 and all(map(_is_letter, lasts))
    if ends_in_letters and not any(map(_is_letter, seconds)):
        reason = Message(
            "the last column may name the right answers; "
            "make the first row like Question, A, B, C, Right"
        )
        raise table.error(reason, min(rows))
    return Columns(used[0], used[1], used[2:], [])


def _is_letter(text: str) -> bool:
    return bool(re.fullmatch("[a-hA-H]", text))


def _chosen(
    table: Table,
    header: list[str],
    columns: Columns,
    quiz_rows: list[QuizRow],
    offers: list[list[str]],
) -> list[int]:
    """Find which of its choices each row calls right: by its text, its letter or its number."""
    headers = [squeezed(header[at]) for at in columns.choices]
    marks = [re.search(rf"{_MARK}(?=(max\d+characters)?$)", text) for text in headers]
    labels = [found[0] if found else "" for found in marks]
    letters = [*"abcdefgh"[: len(labels)]]

    def by_label(key: str, offered: list[str]) -> int | None:
        key = re.sub("^(option|choice|answer|chaguo)", "", squeezed(key)) * ("," not in key)
        index = next((each.index(key) for each in (labels, letters) if key in each), None)
        return index if index is not None and offered[index] else None

    def by_text(key: str, offered: list[str]) -> int | None:
        folded = [text.casefold() for text in offered]
        if key and key in offered:
            return offered.index(key)
        return folded.index(key.casefold()) if key and key.casefold() in folded else None

    keys = [quiz_row.right for quiz_row in quiz_rows]
    readings = [[*map(way, keys, offers)] for way in (by_label, by_text)]
    if not any(map(str.isdecimal, keys)):  # then each row may name its answer in either way
        merged = [text if label is None else label for label, text in zip(*readings, strict=True)]
        readings[0] = merged if None in readings[1] else readings[0]
    elif columns.right < columns.choices[0] and None in readings[1]:
        readings[0] = readings[1]  # the number may be the answer, with only wrong ones after it
    whole = [[index or 0 for index in each] for each in readings if None not in each]
    if len(whole) == 1 or (whole and whole[0] == whole[1]):
        return whole[0]
    raise _unclear_key(table, columns, quiz_rows, readings, is_either=bool(whole))


def _unclear_key(
    table: Table,
    columns: Columns,
    quiz_rows: list[QuizRow],
    readings: list[list[int | None]],
    is_either: bool,
) -> KuwindaError:
    if is_either:
        at = next(n for n, (one, other) in enumerate(zip(*readings, strict=True)) if one != other)
        reason = Message(
            "{value} may be an answer, or the name of a column; "
            "head the columns Right and Wrong instead",
            value=quoted(quiz_rows[at].right),
        )
    else:
        at = min(readings, key=lambda reading: reading.count(None)).index(None)
        reason = Message(
            "{value} is not one of the row's answers, nor the name of one's column; "
            "if the other answers are all wrong, head their columns Wrong",
            value=quoted(quiz_rows[at].right),
        )
    return table.error(reason, quiz_rows[at].row, columns.right)
