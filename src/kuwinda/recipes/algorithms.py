"""The table of algorithms, and the kinds of step that they take."""

from importlib import import_module
from typing import Any, NamedTuple

from ..engine.carver import COMPILED

# What each kind of step does to the wall between its two cells.
STEP_KINDS = {
    **dict.fromkeys(("start", "backtrack", "wander")),
    **dict.fromkeys(("walk", "hunt", "braid", "solution", "decoy"), "opens"),
    **dict.fromkeys(("tunnel", "room", "join", "clear"), "opens"),
    "divide": "closes",
}


class Algorithm(NamedTuple):
    """All that the rest of Kuwinda knows about a way to carve."""

    carver: str  # its subclass of `Carver`, as module.Class within `engine.algorithms`
    steps: tuple[str, ...]  # of `STEP_KINDS`; the carver's `kind` is an index into these
    any_grid: bool  # or else it takes only a full rectangle of squares
    cost: int = 1  # its time for a cell, roughly, against Hunt-and-Kill's
    starts_open: bool = False  # it adds walls to an empty field

    def carver_class(self) -> Any:
        module, name = self.carver.split(".")
        code = import_module(f"..engine.algorithms.{module}", __package__)
        if COMPILED and str(code.__file__).endswith(".py"):  # its methods would never be called
            raise ImportError(f"the engine is compiled, but {module} is not; run: pip install -e .")
        return getattr(code, name)


HUNT_AND_KILL = "hunt-and-kill"
JOINS = ("start", "join")

ALGORITHMS = {
    HUNT_AND_KILL: Algorithm(
        "hunt_and_kill.HuntAndKill",
        ("start", "walk", "hunt", "backtrack", "tunnel", "room"),
        any_grid=True,
    ),
    "wilson": Algorithm("wilson.Wilson", ("start", "wander", "join"), any_grid=True, cost=16),
    "kruskal": Algorithm("kruskal.Kruskal", JOINS, any_grid=True),
    "prim": Algorithm("prim.Prim", JOINS, any_grid=True),
    "eller": Algorithm("eller.Eller", JOINS, any_grid=False),
    "sidewinder": Algorithm("sidewinder.Sidewinder", JOINS, any_grid=False),
    "binary": Algorithm("binary.BinaryTree", JOINS, any_grid=False),
    "division": Algorithm(
        "division.Division", ("start", "divide"), any_grid=False, starts_open=True
    ),
}
