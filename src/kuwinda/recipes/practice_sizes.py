"""The grid and the form that let a worksheet's text be 12 pt on a page of A4.

Lengths are in hundredths of an em, and are estimates from the characters alone, so that they do not
depend on a font. A seed must keep its sheet, so no number here may change.
"""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from ..errors import KuwindaError, warn
from .practice import Practice
from .quizzes import MIXABLE, TABLE_LENGTH

USUAL_QUESTIONS, MOST_QUESTIONS = 12, 30
MOST_CELLS = 200
# In the first, all is in the maze. In the second, questions are numbered and listed below it. In
# the third, the ways have letters, and the answers are in the list too.
FORMS = "plain", "numbered", "lettered"

PAGE_WIDTH, PAGE_HEIGHT = 4320, 5400  # what a name, a title and the instruction leave
ROW, ENDS = 400, 490  # the height of a row of boxes with its ways; of the start and the last exits
LINE, WRITING_LINE = 122, 175
DISC, LETTER = 180, 125  # the width of a numbered box, and of a lettered sign
NARROW, WIDE = frozenset("fijlrtI .,:;'!()-"), frozenset("mwMW@%")


class SheetSize(NamedTuple):
    questions: int  # on the route
    width: int  # of the hex grid, whose last row, and one end of each other row, are for exits
    height: int
    form: str
    most_ways: int
    lists_questions: bool  # so false boxes must ask those of the route again


def text_width(text: str) -> int:
    def width(character: str) -> int:
        if character in NARROW:
            return 31
        return 95 if character in WIDE or character >= "\u2e80" else 58 + 9 * character.isupper()

    return sum(map(width, text))


def warn_if_shortened(practice: Practice, questions: int | None) -> None:
    wanted, has = _wanted(practice, questions), sheet_size(practice, questions).questions
    if has < min(wanted, practice.count):
        warn(
            "only {count} questions this long fit on a page, so the way has {count};"
            " set `questions` for more, on a larger `page`",
            count=has,
        )
    elif has < wanted and practice.words:
        warn("there are only {count} words, so the way has {count} questions", count=has)
    elif has < wanted:
        warn("there are only {count} different questions, so the way has {count}", count=has)


def _wanted(practice: Practice, questions: int | None) -> int:
    return questions or max(USUAL_QUESTIONS, len(practice.words))


@lru_cache(maxsize=64)
def sheet_size(practice: Practice, questions: int | None) -> SheetSize:
    """The first form that fits. If none does, a route of no given length is shortened."""
    length = min(_wanted(practice, questions), practice.count)
    if length > MOST_QUESTIONS:
        raise KuwindaError(
            "a sheet holds at most {most} words, not {count};"
            " split the list, or set `questions` to practise some of them",
            "practice",
            most=MOST_QUESTIONS,
            count=length,
        )
    shortest = length if questions or not practice.quiz else min(length, 4)
    tried = []
    for count in range(length, shortest - 1, -1):
        for form in FORMS:
            if form != {"spelling": "numbered", "sums": "lettered"}.get(practice.subject):
                tried.append(_best_grid(practice, count, form))
                if tried[-1][0] <= 100:
                    return tried[-1][1]
    return min(tried, key=lambda each: each[0])[1]


def _best_grid(practice: Practice, length: int, form: str) -> tuple[int, SheetSize]:
    """The grid with the most room, and the percentage of the page that it needs."""
    question, answer, most_ways = _widths(practice)
    most_ways = 2 if answer > 300 and length > 1 else most_ways
    box = question + 70 if form == "plain" and not practice.words else DISC
    sign = LETTER if form == "lettered" else answer + 45
    pitch = max(box + sign + 105, 17 * (sign + 30) // 10)
    below = _list_height(practice, length, form, most_ways)
    grids = []
    for columns, rows in box_grids(length):
        across, down = columns * pitch + 150, rows * ROW + ENDS + below
        grids.append((max(100 * across // PAGE_WIDTH, 100 * down // PAGE_HEIGHT), columns, rows))
    need, columns, rows = min(grids)
    return need, SheetSize(length, columns + 1, rows + 1, form, most_ways, form != "plain")


def box_grids(length: int) -> list[tuple[int, int]]:
    """The columns and rows of boxes in which a route of this length is soon found."""
    cells = 23 * length // 10 + 1 + 2 * (length > 20)
    fewest, most = 3 + (length > 8) + (length > 20), isqrt(2 * cells) if length > 3 else 3
    return [(columns, max(4, -(-cells // columns))) for columns in range(fewest, most + 1)]


def _widths(practice: Practice) -> tuple[int, int, int]:
    """The widths of a long question and a long answer, and how many answers a box may offer."""
    if practice.words:
        return DISC, _long([*map(text_width, practice.words)]), 3
    if quiz := practice.quiz:
        answers = [text_width(text) for row in quiz.rows for text in (row.right, *row.wrong)]
        fewest = min(map(quiz.wrong_count, quiz.rows))
        return max(text_width(row.text) for row in quiz.rows), _long(answers), min(3, 1 + fewest)
    most = max(practice.numbers)
    one, other, result = most - 1, most // 2 - 1, most - 1
    if practice.kind in MIXABLE:
        one, other, result = most, TABLE_LENGTH, most * (TABLE_LENGTH - 3)  # most are shorter
    if practice.kind == "divide":
        one, other, result = result, one, other
    if practice.missing or practice.kind == "bonds":
        return text_width(f"{one} + ? = {result + 1}"), text_width(str(max(one, other))), 3
    return text_width(f"{one} + {other}"), text_width(str(result)), 3


def _long(widths: list[int]) -> int:
    """A width between the mean and the greatest, since long texts seldom all share a row."""
    return (max(widths) + 3 * sum(widths) // len(widths)) // 4


def _list_height(practice: Practice, length: int, form: str, most_ways: int) -> int:
    """The height of what is below the maze: questions, lettered answers, or lines to write on."""
    if practice.words:
        longest = max(map(text_width, practice.words))
        widths = [
            max(480, 6 * longest // 5) + (form == "lettered") * most_ways * (longest + 150)
        ] * length
    elif form == "plain":
        return 0
    elif practice.quiz:
        is_lettered = form == "lettered"
        widths = [
            text_width(row.text)
            + is_lettered * most_ways * (max(map(text_width, (row.right, *row.wrong))) + 200)
            for row in practice.quiz.rows
        ]
    else:
        widths = [_widths(practice)[0]] * length
    widths = sorted(widths)[-length:]
    if columns := PAGE_WIDTH // (widths[-1] + DISC + 50):
        return 90 + -(-length // columns) * (WRITING_LINE if practice.words else LINE + 16)
    return 90 + sum(LINE * (1 + width // (PAGE_WIDTH - 2 * DISC)) + 16 for width in widths)
