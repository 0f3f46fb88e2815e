"""A class's groups, to which a plan may give values of their own."""

from collections.abc import Sequence

from ..errors import KuwindaError, warn
from ..messages import Message, quoted
from ..spelling import did_you_mean
from .class_list import Pupil
from .headers import GROUP
from .options import overridden
from .plans import SectionPlan, group_key


def for_group(plan: SectionPlan, group: str) -> SectionPlan:
    """A section as the pupils of one group get it."""
    values = plan.groups.get(group_key(group), {})
    # If only this group has a worksheet, the section's other options are for the rest.
    own = values.keys() if "practice" in values else {*plan.own, *values}
    return plan._replace(given=overridden(plan.given, values), own=frozenset(own))


def check_groups(plans: Sequence[SectionPlan], pupils: Sequence[Pupil]) -> None:
    """Tell of each group that is in only one of the plan and the class list."""
    if not (planned := [*dict.fromkeys(name for plan in plans for name in plan.groups)]):
        return
    if not (pupils and GROUP in pupils[0].row.columns):
        raise KuwindaError(
            "the plan has groups, so it needs `pupils`: a class list with a column headed Group",
            "pupils",
        )
    listed: dict[str, list[Pupil]] = {}
    for pupil in pupils:
        listed.setdefault(group_key(pupil.group), []).append(pupil)
    for name, members in listed.items():
        if name not in planned:
            _warn_of_unplanned(members, planned)
    for name in planned:
        if name not in listed:
            warn("the plan has a group {group}, but no pupil is in it", group=quoted(name))


def _warn_of_unplanned(members: Sequence[Pupil], planned: Sequence[str]) -> None:
    group, names = members[0].group, [pupil.listed_name for pupil in members]
    if not group:
        warn("these pupils have no group, so they get each section as it is: {names}", names=names)
        return
    warn(
        "the plan has no group {group}, so these pupils get each section as it is: {names}; "
        "{advice}",
        group=quoted(group),
        names=names,
        advice=did_you_mean(group_key(group), planned)
        or Message("its groups are {groups}", groups=planned),
    )
