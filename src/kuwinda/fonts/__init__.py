"""Font files: the ones that ship with the package, and whether a font can show a text."""

import io
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import KuwindaError
from ..messages import Message, Name
from ..system.files import read_bytes
from .shaping import is_control, is_right_to_left, joins_or_reorders

FONTS = Path(__file__).parent
DEJAVU = FONTS / "DejaVuSans-Bold.ttf"  # for words, and for any text that Noto Sans cannot set
# For picture books. It is cut down to the Latin letters, and its space is widened.
PLAYFUL = FONTS / "Baloo2-ExtraBold.ttf"
EMOJI = FONTS / "NotoEmoji-Bold.ttf"
# These faces have these characters, so most text is checked without the time to read a font.
TEXT_FACES = DEJAVU, FONTS / "NotoSans-Regular.ttf", FONTS / "NotoSans-Bold.ttf"
ALWAYS_THERE = frozenset(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)]))  # Latin-1


@lru_cache(maxsize=4096)
def face_for(text: str, own: str | None, bold: bool) -> str | Path:
    """Return the font file for a title, a label or a caption: the user's `own`, or one of ours."""
    if own or is_right_to_left(text):
        return own or DEJAVU
    usual = FONTS / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"
    # Noto Sans leaves the signs of mathematics, even the minus, to a font of their own.
    is_lacking = not text.isascii() and missing_character(usual, text, "font")
    return DEJAVU if is_lacking and not missing_character(DEJAVU, text, "font") else usual


def open_font(path: str | Path, option: str) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(io.BytesIO(read_bytes(path, option)), fontNumber=0, lazy=True)


def _characters(path: str | Path, option: str) -> frozenset[int]:
    try:
        return frozenset(open_font(path, option).getBestCmap())
    except KuwindaError:
        raise
    except Exception:  # fontTools raises whatever the bad bytes happen to cause
        raise KuwindaError(
            "{path} is not a font that can be read; use a TTF", option, path=path
        ) from None


_shipped_characters = lru_cache(_characters)


def missing_character(font: str | Path, text: str, option: str) -> str | None:
    """Return the first character of a text that a font would show as a blank box."""
    if font in TEXT_FACES and ALWAYS_THERE.issuperset(text):
        return None
    known = (_shipped_characters if Path(font).parent == FONTS else _characters)(font, option)
    shown = (c for c in text if not is_control(c)) if joins_or_reorders(text) else text
    return next((character for character in shown if ord(character) not in known), None)


def require_characters(font: str | Path, text: str, text_option: str, font_option: str) -> None:
    if character := missing_character(font, text, font_option):
        raise KuwindaError(
            "{font} has no {character} ({name}); set {font_option} to a font that has it",
            text_option,
            font=Message("the built-in font") if Path(font).parent == FONTS else font,
            character=repr(character),
            name=f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip(),
            font_option=Name(font_option),
        )
