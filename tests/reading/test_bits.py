import json
import warnings
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from running import refusal, run

from kuwinda import KuwindaError, from_tiles, generate, load

pytestmark = pytest.mark.filterwarnings("error")

MAZE = generate(7, 5, seed=3)
CORNERED = MAZE.with_ends(start=(0, 0), finish=(4, 6))


def numbers(passages, order="NESW", is_open=False):
    sides = [passages >> "NESW".index(side) & 1 for side in order]
    return sum((side ^ (not is_open)) << bit for bit, side in enumerate(sides))


def rows(table, form="{}", between=","):
    return "".join(between.join(map(form.format, row)) + "\n" for row in table.tolist())


def read(text, name="maze.txt", **options):
    Path(name).write_text(text)
    return load(name, **options)


def contest_passages():
    """A maze with a room in the middle, and a corner that opens only to the north."""
    mazes = (generate(16, seed=seed).passages for seed in range(99))
    passages = next(passages for passages in mazes if passages[15, 0] == 1).copy()
    passages[7:9, 7:9] |= np.array([[6, 12], [3, 9]], np.uint8)
    return passages


CONTEST = contest_passages()


def assert_is_the_contest(maze):
    assert np.array_equal(maze.passages, CONTEST)
    middle = [(row, column) for row in (7, 8) for column in (7, 8)]
    lengths = [len(maze.with_ends(start=(15, 0), finish=cell).solve()) for cell in middle]
    assert (maze.start, maze.finish) == ((15, 0), middle[np.argmin(lengths)])


@pytest.mark.parametrize("is_open", [False, True])
def test_neighbours_tell_any_order_of_bits(is_open):
    for order in permutations("NESW"):
        assert from_tiles(numbers(MAZE.passages, order, is_open)) == CORNERED


WALLS = numbers(MAZE.passages)


@pytest.mark.parametrize(
    "text",
    [
        rows(WALLS),
        rows(WALLS + 16, between="\t"),
        rows(WALLS, "{:2}", " "),
        rows(WALLS, "{:X}", ""),
        "My maze\r\n" + rows(WALLS, "{:x}", " "),
        rows(WALLS, "0x{:02X}", ", "),
        str(WALLS),
        json.dumps({"width": 7, "cells": WALLS.tolist()}),
        json.dumps(rows(WALLS, "{:X}", "").split()),
        rows(WALLS * 16),
        rows(WALLS * 16, "0x{:02x}"),
        rows(WALLS * 16 + np.arange(7)),
        "".join(f"{{{row}}},\r\n" for row in rows(WALLS, "0x{:02x}", ", ").splitlines()),
        "".join(f"{{{row}}}, // a row\n" for row in rows(WALLS).splitlines()),
    ],
    ids=range(14),
)
def test_numbers_may_be_written_in_any_way(text):
    assert read(text) == CORNERED


def test_our_own_passages_can_be_read_from_an_array():
    np.save("a.npy", MAZE.passages)
    assert load("a.npy") == CORNERED
    assert "7x5 cells, read as open:NESW" in run("solve a.npy").stderr


def test_hex_digits_may_be_followed_by_the_ends_as_x_and_y():
    text = rows(WALLS, "{:X}", "") + "\n5,1\n0,3\nEEEEEEE\n"
    assert read(text) == MAZE.with_ends(start=(1, 5), finish=(3, 0))
    with pytest.raises(KuwindaError, match="the x,y on line 8 is outside the maze"):
        read(text.replace("0,3", "0,5"))


def test_a_damaged_row_of_hex_digits_is_not_dropped_in_silence():
    with pytest.raises(UserWarning, match=r"line 1, .* was left out"):
        read(rows(WALLS, "{:X}", "")[1:])


def test_gaps_in_the_outer_wall_are_the_ends():
    table = WALLS.copy()
    table[0, 2] ^= 1
    table[3, 6] ^= 2
    assert from_tiles(table) == MAZE.with_ends(start=(0, 2), finish=(3, 6))


def test_walls_with_no_outer_wall_are_read_where_only_they_give_a_way():
    table = WALLS.copy()
    for edge, bit in (table[0], 1), (table[:, -1], 2), (table[-1], 4), (table[:, 0], 8):
        edge ^= bit
    assert from_tiles(table) == CORNERED
    assert from_tiles(table, walls="bits:NESW") == CORNERED


def test_a_side_on_which_neighbours_disagree_is_wall_and_is_named():
    table = WALLS.copy()
    column = int(np.flatnonzero(table[2] & 4)[0])
    table[2, column] ^= 4
    with pytest.warns(UserWarning, match=rf"cell \(2, {column}\) has a passage that"):
        assert from_tiles(table) == CORNERED


@pytest.mark.parametrize("walls", ["bits:ES", "bits:SE", "open:NW", "OPEN:en"])
def test_two_bits_need_their_sides_named(walls):
    table = numbers(MAZE.passages, walls[5:].upper(), walls.lower().startswith("open"))
    assert read(rows(table), walls=walls) == read(rows(table, between=""), walls=walls) == CORNERED
    assert "set --walls as in bits:ES" in refusal("solve maze.txt")


def test_tiles_stay_tiles_even_where_their_bits_agree():
    with warnings.catch_warnings(action="ignore"):
        assert from_tiles([[5, 5, 5], [0, 0, 0], [0, 0, 0]], walls="auto").mask is not None
    assert len(from_tiles([[2, 0, 1], [1, 0, 1], [3, 0, 1]]).solve()) == 5


def test_a_sparse_table_is_not_taken_for_bits():
    table = np.zeros((30, 30), int)
    table[5:9, 5], table[9, 9:12], table[20:23, 20] = 1, 4, 8
    with pytest.raises(KuwindaError, match="not wall, floor or an end"):
        from_tiles(table)


def test_an_empty_cell_is_the_one_blamed():
    with pytest.raises(KuwindaError, match="line 2, column 2 has '', which is not a number"):
        read("6,12,10\n3,,9\n5,12,8\n")


def test_a_code_that_cannot_be_used_gets_the_cause():
    with pytest.raises(KuwindaError, match="should list the sides from the lowest bit"):
        from_tiles(WALLS, walls="bits:NS")
    with pytest.raises(KuwindaError, match=r"tile \(0, 1\) has '300', which is not a number"):
        from_tiles([[1, 300]], walls="bits:NESW")


def test_a_maz_file_runs_from_the_corner_to_the_nearest_middle_cell():
    table = numbers(CONTEST)
    Path("a.maz").write_bytes(bytes(table[15 - y, x] for x in range(16) for y in range(16)))
    assert_is_the_contest(load("a.maz"))


def test_a_num_file_counts_y_from_the_bottom():
    lines = [
        f"{x} {y} " + " ".join(str(~int(CONTEST[15 - y, x]) >> bit & 1) for bit in range(4))
        for x in range(16)
        for y in range(16)
    ]
    assert_is_the_contest(read("\n".join(lines), "a.num"))
    with pytest.raises(KuwindaError, match="line 257 should have a cell"):
        read("\n".join([*lines, "3 4 1"]), "a.num")


def test_a_contests_maze_is_known_in_a_table_and_in_a_drawing():
    maze = from_tiles(numbers(CONTEST))
    assert_is_the_contest(maze)
    assert from_tiles(np.rot90(numbers(CONTEST), -1)).start == (0, 0)
    Path("a.txt").write_text(rows(np.where(closed_tiles(CONTEST), "#", " "), between=""))
    with warnings.catch_warnings(action="default"):
        done = run("solve a.txt --json")
    assert json.loads(done.stdout)["path"] == maze.solve().tolist()
    assert "looks like a micromouse maze" in done.stderr


def closed_tiles(passages):
    tiles = np.ones((33, 33), bool)
    tiles[1::2, 1::2] = False
    tiles[1::2, 2::2], tiles[2::2, 1::2] = passages & 2 == 0, passages & 4 == 0
    return tiles


@pytest.mark.parametrize("size", [256, 300, 1024])
def test_other_bytes_are_never_read_as_text(size):
    junk = np.random.default_rng(size).choice([10, 1, 3, 3, 5, 5, 5], size).astype(np.uint8)
    Path("a.maz").write_bytes(junk.tobytes())
    assert "it is not text, a table or a picture" in refusal("solve a.maz")


def test_an_array_may_have_four_booleans_for_each_cell():
    assert from_tiles(WALLS[..., None] >> np.arange(4) & 1 == 1) == CORNERED


def test_a_batch_is_read_only_if_it_has_one_maze():
    assert from_tiles(WALLS[None]) == CORNERED
    with pytest.raises(KuwindaError, match=r"pick one maze, as in array\[0\]"):
        from_tiles([WALLS] * 3)
