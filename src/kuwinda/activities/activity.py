"""The activity that is asked of a maze: how it is checked, laid, and kept in an ID or a file."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

from ..analysis.activity import Activity, Item
from ..analysis.ends import ensure_ends
from ..analysis.layout import Layout
from ..errors import KuwindaError
from ..limits import ACTIVITY_CELLS
from ..messages import Name
from ..recipes.activity_values import from_stored, to_stored, with_file_read
from ..recipes.ids import write_parts
from ..recipes.options import ACTIVITIES
from ..recipes.schema import check_needs, check_options, non_defaults, options_in


class ActivityOptions(dict[str, Any]):
    """The checked values of the rows of `ACTIVITIES` that are set. They name no file.

    It keeps the activity that it last laid, so `with_activity` gives each maze a copy.
    """

    is_built = False
    _laid: tuple[Any, Activity] | None = None

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> "ActivityOptions":
        """Check those of a user's options that ask for an activity. There may be none."""
        values = check_options(ACTIVITIES, options_in(ACTIVITIES, given))
        chosen = non_defaults(ACTIVITIES, values)
        check_needs(ACTIVITIES, chosen)
        return cls({name: with_file_read(value, name) for name, value in chosen.items()})

    @property
    def id(self) -> str | None:
        return write_parts(ACTIVITIES, self)

    def stored(self) -> dict[str, Any]:
        return {name: to_stored(value) for name, value in self.items()}

    def laid_on(self, layout: Layout) -> Activity:
        from .placer import Placer

        maze, laid = (layout.ends, layout.passages.tobytes()), self._laid
        if not laid or laid[0] != maze:
            ACTIVITY_CELLS.check(layout.grid.count, "width")
            placer = Placer(layout)
            for name in reversed(self):  # things to collect go along the way that dangers leave
                activity = import_module(f".{name}", __package__).lay(placer, self[name])
                placer.earlier = activity
            self._laid = laid = maze, activity
        return laid[1]


def with_activity(layout: Layout, options: Mapping[str, Any]) -> Layout:
    """Give a maze the activity of these checked options, if any, and so its ends too."""
    if not options:
        return layout
    name = next(iter(options))
    if layout.photo:
        raise KuwindaError("a photo's passages have no room for {name}", name, name=Name(name))
    if layout.is_built:
        if name == "keys" and layout.activity_options and layout.activity_options.get("locks"):
            raise KuwindaError("`locks` makes its own keys; leave `keys` out", name)
        raise KuwindaError(
            "{name} cannot be laid over a puzzle that has its own rule", name, name=Name(name)
        )
    own = layout.activity_options
    if not (isinstance(own, ActivityOptions) and own == options):  # or it may be laid already
        layout = layout._replace(activity_options=ActivityOptions(options))
    return ensure_ends(layout)


def activity_for_user(layout: Layout, given: Mapping[str, Any]) -> Activity:
    """The activity that these options ask for, or else the maze's own, in the user's cells."""
    options = ActivityOptions.among(given)
    if not (activity := with_activity(layout, options).activity):
        raise KuwindaError("an activity needs `trail`, `quiz`, `collect`, `avoid` or `keys`")
    name = layout.grid.name_of

    def named(item: Item) -> Item:
        return item._replace(cell=name(item.cell), before=item.before and name(item.before))

    items, route = tuple(map(named, activity.items)), layout.grid.names_of(activity.route.copy())
    return replace(activity, items=items, route=route)


def split_activity(given: Mapping[str, Any]) -> tuple[dict[str, Any], ActivityOptions]:
    """Part an ID's options into those for its recipe, and its checked activity."""
    others = {name: value for name, value in given.items() if name not in ACTIVITIES}
    return others, ActivityOptions.among(given)


def read_activity(stored: Any) -> ActivityOptions:
    """Check what `ActivityOptions.stored` gave, which may have been changed since."""
    try:
        given = {name: from_stored(ACTIVITIES[name].type, stored[name]) for name in {**stored}}
    except KuwindaError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError):
        raise KuwindaError("its activity is mistyped or from a newer version of Kuwinda") from None
    return ActivityOptions.among(given)
