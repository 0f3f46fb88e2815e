"""Remembers mazes at eight bytes each, to tell which have been seen."""

import numpy as np

from ..engine.primitives import draw
from ..grids.grid import BoolArray, ByteArray
from ..recipes.seeds import Seeds, draws


def fingerprints(passages: ByteArray) -> Seeds:
    """Hash each maze to 64 bits. A collision drops a new maze; no repeat gets by."""
    count, height, width = passages.shape
    words = np.zeros((count, -(-height * width // 8)), "<u8")
    words.view(np.uint8)[:, : height * width] = passages.reshape(count, height * width)
    mixed: Seeds = draw(words + draws(0, 0, words.shape[1]))  # type: ignore[arg-type, assignment]
    return np.asarray(mixed.sum(axis=1))


class FingerprintSet:
    """A set of hashes, held as a few sorted runs, each at least twice as long as the next."""

    def __init__(self) -> None:
        self._runs: list[Seeds] = []

    def add(self, hashes: Seeds) -> None:
        if len(hashes):
            run = np.sort(hashes)
            while self._runs and len(self._runs[-1]) < 2 * len(run):
                run = np.concatenate([self._runs.pop(), run])
                run.sort(kind="stable")
            self._runs.append(run)

    def lacks(self, hashes: Seeds) -> BoolArray:
        new = np.ones(len(hashes), np.bool_)
        for run in self._runs:
            new &= run.take(np.searchsorted(run, hashes), mode="clip") != hashes
        return new


def first_occurrences(hashes: Seeds) -> BoolArray:
    """Mark each hash that has not appeared earlier in the array."""
    first = np.zeros(len(hashes), np.bool_)
    first[np.unique(hashes, return_index=True)[1]] = True
    return first
