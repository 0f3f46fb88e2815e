"""Chooses the start and the finish of a maze in a picture, from its gaps, arrows and marks.

All points are in the inks' pixels, so a square maze and any other are treated alike.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...grids import Cell
from ...grids.grid import FloatArray
from ...messages import Message
from .figures import Figure, figures_near
from .paint import Spot, spots
from .tones import Inks

ARROW_REACH = 5  # cells from a gap, within which the largest arrow lies
AT_A_GAP, BESIDE_A_GAP = 1.2, 4  # cells from a gap to a mark for it, inside the maze and outside
SOLUTION_TIP = 0.15  # cells that a drawn solution sticks out of a gap
MOST_GAPS = 16  # that are searched for an arrow

Points = list[FloatArray]
Choice = tuple[FloatArray | None, Points, Points]  # the start, the goals, and another fair pair


class Gap(NamedTuple):
    """A way through the outer wall."""

    middle: FloatArray
    outward: FloatArray  # a step of length 1
    inwardness: int = 0  # 1 if it is known to be the way in, and -1 the way out


class Ends(NamedTuple):
    """The ends that a picture shows. Of several goals, the nearest is the finish."""

    start: FloatArray | None
    goals: list[FloatArray]
    doubts: list[Message]


def find_ends(
    inks: Inks,
    spacing: float,
    gaps: Sequence[Gap],
    is_inside: Callable[[FloatArray], bool],
    signs: Ends | None = None,
) -> Ends:
    """Choose the ends of a maze whose walls are `spacing` apart. Either end may be lacking.

    One green mark and one red come first, then two gaps, then whatever there is. `gaps` are in row
    order, and `signs` are any ends that the caller has itself seen drawn within the maze.
    """
    gaps, arrows = _with_arrows(inks, spacing, gaps)

    def gap_at(point: FloatArray) -> int | None:
        away = [_apart(point, gap.middle) / spacing for gap in gaps]
        is_near = min(away, default=np.inf) < (AT_A_GAP if is_inside(point) else BESIDE_A_GAP)
        return int(np.argmin(away)) if is_near else None

    def is_a_mark(spot: Spot) -> bool:
        if any(_apart(spot.middle, arrow.middle) < arrow.radius for arrow in arrows):
            return False
        if (gap := gap_at(spot.middle)) is not None:
            return not gaps[gap].inwardness  # or it is a picture beside the arrow
        return is_inside(spot.middle) or len(gaps) + len(arrows) < 2

    green, red = ([*filter(is_a_mark, each)] for each in spots(inks, spacing))
    # Red at a gap may be either arrow, too blurred to read. At both gaps, it leaves them in doubt.
    at_gaps = [spot for spot in red if gap_at(spot.middle) is not None]
    if len(gaps) > 1 and not green and len(at_gaps) == 1:
        red = [spot for spot in red if spot is not at_gaps[0]]
    starts, goals = ([spot.middle for spot in each] for each in (green, red))
    if len(gaps) < 2 and not (green and red):
        if len(starts + goals) == 1 and arrows:  # the mark is the end that the arrow is not
            marks = starts + goals
            starts, goals = ([], marks) if gaps[0].inwardness > 0 else (marks, [])
        elif drawn := _by_figure(inks, spacing, starts + goals) or signs:
            starts, goals = [] if drawn.start is None else [drawn.start], drawn.goals

    # A gap is the way in or out if it has marks of only one kind.
    ins, outs = ({*map(gap_at, each)} for each in (starts, goals))
    gaps = [
        gap._replace(inwardness=gap.inwardness or (n in ins) - (n in outs))
        for n, gap in enumerate(gaps)
    ]
    doors = [gap.middle - 0.1 * spacing * gap.outward for gap in gaps]

    def placed(mark: FloatArray) -> FloatArray:
        return mark if is_inside(mark) or (gap := gap_at(mark)) is None else doors[gap]

    choose = _of_two_gaps if len(gaps) > 1 else _of_one_gap
    start, goals, other = choose(gaps, doors, [*map(placed, starts)], [*map(placed, goals)])
    doubts = []
    if start is not None and goals:
        taken = start, goals[0]
        pixels = [_pixel(inks, point) for point in (*taken, *other)]
        if max(map(_apart, taken, other), default=0) > AT_A_GAP * spacing:
            doubts.append(_two_readings(*pixels))
    return Ends(start, goals, doubts)


def _of_one_gap(gaps: list[Gap], doors: Points, starts: Points, goals: Points) -> Choice:
    """With one gap or none, marks are the ends, and the gap is any end that they leave."""
    if not starts and gaps and gaps[0].inwardness >= 0:
        starts = doors
    elif not goals and not any(gap.inwardness > 0 for gap in gaps):
        goals = doors
    return next(iter(starts), None), goals, [starts[1], goals[0]] if starts[1:] and goals else []


def _of_two_gaps(gaps: list[Gap], doors: Points, starts: Points, goals: Points) -> Choice:
    """With two gaps or more, only one mark of each colour beats them."""
    ranked = sorted(range(len(gaps)), key=lambda number: -gaps[number].inwardness)
    first, *spare, last = (doors[number] for number in ranked)
    way_in, way_out = (gaps[ranked[end]].inwardness for end in (0, -1))
    if len(starts) == len(goals) == 1:
        return starts[0], goals, [] if spare else [first, last]
    if spare and not way_in > 0 > way_out:
        other = [first, spare[-1]] if way_out >= 0 else [spare[0], last]
    elif way_in == way_out != 0:
        other = [last, first]
    else:
        other = [(starts or [first])[0], (goals or [last])[0]]
    return first, [last], other


def with_given(
    ends: Ends, start: FloatArray | None, finish: FloatArray | None, spacing: float
) -> Ends:
    """Put in the one end that the user gave, if any, and pair it with an end that it is not at."""
    given = finish if start is None else start
    if given is None:
        return ends
    own = [point for point in (ends.start, *ends.goals) if point is not None]
    spare = [point for point in own if _apart(point, given) > 2 * spacing]
    if start is None:
        return Ends(spare[0] if spare else None, [given], ends.doubts)
    return Ends(start, spare[-1:], ends.doubts)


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


def _by_figure(inks: Inks, spacing: float, marks: list[FloatArray]) -> Ends | None:
    """Tell what one or two marks of one colour stand for, if our disc or star is among them."""

    def kind_of(mark: FloatArray) -> str | None:
        figures = figures_near(inks, mark, spacing, 1)
        return next(
            (each.kind for each in figures if _apart(each.middle, mark) < each.radius), None
        )

    kinds = [*map(kind_of, marks)] if len(marks) <= 2 else []
    if len(kinds) == 2 and kinds[0] != kinds[1] and {"disc", "star"} & {*kinds}:
        first = kinds.index("disc") if "disc" in kinds else 1 - kinds.index("star")
        return Ends(marks[first], [marks[1 - first]], [])
    return Ends(None, marks, []) if kinds == ["star"] else None


def _two_readings(start: Cell, finish: Cell, other_start: Cell, other_finish: Cell) -> Message:
    return Message(
        "pixels {start} and {finish} were taken for the ends, but {other_start} and "
        "{other_finish} could be; set `start_at` and `finish_at` to choose",
        start=start,
        finish=finish,
        other_start=other_start,
        other_finish=other_finish,
    )


def _pixel(inks: Inks, point: FloatArray) -> Cell:
    row, column = (point * inks.scale).astype(int).tolist()
    return row, column


def _apart(one: FloatArray, other: FloatArray) -> float:
    return float(np.hypot(*(one - other)))
