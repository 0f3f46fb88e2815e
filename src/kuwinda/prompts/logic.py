"""The words that give a language model a logic maze's rule and marks."""

from collections.abc import Callable, Iterator
from typing import Any

from ..analysis.graph import edges
from ..analysis.layout import Layout

RULES = {
    "no-left-turn": "At every cell, go straight on or turn right. Never turn left, even where the"
    " passage bends, and never turn back. Each pair below is a passage.",
    "one-way": "Each pair below is a passage. One with - may be taken in either direction, and one"
    " with -> only from its first cell to its second.",
    "colors": "Each pair below is a passage, which may be taken in either direction, and has a"
    " colour: 1, 2 or 3. Take the colours in the order 1, 2, 3, 1, 2, 3 and so on.",
    "jump": "There are no walls. From each cell, jump exactly as many cells as its number says,"
    " along its row or its column, without leaving the grid. The rows are below, with F for the"
    " finish. List only the cells that you land on.",
}
PROMPT = """\
Find the shortest way through this maze from {start} to {finish}. A cell is (row,column), \
counting from 0 at the top left. {rule} You may come to a cell more than once.

{maze}

End with "Answer:" and the list of cells, from the first to the last.\
"""


def logic_prompt(layout: Layout, name: str, text_of: Callable[[Any], str]) -> str:
    assert layout.activity
    assert layout.ends
    if name == "jump":
        numbers = [*(item.text for item in layout.activity.items), "F"]
        width = layout.grid.width
        maze = "\n".join(" ".join(numbers[n : n + width]) for n in range(0, len(numbers), width))
    else:
        maze = " ".join(_passages(layout, text_of))
    start, finish = map(text_of, layout.ends)
    return PROMPT.format(start=start, finish=finish, rule=RULES[name], maze=maze)


def _passages(layout: Layout, text_of: Callable[[Any], str]) -> Iterator[str]:
    assert layout.activity
    marks = {frozenset((item.before, item.cell)): item for item in layout.activity.items}
    for one, other in edges(layout).tolist():
        item = marks.get(frozenset((tuple(one), tuple(other))))
        if item and item.role == "arrow":
            yield f"{text_of(item.before)}->{text_of(item.cell)}"
        else:
            yield f"{text_of(one)}-{text_of(other)}" + (f":{item.text}" if item else "")
