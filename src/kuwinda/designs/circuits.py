"""A walk round a tree of 2x2 blocks visits each of their cells once, and ends where it began."""

import numpy as np

from ..grids.grid import BoolArray, ByteArray
from ..recipes.seeds import Stream

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
SHUFFLE_PASSES = 12


def circuits(
    inside: BoolArray, shape: tuple[int, int], stream: Stream, steady: int = 0
) -> ByteArray:
    """Passages that make one circuit of each piece of blocks, whether `inside` or outside."""
    tree = _spanning_trees(inside, stream, steady)
    rows, columns = 2 * tree.shape[0], 2 * tree.shape[1]
    passages = np.zeros(shape, np.uint8)
    for row, (outward, inward) in enumerate([(NORTH, SOUTH), (SOUTH, NORTH)]):
        for column, (aside, across) in enumerate([(WEST, EAST), (EAST, WEST)]):
            vertical = np.where(tree & outward, outward, across)
            horizontal = np.where(tree & aside, aside, inward)
            passages[row:rows:2, column:columns:2] = vertical | horizontal
    if shape[1] > columns:
        _absorb_odd_line(passages[:rows, -2:], NORTH, EAST, SOUTH, WEST)
    if shape[0] > rows:
        _absorb_odd_line(passages[-2:, :columns].T, WEST, SOUTH, EAST, NORTH)
    return passages


def shuffle_u_turns(
    passages: bytearray, inside: bytes, steps: tuple[int, ...], stream: Stream
) -> None:
    """Hand the two cells at the tip of a U-turn to the corridor that passes them, again and again.

    Every circuit stays whole. The pattern of the blocks goes, and with it any seam in that pattern.
    """
    cells = np.frombuffer(passages, np.uint8)
    for _ in range(SHUFFLE_PASSES):
        for way, out in enumerate(steps):
            side = (
                1 if way % 2 == 0 else 2
            )  # east or south, from the tip's first cell to its second
            on, back, ahead, behind = 1 << side, 1 << (side ^ 2), 1 << way, 1 << (way ^ 2)
            for one in np.flatnonzero(cells == on | behind).tolist():
                other = one + steps[side]
                if (
                    (passages[one], passages[other]) == (on | behind, back | behind)
                    and passages[one + out] & on
                    and not passages[one - out] & on  # or it is a whole circuit of four
                    and inside[one] == inside[one + out]
                    and stream.pick(2)
                ):
                    for cell, along in (one, on), (other, back):
                        passages[cell - out] ^= ahead | along
                        passages[cell] ^= behind | ahead
                        passages[cell + out] ^= behind | along


def _absorb_odd_line(strip: ByteArray, back: int, out: int, on: int, home: int) -> None:
    """Take in the line that an odd size leaves over, which is the second of this strip's two."""
    strip[0::2, 0] ^= on | out
    strip[1::2, 0] ^= back | out
    strip[0::2, 1], strip[1::2, 1] = home | on, home | back


def _spanning_trees(inside: BoolArray, stream: Stream, steady: int) -> ByteArray:
    """Span each connected part of the blocks with a tree, by a backtracking walk.

    Walks start from each block that is left, in row order, and keep to the inside or to the
    outside. There, `steady` steps in a hundred repeat the step before last if they can, which
    makes straight lines and stairs, as a drawing has.
    """
    stride = inside.shape[1] + 2
    side = np.pad(inside.view(np.uint8) + 1, 1).ravel().tolist()  # 0 once visited
    tree = bytearray(len(side))
    steps = -stride, 1, stride, -1
    for first, own in enumerate(side):
        stack, side[first] = [first] * bool(own), 0
        while stack:
            block = stack[-1]
            if ways := [way for way in range(4) if side[block + steps[way]] == own]:
                if steady and own == 1 and len(stack) > 2 and stream.pick(100) < steady:
                    ways = [way for way in ways if steps[way] == stack[-2] - stack[-3]] or ways
                way = stream.among(ways)
                stack.append(other := block + steps[way])
                tree[block] |= 1 << way
                tree[other], side[other] = 1 << (way ^ 2), 0
            else:
                stack.pop()
    return np.frombuffer(tree, np.uint8).reshape(-1, stride)[1:-1, 1:-1]
