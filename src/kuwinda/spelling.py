"""Guesses what a misspelt name was meant to be."""

import re
from collections.abc import Collection

from .messages import Chosen, Message

LONGEST_NAME = 50  # comparing takes quadratic time
BACKTRACKER = re.compile(r"back.?tra|dfs|depth.?first", re.IGNORECASE)
# Words that people try, with our name for the same thing.
SYNONYMS = {
    "difficulty": "level",
    "doors": "locks",
    "graph": "grid",
    "height": "size",
    "loops": "braid",
    "round": "polar",
    "shape": "mask",
    "size": "width",
    "width": "size",
}


class UnknownName(ValueError):
    """What a type of value raises for a word that is none of its names. `Option` words it."""

    def __init__(self, word: str, names: Collection[str]) -> None:
        self.word, self.names = word, names

    def advice(self, option: str) -> Message | None:
        if option in ("algorithm", "hunt") and BACKTRACKER.search(self.word):
            return Message(
                "for the Recursive Backtracker, set `hunt` to {rule}", rule=Chosen("backtrack")
            )
        if option == "style" and self.word == "smooth":
            return Message("for a shape's own edge, set `outline` to {rule}", rule=Chosen("smooth"))
        return did_you_mean(self.word, self.names)


def closest(word: str, names: Collection[str]) -> str | None:
    """Find the name most like a word, or else the only one that holds it or is held in it.

    >>> closest("stlye", ["style", "title"]), closest("hexagon", ["hex", "polar"])
    ('style', 'hex')
    """
    from difflib import get_close_matches

    if len(word) > LONGEST_NAME:
        return None
    word = word.lower().lstrip("-")
    plain = {name.lstrip("-"): name for name in names}  # every flag begins like every other
    close = (
        # In a short word, two swapped letters are too great a change for difflib.
        [name for name in plain if name == SYNONYMS.get(word) or sorted(name) == sorted(word)]
        or get_close_matches(word, plain, 1, 0.7)
        or [n for n in plain if min(len(n), len(word)) > 2 and (n in word or word in n)]
    )
    return plain[close[0]] if len(close) == 1 else None


def did_you_mean(word: str, names: Collection[str]) -> Message | None:
    nearest = closest(word, names)
    return Message("did you mean {nearest}?", nearest=nearest) if nearest else None
