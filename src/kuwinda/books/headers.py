"""Recognises the words that head a class list's columns, in English and Swahili."""

import re
from functools import cache

from ..languages import LANGUAGES, words
from ..spelling import closest
from ..tables.table import squeezed
from .options import SECTION

NAME, FIRST, MIDDLE, LAST = NAME_PARTS = "name", "first", "middle", "last"
GROUP = "group"

_PUPIL = "(?:pupil|student|child|children|learner|kid)s?s?"
_OF_THE_PUPIL = "(?:[ly]a(?:mwanafunzi|wanafunzi|mtoto|watoto))?"
# Patterns for a header once it is `squeezed`.
NAME_HEADERS = {
    NAME: f"(?:{_PUPIL})?(?:full)?names?|{_PUPIL}|names?of(?:the)?{_PUPIL}"
    f"|(?:ma)?jina(?:kamili)?{_OF_THE_PUPIL}|mwanafunzi|wanafunzi|mtoto|watoto|nom|nombre",
    FIRST: f"(?:{_PUPIL})?(?:legal)?"
    "(?:first(?:names?)?(?:and)?middle(?:names?)?|(?:first|given|fore|christian)names?|first)"
    "|jinalakwanza|pr[eé]nom|vorname",
    MIDDLE: f"(?:{_PUPIL})?(?:(?:middle|other)names?|middle)|jinala(?:kati|pili)",
    LAST: f"(?:{_PUPIL})?(?:legal)?(?:(?:last|family|sur|second)names?|last)"
    "|jinala(?:mwisho|ukoo|familia|tatu)|nachname|apellidos?",
}
# Shorter words than the options' labels on the page.
SHORT_LABELS = {"kiwango": "level", "ngazi": "level", "picha": "picture", "ukubwa": "size"}
COMMON_HEADERS = *SHORT_LABELS, *SHORT_LABELS.values(), "trail", "quiz", "caption", "theme", "shape"


def meaning_of(header: str) -> str | None:
    """Return the part of a name, or the option, that a header stands for."""
    word = re.sub(r"^(name|jina)\d$", r"\1", squeezed(header))
    parts = (part for part, pattern in NAME_HEADERS.items() if re.fullmatch(pattern, word))
    return next(parts, None) or _option_labels().get(word)


def is_group_header(header: str) -> bool:
    return bool(re.fullmatch("(ability)?groups?|(ki|ma)?kundi", squeezed(header)))


def meant_by(header: str) -> str | None:
    """Return the header that this one is a slip for, such as Level for Levle."""
    word = squeezed(header)
    # A mark book has many headers that are only somewhat like an option's, such as Grade.
    known = [name for name in COMMON_HEADERS if abs(len(name) - len(word)) <= 1]
    nearest = closest(word, known)
    return nearest.capitalize() if nearest and nearest != word else None


@cache
def _option_labels() -> dict[str, str]:
    labels = {
        squeezed(label): name
        for language in LANGUAGES
        for name in SECTION
        if (label := words(language).get(f"option.{name}"))
    }
    return labels | SHORT_LABELS | {squeezed(name): name for name in SECTION}
