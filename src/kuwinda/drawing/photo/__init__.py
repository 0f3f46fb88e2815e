"""Draws a maze whose walls make a photo. `engraving.illustrate` is the way in."""
