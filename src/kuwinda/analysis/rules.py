"""Rules: what a puzzle allows, beyond keeping to the passages."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any, NamedTuple


class Side(NamedTuple):
    """An open side of a cell, which is one move. A cell here is its place in the flattened grid."""

    cell: int
    beyond: int  # the cell that the move leads to, which may be past a seam or a tunnel
    heading: int  # degrees clockwise from up the page, 0 to 359


class Rule:
    """A start state, and what each move makes of a state. This one allows everything.

    A state is any hashable value but None, and a rule should have few. `solve`, `check` and Play
    know a rule only through what is here.
    """

    start: Hashable = 0
    refusal = "rule"  # Play says `play.stopped.<refusal>` of a move that the rule refuses
    # Play lets a player go on past such a move, so that they commit to an answer before they are
    # told. It objects at the finish, or once they pass an item whose role is "wrong".
    is_lenient = False

    def moves(self, cell: int, sides: Sequence[Sequence[Side]]) -> Sequence[Side]:
        """The moves to try from a cell, where `sides[n]` has the open sides of cell n.

        A rule whose moves cross several cells gives each as a `Side` to the cell where it lands.
        """
        return sides[cell]

    def step(self, state: Any, side: Side) -> Hashable | None:
        """The state after a move, or None to refuse the move."""
        return state  # type: ignore[no-any-return]

    def may_finish(self, state: Any) -> bool:
        """Whether one who comes to the finish in this state has solved the puzzle."""
        return True


class KeepOut(Rule):
    """Enter none of these cells."""

    def __init__(self, cells: Collection[int], refusal: str = "rule") -> None:
        self.cells, self.refusal = frozenset(cells), refusal

    def step(self, state: int, side: Side) -> int | None:
        return None if side.beyond in self.cells else state


class NoWrongAnswers(KeepOut):
    """Enter none of these cells, though Play lets a player try them."""

    is_lenient = True

    def __init__(self, cells: Collection[int]) -> None:
        super().__init__(cells, "wrong")


NO_RULE = Rule()
