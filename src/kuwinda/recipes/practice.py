"""The value of `practice`: sums, words to spell, or a teacher's own questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..messages import Message
from .quizzes import MIXABLE, SUMS, TABLE_LENGTH, Quiz, QuizValue
from .values import Integer, ValueType

LONGEST_QUESTION = 200
KINDS = {**SUMS, "bonds": Integer(3, 1000)}  # the numbers that each takes


@dataclass(frozen=True)
class Practice:
    """Sums of a kind in `KINDS`, or the kind "spell" with its words, or "table" with its quiz."""

    kind: str
    numbers: tuple[int, ...] = ()
    missing: bool = False  # each sum shows its result, and asks for one of its numbers
    words: tuple[str, ...] = ()
    quiz: Quiz | None = None

    @property
    def subject(self) -> str:
        return "spelling" if self.words else "questions" if self.quiz else "sums"

    def table_facts(self) -> list[tuple[int, int]]:
        """Each table with each of its rows. Of 2 × 5 and 5 × 2, only the first is kept."""
        facts = [(table, by) for table in self.numbers for by in range(1, TABLE_LENGTH + 1)]
        if self.kind == "divide" or self.missing:
            return facts
        return [*{frozenset(fact): fact for fact in reversed(facts)}.values()]

    @property
    def count(self) -> int:
        """How many different questions it has."""
        if not self.numbers:
            return len(self.quiz.distinct_rows if self.quiz else self.words)
        if self.kind in MIXABLE:
            return len(self.table_facts())
        return (self.numbers[0] - 1) * (4 if self.kind == "bonds" else self.numbers[0]) // 2


class PracticeValue(ValueType):
    explains = True
    expected = Message(
        "sums such as add 20, subtract 20, times 2,5,10, divide 4, bonds 10 or missing add 20;"
        " words such as spell because, friend; or a table of questions and answers"
    )

    def check(self, value: Any) -> Practice:
        if isinstance(value, Practice):
            return value
        if isinstance(value, str) and value.startswith("spell "):
            return Practice("spell", words=tuple(re.split(r"[, ]+", value[6:])))
        if isinstance(value, str) and "\n" not in value:
            return _sums(value)
        from .quizzes import Question

        return Practice(
            "table", quiz=Quiz("table", rows=tuple(Question(a, b, tuple(c)) for a, b, *c in value))
        )

    def to_id(self, value: Practice) -> str | None:
        numbers = "and".join(map(str, value.numbers))
        return "missing" * value.missing + value.kind + numbers if numbers else None

    def from_id(self, text: str) -> Practice:
        return _sums(text.replace("and", ","))

    def is_one(self, values: Sequence[Any]) -> bool:
        return QuizValue().is_one(values)


def _sums(line: str) -> Practice:
    found = re.fullmatch(r"(missing ?)?([a-z]+) ?([0-9]+(?:(?:,? and |, ?| )[0-9]+)*)", line)
    if not found or found[2] not in KINDS:
        raise ValueError
    kind, numbers = found[2], KINDS[found[2]]
    texts = re.findall("[0-9]+", found[3]) if kind in MIXABLE else [found[3]]
    chosen = sorted({numbers.check(numbers.parse(text)) for text in texts})
    return Practice(kind, tuple(chosen), bool(found[1]) and kind != "bonds")
