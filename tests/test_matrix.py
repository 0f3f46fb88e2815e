"""Every grid, mask and way to carve, through everything that can be done with a maze."""

import json
import re
from itertools import pairwise, product

import networkx
import numpy as np
import pypdfium2
import pytest
import readback
import textbook
from readback import pairs, written

import kuwinda

GRIDS = ["square", "hex", "triangle", "polar"]
SHAPES = [{}, {"mask": "ring"}, {"mask_text": "Hi"}]
HUNTS = [{"hunt": hunt} for hunt in ("rows", "columns", "random", "backtrack")]
TEXTURES = [{"bias": "spiral", "straightness": 0.3}, {"bias": "vertical", "hunt": "backtrack"}]
MIXES = [
    *product(
        GRIDS,
        [SHAPES[1], {"braid": 0.5}],
        [
            *TEXTURES,
            *(
                {"algorithm": name}
                for name in ("wilson", "kruskal", "prim", "aldous-broder", "growing-tree")
            ),
        ],
    ),
    *product(
        ["square"],
        [{}, {"braid": 0.5}],
        ({"algorithm": name} for name in ("eller", "sidewinder", "binary", "division")),
    ),
    *product(GRIDS, [*SHAPES, {"braid": 0.5}], HUNTS),
    *product(GRIDS, SHAPES, [{"level": 1}, {"level": 5}]),
    *product(["square"], [{}, {"invert_mask": True}], [{"reveal": "star"}, {"reveal_text": "I"}]),
]


@pytest.mark.slow(keep=14)
@pytest.mark.parametrize(("grid", "shape", "rule"), MIXES, ids=str)
def test_everything_agrees_on_the_maze(grid, shape, rule):
    width = 7 if grid == "polar" else 14
    options = {"grid": grid, "seed": 11, **shape, **rule}
    maze = kuwinda.generate(width, **options).with_ends()
    edges, graph = pairs(maze), maze.to_networkx()

    assert textbook.passages_of(kuwinda.steps(width, **options)) == edges
    assert networkx.is_connected(graph)
    assert networkx.is_tree(graph) == ("braid" not in shape)
    assert maze.stats().solution_length == networkx.shortest_path_length(
        graph, maze.start, maze.finish
    )
    assert kuwinda.from_id(maze.id) == maze
    maze.save("maze.json")
    loaded = kuwinda.load("maze.json")
    assert (loaded, loaded.id, loaded.seed) == (maze, maze.id, 11)

    svg = readback.svg_strokes(written(maze, "svg"))
    page = pypdfium2.PdfDocument(written(maze, "pdf"))[0]
    height = maze._layout.grid.extent[1]
    dxf = readback.dxf_strokes(written(maze, "dxf", cell_size="8mm"), height, 8)
    for is_wall in (
        readback.stroke_counter(svg),
        readback.stroke_counter(dxf),
        readback.png_probe(written(maze, "png")),
        readback.pdf_probe(page),
    ):
        assert readback.open_pairs(maze, is_wall) == edges
    assert readback.length(dxf) == pytest.approx(readback.length(svg), rel=0.002)

    path = list(map(tuple, maze.solve().tolist()))
    crossed = sorted(tuple(sorted(move)) for move in pairwise(path))
    is_red = readback.png_probe(written(maze, "png", solution=True), readback.reddish)
    if rule.keys() & {"reveal", "reveal_text"}:
        red = [cell for cell in readback.cells_of(maze) if is_red(readback.centre(maze, *cell))]
        assert red == sorted(path)
    else:
        assert [edge for edge in edges if is_red(readback.side_middle(maze, *edge))] == crossed

    for ascii in False, True:
        text = written(maze, "txt", solution=True, ascii=ascii).decode()
        assert (text.count("S"), text.count("F"), text.isascii()) == (1, 1, ascii)
    board = json.loads(re.search(r'application/json">(.*?)</', written(maze, "html").decode())[1])[
        "board"
    ]
    centres = np.reshape(board["centres"], (-1, 2))[board["edges"]]
    expected = [readback.centre(maze, *cell) for edge in edges for cell in edge]
    assert np.allclose(centres, expected, atol=0.001)
