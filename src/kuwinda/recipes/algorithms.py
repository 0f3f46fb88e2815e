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
    **dict.fromkeys(("visit", "back", "fill", "path", "stuck")),  # a solver's
}


class Algorithm(NamedTuple):
    """All that the rest of Kuwinda knows about a way to carve."""

    carver: str  # its subclass of `Carver`, as module.Class within `engine.algorithms`, if any
    steps: tuple[str, ...]  # of `STEP_KINDS`; the carver's `kind` is an index into these
    graph_carver: str = ""  # the same within `engine.graphs`; with none, it needs a rectangle
    cost: int = 1  # its time for a cell, roughly, against Hunt-and-Kill's
    starts_open: bool = False  # it adds walls to an empty field
    wanders: bool = False  # it walks at random, which takes too long on a thin shape
    covers: bool = False  # one such walk must reach every cell, which is slow on any large shape

    @property
    def any_grid(self) -> bool:
        return bool(self.graph_carver)

    def carver_class(self) -> Any:
        return _engine_class(f"algorithms.{self.carver}")

    def graph_carver_class(self) -> Any:
        return _engine_class(f"graphs.{self.graph_carver}")


def _engine_class(path: str) -> Any:
    module, _, name = path.rpartition(".")
    code = import_module(f"..engine.{module}", __package__)
    if COMPILED and str(code.__file__).endswith(".py"):  # its methods would never be called
        raise ImportError(f"the engine is compiled, but {module} is not; run: pip install -e .")
    return getattr(code, name)


HUNT_AND_KILL = "hunt-and-kill"
JOINS = ("start", "join")

ALGORITHMS = {
    HUNT_AND_KILL: Algorithm(
        "hunt_and_kill.HuntAndKill",
        ("start", "walk", "hunt", "backtrack", "tunnel", "room"),
        "hunt_and_kill.HuntAndKill",
    ),
    "wilson": Algorithm(
        "wilson.Wilson", ("start", "wander", "join"), "classics.Wilson", cost=16, wanders=True
    ),
    "kruskal": Algorithm("kruskal.Kruskal", JOINS, "classics.Kruskal"),
    "prim": Algorithm("prim.Prim", JOINS, "classics.Prim"),
    "eller": Algorithm("eller.Eller", JOINS),
    "sidewinder": Algorithm("sidewinder.Sidewinder", JOINS),
    "binary": Algorithm("binary.BinaryTree", JOINS),
    "division": Algorithm("division.Division", ("start", "divide"), starts_open=True),
    "aldous-broder": Algorithm(
        "aldous_broder.AldousBroder",
        ("start", "wander", "join"),
        "classics.AldousBroder",
        cost=100,
        wanders=True,
        covers=True,
    ),
    "growing-tree": Algorithm("growing_tree.GrowingTree", JOINS, "classics.GrowingTree", cost=4),
}
OWN_ALGORITHM = Algorithm("", JOINS, "carver.GraphCarver", cost=200)
