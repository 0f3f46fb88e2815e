"""Chooses the start and the finish of a maze in a picture, from its gaps, arrows and marks.

All points are in the inks' pixels, so a square maze and any other are treated alike.
"""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...grids import Cell
from ...grids.grid import FloatArray
from .marks import Mark
from .paint import spots
from .proof import barred
from .signs import Sign, signs_near
from .tones import Inks

ARROW_REACH = 5  # cells from a gap, within which the largest arrow lies
AT_A_GAP, BESIDE_A_GAP = 1.2, 4  # cells from a gap to a mark for it, inside the maze and outside
SOLUTION_TIP = 0.15  # cells that a drawn solution sticks out of a gap
MOST_GAPS = 16  # that are searched for an arrow

Points = list[FloatArray]


class Gap(NamedTuple):
    """A way through the outer wall."""

    middle: FloatArray
    outward: FloatArray  # a step of length 1
    inwardness: int = 0  # 1 if it is known to be the way in, and -1 the way out


class SeenEnds(NamedTuple):
    """The ends that a picture shows. If they are in doubt, `choices` has all that could be."""

    start: FloatArray | None = None
    finish: FloatArray | None = None
    choices: Sequence[FloatArray] = ()
    spare: Sequence[Mark] = ()  # the marks within the maze that are not its ends


class Clues(NamedTuple):
    """What a reader has seen of a maze whose walls are `spacing` apart."""

    spacing: float
    gaps: Sequence[Gap]  # in row order
    is_inside: Callable[[FloatArray], bool]
    room: Mark | None = None  # an open space in its middle
    tips: Sequence[FloatArray] = ()  # of a drawn solution, or marks too small to stand clear


def find_ends(inks: Inks, clues: Clues) -> SeenEnds:
    """Choose the ends, so that every gap and every mark is accounted for."""
    chooser = _EndChooser(inks, clues)
    pair = chooser.green_and_red() or chooser.two_gaps() or chooser.two_in_all()
    if pair:
        apart = (
            min(_apart(mark.middle, end) for end in pair) > mark.radius for mark in chooser.inner
        )
        return SeenEnds(pair[0], pair[1], spare=[*compress(chooser.inner, apart)])
    choices = chooser.candidates()
    return (
        SeenEnds(choices[0])
        if len(chooser.gaps) == len(choices) == 1
        else SeenEnds(choices=choices)
    )


class _EndChooser:
    """A picture's gaps, arrows and marks. Each rule for the ends gives two points, or none."""

    def __init__(self, inks: Inks, clues: Clues) -> None:
        self.inks, self.clues, self.spacing = inks, clues, clues.spacing
        self.gaps, self.arrows = _with_arrows(inks, self.spacing, _clear_gaps(inks, clues))
        self.green, self.red = (
            _clear_of(each, self.arrows, 0) for each in spots(inks, self.spacing)
        )
        self.is_pair = len(self.green) == len(self.red) == 1
        colored = self.green + self.red
        marks = colored + _clear_of(_clear_of(inks.marks, self.arrows, 0), colored, 1)
        self._sign_the_gaps(marks)
        self.inner = [*filter(self._is_inner, marks)]  # those that mark a place of their own
        self.by_tips = bool(clues.tips) and not (self.is_pair or self._marks_suffice())
        if self.by_tips:
            self.inner = [Mark(tip, self.spacing / 2) for tip in clues.tips]

    def candidates(self) -> Points:
        return [*map(self._door, self.gaps), *(mark.middle for mark in self.inner)]

    def green_and_red(self) -> Points:
        """One green mark and one red are the ends, unless two gaps elsewhere could be."""
        if not self.is_pair:
            return []
        points = []
        for mark in self.green + self.red:
            gap = self._gap_at(mark.middle)
            if self.clues.is_inside(mark.middle) or not self.gaps:  # it may lie on the outer wall
                points.append(mark.middle)
            elif gap is not None:
                points.append(self._door(self.gaps[gap]))
        at = [None if self._is_inner(m) else self._gap_at(m.middle) for m in self.green + self.red]
        is_rivalled = at[0] == at[1] and (at[0] is not None or len(self.gaps) == 2)
        return points if len(points) == 2 and not is_rivalled else []

    def two_gaps(self) -> Points:
        """One mark or two might be the ends instead. More are ornaments, as are any with arrows."""
        if len(self.gaps) != 2 or (0 < len(self.inner) < 3 and len(self.arrows) < 2):
            return []
        return [*map(self._door, sorted(self.gaps, key=lambda gap: -gap.inwardness))]

    def two_in_all(self) -> Points:
        """With one gap or none, a mark or the room in the middle makes up the two."""
        points, room = self.candidates(), self.clues.room
        if len(self.gaps) > 1 or len(points) > 2:
            return []
        if room:
            elsewhere = [point for point in points if _apart(point, room.middle) > room.radius]
            if len(elsewhere) == 1 and (self.gaps or len(points) == 1):
                points = [*elsewhere, room.middle]
        if len(points) != 2:
            return []
        if self.gaps:
            inwardness = self.gaps[0].inwardness or -bool(self.green)
            return points[:: -1 if inwardness < 0 else 1]
        return points if self.by_tips else self._in_order(points)

    def _marks_suffice(self) -> bool:
        """Whether they make up two ends. In a drawing, one beside a tip is a piece of its halo."""
        points = self.candidates()
        return len(points) == 2 and all(
            not self.inks.is_flat or min(_apart(tip, at) for at in points) < 0.7 * self.spacing
            for tip in self.clues.tips
        )

    def _sign_the_gaps(self, marks: list[Mark]) -> None:
        """Tell the ways in and out by their colours, and of many gaps keep two that are marked."""
        # Red alone may be a blurred arrow, either way round.
        colors = self.green, self.red if self.green else []
        ins, outs = ({self._gap_at(mark.middle) for mark in each} for each in colors)
        marked = {self._gap_at(mark.middle) for mark in marks}
        gaps = [
            gap._replace(inwardness=gap.inwardness or (n in ins) - (n in outs))
            for n, gap in enumerate(self.gaps)
        ]
        signed = [gap for n, gap in enumerate(gaps) if gap.inwardness or n in marked]
        self.gaps = signed if len(signed) == 2 else gaps

    def _door(self, gap: Gap) -> FloatArray:
        return gap.middle - 0.1 * self.spacing * gap.outward

    def _gap_at(self, point: FloatArray) -> int | None:
        away = [_apart(point, gap.middle) / self.spacing for gap in self.gaps]
        reach = AT_A_GAP if self.clues.is_inside(point) else BESIDE_A_GAP
        return int(np.argmin(away)) if min(away, default=np.inf) < reach else None

    def _is_inner(self, mark: Mark) -> bool:
        if (gap := self._gap_at(mark.middle)) is None:
            return self.clues.is_inside(mark.middle)
        # Our own disc or star may lie in the cell next to the other end's arrow.
        is_lone = len(self.gaps) == len(self.arrows) == 1 and self.clues.is_inside(mark.middle)
        return is_lone and _apart(mark.middle, self.gaps[gap].middle) > 0.3 * self.spacing

    def _in_order(self, pair: Points) -> Points:
        """Put the start first: our disc or green, and not our star or red; or else as read."""

        def rank(point: FloatArray) -> int:
            signs = signs_near(self.inks, point, self.spacing, 1)[:1]
            kinds = {each.kind for each in signs if _apart(each.middle, point) < each.radius}
            is_green, is_red = (
                any(mark.middle is point for mark in each) for each in (self.green, self.red)
            )
            return 2 * (("star" in kinds) - is_green) + is_red - ("disc" in kinds)

        down, right = pair[1] - pair[0]
        is_backward = down < 0 if abs(down) > self.spacing / 2 else right < 0
        return sorted(pair[:: -1 if is_backward else 1], key=rank)


def _clear_of(marks: list[Mark], others: Sequence[Mark | Sign], own_share: int) -> list[Mark]:
    """The marks that lie on none of the others: by their middles, or with 1 by their edges."""
    return [
        mark
        for mark in marks
        if all(
            _apart(mark.middle, each.middle) > each.radius + own_share * mark.radius
            for each in others
        )
    ]


def _clear_gaps(inks: Inks, clues: Clues) -> list[Gap]:
    """The gaps that are as clear as a passage. A steep photo may fade a wall into a false one."""
    if not clues.gaps:
        return []
    middles = np.array([gap.middle for gap in clues.gaps])
    step = 0.5 * clues.spacing * np.array([gap.outward for gap in clues.gaps])
    starts, stops = (middles - step) * inks.scale, (middles + step) * inks.scale
    is_shut = barred(inks, starts, stops, clues.spacing * inks.scale)
    return [gap for gap, shut in zip(clues.gaps, is_shut, strict=True) if not shut]


def with_given(
    ends: SeenEnds, start: FloatArray | None, finish: FloatArray | None, spacing: float
) -> SeenEnds:
    """Put in the one end that the user gave, if any, and pair it with an end that it is not at."""
    given = finish if start is None else start
    if given is None:
        return ends
    own = ends.choices or [point for point in ends[:2] if point is not None]
    spare = [point for point in own if _apart(point, given) > 2 * spacing]
    if not spare or (ends.choices and len(spare) > 1):
        return ends._replace(start=start, finish=finish)
    pair = (spare[0], given) if start is None else (given, spare[-1])
    return SeenEnds(*pair, spare=ends.spare)


def _with_arrows(inks: Inks, spacing: float, gaps: Sequence[Gap]) -> tuple[list[Gap], list[Sign]]:
    """Find the arrow at each gap, and tell from it whether the gap is the way in or out."""
    read, arrows = list(gaps), []
    for number, gap in enumerate(gaps[:MOST_GAPS]):
        # Looking only beyond the gap parts an arrow from a solution that touches it.
        beyond = gap.middle + SOLUTION_TIP * spacing * gap.outward
        signs = signs_near(inks, gap.middle, spacing, ARROW_REACH)
        signs += signs_near(inks, beyond, spacing, ARROW_REACH, gap.outward)
        if serving := [sign for sign in signs if _serves(sign, gap, gaps, spacing)]:
            arrows.append(max(serving, key=lambda sign: sign.likeness))
            inwardness = gap.inwardness or -int(np.sign(arrows[-1].heading @ gap.outward))
            read[number] = gap._replace(inwardness=inwardness)
    return read, arrows


def _serves(sign: Sign, gap: Gap, gaps: Sequence[Gap], spacing: float) -> bool:
    """Whether a sign is an arrow that points through this gap, and through no nearer one."""
    away = _apart(sign.middle, gap.middle)
    return bool(
        sign.kind == "arrow"
        and away < spacing + 2 * sign.radius
        and abs(sign.heading @ gap.outward) > 0.4
        and away <= min(_apart(sign.middle, other.middle) for other in gaps)
    )


def pixels_of(inks: Inks, points: Sequence[FloatArray]) -> list[Cell]:
    return [(int(row * inks.scale), int(column * inks.scale)) for row, column in points]


def _apart(one: FloatArray, other: FloatArray) -> float:
    return float(np.hypot(*(one - other)))
