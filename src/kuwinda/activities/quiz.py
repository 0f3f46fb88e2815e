"""A quiz: each real fork asks a question, and only the way with the right answer leads on."""

from collections.abc import Iterator
from itertools import count as count_from
from itertools import islice
from typing import NamedTuple

from ..analysis.activity import Activity, Item
from ..analysis.rules import NoWrongAnswers
from ..recipes.quizzes import Question, Quiz, plain_answer
from ..recipes.seeds import Stream
from .branches import REAL_TURN, Branches
from .mistakes import KINDS, Sum
from .placer import Placer
from .sizes import too_small

REDEALS = 3  # at most, to find a question whose answer is not in the cell behind


class Fork(NamedTuple):
    behind: int | None
    cell: int
    right: int
    wrong: list[int]


def lay(placer: Placer, quiz: Quiz) -> Activity:
    branches = Branches(placer, placer.shortest)
    branches.need_one_route("quiz")
    on_the_way = _forks_on_the_way(branches)
    if not on_the_way:
        raise too_small(placer.grid, "quiz")
    questions = _questions(quiz, placer.stream)
    items: dict[int | None, Item] = {}
    taken: set[int] = set()
    for fork in *on_the_way, *_forks_off_the_way(branches):
        if not taken.isdisjoint(cells := (fork.cell, fork.right, *fork.wrong)):
            continue  # it touches a fork that asks
        taken.update(cells)
        behind = items[fork.behind].text if fork.behind in items else None
        for question in islice(questions, 1 + REDEALS):
            if str(question.right) != behind:
                break
        wrong = (
            _mistakes(question, len(fork.wrong), placer.stream)
            if isinstance(question, Sum)
            else wrong_answers_for(question, quiz, len(fork.wrong), placer.stream)
        )
        items[fork.cell] = placer.item(fork.cell, question.text, "question")
        items[fork.right] = placer.item(fork.right, str(question.right), "right")
        # With too few wrong answers, the shortest wrong turns go without.
        longest = sorted(fork.wrong, key=lambda cell: -branches.run[cell])[: len(wrong)]
        for cell, text in zip(filter(longest.__contains__, fork.wrong), wrong, strict=True):
            items[cell] = placer.item(cell, text, "wrong")
    passed = [items.pop(cell) for cell in placer.shortest if cell in items]
    answers = [item.text for item in passed if item.role == "right"]
    answer = ("; " if any("," in text for text in answers) else ", ").join(answers)
    rule = NoWrongAnswers(placer.places_of(items.values(), "wrong"))
    laid = *passed, *items.values()
    return placer.activity("activity.quiz", laid, rule, placer.shortest, answer)


def _forks_on_the_way(branches: Branches) -> list[Fork]:
    route = branches.route
    return [
        Fork(route[n - 1] if n else None, route[n], route[n + 1], branches.children(route[n]))
        for n in branches.real_forks()
    ]


def _forks_off_the_way(branches: Branches) -> list[Fork]:
    """The forks in wrong turns, where the right answer is on the way that runs farthest.

    Real ones come first. A small maze has few of those, so lesser ones ask too.
    """
    real, lesser = [], []
    for cell in branches.cells:
        if len(branches.links[cell]) > 2 and len(onward := branches.children(cell)) > 1:
            onward.remove(right := branches.longest(onward))
            fork = Fork(branches.parent[cell], cell, right, onward)
            if branches.run[branches.longest(onward)] >= REAL_TURN:
                real.append(fork)
            elif branches.run[right] >= REAL_TURN:
                lesser.append(fork)
    return real + lesser


def _questions(quiz: Quiz, stream: Stream) -> Iterator[Sum | Question]:
    """Deal questions for ever. None comes again until all have come."""
    while True:
        if quiz.rows:
            yield from stream.dealt(quiz.rows)
        else:
            kind = KINDS[quiz.kind]
            count = kind.count(quiz.numbers[0])  # tables that are mixed are all as long
            for index in stream.dealt(range(count * len(quiz.numbers))):
                yield kind.nth(quiz.numbers[index // count], index % count)


def _mistakes(asked: Sum, count: int, stream: Stream) -> list[str]:
    """Wrong answers among which the right one is as likely to have any rank as any other."""
    below = min(stream.pick(count + 1), asked.right)  # none is negative
    chosen: list[int] = []
    for way, wanted in (-1, below), (1, count - below):
        likely = sorted({n for n in asked.mistakes if n >= 0 and (n - asked.right) * way > 0})
        side = [*islice(stream.dealt(likely), wanted)]
        further = (n for n in count_from(asked.right + way, way) if n not in likely)
        chosen += [*side, *islice(further, wanted - len(side))]
    return [str(number) for number in stream.dealt(chosen)]


def wrong_answers_for(asked: Question, quiz: Quiz, count: int, stream: Stream) -> list[str]:
    """Up to `count` of a row's own wrong answers. Other rows lend theirs if it has none."""
    chosen = [*islice(stream.dealt(asked.wrong), count)]
    if not chosen:  # only then, since another row's answer may be right for this one too
        used = {*quiz.right_answers(asked)}
        answers = (text for row in stream.dealt(quiz.rows) for text in (row.right, *row.wrong))
        for text in answers:
            if plain_answer(text) not in used:
                used.add(plain_answer(text))
                chosen.append(text)
            if len(chosen) == count:
                break
    return chosen
