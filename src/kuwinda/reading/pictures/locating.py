"""Finds where in a picture the maze is, among whatever else it shows, with SciPy.

A maze is told by its floor: one long corridor of even width, on clean paper, which winds between
long strokes and fills its perimeter. So the picture is searched for corridors, with ink of each
darkness and at each size, and the best of them is kept.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from ...grids import Cell
from ...grids.grid import BoolArray, ByteArray, IntArray
from ...masks.shapes import bounds
from .sites import Site, grown
from .tones import Scan, below_the_paper, max_pool, widest_ink

SEARCH_PIXELS = 700_000  # the picture is searched in about this size, or four times it
LEVELS = (80, 45, 130, 22)  # of 255: how far from the paper ink may begin, likeliest first
WIDEST = 15  # pixels; a wider corridor is found when the picture has been halved
SMALLEST = 150  # pixels in a corridor
LEAST_SCORE = 0.012  # photos of other things seldom score more, nor small mazes less
PLAIN_SCORE = 0.3  # with so much, the search can stop
MOST_SITES = 3
RIVAL = 0.6  # of the best score
EIGHT_WAYS = np.ones((3, 3))


class Corridor(NamedTuple):
    """A piece of floor that may be a maze's, on a picture shrunk by `block`."""

    tone: str
    floor: BoolArray
    strokes: BoolArray
    block: int
    half: float  # of its usual width
    score: float


def locate(scan: Scan, tones: Sequence[str], ends: Sequence[Cell] = ()) -> list[Site]:
    """The places that look like a maze, best first. With `ends`, any that are near them."""
    scale = scan.scale_for(SEARCH_PIXELS)
    sites = _search(scan, tones, scale, ends)
    if scale > 1 and (not sites or sites[0].passage < 6 * scale):
        return _search(scan, tones, scale // 2, ends) or sites
    return sites


def stroke_lengths(labels: IntArray) -> IntArray:
    """The longer side of each stroke's box, indexed by its label."""
    boxes = ndimage.find_objects(labels)
    return np.array(
        [0, *(max(side.stop - side.start for side in box) if box else 0 for box in boxes)], np.int32
    )


def _every_corridor(scan: Scan, tones: Sequence[str], scale: int) -> list[Corridor]:
    grey = scan.image.reduce(scale).convert("L")
    found: list[Corridor] = []
    for tone in tones:
        seen = np.asarray(grey if tone == "dark" else ImageOps.invert(grey))
        depth = below_the_paper(seen, tone == "dark", widest_ink(grey))
        for level in LEVELS:
            found += _corridors(tone, depth, level, scale)
            if any(corridor.score > PLAIN_SCORE for corridor in found):
                return found
    return found


def _search(scan: Scan, tones: Sequence[str], scale: int, ends: Sequence[Cell]) -> list[Site]:
    found = sorted(_every_corridor(scan, tones, scale), key=lambda corridor: -corridor.score)
    likely = [each for each in found[:8] if each.score > LEAST_SCORE or len(ends) == 2]
    likely = [each for each in likely if each.score > likely[0].score / 10]
    return _as_sites([part for corridor in likely for part in _separated(corridor)], ends)


def _as_sites(corridors: list[Corridor], ends: Sequence[Cell]) -> list[Site]:
    """The sites of these corridors, best first. Those of one maze are joined."""
    sites: list[Site] = []
    for corridor in corridors:
        tone, floor, _, block, half, score = corridor
        site = Site(
            tone,
            _area(corridor),
            block,
            2 * half * block,
            int(floor.sum() * half / (half - 1)) * block**2,
            score,
        )
        for index, other in enumerate(sites):
            is_alike = other.tone == tone and 0.6 < other.passage / site.passage < 1.7
            if is_alike and other.share_of(site) > 0.15:
                sites[index] = other.joined(site) if score > RIVAL * other.score else other
                break
        else:
            sites.append(site)
    sites = [site for site in sites if all(map(site.is_near, ends))] or sites
    for other in sites[1:] if len(ends) < 2 else ():
        if other.score > RIVAL * sites[0].score and sites[0].share_of(other) < 0.15:
            sites[0] = sites[0]._replace(has_rival=True)
    return sites[:MOST_SITES]


def _corridors(tone: str, depth: ByteArray, level: int, scale: int) -> Iterator[Corridor]:
    """The largest corridors between ink of this level, at each size."""
    labels = ndimage.label(depth > level, EIGHT_WAYS)[0]
    lengths, shrink = stroke_lengths(labels)[labels], 1
    while min(lengths.shape) > 20:
        strokes = lengths > WIDEST * shrink
        clear = ~ndimage.maximum_filter(strokes, 3)
        for floor in _largest(clear & ~_wider(strokes, WIDEST), share=1 / 6):
            half, likeness = _scored(floor, strokes, depth, level)
            score = likeness * np.sqrt(floor.mean()) * (1 if tone == "dark" else 0.6)
            yield Corridor(tone, floor, strokes, scale * shrink, half, score)
        lengths, depth, shrink = max_pool(lengths, 2), max_pool(depth, 2), 2 * shrink


def _wider(strokes: BoolArray, width: float) -> BoolArray:
    """The paper that is wider than this."""
    size = round(width) + 2 | 1
    return np.asarray(ndimage.maximum_filter(~ndimage.maximum_filter(strokes, size), size))


def _largest(places: BoolArray, share: float) -> list[BoolArray]:
    """The largest parts of these places, down to this share of the first."""
    parts = ndimage.label(places)[0]
    sizes = np.bincount(parts.ravel())[1:]
    least = max(SMALLEST, share * sizes.max(initial=0))
    return [parts == part + 1 for part in np.argsort(-sizes)[:4] if sizes[part] > least]


def _separated(corridor: Corridor) -> list[Corridor]:
    """Cut a corridor where it is too wide for its own maze, as between two on one page."""
    narrow = corridor.floor & ~_wider(corridor.strokes, 4 * corridor.half)
    return [corridor._replace(floor=part) for part in _largest(narrow, share=0.5)] or [corridor]


def _scored(
    floor: BoolArray, strokes: BoolArray, depth: ByteArray, level: int
) -> tuple[float, float]:
    """Half of a corridor's width, and how like a maze's it is, from 0 to 1."""
    box = grown(bounds(floor), 4)
    floor, strokes, depth = floor[box], strokes[box], depth[box]
    room = ndimage.distance_transform_edt(~strokes)
    middles = room[floor & (room == ndimage.maximum_filter(room, 3))]
    half = float(np.median(middles)) if len(middles) else 2
    area = np.count_nonzero(floor) * half / (half - 1)
    cells = area / (2 * half) ** 2
    edges = [np.count_nonzero(np.diff(floor, axis=axis)) + 1 for axis in (0, 1)]
    loops = ndimage.label(~np.pad(floor, 1))[1] - 1
    spread = 12 * np.sqrt(np.linalg.det(np.cov(np.nonzero(floor)) + np.eye(2)))
    with_walls = ndimage.grey_closing(np.pad(floor, WIDEST), 2 * round(half) + 5).sum()
    walls = np.percentile(depth[strokes & ndimage.maximum_filter(floor, 7)], 75)
    qualities = (
        min(1, 1.15 * with_walls / spread) ** 2,  # it fills its perimeter, as no margin does
        min(1, 1.8 * min(edges) / max(edges)) ** 2,  # it turns, as the grain of wood does not
        1 / (1 + (20 * loops / cells) ** 2),  # it has few loops, unlike the gaps between keys
        cells / (cells + 25),
        np.mean(abs(middles / half - 1) < 0.4) if len(middles) else 0,  # it is of one width
        np.exp(-(np.log(level / (0.45 * walls)) ** 2)),  # its walls are clear at this level
        max(0, 1 - np.percentile(depth[floor], 90) / walls) ** 2,  # and its floor is clean
        np.sqrt(walls / 255),
    )
    return half, float(np.prod(qualities))


def _area(corridor: Corridor) -> BoolArray:
    """The maze that a corridor is in, with any parts that are walled off or were not seen as floor.

    Its perimeter is stretched, a few times over, round the long strokes that lie within reach.
    """
    labels = ndimage.label(corridor.strokes, EIGHT_WAYS)[0]
    inked, passage = labels > 0, 2 * corridor.half
    sizes, is_long = np.bincount(labels.ravel()), stroke_lengths(labels) > 2.5 * passage
    maze = corridor.floor | inked & ndimage.maximum_filter(corridor.floor, 2 * round(passage) + 1)
    for _ in range(3):
        near = np.bincount(labels[inked & hull(maze, 1.3 * passage)], minlength=len(sizes))
        maze = maze | (is_long & (near > 0.3 * sizes))[labels]
    return hull(maze, corridor.half)


def hull(places: BoolArray, margin: float) -> BoolArray:
    """The convex hull of these places, and a margin round it."""
    rows = np.flatnonzero(places.any(axis=1))
    firsts, lasts = places[rows].argmax(axis=1), places[rows, ::-1].argmax(axis=1)
    points = np.column_stack([np.append(firsts, places.shape[1] - 1 - lasts), np.tile(rows, 2)])
    image = Image.new("1", places.shape[::-1])
    perimeter = shapely.multipoints(points).convex_hull.buffer(margin).exterior
    ImageDraw.Draw(image).polygon([*perimeter.coords], fill=1)
    return np.asarray(image)
