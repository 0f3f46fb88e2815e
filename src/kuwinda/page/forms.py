"""The menus and boxes that stand on the page for an option's syntax, such as `times 7`."""

from string import ascii_uppercase
from typing import Any, NamedTuple

from ..recipes.lengths import PAGES


class Part(NamedTuple):
    """One control of a form. Its label is `part.NAME`."""

    kind: str  # "number", "choice", "text", "lines", "ticks", or a "switch" for its one choice
    pattern: str  # a regular expression, with no group, for its share of the option's text
    start: str = ""
    choices: tuple[str, ...] = ()


class Form(NamedTuple):
    """One way to write an option's value. The menu of them calls it `form.NAME`."""

    template: str  # the value, with `{NAME}` for each part
    parts: dict[str, Part]


def _number(start: int | str = "") -> Part:
    return Part("number", r"-?\d+(?:\.\d+)?", str(start))


def _letter(start: str) -> Part:
    return Part("choice", "[A-Za-z]", start, (*ascii_uppercase, *ascii_uppercase.lower()))


def _cell(suffix: str = "") -> dict[str, Part]:
    return {f"row{suffix}": _number(), f"column{suffix}": _number()}


ANYTHING = r"[\s\S]*"
# A link may name several tables, which then get an entry of their own.
TABLE = {"table": Part("choice", r"\d+(?:,\d+)*", "7", tuple(map(str, range(1, 21))))}
LIMIT = {"limit": Part("choice", r"\d+", "20", ("5", "10", "20", "50", "100", "1000"))}
TABLES = {"tables": Part("ticks", r"\d+(?:,\d+)*", "2,5,10", tuple(map(str, range(1, 13))))}
MISSING = {"missing": Part("switch", "(?:missing )?", choices=("missing ",))}
TOTAL = {"total": LIMIT["limit"]._replace(start="10")}
SAMPLE_WORDS = "because, friend, said, people, could, again, school, water, many, every, who, once"
SAMPLE_ROWS = """\
Baby cat?, kitten, calf
Baby dog?, puppy, lamb
Baby cow?, calf, foal
Baby sheep?, lamb, cub
Baby lion?, cub, kid
Baby goat?, kid, chick
Baby hen?, chick, puppy
Baby horse?, foal, kitten
Bee's home?, hive, web
Bird's home?, nest, den
Fox's home?, den, hive
Pig's home?, sty, nest"""
CELL = {"cell": Form("{row},{column}", _cell())}

# Each option's forms, by name. A value is shown in the first that fits it.
FORMS = {
    "practice": {
        "add": Form("{missing}add {limit}", LIMIT | MISSING),
        "subtract": Form("{missing}subtract {limit}", LIMIT | MISSING),
        "times": Form("{missing}times {tables}", TABLES | MISSING),
        "divide": Form("{missing}divide {tables}", TABLES | MISSING),
        "bonds": Form("bonds {total}", TOTAL),
        "spell": Form("spell {list}", {"list": Part("lines", ANYTHING, SAMPLE_WORDS)}),
        "questions": Form("{questions}", {"questions": Part("lines", ANYTHING, SAMPLE_ROWS)}),
    },
    "quiz": {
        "add": Form("add {limit}", LIMIT),
        "subtract": Form("subtract {limit}", LIMIT),
        "times": Form("times {table}", TABLE),
        "divide": Form("divide {table}", TABLE),
        "questions": Form("{questions}", {"questions": Part("lines", ANYTHING)}),
    },
    "trail": {
        "counting": Form("{from}..{to}", {"from": _number(1), "to": _number(20)}),
        "steps": Form(
            "{from}..{to} by {step}", {"from": _number(3), "to": _number(36), "step": _number(3)}
        ),
        "alphabet": Form("{from}..{to}", {"from": _letter("A"), "to": _letter("Z")}),
        "words": Form("{words}", {"words": Part("text", ANYTHING)}),
    },
    "start": CELL,
    "finish": CELL,
    "between": {"cells": Form("{row1},{column1}:{row2},{column2}", _cell("1") | _cell("2"))},
    "page": {
        **{name: Form(name, {}) for name in PAGES},
        "inches": Form("{across}x{down}", {"across": _number(6), "down": _number(9)}),
        "millimetres": Form("{across}x{down}mm", {"across": _number(148), "down": _number(210)}),
    },
    "size": {
        "width": Form("{across}", {"across": _number(20)}),
        "exact": Form("{across}x{down}", {"across": _number(20), "down": _number(25)}),
        "growing": Form(
            "{across}x{down}..{last_across}x{last_down}",
            {
                "across": _number(10),
                "down": _number(12),
                "last_across": _number(35),
                "last_down": _number(45),
            },
        ),
    },
}


def describe_forms(option: str) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "template": form.template,
            "parts": [{"name": key, **part._asdict()} for key, part in form.parts.items()],
        }
        for name, form in FORMS.get(option, {}).items()
    ]
