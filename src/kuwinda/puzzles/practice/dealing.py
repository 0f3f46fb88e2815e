"""Puts questions in a network's boxes, answers on its ways, and pictures at its exits."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, Protocol

from ...activities.quiz import wrong_answers_for
from ...masks.emoji import ICONS
from ...recipes.practice import Practice
from ...recipes.practice_sizes import SheetSize
from ...recipes.quizzes import Question, Quiz
from ...recipes.seeds import Stream
from ..puzzle import distances
from .network import Network
from .sums import sums
from .worksheet import Box

# Their outlines differ at a glance, and a child can name each.
EXITS = (
    *("apple", "balloon", "bell", "butterfly", "carrot", "crown", "duck", "fish", "guitar"),
    *("heart", "house", "icecream", "moon", "mushroom", "pine", "rocket", "star", "umbrella"),
)


class Fact(Protocol):
    """Something to ask."""

    @property
    def text(self) -> str: ...

    @property
    def right(self) -> object: ...

    def wrong_answers(self, count: int, stream: Stream) -> list[str]: ...


class Word(NamedTuple):
    text: str  # its number in the list, which is also that of its line
    right: str
    misspelt: Sequence[str]

    def wrong_answers(self, count: int, stream: Stream) -> list[str]:
        # The third has both slips, so it is too easy to be the only wrong answer.
        return stream.shuffled(self.misspelt[: count + 1])[:count]


class OwnQuestion(NamedTuple):
    text: str
    right: str
    row: Question
    quiz: Quiz

    def wrong_answers(self, count: int, stream: Stream) -> list[str]:
        return wrong_answers_for(self.row, self.quiz, count, stream)


def facts_for(practice: Practice, size: SheetSize, stream: Stream) -> Sequence[Fact]:
    """Different facts in a random order: the route's, and then any to spare for false boxes."""
    if practice.words:
        from .misspelling import misspellings

        chosen = sorted(islice(stream.dealt(range(len(practice.words))), size.questions))
        words = (practice.words[index] for index in chosen)
        return stream.shuffled(
            Word(str(number), word, misspellings(word, practice.words))
            for number, word in enumerate(words, 1)
        )
    count = size.questions if size.lists_questions else size.width * size.height
    if quiz := practice.quiz:
        rows = islice(stream.dealt(quiz.distinct_rows), count)
        return [OwnQuestion(row.text, row.right, row, quiz) for row in rows]
    return [*islice(sums(practice, stream), count)]


def deal(network: Network, facts: Sequence[Fact], stream: Stream) -> dict[int, Box]:
    """Each box's question and answers. A fact that must come again comes as far off as it can."""
    asked = dict(zip(network.route[:-1], range(len(facts)), strict=False))
    uses = Counter(asked.values())
    near: dict[int, set[int]] = {box: {*ways} for box, ways in network.ways.items()}
    for box, ways in network.ways.items():
        for way in filter(near.__contains__, ways):
            near[way] |= {box, *ways}
    for box in distances(network.ways, network.route[0]):
        if box in near and box not in asked:
            beside = {asked.get(other) for other in near[box]}
            order = stream.shuffled(range(len(facts)))
            asked[box] = min(order, key=[(n in beside, uses[n]) for n in sorted(order)].__getitem__)
            uses[asked[box]] += 1
    # A fact that comes again has the same answers, or the one in common would be right.
    most = max(map(len, network.ways.values()))
    wrong = {n: stream.shuffled(facts[n].wrong_answers(most - 1, stream)) for n in sorted(uses)}
    boxes = {}
    for box, ways in sorted(network.ways.items()):
        fact = facts[asked[box]]
        answers = str(fact.right), *wrong[asked[box]]
        boxes[box] = Box(fact.text, dict(zip(ways, answers, strict=False)))
    return boxes


def pictures_for(network: Network, stream: Stream) -> dict[int, str]:
    """Each exit's emoji."""
    return {
        exit: ICONS[name] for exit, name in zip(network.exits, stream.dealt(EXITS), strict=False)
    }
