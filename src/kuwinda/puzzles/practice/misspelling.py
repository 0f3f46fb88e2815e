"""The ways in which a child might misspell a word."""

import gzip
import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from .slips import ENGLISH, SWAHILI

SWAHILI_SYLLABLES = re.compile(r"(?:[mn]?(?:ng'|[cdgkst]h|[bdfghj-npr-tvyz])?[wy]?[aeiou]|[ -])+")
# In English and Swahili. The lists of real words lack some, and the ways to write their sounds.
RUDE = re.compile(
    r"f[ua]c?k|fuc|fuq|sh[iy]t|[ck]unt|[ck]o[ck]k|\bco[ck]\b|\bko[ck]\b|di[ck]k|\bdi[ck]\b|pis|wank"
    r"|twat|slut|whor|\bhore?\b|bit?ch|nig+[aeu]|\bnig\b|fag|arse|\bas+e?\b|anus|anal|penis|sex"
    r"|porn|rape|\b[ck]um|\btit|boob|[ck]rap|turd|fart|pus+[iey]|\bpoo\b|\bbum|nazi|\bgay|jiz|spaz"
    r"|paki|[ck]oon|\bwog|\bhomo\b|\bpe+do|kuma|mboo|mboro|tomb[aew]|kundu|mavi|malaya|senge|shoga"
    r"|tako|pumbu|firw?a|nyege|shenzi|jinga|uchi\b|\bnya\b|kojo|jamba"
)


class Slip(NamedTuple):
    """`text`, written in the place of a word's letters from `start` to `end`."""

    start: int
    end: int
    text: str

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)


def misspellings(word: str, others: Collection[str]) -> list[str]:
    """The two likeliest misspellings, and as a third, if they combine, the word with both slips.

    Among a word and two separate slips, the word is the one that is most like the others. With the
    third to choose from too, each of three answers is as likely to be that one.

    >>> misspellings("separate", [])
    ['seperate', 'sepparate', 'sepperate']
    """
    return [*_misspellings(word, tuple(others))]


@lru_cache(maxsize=1024)  # since a class's sheets share their words
def _misspellings(word: str, others: tuple[str, ...]) -> tuple[str, ...]:
    plain, taken = _plain(word), {*map(_plain, (word, *others))}

    def is_new(*slips: Slip) -> bool:
        written = _plain(_written(word, *slips))
        is_usable = written not in taken and _is_only_wrong(written, plain)
        taken.add(written)
        return is_usable

    is_swahili = (_swahili_lead(plain) or sum(map(_swahili_lead, taken))) > 0
    first, *rest = islice(filter(is_new, _slips(plain, is_swahili)), 3)
    # Most slips drop a letter, and the longest answer must not always be right.
    second = next((slip for slip in rest if slip.growth * first.growth <= 0), rest[0])
    found = _written(word, first), _written(word, second)
    is_apart = first.start != second.start and (
        first.end <= second.start or second.end <= first.start
    )
    return (*found, _written(word, first, second)) if is_apart and is_new(first, second) else found


def _slips(word: str, is_swahili: bool) -> Iterator[Slip]:
    """Every slip, likeliest first. They never run out, since the last letter can come again."""
    likely = (
        Slip(*found.span(), found.expand(written))
        for pattern, written in (SWAHILI if is_swahili else ENGLISH)
        for found in pattern.finditer(word)
    )
    likely = (slip for slip in likely if not re.search(r"(.)\1\1", _written(word, slip)))
    return chain(likely, (Slip(len(word), len(word), word[-1] * times) for times in count(1)))


def _written(word: str, *slips: Slip) -> str:
    """A word with some slips, and with its own capitals and kind of apostrophe."""
    written = word
    for start, end, text in sorted(slips, reverse=True):
        rest = text + written[end : end + 1].lower() + written[end + 1 :]
        is_capital = word[start : start + 1].isupper()
        written = written[:start] + (rest[:1].upper() + rest[1:] if is_capital else rest)
    written = written.upper() if word.isupper() else written
    return written.replace("'", "’") if "’" in word else written


def _plain(word: str) -> str:
    """In small letters, one for each of the word's."""
    return "".join(letter.lower()[0] for letter in word).replace("’", "'")


def _is_only_wrong(written: str, word: str) -> bool:
    """Whether a misspelling is neither rude nor a real word, in any part that has changed."""
    if {*RUDE.findall(written)} - {*RUDE.findall(word)}:
        return False
    changed = {*re.split("[ -]", written)} - {*re.split("[ -]", word)}
    return all(changed.isdisjoint(_words(language)) for language in ("english", "swahili"))


def _swahili_lead(word: str) -> int:
    """1 if a word seems to be Swahili, -1 if not, and 0 if it could be in either language."""
    is_english = all(part in _words("english") for part in re.split("[ -]", word))
    is_swahili = word in _words("swahili") or (not is_english and SWAHILI_SYLLABLES.fullmatch(word))
    return 1 - is_english if is_swahili else -1


@cache
def _words(language: str) -> frozenset[str]:
    packed = (Path(__file__).parent / "words" / f"{language}.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().split())
