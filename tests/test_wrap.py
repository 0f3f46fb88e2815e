"""Mazes that wrap round: carving, solving, drawing, and all that must refuse them."""

import json
import re
from pathlib import Path

import networkx as nx
import numpy as np
import paging
import pytest
from readback import written
from running import refusal, run
from textbook import Stream

import kuwinda
from kuwinda import KuwindaError
from kuwinda.datasets import tile_images
from kuwinda.drawing.compose import make_drawing
from kuwinda.drawing.look import make_look

STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}  # in the order of their bits
SHAPES = [("sides", 3, 1), ("sides", 3, 5), ("sides", 9, 6), ("both", 3, 3), ("both", 4, 9)]
MAZE = kuwinda.generate(12, 9, seed=4, wrap="both").with_ends()


def beyond(cell, step, wrap, width, height):
    row, column = cell[0] + step[0], (cell[1] + step[1]) % width
    return row % height if wrap == "both" else row, column


def graph_of(maze):
    """Each passage from both of its ends, read from the bits alone."""
    return nx.DiGraph(
        (cell, beyond(cell, step, maze.wrap, maze.width, maze.height))
        for cell in np.ndindex(maze.passages.shape)
        for bit, step in enumerate(STEPS.values())
        if maze.passages[cell] >> bit & 1
    )


@pytest.mark.parametrize("shape", [*SHAPES, ("sides", 200, 1), ("both", 3, 200)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        *({"hunt": hunt} for hunt in ("columns", "random", "backtrack")),
        *(
            {"algorithm": name}
            for name in ("wilson", "kruskal", "prim", "aldous-broder", "growing-tree")
        ),
        *({"bias": bias} for bias in ("horizontal", "vertical", "rings", "spiral")),
        {"straightness": 0.8, "hunt": "columns"},
        {"max_walk": 2, "hunt_chance": 0.3},
        {"braid": 1},
    ],
    ids=str,
)
def test_every_way_to_carve_joins_all_cells_and_has_loops_only_if_braided(shape, options):
    wrap, width, height = shape
    maze = kuwinda.generate(width, height, seed=3, wrap=wrap, **options)
    graph = graph_of(maze)
    assert set(graph) == set(np.ndindex(height, width))
    assert set(graph.edges) == set(graph.reverse().edges)
    assert nx.is_strongly_connected(graph)
    assert nx.is_tree(graph.to_undirected()) == ("braid" not in options)
    assert nx.utils.edges_equal(maze.to_networkx().edges, graph.to_undirected().edges)
    stack = kuwinda.batch(width, height, seeds=range(4), wrap=wrap, **options)
    assert np.array_equal(stack[3], maze.passages)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_draws_are_those_that_the_docs_give(shape):
    wrap, width, height = shape
    stream, cells = Stream(7), [*np.ndindex(height, width)]
    order = [stream.among(cells)]

    def neighbours(cell, seen):
        around = (beyond(cell, step, *shape) for step in STEPS.values())
        return [other for other in around if other in cells and (other in order) == seen]

    while len(order) < len(cells):
        if ways := neighbours(order[-1], False):
            order.append(stream.among(ways))
        else:
            order.append(next(c for c in cells if c not in order and neighbours(c, True)))
            stream.draw()
    assert [step.cell for step in kuwinda.steps(width, height, seed=7, wrap=wrap)] == order


@pytest.mark.parametrize("seed", range(5))
def test_a_straight_walk_goes_on_over_the_seam(seed):
    walk = [*kuwinda.steps(7, 7, seed=seed, wrap="both", straightness=1)][:7]
    assert sorted(len({step.cell[axis] for step in walk}) for axis in (0, 1)) == [1, 7]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("shape", SHAPES)
def test_solving_measuring_and_checking_follow_the_seams(shape, seed):
    maze = kuwinda.generate(*shape[1:], seed=seed, wrap=shape[0]).with_ends("longest")
    graph, path = graph_of(maze), [maze.start]
    for letter in maze.moves():
        path.append(beyond(path[-1], STEPS[letter], *shape))
    assert path == nx.shortest_path(graph, maze.start, maze.finish)
    assert path == [*map(tuple, maze.solve().tolist())]
    assert maze.distances()[maze.finish] == maze.stats().longest_path == nx.diameter(graph)
    assert maze.check(maze.moves()).shortest and maze.check(path).shortest


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"width": 2}, "at least 3 cells"),
        ({"height": 2, "wrap": "both"}, "at least 3 cells"),
        ({"wrap": "top"}, "must be"),
        ({"grid": "polar"}, "no opposite edges that match"),
        ({"grid": "hex", "height": 5, "wrap": "both"}, "try 9x6 in place of 9x5"),
        ({"grid": "triangle"}, "try 10x9 in place of 9x9"),
        ({"picture": "duck"}, "its own outline"),
        ({"reveal": "heart"}, "from one edge to the other"),
        ({"algorithm": "eller"}, "from one edge to the other"),
    ],
)
def test_what_cannot_wrap_is_refused_with_the_reason(options, reason):
    with pytest.raises(KuwindaError, match=reason):
        kuwinda.generate(**{"width": 9, "wrap": "sides", **options})


@pytest.mark.parametrize(
    "use",
    [
        MAZE.to_tiles,
        MAZE.to_tokens,
        MAZE.to_prompt,
        *(lambda s=suffix: MAZE.save(f"maze.{s}") for suffix in ("csv", "npy", "tmx", "tmj")),
    ],
)
def test_what_cannot_hold_a_seam_says_so(use):
    with pytest.raises(KuwindaError, match=r"wraps? round"):
        use()


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("wrap", ["sides", "both"])
@pytest.mark.parametrize(
    ("suffix", "look"),
    [("txt", {}), ("txt", {"ascii": True}), ("svg", {}), ("png", {}), ("pdf", {})],
)
def test_our_drawing_is_not_read_back_as_a_flat_maze(wrap, suffix, look):
    kuwinda.generate(6, 5, seed=4, wrap=wrap).save(f"maze.{suffix}", solution=True, **look)
    with pytest.raises(KuwindaError, match="wraps round"):
        kuwinda.load(f"maze.{suffix}")
    assert "wraps round" in refusal(f"solve maze.{suffix}")


def test_text_has_an_arrow_at_each_end_of_a_seam():
    maze = kuwinda.generate(3, seed=2, wrap="both")
    assert written(maze, "txt", ascii=True).decode().splitlines()[::6] == [
        "+ ^ + ^   ^ +",
        "+ v + v + v +",
    ]
    Path("maze.txt").write_text(str(maze), "utf-8")
    assert "wraps round" in refusal("solve maze.txt")


@pytest.mark.parametrize(
    "change",
    [{"wrap": "sides"}, {"wrap": None}, {"wrap": "top"}, {"grid": "hex"}, {"version": 2}],
)
def test_a_file_whose_wrap_does_not_fit_its_passages_is_damaged(change):
    file = {**json.loads(written(MAZE, "json")), "id": None, **change}
    Path("maze.json").write_text(json.dumps(file))
    with pytest.raises(KuwindaError, match="damaged"):
        kuwinda.load("maze.json")


def layers_of(maze, role, **look):
    return [
        item for item in make_drawing(maze._layout, make_look(look)).layers if item.role == role
    ]


def test_each_number_is_at_the_two_ends_of_one_passage():
    size, places = np.array(MAZE.passages.shape), {}
    for label in layers_of(MAZE, "seams"):
        if hasattr(label, "text"):
            cell = np.floor([label.anchor.imag, label.anchor.real]).clip(0, size - 1)
            places.setdefault(label.text, []).append(cell.tolist())
    seams = [pair for pair in MAZE.edges().tolist() if np.ptp(pair, axis=0).max() > 1]
    assert sorted(places.values()) == seams and len(seams) == 10


@pytest.mark.parametrize("style", ["lines", "tubes"])
@pytest.mark.parametrize("maze", [MAZE, kuwinda.generate(3, seed=2, wrap="both").with_ends()])
def test_the_solution_is_drawn_out_at_one_edge_and_in_at_the_other(maze, style):
    (layer,) = layers_of(maze, "solution", solution=True, style=style)
    (line,), path = layer.shapes, maze.solve()
    crossings = (abs(np.diff(path, axis=0)) > 1).sum()
    assert len(line.starts) - 2 == crossings > 0
    tails, heads = line.lines(0.01).view(complex).T
    assert 0.75 * (len(path) - 1) < abs(heads - tails).sum() <= len(path) - 1


def test_a_wall_on_a_seam_stands_at_both_edges():
    walls = MAZE.walls()
    left, right = (walls[(walls[..., 1] == x).all(axis=1), :, 0].min(axis=1) for x in (0, 12))
    assert sorted(left) == sorted(right) == [*np.flatnonzero(MAZE.passages[:, 0] & 8 == 0)]
    tiles = tile_images(MAZE.passages)
    assert np.array_equal(tiles[:, 0], tiles[:, -1]) and np.array_equal(tiles[0], tiles[-1])


@pytest.mark.parametrize("options", [{"trail": "A..H"}, {"keys": 2}, {"collect": "star"}])
def test_an_activity_s_route_keeps_to_the_passages(options):
    assert MAZE.check(MAZE.activity(**options).route).solved


def test_a_book_explains_the_numbers():
    run("book --size 10x12 --wrap sides --count 2 --seed 1 -o book.pdf --instructions true")
    text = re.sub(r"\s+", " ", " ".join(map(paging.text, paging.pages())))
    assert "Some mazes wrap round" in text and text.count("Go out at a number on") == 2
    assert {maze.wrap for maze in paging.mazes()} == {"sides"}


@pytest.mark.parametrize("activity", [{}, {"quiz": "times 7"}, {"collect": "star"}])
def test_a_sheet_and_a_saved_page_explain_the_numbers_once(activity):
    MAZE.save("book.pdf", **activity)
    picture = re.search("<svg.*</svg>", written(MAZE, "html", **activity).decode(), re.S)[0]
    for text in paging.text(paging.pages()[0]), re.sub("<[^>]*>", " ", picture):
        assert " ".join(text.split()).count("Go out at a number on the edge") == 1


def test_a_quiz_says_where_to_start_if_a_question_hides_the_disc():
    kuwinda.generate(10, seed=1, wrap="both").save("book.pdf", quiz="times 7")
    assert "Start in the ring." in paging.text(paging.pages()[0])
    assert b"ring." not in written(kuwinda.generate(10, seed=1), "svg", quiz="times 7")


@pytest.mark.parametrize(("wrap", "has_arrows"), [("sides", True), ("both", False)])
def test_a_book_s_instructions_name_the_marks_that_its_ends_have(wrap, has_arrows):
    run(f"book --size 8x8 --wrap {wrap} --count 2 --seed 1 -o book.pdf --instructions true")
    text = " ".join(" ".join(map(paging.text, paging.pages())).split())
    assert ("Find the arrow" in text) == has_arrows
    assert ("a dot marks the start and a star marks the finish" in text) != has_arrows


def test_a_data_set_exports_the_moves_taken_and_refuses_flat_arrays():
    run("dataset 3..5 --wrap both --count 6 --seed 1 -o data")
    run("export data -o data.jsonl --prompts")
    data = kuwinda.Dataset("data")
    for index, row in enumerate(map(json.loads, Path("data.jsonl").read_text().splitlines())):
        assert data.maze(index) == kuwinda.from_id(row["id"])
        assert row["wrap"] == "both" and data.maze(index).check(row["moves"]).shortest
    for read in data.pictures, data.tiles, data.connection_list:
        with pytest.raises(KuwindaError, match="wraps round"):
            read(0)
