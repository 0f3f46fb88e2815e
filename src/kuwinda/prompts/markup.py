"""Turns a model's Markdown, LaTeX and JSON into plain text."""

import re

SIGNS = str.maketrans("⬆➡⬇⬅⇒⟶’（），：", "↑→↓←→→'(),:", "\r\ufe0f✅✔✓")
COMMANDS = {
    "uparrow": "↑",
    "rightarrow": "→",
    "to": "→",
    "downarrow": "↓",
    "leftarrow": "←",
    "times": "×",
    "neg": "not",
    "neq": "not",
    "dots": "…",
    "ldots": "…",
    "cdots": "…",
}
COMMAND = re.compile(r"\\+(?:(?:begin|end)\{[a-z*]{1,20}\}|([a-z]+)|[,;:!()\[\]]?)", re.IGNORECASE)
REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"```[a-z]{1,20}\n|`", ""),
        (r"~~[^~]*+~~", " "),  # struck out
        (r"\*\*|\*(?!\d)|[$~]|(?<![^\W_])_++|(?<!_)_++(?!\w)", ""),
        (r'\{\s*+"row":\s*+(\d{1,9}),\s*+"col(?:umn)?":\s*+(\d{1,9})\s*+\}', r"(\1,\2)"),
        (r"[{}]", " "),
        (r"</\w{1,20}>|</?(?:b|strong|code|p)>|<PATH_END>", " "),
        (r"[ \t\xa0]++", " "),
    )
]
# A line break inside a JSON string, unless it begins a LaTeX command.
ESCAPED_BREAK = re.compile(r"\\n(?![a-z])")


def plain_text(text: str) -> str:
    r"""Return a text without its markup.

    >>> plain_text(r"**Go** $\text{R}\,\downarrow$").split()
    ['Go', 'R', '↓']
    """
    text = ESCAPED_BREAK.sub("\n", text.translate(SIGNS))
    text = COMMAND.sub(lambda found: f" {COMMANDS.get(found[1], '')} ", text)
    for pattern, plain in REWRITES:
        text = pattern.sub(plain, text)
    return text
