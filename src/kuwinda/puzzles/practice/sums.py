"""Sums, and wrong answers that look as right as the right one.

A child's mistake is off by a typical amount: one too many, a ten not carried, the next row of the
table. The answers on offer are spaced by that amount, and the right one takes any place among
them with the same chance. So neither size, parity nor last digit points to it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...activities.mistakes import nth_pair, pair_count, unborrowed
from ...recipes.practice import Practice
from ...recipes.quizzes import TABLE_LENGTH
from ...recipes.seeds import Stream

# For two answers and for three, how many slips each is from the smallest.
SPACINGS = {2: [[0, 1]], 3: [[0, 1, 2], [0, 1, 2], [0, 1, 3], [0, 2, 3]]}
NO_LIMIT = 10**9


class Sum(NamedTuple):
    text: str
    right: int
    slips: tuple[int, ...]  # the amounts by which children are wrong; the first always has room
    least: int  # a wrong answer outside these would be seen at once
    most: int

    def wrong_answers(self, count: int, stream: Stream) -> list[str]:
        wanted = stream.pick(count + 1)
        for place in sorted(range(count + 1), key=lambda other: abs(other - wanted)):
            spacings = stream.shuffled(SPACINGS[count + 1])
            for slip in stream.shuffled(self.slips):
                for spacing in spacings:
                    answers = [self.right + slip * (n - spacing[place]) for n in spacing]
                    if self.least <= answers[0] and answers[-1] <= self.most:
                        return [str(answer) for answer in answers if answer != self.right]
        raise AssertionError("every sum has room for three answers")


def sums(practice: Practice, stream: Stream) -> Iterator[Sum]:
    """Each of the sums once, in a random order."""
    kind, (number, *_) = practice.kind, practice.numbers
    if kind == "bonds":  # every pair comes once before any comes the other way round
        parts = [(part, stream.pick(2)) for part in stream.shuffled(range(1, number))]
        for is_again in 0, 1:
            yield from (_bond(number, part, side != is_again) for part, side in parts)
    elif kind in ("add", "subtract"):
        make = _addition if kind == "add" else _subtraction
        for index in stream.dealt(range(pair_count(number))):
            yield make(*nth_pair(index), practice.missing and 1 + stream.pick(2))
    else:
        table_sum = _multiplication if kind == "times" else _division
        for table, by in stream.shuffled(practice.table_facts()):
            yield table_sum(table, by, practice.missing)


def _counting(right: int, has_tens: bool) -> tuple[int, ...]:
    """Miscounts, and a ten that was not carried or was carried twice."""
    return (1, 1, 2, 10, 10) if has_tens else (1, 1, 2) if right > 10 else (1,)


def _bond(total: int, part: int, is_first: bool) -> Sum:
    text = f"{part} + ? = {total}" if is_first else f"? + {part} = {total}"
    return Sum(text, total - part, _counting(total - part, total > 20), 0, total)


def _addition(one: int, other: int, gap: int) -> Sum:
    """`gap` is 1 or 2 where the first or the second number is missing."""
    total = one + other
    if not gap:
        slips = _counting(total, total > 20)
        return Sum(f"{one} + {other}", total, slips, max(one, other), NO_LIMIT)
    text, right = (f"? + {other}", one) if gap == 1 else (f"{one} + ?", other)
    return Sum(f"{text} = {total}", right, _counting(right, total > 20), 0, total)


def _subtraction(left: int, taken: int, gap: int) -> Sum:
    total = left + taken
    if gap == 1:
        return _addition(left, taken, 0)._replace(text=f"? − {taken} = {left}")
    if gap == 2:
        return _addition(left, taken, 2)._replace(text=f"{total} − ? = {left}")
    borrowing = filter(None, [unborrowed(total, taken) - left])
    return Sum(f"{total} − {taken}", left, (*_counting(left, total > 20), *borrowing), 0, total)


def _product(text: str, table: int, by: int) -> Sum:
    """Its wrong answers are other rows of its table."""
    return Sum(text, table * by, (table,), table, table * TABLE_LENGTH)


def _factor(text: str, by: int) -> Sum:
    return Sum(text, by, (1,), 1, TABLE_LENGTH)


def _multiplication(table: int, by: int, is_missing: bool) -> Sum:
    if is_missing:
        return _factor(f"{table} × ? = {table * by}", by)
    return _product(f"{table} × {by}", table, by)


def _division(table: int, by: int, is_missing: bool) -> Sum:
    if is_missing:
        return _product(f"? ÷ {table} = {by}", table, by)
    return _factor(f"{table * by} ÷ {table}", by)
