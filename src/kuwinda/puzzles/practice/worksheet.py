"""A finished worksheet as data, its rule, and its form in a maze file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...analysis.activity import Activity, Item
from ...analysis.layout import Layout
from ...analysis.rule_search import RuleSearch
from ...analysis.rules import Rule, Side
from ...errors import KuwindaError
from ...grids import Cell, Grid
from ...recipes.picture_values import is_emoji
from ...recipes.practice import LONGEST_QUESTION
from ...recipes.practice_sizes import FORMS, MOST_CELLS
from ...recipes.values import Choice, Text
from ..puzzle import Puzzle

SUBJECTS = "sums", "spelling", "questions"
SMALLEST_TEXT = 12  # points


class Box(NamedTuple):
    question: str
    answers: Mapping[int, str]  # by the cell that each leads to, with the right one first

    @property
    def onward(self) -> int:
        """Where the right answer leads."""
        return next(iter(self.answers))


class RightAnswers(Rule):
    """Leave each box by one of its own ways, and only by the one with the right answer."""

    refusal = "answer"

    def __init__(self, boxes: Mapping[int, Box]) -> None:
        self.boxes = boxes

    def moves(self, cell: int, sides: Sequence[Sequence[Side]]) -> Sequence[Side]:
        answers = self.boxes[cell].answers if cell in self.boxes else {}
        return [side for side in sides[cell] if side.beyond in answers]

    def step(self, state: int, side: Side) -> int | None:
        return state if side.beyond == self.boxes[side.cell].onward else None


@dataclass(eq=False)
class Worksheet(Puzzle):
    """A cell here is its place in the flattened grid."""

    option = "practice"

    grid: Grid
    subject: str  # one of `SUBJECTS`
    form: str  # one of `FORMS`
    start: int
    boxes: Mapping[int, Box]
    exits: Mapping[int, str]  # each one's emoji

    @cached_property
    def route(self) -> list[int]:
        """The boxes that right answers lead through, and then the true exit."""
        route = [self.start]
        while route[-1] in self.boxes and len(route) <= len(self.boxes):
            route.append(self.boxes[route[-1]].onward)
        return route

    @property
    def answers(self) -> list[str]:
        """The right answers along the route. Words are in the order of their lines."""
        boxes = [self.boxes[cell] for cell in self.route[:-1]]
        if self.subject == "spelling":
            boxes.sort(key=lambda box: box.question.zfill(2))
        return [box.answers[box.onward] for box in boxes]

    def _cell(self, place: int) -> Cell:
        return divmod(place, self.grid.width)

    @cached_property
    def activity(self) -> Activity:
        items = []
        for place in dict.fromkeys([*self.route, *self.boxes, *self.exits]):
            cell = self._cell(place)
            if place in self.exits:
                items.append(Item(cell, self.exits[place], "exit"))
                continue
            box = self.boxes[place]
            items.append(Item(cell, box.question, "question"))
            items += (
                Item(self._cell(to), text, "right" if to == box.onward else "wrong", before=cell)
                for to, text in box.answers.items()
            )
        route = self.grid.cells_at(np.array(self.route))
        route.flags.writeable = False
        separator = "; " if any("," in text for text in self.answers) else ", "
        return Activity(
            tuple(items),
            route,
            separator.join(self.answers),
            f"practice.{self.subject}",
            rule=RightAnswers(self.boxes),
            illustrator="worksheet.garden:illustrate",
            smallest_text=SMALLEST_TEXT,
        )

    def contents(self) -> dict[str, Any]:
        boxes = [
            {
                "cell": self._cell(place),
                "question": box.question,
                "answers": [{"to": self._cell(to), "text": box.answers[to]} for to in box.answers],
            }
            for place, box in sorted(self.boxes.items())
        ]
        exits = [{"cell": self._cell(at), "picture": self.exits[at]} for at in sorted(self.exits)]
        return {"subject": self.subject, "form": self.form, "boxes": boxes, "exits": exits}


def read(stored: Any, layout: Layout) -> Worksheet:
    """Check what `contents` gave, which may have been edited since, against the maze it is in."""
    grid, text = layout.grid, Text(LONGEST_QUESTION).check
    if grid.name != "hex" or grid.wrap or grid.count > MOST_CELLS or not layout.ends:
        raise ValueError
    places = {
        (row, column): grid.place_of((row, column))
        for row, column in np.argwhere(layout.cells()).tolist()
    }
    boxes = {
        places[tuple(box["cell"])]: Box(
            text(box["question"]),
            {places[tuple(way["to"])]: text(way["text"]) for way in box["answers"]},
        )
        for box in stored["boxes"]
    }
    exits = {places[tuple(exit["cell"])]: text(exit["picture"]) for exit in stored["exits"]}
    start, finish = map(grid.place_of, layout.ends)
    subject, form = Choice(*SUBJECTS).check(stored["subject"]), Choice(*FORMS).check(stored["form"])
    if not (all(box.answers for box in boxes.values()) and all(map(is_emoji, exits.values()))):
        raise ValueError
    sheet = Worksheet(grid, subject, form, start, boxes, exits)
    ways = sorted(sorted((place, to)) for place, box in boxes.items() for to in box.answers)
    links = enumerate(RuleSearch(layout).links)
    if (
        sorted([*boxes, *exits]) != [*places.values()]
        or ways != sorted([place, to] for place, beyond in links for to in beyond if place < to)
        or start not in boxes
        or finish not in exits
        or sheet.route[-1] != finish
    ):
        raise KuwindaError("its questions and answers do not match its passages and ends")
    return sheet
