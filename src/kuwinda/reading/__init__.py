"""Mazes that were made elsewhere. Each reader gives a `Reading`, by one of three roads.

values, blocks, maps, pixels ──► symbols ──► tiles ─────┐
line art, photos ──────────────► walls ──► enclosure ───┼──► Reading
a number or a row for each cell ────────────────────────┘
"""
