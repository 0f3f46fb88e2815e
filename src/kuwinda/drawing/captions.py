"""Lays out the caption under a maze, for every format."""

import re
from collections.abc import Iterator
from functools import cache
from math import inf
from typing import NamedTuple

from ..analysis.activity import Activity
from ..analysis.border import doors
from ..analysis.layout import Layout
from ..languages import words
from ..recipes.colors import Rgba
from .layers import Item, Label
from .look import Look
from .marks import Badge, badge_items
from .wrapping import ASCENT, LEADING, Measure, wrap, wrap_evenly

ICON_WIDTH, ICON_SIZE, ICON_RISE = 1.4, 1.3, 0.36  # ems, for an icon within a line
SHRINK = 0.92  # each font size that is tried, as a fraction of the one before


class Caption(NamedTuple):
    """A caption broken into centred lines. Lengths are in the unit of `Drawing.cell`."""

    text: str
    lines: list[str]
    size: float  # of the font
    color: Rgba
    measure: Measure
    icons: tuple[str, ...]  # the emoji in it that are drawn as icons
    top: complex = 0j  # the middle of its top edge

    @property
    def height(self) -> float:
        return self.size * LEADING * len(self.lines)

    def items(self, origin: complex, look: Look) -> Iterator[Item]:
        """Yield the lines, in cell sizes from the grid's `origin`."""
        cell, end = look.cell_size, 0
        for index, line in enumerate(self.lines):
            start = self.text.index(line, end)
            end = start + len(line)
            baseline = self.top + 1j * self.size * (ASCENT + LEADING * index)
            anchor, size = (baseline - origin) / cell, self.size / cell
            if self.icons:
                yield from self._with_icons(line, anchor, size, look)
            else:
                yield Label("caption", line, anchor, size, self.color, self.text, start)

    def _with_icons(self, line: str, anchor: complex, size: float, look: Look) -> Iterator[Item]:
        from .icons import load_icon

        left, ink = anchor - size * self.measure(line) / 2, look._replace(wall_color=self.color)
        for part in _split(line, self.icons):
            # A browser drops the spaces at a text's ends, so each part is placed without them.
            words_end = left + size * self.measure(part.rstrip())
            middle = words_end - size * self.measure(part.strip()) / 2
            if part in self.icons:
                icon = load_icon(part, "caption", look.colors_icons)
                badge = Badge(middle - 1j * ICON_RISE * size, icon, ICON_SIZE * size, "", 0)
                yield from badge_items(badge, ink)
            elif part.strip():
                yield Label("caption", part.strip(), middle, size, self.color)
            left += size * self.measure(part)


class CaptionText(NamedTuple):
    """What a caption says, and the emoji in it that stand for an activity's icons."""

    text: str
    icons: tuple[str, ...] = ()

    @property
    def letters(self) -> str:
        """The text that a font must be able to show."""
        return "".join(_split(self.text, self.icons)[::2])

    def measured(self, measure: Measure) -> Measure:
        """Extend a font's measure to lines that hold the icons."""

        def with_icons(line: str) -> float:
            parts = _split(line, self.icons)
            return sum(map(measure, filter(None, parts[::2]))) + ICON_WIDTH * (len(parts) // 2)

        return cache(with_icons)


def wording_for(layout: Layout, look: Look, on_paper: bool = False) -> CaptionText:
    """Return the caption, or else an activity's instruction. A solved maze has the answer.

    The instruction also explains any numbers at the edges, or any stairs.
    """
    activity = layout.activity
    if activity and look.solution and activity.answer:
        answer = words(look.language)["book.answer"].format(answer=activity.answer)
        return CaptionText(f"{look.caption or ''} {answer}".strip())
    if not activity or look.caption is not None:
        return CaptionText(look.caption or "")
    icons = (activity.instruction_values.get(name) for name in ("collect", "avoid"))
    phrases, sentences = words(look.language), [activity.instruction(look.language)]
    if _question_hides_start(activity, layout):
        sentences.insert(0, phrases["book.ringed_start"])
    if hint := hint_for(layout, look, on_paper):
        sentences.append(hint)
    return CaptionText(" ".join(sentences), tuple(filter(None, icons)))


def hint_for(layout: Layout, look: Look, on_paper: bool = False) -> str:
    """Return the sentence that explains a maze's seams or its stairs, if it has either."""
    if on_paper and layout.grid.folds:
        return words(look.language)["book.net"]
    key = (
        "book.wrap" if layout.grid.has_seams else "book.stairs" if layout.grid.floors > 1 else None
    )
    return words(look.language)[key] if key else ""


def _question_hides_start(activity: Activity, layout: Layout) -> bool:
    """Whether the start is inside the maze, and a ringed question is drawn in place of its disc."""
    asking = {tuple(item.cell) for item in activity.items if item.role == "question"}
    return bool(layout.ends and layout.ends[0] in asking and not doors(layout, *layout.ends)[0])


def _split(text: str, icons: tuple[str, ...]) -> list[str]:
    """Split a text into words and icons by turns."""
    return re.split(f"({'|'.join(map(re.escape, icons))})", text) if icons else [text]


def lay_out_caption(
    wording: CaptionText,
    color: Rgba,
    measure: Measure,
    width: float,
    size: float,
    *,
    max_height: float = inf,
    min_size: float = 0,
) -> Caption:
    """Wrap a caption to `width`, and shrink its font until it is within `max_height`."""
    text, measure = wording.text, wording.measured(measure)
    while size > min_size and size * LEADING * len(wrap(text, width / size, measure)) > max_height:
        size = max(min_size, size * SHRINK)
    return Caption(
        text, wrap_evenly(text, width / size, measure), size, color, measure, wording.icons
    )
