import os

import pytest
from hosting import HOSTED_TESTS, SHARED_TESTS
from hypothesis import settings

pytest_plugins = ["serving"]

# Or each of the hundreds of commands that the tests run would compile all of our source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the tests marked `slow` as well")
    parser.addoption("--hosted", action="store_true", help="test the hosted page, and no more")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if config.option.hosted:
            return HOSTED_TESTS in item.path.parents or item.name.split("[")[0] in SHARED_TESTS
        is_quick = not item.get_closest_marker("slow")
        return HOSTED_TESTS not in item.path.parents and (is_quick or config.option.slow)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
