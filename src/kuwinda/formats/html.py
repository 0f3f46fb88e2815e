"""One page that plays offline. The web page plays with the same code, in `web/game/`."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template

from ..analysis.ends import ensure_ends
from ..analysis.layout import Layout
from ..drawing.board import play_board, stage_frame
from ..drawing.compose import make_drawing
from ..drawing.look import Look
from ..languages import LANGUAGES, words
from . import svg

WEB = Path(__file__).parents[1] / "web"
SCRIPTS = (
    "dom.js",
    "strings.js",
    "stage.js",
    "game.js",
    "trail.js",
    "play.js",
    "playable.js",
)  # in the order of use
STYLE_SHEETS = ("theme.css", "playable.css")
# What a reader of the source needs, and one script does not: imports, exports, comments and types.
SOURCE_ONLY = re.compile(r"^import [^;]*;\n|^export |^ *//[^\n]*\n| */\*\*.*?\*/\n?", re.M | re.S)


def _read(*names: str) -> str:
    return "\n".join((WEB / "game" / name).read_text("utf-8") for name in names)


def _csp_hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _inline_code() -> tuple[str, str]:
    """Return the JavaScript modules as one script, and the style sheets as one sheet."""
    return SOURCE_ONLY.sub("", _read(*SCRIPTS)), _read(*STYLE_SHEETS)


def policy() -> str:
    """Return a Content Security Policy that allows only the page's own script and style."""
    script, style = map(_csp_hash, _inline_code())
    return f"default-src 'none'; script-src {script}; style-src {style}; img-src data:"


def _players(strings: dict[str, str]) -> dict[str, str]:
    wanted = "language", "translation", "maze", "zoom", "play"
    return {key: text for key, text in strings.items() if key.partition(".")[0] in wanted}


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    layout = ensure_ends(layout)  # there is nothing to play without them
    if layout.grid.has_seams and look.caption is None and not layout.activity:
        look = look._replace(caption=words(look.language)["book.wrap"])
    drawing = make_drawing(layout, look)
    data = {
        "board": play_board(layout, drawing.linework),
        "frame": stage_frame(drawing, look),
        "strings": {code: _players(words(code)) for code in LANGUAGES},
        "language": look.language if "language" in look.given else None,
    }
    script, style = _inline_code()
    page = Template(_read("playable.html")).substitute(
        policy=policy(),
        language=look.language,
        no_script=escape(words(look.language)["play.no_script"]),
        title=escape(look.page.title or "Kuwinda"),
        picture=b"".join(svg.document(drawing, layout.id_to_show(look.solution), look)).decode(),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        script=script,
        style=style,
    )
    yield page.encode()
