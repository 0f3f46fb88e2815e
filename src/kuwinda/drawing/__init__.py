"""Draws a maze: as a scene of plain shapes, and that scene as pixels or on a PDF's page."""
