"""A book's plan: a TOML file whose keys are options, with a table for each section."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import KuwindaError
from ..limits import PLAN_BYTES, PLAN_DEPTH
from ..masks.emoji import ICONS
from ..masks.file_types import PNG_ADDRESS
from ..masks.shapes import GEOMETRIC, BuiltIn, is_built_in
from ..masks.subjects import PICTURES
from ..messages import Message, quoted
from ..recipes.picture_values import Artwork, Icon, MaskSource, is_emoji
from ..recipes.practice import PracticeValue, named_file
from ..recipes.quizzes import QuizValue
from ..recipes.schema import Option, OptionTable, option_table
from ..recipes.trails import TrailValue, is_table_file
from ..recipes.values import File, Text
from ..spelling import did_you_mean
from ..system.files import FilePath, decode, expand_path, read_bytes
from .class_list import Pupil
from .options import BOOK, SECTION

HEADING = option_table(
    Option("title", Text(300), "The section's name."),
    Option("description", Text(1000), "Words for the page that opens it."),
)

STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?|'''
    r"""'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)
TABLE_SUFFIXES = ".csv", ".tsv", ".xlsx"


class SectionPlan(NamedTuple):
    """A section as it was planned."""

    given: dict[str, Any]
    title: str = ""
    description: str = ""
    place: Message | None = None  # in the plan, for messages
    pupil: Pupil | None = None  # whose copy of the section this is
    groups: Mapping[str, Mapping[str, Any]] = {}  # what each has in place of `given`, by its key
    own: frozenset[str] = frozenset()  # the options that were given for it, and not the whole book


def group_key(name: str) -> str:
    """A group's name as it is matched, whatever its case and spacing."""
    return " ".join(re.sub(r"(?<=\d)\.0$|[_-]", " ", name).casefold().split())


def read_plan(path: FilePath) -> tuple[dict[str, Any], list[SectionPlan]]:
    """Read a plan's options for the whole book, and its sections. With none, it is one section."""
    import tomllib

    if expand_path(path).suffix.lower() in TABLE_SUFFIXES:
        raise KuwindaError(
            "{file} is a table, not a plan; give a class list as `pupils`", "plan", file=path
        )
    data = read_bytes(path, "plan")
    PLAN_BYTES.check(len(data), "plan")
    text = _normalized(decode(data))
    PLAN_DEPTH.check(_depth(text), "plan", Message("put text in straight quotes"))
    try:
        plan = tomllib.loads(text)
    except ValueError as error:
        raise KuwindaError(
            "{file} is not valid TOML: {reason}; "
            "put text in straight quotes, and write a path with /",
            "plan",
            file=path,
            reason=str(error),
        ) from None
    if not plan:
        raise KuwindaError("{file} is empty", "plan", file=path)
    folder, sections = expand_path(path).parent, plan.pop("section", [{}])
    sections = [sections] if isinstance(sections, dict) else sections  # one, in single brackets
    whole_file = Message("{file}", file=path)
    with locate_errors(whole_file):
        if not (
            isinstance(sections, list)
            and sections
            and all(isinstance(each, dict) for each in sections)
        ):
            raise KuwindaError("each section must begin with a line [[section]]", "plan")
        book_groups = _groups(plan.pop("group", {}), folder)
        given = _checked(plan, BOOK, folder)
    section_plans = []
    for number, section in enumerate(sections, 1):
        name = f" ({section['title']})" if "title" in section else ""
        place = (
            Message("{file}, section {number}{name}", file=path, number=number, name=name)
            if section
            else whole_file
        )
        with locate_errors(place):
            groups = _groups(section.pop("group", {}), folder)
            own = _checked(section, {**SECTION, **HEADING}, folder)
        title, description = (HEADING[key].check(own.pop(key, "")) for key in HEADING)
        for group, values in book_groups.items():
            kept = {key: value for key, value in values.items() if key not in own}
            groups[group] = kept | groups.get(group, {})
        section_plans.append(
            SectionPlan(own, title, description, place, groups=groups, own=frozenset(own))
        )
    return given, section_plans


def _groups(tables: Any, folder: Path) -> dict[str, dict[str, Any]]:
    """Check the values that a section, or the whole book, gives to each group."""
    if not (isinstance(tables, dict) and all(isinstance(each, dict) for each in tables.values())):
        raise KuwindaError(
            "each group must begin with a line such as [section.group.red], below its section",
            "plan",
        )
    groups: dict[str, dict[str, Any]] = {}
    for name, entries in tables.items():
        with locate_errors(Message("group {group}", group=quoted(name))):
            for key in sorted(HEADING.keys() & entries):
                raise KuwindaError(
                    "{key} is the same for every group; put it above the groups", key, key=key
                )
            groups.setdefault(group_key(name), {}).update(_checked(entries, SECTION, folder))
    return groups


def _normalized(text: str) -> str:
    """Give text plain line ends, and plain spaces round keys that were copied from a web page."""
    text = re.sub(r"\r\n?", "\n", text)
    return re.sub(r"(?m)^[\w \xa0-]+=[ \xa0]*", lambda key: key[0].replace("\xa0", " "), text)


def _depth(text: str) -> int:
    """How deep TOML's dotted keys or brackets go. `tomllib` takes the square of that in memory."""
    deepest = dots = brackets = 0
    for mark in re.findall(r"[][{}.,=\n]", STRINGS_AND_COMMENTS.sub("", text)):
        dots = dots + 1 if mark == "." else 0
        brackets = max(0, brackets + (mark in "[{") - (mark in "]}"))
        deepest = max(deepest, dots, brackets)
    return deepest


@contextmanager
def locate_errors(place: Message | None) -> Iterator[None]:
    """Say where in the plan a mistake is. It is worded now, since it names keys and not flags."""
    try:
        yield
    except KuwindaError as error:
        if place is None:
            raise
        key = f"{error.option}: " if error.option and error.option not in f"plan {error}" else ""
        raise KuwindaError(
            "{place}: {key}{reason}", error.option, place=place, key=key, reason=str(error)
        ) from None


def _checked(entries: Mapping[str, Any], options: OptionTable, folder: Path) -> dict[str, Any]:
    given = {}
    for key, value in entries.items():
        name = key.replace("-", "_")
        if name not in options:
            raise _no_such_key(name, options)
        if isinstance(value, str) and options[name].type.name in ("number", "share"):
            value = options[name].parse(value)  # a number in quotes
        given[name] = resolve_paths(value, options[name], folder)
        item = getattr(options[name].type, "item", options[name].type)
        is_texts = isinstance(value, list) and all(isinstance(v, str) for v in value)
        for each in given[name] if is_texts and not item.is_one(value) else ():
            options[name].check(each)  # so that the one at fault is named
        options[name].check(given[name])
    return given


def _no_such_key(key: str, options: OptionTable) -> KuwindaError:
    if key in ("cover", "output"):
        return KuwindaError("{key} is given on the command line, as --{key} FILE", key, key=key)
    if key in BOOK:
        return KuwindaError(
            "{key} is for the whole book; put it above the first section", key, key=key
        )
    advice = (
        did_you_mean(key, [*options, "section", "group"]) or "kuwinda book --help-all lists them"
    )
    return KuwindaError("there is no key {key}; {advice}", key, key=quoted(key), advice=advice)


def resolve_paths(value: Any, option: Option, folder: Path) -> Any:
    """Make each file name in an option's value relative to the plan's folder."""
    item = getattr(option.type, "item", option.type)
    if isinstance(item, QuizValue | TrailValue | PracticeValue):
        if isinstance(value, list):
            return (
                value if item.is_one(value) else [resolve_paths(v, option, folder) for v in value]
            )
        if isinstance(item, PracticeValue) and (file := named_file(value)) and file != value:
            return f"spell {folder / expand_path(file)}"
        return folder / expand_path(value) if is_table_file(value) else value
    if not isinstance(item, File | Icon | MaskSource | Artwork):
        return value
    if isinstance(value, list):
        return [_resolve_path(each, item, folder) for each in value]
    if item is option.type or not isinstance(value, str) or (folder / value).is_file():
        return _resolve_path(value, item, folder)
    return [_resolve_path(each, item, folder) for each in option.type.parse(value)]


def _resolve_path(value: Any, item: File | Icon | MaskSource | Artwork, folder: Path) -> Any:
    if not isinstance(value, str):
        return value
    if isinstance(item, MaskSource) and (value == "none" or value in GEOMETRIC):
        return value
    if isinstance(item, Icon | Artwork) and (value.startswith(PNG_ADDRESS) or is_emoji(value)):
        return value
    path = folder / expand_path(value)
    named = (
        is_built_in(value) if isinstance(item, MaskSource) else value.lower() in ICONS | PICTURES
    )
    is_name = not isinstance(item, File) and (named or not path.suffix) and not path.is_file()
    return BuiltIn(value) if is_name else path
