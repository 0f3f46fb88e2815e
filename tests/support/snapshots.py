"""Simulated photos like those that people really take, each with its `Truth`.

Points are complex numbers, x + yj, as in `scenery`.
"""

import io
from typing import NamedTuple

import numpy as np
import scenery
from judging import Truth
from PIL import Image, ImageDraw, ImageFilter
from scenery import MIDDLE, SIZE, box, lay, noise, paper, stroke, wood, write, xy
from scipy.ndimage import map_coordinates

from kuwinda import generate
from kuwinda.analysis.border import doors
from kuwinda.drawing.strokes import Strokes, point_on_arc
from kuwinda.drawing.walls import walls_of

VIEW = 1600  # the width of the scene that the camera takes in
BLACK, BLUE = (30, 28, 36), (35, 45, 125)


class Plan(NamedTuple):
    """Where a maze lies in the scene."""

    walls: list  # an array of points for each line or arc
    way: np.ndarray
    cell: float
    marked: bool  # its ends are dots, not gaps


def lines_of(strokes):
    points, sweeps = strokes.complexes, strokes.sweeps()
    return [
        point_on_arc(points[head - 1], points[head], sweeps[head], np.linspace(0, 1, 25))
        for head in np.flatnonzero(strokes.drawn)
    ]


def plan(chance, cells, span, uneven=0.0, grids=("square",) * 4 + ("hex", "polar")):
    """Lay out a maze `span` pixels wide. `uneven` is the share by which rows and columns vary."""
    grid, count = str(chance.choice(grids)), int(chance.integers(*cells))
    marked = chance.random() < 0.25
    size = (
        [max(3, count // 2)] if grid == "polar" else [count, round(count * chance.uniform(0.7, 1))]
    )
    maze = generate(*size, grid=grid, seed=int(chance.integers(10**6))).with_ends()
    if grid == "polar" and not marked:
        rim = np.argwhere(maze.mask)[-1]
        maze = maze.with_ends(start=(rim[0], rim[1] // 2), finish=tuple(rim))
    layout = maze._layout
    gaps = [] if marked else doors(layout, *layout.ends)
    route = layout.grid.route(np.array(maze.solve()))
    route = route if marked else np.vstack([gaps[0].middle, route, gaps[1].middle])
    extent = complex(*layout.grid.extent)
    cell = span / max(layout.grid.extent)
    steps = np.arange(count + 3)
    across, down = (1 + uneven * chance.uniform(-1, 1, (2, len(steps)))).cumsum(axis=1)
    waves = chance.normal(0, 1.2, 6) + 1j * chance.normal(0, 1.2, 6)
    phases, pushes = chance.uniform(0, 7, 6), np.exp(7j * chance.random(6)) * uneven / 7

    def stretch(points):
        return np.interp(points.real, steps, across) + 1j * np.interp(points.imag, steps, down)

    first, last = stretch(np.array([0, extent]))
    scale = cell * min(extent.real / (last - first).real, extent.imag / (last - first).imag)

    def place(points):
        wobble = np.sin((points[:, None] * waves).real + phases) @ pushes
        return MIDDLE + scale * (stretch(points) + wobble - (first + last) / 2)

    way = np.concatenate(lines_of(Strokes.single(route, layout.grid.bends(route))))
    return Plan([*map(place, lines_of(walls_of(layout, gaps)))], place(way), scale, marked)


def print_walls(scene, chance, maze):
    width = max(2.5, maze.cell * chance.uniform(0.06, 0.18))
    for wall in maze.walls:
        stroke(scene, wall, BLACK, width)


def pen_walls(scene, chance, maze, color, width):
    """Draw each wall by hand: pressed harder or softer, and stopping short or overshooting."""
    for wall in maze.walls:
        longer = np.r_[2 * wall[0] - wall[6], wall, 2 * wall[-1] - wall[-7]]
        along = abs(np.diff(longer, prepend=longer[0])).cumsum()
        first, last = along[[1, -2]]
        before, after = chance.uniform(-0.13, 0.15, 2) * min(maze.cell, last - first)
        line = np.interp(np.linspace(first - before, last + after, 30), along, longer)
        stroke(scene, line, (*color, chance.integers(175, 256)), width * chance.uniform(0.8, 1.2))


def shade_walls(scene, chance, maze, color):
    """Fill thick walls with thin strokes to and fro, which leave streaks of paper."""
    thickness, cover = maze.cell * chance.uniform(0.25, 0.42), chance.uniform(0.7, 1.3)
    for wall in maze.walls:
        normal, share = 1j * np.sign(np.gradient(wall)), np.linspace(0, 1, len(wall))
        half = thickness * chance.uniform(0.4, 0.55)
        for offset in np.linspace(-half, half, round(2 * half * cover)):
            drift = np.interp(share, np.linspace(0, 1, 5), chance.normal(offset, 2.5, 5))
            line = wall + normal * drift
            line[[0, -1]] += 1j * normal[[0, -1]] * [1, -1] * half * chance.uniform(0.2, 1.2, 2)
            stroke(scene, line, (*color, chance.integers(120, 240)), 2)


def desk(chance):
    maze, scene = plan(chance, (10, 24), chance.uniform(560, 680)), wood(chance, (175, 125, 80))
    scenery.keyboard(scene, chance, MIDDLE + chance.uniform(-300, 300) - 640j)
    scenery.letter(scene, chance, MIDDLE - 680 + 1j * chance.uniform(0, 300))
    lay(scene, paper(chance), box(MIDDLE, 830, 940))
    write(scene, MIDDLE - 410j, "Can you find the way out?", 38)
    write(scene, MIDDLE + 420j, "Name: ____________   Puzzle 14, page 3", 22)
    print_walls(scene, chance, maze)
    for side in -1, 1:
        scenery.biro(scene, chance, MIDDLE + side * chance.uniform(460, 650) - 120j)
    scenery.hand(scene, chance, MIDDLE + 375 + 1j * chance.uniform(150, 350))
    return scene, maze, {}


def ballpoint(chance):
    maze = plan(chance, (5, 10), chance.uniform(680, 900), 0.22, ("square",) * 5 + ("polar",))
    scene = paper(chance)
    shade_walls(scene, chance, maze, [BLACK, BLUE][chance.integers(2)])
    return scene, maze, {"tilt": 0.2}


def card(chance):
    span = chance.uniform(260, 430)
    maze = plan(chance, (4, 13), span)
    scene = wood(chance, [(52, 36, 28), (24, 24, 28)][chance.integers(2)])
    corner = np.ptp(xy(np.concatenate(maze.walls)), axis=0) + span * chance.uniform(0.06, 0.25)
    lay(scene, paper(chance), box(MIDDLE, *corner))
    print_walls(scene, chance, maze)
    return scene, maze, {"turn": 0.5, "aside": 200}


def whiteboard(chance):
    maze = plan(chance, (4, 8), chance.uniform(650, 880), 0.4, ("square",) * 6 + ("polar",))
    scene, board = paper(chance, (190, 185, 170)), paper(chance, (232, 236, 238))
    for _ in range(14):  # what was wiped off
        smear = MIDDLE + (chance.normal(0, 170, (5, 2)) @ [1, 1j]).cumsum()
        stroke(board, smear, (70, 80, 110, 9), chance.uniform(8, 80))
    frame = box(MIDDLE, chance.uniform(1450, 1900), chance.uniform(1100, 1300))
    lay(scene, board, frame)
    stroke(scene, [*frame, frame[0]], "#94979c", 22)
    color = [BLACK, (25, 65, 170), (25, 110, 75)][chance.integers(2 if maze.marked else 3)]
    write(scene, MIDDLE - 600 - 300j, "To do\n- milk\n- call Jo", 46, color)
    pen_walls(scene, chance, maze, color, chance.uniform(6, 11))
    return scene, maze, {"glare": chance.uniform(0.4, 0.65), "tilt": 0.2, "turn": 0.08}


def curled(chance):
    maze, scene = plan(chance, (10, 26), chance.uniform(720, 840)), wood(chance, (140, 110, 85))
    lay(scene, paper(chance), box(MIDDLE, 1080, 1000))
    write(scene, MIDDLE - 460j, "Maze of the day", 34)
    print_walls(scene, chance, maze)
    return scene, maze, {"curl": chance.uniform(25, 50)}


def ruled(chance):
    maze = plan(chance, (6, 14), chance.uniform(680, 880), 0.25)
    scene, sheet, pitch = wood(chance, (150, 120, 90)), paper(chance), chance.uniform(26, 44)
    rule, squared = (90, 130, 190, chance.integers(60, 130)), chance.random() < 0.5
    for at in np.arange(0, max(SIZE), pitch):
        stroke(sheet, [at * 1j, SIZE[0] + at * 1j], rule, 2)
        if squared:
            stroke(sheet, [at, at + SIZE[1] * 1j], rule, 2)
    stroke(sheet, MIDDLE - 520 + np.array([-900j, 900j]), (215, 80, 90, 150), 2)
    lay(scene, sheet, box(MIDDLE, 1280, 1500))
    pen_walls(scene, chance, maze, [BLACK, BLUE][chance.integers(2)], chance.uniform(3, 5))
    return scene, maze, {"curl": 8}


KINDS = {kind.__name__: kind for kind in (desk, ballpoint, card, whiteboard, curled, ruled)}


def shoot(scene, maze, chance, turn=0.2, tilt=0.12, aside=40, curl=0, glare=0):
    """Photograph a scene, and return the JPEG and its `Truth`."""
    width = int(chance.integers(1200, 2000))
    size, zoom = (width, width * 3 // 4), width / VIEW
    centre, rotation = complex(*size) / 2, np.exp(1j * chance.uniform(-turn, turn))
    lean, shift, slope, edge, lamp = chance.uniform(-1, 1, (5, 2)) @ [1, 1j]
    fold, phase = (
        np.exp(1j * chance.normal(0, 0.4)) / chance.uniform(170, 260),
        chance.uniform(0, 7),
    )

    def to_scene(points):
        points = (points - centre) / zoom + aside * shift
        points = points / (1 + (points * lean).real * tilt / 800) * rotation
        lift = np.sin((points * fold).real + phase) * (1 + points.imag / 900)
        return MIDDLE + points + curl * lift * (0.5 + 1j)

    def to_photo(points):
        found = np.full(len(points), centre)
        for _ in range(60):
            found += 0.6 * (points - to_scene(found)) * zoom / rotation
        return found

    pixel = np.arange(size[0]) + 1j * np.arange(size[1])[:, None]
    seen = to_scene(pixel)
    soft = scene.filter(ImageFilter.GaussianBlur(chance.uniform(0.7, 1.4)))
    bands = [
        map_coordinates(np.asarray(band), [seen.imag, seen.real], np.float32, 1, "mirror")
        for band in soft.split()
    ]
    spot = (pixel - centre) / centre.real
    light = (0.85 + 0.12 * (spot * slope).real) * (1 - 0.14 * abs(spot) ** 2)
    light *= 1 - chance.uniform(0, 0.4) / (1 + np.exp(20 * (spot * edge).real + 2))  # a shadow
    light *= 1 + curl / 330 * np.cos(((seen - MIDDLE) * fold).real + phase)
    warmth = np.array([1, 0.95, 0.8]) ** chance.uniform(-0.3, 1.3)
    pixels = (14 + 0.92 * np.dstack(bands)) * light[..., None] * warmth
    pixels += (270 - pixels) * glare * np.exp(-(abs((spot - lamp / 3) * 5) ** 3))[..., None]
    grain = chance.standard_normal(pixels.shape) + noise(chance, 500, 375, size)[..., None]
    pixels += grain * chance.uniform(1.5, 5)
    file = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
        file, "JPEG", quality=int(chance.integers(65, 92))
    )

    walls = Image.new("1", size)
    for wall in to_photo(np.concatenate(maze.walls)).reshape(len(maze.walls), -1):
        ImageDraw.Draw(walls).line(xy(wall), 1, 3)
    way = np.array(xy(to_photo(maze.way)))[:, ::-1]
    ends = way[[0, -1]].round().astype(int)
    return file.getvalue(), Truth(*ends, way, maze.cell * zoom, np.asarray(walls))


def mark_ends(scene, maze):
    if maze.marked:
        for end, color in (0, (40, 150, 70)), (-1, (205, 45, 45)):
            ImageDraw.Draw(scene).circle(xy(maze.way[end])[0], 0.18 * maze.cell, color)


def snapshot(kind, seed):
    """Return a JPEG of one of the `KINDS`, and its `Truth`."""
    chance = np.random.default_rng([seed, *kind.encode()])
    scene, maze, camera = KINDS[kind](chance)
    mark_ends(scene, maze)
    while True:
        data, truth = shoot(scene, maze, chance, **camera)
        if truth.walls[5:-5, 5:-5].sum() == truth.walls.sum():  # the whole maze is in view
            return data, truth
