import os

import pytest
from hypothesis import settings

pytest_plugins = ["serving"]

# Or each of the hundreds of commands that the tests run would compile all of our source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
