"""Makes a book into a class set, in which each pupil has every section to themselves.

Nothing here depends on a pupil's place in the list, so adding one changes no other's sheet.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import KuwindaError, warn
from ..fonts import face_for, missing_character
from ..languages import words
from ..masks.shapes import BuiltIn
from ..messages import Message
from ..recipes.lists import ListOf
from ..recipes.schema import Option
from ..recipes.values import ValueType
from ..system.files import FilePath, expand_path, read_bytes
from .class_list import Pupil, read_class_list
from .groups import for_group
from .options import LEVEL, SECTION, SectionOptions, make_section_options, overridden
from .plans import SectionPlan, group_key, locate_errors, resolve_paths

# IDs are off because an ID spells out its maze's level.
CLASS_DEFAULTS = {"title_page": False, "section_openers": False, "show_level": False, "ids": False}
NAME_FIELD = re.compile(r"\{ ?(?:name|first ?name|jina) ?\}", re.IGNORECASE)
BLANK = "_" * 8  # in a caption, for a name that cannot be printed
TAKES_A_NAME = ("caption", "scene_title", "trail", "mask_text")


class ListInFolder(ListOf):
    """An option's list of values, in which a file's name is relative to a folder."""

    def __init__(self, option: Option, item: ValueType, folder: Path) -> None:
        super().__init__(item)
        self.option, self.folder = option, folder

    def parse(self, text: str) -> list[Any]:
        return [*resolve_paths(super().parse(text), self.option, self.folder)]


def read_pupils(path: FilePath) -> list[Pupil]:
    """Read a class list from a file. The files that it names are relative to its folder."""
    lists = {
        name: option._replace(type=ListInFolder(option, option.type.item, expand_path(path).parent))
        for name, option in SECTION.items()
        if isinstance(option.type, ListOf)
    }
    data = read_bytes(path, "pupils")
    return read_class_list(data, Message("{file}", file=path), {**SECTION, **lists})


def plans_for_class(plans: Sequence[SectionPlan], pupils: Sequence[Pupil]) -> Iterator[SectionPlan]:
    """Yield each section once for each pupil, with that pupil's options, name and seed."""
    for section in plans:
        with locate_errors(section.place):
            # So that no pupil is blamed for the book's mistake. What suits a worksheet comes later.
            make_section_options({k: v for k, v in section.given.items() if k != "practice"})
        seen = Counter[str]()
        for pupil in pupils:
            plan = for_group(section, pupil.group)
            identity = json.dumps([pupil.listed_name, pupil.cells], sort_keys=True)
            seen[identity] += 1
            is_shared = pupil.options.get("same_sheet", plan.given.get("same_sheet"))
            owner = group_key(pupil.group) if is_shared else f"{seen[identity]} {identity}"
            digest = hashlib.sha256(f"{plan.given['seed']} {owner}".encode()).digest()
            seeded = {**plan.given, "seed": int.from_bytes(digest[:8]), "name_line": True}
            given = overridden(seeded, pupil.options)
            for name in given.keys() & TAKES_A_NAME:
                if pupil.name or name in ("caption", "scene_title"):
                    given[name] = _with_name(name, given[name], pupil.short_name)
                elif NAME_FIELD.search(str(given[name])):  # there is no name to spell
                    del given[name]
            if "mask_text" in plan.given.keys() - given.keys() and "islands" not in pupil.options:
                given.pop("islands", None)  # which was chosen for a word's letters
            own = frozenset() if "practice" in pupil.options else plan.own
            yield plan._replace(given=given, pupil=pupil, own=own)


def with_title_in_scenes(
    given: Mapping[str, Any], plans: Sequence[SectionPlan], pupils: Sequence[Pupil]
) -> tuple[Mapping[str, Any], Sequence[SectionPlan]]:
    """Move a title that has `{name}` from the book to each pupil's scenes."""
    title = str(given.get("title"))
    sources = [values for plan in plans for values in (plan.given, *plan.groups.values())]
    sources += (pupil.options for pupil in pupils)
    if not (NAME_FIELD.search(title) and any(values.get("scene") for values in sources)):
        return given, plans
    titled = [plan._replace(given={"scene_title": title, **plan.given}) for plan in plans]
    return {**given, "title": None}, titled


def _with_name(option: str, value: Any, name: str) -> Any:
    if isinstance(value, list | tuple):
        return [_with_name(option, each, name) for each in value]
    if not (isinstance(value, str) and NAME_FIELD.search(value)):
        return value
    is_spelt = option == "trail" and NAME_FIELD.fullmatch(value.strip())  # and so is one word
    text = NAME_FIELD.sub(lambda _: name.replace(" ", "") if is_spelt else name, value)
    return BuiltIn(text)  # so that no pupil's name is taken for a file's


def printable(pupil: Pupil, font: str | None) -> Pupil:
    """Leave a pupil's name blank if the font lacks one of its letters."""
    if not missing_character(face_for(pupil.name, font, bold=True), pupil.name, "font"):
        return pupil
    warn(
        "{source}, row {row}: the font cannot print {name}, so that sheet's name is left blank; "
        "set `font` to a font that can",
        source=pupil.row.table.source,
        row=pupil.row.number,
        name=pupil.name,
    )
    return pupil._replace(name="", short_name=BLANK)


def name_in_key(pupil: Pupil, language: str) -> str:
    """What the answer key calls a pupil. Their row is added where the name alone will not do."""
    row = words(language)["book.row"].format(row=pupil.row.number)
    if not pupil.name:
        return row.capitalize()
    return f"{pupil.name} ({row})" if pupil.has_namesake else pupil.name


def sharers_in_key(pupils: Sequence[Pupil], language: str) -> str:
    """What the key calls pupils who share a sheet: their group, unless it is their own variant."""
    if all(pupil.options for pupil in pupils):
        return ", ".join(pupil.short_name for pupil in pupils)
    return pupils[0].group or words(language)["book.class"]


def dealt(options: SectionOptions, count: int) -> SectionOptions:
    """Start lists that are longer than a pupil's `count` at a place that the pupil's seed picks.

    So a class sees all of their values, and lists of one length stay in step.
    """
    if max(options.varying.values(), default=0) <= count:
        return options

    def turned(values: list[Any]) -> list[Any]:
        first = options.seed % len(values)
        return values[first:] + values[:first]

    return replace(
        options,
        ends_rule=options.ends_rule and turned(options.ends_rule),
        recipe_lists={name: turned(values) for name, values in options.recipe_lists.items()},
        look_lists={name: turned(values) for name, values in options.look_lists.items()},
    )


def warn_of_one_level(options: SectionOptions, count: int) -> None:
    """Warn if a range of levels has only one puzzle to climb through."""
    first, last = LEVEL.check((options.level or [1])[0])
    if count == 1 and first < last:
        warn(
            "each pupil has one puzzle, so it is at level {level}; "
            "choose one `level`, or give the list a Level column",
            level=first,
        )


def meant_for_others(plan: SectionPlan, options: SectionOptions) -> Collection[str]:
    """The book's options that may do nothing for a pupil, since other pupils may differ."""
    if not (pupil := plan.pupil):
        return ()
    may_differ = options.varying or plan.groups or pupil.row.columns.keys() & SECTION.keys()
    return SECTION.keys() - pupil.options.keys() if may_differ else ()


@contextmanager
def locate_pupil(pupil: Pupil | None) -> Iterator[None]:
    """Say whose row a mistake may be due to, and which column if it is in a cell."""
    try:
        yield
    except KuwindaError as error:
        if pupil is None:
            raise
        row, option = pupil.row, error.option or ""
        if option in pupil.options:
            raise row.error(error.message, row.columns[option]) from None
        if option == "pupils":
            raise row.error(error.message, row.name_column) from None
        if pupil.options or option in TAKES_A_NAME:
            raise row.error(error.message, None) from None
        raise
