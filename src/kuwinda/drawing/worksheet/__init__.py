"""Draws a worksheet. `garden.illustrate` is the way in."""

UNUSED_LOOK = {"style", "outline", "distances", "finish_icon", "wall_width"}
