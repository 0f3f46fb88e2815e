"""Reads a maze back from what was drawn, with geometry worked out afresh from the docs."""

import io
import re
from math import cos, sin, sqrt, tau
from xml.etree import ElementTree

import numpy as np
import pypdfium2
from PIL import Image
from textbook import around, ring_length


def written(maze, format, **look):
    file = io.BytesIO()
    maze.save(file, format=format, **look)
    return file.getvalue()


def pairs(maze):
    return [tuple(map(tuple, edge)) for edge in maze.edges().tolist()]


def cells_of(maze):
    return list(map(tuple, np.argwhere(maze.mask).tolist()))


def _on_circle(maze, radius, ring, position):
    angle = tau * (position + 0.5) / ring_length(ring)
    return np.array([maze.height + radius * sin(angle), maze.height - radius * cos(angle)])


def centre(maze, row, column):
    if maze.grid == "hex":
        return np.array([column + 0.5 + row % 2 / 2, (1.5 * row + 1) / sqrt(3)])
    if maze.grid == "triangle":
        return np.array([0.75 * (column + 1), (3 * row + 2 - (row + column) % 2) * sqrt(3) / 4])
    if maze.grid == "polar":
        return _on_circle(maze, row and row + 0.5, row, column)
    return np.array([column + 0.5, row + 0.5])


def side_middle(maze, one, other):
    """For two neighbours in row order."""
    if maze.grid != "polar":
        return (centre(maze, *one) + centre(maze, *other)) / 2
    if one[0] != other[0]:
        return _on_circle(maze, other[0], *other)
    return _on_circle(maze, one[0] + 0.5, one[0], one[1] + 0.5 if other[1] == one[1] + 1 else -0.5)


def neighbour_pairs(maze):
    cells = set(cells_of(maze))
    return sorted((a, b) for a in cells for b in around(maze.grid, *a) if b in cells and a < b)


def open_pairs(maze, is_wall):
    """The neighbours with no wall between them, by a test of points in cell sizes."""
    return [pair for pair in neighbour_pairs(maze) if not is_wall(side_middle(maze, *pair))]


def picture_probe(image, origin, cell, test):
    pixels = np.asarray(image.convert("RGB")).astype(int)
    return lambda point: test(*pixels[tuple((origin + point * cell).astype(int)[::-1])])


def black(red, green, blue):
    return max(red, green, blue) < 110


def reddish(red, green, blue):
    return red > 180 and green < 140


def png_probe(data, test=black):
    """For the default look: cells of 20 pixels, 21 in from the edge."""
    return picture_probe(Image.open(io.BytesIO(data)), 21, 20, test)


def pdf_mazes(page):
    """Each maze's (origin, cell size) on a page, in points from the top left, by its walls."""
    found = []
    for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        a, _, _, d, x, y = path.get_matrix().get()
        place = (round(x, 2), round(page.get_height() - y, 2)), round(a * 1000 if a < 1 else a, 3)
        if d < 0 and place not in found:
            found.append(place)
    return found


def pdf_probe(page, index=0, test=black):
    origin, cell = pdf_mazes(page)[index]
    zoom = max(2, 30 / cell)
    return picture_probe(
        page.render(scale=zoom).to_pil(), np.array(origin) * zoom, cell * zoom, test
    )


def arc_points(tail, head, radius, clockwise):
    chord = head - tail
    rise = sqrt(max(radius**2 - abs(chord) ** 2 / 4, 0)) * (1 if clockwise else -1)
    middle = (tail + head) / 2 + 1j * chord / abs(chord) * rise
    turn = np.angle((head - middle) / (tail - middle))
    return list(middle + (tail - middle) * np.exp(1j * turn * np.linspace(0, 1, 24)[1:]))


def svg_strokes(data, name="walls"):
    """A group's strokes, as lists of complex points in cell sizes."""
    (group,) = (g for g in ElementTree.fromstring(data) if g.get("class") == name)
    unit = float(re.search(r"scale\((.*)\)", group.get("transform"))[1]) / 20
    strokes = []
    for command, text in re.findall(r"([Mhvla])([^Mhvla]*)", "".join(p.get("d") for p in group)):
        numbers = [int(number) * unit for number in text.split()]
        move = {"h": numbers[0], "v": numbers[0] * 1j}.get(command) or complex(*numbers[-2:])
        if command == "M":
            strokes.append([move])
        elif command == "a":
            strokes[-1] += arc_points(
                strokes[-1][-1], strokes[-1][-1] + move, numbers[0], numbers[4]
            )
        else:
            strokes[-1].append(strokes[-1][-1] + move)
    return strokes


def stroke_counter(strokes):
    """Tells how many strokes pass through a point."""
    tails = np.array([point for stroke in strokes for point in stroke[:-1]])
    moves = np.array([point for stroke in strokes for point in stroke[1:]]) - tails

    def count(point):
        along = (complex(*point) - tails) / moves
        return int((abs(along - along.real.clip(0, 1)) * abs(moves) < 0.02).sum())

    return count


def length(strokes):
    return sum(abs(np.diff(stroke)).sum() for stroke in strokes)


def dxf_strokes(data, height, cell):
    import ezdxf

    strokes = []
    for line in ezdxf.read(io.StringIO(data.decode())).modelspace().query("*[layer=='WALLS']"):
        points = ezdxf.path.make_path(line).flattening(0.002 * cell)
        strokes.append([complex(point.x / cell, height - point.y / cell) for point in points])
    return strokes
