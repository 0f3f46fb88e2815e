"""Where the classes that stored pickles name are now.

A pickle names each class by its module. `tests/test_pickles.py` opens all that releases wrote.
When one of those moves, add a row here, and give its old module this line:

    __getattr__ = moved_from(__name__)
"""

from collections.abc import Callable
from pkgutil import resolve_name

MOVED = {"kuwinda.datasets.manifest:Entry": "kuwinda.datasets.manifest:ShardRecord"}


def moved_from(module: str) -> Callable[[str], object]:
    """Make a module's `__getattr__`, which finds what pickles still look for there."""

    def find(name: str) -> object:
        if home := MOVED.get(f"{module}:{name}"):
            return resolve_name(home)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find
