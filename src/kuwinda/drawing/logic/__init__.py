"""Draws logic mazes as what they are. `picture.illustrate` is the way in."""
