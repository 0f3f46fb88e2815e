"""Starting points: each sets everything for one kind of maze, in one click."""

from typing import Any, NamedTuple


class Start(NamedTuple):
    options: dict[str, Any]
    thumbnail: dict[str, Any]  # what its small picture has in place of those


STARTS = {
    "little": Start(
        {
            "width": 7,
            "height": 7,
            "level": 2,
            "grid": "hex",
            "style": "organic",
            "color_icons": True,
            "start_icon": "mouse",
            "finish_icon": "cheese",
        },
        {"width": 5, "height": 4},
    ),
    "picture": Start(
        {"picture": "duck", "grid": "hex", "width": 20, "level": 2, "style": "organic"},
        {"width": 12},
    ),
    "name": Start(
        {"mask_text": "Amani", "level": 2, "outline": "smooth"},
        {"mask_text": "Ali", "islands": "chain", "width": 28, "wall_width": 5, "level": ""},
    ),
    "times": Start(
        {"quiz": "times 7"}, {"quiz": "times 2", "width": 5, "height": 4, "caption": " "}
    ),
    "spelling": Start(
        {"trail": "because"}, {"trail": "cat", "width": 5, "height": 4, "caption": " "}
    ),
    "hidden": Start({"reveal": "heart", "width": 40}, {"width": 18, "solution": True}),
    "round": Start({"grid": "polar", "width": 8, "level": 3, "style": "tubes"}, {"width": 4}),
    "fiendish": Start(
        {"width": 44, "height": 33, "level": 6}, {"width": 24, "height": 16, "wall_width": 4}
    ),
    "dungeon": Start(
        {
            "width": 28,
            "height": 20,
            "rooms": 6,
            "braid": 0.3,
            "wall_width": 7,
            "ends": True,
        },
        {"width": 18, "height": 12, "rooms": 3},
    ),
}
