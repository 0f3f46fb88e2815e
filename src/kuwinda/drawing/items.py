"""Draws an activity: its texts, icons, keys and doors in their cells.

What is on the way looks the same as what is off it, until the solution is shown.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..analysis.activity import PICTURED, Activity
from ..errors import KuwindaError
from ..fonts import face_for, require_characters
from ..grids.figures import CIRCLE
from .art import icon_layers
from .bitmaps import Bitmap
from .icons import load_icon
from .layers import ITEMS, Item, Label, Layer, Picture
from .lettering import set_in_circle
from .linework import Linework
from .locks import PAIRS, door_outlines, key_outlines
from .look import Look, blend
from .spots import find_spots
from .strokes import Complexes, Strokes

DISC = 0.94  # of the free radius, for a disc behind an item
FILL = 0.88  # and for the item itself
LARGEST_TEXT = 1.15  # times the free radius, which leaves room for a pencil to pass a letter
QUESTION_SHADE = 0.14  # of the way from the background to the walls' colour
PASSED_TINT = 0.2  # of the way from the background to the solution's colour
RING = 0.1  # the width of a ring, as a share of the free radius
ICON_ROLES = {"collect": "collect", "avoid": ITEMS}  # the role that an icon's layers have
LOCK_ROLES = {"key": (key_outlines, 0.6j), "door": (door_outlines, -0.36j)}  # and a shared place
SHARED_SIZE = 0.66


def item_layers(linework: Linework, look: Look, styled: Sequence[Layer]) -> list[Item]:
    """Return all that an activity puts in a maze's cells, clear of the walls in `styled`."""
    activity, asked = linework.layout.activity, linework.layout.activity_options
    if not (asked and activity and activity.items):
        return []
    if max(item.pair for item in activity.items) > len(PAIRS):
        raise KuwindaError(
            "a picture has shapes for at most {most} `keys`", "keys", most=len(PAIRS)
        )
    cells = np.array([item.cell for item in activity.items])
    centres, radius = find_spots(linework, styled, look.cell_size, cells)
    roles = np.array([item.role for item in activity.items])
    texts = np.array([item.text for item in activity.items], object)
    layers: list[Item] = [*_discs(linework, activity, look, centres, radius)]
    text_option = "quiz" if asked.get("quiz") else "trail"
    for chosen in roles == "question", ~np.isin(roles, ("question", *PICTURED)):  # a size for each
        layers += _labels(text_option, texts[chosen].tolist(), centres[chosen], radius, look)
    for option in ICON_ROLES:
        if (chosen := roles == option).any():
            layers += _icons(option, asked.get(option), centres[chosen], FILL * radius, look)
    return [*layers, *_locks(activity, centres, FILL * radius, look)]


def _locks(activity: Activity, centres: Complexes, radius: float, look: Look) -> Iterator[Layer]:
    """Yield a layer for each key and each door. A key that lies in a doorway shares its room."""
    sharing = Counter(item.cell for item in activity.items)
    for item, centre in zip(activity.items, centres, strict=True):
        if item.pair:
            (shape, color), (outlines_of, aside) = PAIRS[item.pair - 1], LOCK_ROLES[item.role]
            scale, shift = (SHARED_SIZE, aside) if sharing[item.cell] > 1 else (1, 0)
            outlines = [centre + radius * (shift + scale * each) for each in outlines_of(shape)]
            ink = look.wall_color if look.is_colorless else color
            yield Layer(item.role, [Strokes.through(outlines)], ink, fill="nonzero")


def _discs(
    linework: Linework, activity: Activity, look: Look, centres: Complexes, radius: float
) -> Iterator[Layer]:
    """Yield the discs that keep a picture, a floor or the solution's line from hiding an item."""
    layout, paper = linework.layout, look.shade(0)
    route = {*map(tuple, activity.route.tolist())} if look.solution else set()
    # An item hides the mark of an end that is inside the maze, so a ring takes its place.
    route |= {end for end, door in zip(layout.ends or (), linework.doors, strict=True) if not door}
    is_ringed = np.array([tuple(item.cell) in route for item in activity.items])
    is_question = np.array([item.role == "question" for item in activity.items])
    is_busy = bool(linework.art or linework.floor or look.distances or look.style == "tubes")
    is_busy |= bool(linework.corridors or (linework.storeys and linework.storeys.floors[0].art))
    has_rim = bool(linework.illustration) or not layout.grid.has_polygons
    for chosen, color, share in (
        (~is_question & has_rim, look.wall_color, 1),
        (~is_question & is_busy, paper, DISC),
        (is_question & is_busy, look.shade(0.6), DISC),
        (is_question, look.shade(QUESTION_SHADE), DISC - is_busy * RING / 2),
        (is_ringed, look.solution_color, DISC),
        (is_ringed, blend(paper, look.solution_color, PASSED_TINT), DISC - RING / 2),
    ):
        if chosen.any():
            discs = Strokes.through([*centres[chosen, None] + share * radius * CIRCLE])
            yield Layer("discs", [discs], color, fill="nonzero")


def _labels(
    option: str, texts: list[str], centres: Complexes, radius: float, look: Look
) -> Iterator[Label]:
    """Yield the lines of these texts, all in the largest size that fits each."""
    for text in dict.fromkeys(texts):
        require_characters(face_for(text, look.font, bold=True), text, option, "font")
    blocks = [set_in_circle(text, look.font) for text in texts]
    size = radius * FILL / max([FILL / LARGEST_TEXT, *(block.radius for block in blocks)])
    # In the order of their places, so that the file does not list the way either.
    for index in np.lexsort([centres.real, centres.imag]):
        for line, baseline in blocks[index].lines:
            anchor = complex(centres[index] + 1j * size * baseline)
            yield Label(ITEMS, line, anchor, size, look.wall_color)


def _icons(option: str, value: Any, centres: Complexes, radius: float, look: Look) -> list[Item]:
    """Return an option's icon in each circle. A layer has one shape for each, in order."""
    role, icon = ICON_ROLES[option], load_icon(value, option, look.colors_icons)
    if isinstance(icon, Bitmap):
        size = 2 * radius * complex(*icon.size) / abs(complex(*icon.size))
        return [Picture(role, icon, complex(centre - size / 2), size) for centre in centres]
    if isinstance(icon, list):
        parts = [Layer(role, [Strokes.through(icon)], look.wall_color, fill="nonzero")]
    else:
        parts = icon_layers(icon, 0j, 1)
    scale = radius / max(abs(part.shapes[0].complexes).max() for part in parts)

    def copies(shape: Strokes) -> list[Strokes]:
        return [shape._replace(points=scale * shape.points + (c.real, c.imag)) for c in centres]

    return [part._replace(role=role, shapes=copies(part.shapes[0]), repeats=True) for part in parts]
