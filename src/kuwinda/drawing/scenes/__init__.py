"""Draws a maze as an illustrated page. `page.illustrate` is the way in."""
