"""What the names and classes in a Tiled map say: which is wall, the start or a goal."""

import re
from collections.abc import Iterable, Sequence

WALL = re.compile("wall|colli|solid|block|obstacle")
NOT_WALL = re.compile(
    r"\b(no|non|not|un) ?(wall|colli|solid|block)|(floor|ground|path|walkable)(?!.*wall)"
)
NOT_THE_PLAYER = re.compile(r"enem|monster|npc|boss|ghost|\bmobs?\b|blocker|\bdead\b")
FILLER = r"player|hero|spawn|point|pos(?!i)|position|marker|zone|area|level|maze|info|[\d ]"

# The surest first: the word with only filler round it, then the word among others.
START_PATTERNS = (
    rf"^({FILLER})*(start|starting|entrance)({FILLER})*$",
    rf"^({FILLER})*player({FILLER})*$",
    r"\b(start|entrance)",
    rf"^({FILLER})*spawn({FILLER})*$",
)
GOAL_PATTERNS = (rf"^({FILLER})*(finish|goal|exit|end)({FILLER})*$", r"finish|goal|exit|\bend\b")


def split_words(name: object) -> str:
    """Split a name into words: `PlayerStart` and `player_start` are both "player start"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)[:100])
    return " ".join(re.findall(r"[^\W_]+", parted.lower()))


def wall_rank(names: Iterable[object]) -> int:
    """Rank how surely these names mean a wall: 2 if one says wall, 1 if only maze, else 0."""
    said = [name for name in map(split_words, names) if not NOT_WALL.search(name)]
    return 2 if any(map(WALL.search, said)) else int(any("maze" in name for name in said))


def best_named(names: Sequence[Sequence[str]], patterns: Sequence[str]) -> list[int]:
    """The indexes of the objects that match the first pattern that any does."""
    ours = [n for n, own in enumerate(names) if not any(map(NOT_THE_PLAYER.search, own))]
    for pattern in map(re.compile, patterns):
        if found := [n for n in ours if any(map(pattern.search, names[n]))]:
            return found
    return []
