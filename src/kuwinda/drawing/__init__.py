"""Draws a maze: as a drawing of plain shapes, and that drawing as pixels or on a PDF's page."""
