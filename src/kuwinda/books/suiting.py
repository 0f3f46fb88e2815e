"""Keeps each kind of section from the options that are meant for the book's other kinds."""

from collections.abc import Callable, Collection, Sequence

from ..drawing.worksheet import UNUSED_LOOK
from ..errors import warn
from ..messages import Message, Name
from ..recipes.maze_needs import NO_LOGIC, NO_SCENE, NO_WORKSHEET
from ..recipes.options import ACTIVITIES
from .options import SECTION
from .plans import SectionPlan

FOR_MAZES = frozenset(
    {"size", "difficulty", "ends_rule", *ACTIVITIES, *UNUSED_LOOK}
    | {name for name, option in SECTION.items() if NO_WORKSHEET in option.needs}
)
FOR_WALLS = frozenset(
    {"difficulty", "ends_rule", "style", "outline", "distances", "wall_width"}
    | {name for name, option in SECTION.items() if NO_SCENE in option.needs}
)
NOT_FOR_LOGIC = frozenset(
    {"size", "difficulty", "ends_rule", *ACTIVITIES}
    | {name for name, option in SECTION.items() if NO_LOGIC in option.needs}
)
FOR_SCENES = frozenset({"backdrop", "scene_title"})


def with_suitable_options(plans: Sequence[SectionPlan]) -> list[SectionPlan]:
    """Leave out of each section the options that are for the book's other kinds of puzzle.

    One that the section gave itself, or that no section can use, is not left out in silence.
    """
    worksheets, scenes = sum(map(_is_worksheet, plans)), sum(map(_is_scene, plans))
    has_walls = worksheets + scenes < len(plans)
    has_others = any(plan.given.get("logic") is None for plan in plans)
    suited = []
    for plan in plans:
        unused: set[str] = set()
        if _is_worksheet(plan):
            unused |= _left_out(plan, FOR_MAZES, worksheets < len(plans), _on_a_worksheet)
        elif worksheets and "questions" not in plan.own:
            unused.add("questions")
        if _is_scene(plan):
            unused |= _left_out(plan, FOR_WALLS, has_walls, _in_a_scene)
            if has_walls and not plan.pupil and "size" not in plan.own:
                unused.add("size")
        else:
            unused |= _left_out(plan, FOR_SCENES, bool(scenes), _without_a_scene)
        if plan.given.get("logic") is not None and has_others:
            unused |= NOT_FOR_LOGIC.difference(plan.own)  # its own stay, to be used or refused
        given = {name: value for name, value in plan.given.items() if name not in unused}
        suited.append(plan._replace(given=given))
    return suited


def _is_worksheet(plan: SectionPlan) -> bool:
    return plan.given.get("practice") is not None


def _is_scene(plan: SectionPlan) -> bool:
    return plan.given.get("scene") is not None and not _is_worksheet(plan)


def _left_out(
    plan: SectionPlan,
    names: Collection[str],
    others_use_them: bool,
    reason: Callable[[Name], Message],
) -> set[str]:
    """Return those of the options that a section has, with a warning of any that is wasted."""
    unused = {name for name in names if plan.given.get(name) is not None}
    for name in sorted(unused):
        message = reason(Name(name))
        if plan.place and name in plan.own:
            warn("{place}: {key}{reason}", place=plan.place, key="", reason=str(message))
        elif name in plan.own or not others_use_them:
            warn(message)
    return unused


def _on_a_worksheet(name: Name) -> Message:
    return Message("{name} does nothing on a worksheet", name=name)


def _in_a_scene(name: Name) -> Message:
    return Message("{name} does nothing in a scene", name=name)


def _without_a_scene(name: Name) -> Message:
    return Message("{name} does nothing without a `scene`", name=name)
