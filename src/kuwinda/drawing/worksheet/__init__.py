"""Draws a worksheet. `garden.illustrate` is the way in."""
