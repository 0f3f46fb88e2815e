"""Styles, outlines, icons and themes, each judged by the pixels that it gives."""

import io
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import readback
import resvg_py
from PIL import Image, ImageDraw
from readback import centre, pairs, written

import kuwinda
from kuwinda import KuwindaError, generate
from kuwinda.masks.emoji import ICONS
from kuwinda.recipes.styles import STYLES
from kuwinda.recipes.themes import THEMES

GRIDS = {"square": (9, 8), "hex": (8, 8), "triangle": (13, 7), "polar": (5,)}
CELL, MARGIN = 40, 120  # so wide that no outline makes it grow


def pixels(maze, format="png", **look):
    """Return a maze's picture as RGB pixels, and the position of the grid's origin in it."""
    if format == "pdf":
        (page,) = pypdfium2.PdfDocument(written(maze, "pdf", **look))
        origin, cell = readback.pdf_mazes(page)[0]
        image = page.render(scale=CELL / cell).to_pil()
        return np.asarray(image.convert("RGB")).astype(int), np.array(origin) * CELL / cell
    data = written(maze, format, cell_size=CELL, margin=MARGIN, **look)
    if format == "svg":
        data = bytes(resvg_py.svg_to_bytes(data.decode()))
    image = np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)
    return image, (np.array(image.shape[1::-1]) - np.array(extent(maze)) * CELL) / 2


def extent(maze):
    width, height = Image.open(io.BytesIO(written(maze, "png", cell_size=CELL, margin=MARGIN))).size
    return (width - 2 * MARGIN - 4) / CELL, (height - 2 * MARGIN - 4) / CELL


def lightness_along(image, origin, *points):
    way = np.concatenate([np.linspace(a, b, 40) for a, b in pairwise(points)])
    x, y = (origin + way * CELL).astype(int).T
    return image[y, x].max(axis=1)


def passages_seen(maze, image, origin, tubes=False):
    """Return the pairs of neighbouring cells that the picture shows no wall between."""
    found = []
    for pair in readback.neighbour_pairs(maze):
        middle = readback.side_middle(maze, *pair)
        one, other = (middle + 0.7 * (centre(maze, *cell) - middle) for cell in pair)
        way = lightness_along(image, origin, one, middle, other)
        if way.min() >= 128 and not (tubes and way.max() == 255):  # white is between two tubes
            found.append(pair)
    return found


def flooded(image, point):
    """Return the pixels that a pencil can reach from a point."""
    paper = Image.fromarray(np.where(image.max(axis=2) < 128, 0, 255).astype(np.uint8)).copy()
    ImageDraw.floodfill(paper, tuple(map(int, point)), 128)
    return np.asarray(paper) == 128


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
@pytest.mark.parametrize("style", [name for name in STYLES if not STYLES[name].moves_cells])
@pytest.mark.parametrize("grid", GRIDS)
def test_the_walls_read_back_from_the_pixels(grid, style, format):
    maze = generate(*GRIDS[grid], grid=grid, seed=3, braid=0.2)
    assert passages_seen(maze, *pixels(maze, format, style=style), style == "tubes") == sorted(
        pairs(maze)
    )


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("style", ["lines", "rounded", "sketch"])
@pytest.mark.parametrize(
    ("grid", "size", "mask"),
    [("square", 14, "cat"), ("hex", 13, "ring"), ("triangle", 19, "heart"), ("polar", 7, "star")],
)
def test_a_smooth_outline_opens_no_gap_and_shuts_no_passage(grid, size, mask, style):
    maze = generate(size, grid=grid, mask=mask, seed=2)
    image, origin = pixels(maze, style=style, outline="smooth")
    assert passages_seen(maze, image, origin) == sorted(pairs(maze))
    x, y = (origin + CELL * np.array([centre(maze, *c) for c in readback.cells_of(maze)])).T
    inside = flooded(image, (x[0], y[0]))
    assert inside[y.astype(int), x.astype(int)].all()
    assert not inside[0, 0]

    # A way round the end of a wall would be a loop, and would cut that wall off from the rest.
    ink = image.max(axis=2) < 128
    if mask != "ring":
        walls = flooded(255 - 255 * ~ink[..., None] * 1, np.argwhere(ink)[0][::-1])
        assert (ink & ~walls).sum() < 20


def test_a_hole_is_shaded_and_the_doors_are_open():
    maze = generate(14, mask="ring", seed=1)
    image, origin = pixels(maze, outline="smooth")
    assert 150 < image[tuple((origin + 7 * CELL).astype(int))].max() < 230
    ended = maze.with_ends()
    image, origin = pixels(ended, outline="smooth", solution_color="white")
    x, y = (origin + CELL * centre(maze, *ended.start)).astype(int)
    assert flooded(image, (0, 0))[y, x]


def test_an_id_has_the_true_edge_and_a_file_a_smooth_one():
    maze = generate(20, mask="heart", seed=1)
    smooth = written(maze, "png", outline="smooth")
    assert written(kuwinda.from_id(maze.id), "png", outline="smooth") == smooth
    generate(mask=maze.mask, seed=1).save("maze.json")
    image, origin = pixels(kuwinda.load("maze.json"), outline="smooth")
    assert passages_seen(maze, image, origin) == sorted(pairs(maze))
    assert not np.array_equal(image, pixels(maze)[0])


def test_a_sketch_is_the_same_each_time_and_a_solution_curves():
    maze = generate(8, seed=1).with_ends()
    assert written(maze, "svg", style="sketch") == written(maze, "svg", style="sketch")
    for style in STYLES:
        groups = ElementTree.fromstring(written(maze, "svg", style=style, solution=True))
        (path,) = (group[0].get("d") for group in groups if group.get("class") == "solution")
        assert bool({*path} & {*"al"}) == (style != "lines")


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    "options", [{}, {"level": 3}, {"mask": "star"}, {"mask": "cat", "level": 2}]
)
def test_an_icon_is_large_and_covers_no_wall(grid, options):
    Image.new("RGB", (50, 50), "lime").save("lime.png")
    maze = generate(GRIDS[grid][0] * 2, grid=grid, seed=5, **options).with_ends()
    look = {"cell_size": 20, "margin": 300, "wall_color": "blue"}
    plain, dressed = (
        np.asarray(Image.open(io.BytesIO(written(maze, "png", **look, **more))).convert("RGB"))
        for more in ({}, {"start_icon": "lime.png", "finish_icon": Path("lime.png")})
    )
    lime = (dressed == (0, 255, 0)).all(axis=2)
    assert lime.sum() > 1.5 * 20**2
    assert not (lime & (plain[..., 0] < 200) & (plain[..., 2] > 200)).any()


def test_an_icon_is_a_name_an_emoji_or_the_users_own_file():
    maze = generate(6, seed=1)
    assert written(maze, "svg", start_icon="Mouse") == written(maze, "svg", start_icon="🐁")
    assert len({written(maze, "svg", finish_icon=name) for name in ICONS}) == len(ICONS)
    Path("own.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">'
        '<script>alert(1)</script><circle cx="1" cy="1" r="1" fill="lime"/></svg>'
    )
    for format in "png", "svg", "pdf":
        image, _ = pixels(maze, format, start_icon="own.svg")
        assert (image == (0, 255, 0)).all(axis=2).sum() > 500
    assert b"alert" not in written(maze, "html", start_icon="own.svg")
    with pytest.raises(KuwindaError, match="mouse") as refusal:
        written(maze, "svg", start_icon="mousse")
    assert refusal.value.option == "start_icon"


def test_labels_and_a_caption_are_words_in_the_chosen_language():
    look = {"labels": True, "caption": "Tom & <Jerry>", "language": "sw"}
    (page,) = pypdfium2.PdfDocument(written(generate(8, seed=1), "pdf", **look))
    assert page.get_textpage().get_text_range().split() == [
        "Anza",
        "Mwisho",
        "Tom",
        "&",
        "<Jerry>",
    ]
    picture = ElementTree.fromstring(written(generate(8, seed=1), "svg", **look))
    assert "Tom & <Jerry>" in [
        *(each.get("aria-label") for each in picture.iter()),
        *picture.itertext(),
    ]


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_is_clear_in_grey(theme):
    greys = [np.dot(color[:3], (0.299, 0.587, 0.114)) for color in THEMES[theme].values()]
    assert min(abs(one - other) for one, other in combinations(greys, 2)) > 70
    image, _ = pixels(generate(4, seed=1), theme=theme, wall_color="lime")
    assert tuple(image[0, 0]) == THEMES[theme]["background"][:3]
    assert (image == (0, 255, 0)).all(axis=2).any()


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
@pytest.mark.parametrize("style", ["lines", "tubes"])
def test_the_distance_map_darkens_along_the_solution(style, format):
    maze = generate(9, seed=1).with_ends()
    image, origin = pixels(maze, format, style=style, distances=True)
    x, y = (origin + CELL * np.array([centre(maze, *cell) for cell in maze.solve()[::8]])).T
    greys = image[y.astype(int), x.astype(int)] @ (0.299, 0.587, 0.114)
    assert (np.diff(greys) < 0).all()
