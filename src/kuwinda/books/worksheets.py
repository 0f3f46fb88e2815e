"""Keeps a book's options for mazes away from its worksheets, and the other way round."""

from collections.abc import Collection, Sequence

from ..drawing.worksheet import UNUSED_LOOK
from ..errors import warn
from ..messages import Message, Name
from ..recipes.maze_needs import NO_WORKSHEET
from ..recipes.options import ACTIVITIES
from .options import SECTION
from .plans import SectionPlan

FOR_MAZES = frozenset(
    {"size", "difficulty", "ends_rule", *ACTIVITIES, *UNUSED_LOOK}
    | {name for name, option in SECTION.items() if NO_WORKSHEET in option.needs}
)


def with_suitable_options(plans: Sequence[SectionPlan]) -> list[SectionPlan]:
    """Leave out of each section the options that are for the book's other kind of puzzle.

    One that the section gave itself, or that no section can use, is not left out in silence.
    """
    worksheets = sum(map(_is_worksheet, plans))
    suited = []
    for plan in plans:
        unused: Collection[str] = ()
        if _is_worksheet(plan):
            unused = sorted(name for name in FOR_MAZES if plan.given.get(name) is not None)
            for name in unused:
                if name in plan.own or worksheets == len(plans):
                    _warn_of_unused(name, plan)
        elif worksheets and "questions" not in plan.own:
            unused = ("questions",)
        given = {name: value for name, value in plan.given.items() if name not in unused}
        suited.append(plan._replace(given=given))
    return suited


def _is_worksheet(plan: SectionPlan) -> bool:
    return plan.given.get("practice") is not None


def _warn_of_unused(name: str, plan: SectionPlan) -> None:
    reason = Message("{name} does nothing on a worksheet", name=Name(name))
    if plan.place and name in plan.own:
        reason = Message("{place}: {key}{reason}", place=plan.place, key="", reason=str(reason))
    warn(reason)
