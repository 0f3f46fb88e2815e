import base64
import gzip
import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from readback import written
from running import refusal, run

from kuwinda import KuwindaError, from_tiles, generate, load

MAZE = generate(7, 5, seed=3).with_ends()
TILES = MAZE.to_tiles()


def read(text, name="maze.txt", **options):
    Path(name).write_text(text, "utf-8")
    with warnings.catch_warnings(action="error"):
        return load(name, **options)


def table(rows):
    return "".join(f"{row if ',' in row else ','.join(row)}\n" for row in rows.split("/"))


def blocks(tiles, wall="#", floor=" ", between=""):
    return "\n".join(between.join(wall if tile else floor for tile in row) for row in tiles)


def line_art(tiles, post="+", width=3, height=1):
    lines = []
    for number, row in enumerate(tiles):
        marks = (
            (("|", " "), (" " * width,) * 2)
            if number % 2
            else ((post,) * 2, ("-" * width, " " * width))
        )
        lines += ["".join(marks[n % 2][not tile] for n, tile in enumerate(row)).rstrip()] * (
            height if number % 2 else 1
        )
    return "\n".join(lines)


@pytest.mark.filterwarnings("ignore:this was read as")
@pytest.mark.parametrize(
    ("rows", "ends", "moves"),
    [
        ("1111111/0000000/1011111/1001111/1111111", ((0, 0), (0, 2)), 2),
        ("S,0,F/0,1,0/0,0,0", ((0, 0), (0, 2)), 2),
        ("0000000/0101110/0100010/0111010/0000000", ((1, 2), (3, 4)), 4),
        ("000/110/000/011/000", ((0, 0), (4, 2)), 10),
        ("2,0,1/1,0,1/3,0,1", ((0, 0), (2, 0)), 4),
        ("0,1,2/0,1,0/3,0,0", ((0, 2), (2, 0)), 4),
        ("G,0,0,0,S,0,G/1,1,1,1,1,1,0", ((0, 4), (0, 6)), 2),
    ],
)
def test_a_table_has_the_ends_that_a_person_would_see(rows, ends, moves):
    Path("maze.csv").write_text(table(rows))
    maze = load("maze.csv")
    assert ((maze.start, maze.finish), len(maze.solve()) - 1) == (ends, moves)


def test_a_margin_keeps_its_cells_but_is_no_way_round():
    maze = generate(9, seed=1).with_ends()
    tiles = np.pad(maze.to_tiles(), 1)
    with pytest.warns(UserWarning, match="set walls to auto"):
        whole = from_tiles(tiles)
    assert np.array_equal(whole.mask, tiles == 0)
    assert len(whole.solve()) == 2 * len(maze.solve()) + 1


@pytest.mark.parametrize("corridor", [1, 2])
@pytest.mark.parametrize("value", [0, 1])
@pytest.mark.parametrize("margins", [((0, 1), (0, 1)), ((0, 0), (0, 1)), 1, 2, ((3, 0), (2, 5))])
def test_auto_gives_the_same_cells_with_any_margin(margins, value, corridor):
    tiles = np.pad(MAZE.to_tiles(corridor), margins, constant_values=value)
    assert from_tiles(tiles, walls="auto") == MAZE == from_tiles(1 - tiles, walls="auto")


def test_where_1_is_floor_both_the_warning_and_no_path_say_so():
    with pytest.warns(UserWarning, match="0 looks like it; if 1 is the floor here, set walls"):
        misread = from_tiles(1 - TILES)
    with pytest.raises(KuwindaError, match=r"no path .* set walls to 0 or auto"):
        misread.solve()
    assert from_tiles(1 - TILES, walls=0) == MAZE


def test_no_line_that_could_be_a_row_is_dropped_in_silence():
    rows = written(MAZE, "csv").decode().splitlines()
    assert read("\n".join([rows[0].replace(",", ";"), *rows[1:]]), "a.csv") == MAZE
    assert read("\n".join(["Level,1", *rows]), "a.csv") == MAZE
    for odd in ",".join("2" * 15), rows[0].replace("1", "?", 1):
        with pytest.raises(KuwindaError, match="line 1, column 1 has"):
            read("\n".join([odd, *rows]), "a.csv")
    with pytest.raises(UserWarning, match="line 1, '11 15', was left out"):
        read("\n".join(["11 15", *rows]))
    with pytest.raises(UserWarning, match="line 13, '####', was left out"):
        read(blocks(TILES) + "\n\n####")


def test_lists_may_hold_marks_and_a_stray_value_is_the_one_blamed():
    maze = from_tiles([[1, "r", 0], [1, 1, 0], ["g", 0, 0]])
    assert maze.solve().tolist() == [[0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]
    with pytest.raises(KuwindaError, match=r"tile \(0, 1\) has 'q'"):
        from_tiles([[1, "q", 0]])


def test_ends_may_be_the_files_own_positions_even_in_the_outer_wall():
    closed = generate(7, 5, seed=3).to_tiles()
    maze = from_tiles(closed, start_at=(0, 3), finish_at=(7, 14))
    assert (maze.start, maze.finish) == ((0, 1), (3, 6))
    np.save("a.npy", closed)
    done = run("solve a.npy --start-at 0,3 --finish-at 7,14 --json")
    answer = json.loads(done.stdout)
    assert (answer["path"], answer["positions"][0]) == (maze.solve().tolist(), [1, 3])
    assert "its 15x11 tiles are 7x5 cells" in done.stderr
    stats = json.loads(run("stats a.npy --start 0,1 --finish 3,6 --json").stdout)
    assert stats["solution_length"] == answer["length"] == len(answer["path"]) - 1
    assert "own positions with --start-at and --finish-at" in refusal("draw a.npy --start 7,14")
    assert "in a wall or outside" in refusal("solve a.npy --start-at 40,0")


@pytest.mark.parametrize("marks", ["SD", "PE", "29"])
@pytest.mark.parametrize(
    "text", [blocks(TILES, "W", "."), line_art(TILES, width=1), blocks(TILES, "1", "0")]
)
def test_a_symbol_that_stands_alone_is_an_end(text, marks):
    rows = [list(row) for row in text.splitlines()]
    rows[7][5], rows[3][9] = marks
    Path("a.txt").write_text("\n".join(map("".join, rows)))
    assert load("a.txt") == MAZE.with_ends(start=(3, 2), finish=(1, 4))


def test_a_grid_whose_floor_is_1_is_known_by_its_corners():
    assert len(read("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1").solve()) == 7


def test_a_table_may_be_within_anothers_json():
    assert read(json.dumps(blocks(TILES).splitlines()), "a.json") == MAZE
    assert read(json.dumps({"name": "a", "grid": TILES.tolist()}), "a.json") == MAZE
    with pytest.raises(KuwindaError, match="may be x,y or row,column"):
        read(json.dumps({"start": [5, 8], "grid": TILES.tolist()}), "a.json")
    assert read(json.dumps({"start": MAZE.start, "grid": TILES.tolist()}), "a.json") == MAZE


def test_solve_keeps_the_files_own_finish_when_given_only_a_start():
    Path("a.txt").write_text("S...F....\n#########")
    assert run("solve a.txt --start 0,1").stdout.endswith("3 moves from (0, 1) to (0, 4)\n")


def solved(text, flags=""):
    Path("a.txt").write_text(text, "utf-8")
    return json.loads(run(f"solve a.txt --json {flags}").stdout)


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize(
    ("text", "start", "moves"),
    [
        ("[0,0,1],\n[2,1,3],\n[0,0,0]\n", [1, 0], 4),
        ("['S', '#', 'E']\r\n['.', '.', '.']\r\n", [0, 0], 4),
        ("Row 0: [S # E]\rRow 1: [. . .]\r", [0, 0], 4),
        ("| S | # | E |\n|---|---|---|\n| . | # | . |\n| . | . | . |\n", [0, 0], 6),
        ("O X #\nO X O\n* O O\n", [2, 0], 4),
        ("SFFH\nHHFH\nHHFH\nHHFG\n", [0, 0], 6),
        ("     \n  #G \n     \n ##  \n  #S \n", [4, 3], 3),
        (" S#G \n ### \n ### \n ### \n     \n", [0, 1], 14),
        ("* *S* *\n*-* *-*\n|X X|X|\n* *-* *\n|X X X|\n*-* *-*\n* *E* *", [0, 3], 10),
    ],
)
def test_grids_as_benchmarks_write_them(text, start, moves):
    answer = solved(text)
    assert (answer["path"][0], answer["length"]) == (start, moves)
    assert "tile_length" not in answer


def test_a_field_of_obstacles_loses_no_floor():
    for seed in range(150):
        wall = np.random.default_rng(seed).random((12, 12)) < 0.4
        wall[0] = wall[-1, -1] = False
        rows = np.where(wall, "#", " ")
        rows[0, 0], rows[-1, -1] = "SG"
        assert np.array_equal(read("\n".join(map("".join, rows))).mask, ~wall)


def test_the_blank_space_round_a_shape_is_no_floor():
    maze = generate(11, seed=1, mask="heart").with_ends()
    cells = np.zeros_like(maze.to_tiles(), bool)
    cells[1::2, 1::2] = maze.mask
    near = np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1), (3, 3)).any(axis=(2, 3))
    assert len(read(blocks(maze.to_tiles() & near)).solve()) == len(maze.solve())


def test_marks_that_only_the_usual_wall_joins_are_asked_about():
    with pytest.raises(KuwindaError, match="the wall may be '0', or else '1'"):
        read(table("00001/10000/01300/11000/21000"))


@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize("symbols", ["█ #", "X.#", "* #", "102", "012", "10*"])
def test_a_painted_solution_is_floor(symbols, step):
    wall, floor, paint = symbols
    rows, way = np.where(TILES, wall, floor), 2 * MAZE.solve() + 1
    for places in (way, (way[1:] + way[:-1]) // 2)[: 3 - step]:
        rows[*places.T] = paint
    Path("a.txt").write_text("\n".join(map("".join, rows)), "utf-8")
    assert read(Path("a.txt").read_text("utf-8")) == MAZE


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    ("text", "flags", "moves", "tiles"),
    [
        ("# #####/#     #/##### #", "", 2, 6),
        ("#######/#S   E#/#######", "", 2, 4),
        ("#######/# S  E#/#######", "", 2, 3),
        ("#######/S     E/#######", "", 2, 6),
        ("# #####/#     #/##### #", "--start 0,0", 2, 5),
        ("# #####/#     #/##### #", "--start-at 1,0 --finish-at 1,5", 2, 5),
    ],
)
def test_the_length_in_tiles_is_from_the_files_own_ends(text, flags, moves, tiles):
    answer = solved(text.replace("/", "\n"), flags)
    assert (answer["length"], answer["tile_length"]) == (moves, tiles)
    assert run(f"solve a.txt {flags}").stdout.endswith(f", or {tiles} from tile to tile\n")


def test_advice_that_cannot_help_is_not_given():
    Path("a.txt").write_text("S.#\n..E")
    assert "--start-at" not in refusal("solve a.txt --start 9,9")
    Path("a.txt").write_text("#####\n#S S#\n#  E#\n#####")
    assert "--walls" not in refusal("solve a.txt")


def underscored(tiles):
    rows = [" " + " ".join("_" if tile else " " for tile in tiles[0, 1::2])]
    for cells, below in zip(tiles[1::2], tiles[2::2], strict=True):
        rows.append("".join(" _"[below[n]] if n % 2 else " |"[cells[n]] for n in range(len(cells))))
    return "\n".join(rows)


@pytest.mark.parametrize(
    "text",
    [
        *(
            blocks(TILES, *pair)
            for pair in ("# ", "X.", "x ", "█ ", "⬛⬜", "@.", "10", "01", "* ")
        ),
        blocks(TILES, "██", "  "),
        blocks(TILES, "⬛️", "⬜️"),
        blocks(TILES, "#", ".", " "),
        blocks(TILES, "#", " ", " "),
        blocks(TILES, "1", "0", " "),
        blocks(TILES, "#", ".", ","),
        blocks(TILES, "W", "."),
        f"int maze[11][15] = {str(TILES.tolist()).replace('[', '{').replace(']', '}')};",
        str(TILES),
        json.dumps(TILES.tolist(), indent=1),
        *(line_art(TILES, post, width) for post in "+o" for width in (1, 2, 3, 7)),
        line_art(TILES, height=2),
        underscored(TILES),
        str(MAZE).translate(str.maketrans("─│┌┐└┘├┤┬┴┼", "═║╔╗╚╝╠╣╦╩╬")),
    ],
)
@pytest.mark.parametrize(
    "form", ["{}", "Level 1 - easy\n==============\n{}\n\nGood luck!\n", "indented"]
)
def test_text_gives_the_same_maze_however_it_is_drawn(text, form):
    text = (
        "\r\n".join(f"\t{line}" for line in text.splitlines())
        if form == "indented"
        else form.format(text)
    )
    assert read(text, "maze.map") == MAZE


@pytest.mark.parametrize("marks", ["SE", "SF", "SG", "AB", "rg", "23", "se"])
def test_marks_are_the_ends(marks):
    rows = [list(row) for row in blocks(generate(7, 5, seed=3).to_tiles()).splitlines()]
    rows[7][5], rows[0][9] = marks
    maze = read("\n".join(map("".join, rows)))
    assert (maze.start, maze.finish) == ((3, 2), (0, 4))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "options", [{}, {"mask": "heart"}, {"mask": "ring"}, {"rooms": 2}, {"braid": 1}]
)
def test_our_own_text_and_maps_come_back_equal(seed, options):
    plain = generate(17, seed=seed, **options)
    for maze in plain, plain.with_ends(), plain.with_ends("random"):
        for name, look in (
            ("a.txt", {"solution": bool(maze.start)}),
            ("a.txt", {"ascii": True}),
            ("a.tmx", {"corridor": 1 + seed}),
            ("a.tmj", {}),
        ):
            maze.save(name, **look)
            assert load(name) == maze


def test_a_moving_ai_map_keeps_its_positions_and_says_how_it_moves():
    Path("a.map").write_text("type octile\nheight 3\nwidth 4\nmap\n@@@@\n@.T.\n@.S.\n")
    done = run("solve a.map --start 1,1 --finish 1,3")
    assert done.stdout.endswith("4 moves from (1, 1) to (1, 3)\n") and "four-way" in done.stderr
    with pytest.raises(KuwindaError, match="line 6 should be 4 of"):
        read("type octile\nheight 2\nwidth 4\nmap\n....\n..\n")


@pytest.mark.parametrize("wall", [0, 1])
def test_a_row_for_each_cell(wall):
    rows = [
        f'"({row + 1}, {column + 1})",'
        + ",".join(str(int(bool(bits & b)) ^ wall) for b in (2, 8, 1, 4))
        for (row, column), bits in np.ndenumerate(MAZE.passages)
    ]
    maze = read("\n".join(["  cell  ,E,W,N,S", *rows]), "a.csv")
    assert maze == MAZE.with_ends(start=(4, 6), finish=(0, 0))
    with pytest.raises(KuwindaError, match="line 2 is given twice"):
        read("\n".join(["cell,E,W,N,S", *rows, rows[0]]), "a.csv")


def test_tiled_maps_and_their_export_need_no_names_for_their_tiles():
    gids = np.where(TILES, np.random.default_rng(0).integers(5, 9, TILES.shape), 0).astype("<u4")
    packed = base64.b64encode(gzip.compress((gids | (gids > 6) * np.uint32(1 << 31)).tobytes()))
    size = 'width="15" height="11"'
    assert (
        read(
            f'<map {size} tilewidth="8" tileheight="8"><layer name="Ground" {size}>'
            f'<data encoding="csv">{",".join("1" * TILES.size)}</data></layer>'
            f'<layer name="B" {size}>'
            f'<data encoding="base64" compression="gzip">{packed.decode()}</data></layer></map>'
        )
        == MAZE
    )
    export = "\n".join(",".join(map(str, row)) for row in gids.astype(int) - 1)
    assert read(export, "a.csv") == MAZE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear Asha,\nthank you for the maze.\n", "cannot be read as a maze"),
        (line_art(TILES).replace("|", " |", 1), "line 2 are out of step"),
        ("#####\n#S S#\n#  E#\n#####", "line 2, column 4 has a second start"),
        (str(generate(9, seed=1, weave=1)), "passages that cross"),
        (str(generate(5, seed=1, grid="hex")), "drawn in dots"),
        ('<map infinite="1"/>', "infinite map"),
        ('<map><layer width="99999" height="99999"><data/></layer></map>', "the limit is"),
        ("#\n" * 9000 + "#" * 9000, "the limit is"),
    ],
    ids=range(8),
)
def test_text_that_cannot_be_read_gets_the_cause(text, message):
    with pytest.raises(KuwindaError, match=message):
        read(text)


SAMPLES = [
    *(written(MAZE, suffix).decode() for suffix in ("txt", "csv", "tmx", "tmj")),
    blocks(TILES),
    line_art(TILES),
    underscored(TILES),
    "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n",
    'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n',
]
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 40), st.text('01,; \n#SE+-|_"[]9─', max_size=5))


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(
    st.sampled_from(SAMPLES), st.lists(EDITS, max_size=4), st.sampled_from([None, "auto", "#", 0])
)
def test_damaged_text_gives_a_sound_maze_or_our_error(text, edits, walls):
    for share, length, new in edits:
        at = int(share * len(text))
        text = text[:at] + new + text[at + length :]
    Path("a.csv").write_text(text, "utf-8")
    try:
        maze = load("a.csv", walls)
    except KuwindaError:
        return
    maze.save("a.json")
    assert load("a.json") == maze  # which checks that it is sound


@pytest.mark.parametrize("note", ["Start: (2, 2)\nGoal: (0, 5)", "exit at row 3, column 4"])
@pytest.mark.parametrize("grid", [blocks(TILES), blocks(TILES, "1", "0", " "), line_art(TILES)])
def test_ends_that_are_written_beside_the_grid_are_asked_for(grid, note):
    for text in f"{grid}\n{note}", f"{note}\n{grid}":
        with pytest.raises(KuwindaError, match="may be x,y or row,column"):
            read(text)


def test_a_strange_symbol_is_asked_about_only_where_the_way_depends_on_it():
    text = "#######\n#S~~~E#\n#.###.#\n#.....#\n#######"
    with pytest.raises(KuwindaError, match="'~' may be wall or floor"):
        read(text)
    assert len(read(text, walls="#~").solve()) == 5
    assert len(read("#######\n#S...E#\n#~###~#\n#~~~~~#\n#######").solve()) == 3


def test_symbols_of_no_known_meaning_are_the_ends_or_are_asked_about():
    text = "#######\n#?..#.#\n###.#.#\n#....?#\n#######"
    assert (read(text).start, read(text).finish) == ((0, 0), (1, 2))
    one_gap = read(text.replace("#?", ".."))
    assert (one_gap.start, one_gap.finish) == ((0, 0), (1, 2))
    with pytest.raises(KuwindaError, match=r"any '\*' or '\?' in it may be an end"):
        read(text.replace("#.#\n###", "#*#\n###").replace("#...", "#*.."))


def test_a_puzzle_above_its_answer_is_two_mazes():
    with pytest.raises(KuwindaError, match="more than one maze"):
        read(f"{blocks(TILES)}\n\nAnswer\n\n{blocks(TILES)}")


@pytest.mark.parametrize("row", ["{{{}}},", "[{}]"])
def test_a_list_on_each_line_is_not_taken_for_json(row):
    lines = blocks(TILES, '"#"', '"."', ", ").splitlines()
    assert read("\n".join(map(row.format, lines))) == MAZE


@pytest.mark.parametrize("between", [", ", " ", "\t"])
@pytest.mark.parametrize(("wall", "walls"), [("wall", None), ("WALL", "WALL"), ("tree", "tree")])
def test_tiles_may_be_words(between, wall, walls):
    text = f"My maze\npath {wall} start\npath {wall} path\ngoal path path\n".replace(" ", between)
    assert read(text, walls=walls).solve().tolist() == [[0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]
