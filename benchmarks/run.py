"""Prints the figures of docs/performance.md: `python benchmarks/run.py [SECTION ...]`."""

import sys

from hosted import hosted
from library import algorithms, cube, drawing, engine, floors, graphs, patterns, shapes, tilings
from page import web
from portraits import photos
from puzzles import levels, logic, quality
from reading import reading
from volume import books, datasets, games, scenes
from voronoi import voronoi

SECTIONS = {
    section.__name__: section
    for section in (
        engine,
        algorithms,
        patterns,
        graphs,
        floors,
        tilings,
        cube,
        drawing,
        shapes,
        voronoi,
        levels,
        logic,
        quality,
        books,
        scenes,
        photos,
        datasets,
        games,
        reading,
        web,
        hosted,
    )
}

if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"there is no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
for name in sys.argv[1:] or SECTIONS:
    SECTIONS[name]()
