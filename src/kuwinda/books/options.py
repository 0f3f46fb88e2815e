"""A book's options."""

import re
from typing import Any

from ..errors import KuwindaError
from ..formats import FORMATS, PAGE
from ..limits import PUZZLES
from ..messages import Message
from ..recipes.lists import ListOf
from ..recipes.options import DESIGNED, ENDS, LOOK, RECIPE
from ..recipes.schema import Group, Option, grouped, option_table
from ..recipes.values import (
    Choice,
    IntChoice,
    Integer,
    Switch,
    Text,
    ValueType,
    parse_size,
    split_range,
)

SPINES = {"white": 0.002252, "cream": 0.0025}  # inches a page, by the guides to KDP
GRADES = ("easy", "medium", "hard")
Size = tuple[int, int | None]


class Sizes(ValueType):
    """The first puzzle's size and the last one's."""

    expected = Message("like 20x25, 20 or 10x12..35x45")
    numbers = (2,)

    def check(self, value: Any) -> tuple[Size, Size]:
        if isinstance(value, tuple | list):
            width, height = value
            value = f"{width}x{height}"
        first, last = split_range(str(value))
        try:
            return parse_size(first), parse_size(last)
        except KuwindaError:
            raise ValueError from None


class Levels(ValueType):
    """The first puzzle's level and the last one's."""

    name = "levels"
    choices = ("1..5", "1..3", "3..5", "1", "2", "3", "4", "5")
    expected = Message("a level from 1 to 5, or a rising range like 1..5")

    def check(self, value: Any) -> tuple[int, int]:
        level = RECIPE["level"].type
        if isinstance(value, str):
            ends = [*map(level.parse, split_range(re.sub("[–-]", "..", value)))]
        else:
            ends = [*value[:1], *value[-1:]] if isinstance(value, range) else [value]
        if not ends or level.check(ends[0]) > level.check(ends[-1]):
            raise ValueError
        return int(ends[0]), int(ends[-1])


class OptionalText(Text):
    """A page's own words, or true for the usual ones."""

    name = "switch"

    def __init__(self) -> None:
        super().__init__(2000)

    def parse(self, text: str) -> str | bool:
        return {"true": True, "false": False}.get(text.lower(), text)

    def check(self, value: Any) -> Any:
        return value if isinstance(value, bool) else super().check(value)


def as_list(option: Option) -> Option:
    return option._replace(type=ListOf(option.type), default=None)


LEVEL = RECIPE["level"]._replace(
    type=Levels(), help="Designed puzzles, like 1..5 to climb from easy to hard."
)
SIZE = Option("size", Sizes(), "One size, or a range like 10x12..35x45; by the level unless given.")

# What a section of a plan may set for itself.
SECTION_ONLY = option_table(
    as_list(LEVEL),
    Option(
        "count",
        Integer(1, PUZZLES.most),
        "How many puzzles; 20, or one for each word, unless given.",
    ),
    as_list(SIZE),
    Option("per_page", IntChoice(1, 2, 4, 6), "Puzzles to a page.", 1),
    Option(
        "difficulty",
        Choice(*GRADES),
        "With no level, pick each puzzle from many of its size.",
        conflicts=DESIGNED,
    ),
    Option("name_line", Switch(), "Add a line for a name and a date.", False),
)
PUZZLE_LOOK = tuple(name for name in FORMATS["pdf"].options if name not in (*PAGE, "language"))
SECTION = option_table(
    *SECTION_ONLY.values(),
    RECIPE["seed"],
    *(as_list(row) for row in RECIPE.values() if row.name not in ("seed", "level")),
    as_list(ENDS["ends_rule"]),
    *(as_list(LOOK[name]) for name in PUZZLE_LOOK),
)

BOOK_WIDE_ONLY = option_table(
    Option("answers", Choice("back", "separate", "none"), "Where the answer key goes.", "back"),
    *grouped(
        Group.BOOK,
        Option(
            "answers_per_page",
            IntChoice(1, 2, 4, 6, 9, 12),
            "As many as stay legible unless given.",
        ),
        Option("subtitle", Text(300), "A line under the title."),
        Option("author", Text(200), "The name on the title page and the cover."),
        Option("title_page", Switch(), "Begin with a title page, as is usual, or not.", True),
        Option(
            "copyright", OptionalText(), "A copyright page: its words, or true for the usual ones."
        ),
        Option("instructions", OptionalText(), "A page on how to play: its words, or true."),
        Option(
            "section_openers", Switch(), "Give each section with a title a page of its own.", True
        ),
        Option("ids", Switch(), "Print each puzzle's ID, as is usual, or not.", True),
        Option("binding", Switch(), "Follow the rules for print on demand, in black ink.", False),
        Option("blurb", Text(1500), "Words for the back of the cover."),
        Option(
            "paper",
            Choice(*SPINES),
            "What the pages are printed on, for the cover's spine.",
            "white",
        ),
    ),
)
BOOK_WIDE = option_table(*BOOK_WIDE_ONLY.values(), *(LOOK[name] for name in (*PAGE, "language")))

BOOK_ONLY = {**SECTION_ONLY, **BOOK_WIDE_ONLY}
BOOK = {**SECTION_ONLY, **BOOK_WIDE, **SECTION}
