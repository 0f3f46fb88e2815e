"""The Unicode bidirectional algorithm, which orders a mix of left-to-right and right-to-left text.

The rules are numbered as in https://unicode.org/reports/tr9. Each character gets a *level*, which
is odd where it reads from the right. HarfBuzz needs those levels, which python-bidi gives only for
the algorithm without brackets. Its newer part is compiled, and has no wheel for the hosted page.

`legacy` is the algorithm before Unicode 6.3, with no isolates and no paired brackets. The cells of
a word's maze depend on it, so its results must never change.
"""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

JOINERS = "\u200c\u200d"  # they decide whether Persian and Indic letters join
EMBEDDINGS = {"LRE": "", "RLE": "", "LRO": "L", "RLO": "R"}  # and the type that each forces
ISOLATES = ("LRI", "RLI", "FSI")
ISOLATE_MARKS = (*ISOLATES, "PDI")
NEUTRALS = ("B", "S", "WS", "ON", *ISOLATE_MARKS)
DIRECTIONS = {"L": "L", "R": "R", "EN": "R", "AN": "R"}  # as the neutrals beside them see it
DEEPEST, LEGACY_DEEPEST, DEEPEST_BRACKETS = 125, 61, 63
BRACKETS = (
    "()[]{}༺༻༼༽᚛᚜⁅⁆⁽⁾₍₎⌈⌉⌊⌋❨❩❪❫❬❭❮❯❰❱❲❳❴❵⟅⟆⟦⟧⟨⟩"
    "⟪⟫⟬⟭⟮⟯⦃⦄⦅⦆⦇⦈⦉⦊⦋⦌⦍⦐⦏⦎⦑⦒⦓⦔⦕⦖⦗⦘⧘⧙⧚⧛⧼⧽⸢⸣⸤⸥⸦⸧⸨⸩"
    "⹕⹖⹗⹘⹙⹚⹛⹜〈〉《》「」『』【】〔〕〖〗〘〙〚〛﹙﹚﹛﹜﹝﹞（）［］｛｝｟｠｢｣"
)
CLOSERS = dict(zip(BRACKETS[::2], BRACKETS[1::2], strict=True))


class Run(NamedTuple):
    """Characters of one level, in the order that they were typed."""

    text: str
    level: int


class _Scope(NamedTuple):
    level: int
    override: str = ""
    isolate: int | None = None  # the index of the mark that opened it


def paragraph_level(text: str) -> int:
    """P2 and P3: return 1 if the first letter outside any isolate reads from the right, or 0."""
    return _first_strong([*map(unicodedata.bidirectional, text)], in_isolate=False)


def visual_runs(paragraph: str, line: slice = slice(None), *, legacy: bool = False) -> list[Run]:
    """Return the runs of one line of a paragraph, from left to right.

    >>> [run.text for run in visual_runs("\u05d0 a (b)")]
    ['a (b)', '\u05d0 ']
    """
    if legacy:
        paragraph = "".join(c for c in paragraph if _type(c) not in ISOLATE_MARKS)
    base, types = paragraph_level(paragraph), [*map(_type, paragraph)]
    levels = _levels(paragraph, base, legacy)
    shown = [index for index in range(len(paragraph))[line] if index in levels]
    trailing = True
    for index in reversed(shown):  # L1: tabs, and space before them or the end, follow the base
        blank = types[index] in ("WS", *ISOLATE_MARKS)
        if trailing := types[index] in ("B", "S") or (trailing and blank):
            levels[index] = base
    runs = [
        Run("".join(paragraph[i] for i in indices if types[i] not in ISOLATE_MARKS), level)
        for level, indices in groupby(shown, levels.__getitem__)
    ]
    for level in range(max(levels.values(), default=0), 0, -1):  # L2
        groups = groupby(runs, lambda run: run.level >= level)  # noqa: B023
        runs = [run for deep, group in groups for run in [*group][:: -1 if deep else 1]]
    return [run for run in runs if run.text]


def _type(character: str) -> str:
    """Return a character's bidi class. Joiners count as accents, to stay beside their letters."""
    return "NSM" if character in JOINERS else unicodedata.bidirectional(character) or "NSM"


def _first_strong(types: list[str], in_isolate: bool) -> int:
    depth = 0
    for kind in types:
        if kind == "PDI" and not depth and in_isolate:
            break
        depth = max(0, depth + (kind in ISOLATES) - (kind == "PDI"))
        if not depth and kind in ("L", "R", "AL"):
            return int(kind != "L")
    return 0


def _levels(text: str, base: int, legacy: bool) -> dict[int, int]:
    """Return the level at each index, but for the controls that X9 removes."""
    types = [*map(_type, text)]
    explicit, openers = _explicit_levels(types, base, LEGACY_DEEPEST if legacy else DEEPEST)
    levels: dict[int, int] = {}
    for indices, before, after in _sequences(text, explicit, openers, base):
        level = explicit[indices[0]]
        embedding, own = "LR"[level % 2], [types[index] for index in indices]
        _resolve_weak(own, before)
        if not legacy:
            _resolve_brackets(own, "".join(text[index] for index in indices), before, embedding)
        _resolve_neutrals(own, before, after, embedding)
        rises = {"L": 1, "EN": 1, "AN": 1} if level % 2 else {"R": 1, "EN": 2, "AN": 2}  # I1, I2
        levels |= {i: level + rises.get(kind, 0) for i, kind in zip(indices, own, strict=True)}
    return levels


def _explicit_levels(
    types: list[str], base: int, deepest: int
) -> tuple[dict[int, int], dict[int, int]]:
    """X1 to X9: apply overrides to `types`, and return the levels and where each PDI's isolate
    began. A control that would go too deep has no effect.
    """
    levels, openers, stack = {}, {}, [_Scope(base)]
    for index, kind in enumerate(types):
        if kind == "PDF" and len(stack) > 1 and stack[-1].isolate is None:
            stack.pop()
        elif kind == "PDI" and any(scope.isolate is not None for scope in stack):
            while (opener := stack.pop().isolate) is None:
                pass
            openers[index] = opener
        level, override, _ = stack[-1]
        if kind not in (*EMBEDDINGS, "PDF", "BN"):
            levels[index], types[index] = level, override or kind
        if kind in (*EMBEDDINGS, *ISOLATES):
            odd = _first_strong(types[index + 1 :], True) if kind == "FSI" else kind[0] == "R"
            deeper = (level + 1) | 1 if odd else (level + 2) & ~1
            if deeper <= deepest:
                level, override = deeper, EMBEDDINGS.get(kind, "")
            stack.append(_Scope(level, override, index if kind in ISOLATES else None))
    return levels, openers


def _sequences(
    text: str, levels: dict[int, int], openers: dict[int, int], base: int
) -> Iterator[tuple[list[int], str, str]]:
    """X10: yield the runs of a level, joined across isolates, and the direction at either end."""
    ending_at: dict[int, list[int]] = {}
    for _, group in groupby(levels, levels.__getitem__):
        run = [*group]
        ending_at[run[-1]] = ending_at.pop(openers.get(run[0], -1), []) + run
    previous = dict(zip(levels, [base, *levels.values()], strict=False))
    following = dict(zip(levels, [*levels.values(), base][1:], strict=True))
    for last, indices in ending_at.items():
        beside = previous[indices[0]], base if _type(text[last]) in ISOLATES else following[last]
        before, after = ("LR"[max(levels[last], other) % 2] for other in beside)
        yield indices, before, after


def _spans(types: list[str], kinds: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Yield the start and stop of each stretch of these kinds."""
    for inside, group in groupby(range(len(types)), [kind in kinds for kind in types].__getitem__):
        if inside:
            indices = [*group]
            yield indices[0], indices[-1] + 1


def _resolve_weak(types: list[str], before: str) -> None:
    """W1 to W7: accents follow their letters, and separators and signs their numbers."""
    previous = strong = before
    for index, kind in enumerate(types):
        if kind == "NSM":
            kind = "ON" if previous in ISOLATE_MARKS else previous
        previous, strong = kind, kind if kind in ("L", "R", "AL") else strong
        types[index] = {"AL": "R", "EN": "AN" if strong == "AL" else "EN"}.get(kind, kind)
    for index in range(1, len(types) - 1):
        left, kind, right = types[index - 1 : index + 2]
        if left == right and (left, kind) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            types[index] = left
    for start, stop in _spans(types, ("ET", "EN")):
        if "EN" in types[start:stop]:
            types[start:stop] = ["EN"] * (stop - start)
    strong = before
    for index, kind in enumerate(types):
        strong = kind if kind in ("L", "R") else strong
        if kind in ("ES", "ET", "CS"):
            types[index] = "ON"
        elif (kind, strong) == ("EN", "L"):
            types[index] = "L"


def _bracket_pairs(types: list[str], text: str) -> list[tuple[int, int]]:
    """BD16: return the indices of each pair, in the order that they open."""
    pairs: list[tuple[int, int]] = []
    unclosed: list[tuple[str, int]] = []
    for index, character in enumerate(text):
        if types[index] != "ON":
            continue
        character = unicodedata.normalize("NFC", character)  # angle brackets have two codes
        if character in CLOSERS:
            if len(unclosed) == DEEPEST_BRACKETS:
                break
            unclosed.append((CLOSERS[character], index))
        elif depths := [depth for depth, (closer, _) in enumerate(unclosed) if closer == character]:
            pairs.append((unclosed[depths[-1]][1], index))
            del unclosed[depths[-1] :]
    return sorted(pairs)


def _resolve_brackets(types: list[str], text: str, before: str, embedding: str) -> None:
    """N0: both brackets of a pair take one direction, by what is inside and before them."""
    for opening, closing in _bracket_pairs(types, text):
        inside = {DIRECTIONS[kind] for kind in types[opening:closing] if kind in DIRECTIONS}
        if not inside:
            continue
        earlier = (DIRECTIONS[kind] for kind in reversed(types[:opening]) if kind in DIRECTIONS)
        direction = embedding if embedding in inside else next(earlier, before)
        for index in opening, closing:
            types[index] = direction
            while (index := index + 1) < len(text) and _type(text[index]) == "NSM":
                types[index] = direction


def _resolve_neutrals(types: list[str], before: str, after: str, embedding: str) -> None:
    """N1 and N2: spaces and punctuation go with their neighbours, if those agree."""
    padded = [before, *types, after]
    for start, stop in _spans(types, NEUTRALS):
        left, right = DIRECTIONS[padded[start]], DIRECTIONS[padded[stop + 1]]
        types[start:stop] = [left if left == right else embedding] * (stop - start)
