import json
from pathlib import Path

import numpy as np
import pyarrow.parquet
import pytest
from running import refusal, run

from kuwinda import Dataset, batch, from_id, generate
from kuwinda.datasets.export import export
from kuwinda.datasets.reader import open_shards

MIXED = "dataset 3x2..7x5 --algorithm hunt-and-kill,wilson --seed 0 --shard-size 7"


def test_a_mixed_set_has_each_kind_and_its_items_stack():
    run(f"{MIXED} --count 20 -o data")
    data = Dataset("data")
    stacked = data[:]
    sizes = [(3, 2), (4, 3), (5, 4), (6, 4), (7, 5)]
    assert [*zip(stacked["width"], stacked["height"], strict=True)] == sizes * 4
    assert stacked["algorithm"] == (["hunt-and-kill"] * 5 + ["wilson"] * 5) * 2
    for index, item in enumerate(data):
        assert all(np.array_equal(item[name], stacked[name][index]) for name in stacked)
        maze = generate(
            item["width"], item["height"], seed=item["seed"], algorithm=item["algorithm"]
        )
        assert data.maze(index) == maze.with_ends() == from_id(data.maze(index).id)
        assert item["passages"].shape == (5, 7) and item["passages"].sum() == maze.passages.sum()
    assert np.array_equal(data[17:2:-4]["seed"], stacked["seed"][17:2:-4])
    assert np.array_equal(data[[3, -1]]["seed"], stacked["seed"][[3, -1]])
    assert data[5:5]["solution"].shape == (0, 5, 7)


@pytest.mark.slow
def test_a_mixed_set_is_filtered_repaired_and_excluded_like_any_other():
    command = f"{MIXED} --count 40 --min-solution 3 --max-solution 6 --unique -o easy"
    run(command)
    before = Path("easy/shard-00002.npz").read_bytes()
    Path("easy/shard-00002.npz").unlink()
    run(f"{command} --threads 1")
    assert Path("easy/shard-00002.npz").read_bytes() == before
    easy = Dataset("easy")
    assert {*easy[:]["solution"].max(axis=(1, 2))} == {3, 4, 5, 6}
    run("dataset 4x3 --algorithm wilson --count 5000 --exclude easy -o other")
    seen = {easy.maze(index).passages.tobytes() for index in range(40)}
    assert seen.isdisjoint(item["passages"].tobytes() for item in Dataset("other"))
    assert "different recipe" in refusal(command.replace("solution 6", "solution 7"))
    assert "must not be less" in refusal("dataset 5 --min-solution 5 --max-solution 4 -o x")


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("rule", ["auto", "longest", "corners"])
@pytest.mark.parametrize(("width", "height"), [(1, 2), (5, 1), (2, 2), (4, 3), (9, 12)])
def test_mazes_carved_in_step_are_those_carved_and_searched_singly(rule, width, height):
    run(f"dataset {width}x{height} --count 61 --ends-rule {rule} --seed 3 -o data")
    data = Dataset("data")
    assert np.array_equal(batch(width, height, seeds=data[:]["seed"]), data[:]["passages"])
    for index, item in enumerate(data):
        maze = generate(width, height, seed=item["seed"]).with_ends(rule)
        assert data.maze(index) == maze and np.array_equal(data.path(index), maze.solve())


def test_pictures_show_inner_ends_and_the_solution():
    run("dataset 4..6 --braid 1 --ends-rule random --count 9 --seed 1 -o data")
    data = Dataset("data")
    inputs, targets = data.pictures(slice(None))
    assert (inputs.shape, targets.shape) == ((9, 3, 13, 13), (9, 1, 13, 13))
    for index, ((wall, start, finish), (solution,)) in enumerate(zip(inputs, targets, strict=True)):
        maze, path = data.maze(index), 2 * data.path(index) + 1
        closed = generate(maze.width, seed=maze.seed, braid=1).to_tiles()
        assert np.array_equal(wall, np.pad(closed, (0, 13 - len(closed)), constant_values=1))
        assert np.argwhere([start, finish])[:, 1:].tolist() == path[[0, -1]].tolist()
        tiles = np.concatenate([path, (path[1:] + path[:-1]) // 2])
        assert np.argwhere(solution).tolist() == sorted(tiles.tolist())
        assert np.array_equal(data.pictures(index)[0], inputs[index])


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("options", ["3..5", "4 --grid hex", "9 --mask heart"])
def test_both_exports_have_the_same_rows(options):
    run(f"dataset {options} --count 10 --shard-size 4 --seed 0 -o data")
    run("export data -o a.parquet --prompts")
    run("export data -o a.jsonl --prompts")
    rows = [*map(json.loads, Path("a.jsonl").read_text().splitlines())]
    assert pyarrow.parquet.read_table("a.parquet").to_pylist() == rows and len(rows) == 10
    for row, maze in zip(rows, map(Dataset("data").maze, range(10)), strict=True):
        assert (row["id"], row["passages"]) == (maze.id, maze.passages.tolist())
        assert row["prompt"] == maze.to_prompt("grid" if "moves" in row else "edges")
        assert (
            maze.check(row.get("moves", row["path"])).length
            == row["length"]
            == len(maze.solve()) - 1
        )
    assert "kuwinda export FOLDER -o t.parquet" in refusal("dataset 5 -o t.parquet")
    assert ".parquet or .jsonl" in refusal("export data -o a.csv")


@pytest.mark.parametrize(
    "options", ["3..5", "2..4 --grid polar", "9 --mask heart", "6..7 --weave 1", "9 --rooms 1"]
)
def test_an_export_holds_each_mazes_png_as_hugging_face_stores_images(options, monkeypatch):
    monkeypatch.setattr("kuwinda.datasets.export.CHUNK_IMAGES", 2)
    run(f"dataset {options} --count 5 --shard-size 3 --seed 0 -o data")
    export(open_shards("data"), "a.parquet", None, images=True)
    file = pyarrow.parquet.ParquetFile("a.parquet")
    features = json.loads(file.schema_arrow.metadata[b"huggingface"])["info"]["features"]
    assert features == {"image": {"_type": "Image", "mode": "RGB"}} and file.num_row_groups == 3
    for index, image in enumerate(file.read()["image"].to_pylist()):
        Dataset("data").maze(index).save("maze.png")
        assert image == {"bytes": Path("maze.png").read_bytes(), "path": None}


def test_only_parquet_takes_images():
    run("dataset 3 --count 2 -o data")
    run("export data -o a.parquet --images --prompts")
    assert pyarrow.parquet.read_schema("a.parquet").names[-2:] == ["prompt", "image"]
    assert "only a .parquet file can hold images" in refusal("export data -o a.jsonl --images")
