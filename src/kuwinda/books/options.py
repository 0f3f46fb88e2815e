"""A book's options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..errors import KuwindaError
from ..formats import FORMATS, PAGE
from ..limits import PUZZLES
from ..masks.shapes import BuiltIn
from ..masks.subjects import SUBJECTS
from ..messages import Message
from ..recipes.lists import ListOf
from ..recipes.maze_needs import DESIGNS, PATTERNS
from ..recipes.needs import Need
from ..recipes.options import ENDS, LOOK, RECIPE
from ..recipes.picture_values import Artwork, MaskText
from ..recipes.schema import (
    Group,
    Option,
    check_needs,
    check_options,
    grouped,
    option_table,
    record,
)
from ..recipes.values import (
    Choice,
    File,
    IntChoice,
    Integer,
    Switch,
    Text,
    ValueType,
    parse_size,
    split_range,
)
from ..spelling import UnknownName

# Inches a page, by the guides to KDP. Standard colour is on white paper.
SPINES = {"white": 0.002252, "cream": 0.0025, "premium": 0.002347}
GRADES = ("easy", "medium", "hard")
Size = tuple[int, int | None]


class SizeRange(ValueType):
    """The type of `size`: a range from the first puzzle's size to the last one's."""

    annotation = "int | str | tuple[int, int]"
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
    """The type of `level`: a range from the first puzzle's level to the last one's."""

    name = "levels"
    annotation = "int | str | range"
    choices = ("1..5", "1..6", "1..4", "1..3", "3..5", "1", "2", "3", "4", "5", "6")
    expected = Message("a level from 1 to 6, or a rising range like 1..5")

    def check(self, value: Any) -> tuple[int, int]:
        level = RECIPE["level"].type
        if isinstance(value, str):
            ends = [*map(level.parse, split_range(re.sub("[–-]", "..", value)))]
        else:
            ends = [*value[:1], *value[-1:]] if isinstance(value, range) else [value]
        if not ends or level.check(ends[0]) > level.check(ends[-1]):
            raise ValueError
        return int(ends[0]), int(ends[-1])


class Pictures(Artwork):
    """The type of `picture`, where a subject stands for all its pictures and "none" for none."""

    unknown = UnknownName

    def check(self, value: Any) -> Any:
        is_word = isinstance(value, str) and (value.lower() in SUBJECTS or value == "none")
        return value if is_word else super().check(value)


class OptionalText(Text):
    """The type of an optional page: its own words, true for the usual ones, or false for none."""

    name = "switch"
    annotation = "str | bool"

    def __init__(self) -> None:
        super().__init__(2000)

    def parse(self, text: str) -> str | bool:
        return {"true": True, "false": False}.get(text.lower(), text)

    def check(self, value: Any) -> Any:
        return value if isinstance(value, bool) else super().check(value)


class PuzzleNumbers(ValueType):
    """The type of `swap`: the numbers of some of a book's puzzles."""

    name = "text"
    annotation = "int | str | Sequence[int]"
    expected = Message("puzzles' numbers, like 7 or 7,12")

    def check(self, value: Any) -> tuple[int, ...]:
        number = Integer(1, PUZZLES.most)
        if isinstance(value, str):
            value = [*map(number.parse, value.replace(",", " ").split())]
        return tuple(map(number.check, value if isinstance(value, list | tuple) else [value]))


def as_list(option: Option) -> Option:
    """The same option, taking a list whose values go to one puzzle after another."""
    return option._replace(type=ListOf(option.type), default=None)


LEVEL = RECIPE["level"]._replace(
    type=Levels(), help="Designed puzzles, like 1..6 to climb from easy to hardest."
)
PICTURE = RECIPE["picture"]._replace(
    type=Pictures(), help="Pictures in colour to fill: names, subjects such as farm, or files."
)
SIZE = Option(
    "size", SizeRange(), "One size, or a range like 10x12..35x45; by the level unless given."
)

SCENE_TITLE = Option(
    "scene_title", Text(300), "The title in a scene's sky, in place of its own.", group=Group.LOOK
)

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
        needs=(Need.none_of(*DESIGNS, *PATTERNS, "logic"),),
    ),
    Option("name_line", Switch(), "Add a line for a name and a date.", False),
    Option("same_sheet", Switch(), "Give each group of pupils, or the class, one sheet.", False),
)
PAGE_LOOK = (*PAGE, "language")  # the rows of `LOOK` that are the same on every page

# The options that may be lists, whose values go to one puzzle after another.
PUZZLE_LOOK = tuple(name for name in FORMATS["pdf"].options if name not in PAGE_LOOK)
PUZZLE_RECIPE = tuple(name for name in RECIPE if name != "seed" and name not in SECTION_ONLY)

SECTION = option_table(
    *SECTION_ONLY.values(),
    RECIPE["seed"],
    *(as_list(RECIPE[name]) for name in PUZZLE_RECIPE),
    as_list(PICTURE),
    as_list(ENDS["ends_rule"]),
    *(as_list(LOOK[name]) for name in PUZZLE_LOOK),
    as_list(SCENE_TITLE),
)

# What is set once for the whole book.
BOOK_WIDE_ONLY = option_table(
    Option("pupils", File(), "A class list, as CSV or .xlsx: each pupil gets a sheet."),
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
        Option("belongs_to", Switch(), "Add a page that says: This book belongs to.", False),
        Option("certificate", Switch(), "Add a certificate after the last puzzle.", False),
        Option("swap", PuzzleNumbers(), "Puzzles to replace with others, like 7,12."),
        Option(
            "section_openers", Switch(), "Give each section with a title a page of its own.", True
        ),
        Option("ids", Switch(), "Print each puzzle's ID, as is usual, or not.", True),
        Option("show_level", Switch(), "Print each puzzle's level, as is usual, or not.", True),
        Option("blurb", Text(1500), "Words for the back of the cover."),
        Option("cover_art", File(), "Your own picture for the front of the cover."),
        Option("cover_maze", Integer(1, PUZZLES.most), "The number of the puzzle on the cover."),
    ),
    *grouped(
        Group.PAPER,
        Option(
            "binding",
            Switch(),
            "Follow the rules for print on demand. Only pictures keep their colours.",
            False,
        ),
        Option("bleed", Switch(), "Run scenes off the page, which grows to be trimmed.", False),
        Option(
            "paper",
            Choice(*SPINES),
            "What the pages are printed on, for the cover's spine. Premium is for colour.",
            "white",
        ),
    ),
)
BOOK_WIDE = option_table(*BOOK_WIDE_ONLY.values(), *(LOOK[name] for name in PAGE_LOOK))

BOOK_ONLY = {**SECTION_ONLY, **BOOK_WIDE_ONLY}
BOOK = {**SECTION_ONLY, **BOOK_WIDE, **SECTION}

# A book always has a seed by the time that its options are checked.
BOOK_SETTINGS = option_table(RECIPE["seed"]._replace(default=0), *BOOK_WIDE_ONLY.values())
if TYPE_CHECKING:
    from ..recipes.typed import BookOptions as BookOptions
else:
    BookOptions = record("BookOptions", BOOK_SETTINGS, __name__)


@dataclass(frozen=True)
class SectionOptions:
    """The checked value of each row of `SECTION`.

    The rows of a maze and of its look are kept by name, so that a new one needs no field here.
    Each puzzle's values from those lists become its own `RecipeOptions` and `Look`.
    """

    level: list[Any] | None  # ranges, as `LEVEL` takes them
    count: int | None
    size: list[Any] | None  # ranges, as `SIZE` takes them
    per_page: int
    difficulty: str | None
    name_line: bool
    same_sheet: bool
    seed: int
    ends_rule: list[str] | None
    recipe_lists: Mapping[str, list[Any]]  # the rows of `PUZZLE_RECIPE` that were given
    look_lists: Mapping[str, list[Any]]  # the rows of `PUZZLE_LOOK` that were given, and any title

    @property
    def varying(self) -> dict[str, int]:
        """How many values each option has, for the options that have several."""
        values = {**vars(self), **self.recipe_lists, **self.look_lists}
        return {name: len(v) for name, v in values.items() if isinstance(v, list) and len(v) > 1}

    @property
    def word_count(self) -> int:
        """The length of the longest list of words to make mazes of, or 0 for one word or none."""
        words = (name for name in PUZZLE_RECIPE if isinstance(RECIPE[name].type, MaskText))
        return max(self.varying.get(name, 0) for name in words)


def make_book_options(given: Mapping[str, Any]) -> BookOptions:
    """Check every option of a book, and return those that no section can change."""
    values = check_options(BOOK, given)
    if given.get("ids") is None:  # an ID spells out its level
        values["ids"] = values["show_level"]
    return BookOptions(**{name: values[name] for name in BOOK_SETTINGS})


def overridden(given: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """A section's options with other values put over them, and without any that those replace."""
    replaced = {other for name in values for other in SECTION[name].replaces}
    return {name: value for name, value in given.items() if name not in replaced} | {**values}


def _pictures_of(value: Any) -> list[Any]:
    """The pictures of a subject, or else the one value."""
    return [*map(BuiltIn, SUBJECTS.get(str(value).lower(), ()))] or [value]


def make_section_options(given: Mapping[str, Any]) -> SectionOptions:
    """Check a section's options, each alone and against the others."""
    values = check_options(SECTION, given)
    check_needs(SECTION_ONLY, values)
    values["picture"] = [each for one in values["picture"] or () for each in _pictures_of(one)]
    recipe_lists, look_lists = (
        {name: value for name in names if (value := values.pop(name))}
        for names in (PUZZLE_RECIPE, (*PUZZLE_LOOK, SCENE_TITLE.name))
    )
    return SectionOptions(**values, recipe_lists=recipe_lists, look_lists=look_lists)
