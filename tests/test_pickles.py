"""What releases pickled, besides mazes and worlds. Between them, these name every class."""

import gzip
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest

import kuwinda

GOLDEN = Path(__file__).parent / "golden"


@pytest.fixture
def stored():
    stored = pickle.loads(gzip.decompress((GOLDEN / "release-1.4.pickle.gz").read_bytes()))
    data = stored["dataset"]  # a pickle has its folder's full path, which differs on each machine
    manifest = data._reader.manifest._replace(folder=GOLDEN / "dataset-v1")
    data._reader = data._reader._replace(manifest=manifest)
    return stored


def test_a_stored_data_set_gives_its_mazes(stored):
    assert stored["dataset"].maze(1) == kuwinda.Dataset(GOLDEN / "dataset-v1").maze(1)


def checksum_of_play(all_walkers):
    seen = 0
    for walkers in all_walkers:
        walkers.move(np.array([1, 2]))
        seen = zlib.crc32(walkers.observe(), seen)
        walkers.restart(walkers.everyone, np.random.default_rng(2))
        seen = zlib.crc32(walkers.observe(), seen)
    return seen


def test_stored_agents_go_on_as_they_would_have(stored):
    assert checksum_of_play(stored["walkers"].values()) == 3745216202


def test_agents_of_release_1_1_keep_their_rooms():
    walkers = pickle.loads((GOLDEN / "walkers-1.1.pickle").read_bytes())
    assert checksum_of_play([walkers]) == 3422290118


def test_stored_results_are_those_of_today(stored):
    maze = kuwinda.generate(12, seed=1).with_ends()
    assert stored["steps"] == [*kuwinda.steps(3, seed=1)]
    assert stored["stats"] == maze.stats()
    assert stored["activity"].items == maze.activity(keys=1).items
    assert stored["check"] == maze.check("up")
    assert (str(stored["error"]), stored["error"].option) == ("set hunt", "hunt")
