"""Tells text that was saved in one encoding and read in another, so that none is printed."""

import re
import unicodedata
from itertools import pairwise

from ..messages import Message, quoted
from .table import FORMULA_ERROR, Formatted, Table

IN_NAMES = set(".,:;'’‘`´ʻ-‐‑–—()[]/&\"“”*_!#+@·・׳״\u200c\u200d\u200e\u200f")
IN_TEXT = IN_NAMES | set("?¿¡«»„…=<>%$£€°²³×÷−±½¼¾^|{}~\\")
JAPANESE_OR_KOREAN = {"HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC", "HANGUL"}
MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
EXCEL_DATE = re.compile(rf"\d\d?-({MONTH})|({MONTH})-\d\d")  # what it saves for 1/2 in a CSV
UTF8_AS_WESTERN = re.compile("[ÂÃ][\xa0-\xbf]|â€|\ufffd")


def require_legible(table: Table, text: str, row: int, column: int, *, is_name: bool) -> None:
    """Refuse garbled text. What is no name may have symbols, and if Unicode may mix scripts."""
    if FORMULA_ERROR.fullmatch(text):
        raise table.error(Message("the cell's formula gives {value}", value=text), row, column)
    words = text.split() if is_name or table.has_code_page else ()
    allowed = IN_NAMES if is_name else IN_TEXT
    # Hebrew, read as Cyrillic or Greek, has no capitals.
    lacks_capital = is_name and table.has_code_page and text.islower() and text[0] > "\u036f"
    is_garbled = any(_is_garbled(word, allowed, table.has_code_page) for word in words)
    if is_garbled or lacks_capital or UTF8_AS_WESTERN.search(text):
        reason = Message(
            "{value} seems to have lost its letters; "
            "check its spelling, and save the file as .xlsx or as CSV UTF-8",
            value=quoted(text),
        )
        raise table.error(reason, row, column)


def shown_text(table: Table, text: str, row: int, column: int) -> str:
    """Return a cell as its author saw it, to be printed. Refuse one that would print otherwise."""
    shown = text.shown if isinstance(text, Formatted) else text
    if shown is None or EXCEL_DATE.fullmatch(shown):
        reason = Message(
            "the cell holds a date or a formatted number, {value}; "
            "format it as text, and type it again",
            value=quoted(str(text)),
        )
        raise table.error(reason, row, column)
    require_legible(table, shown, row, column, is_name=False)
    return shown


def _is_garbled(word: str, allowed: set[str], has_code_page: bool) -> bool:
    letters = [each for each in word if each.isalpha() and each not in allowed]
    if not letters:
        return "?" in word and "?" not in allowed  # what Excel saves for a letter that it cannot
    others = {*word} - {*letters} - allowed
    if any(unicodedata.category(each)[0] != "M" and not each.isdecimal() for each in others):
        return True
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
    scripts -= {"MODIFIER", "FEMININE", "MASCULINE", "MICRO"}
    if len({"CJK" if each in JAPANESE_OR_KOREAN else each for each in scripts}) > 1:
        return True
    if not has_code_page:
        return False
    # The wrong code page mixes up capitals, as in "гНгП", or leaves only accents, as in "Èâàí".
    if scripts == {"LATIN"} and len(letters) > 2 and not any(map(str.isascii, letters)):
        return True
    pairs = pairwise(word)
    return any(one.islower() and two.isupper() and not two.isascii() for one, two in pairs)
