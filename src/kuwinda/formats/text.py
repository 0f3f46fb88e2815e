"""Text: box drawing for square cells, and Braille dots for slanted or curved walls."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..analysis.ends import solution
from ..analysis.floors import landings, locate, stretches
from ..analysis.layout import Layout
from ..analysis.tiles import beside, side_bits, wall_tiles
from ..analysis.weave import crossings
from ..drawing.look import Look, make_look
from ..errors import KuwindaError
from ..grids import Grid
from ..grids.grid import BoolArray, ByteArray
from ..languages import words
from ..limits import TEXT_CELLS
from ..messages import Message
from ..reading.own_marks import ASCII_POSTS, NO_CELL, POSTS, SEAM_MARKS, SHUT_CELL


def can_show_boxes(stream: Any) -> bool:
    try:
        (POSTS + "•·○⣿←").encode(getattr(stream, "encoding", None) or "utf-8")
    except (UnicodeError, LookupError):
        return False
    return True


def check(grid: Grid, look: Look) -> None:
    if not grid.has_polygons:
        raise KuwindaError(
            "text can show only walls, and a graph's nodes have none; use .svg or .png", "grid"
        )
    if not grid.rectilinear:
        TEXT_CELLS.check(grid.count, "width", Message("use .png with a small `cell_size`"))


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    if layout.grid.floors > 1:
        yield b"\n".join(_floors(layout, look))
    else:
        yield from map(
            _text, _boxes(layout, look) if layout.grid.rectilinear else [_dots(layout, look)]
        )


def _text(band: np.ndarray) -> bytes:
    lines = np.ascontiguousarray(band, "<u4").view(f"<U{band.shape[1]}").ravel().tolist()
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()


def _floors(layout: Layout, look: Look) -> Iterator[bytes]:
    """Yield each floor under its name. A stair is an arrow and a letter."""
    grid, plan, is_ascii = layout.grid, layout.grid.plan, look.making.ascii
    down, up = "v^" if is_ascii else "↓↑"
    marks = [(end.cell, (up if end.is_up else down) + end.name) for end in landings(layout)]
    marks += zip(layout.ends or (), (" S", " F"), strict=False)
    parts = stretches(grid, solution(layout)) if look.solution else []
    scale = (6, 3) if is_ascii and not plan.rectilinear else (4, 2)  # characters to a cell size
    for number in range(grid.floors):
        flat, plain = layout.floor(number), look._replace(solution=False)
        out = np.vstack([*_boxes(flat, plain)]) if plan.rectilinear else _dots(flat, plain)
        for cells in (cells for floor, cells in parts if floor == number):
            route = plan.route(cells)
            x, y = (np.vstack([route, (route[1:] + route[:-1]) / 2]) * scale + 0.25).astype(int).T
            out[y, x] = np.where(out[y, x] == ord(" "), ord("*" if is_ascii else "•"), out[y, x])
        for cell, text in marks:
            floor, on_plan = locate(grid, cell)
            x, y = (plan.route(np.array([on_plan]))[0] * scale + 0.25).astype(int)
            if floor == number:
                out[y, x - 1 : x - 1 + len(text)] = _codes(text)
        yield f"{words(look.language)['label.floor'].format(number=number + 1)}\n".encode() + _text(
            out
        )


def _codes(text: str) -> np.ndarray:
    return np.array([ord(character) for character in text], np.uint32)


def _boxes(layout: Layout, look: Look) -> Iterator[np.ndarray]:
    """Yield a square maze as bands of code points, at two lines and four characters a cell."""
    space, _level, upright, dot, start, finish, level_rail, upright_rail, no_cell, shut = range(10)
    symbols = _codes(" -|*SF~:" if look.making.ascii else " ─│•SF┄┆")
    symbols = np.append(symbols, _codes(NO_CELL[look.making.ascii] + SHUT_CELL[look.making.ascii]))
    arrows, symbols = len(symbols), np.append(symbols, _codes(SEAM_MARKS[look.making.ascii]))
    posts = _codes(ASCII_POSTS if look.making.ascii else POSTS)

    tiles = wall_tiles(layout)
    around = np.pad(layout.cells(), 1)
    tiles[::2, 1::2] *= around[:-1, 1:-1] | around[1:, 1:-1]  # only a cell has walls
    tiles[1::2, ::2] *= (around[1:-1, :-1] | around[1:-1, 1:]) * np.uint8(upright)
    tiles[1::2, 1::2] = space
    if layout.mask is not None:
        tiles[1::2, 1::2][_unclear_gaps(layout.mask)] = no_cell
    if (walled_in := layout.cells() & (layout.passages == 0)).any():  # it would look like a hole
        tiles[1::2, 1::2][walled_in & np.all(beside(layout.cells()), axis=0)] = shut
    if layout.woven:  # a wall that a tunnel goes under is dashed
        cells, steps = crossings(layout.passages)
        for way in -1, 1:
            tiles[tuple((2 * cells + 1 + way * steps).T)] = np.where(
                steps[:, 0], level_rail, upright_rail
            )
    neighbours = beside(tiles != 0)  # before the path goes in, which joins no post
    if look.solution:
        path = 2 * solution(layout) + 1
        between = ((path[1:] + path[:-1]) // 2)[abs(np.diff(path, axis=0)).sum(axis=1) == 2]
        tiles[tuple(np.concatenate([path, between]).T)] = dot
    if layout.grid.wrap:
        from ..drawing.seams import find_seams

        for gap in seams.gaps if (seams := find_seams(layout)) else ():
            tiles[tuple((2 * gap.middle[::-1]).astype(int))] = arrows + gap.direction
    for cell, symbol in zip(layout.ends or (), (start, finish), strict=False):
        tiles[2 * cell[0] + 1, 2 * cell[1] + 1] = symbol

    rows = 2 * max(1, 2**18 // layout.grid.width)
    for top in range(0, len(tiles), rows):
        band = tiles[top : top + rows]
        out = np.full((len(band), 4 * layout.grid.width + 1), ord(" "), np.uint32)
        out[:, ::2] = symbols[band]
        between_posts = band[::2, 1::2]  # a wall fills all three places, and a mark only one
        is_wall = (between_posts != dot) & (between_posts < arrows)
        out[::2, 1::2] = symbols[between_posts * is_wall].repeat(2, axis=1)
        meeting = side_bits([side[top : top + rows : 2, ::2] for side in neighbours])
        out[::2, ::4] = posts[meeting]
        if layout.ends and layout.ends[0] == layout.ends[1]:
            out[:, 1::4][out[:, 2::4] == ord("F")] = ord("S")
        yield out


def _unclear_gaps(cells: BoolArray) -> BoolArray:
    """Return the places with no cell that walls do not show: narrow holes, empty rows and edges."""
    from ..reading.own_text import narrow_holes  # the readers are slow to import

    gaps = narrow_holes(cells)
    gaps[:, 0] |= ~cells.any(axis=1)
    for column in 0, -1:
        gaps[column, column] |= not cells[:, column].any()
    return gaps


def _dots(layout: Layout, look: Look) -> np.ndarray:
    """Return a maze as Braille code points. Each holds 2 x 4 dots, and is twice as high as wide."""
    from ..drawing.linework import trace

    linework = trace(layout, make_look({"solution": look.solution}))
    scale = np.array([6, 3]) if look.making.ascii else np.array([4, 2])  # characters to a cell size
    columns, rows = (np.array(layout.grid.extent) * scale + 1.3).astype(int)

    def plot(strokes: Any, across: int, down: int) -> ByteArray:
        picture = np.zeros((rows * down, columns * across), np.uint8)
        for batch in strokes.batches(2**15):
            lines = batch.lines(0.02) * np.tile(scale * (across, down), 2) + 0.25
            tail, move = lines[:, :2], lines[:, 2:] - lines[:, :2]
            counts = np.ceil(abs(move).max(axis=1)).astype(int) + 1
            line = np.arange(len(lines)).repeat(counts)
            share = (np.arange(len(line)) - (counts.cumsum() - counts)[line]) / np.maximum(
                counts - 1, 1
            )[line]
            x, y = (tail[line] + share[:, None] * move[line]).astype(int).T
            picture[y, x] = 1
        return picture

    if look.making.ascii:
        out = _codes(" #")[plot(linework.walls, 1, 1)]
    else:
        dots = plot(linework.walls, 2, 4)
        bits = {
            (0, 0): 1,
            (1, 0): 2,
            (2, 0): 4,
            (0, 1): 8,
            (1, 1): 16,
            (2, 1): 32,
            (3, 0): 64,
            (3, 1): 128,
        }
        pattern = sum(
            dots[row::4, column::2] * np.uint32(bit) for (row, column), bit in bits.items()
        )
        out = np.where(pattern, pattern + ord("⠀"), ord(" "))
    if path := linework.path():
        out[(plot(path, 1, 1) == 1) & (out == ord(" "))] = ord("." if look.making.ascii else "•")
    for number, gap in enumerate(linework.seams.gaps if linework.seams else ()):
        x, y = (gap.middle * scale + 0.25).astype(int)
        out[y, x] = ord("a") + number // 2 % 26
    for cell, letter in zip(layout.ends or (), "SF", strict=False):
        x, y = (layout.grid.route(np.array([cell]))[0] * scale + 0.25).astype(int)
        out[y, x] = ord(letter)
    return out
