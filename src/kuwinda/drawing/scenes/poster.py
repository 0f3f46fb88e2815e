"""A scene as a book uses it round its puzzles: a backdrop with no maze, or a maze with no backdrop.

Lengths are millimetres, as on a scene's page, and a look's `cell_size` is the points to one.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from ...analysis.ends import solution
from ...analysis.layout import Layout
from ...recipes.scenes import SKY
from ...recipes.seeds import seed_from
from ..layers import Item, Label
from ..look import Look, blend
from ..strokes import Complexes
from . import lettering
from .brush import OUTLINE, WHITE, Brush, Placed
from .figures import load_figure
from .landscape import Landscape
from .lettering import Space
from .page import Page
from .scatter import DECORATIONS, EXTRA, Gaps, in_the_distance, mark_gaps
from .scene import Scene, Thing, load_scene
from .standing import bases, footprint

TITLE_SCALE = 1.9  # against the title of a puzzle's page
LARGER = 1.5  # the small things are, with no paths to fit between
ROOM_FOR_ONE = 1500  # square millimetres of ground to each decoration


class Poster(NamedTuple):
    """What goes where on a scene's backdrop."""

    size: complex
    horizon: float
    title: str
    title_space: Space
    stands: Sequence[Space]  # each for one of the cast
    kept_clear: Sequence[Space]  # for what the book puts on top
    pages: int  # side by side, as on a cover


def paint_poster(name: str, look: Look, poster: Poster, seed: int) -> list[Item]:
    """Return a scene's landscape, with its cast in their stands and a title in its sky."""
    scene, brush, random = load_scene(name), Brush(look, 1), Random(seed_from(seed, name, "poster"))
    size, horizon = poster.size, poster.horizon
    left, top, right, bottom = (side / look.cell_size for side in look.spill)
    low, high = complex(-left, -top), size + complex(right, bottom)
    # A floor's height is a share of the sky's, and this sky is higher than a puzzle's.
    floor = [
        each._replace(height=each.height * size.imag * SKY / 100 / horizon) for each in scene.floor
    ]
    landscape = Landscape(scene._replace(floor=floor), size, horizon, random)
    cast = [*_cast(scene, poster, random)]
    taken = [*poster.kept_clear, *poster.stands, *[poster.title_space] * bool(poster.title)]
    far, above = in_the_distance(landscape, taken, random)
    gaps = _gaps(poster, cast, random)
    shown = {id(placed.figure) for placed, _ in cast}
    extras = [each for each in scene.extras if id(load_figure(each.picture)) not in shown][:4]
    standing = cast + [
        (placed._replace(is_mirrored=placed.middle.real < size.real / 2), thing.on)
        for placed, thing in gaps.scatter(extras, 1.2 * EXTRA, 3, [None] * len(extras))
    ]
    most = int(size.real * (size.imag - horizon) / ROOM_FOR_ONE)
    for each in DECORATIONS[: 1 if brush.is_ink else 2]:
        found = gaps.scatter(scene.decorations, LARGER * each, 5, [None] * most)
        standing += ((placed, "nothing") for placed, _ in found)
    ground = blend(*scene.ground, 0.5)
    # The title as plain text goes behind the sky, where only a search or a screen reader finds it.
    hidden = brush.paper if brush.is_ink else scene.sky[0]
    items: list[Item] = [
        *[Label("title", poster.title, poster.title_space.middle, 1, hidden)] * bool(poster.title),
        *landscape.behind(brush, low, high),
        *brush.figures(above),
        *landscape.ground(brush, low, high),
        *brush.figures(far),
        *mark_gaps(brush, gaps, scene),
        *bases(brush, [(at, "shadow" if on == "room" else on, ground) for at, on in standing]),
        *brush.figures([placed for placed, _ in standing]),
        *_title(brush, scene, poster),
    ]
    if brush.is_ink and not any(look.spill):
        items.append(brush.line([_corners(0j, size)], OUTLINE, brush.ink))
    return _visible(items)


def _cast(scene: Scene, poster: Poster, random: Random) -> Iterator[tuple[Placed, str]]:
    """Fill the stands with the stories' heroes, and then with props, facing into their page."""
    heroes = [story.hero for story in scene.stories]
    things: dict[str, Thing] = {}
    for some in heroes, scene.props:
        for thing in random.sample(some, len(some)):
            things.setdefault(thing.picture, thing)
    page = poster.size.real / poster.pages
    for stand, thing in zip(poster.stands, cycle(things.values())):
        figure = load_figure(thing.picture)
        size = min(stand.size.real / figure.size.real, stand.size.imag / figure.size.imag)
        size *= min(max(thing.size, 0.8), 1)
        centre = stand.middle + 0.5j * (stand.size.imag - size * figure.size.imag)
        yield Placed(figure, centre, size, centre.real % page < page / 2), thing.on


def _gaps(poster: Poster, cast: Sequence[tuple[Placed, str]], random: Random) -> Gaps:
    gaps = Gaps(complex(1, poster.horizon + 3), poster.size - (1 + 1j), random)
    for middle, size in poster.kept_clear:
        apart = gaps.places - middle
        outside = np.maximum(abs(apart.real) - size.real / 2, abs(apart.imag) - size.imag / 2)
        gaps.free = np.minimum(gaps.free, outside - 2)
    for placed, base in cast:
        gaps.keep_from(np.append(placed.body, footprint(placed, base)), 2)
        gaps.take(placed.middle, 0.5 * placed.size)
    return gaps


def _title(brush: Brush, scene: Scene, poster: Poster) -> Iterator[Item]:
    if poster.title:
        middle, size = poster.title_space
        small = lettering.title_outlines(
            poster.title, brush.look.font, Space(0j, size / TITLE_SCALE)
        )
        outlines = [middle + TITLE_SCALE * outline for outline in small]
        yield from lettering.title(brush, outlines, scene.lettering)


def paint_answer(layout: Layout, look: Look, size: complex) -> tuple[complex, list[Item]]:
    """Return a solved map of a page of this size, with only its paths and its cast.

    It stays clear when it is small. Its size comes first, and it has no sky.
    """
    page, brush = Page(layout, look, size), Brush(look, 1)
    scene, lift = page.scene, 1j * page.horizon
    paths = page.paths - lift
    passages = dict(zip(page.pairs, paths, strict=False))
    places = map(layout.grid.place_of, solution(layout).tolist())
    route = [*paths[-2:], *(passages[min(pair), max(pair)] for pair in pairwise(places))]
    cast = [each.placed._replace(middle=each.placed.middle - lift) for each in page.cast.actors]
    ground = look.shade(0.16) if brush.is_ink else blend(blend(*scene.ground, 0.4), WHITE, 0.35)
    items: list[Item] = [
        brush.fill([_corners(0j, size - lift)], ground),
        brush.line(paths, page.width + 1.6, look.shade(0.55) if brush.is_ink else scene.path[1]),
        brush.line(paths, page.width, brush.paper),
        brush.line(np.array(route), 0.6 * page.width, look.solution_color, "solution"),
        *brush.figures(cast[:2] if brush.is_ink else cast),
    ]
    return size - lift, _visible(items)


def _corners(low: complex, high: complex) -> Complexes:
    return np.array([low, complex(high.real, low.imag), high, complex(low.real, high.imag), low])


def _visible(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if getattr(item, "shapes", True)]
