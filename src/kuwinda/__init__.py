"""Hunt-and-Kill mazes for print, games and research."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .books import book
    from .datasets.batches import batch
    from .datasets.reader import Dataset
    from .errors import KuwindaError
    from .formats.loading import load
    from .generation import Step, from_id, generate, steps
    from .maze import Maze
    from .reading.arrays import from_tiles
    from .recipes.seeds import seed_from
    from .world import World

__version__ = "1.4.0"
__all__ = [
    "Dataset",
    "KuwindaError",
    "Maze",
    "Step",
    "World",
    "batch",
    "book",
    "from_id",
    "from_tiles",
    "generate",
    "load",
    "seed_from",
    "steps",
]

# Each is loaded on first use, so the command starts quickly and can catch an early Ctrl-C.
_HOMES = {
    "Dataset": ".datasets.reader",
    "KuwindaError": ".errors",
    "Maze": ".maze",
    "World": ".world",
    "batch": ".datasets.batches",
    "book": ".books",
    "from_tiles": ".reading.arrays",
    "load": ".formats.loading",
    "seed_from": ".recipes.seeds",
    **dict.fromkeys(("Step", "from_id", "generate", "steps"), ".generation"),
}


def __getattr__(name: str) -> Any:
    if name in ("datasets", "env"):
        return import_module(f".{name}", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module 'kuwinda' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
