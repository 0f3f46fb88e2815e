"""Lays out a scene's page, and paints it from the back to the front.

Lengths are millimetres on a page as wide as A4's margins leave; another page is a scaled copy.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from random import Random

import numpy as np

from ...analysis.ends import solution
from ...analysis.layout import Layout
from ...designs.staging import set_stage
from ...errors import warn
from ...grids.figures import ARROW, STAR
from ...languages import words
from ...messages import Name
from ...recipes.colors import Rgba
from ...recipes.scenes import A4_ROOM, SKY, scene_size
from ...recipes.seeds import seed_from
from ..boxes import Boxes
from ..captions import CaptionText, wording_for
from ..icons import load_bitmap
from ..illustration import Illustration
from ..layers import Item, Label, Picture
from ..look import Look, blend
from ..strokes import Complexes
from . import lettering, roads
from .brush import OUTLINE, Brush, ellipse
from .cast import ROOM_HEIGHT, Actor, choose_cast, framed
from .landscape import Landscape
from .lettering import Space
from .scatter import Gaps, furnish, in_the_distance, mark_gaps, mark_sky
from .scene import load_scene
from .standing import bases, footprint
from .winding import Disc, wind

SHORT_SIDE = 184.6
BORDER = 3.5  # between the maze and the page's edge
PATH = 0.52  # its width, in cell sizes
CLEAR = 1.6  # between a path and a figure
LABEL_ROOM = 7.5  # under a character
MOST_STRETCH = 1.14  # by which the cells may be drawn out, to fill a page of other proportions
WORD_BOX = 13  # the side of each box that a trail's word is written in
GO, STOP = (30, 150, 84, 255), (226, 64, 51, 255)
UNUSED = {"style", "outline", "distances", "wall_width"}
BACKDROP_PIXELS = 3300


def illustrate(layout: Layout, look: Look, room: complex | None) -> Illustration:
    is_on_paper = room is not None
    if not room:
        across, down = layout.grid.extent
        room = complex(across + 0.5, (down + 0.5) * 100 / (100 - SKY))
        room *= A4_ROOM[0] / min(room.real, room.imag)
    scale = min(room.real, room.imag) / SHORT_SIDE  # points to one of our millimetres
    page = Page(layout, look, np.round(room / scale, 1))
    ways = {pair: path / page.pitch for pair, path in zip(page.pairs, page.paths, strict=False)}
    centres = np.full(layout.grid.count, -100j)
    for (one, other), way in ways.items():
        centres[[one, other]] = way[0], way[-1]
    for name in sorted(look.given & UNUSED):
        warn("{name} does nothing in a scene", name=Name(name))
    cell, least = page.pitch * scale, 4 if re.search("-level_[34]", layout.recipe_id or "") else 6
    if is_on_paper and PATH * cell < least * 72 / 25.4:
        warn(
            "the scene's paths are {width:.1f} mm wide, and a child needs {least} mm;"
            " try size {size}, or a larger `page`",
            width=PATH * cell * 25.4 / 72,
            least=least,
            size="{}x{}".format(*scene_size(2 + 2 * (least < 6), (room.real, room.imag))),
        )
    return Illustration(page.size / page.pitch, centres, ways, PATH, page.layers, cell)


class Page:
    def __init__(self, layout: Layout, look: Look, size: complex) -> None:
        assert layout.scene and layout.seed is not None and layout.ends
        self.layout, self.scene, self.size = layout, load_scene(layout.scene), size
        self.seed = seed_from(layout.seed, layout.scene, "page")
        grid, random = layout.grid, Random(self.seed)
        stage = set_stage(grid.width, grid.height, layout.seed, layout.scene)

        self.horizon = size.imag * SKY / 100 - 5
        self.boxes = layout.activity.boxes if layout.activity else 0
        low = complex(BORDER, self.horizon + 6)
        self.foot = size.imag - (WORD_BOX + 5) * bool(self.boxes)
        high = complex(size.real, self.foot) - BORDER * (1 + 1j)
        scales = (high - low).real / grid.extent[0], (high - low).imag / grid.extent[1]
        self.pitch = min(scales)
        across, down = (min(scale, MOST_STRETCH * self.pitch) for scale in scales)
        corner = (low + high - complex(across * grid.extent[0], down * grid.extent[1])) / 2

        def on_page(x: float | np.ndarray, y: float | np.ndarray) -> Complexes:
            return np.asarray(corner + across * x + 1j * down * y)

        rooms = [
            Disc(complex(on_page(x / 100, y / 100)), radius / 100 * self.pitch)
            for x, y, radius in (*stage.characters, *stage.clearings)
        ]
        self.cast = choose_cast(self.scene, look, rooms, size.real / 2, layout.seed, random)
        self.scene, self.width = self.cast.scene, PATH * self.pitch
        for index, actor in enumerate(self.cast.actors[:2]):
            # A room is under the ground, and has its label inside it.
            top, bottom = (low.imag - 2, 2) if actor.base == "room" else (0, LABEL_ROOM)
            corners = complex(1.5, top), complex(size.real - 1.5, self.foot - bottom)
            self.cast.actors[index] = framed(actor, *corners)
        centres = on_page(*grid.centres(*np.indices(grid.shape))).ravel()
        self._lay_paths(centres, np.flatnonzero(layout.cells() & ~stage.cells), (low, high), random)
        self.cast.actors[:] = map(self._off_the_paths, self.cast.actors)
        self.landscape = Landscape(self.scene, size, self.horizon, random)

    def _lay_paths(
        self,
        centres: Complexes,
        porches: np.ndarray,
        field: tuple[complex, complex],
        random: Random,
    ) -> None:
        """Wind the passages, with each porch at its prop and a spur to each character."""
        layout, actors, graph = self.layout, self.cast.actors, self.layout.graph()
        sides = graph.shared[layout.open_sides(graph)[graph.shared]]
        ends = np.stack([graph.places[graph.cell[sides]], graph.places[graph.beyond[sides]]], 1)
        self.pairs = [(one, other) for one, other in ends.tolist()]
        spurs = [
            (layout.grid.place_of(end), len(centres) + n) for n, end in enumerate(layout.ends or ())
        ]
        tips = [
            self._approach(centres[end], actor)
            for (end, _), actor in zip(spurs, actors, strict=False)
        ]
        points = np.append(centres, tips)
        for porch in porches:
            actor = min(
                actors[2:],
                key=lambda each: abs(each.room.middle - centres[porch]) - each.room.radius,
            )
            (source,) = (sum(pair) - porch for pair in self.pairs if porch in pair)
            points[porch] = self._approach(centres[source], actor)
        inset = (self.width / 2 + roads.EDGE) * (1 + 1j)
        discs = [
            Disc(each.room.middle, each.room.radius + self.width / 2 + CLEAR) for each in actors
        ]
        # A dead end that came near a character would seem to lead there.
        discs[:2] = (Disc(middle, radius + 2 * CLEAR) for middle, radius in discs[:2])
        self.paths = self.pitch * wind(
            points / self.pitch,
            [*self.pairs, *spurs],
            [*porches.tolist(), *(tip for _, tip in spurs)],
            [Disc(middle / self.pitch, radius / self.pitch) for middle, radius in discs],
            ((field[0] + inset) / self.pitch, (field[1] - inset) / self.pitch),
            random,
        )

    def _approach(self, source: complex, actor: Actor) -> complex:
        """Return how near a path from a point may come to a figure."""
        steps = np.linspace(source, actor.room.middle, 40)
        if actor.base == "room":
            inward = (steps - actor.room.middle) / actor.room.radius
            return complex(steps[(np.hypot(inward.real, inward.imag / ROOM_HEIGHT) < 1).argmax()])
        gaps = abs(steps[:, None] - actor.body).min(axis=1)
        last = int((gaps < self.width / 2 + roads.EDGE + CLEAR / 2).argmax()) - 1
        return complex(steps[max(1, last)])

    def _clearance(self, points: Complexes) -> float:
        """Return how far some points are from the edge of the nearest path."""
        middles = self.paths.ravel()
        near = middles[
            abs(middles - points.mean()) < abs(points - points.mean()).max() + self.pitch
        ]
        return (
            float(abs(points[:, None] - near).min(initial=self.pitch)) - self.width / 2 - roads.EDGE
        )

    def _off_the_paths(self, actor: Actor) -> Actor:
        """Shrink a figure where a tail or a branch would lie over a path."""
        for _ in range(0 if actor.base == "room" else 12):
            if self._clearance(actor.body) > 0.2:
                break
            actor = actor._replace(placed=actor.placed._replace(size=0.96 * actor.placed.size))
        return actor

    @cached_property
    def _rooms(self) -> list[Complexes]:
        rooms = (each.room for each in self.cast.actors if each.base == "room")
        return [ellipse(middle, radius, ROOM_HEIGHT * radius) for middle, radius in rooms]

    def layers(self, look: Look) -> list[Item]:
        brush, scene, random = Brush(look, self.pitch), self.scene, Random(self.seed)
        left, top, right, bottom = (side * self.pitch / look.cell_size for side in look.spill)
        low, high = complex(-left, -top), self.size + complex(right, bottom)
        heading, taken, searchable = self._heading(brush)
        labels = self._labels(look)
        actors, spaces = self.cast.actors, [space for _, space in labels]
        taken += (Space(at.middle, at.size * at.figure.size) for at, *_ in actors[:2])
        taken += spaces
        far, above = in_the_distance(self.landscape, taken, random)
        gaps = self._gaps(spaces, random)
        small = furnish(
            gaps, scene, actors, self._beyond_dead_ends(), self.size.real / 2, brush.is_ink
        )
        standing = [(each.placed, each.base) for each in self.cast.actors] + small
        if look.backdrop:
            backdrop: list[Item] = [self._own_backdrop(brush, low, high)]
            standing = standing[: len(self.cast.actors)]
        else:
            backdrop = [
                *self.landscape.behind(brush, low, high),
                *brush.figures(above),
                *self.landscape.ground(brush, low, high),
                *mark_sky(brush, self.landscape, taken, random),
                *brush.figures(far),
            ]
        grounded = [(at, base, self._ground_at(at.foot)) for at, base in standing]
        items = [
            *searchable,
            *backdrop,
            *roads.under_paths(brush, scene, self.paths, self.width),
            *(() if look.backdrop else mark_gaps(brush, gaps, scene)),
            *bases(brush, [each for each in grounded if each[1] != "room"]),
            *roads.paths_and_rooms(brush, scene, self.paths, self._rooms, self.width, self.seed),
            *bases(brush, [each for each in grounded if each[1] == "room"]),
            *brush.figures([placed for placed, _ in standing]),
            *self._way(brush),
            *(
                item
                for (text, space), color in zip(labels, (GO, STOP), strict=True)
                for item in lettering.label(brush, text, space, color)
            ),
            *heading,
            *self._word_boxes(brush),
        ]
        if brush.is_ink and not any(look.spill):
            frame = np.array([0, self.size.real, self.size, 1j * self.size.imag, 0])
            items.append(brush.line([frame], OUTLINE, brush.ink))
        return [item for item in items if getattr(item, "shapes", True)]

    def _ground_at(self, point: complex) -> Rgba:
        depth = (point.imag - self.horizon) / (self.size.imag - self.horizon)
        return blend(*self.scene.ground, min(max(depth, 0), 1))

    def _heading(self, brush: Brush) -> tuple[list[Item], list[Space], list[Item]]:
        """Return the title and the story, the spaces that they take, and the title as plain text.

        That goes behind the sky, where only a search or a screen reader finds it.
        """
        look, (width, sky) = brush.look, (self.size.real, self.horizon)
        text = " ".join((self.cast.title if look.page.title is None else look.page.title).split())
        wording = wording_for(self.layout, look)
        if look.caption is None and not self.layout.activity:
            wording = CaptionText(self.cast.story)
        items: list[Item] = []
        taken, plain = [], []
        if text:
            space = Space(
                complex(width / 2, 0.27 * sky), complex(min(0.74 * width, 190), 0.36 * sky)
            )
            outlines = lettering.title_outlines(text, look.font, space)
            items += lettering.title(brush, outlines, self.scene.lettering)
            across = np.ptp(np.concatenate([[space.middle], *outlines]).real)
            taken.append(space._replace(size=complex(across + 3, space.size.imag)))
            hidden = brush.paper if brush.is_ink else self.scene.sky[0]
            plain = [Label("title", text, space.middle / self.pitch, 1 / self.pitch, hidden)]
        if wording.text:
            space = Space(complex(width / 2, 0.61 * sky), complex(0.84 * width, 0.25 * sky))
            band, lines = lettering.story(brush, wording, space)
            items += lines
            taken.append(band)
        return items, taken, [*plain]

    def _labels(self, look: Look) -> list[tuple[str, Space]]:
        """Return each end's label, under its character, or as near there as is off the paths."""
        labels = []
        for end, (placed, _, room) in zip(("start", "finish"), self.cast.actors, strict=False):
            text = words(look.language)[f"label.{end}"]
            space = lettering.label_space(text, 0j, look.font)
            limit = space.size / 2 + BORDER / 2 * (1 + 1j)
            outward = -1 if room.middle.real < self.size.real / 2 else 1
            wanted = placed.foot + 3.3j + outward * 0.2 * room.radius
            for shift in sorted(
                (x * outward - 1j * y for x in range(0, 20, 2) for y in range(0, 16, 2)), key=abs
            ):
                x = min(max((wanted + shift).real, limit.real), self.size.real - limit.real)
                space = space._replace(
                    middle=complex(x, min((wanted + shift).imag, self.foot - limit.imag))
                )
                edge = np.append(
                    lettering.pill(space), space.middle + space.size.imag * np.array([0.5j, -0.5j])
                )
                if self._clearance(edge) > CLEAR:
                    break
            labels.append((text, space))
        return labels

    def _gaps(self, labels: list[Space], random: Random) -> Gaps:
        gaps = Gaps(
            complex(1, self.horizon + 3), complex(self.size.real - 1, self.foot - 1), random
        )
        gaps.keep_from(self.paths[:, 1::2].ravel(), self.width / 2 + roads.EDGE + 0.7)
        gaps.keep_from(self.paths[:, ::8].ravel(), self.width / 2 + roads.EDGE + 0.7)
        for placed, base, room in self.cast.actors:
            gaps.keep_from(np.append(placed.body, footprint(placed, base)), 1.2)
            gaps.take(room.middle, room.radius + 1 if base == "room" else 0.42 * placed.size)
        for space in labels:
            gaps.keep_from(lettering.pill(space), 2)
            gaps.take(space.middle, space.size.imag)
        return gaps

    def _beyond_dead_ends(self) -> list[complex]:
        counts = np.bincount(np.ravel(self.pairs))
        tips = (
            (path[end], path[end] - path[inner])
            for pair, path in zip(self.pairs, self.paths, strict=False)
            for cell, end, inner in ((pair[0], 0, 1), (pair[1], -1, -2))
            if counts[cell] == 1
        )
        return [tip + way / abs(way) * (self.width / 2 + 4) for tip, way in tips]

    def _way(self, brush: Brush) -> Iterator[Item]:
        """Yield the solution, or else an arrow at the start and a star at the finish."""
        look, (first, last) = brush.look, self.paths[-2:]
        color = look.solution_color if look.solution or not brush.is_ink else brush.ink
        if look.solution:
            paths = dict(zip(self.pairs, self.paths, strict=False))
            route = [*map(self.layout.grid.place_of, solution(self.layout).tolist())]
            taken = [first, *(paths[min(pair), max(pair)] for pair in pairwise(route)), last]
            yield brush.line(np.array(taken), 0.42 * self.width, color, "solution")
        else:
            heading = np.exp(1j * np.angle(first[0] - first[-1]))
            arrow = first[-1] + (ARROW - 0.15) * heading * min(0.85 * self.width, 8)
            star = last[-1] + STAR * min(0.85 * self.width, 8)
            yield brush.fill([arrow, star], color, "ends")

    def _word_boxes(self, brush: Brush) -> Iterator[Item]:
        if self.boxes and (activity := self.layout.activity):
            side = min(WORD_BOX, (self.size.real - 2 * BORDER) / self.boxes)
            corner = complex(
                (self.size.real - side * self.boxes) / 2, self.size.imag - BORDER - side
            )
            yield brush.fill(
                [corner + side * np.array([0, self.boxes, self.boxes + 1j, 1j])], brush.paper
            )
            letters = [item.text for item in activity.items[: self.boxes]]
            yield from Boxes(letters, corner / self.pitch, side / self.pitch).layers(brush.look)

    def _own_backdrop(self, brush: Brush, low: complex, high: complex) -> Picture:
        """Return the user's picture, cropped about its middle to fill the page."""
        assert brush.look.backdrop
        bitmap = load_bitmap(brush.look.backdrop, "backdrop", BACKDROP_PIXELS)
        (across, down), size = bitmap.size, high - low
        scale = min(across / size.real, down / size.imag)
        width, height = max(1, round(scale * size.real)), max(1, round(scale * size.imag))
        top, left = (down - height) // 2, (across - width) // 2
        cropped = type(bitmap)(bitmap.pixels[top : top + height, left : left + width])
        return Picture("art", cropped, low / self.pitch, size / self.pitch)
