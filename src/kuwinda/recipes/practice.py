"""The value of `practice`: sums, words to spell, or a teacher's own questions."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..errors import KuwindaError
from ..limits import LONGEST_ITEM, SPELLING_WORDS, TABLE_BYTES
from ..masks.shapes import BuiltIn
from ..messages import Message, quoted
from .quizzes import (
    MEANT_AS_SUMS,
    MIXABLE,
    SUMS,
    TABLE_LENGTH,
    Quiz,
    QuizValue,
    given_table,
    read_quiz,
    read_sums,
)
from .trails import is_table_file
from .values import Integer, ValueType

if TYPE_CHECKING:
    from ..tables import Fit
    from ..tables.table import Table

LONGEST_QUESTION = 200
USUAL_TOTAL = 20  # of the additions that a bare "missing" asks
KINDS = {**SUMS, "bonds": Integer(3, 1000)}  # the numbers that each takes
MISSING = re.compile(r"^missing(?: numbers?)? ?|,? missing(?: numbers?)?$")
REWORDINGS = (
    (r"^(?:the )?(\d[\d,& and]*?) ?(?:times|x|×)(?: tables?)?$", r"times \1"),
    (r"^(?:[x×] ?|times tables? |multiply (?:by )?)(?=\d)", "times "),
    (r"^(?:number )?bonds (?:to |of )?", "bonds "),
    (r"^(add|subtract) (?:to|within|up to) ", r"\1 "),
    (r"^divide by ", "divide "),
)
SPELL = re.compile(r"\s*spell(?:ings?)?(?:\s*:|\s|$)", re.IGNORECASE)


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
    """Sums, words or questions, which are checked into a `Practice`.

    Text that is marked `BuiltIn` never names a file.
    """

    explains = True
    expected = Message(
        "sums such as add 20, subtract 20, times 2,5,10, divide 4, bonds 10 or missing add 20;"
        " words such as spell because, friend; or a table of questions and answers"
    )

    def check(self, value: Any) -> Practice:
        if isinstance(value, Practice):
            return value
        if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
            return _spelling(value)
        if isinstance(value, str):
            TABLE_BYTES.check(len(value), "practice")
            if (listed := _after_spell(value)) is not None:
                return _spelling(_listed_words(listed))
            line = _reworded(" ".join(value.lower().split()))
            if (
                not re.search("[\n\t]", value.strip())
                and not is_table_file(value)
                and _is_meant_as_sums(line)
            ):
                return _sums(line)
        return _from_table(value)

    def to_id(self, value: Practice) -> str | None:
        numbers = "and".join(map(str, value.numbers))
        return "missing" * value.missing + value.kind + numbers if numbers else None

    def from_id(self, text: str) -> Practice:
        return _sums(text.replace("and", ","))

    def is_one(self, values: Sequence[Any]) -> bool:
        """A list of rows is one sheet, and so is a list of bare words. Any other has several."""
        return QuizValue().is_one(values) or (bool(values) and all(map(_is_bare_word, values)))


def named_file(value: Any) -> Any:
    """The file that a value of `practice` names, alone or after "spell", or else None."""
    if isinstance(value, str) and (listed := _after_spell(value)) is not None:
        value = listed
    return value if is_table_file(value) else None


def _after_spell(text: str) -> str | None:
    """What follows "spell", unless that only begins a file's name, or each of some questions."""
    if not (found := SPELL.match(text)):
        return None
    if is_table_file(text) and os.path.isfile(text):  # noqa: PTH113 (never raises)
        return None
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(map(SPELL.match, lines)):
        return None
    rest = text[found.end() :].strip()
    return BuiltIn(rest) if isinstance(text, BuiltIn) else rest


def _is_bare_word(value: Any) -> bool:
    if not isinstance(value, str) or is_table_file(value):
        return False
    return not re.search(r"[\d,\n]", value) and not _after_spell(value)


def _reworded(line: str) -> str:
    """Put the ways in which teachers say it into ours."""
    for pattern, ours in REWORDINGS if len(line) < LONGEST_QUESTION else ():
        line = re.sub(pattern, ours, line)
    return line


def _is_meant_as_sums(line: str) -> bool:
    """Whether a line asks for sums, if not in our words. A row of a table has commas or tabs."""
    if re.fullmatch(r"[a-z -]+\d+[a-z \d-]*|\d+[a-z ]+", line[:500]):
        return True
    rest = MISSING.sub("", line, count=1)
    is_bare = rest != line and (not rest or rest.isdecimal())
    return is_bare or rest.startswith("bonds") or bool(MEANT_AS_SUMS.fullmatch(rest[:500]))


def _sums(line: str) -> Practice:
    rest, missing = MISSING.subn("", line, count=1)
    if missing and (not rest or rest.isdecimal()):
        rest = f"add {rest or USUAL_TOTAL}"
    kind, numbers = read_sums(rest, KINDS)
    return Practice(kind, tuple(sorted(numbers)), bool(missing) and kind != "bonds")


def _listed_words(text: Any) -> list[str]:
    from .word_lists import read_word_list, split_words

    if not is_table_file(text):
        return split_words(text)
    return _unspaced(read_word_list(text, "practice"))


def _unspaced(words: list[str]) -> list[str]:
    """A file of one line with no commas has spaces between its words."""
    return words[0].split() if len(words) == 1 else words


def _spelling(listed: Sequence[str]) -> Practice:
    """Check a list of words, and keep the first of any that come twice."""
    from .word_lists import is_word, tidied

    SPELLING_WORDS.check(len(listed), "practice")
    words: dict[str, str] = {}
    for word in filter(None, map(tidied, listed)):
        if not is_word(word):
            raise KuwindaError(
                "{value} is not a word to spell; give words of 2 to {length} letters,"
                " with commas between them",
                "practice",
                value=quoted(word),
                length=LONGEST_ITEM,
            )
        words.setdefault(word.casefold(), word)
    if not words:
        raise KuwindaError(
            "there are no words to spell; list them, as in: spell because, friend", "practice"
        )
    return Practice("spell", words=tuple(words.values()))


def _from_table(value: Any) -> Practice:
    """Words or questions, whichever a file, some typed lines or a list of rows turns out to be."""
    from . import quiz_columns, word_lists

    def fit(table: "Table") -> "Fit":
        found = quiz_columns.fit(table)
        return found._replace(has_header=found.has_header or bool(word_lists.word_header(table)))

    table, is_file = given_table(value, "practice", fit), is_table_file(value)
    is_text = isinstance(value, str) and not is_file
    # One typed word, or two, is more likely a slip for a kind of sum than a list.
    may_be_words = is_file or (is_text and re.search(r"[,;\n]", value.strip()))
    if may_be_words and not quiz_columns.fit(table).has_header and word_lists.has_words(table):
        if table.has_code_page:  # words may be in more alphabets than questions are guessed in
            return _spelling(_listed_words(value))
        return _spelling(_unspaced(word_lists.words_in(table)))
    return Practice("table", quiz=read_quiz(table, value, LONGEST_QUESTION))
