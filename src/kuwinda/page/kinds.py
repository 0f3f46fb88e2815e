"""The kinds of maze that the page offers. Each is a row here, and `kind.NAME` in each language."""

from typing import Any, NamedTuple

from .forms import SAMPLE_ROWS, SAMPLE_WORDS


class Kind(NamedTuple):
    """Something to make. Every kind also has the two switches, and the rest under "More"."""

    values: dict[str, Any]  # what it starts with. A size here gives way to a shape or a word
    controls: tuple[str, ...]  # at most eight options to show with it, the main one first
    tile: dict[str, Any]  # what its picture has besides those values, to be clear when small


WORKSHEET = "practice", "questions", "title", "page", "name_line"

KINDS = {
    "plain": Kind({}, ("level", "width", "height", "seed"), {"width": 7, "height": 6}),
    "scene": Kind(
        {"scene": "farm", "level": 2},
        ("scene", "level", "theme", "title", "caption", "start_icon", "finish_icon"),
        {},
    ),
    "times": Kind({"practice": "times 2,5,10"}, WORKSHEET, {"questions": 4}),
    "spelling": Kind({"practice": f"spell {SAMPLE_WORDS}"}, WORKSHEET, {"questions": 4}),
    "questions": Kind({"practice": SAMPLE_ROWS}, WORKSHEET, {"questions": 4}),
    "picture": Kind(
        {"picture": "duck", "grid": "hex", "width": 20, "level": 2, "style": "organic"},
        ("picture", "level", "width", "title"),
        {"width": 12},
    ),
    "photo": Kind({"photo": "own", "grid": "voronoi"}, ("level", "page", "title", "theme"), {}),
    "name": Kind(
        {"mask_text": "Amani", "level": 2, "outline": "smooth"},
        ("mask_text", "level", "theme", "title"),
        {"mask_text": "Ali", "islands": "letters", "width": 28, "wall_width": 5, "level": ""},
    ),
    "hidden": Kind(
        {"reveal": "house", "level": 2},
        ("reveal", "reveal_text", "level", "width", "title"),
        {"reveal": "heart", "level": "", "width": 18, "solution": True},
    ),
    "round": Kind(
        {"grid": "polar", "width": 8, "level": 3, "style": "tubes"},
        ("level", "width", "seed", "style", "theme"),
        {"width": 4},
    ),
    "fiendish": Kind(
        {"width": 44, "height": 33, "level": 6},
        ("level", "width", "height", "seed", "grid"),
        {"width": 24, "height": 16, "wall_width": 4},
    ),
    "logic": Kind(
        {"logic": "no-left-turn", "level": 2},
        ("logic", "level", "seed", "title"),
        {"logic": "colors"},
    ),
    "floors": Kind(
        {"floors": 3, "width": 10, "height": 10, "level": 2},
        ("floors", "level", "width", "height", "seed", "grid"),
        {"floors": 2, "width": 4, "height": 6},
    ),
    "dungeon": Kind(
        {"width": 28, "height": 20, "rooms": 6, "locks": 3, "braid": 0.3, "wall_width": 7},
        ("locks", "width", "height", "seed", "rooms", "braid"),
        {"width": 18, "height": 12, "rooms": 3, "locks": ""},
    ),
}


def describe_kinds() -> dict[str, Any]:
    """Each kind's controls, and its values as a link has them."""
    return {
        name: {
            "values": {
                option: "true" if value is True else str(value)
                for option, value in kind.values.items()
            },
            "controls": kind.controls,
        }
        for name, kind in KINDS.items()
    }
