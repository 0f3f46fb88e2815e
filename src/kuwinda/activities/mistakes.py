"""Sums, and the mistakes that children make in them."""

from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

from ..recipes.quizzes import TABLE_LENGTH


class Sum(NamedTuple):
    text: str
    right: int
    mistakes: list[int]  # some may be negative, repeated, or right after all


class SumKind(NamedTuple):
    """All the sums of one kind. Both functions take the quiz's number, as the 7 of "times 7"."""

    count: Callable[[int], int]
    nth: Callable[[int, int], Sum]


def number_slips(number: int) -> list[int]:
    """Miscounts by one or two, and for two digits the digits swapped."""
    tens, units = divmod(number, 10)
    swapped = [units * 10 + tens] if 0 < tens < 10 and units not in (0, tens) else []
    return [number - 1, number + 1, number - 2, number + 2, *swapped]


def pair_count(most: int) -> int:
    return most * (most - 1) // 2


def nth_pair(index: int) -> tuple[int, int]:
    """Pairs of numbers from 1 up, in the order of their totals: (1, 1), (1, 2), (2, 1), (1, 3)."""
    total = (3 + isqrt(8 * index + 1)) // 2
    first = index - pair_count(total - 1) + 1
    return first, total - first


def _counting_slips(right: int, has_tens: bool) -> list[int]:
    """Miscounts, and a ten that was not carried or was carried twice."""
    return [right + slip for slip in (-1, 1, -2, 2, *((-10, 10) if has_tens else ()))]


def _addition(most: int, index: int) -> Sum:
    a, b = nth_pair(index)
    return Sum(f"{a} + {b}", a + b, _counting_slips(a + b, a + b > 20))


def unborrowed(total: int, taken: int) -> int:
    """What a child who will not borrow gets, by taking the smaller digit from the larger."""
    digits = zip(f"{total:04}", f"{taken:04}", strict=True)
    return int("".join(str(abs(int(one) - int(other))) for one, other in digits))


def _subtraction(most: int, index: int) -> Sum:
    left, taken = nth_pair(index)
    slips = [*_counting_slips(left, left > 10), unborrowed(left + taken, taken)]
    return Sum(f"{left + taken} − {taken}", left, slips)


def _multiplication(table: int, index: int) -> Sum:
    by = index + 1
    right = table * by
    # The rows above and below, the tables on either side, and a miscount.
    slips = [right + way * slip for slip in (table, by, 2) for way in (-1, 1)]
    return Sum(f"{table} × {by}", right, [slip for slip in slips if slip])


def _division(table: int, index: int) -> Sum:
    right = index + 1
    return Sum(f"{table * right} ÷ {table}", right, _counting_slips(right, False))


KINDS = {
    "add": SumKind(pair_count, _addition),
    "subtract": SumKind(pair_count, _subtraction),
    "times": SumKind(lambda _: TABLE_LENGTH, _multiplication),
    "divide": SumKind(lambda _: TABLE_LENGTH, _division),
}


def widest_sum(kind: str, number: int) -> str:
    """A text that is as long as any sum of a kind."""
    last = KINDS[kind].count(number) - 1
    indexes = (
        (last, last - number // 2, last - number + 2) if kind in ("add", "subtract") else [last]
    )
    return max((KINDS[kind].nth(number, index).text for index in indexes), key=len)
