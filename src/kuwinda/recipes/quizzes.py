"""The value of `quiz`: a kind of sum, or a teacher's own table of questions."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import KuwindaError
from ..limits import LONGEST_ITEM, QUIZ_ROWS
from ..messages import Message, Name
from .trails import cell_text, is_table_file
from .values import Integer, ValueType

if TYPE_CHECKING:
    from ..tables import Fit
    from ..tables.table import Table
    from .quiz_columns import QuizRow

SUMS = {  # the numbers that each takes
    "add": Integer(3, 1000),
    "subtract": Integer(3, 1000),
    "times": Integer(1, 100),
    "divide": Integer(1, 100),
}
TABLE_LENGTH = 12  # a times table runs from 1 to this
MIXABLE = "times", "divide"  # these take several tables at once
# One line that asks for sums, though not in our words. It is no table of one question.
MEANT_AS_SUMS = re.compile(rf"({'|'.join(SUMS)}) ?\d.*|[a-z ×÷:]*\d+( ?[,;] ?(and )?[x×÷]?\d+)+")
# A name, with or without a number: more likely a kind of sum, or a file, than a question.
NO_QUESTION = re.compile(r"[\w./\\:~-]*( \d+)?")


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]


@dataclass(frozen=True)
class Quiz:
    """Sums of a kind in `SUMS` with their numbers, or the kind "table" with its rows."""

    kind: str
    numbers: tuple[int, ...] = ()
    rows: tuple[Question, ...] = ()

    def stored(self) -> str | dict[str, Any]:
        if self.rows:
            return {"rows": [[row.text, row.right, *row.wrong] for row in self.rows]}
        return f"{self.kind} {','.join(map(str, self.numbers))}"

    def right_answers(self, asked: Question) -> set[str]:
        """All that any row calls right for a question, as `plain_answer` gives them."""
        return self._right_answers[_plain_question(asked.text)]

    def wrong_count(self, asked: Question) -> int:
        """How many wrong answers a question has: its own, or else those that other rows lend."""
        return len(asked.wrong) or len(self._answers) - len(self.right_answers(asked))

    @cached_property
    def distinct_rows(self) -> list[Question]:
        """The first row of each question."""
        return [*{_plain_question(row.text): row for row in reversed(self.rows)}.values()][::-1]

    @cached_property
    def _answers(self) -> set[str]:
        return {plain_answer(text) for row in self.rows for text in (row.right, *row.wrong)}

    @cached_property
    def _right_answers(self) -> dict[str, set[str]]:
        answers = defaultdict(set)
        for row in self.rows:
            answers[_plain_question(row.text)].add(plain_answer(row.right))
        return answers


class QuizValue(ValueType):
    """Sums by name, or a table as a list, as lines or in a file, which is checked into a `Quiz`.

    Text that is marked `BuiltIn` never names a file.
    """

    explains = True
    expected = Message(
        "add or subtract with a number from 3 to 1000, times or divide with some from 1 to 100,"
        " as in times 7 or times 2,5,10, or a table of question, right answer and wrong answers"
    )

    def check(self, value: Any) -> Quiz:
        if isinstance(value, Quiz):
            return value
        if isinstance(value, str) and "\n" not in value.strip() and not is_table_file(value):
            line = " ".join(value.lower().split())
            if len(line) < 500 and MEANT_AS_SUMS.fullmatch(line):
                return Quiz(*read_sums(line, SUMS))
        from .quiz_columns import fit

        return read_quiz(given_table(value, "quiz", fit), value)

    def to_id(self, value: Quiz) -> str | None:
        return None if value.rows else value.kind + "and".join(map(str, value.numbers))

    def from_id(self, text: str) -> Quiz:
        return Quiz(*read_sums(text.replace("and", ","), SUMS))

    def from_stored(self, stored: dict[str, Any]) -> Quiz:
        from .quiz_columns import QuizRow

        rows = enumerate(stored["rows"], 1)
        quiz_rows = (QuizRow(n, text, right, wrong) for n, (text, right, *wrong) in rows)
        return _own_quiz(quiz_rows, "quiz", LONGEST_ITEM)

    def is_one(self, values: Sequence[Any]) -> bool:
        """A list of rows is one table. Any other list has several quizzes."""
        return any(_is_list(row) and not any(map(_is_list, row[:1])) for row in values[:1])


def plain_answer(text: str) -> str:
    """An answer as a pupil takes it: "Cat" is "cat", and 0.50 is 0.5."""
    return text.rstrip("0").rstrip(".") if re.fullmatch(r"-?\d+\.\d+", text) else text.lower()


def _plain_question(text: str) -> str:
    return re.sub(r"\s|[=?\s]+$", "", text.lower())


def read_sums(line: str, kinds: Mapping[str, Integer]) -> tuple[str, tuple[int, ...]]:
    """The kind and the numbers of a line in small letters, with single spaces.

    >>> read_sums("times 2, 5 and 10", SUMS)
    ('times', (2, 5, 10))
    """
    found = re.fullmatch(r"([a-z]+) ?([0-9]+(?:(?:,? and | ?[,&] ?| )[0-9]+)*)", line)
    if not found or found[1] not in kinds:
        raise ValueError
    kind, numbers = found[1], kinds[found[1]]
    texts = re.findall("[0-9]+", found[2]) if kind in MIXABLE else [found[2]]
    return kind, tuple(dict.fromkeys(numbers.check(numbers.parse(text)) for text in texts))


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def given_table(value: Any, option: str, fit: "Callable[[Table], Fit]") -> "Table":
    """The table in a file, in typed lines or in a list of rows."""
    from ..tables import read_table, read_table_file
    from ..tables.table import Table

    if is_table_file(value):
        return read_table_file(value, option, fit)
    source = Message("the {name}", name=Name(option))
    if isinstance(value, str):
        return read_table(value, source, option, fit)
    if not (_is_list(value) and all(map(_is_list, value))):
        raise TypeError
    table = Table(source, option)
    for number, row in enumerate(value, 1):
        # The wrong answers may be in a list of their own.
        cells = (each for cell in row for each in (cell if _is_list(cell) else [cell]))
        table.add(number, map(cell_text, cells))
    return table


def read_quiz(table: "Table", value: Any, longest: int = LONGEST_ITEM) -> Quiz:
    """Check the table that `value` gave, whose questions may have `longest` characters."""
    from .quiz_columns import fit, read_quiz_rows

    is_file = is_table_file(value)
    if isinstance(value, str) and not is_file and not fit(table).is_usable:
        if NO_QUESTION.fullmatch(value.strip().lower()):
            raise ValueError
        raise KuwindaError(
            "in the {name}, put commas between each question and its answers, as in: 2 + 2, 4, 5",
            table.option,
            name=Name(table.option),
        )
    return _own_quiz(read_quiz_rows(table, is_file=is_file), table.option, longest)


def _own_quiz(quiz_rows: "Iterable[QuizRow]", option: str, longest: int) -> Quiz:
    questions = {quiz_row.row: _question(quiz_row, option, longest) for quiz_row in quiz_rows}
    if not questions:
        raise ValueError
    QUIZ_ROWS.check(len(questions), option)
    rights = {(_plain_question(each.text), each.right): row for row, each in questions.items()}
    quiz = Quiz("table", rows=tuple(questions.values()))
    for row, question in questions.items():
        for wrong in question.wrong:
            if other := rights.get((_plain_question(question.text), wrong)):
                raise KuwindaError(
                    "row {row} of the {name} calls {value} wrong, but row {other} calls it right",
                    option,
                    name=Name(option),
                    row=row,
                    value=wrong,
                    other=other,
                )
        if not quiz.wrong_count(question):
            raise KuwindaError(
                "the {name} has no wrong answer; add one after the right one",
                option,
                name=Name(option),
            )
    return quiz


def _question(quiz_row: "QuizRow", option: str, longest: int) -> Question:
    row = quiz_row.row
    cells = [*map(cell_text, (quiz_row.question, quiz_row.right, *quiz_row.wrong))]
    text, right, *wrong = cells
    if not (text and right):
        raise KuwindaError(
            "row {row} of the {name} needs a question and then its right answer;"
            " put each in a column of its own, or a comma between them",
            option,
            name=Name(option),
            row=row,
        )
    if longest > LONGEST_ITEM and (len(text) > longest or max(map(len, cells[1:])) > LONGEST_ITEM):
        raise KuwindaError(
            "row {row} of the {name} is too long;"
            " keep each question to {question} characters, and each answer to {answer}",
            option,
            name=Name(option),
            row=row,
            question=longest,
            answer=LONGEST_ITEM,
        )
    if max(map(len, cells)) > longest:
        raise KuwindaError(
            "row {row} of the {name} is too long for a maze's cells;"
            " keep each question and answer to {length} characters",
            option,
            name=Name(option),
            row=row,
            length=LONGEST_ITEM,
        )
    if right in wrong:
        raise KuwindaError(
            "row {row} of the {name} has its right answer among the wrong ones",
            option,
            name=Name(option),
            row=row,
        )
    if re.search(r"(?:^|[^\d.])[1-9]\d{0,2}\n0\d\d\b", "\n".join(cells)):
        raise KuwindaError(
            "row {row} of the {name} has a number that is split at its comma;"
            " put quotation marks round it",
            option,
            name=Name(option),
            row=row,
        )
    return Question(text, right, tuple(dict.fromkeys(filter(None, wrong))))
