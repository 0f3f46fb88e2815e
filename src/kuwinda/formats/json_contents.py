"""What version 4 of the maze file holds in and under the cells: an activity, and a picture."""

import base64
import json
from typing import Any

import numpy as np

from ..activities.activity import read_activity, with_activity
from ..analysis.layout import Layout
from ..errors import KuwindaError, warn
from ..limits import ACTIVITY_CELLS, ART_CELLS, PHOTO_CELLS
from ..masks.file_types import PNG_ADDRESS
from ..recipes.options import PUZZLES
from .json_tilemap import tilemap_of

FIELDS = {"activity", "items", "id_without_activity", "photo", "picture", "tilemap"}


def given_contents(layout: Layout) -> dict[str, Any]:
    """What the user gave: the activity's options, and a picture of their own. A pickle has this."""
    fields: dict[str, Any] = {}
    if layout.activity_options:
        fields["activity"] = layout.activity_options.stored()
    if layout.art and layout.art.art.source:
        fields["picture"] = base64.b64encode(layout.art.art.source).decode()
    if layout.photo:
        darkness = base64.b64encode(layout.photo.darkness.tobytes()).decode()
        fields["photo"] = {"darkness": darkness}
    return fields


def contents_of(layout: Layout) -> dict[str, Any]:
    """A file's fields: what the user gave, and the items, for programs that cannot lay them."""
    fields = given_contents(layout)
    if layout.activity_options:
        fields["items"] = _items(layout)
        if not layout.id and (plain := layout.without_activity().id):
            fields["id_without_activity"] = plain  # which knows its shape or its built-in picture
    if tilemap := tilemap_of(layout):
        fields["tilemap"] = tilemap
    return fields


def _items(layout: Layout) -> list[dict[str, Any]] | None:
    """Each item's fields, without those that are at their defaults."""
    # A game's map may have keys in a maze that is too large for an activity to be laid.
    if layout.grid.count > ACTIVITY_CELLS.most or not layout.activity:
        return None
    return [
        {key: value for key, value in item._asdict().items() if value or key == "text"}
        for item in layout.activity.items
    ]


def with_contents(layout: Layout, file: dict[str, Any]) -> Layout:
    """Give a file's maze what `contents_of` wrote, and refuse what does not belong to it."""
    if file.get("picture") is not None:
        layout = _with_picture(layout, str(file["picture"]))
    if file.get("photo") is not None:
        layout = _with_photo(layout, file["photo"])
    layout = _with_activity(layout, file.get("activity") or {})
    items = file.get("items")
    if items is not None and items != json.loads(json.dumps(_items(layout))):
        raise KuwindaError(
            'its "items" are not those of its "activity"; if you edited it, set "items" to null'
        )
    if file.get("tilemap") not in (None, tilemap_of(layout)):
        raise KuwindaError(
            'its "{key}" is of another maze; if you edited it, set "{key}" to null', key="tilemap"
        )
    return layout


def _with_activity(layout: Layout, stored: Any) -> Layout:
    for name in PUZZLES:
        if isinstance(stored, dict) and name in stored:
            from ..puzzles import puzzle_module

            try:
                puzzle = puzzle_module(name).read(stored[name], layout)
            except KuwindaError:
                raise
            except (KeyError, TypeError, ValueError):
                raise KuwindaError(
                    "its activity is mistyped or from a newer version of Kuwinda"
                ) from None
            return layout._replace(activity_options=puzzle, designed_ends=layout.ends)
    return with_activity(layout, read_activity(stored))


def _with_photo(layout: Layout, stored: Any) -> Layout:
    from ..masks.photo.tones import tones_shape
    from ..recipes.photos import photo_on

    grid = layout.grid
    PHOTO_CELLS.check(grid.count)
    try:
        if grid.floors > 1 or grid.has_seams or not grid.has_polygons or layout.mask is not None:
            raise ValueError
        darkness = np.frombuffer(base64.b64decode(stored["darkness"]), np.uint8)
        photo = photo_on(darkness.reshape(tones_shape(grid.extent)), grid)
    except (KeyError, TypeError, ValueError):
        raise KuwindaError("its {key} is not as it was written", key="photo") from None
    return layout._replace(photo=photo, designed_ends=layout.ends)


def _with_picture(layout: Layout, encoded: str) -> Layout:
    from ..masks.art.finding import own_art
    from ..masks.art.laying import lay_art

    ART_CELLS.check(layout.grid.count)
    for literal in False, True:  # a file does not say which figure its cells were laid in
        cells, placed = lay_art(own_art(PNG_ADDRESS + encoded, literal), layout.grid)
        if np.array_equal(cells, layout.cells()):
            return layout._replace(art=placed)
    # The maze is whole without it, and another version of Pillow may decode a JPEG otherwise.
    warn("the maze's picture does not fit its cells, so it is left out")
    return layout
