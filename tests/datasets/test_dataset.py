import errno
import hashlib
import io
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from running import COMMAND, refusal, run, wait_until
from textbook import Stream

import kuwinda
from kuwinda.datasets import tile_images
from kuwinda.datasets.folder import lock_folder
from kuwinda.datasets.shards import Shard, write_npz


def contents(folder):
    return {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in Path(folder).iterdir()
    }


def all_passages(folder):
    return [item["passages"].tobytes() for item in kuwinda.Dataset(folder)]


@pytest.mark.parametrize(
    ("flags", "options", "rule"),
    [
        ("", {}, "auto"),
        ("--grid polar --ends-rule random", {"grid": "polar"}, "random"),
        ("--mask ring --braid 0.5 --ends-rule longest", {"mask": "ring", "braid": 0.5}, "longest"),
        ("--ends-rule corners", {}, "corners"),
    ],
)
def test_plain_numpy_reads_the_collection_and_its_solutions(flags, options, rule):
    run(f"dataset 7 --count 25 --shard-size 10 --seed 4 {flags} -o data")
    seeds, data = Stream(Stream(4).draw()), pickle.loads(pickle.dumps(kuwinda.Dataset("data")))
    entries = json.loads(Path("data/manifest.json").read_text())["shards"]
    assert [entry["mazes"] for entry in entries] == [10, 10, 5]
    for index in range(len(data)):
        entry, row = entries[index // 10], index % 10
        maze = kuwinda.generate(7, seed=seeds.draw(), **options).with_ends(rule)
        with np.load(f"data/{entry['file']}", allow_pickle=False) as shard:
            first, last = shard["path_offsets"][row : row + 2]
            assert shard["seeds"][row] == maze.seed == data[index]["seed"]
            assert np.array_equal(shard["passages"][row], maze.passages)
            assert (tuple(shard["start"][row]), tuple(shard["finish"][row])) == (
                maze.start,
                maze.finish,
            )
            assert shard["path_cells"][first:last].tolist() == maze.solve().tolist()
        assert contents("data")[entry["file"]] == entry["sha256"]
        assert data.maze(index) == maze
        assert data[index]["solution"][maze.finish] == len(data.path(index)) - 1
    assert data[-1]["seed"] == data[np.int64(24)]["seed"]
    with pytest.raises(IndexError):
        data[25]


def test_filters_keep_the_first_mazes_that_pass_and_leak_nothing():
    run("dataset 4x3 --count 150 --seed 0 --unique --min-solution 7 --shard-size 40 -o train")
    run("dataset 4x3 --count 100 --seed 1 --exclude train -o test")
    seeds, expected, seen = Stream(Stream(0).draw()), {}, set()
    while len(expected) < 150:
        maze = kuwinda.generate(4, 3, seed=seeds.draw())
        tiles = tile_images(maze.passages)
        if len(maze.solve()) > 7 and tiles.tobytes() not in seen:
            expected[maze.passages.tobytes()] = None
            seen |= {np.flip(tiles, axes).tobytes() for axes in ((), 0, 1, (0, 1))}
    assert all_passages("train") == list(expected)
    assert len(all_passages("test")) == 100
    assert not set(all_passages("test")) & set(expected)


@pytest.mark.slow
def test_filters_that_cannot_be_met_give_up_and_leave_the_folder_usable():
    assert "cannot be met" in refusal("dataset 4 --min-solution 16 -o data")
    assert "gave up with 0 of" in refusal(
        "dataset 16 --min-solution 200 --hunt-chance 1 --ends-rule corners -o data"
    )
    assert "gave up with 1 of 5" in refusal("dataset 2 --count 5 --unique -o data")
    with pytest.raises(kuwinda.KuwindaError, match="unfinished"):
        kuwinda.Dataset("data")
    run("dataset 2 --count 1 --unique -o data")
    assert len(set(all_passages("data"))) == 1


@pytest.mark.slow
def test_a_killed_run_keeps_its_shards_and_ends_with_the_same_bytes():
    flags = "dataset 5 --count 120000 --seed 1 --unique --shard-size 1000"
    run(f"{flags} --threads 1 -o whole")
    with subprocess.Popen([*COMMAND, *flags.split(), "-o", "cut"]) as process:
        wait_until(Path("cut/shard-00003.npz").exists)
        process.kill()
    assert len(contents("cut")) < len(contents("whole"))
    kept = Path("cut/shard-00001.npz").stat()
    run(f"{flags} -o cut")
    assert contents("cut") == contents("whole")
    assert Path("cut/shard-00001.npz").stat().st_mtime_ns == kept.st_mtime_ns


def test_damaged_shards_are_noticed_and_made_again():
    flags = "dataset 4x3 --count 50 --unique --shard-size 10 -o data"  # the seed is remembered
    run(flags)
    before, shard = contents("data"), Path("data/shard-00001.npz")
    data = bytearray(shard.read_bytes())
    data[500] ^= 1
    shard.write_bytes(data)
    Path("data/shard-00003.npz").unlink()
    for index in 10, 30:
        with pytest.raises(kuwinda.KuwindaError, match="damaged or missing"):
            kuwinda.Dataset("data")[index]
    run(flags)
    assert contents("data") == before


def test_another_recipe_or_a_changed_manifest_is_refused():
    run("dataset 4 --count 5 --seed 0 -o data")
    before, manifest = contents("data"), Path("data/manifest.json")
    assert "its seed is 0, not 1" in refusal("dataset 4 --count 5 --seed 1 -o data")
    assert "would do nothing" in refusal("dataset 5 --exclude data -o other")
    assert contents("data") == before
    text = manifest.read_text()
    for old, new, message in (
        ('"version": 1', '"version": 99', "newer"),
        ('"count": 5', '"count": 4', "damaged"),
    ):
        manifest.write_text(text.replace(old, new))
        with pytest.raises(kuwinda.KuwindaError, match=message):
            kuwinda.Dataset("data")


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_writes_the_same_bytes():
    import psutil
    from distributed import Client, LocalCluster

    flags = "dataset 16 --count 200000 --seed 2 --min-solution 60 --shard-size 10000"
    run(f"{flags} -o here")
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        with subprocess.Popen(
            [*COMMAND, *flags.split(), "--scheduler", cluster.scheduler_address, "-o", "there"]
        ) as process:
            wait_until(Path("there/shard-00000.npz").exists)
            psutil.Process(victim).kill()
            assert not Path("there/shard-00019.npz").exists()  # the last, so this was midway
            assert process.wait(120) == 0
    assert contents("there") == contents("here")


def test_of_two_runs_started_together_one_is_refused():
    command = [*COMMAND, "dataset", "8", "--count", "100000", "--shard-size", "9000", "-o", "data"]
    runs = [subprocess.Popen([*command, "--seed", seed], stderr=subprocess.PIPE) for seed in "01"]
    results = sorted(
        (each.wait(120), seed, each.communicate()[1]) for seed, each in enumerate(runs)
    )
    (done, seed, _), (refused, _, message) = results
    assert (done, refused) == (0, 2) and b"use another folder" in message
    run(f"dataset 8 --count 100000 --shard-size 9000 --seed {seed} -o alone")
    assert contents("data") == contents("alone")


def test_a_folder_that_is_being_written_is_refused():
    with lock_folder(Path("data")):
        assert "another run is writing to data" in refusal("dataset 3 -o data")
    Path("data/.lock").touch()  # as a run that was killed leaves it
    run("dataset 3 -o data")
    assert {path.name for path in Path("data").iterdir()} == {"manifest.json", "shard-00000.npz"}


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_drive_that_cannot_lock_is_still_written_to(code, monkeypatch):
    def refuse(*_):
        raise OSError(code, "no locks here")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    with lock_folder(Path("data")):
        Path("data/file").touch()
    assert [path.name for path in Path("data").iterdir()] == ["file"]


def test_a_data_set_stays_open_after_a_change_of_folder(monkeypatch):
    run("dataset 3 --count 2 -o data")
    data = kuwinda.Dataset("data")
    monkeypatch.chdir("data")
    assert data[1]["passages"].shape == (3, 3)


@pytest.mark.slow
def test_without_verify_any_damage_is_named_or_harmless():
    run("dataset 3x2 --count 2 --seed 0 -o data")
    shard = Path("data/shard-00000.npz")
    whole, refused = shard.read_bytes(), 0
    flipped = (
        whole[:n] + bytes([whole[n] ^ 1 << n % 8]) + whole[n + 1 :] for n in range(len(whole))
    )
    for data in *flipped, *(whole[:n] for n in range(0, len(whole), 97)):
        shard.write_bytes(data)
        try:
            stored = kuwinda.Dataset("data", verify=False)
            assert all(item["solution"].shape == (2, 3) for item in stored)
            assert stored.maze(1).stats().passages == 5
        except kuwinda.KuwindaError as error:
            assert "shard-00000.npz is damaged" in str(error)
            refused += 1
    assert refused > 300


def test_a_shard_has_the_same_bytes_on_windows(monkeypatch):
    shard = Shard(*(np.ones(1, np.int64),) * 4, np.ones((1, 2), np.int16))
    write_npz(here := io.BytesIO(), [shard], 1)
    monkeypatch.setattr(sys, "platform", "win32")
    write_npz(there := io.BytesIO(), [shard], 1)
    assert there.getvalue() == here.getvalue()


@pytest.fixture
def lone_worker():
    from distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_worker_with_another_version_is_refused(lone_worker):
    lone_worker.run(exec, "import kuwinda; kuwinda.__version__ = '9'", {})
    line = refusal(f"dataset 4 --scheduler {lone_worker.scheduler.address} -o data")
    assert "a worker has another version of Kuwinda, 9+" in line
    assert not list(Path("data").glob("*.npz"))


@pytest.mark.slow
def test_losing_the_last_worker_is_said_at_once_and_ends_the_run(lone_worker):
    impatient = "from kuwinda.datasets import cluster; cluster.WORKER_SECONDS = 2"
    command = [sys.executable, "-c", f"{impatient}; from kuwinda.cli import main; main()"]
    address = lone_worker.scheduler.address
    flags = f"dataset 16 --count 9000000 --shard-size 1000 --scheduler {address} -o data"
    with subprocess.Popen([*command, *flags.split()], stderr=subprocess.PIPE, text=True) as process:
        wait_until(Path("data/shard-00000.npz").exists)
        lone_worker.cluster.scale(0)
        lines = process.communicate(timeout=100)[1].splitlines()
    assert process.returncode == 2
    assert "has no workers, so waiting 2 seconds" in lines[0] and "start one" in lines[-1]
