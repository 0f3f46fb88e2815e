import os
from collections import defaultdict
from zlib import crc32

import pytest
from hosting import HOSTED_TESTS, SHARED_TESTS
from hypothesis import settings

pytest_plugins = ["serving"]

# Or each of the hundreds of commands that the tests run would compile all of our source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# As the command does. Its idle threads spin, which takes the cores from the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the long sweeps in full")
    parser.addoption("--hosted", action="store_true", help="test the hosted page, and no more")


def pytest_configure(config):
    count = 150 if config.option.slow else 30
    settings.register_profile(
        "ours", derandomize=True, deadline=None, database=None, max_examples=count
    )
    settings.load_profile("ours")


def slow_cases(items):
    """The cases of the tests marked `slow`, but for the sample that each asks to `keep`."""
    tests = defaultdict(list)
    for item in items:
        if marker := item.get_closest_marker("slow"):
            tests[item.path, item.originalname, marker.kwargs.get("keep", 0)].append(item)
    for (*_, keep), cases in tests.items():
        # By hash, since every nth case of a product could all share one value.
        yield from sorted(cases, key=lambda case: crc32(case.name.encode()))[keep:]


def pytest_collection_modifyitems(config, items):
    slow = set() if config.option.slow else set(slow_cases(items))

    def is_wanted(item):
        if config.option.hosted:
            return HOSTED_TESTS in item.path.parents or item.name.split("[")[0] in SHARED_TESTS
        return HOSTED_TESTS not in item.path.parents and item not in slow

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
