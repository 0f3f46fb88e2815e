"""The ways in which a child might misspell a word."""

from collections.abc import Collection


def misspellings(word: str, others: Collection[str]) -> list[str]:
    return [word[:-2] + word[-1] + word[-2], word[:2] + word[1:]]
