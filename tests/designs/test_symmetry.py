"""A symmetric maze is perfect, and its ends are images of each other."""

import re
from itertools import product

import networkx
import numpy as np
import pypdfium2
import pytest
import textbook

import kuwinda
from kuwinda import KuwindaError, generate

MOVES = {
    "mirror": lambda z: -z.conjugate(),
    "half-turn": lambda z: -z,
    "quarter-turn": lambda z: 1j * z,
}


def check(maze, symmetry):
    graph, move = maze.to_networkx(), MOVES[symmetry]
    points = np.array([complex(*point) for _, point in graph.nodes(data="pos")])
    points, cells = points - points.mean(), [*graph]
    gaps = abs(move(points)[:, None] - points)
    assert gaps.min(axis=1).max() < 1e-6
    image = dict(zip(cells, (cells[n] for n in gaps.argmin(axis=1)), strict=True))
    assert all(graph.has_edge(image[one], image[other]) for one, other in graph.edges)
    opposite = image[image[maze.start]] if symmetry == "quarter-turn" else image[maze.start]
    assert maze.finish == opposite
    return graph


@pytest.mark.parametrize("symmetry", MOVES)
def test_a_size_works_or_is_refused_with_one_that_does(symmetry):
    for width, height in product((1, 2, 3, 6, 7), repeat=2):
        can_be = {
            "mirror": True,
            "half-turn": width % 2 or height % 2,
            "quarter-turn": width == height and width % 2,
        }[symmetry]
        size = f"{width}x{height}"
        if not can_be:
            with pytest.raises(KuwindaError, match=f"size {size} .*; try") as refusal:
                generate(size, symmetry=symmetry)
            size = re.search(r"try (\w+)", str(refusal.value))[1]
        assert networkx.is_tree(check(generate(size, symmetry=symmetry, seed=width), symmetry))


@pytest.mark.parametrize(
    "way",
    [
        {},
        {"hunt": "columns"},
        {"hunt": "backtrack", "straightness": 0.7},
        {"bias": "rings"},
        {"braid": 1},
        *({"algorithm": a} for a in ("wilson", "kruskal", "prim", "aldous-broder", "growing-tree")),
    ],
    ids=str,
)
@pytest.mark.parametrize(
    ("symmetry", "options"),
    [
        ("mirror", {"width": 9}),
        ("mirror", {"width": 16, "mask": "heart"}),
        ("mirror", {"width": 5, "grid": "polar"}),
        ("half-turn", {"width": 8, "grid": "hex"}),
        ("half-turn", {"width": 8, "height": 5, "wrap": "both"}),
        ("quarter-turn", {"width": 13, "mask": "circle"}),
    ],
)
def test_it_goes_with_grids_masks_and_textures(symmetry, options, way):
    options = {"symmetry": symmetry, "seed": 3, **options, **way}
    maze = generate(**options)
    graph = check(maze, symmetry)
    assert networkx.is_connected(graph) and networkx.is_tree(graph) == ("braid" not in way)
    assert maze.start != maze.finish and kuwinda.from_id(maze.id) == maze
    carved = textbook.passages_of(kuwinda.steps(**options))
    assert {*map(frozenset, carved)} == {*map(frozenset, graph.edges)}


@pytest.mark.parametrize(
    ("symmetry", "options"),
    [
        ("quarter-turn", {"grid": "polar"}),
        ("half-turn", {"mask": "heart"}),
        ("half-turn", {"mask": "ring"}),
    ],
)
def test_a_shape_that_can_never_have_it_is_refused(symmetry, options):
    """A ring has no middle for the copies to meet in."""
    with pytest.raises(KuwindaError, match="this grid and shape cannot"):
        generate(15, symmetry=symmetry, **options)


def text_of(path):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def test_a_book_chooses_sizes_that_can_have_it():
    kuwinda.book("book.pdf", count=2, symmetry="quarter-turn", seed=1)
    assert re.search(r"(\d*[13579])x\1-\d+-symmetry_quarterturn", text_of("book.pdf"))
