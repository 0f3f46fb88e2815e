"""The value of `quiz`: a kind of sum, or a teacher's own table of questions."""

import io
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import KuwindaError
from ..limits import QUIZ_BYTES, QUIZ_ROWS
from ..masks.shapes import BuiltIn
from ..messages import Message
from ..system.files import decode, expand_path, wrap_os_errors
from .trails import LONGEST_ITEM, cell_text
from .values import Integer, ValueType

SUMS = {  # the numbers that each takes
    "add": Integer(3, 1000),
    "subtract": Integer(3, 1000),
    "times": Integer(1, 100),
    "divide": Integer(1, 100),
}
# A first row is a heading if its first cell or its second is one of these.
HEADINGS = "question", "questions", "swali", "maswali", "answer", "right answer", "jibu"


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]


@dataclass(frozen=True)
class Quiz:
    """Sums of a kind in `SUMS` with their number, or the kind "table" with its rows."""

    kind: str
    number: int = 0
    rows: tuple[Question, ...] = ()


class QuizValue(ValueType):
    """Sums by name, or a table as a list, as lines or in a file, which is checked into a `Quiz`.

    Text that is marked `BuiltIn` never names a file.
    """

    explains = True
    expected = Message(
        "add or subtract with a number from 3 to 1000, times or divide with one from 1 to 100,"
        " as in times 7, or a table of question, right answer and wrong answers"
    )

    def check(self, value: Any) -> Quiz:
        if isinstance(value, Quiz):
            return value
        if isinstance(value, list | tuple):
            return _table(value)
        if is_quiz_file(value):
            with wrap_os_errors("read", value, "quiz"), expand_path(value).open("rb") as file:
                data = file.read(QUIZ_BYTES.most + 1)
            QUIZ_BYTES.check(len(data), "quiz")
            return _table(_rows(decode(data)))
        if not isinstance(value, str):
            raise TypeError
        QUIZ_BYTES.check(len(value), "quiz")
        if found := re.fullmatch(rf"({'|'.join(SUMS)})\s*([0-9]+)", value.strip().lower()):
            return Quiz(found[1], SUMS[found[1]].check(int(found[2])))
        return _table(_rows(value))

    def is_one(self, values: Sequence[Any]) -> bool:
        """A list of rows is one table. Any other list has several quizzes."""
        return any(_is_list(row) and not any(map(_is_list, row[:1])) for row in values[:1])


def is_quiz_file(value: Any) -> bool:
    """Whether a quiz is given as a file: a path, or one line that ends as a table's name does."""
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    is_name = "\n" not in value and value.lower().endswith((".csv", ".tsv", ".txt"))
    return is_name and not isinstance(value, BuiltIn)


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _rows(text: str) -> list[list[str]]:
    """Split lines at the separator that most of them have. A comma is last, as in 0,5."""
    import csv

    lines = text.splitlines()
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    if separator not in text:
        raise ValueError
    try:
        source = io.StringIO(text, newline=None)
        return [*csv.reader(source, delimiter=separator, skipinitialspace=True)]
    except csv.Error:
        raise ValueError from None


def _table(rows: Iterable[Any]) -> Quiz:
    questions: list[Question] = []
    for number, row in enumerate(rows, 1):
        if not _is_list(row):
            raise TypeError
        # The wrong answers may be in a list of their own.
        cells = [cell_text(each) for cell in row for each in (cell if _is_list(cell) else [cell])]
        is_heading = not questions and any(cell.lower() in HEADINGS for cell in cells[:2])
        if any(cells) and not is_heading:
            questions.append(_question(cells, number))
            QUIZ_ROWS.check(len(questions), "quiz")
    if not questions:
        raise ValueError
    if len({answer.lower() for row in questions for answer in (row.right, *row.wrong)}) < 2:
        raise KuwindaError("the `quiz` has no wrong answer; add one after the right one", "quiz")
    return Quiz("table", rows=tuple(questions))


def _question(cells: list[str], row: int) -> Question:
    text, right, *wrong = *cells, ""
    if not (text and right):
        raise KuwindaError(
            "row {row} of the `quiz` needs a question and then its right answer", "quiz", row=row
        )
    if max(map(len, cells)) > LONGEST_ITEM:
        raise KuwindaError(
            "row {row} of the `quiz` is too long for a maze's cells;"
            " keep each question and answer to {length} characters",
            "quiz",
            row=row,
            length=LONGEST_ITEM,
        )
    if right in wrong:
        raise KuwindaError(
            "row {row} of the `quiz` has its right answer among the wrong ones", "quiz", row=row
        )
    return Question(text, right, tuple(dict.fromkeys(filter(None, wrong))))
