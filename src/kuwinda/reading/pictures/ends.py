"""Chooses the start and the finish of a maze in a picture, from its gaps, arrows and marks.

All points are in the inks' pixels, so a square maze and any other are treated alike.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...grids import Cell
from ...grids.grid import FloatArray
from .figures import Figure, figures_near
from .marks import Mark
from .paint import spots
from .proof import barred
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


class Ends(NamedTuple):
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


def find_ends(inks: Inks, clues: Clues) -> Ends:
    """Choose the ends, so that every gap and every mark is accounted for."""
    spacing, is_inside = clues.spacing, clues.is_inside
    gaps, arrows = _with_arrows(inks, spacing, _clear_gaps(inks, clues))

    def gap_at(point: FloatArray) -> int | None:
        away = [_apart(point, gap.middle) / spacing for gap in gaps]
        is_near = min(away, default=np.inf) < (AT_A_GAP if is_inside(point) else BESIDE_A_GAP)
        return int(np.argmin(away)) if is_near else None

    def is_a_mark(mark: Mark) -> bool:
        return not any(_apart(mark.middle, arrow.middle) < arrow.radius for arrow in arrows)

    green, red = ([*filter(is_a_mark, each)] for each in spots(inks, spacing))
    others = [
        mark
        for mark in filter(is_a_mark, inks.marks)
        if all(_apart(mark.middle, spot.middle) > mark.radius + spot.radius for spot in green + red)
    ]
    # A gap is the way in or out if its marks are of one colour. Red alone may be a blurred arrow.
    ins, outs = ({gap_at(spot.middle) for spot in each} for each in (green, red if green else []))
    gaps = [
        gap._replace(inwardness=gap.inwardness or (n in ins) - (n in outs))
        for n, gap in enumerate(gaps)
    ]
    marked = {gap_at(mark.middle) for mark in green + red + others}
    signed = [gap for n, gap in enumerate(gaps) if gap.inwardness or n in marked]
    gaps = signed if len(gaps) > 2 and len(signed) == 2 else gaps

    def is_inner(mark: Mark) -> bool:
        """Whether it marks a place of its own, and not a gap."""
        if (gap := gap_at(mark.middle)) is None:
            return is_inside(mark.middle)
        # Our own disc or star may lie in the cell next to the other end's gap.
        is_lone = len(gaps) == 1 and is_inside(mark.middle) and bool(arrows)
        return is_lone and _apart(mark.middle, gaps[gap].middle) > 0.3 * spacing

    is_pair = len(green) == len(red) == 1
    inner = [*filter(is_inner, green + red + others)]
    if by_tips := bool(clues.tips) and len(inner) + len(gaps) != 2 and not is_pair:
        inner = [Mark(tip, spacing / 2) for tip in clues.tips]
    if is_pair and not gaps:
        inner = green + red + [*filter(is_inner, others)]  # they may lie on the outer wall
    doors = [gap.middle - 0.1 * spacing * gap.outward for gap in gaps]
    choices = [*doors, *(mark.middle for mark in inner)]
    ranked = sorted(range(len(gaps)), key=lambda number: -gaps[number].inwardness)

    def ends(start: FloatArray, finish: FloatArray) -> Ends:
        spare = [
            m for m in inner if min(_apart(m.middle, start), _apart(m.middle, finish)) > m.radius
        ]
        return Ends(start, finish, spare=spare)

    if is_pair:
        pair = [mark.middle for mark in green + red]
        at = [None if is_inner(mark) else gap_at(mark.middle) for mark in green + red]
        is_placed = all(
            n is not None or not gaps or is_inside(point) for n, point in zip(at, pair, strict=True)
        )
        if (
            is_placed
            and (len(gaps) != 2 or at != [None, None])
            and len({*at} - {None}) + at.count(None) == 2
        ):
            start, finish = (
                point if n is None or is_inside(point) or n >= len(doors) else doors[n]
                for n, point in zip(at, pair, strict=True)
            )
            return ends(start, finish)
    if len(gaps) == 2:
        # One mark or two might be the ends. More are ornaments, as are any between two arrows.
        is_settled = not 0 < len(inner) < 3 or len(arrows) == 2
        return ends(*(doors[n] for n in ranked)) if is_settled else Ends(choices=choices)
    if len(gaps) > 2:
        return Ends(choices=choices)
    room = clues.room
    if room and all(_apart(mark.middle, room.middle) < room.radius for mark in inner[: len(gaps)]):
        is_for_the_room = len(choices) == 1 or (gaps and len(inner) == 1)
        if is_for_the_room and (gaps or _apart(choices[0], room.middle) > room.radius):
            choices = [choices[0], room.middle]
    if len(choices) != 2:
        return Ends(choices[0]) if len(doors) == len(choices) == 1 else Ends(choices=choices)
    if gaps:
        is_way_out = gaps[0].inwardness < 0 or (bool(green) and not gaps[0].inwardness)
        return ends(*choices[:: -1 if is_way_out else 1])
    return ends(*(choices if by_tips else _in_order(inks, spacing, choices, green, red)))


def _clear_gaps(inks: Inks, clues: Clues) -> list[Gap]:
    """The gaps that are as clear as a passage. A steep photo may fade a wall into a false one."""
    if not clues.gaps:
        return []
    middles, outwards = (
        np.array(each) for each in zip(*(gap[:2] for gap in clues.gaps), strict=True)
    )
    step = 0.5 * clues.spacing * outwards
    starts, stops = (middles - step) * inks.scale, (middles + step) * inks.scale
    is_shut = barred(inks, starts, stops, clues.spacing * inks.scale)
    return [gap for gap, shut in zip(clues.gaps, is_shut, strict=True) if not shut]


def _in_order(
    inks: Inks, spacing: float, pair: Points, green: list[Mark], red: list[Mark]
) -> Points:
    """Put the start first: our disc or a green mark, and not our star or a red one, or as read."""

    def rank(point: FloatArray) -> int:
        figures = figures_near(inks, point, spacing, 1)
        kinds = {each.kind for each in figures[:1] if _apart(each.middle, point) < each.radius}
        is_green, is_red = (any(spot.middle is point for spot in each) for each in (green, red))
        return 2 * (("star" in kinds) - is_green) + is_red - ("disc" in kinds)

    down, right = pair[1] - pair[0]
    is_backward = down < 0 if abs(down) > spacing / 2 else right < 0
    return sorted(pair[:: -1 if is_backward else 1], key=rank)


def with_given(
    ends: Ends, start: FloatArray | None, finish: FloatArray | None, spacing: float
) -> Ends:
    """Put in the one end that the user gave, if any, and pair it with an end that it is not at."""
    given = finish if start is None else start
    if given is None:
        return ends
    own = ends.choices or [point for point in ends[:2] if point is not None]
    spare = [point for point in own if _apart(point, given) > 2 * spacing]
    if not spare or (ends.choices and len(spare) > 1):
        return ends._replace(start=start, finish=finish)
    pair = (spare[0], given) if start is None else (given, spare[-1])
    return Ends(*pair, spare=ends.spare)


def _with_arrows(inks: Inks, spacing: float, gaps: Sequence[Gap]) -> tuple[list[Gap], list[Figure]]:
    """Find the arrow at each gap, and tell from it whether the gap is the way in or out."""
    read, arrows = list(gaps), []
    for number, gap in enumerate(gaps[:MOST_GAPS]):
        # Looking only beyond the gap parts an arrow from a solution that touches it.
        beyond = gap.middle + SOLUTION_TIP * spacing * gap.outward
        figures = figures_near(inks, gap.middle, spacing, ARROW_REACH)
        figures += figures_near(inks, beyond, spacing, ARROW_REACH, gap.outward)
        if serving := [figure for figure in figures if _serves(figure, gap, gaps, spacing)]:
            arrows.append(max(serving, key=lambda figure: figure.likeness))
            inwardness = gap.inwardness or -int(np.sign(arrows[-1].heading @ gap.outward))
            read[number] = gap._replace(inwardness=inwardness)
    return read, arrows


def _serves(figure: Figure, gap: Gap, gaps: Sequence[Gap], spacing: float) -> bool:
    """Whether a figure is an arrow that points through this gap, and through no nearer one."""
    away = _apart(figure.middle, gap.middle)
    return bool(
        figure.kind == "arrow"
        and away < spacing + 2 * figure.radius
        and abs(figure.heading @ gap.outward) > 0.4
        and away <= min(_apart(figure.middle, other.middle) for other in gaps)
    )


def pixels_of(inks: Inks, points: Sequence[FloatArray]) -> list[Cell]:
    return [(int(row * inks.scale), int(column * inks.scale)) for row, column in points]


def _apart(one: FloatArray, other: FloatArray) -> float:
    return float(np.hypot(*(one - other)))
