"""A scene's file: its colours, its landscape, its cast and its stories.

`docs/scenes.md` explains each key.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from ...recipes.colors import Color, Rgba
from ...recipes.scenes import DATA

parse_color = Color().check


class Ridge(NamedTuple):
    """A line of hills, roofs or waves, with all below it in one colour."""

    shape: str  # one of `landscape.SHAPES`
    color: Rgba
    height: float  # above the horizon, as a share of the sky's


class Thing(NamedTuple):
    picture: str
    size: float = 1  # against the others of its list
    on: str = "shadow"  # one of `standing.BASES`


class Story(NamedTuple):
    hero: Thing
    goal: Thing
    words: Mapping[str, list[str]]  # by language, a title and a line


class Scene(NamedTuple):
    name: str
    title: Mapping[str, str]  # by language, for a cast that no story has
    lettering: tuple[Rgba, Rgba]  # the title's colour, and its outline's
    sky: tuple[Rgba, Rgba]  # at the top, and at the horizon
    ridges: list[Ridge]  # from the back
    ground: tuple[Rgba, Rgba]
    edge: str  # the shape of the ground's top
    floor: list[Ridge]  # along the foot of the page
    mottle: str  # "patches", "strata" or "none"
    marks: str  # one of `scatter.MARKS`
    mark_color: Rgba
    marks_in_sky: bool  # as well as on the ground
    path: tuple[Rgba, Rgba]  # its colour, and its edge's
    verge: Rgba | None  # a band beside it
    paving: str  # one of `roads.PAVINGS`
    on: str  # what its things stand on, unless they say
    stories: list[Story]
    props: list[Thing]
    extras: list[Thing]  # smaller than a prop, for the larger gaps
    decorations: list[Thing]
    far: list[Thing]  # on the horizon
    above: list[Thing]  # in the sky; the first comes once at most

    @property
    def pictures(self) -> set[str]:
        cast = (thing for story in self.stories for thing in (story.hero, story.goal))
        things = *cast, *self.props, *self.extras, *self.decorations, *self.far, *self.above
        return {thing.picture for thing in things}


@cache
def load_scene(name: str) -> Scene:
    data = tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))

    def pair(key: str) -> tuple[Rgba, Rgba]:
        one, other = map(parse_color, data[key])
        return one, other

    def ridges(key: str) -> list[Ridge]:
        return [Ridge(shape, parse_color(color), high) for shape, color, high in data.get(key, ())]

    def thing(text: str) -> Thing:
        """Read a picture's name, with any size and base after it, as in "duck 0.7 pond"."""
        picture, *more = text.split()
        sizes = [float(word) for word in more if word[0].isdigit()]
        bases = [word for word in more if word.isalpha()]
        return Thing(picture, max(sizes, default=1), max(bases, default=data.get("on", "shadow")))

    def story(table: dict[str, Any]) -> Story:
        return Story(thing(table.pop("hero")), thing(table.pop("goal")), table)

    lists = ("props", "extras", "decorations", "far", "above")
    return Scene(
        name,
        data["title"],
        pair("lettering"),
        pair("sky"),
        ridges("ridges"),
        pair("ground"),
        data.get("edge", "hills"),
        ridges("floor"),
        data.get("mottle", "patches"),
        data["marks"],
        parse_color(data["mark_color"]),
        data.get("marks_in_sky", False),
        pair("path"),
        parse_color(data["verge"]) if "verge" in data else None,
        data.get("paving", "none"),
        data.get("on", "shadow"),
        [*map(story, data["story"])],
        *([*map(thing, data.get(key, ()))] for key in lists),
    )
