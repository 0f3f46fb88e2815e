"""The page's languages: `sw.json` has its words, and `sw-messages.json` its messages."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "sw")


@cache
def words(language: str) -> dict[str, str]:
    import json

    found: dict[str, str] = json.loads((FOLDER / f"{language}.json").read_bytes())
    return found


@cache
def translations(language: str) -> dict[str, str]:
    """The page's wording of each message template. English has only those that it rewords."""
    return words(f"{language}-messages")
