"""Marks a maze's ends: an arrow at a door, a disc or a star inside, and any icon or label."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..grids.figures import ARROW, CIRCLE, DISC, STAR
from ..languages import words
from .layers import Item, Label, Layer, Picture
from .look import Look
from .strokes import Complexes, Strokes

if TYPE_CHECKING:
    from ..masks.art.laying import PlacedArt

ARROW_REACH = 0.9  # how far a plain arrow may stand out from the grid
FRAMED_ICON = 0.85  # of the usual size, since a frame has room for one on all four sides
NET_HALO = 0.8  # the most on a cube, whose cells are large
SEAM_HALO = 0.7  # how far a halo may reach past a seam, where an end has no door
LETTER_WIDTH = 0.62  # a label's width in ems, for each letter
# What counts against a badge's place beside a picture, where a gap of one cell size counts 1.
SHRUNK, TURNED, ON_A_DETAIL, BEHIND_A_WALL = 3.5, 0.3, 7, 0.8


class Badge(NamedTuple):
    """An icon above a label, where either may be missing."""

    middle: complex
    icon: Any  # as `load_icon` gives it
    icon_size: float
    label: str
    text_size: float
    has_disc: bool = False  # behind it, where it is wider than a corridor

    @property
    def size(self) -> complex:
        width = max(self.icon_size, LETTER_WIDTH * self.text_size * len(self.label))
        return complex(width, self.icon_size + 1.3 * self.text_size)

    @property
    def clearance(self) -> complex:
        """The space that is kept free round it, across and down."""
        return (0.16 + 0.03 * abs(self.size)) * (1 + 1j)

    def scaled(self, factor: float) -> "Badge":
        return self._replace(icon_size=self.icon_size * factor, text_size=self.text_size * factor)


class EndMarks(NamedTuple):
    """All that marks a maze's start and finish."""

    shapes: list[Strokes]  # to fill
    badges: list[Badge]
    halos: list[Strokes]  # discs to tint, which draw the eye to an end that has no door
    frame: tuple[complex, ...] = ()  # two opposite corners of the space that is kept for them

    def points(self) -> Complexes:
        """Return enough points to give the bounding box of all the marks."""
        boxes = (
            [badge.middle - badge.size / 2, badge.middle + badge.size / 2] for badge in self.badges
        )
        return np.concatenate(
            [np.array(self.frame, complex), *(shape.complexes for shape in self.shapes), *boxes]
        )


def mark_ends(
    layout: Layout,
    look: Look,
    ends: Sequence[tuple[complex, Door | None]],
    walls: Strokes,
    corridor: float | None,
    arrow_scale: float,
    framed: bool,
    art: "PlacedArt | None",
) -> EndMarks:
    """Return the marks for a maze's ends, placed clear of its walls and of each other.

    `ends` has each one's centre and door, and `corridor` is the width of any that are drawn.
    With `framed` they keep within a frame that is the same wherever the doors are.
    """
    marks, across, down = EndMarks([], [], []), *layout.grid.extent
    size = max(1.2, sqrt(across * down) / 6.3)  # of an icon
    if framed:
        size *= FRAMED_ICON
        marks = marks._replace(frame=_frame(walls, look, size, arrow_scale))
    obstacles = _Obstacles(walls, marks.frame, art)
    for end, (centre, door), plain in zip(("start", "finish"), ends, (DISC, STAR), strict=False):
        badge = _badge(end, look, size)
        if door:
            scale = max(arrow_scale, size / 2.2) if look.has_badges else arrow_scale
            arrow = _arrow(door, scale, obstacles, inward=end == "start")
            marks.shapes.append(Strokes.through([arrow]))
            if badge:
                marks.badges.append(obstacles.place(badge, door, arrow))
            continue
        if halo := _halo(centre, 0.45 * size, layout):
            marks.halos.append(halo)
        if not (badge and badge.icon):
            plain = plain * (np.clip(2.2 * corridor, 0.5, 1) if corridor else 1)
            marks.shapes.append(Strokes.through([np.asarray(centre + plain, np.complex128)]))
        if badge:  # there is only the cell's own room, so an icon goes without its label
            badge = badge._replace(label="", text_size=0) if badge.icon else badge
            room = (0.9 if layout.grid.plan.rectilinear or layout.grid.folds else 0.6) * (
                1 - look.wall_width / look.cell_size
            )
            if badge.icon:
                marks.badges.append(badge.scaled(room / badge.size.real)._replace(middle=centre))
            else:
                marks.shapes.pop()
                marks.badges.append(Badge(centre, None, 0, badge.label[0], room / 1.1))
            marks.badges[-1] = marks.badges[-1]._replace(has_disc=bool(corridor))
    return marks


def _halo(centre: complex, radius: float, layout: Layout) -> Strokes | None:
    """Return a disc round an end, within the grid, or None if it would hardly outgrow the mark."""
    across, down = layout.grid.extent
    room = min(centre.real, centre.imag, across - centre.real, down - centre.imag)
    if layout.grid.folds:  # it keeps to its own face
        edge = layout.grid.dimensions[0]
        room = min(NET_HALO, *(min(at % edge, -at % edge) for at in (centre.real, centre.imag)))
    radius = min(radius, room + SEAM_HALO * bool(layout.grid.wrap))
    disc = np.asarray(centre + radius * CIRCLE, np.complex128)
    return Strokes.through([disc]) if radius > 0.7 else None


def _badge(end: str, look: Look, size: float) -> Badge | None:
    icon = getattr(look, f"{end}_icon")
    if icon is not None:
        from .icons import load_icon

        icon = load_icon(icon, f"{end}_icon", look.colors_icons)
    label = words(look.language)[f"label.{end}"] if look.labels else ""
    badge = Badge(
        0j, icon, size * (icon is not None), label, (0.27 if icon else 0.3) * size * bool(label)
    )
    return badge if icon or label else None


def _frame(walls: Strokes, look: Look, size: float, arrow_scale: float) -> tuple[complex, complex]:
    """Return the corners of a box round the walls, with room for an arrow or a badge beside it."""
    badges = [*filter(None, (_badge(end, look, size) for end in ("start", "finish")))]
    arrow = ARROW_REACH * max(arrow_scale, size / 2.2 * bool(badges))
    needs = [badge.size + 1.3 * badge.clearance for badge in badges]
    reach = np.max([(arrow, arrow), *((need.real, need.imag) for need in needs)], axis=0)
    low, high = walls.ink_bounds()
    return complex(*low - reach), complex(*high + reach)


def _arrow(door: Door, scale: float, obstacles: "_Obstacles", *, inward: bool) -> Complexes:
    """Return the arrow at a door. An enlarged one moves, turns or shrinks to clear the walls.

    Only one at a slanting door turns, since it would otherwise lie along the maze's edge.
    """
    middle, outward, tip = complex(*door.middle), complex(*door.outward), ARROW.real.max()

    def placed(scale: float, turn: float, near: float) -> Complexes:
        way = outward * np.exp(1j * np.radians(turn))
        return np.asarray(middle + way * scale * (near + tip - ARROW if inward else near + ARROW))

    turns = (0, 30, -30) if abs(outward.real * outward.imag) > 0.01 else (0,)
    choices = product(np.linspace(scale, 1, 5), turns, (0.16, 0.35, 0.55)) if scale > 1 else ()
    for choice in choices:
        arrow = placed(*choice)
        edge = np.linspace(arrow, np.roll(arrow, 1), 8).reshape(-1, 1)
        if abs(edge - obstacles.near(middle, 2 * scale + 1)).min(initial=1) > 0.2:
            return arrow
    return placed(min(scale, 1), 0, 0.16)


class _Obstacles:
    """The walls, and the marks so far, as points close together."""

    def __init__(self, walls: Strokes, frame: tuple[complex, ...], art: "PlacedArt | None") -> None:
        self._frame, self._art = frame, art
        self._walls, self._marks = walls, np.empty(0, np.complex128)
        self._lines: Complexes | None = None

    def near(self, point: complex, reach: float) -> Complexes:
        if self._lines is None:
            self._lines = self._walls.lines(0.01).view(np.complex128)
        tails, moves = self._lines[:, 0], self._lines[:, 1] - self._lines[:, 0]
        close = abs(tails - point) < abs(moves) + reach
        counts = (abs(moves[close]) / max(0.1, reach / 100)).astype(np.intp) + 2
        line = np.flatnonzero(close).repeat(counts)
        step = np.arange(len(line)) - (counts.cumsum() - counts).repeat(counts)
        points = np.append(
            tails[line] + moves[line] * step / (counts - 1).repeat(counts), self._marks
        )
        return np.asarray(points[abs(points - point) < reach])

    def _within_frame(self, middles: Complexes, size: complex) -> Complexes:
        if not self._frame:
            return middles
        low, high = self._frame[0] + size / 2, self._frame[1] - size / 2
        x, y = middles.real.clip(low.real, high.real), middles.imag.clip(low.imag, high.imag)
        return np.asarray(x + 1j * y)

    def place(self, badge: Badge, door: Door, arrow: Complexes) -> Badge:
        """Put a badge just beyond its arrow, or beside it, and shrink it only if need be."""
        outward = complex(*door.outward)
        self._marks = np.append(self._marks, np.linspace(arrow, np.roll(arrow, 1), 8))
        anchor = (
            complex(*door.middle) + outward * ((arrow - complex(*door.middle)) / outward).real.max()
        )
        around = self.near(anchor, 4 * abs(badge.size) + 1)
        if self._art:
            badge = self._beside_art(self._art, badge, anchor, outward, around)
        else:
            badge = self._beside_walls(badge, anchor, outward, around)
        self._marks = np.append(self._marks, badge.middle + _box(badge.size))
        return badge

    def _beside_walls(
        self, badge: Badge, anchor: complex, outward: complex, around: Complexes
    ) -> Badge:
        """Choose the first place that is clear of the points `around` the arrow's end."""
        beside: tuple[tuple[float, ...], ...] = (0, 0.3), (0, 0.6, -0.6, 1.1, -1.1)
        if self._frame:  # there may be no room beyond the arrow
            beside = (0, 0.3, 0.6), (*beside[1], 1.5, -1.5)
        apart = (
            np.arange(0.6, 4, 0.4),
            (0, 0.5, -0.5, 1, -1, 1.6, -1.6, 2.3, -2.3),
        )  # out of a notch
        for factor, farther, turn in chain(
            product((1, 0.8, 0.6), *beside), product((0.7,), *apart), product((0.4, 0.25), *beside)
        ):
            tried, way = badge.scaled(factor), outward * np.exp(1j * turn)
            half = tried.size / 2 + tried.clearance
            out = min(half.real / max(abs(way.real), 1e-9), half.imag / max(abs(way.imag), 1e-9))
            middle = np.asarray(anchor + way * out * (1.02 + farther))
            tried = tried._replace(middle=complex(self._within_frame(middle, tried.size)))
            offsets = around - tried.middle
            if not ((abs(offsets.real) < half.real) & (abs(offsets.imag) < half.imag)).any():
                break
        else:  # as in the narrow gap between two letters: it takes the arrow's place
            tried = badge.scaled(0.5 / abs(badge.size))._replace(middle=anchor)
        return tried

    def _beside_art(
        self, art: "PlacedArt", badge: Badge, anchor: complex, outward: complex, around: Complexes
    ) -> Badge:
        """Choose the best of many places. A picture has bays and limbs that no wall marks."""
        from .art import silhouette

        figure, drawing = silhouette(art)
        turns = np.tile(np.linspace(-np.pi, np.pi, 24, endpoint=False), 12)
        ways = outward * np.exp(1j * turns)
        gaps = np.linspace(0, 1.7, 12).repeat(24) ** 2 * max(badge.size.imag, 1)
        choices = [(np.inf, badge.scaled(0.5 / abs(badge.size))._replace(middle=anchor))]
        for factor in 1, 0.8, 0.6, 0.4:
            if min(cost for cost, _ in choices) <= SHRUNK * (1 - factor):
                break
            tried = badge.scaled(factor)
            half = tried.size / 2 + 0.7 * tried.clearance
            out = 1.02 / np.maximum(abs(ways.real) / half.real, abs(ways.imag) / half.imag)
            middles = self._within_frame(anchor + ways * (out + gaps), tried.size)
            offsets, box = around - middles[:, None], middles[:, None] + _box(tried.size)
            hits = (abs(offsets.real) < half.real) & (abs(offsets.imag) < half.imag)
            is_free = ~hits.any(axis=1) & ~figure(box).any(axis=1)
            reach = middles - anchor
            away = np.hypot(
                np.maximum(abs(reach.real) - half.real, 0),
                np.maximum(abs(reach.imag) - half.imag, 0),
            )
            costs = (
                away
                + SHRUNK * (1 - factor)
                + TURNED * abs(np.angle(reach / outward))
                + ON_A_DETAIL * np.sqrt(drawing(box).mean(axis=1))
                + BEHIND_A_WALL * figure(anchor + np.outer(reach, np.linspace(0, 1))).any(axis=1)
            )
            if is_free.any():
                best = np.flatnonzero(is_free)[costs[is_free].argmin()]
                choices.append((costs[best], tried._replace(middle=complex(middles[best]))))
        return min(choices, key=lambda choice: choice[0])[1]


def _box(size: complex) -> Complexes:
    """Return points all over a box whose middle is at 0."""
    spots = np.linspace(-0.5, 0.5, 12)
    return np.ravel(size.real * spots[:, None] + 1j * size.imag * spots)


def badge_items(badge: Badge, look: Look) -> Iterator[Item]:
    middle = badge.middle - 0.5j * (badge.size.imag - badge.icon_size)
    for radius, color in ((0.44, look.wall_color), (0.4, look.shade(0))) if badge.has_disc else ():
        disc = Strokes.from_rows(np.asarray(badge.middle + radius * CIRCLE, np.complex128))
        yield Layer("discs", [disc], color, fill="nonzero")
    if isinstance(badge.icon, list):
        outlines = Strokes.through([middle + badge.icon_size * outline for outline in badge.icon])
        yield Layer("icon", [outlines], look.wall_color, fill="nonzero")
    elif hasattr(badge.icon, "patches"):
        from .art import icon_layers

        yield from icon_layers(badge.icon, middle, badge.icon_size)
    elif badge.icon:
        size = complex(*badge.icon.size) * badge.icon_size / max(badge.icon.size)
        yield Picture("art" if look.colors_icons else "icon", badge.icon, middle - size / 2, size)
    if badge.label:
        anchor = badge.middle + 1j * (badge.size.imag / 2 - 0.28 * badge.text_size)
        yield Label("label", badge.label, anchor, badge.text_size, look.wall_color)
