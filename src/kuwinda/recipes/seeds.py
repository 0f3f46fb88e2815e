"""Seeds: fresh ones, and those of a collection."""

import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..engine.primitives import draw, next_state, pick
from ..errors import KuwindaError
from ..messages import quoted

Item = TypeVar("Item")
Seeds = NDArray[np.uint64]


def fresh_seed() -> int:
    """A seed from the operating system, short enough to copy and exact as a JSON number."""
    return int.from_bytes(os.urandom(6))


def seed_from(*parts: str | int) -> int:
    """A seed from words and whole numbers, such as a world's name and a chunk's place.

    >>> seed_from("forest", 3, -2)
    5868496660312923102
    """
    import hashlib

    digest = hashlib.sha256()
    for part in parts:
        try:
            if isinstance(part, bool):
                raise TypeError
            kind, text = (
                (b"s", part) if isinstance(part, str) else (b"i", str(operator.index(part)))
            )
            digest.update(b"%s%d:%s" % (kind, len(text.encode()), text.encode()))
        except (TypeError, ValueError):
            raise KuwindaError(
                "seed_from takes words and whole numbers, not {value}", value=quoted(part)
            ) from None
    return int.from_bytes(digest.digest()[:8])


def draws(state: int | Seeds, first: int, count: int) -> Seeds:
    """A stretch of the stream that starts from `state`. SplitMix64 can begin at any draw."""
    steps = np.arange(first + 1, first + count + 1, dtype=np.uint64)
    # The engine's interpreted `draw` is plain arithmetic, and so works on a whole array.
    states = steps * np.uint64(next_state(0)) + np.asarray(state, np.uint64)
    return draw(states)  # type: ignore[return-value]


def collection_seeds(seed: int, first: int, count: int) -> Seeds:
    """The seeds of `count` mazes in the collection with this seed, from number `first` on."""
    return draws(draw(next_state(seed)), first, count)


class Stream:
    """The seed stream, for code that is not compiled."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def draw(self) -> int:
        self._state = next_state(self._state)
        return draw(self._state)

    def pick(self, n: int) -> int:
        self._state = next_state(self._state)
        return pick(self._state, n)

    def among(self, items: Sequence[Item]) -> Item:
        return items[self.pick(len(items))]

    def dealt(self, items: Sequence[Item]) -> Iterator[Item]:
        """Fisher and Yates's shuffle, with one draw for each item that is taken."""
        moved: dict[int, int] = {}
        for first in range(len(items)):
            chosen = first + self.pick(len(items) - first)
            yield items[moved.get(chosen, chosen)]
            moved[chosen] = moved.get(first, first)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return [*self.dealt([*items])]
