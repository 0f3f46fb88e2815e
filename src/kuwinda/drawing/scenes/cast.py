"""Chooses a page's story and its props, and stands each in its room."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ...languages import words
from ...masks.subjects import art_name
from ..icons import load_icon
from ..look import Look
from ..strokes import Complexes
from .brush import Placed
from .figures import Figure, figure_of_icon, load_figure
from .scene import Scene, Thing
from .standing import BASES, footprint
from .winding import Disc

ON_A_BASE = 0.9  # a figure that has more than a shadow is smaller, to leave room for it
IN_A_ROOM = 0.7
ROOM_HEIGHT = 0.88  # against its width


class Actor(NamedTuple):
    placed: Placed
    base: str
    room: Disc

    @property
    def body(self) -> Complexes:
        """Points over the figure, and round its base if that would hide a path."""
        points = self.placed.body
        return (
            np.append(points, footprint(self.placed, self.base)) if self.base in BASES else points
        )


class Cast(NamedTuple):
    title: str
    story: str
    actors: list[Actor]  # the hero, the goal, and then the props
    scene: Scene  # with the hero and the goal taken out of its other lists


def choose_cast(
    scene: Scene, look: Look, rooms: Sequence[Disc], middle: float, number: int, random: Random
) -> Cast:
    """Fill the rooms, with all facing the x in `middle`. `number` picks the story."""
    story = scene.stories[number % len(scene.stories)]
    title, line = story.words[look.language]
    if look.start_icon or look.finish_icon:  # the story would be about somebody else
        title, line = scene.title[look.language], words(look.language)["scene.story"]
    taken = story.hero.picture, story.goal.picture
    others = [prop for prop in scene.props if prop.picture not in taken]
    # The largest gets the largest clearing, so that all are in scale.
    props = sorted(random.sample(others, len(rooms) - 2), key=lambda prop: -prop.size)
    things = [story.hero, story.goal, *props]
    figures = [load_figure(thing.picture) for thing in things]
    for index, option in enumerate(("start_icon", "finish_icon")):
        if icon := getattr(look, option):
            figures[index] = _own_figure(scene, icon, option, look)
            things[index] = Thing("", on=scene.on if things[index].on != "room" else "room")
    actors = [_stand(*each, middle) for each in zip(figures, things, rooms, strict=True)]
    lists: dict[str, Any] = {
        name: [thing for thing in getattr(scene, name) if thing.picture not in taken]
        for name in ("decorations", "far", "above")
    }
    return Cast(title, line, actors, scene._replace(**lists))


def _own_figure(scene: Scene, icon: str | Path, option: str, look: Look) -> Figure:
    if isinstance(icon, str) and (name := art_name(icon)) in scene.pictures:
        return load_figure(str(name))  # which matches the rest, and has line art
    return figure_of_icon(load_icon(icon, option, look.theme != "ink"), look.theme == "ink")


def _stand(figure: Figure, thing: Thing, room: Disc, middle: float) -> Actor:
    share = {"shadow": 1, "nothing": 1, "room": IN_A_ROOM}.get(thing.on, ON_A_BASE)
    size = share * min(thing.size, 1) * room.radius / max(0.92 * figure.reach, 0.52)
    is_mirrored = room.middle.real < middle and not figure.bitmap  # the user's may have writing
    return Actor(Placed(figure, room.middle, size, is_mirrored), thing.on, room)


def framed(actor: Actor, low: complex, high: complex) -> Actor:
    """Shrink a character towards the page's middle, until all of it is between two corners."""
    placed, base, room = actor
    inward = np.sign(((low + high) / 2 - room.middle).real) + 1j * np.sign(
        ((low + high) / 2 - room.middle).imag
    )
    for _ in range(12):
        points = np.append(actor.body, footprint(actor.placed, base))
        if base == "room":
            points = actor.room.middle + actor.room.radius * np.array(
                [1, -1, ROOM_HEIGHT * 1j, -ROOM_HEIGHT * 1j]
            )
        if min((points - low).view(np.float64).min(), (high - points).view(np.float64).min()) >= 0:
            break
        room = Disc(room.middle + 0.018 * room.radius * inward, 0.975 * room.radius)
        placed = placed._replace(middle=room.middle, size=0.975 * placed.size)
        actor = Actor(placed, base, room)
    return actor
