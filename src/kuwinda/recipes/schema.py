"""`Option`, a row in a table of options, and the functions that check values against a table."""

from collections import namedtuple
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from ..errors import KuwindaError
from ..messages import Message, Name, or_list, quoted
from ..spelling import UnknownName, did_you_mean
from .needs import Need
from .values import ValueType


class Group(StrEnum):
    """The headings of `--help-all` and of docstrings, in their order."""

    COMMON = "Common options"
    BOOK = "Front pages, answers and cover"
    READING = "Reading a file"
    SHAPE = "Shapes and words"
    ENDS = "Start and finish"
    LOOK = "Look"
    ACTIVITIES = "Activities"
    PAPER = "Paper, for PDF"
    SIZES = "Sizes and colours"
    HIDDEN = "Hidden pictures"
    TEXTURE = "Texture and algorithm"
    HUNTING = "Hunting rules"
    GAMES = "Game maps, solids and text"


class Option(NamedTuple):
    """One option. Python's checks, the command's flag and the page's control come from this row."""

    name: str
    type: ValueType
    help: str
    default: Any = None
    group: Group = Group.COMMON
    needs: tuple[Need, ...] = ()  # what it asks of the other options
    needs_ends: bool = False  # setting it gives the maze a start and a finish

    # For what is stored.
    letter: str = ""  # begins its part of an ID. Stored IDs depend on these; new rows have none
    shapes_cells: bool = False  # it only decides which cells exist or are in a figure
    manifest_version: int = 1  # the first version of a data set's manifest that can hold it

    # For the web page.
    cost: int = 1  # how many times slower it makes a cell; slow requests go to a worker process
    replaces: tuple[str, ...] = ()  # earlier choices that this one overrides there
    hides_cells: bool = False  # the page leaves it off while cells are painted

    @property
    def prefix(self) -> str:
        """What the option's part of an ID begins with, as in `ghex` or `level_5`."""
        return self.letter or f"{self.name}_"

    def check(self, value: Any, called: str = "") -> Any:
        """Check a value, and return it in its plain form. None stands for the default.

        `called` is the argument's name, where that is not the option's.
        """
        if value is None:
            value = self.default
        try:
            return None if value is None else self.type.check(value)
        except (TypeError, ValueError, OverflowError) as error:
            raise self._refusal(error, value, called) from None

    def parse(self, text: str) -> Any:
        """The Python value that typed text stands for, known to pass `check`."""
        try:
            value = self.type.parse(text)
            self.type.check(value)
        except (TypeError, ValueError, OverflowError) as error:
            raise self._refusal(error, text) from None
        return value

    def _refusal(self, error: Exception, value: Any, called: str = "") -> KuwindaError:
        if self.type.explains and isinstance(error, KuwindaError):
            return error
        advice = None
        if isinstance(error, UnknownName):  # which also tells the one at fault in a list
            value, advice = error.word, error.advice(self.name)
        message = Message(
            "{name} must be {expected}, not {value}",
            name=Name(called or self.name),
            expected=self.type.expected,
            value=quoted(value),
        )
        return KuwindaError(message.advising(advice) if advice else message, self.name)


OptionTable = Mapping[str, Option]


def option_table(*options: Option) -> OptionTable:
    return {option.name: option for option in options}


def without(options: OptionTable, *names: str) -> OptionTable:
    return {name: option for name, option in options.items() if name not in names}


def record(name: str, options: OptionTable, module: str) -> Any:
    """Make a named tuple for a table's checked values. `typed.py` has its types.

    Each field has its row's default, so a pickle from before the last row was added still opens.
    """
    defaults = [option.check(None) for option in options.values()]
    return namedtuple(name, options, defaults=defaults, module=module)


def no_such_option(name: str, options: Collection[str]) -> KuwindaError:
    advice = did_you_mean(name, options) or Message("try {known}", known=or_list(options))
    return KuwindaError(
        Message("there is no option {name}", name=quoted(name)).advising(advice), name
    )


def check_options(options: OptionTable, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option in the table, with the given values checked and defaults for the rest."""
    for name in given:
        if name not in options:
            raise no_such_option(name, options)
    return {name: option.check(given.get(name)) for name, option in options.items()}


def non_defaults(options: OptionTable, values: Mapping[str, Any]) -> dict[str, Any]:
    """The checked values that are not their options' defaults, in the table's order."""
    pairs = ((option, values.get(name)) for name, option in options.items())
    return {
        option.name: value
        for option, value in pairs
        if value is not None and (option.default is None or value != option.default)
    }


def unmet_needs(options: OptionTable, values: Mapping[str, Any]) -> dict[str, Message]:
    """The options that are set but cannot be had, each with the reason. Nothing else decides."""
    chosen = non_defaults(options, values)
    # A number that is left at its default, such as no weave or one floor, rules nothing out.
    unset = (name for name in options.keys() - chosen if not isinstance(values.get(name), str))
    values = {**values, **dict.fromkeys(unset)}
    refusals = (
        (name, need.refusal(name, values))
        for name in chosen
        for need in reversed(options[name].needs)
    )
    return {name: reason for name, reason in refusals if reason}


def check_needs(options: OptionTable, values: Mapping[str, Any]) -> None:
    for name, reason in unmet_needs(options, values).items():
        raise KuwindaError(reason, name)


def grouped(group: Group, *options: Option) -> list[Option]:
    return [option._replace(group=group) for option in options]


def also_needing(need: Need, options: OptionTable, but: Collection[str] = ()) -> OptionTable:
    """A table whose rows have one more need, which is the first to be told."""
    return {
        name: row if name in but else row._replace(needs=(need, *row.needs))
        for name, row in options.items()
    }


def options_in(options: OptionTable, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given values that belong to this table."""
    return {name: value for name, value in given.items() if name in options and value is not None}
