"""Turns tables of options into flags."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from ..errors import KuwindaError
from ..messages import Name
from ..recipes.ids import looks_like_id
from ..recipes.recipe import unstated_width
from ..recipes.schema import Option, OptionTable
from ..recipes.values import Choice, IntChoice, Switch, Text, ValueType, parse_size
from .help import Flag
from .help import GroupedCommand as GroupedCommand

Command = TypeVar("Command", bound=Callable[..., Any])

PHOTO_NAME = re.compile(r"\.(jpe?g|png|webp|heic)$", re.IGNORECASE)


class SizedCommand(GroupedCommand):
    """A command that explains a size given as a flag, or like -5x3, which click takes for one."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))
        except click.NoSuchOption as error:
            if re.match(r"-\d", error.option_name):
                parse_size(next(arg for arg in args if arg.startswith(error.option_name)))
            if error.option_name in ("--size", "--width", "--height"):
                ctx.fail(f"the size needs no flag, as in: {ctx.command_path} 30x20")
            raise


def _metavar(value_type: ValueType) -> str:
    if isinstance(value_type, Choice | IntChoice):
        return "|".join(value_type.choices)
    return "TEXT" if isinstance(value_type, Text) else value_type.name.upper()


def _flag(option: Option, negatable: bool) -> Callable[[Command], Command]:
    name = option.name.replace("_", "-")
    add_flag = partial(click.option, cls=Flag, group=option.group)
    if isinstance(getattr(option.type, "item", option.type), Switch):
        spelling = f"--{name}/--no-{name}" if option.default or negatable else f"--{name}"
        return add_flag(spelling, is_flag=True, default=None, help=option.help)
    if item := getattr(option.type, "item", None):  # of a list, which grows as the flag is repeated
        return add_flag(
            f"--{name}",
            metavar=_metavar(item),
            help=option.help,
            multiple=True,
            callback=lambda _context, _flag, texts: (
                [value for text in texts for value in option.parse(text)] or None
            ),
        )

    def parse_once(_context: object, _flag: object, texts: tuple[str, ...]) -> Any:
        if len({*texts}) > 1:
            raise KuwindaError(
                "{name} takes one value, and was given {count}; keep one",
                option.name,
                name=Name(option.name),
                count=len(texts),
            )
        return option.parse(texts[0]) if texts else None

    shows_default = (
        option.default
        and isinstance(option.default, str | int)
        and "unless given" not in option.help
    )
    return add_flag(
        f"--{name}",
        metavar=_metavar(option.type),
        help=f"{option.help}  [default: {option.default}]" if shows_default else option.help,
        multiple=True,
        callback=parse_once,
    )


def flags(*tables: OptionTable, negatable: bool = False) -> Callable[[Command], Command]:
    """Give a command a flag for each option. One that is not given arrives as None.

    With `negatable`, any switch can also be turned off, as it must be to override a plan.
    """

    def add(command: Command) -> Command:
        for option in reversed([option for table in tables for option in table.values()]):
            command = _flag(option, negatable)(command)
        return command

    return add


def refuse_id(size: str | None) -> None:
    if size and looks_like_id(size):
        raise KuwindaError("{id} is an ID, not a size; try: kuwinda draw {id}", id=size)


def read_size(size: str | None, given: dict[str, Any]) -> tuple[int | None, int | None]:
    """Parse the SIZE argument. Without one, a mask decides the size, or else it is the default."""
    if size is not None:
        refuse_id(size)
        if PHOTO_NAME.search(size):
            raise KuwindaError("{file} is not a size; for a photo, try: --photo {file}", file=size)
        return parse_size(size)
    return unstated_width(given), None
