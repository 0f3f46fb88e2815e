"""IDs: a recipe, its ends and any activity as one word, like `30x20-7-ghex-e0_4_19_11-keys_2`."""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import KuwindaError
from ..grids import Cell
from ..messages import quoted
from .options import ACTIVITIES, RECIPE
from .schema import OptionTable, non_defaults
from .values import parse_size


def write_id(size: str, seed: int, options: Mapping[str, Any]) -> str | None:
    """A recipe's ID, or None if an option has a value that no ID can hold, such as a file."""
    parts = write_parts(RECIPE, {**options, "seed": None})
    return None if parts is None else f"{size}-{seed}{parts}"


def write_parts(table: OptionTable, values: Mapping[str, Any]) -> str | None:
    """The parts of an ID for a table's options that are set, each after its hyphen."""
    parts = ""
    for name, value in non_defaults(table, values).items():
        if (text := table[name].type.to_id(value)) is None:
            return None
        parts += f"-{table[name].prefix}{text}"
    return parts


def write_ends(ends: tuple[Cell, Cell]) -> str:
    return "-e" + "_".join(str(number) for cell in ends for number in cell)


def _tidy(text: str) -> str:
    """Drop an ID's spaces and capitals. One copied from print may be broken over lines."""
    return "".join(text.lower().split())


def looks_like_id(text: str) -> bool:
    return re.fullmatch(r"\d+(x\d+)?-\d+(-[a-z]\w*)*", _tidy(text), re.ASCII) is not None


def read_id(text: object) -> tuple[dict[str, Any], tuple[Cell, Cell] | None]:
    """Parse an ID into the arguments for `generate`, and the ends."""
    if not isinstance(text, str) or not looks_like_id(text):
        raise KuwindaError(
            "{value} is not a maze ID; one looks like 30x20-7", "id", value=quoted(text)
        )
    size, seed, *parts = _tidy(text).split("-")
    options = *RECIPE.values(), *ACTIVITIES.values()
    unread = {option.prefix: option for option in options if option.name != "seed"}
    width, height = parse_size(size)
    arguments: dict[str, Any] = {
        "width": width,
        "height": height,
        "seed": RECIPE["seed"].parse(seed),
    }
    ends = None
    for part in parts:
        try:
            if re.match(r"e\d", part) and not ends:
                start_row, start_column, finish_row, finish_column = map(int, part[1:].split("_"))
                ends = (start_row, start_column), (finish_row, finish_column)
                continue
            part += "_" * (f"{part}_" in unread)  # which is easily missed at the end of a switch
            prefix = part[: part.rfind("_") + 1] or part[0]
            option = unread.pop(prefix)
            arguments[option.name] = option.check(option.type.from_id(part.removeprefix(prefix)))
        except (KeyError, ValueError):
            raise KuwindaError(
                "the ID's part {part} is mistyped or from a newer version of Kuwinda",
                "id",
                part=quoted(part),
            ) from None
    return arguments, ends
