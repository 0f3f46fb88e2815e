"""Finds the answer in a model's reply: the last one that it marks, or else the whole reply."""

import json
import re
from typing import NamedTuple

from .markup import plain_text
from .parsing import Path, parse_path

NO_PATH = "no moves or cells were found in the answer"
UNFINISHED = "the reasoning is never closed, so there is no answer"
UNMARKED = 'the reply has no "Answer:", and is not only moves or cells'
NOT_A_PATH = "the answer is not only moves or cells"
NOT_LAST = "something follows the answer"

THINKING = re.compile(
    r"[<\[]\|?(?:begin_of_|(/|end_of_))?(?:think|thinking|thought|reasoning|scratchpad) ?\|?[>\]]",
    re.IGNORECASE,
)
END_TOKEN = re.compile(
    r"<[|｜](?!\w{1,9}_of_thought)[\w▁]{1,30}[|｜]>|</s>|<(?:eos|pad|end_of_turn)>|\[EOS\]"
)
MARKER = re.compile(
    r"""
      (?P<json> "(?:final[ _]?)?answer" \s{0,9} : \s{0,99} )
    | (?P<tag> <(?:final_)?answer> | <PATH_START> )
    | (?P<box> \\(?:boxed|fbox) [ ]? \{ )
    | ^ [\#>*_ ]{0,12} (?:final[ ])? answer [*_ \r]{0,9} $
    | (?: (?-i:\bA|_A) | (?:^|[^\w ]|[^\w ][ ]|\b(?:final|my|the)[ ]) a ) nswer [*_}' ]{0,4} [:：]
    | (?P<hashes> (?<!\#) \#{4} (?!\#) (?![ *_]{0,4}(?:final[ ])?answer) )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
LIST_ITEM = re.compile(r" ?(?:[-•]|\d{1,6}[.)]) ")


class Answer(NamedTuple):
    """The path that a reply gives, or else the reason that it gives none."""

    path: Path
    problem: str | None = None


def read_answer(reply: str, strict: bool) -> Answer:
    """Read a reply's path. With `strict`, nothing may follow it.

    >>> read_answer("Hmm, DDRR fails. **Answer:** right twice, then down", strict=True).path
    [1, 1, 2]
    """
    text, unfinished = _without_thinking(END_TOKEN.sub("", reply))
    if marker := _last_marker(text):
        answer, rest = _marked(text, marker)
    else:
        answer, rest = plain_text(text), ""
    path = parse_path(answer)
    if not (path or marker) and unfinished:
        return Answer([], UNFINISHED)
    if path is None:
        return Answer([], NOT_A_PATH if marker else UNMARKED)
    if strict and (unfinished or parse_path(rest) != []):
        return Answer([], NOT_LAST)
    return Answer(path, None if path else NO_PATH)


def _without_thinking(reply: str) -> tuple[str, bool]:
    """Return what is outside any <think>, and whether the last is never closed."""
    kept: list[str] = []
    position, is_open = 0, False
    for tag in THINKING.finditer(reply):
        if not is_open and tag[1]:
            kept.clear()  # a tag that only closes was opened by the prompt
        elif not is_open:
            kept.append(reply[position : tag.start()])
        position, is_open = tag.end(), not tag[1]
    return "\n".join([*kept, "" if is_open else reply[position:]]), is_open


def _last_marker(text: str) -> re.Match[str] | None:
    end, last_line = len(text), text.rstrip().rfind("\n")
    for marker in reversed([*MARKER.finditer(text)]):
        if not marker["hashes"] or marker.start() > last_line:
            return marker
        # Above other text, "####" may only be a heading.
        if parse_path(plain_text(text[marker.end() : end].partition("\n")[0])):
            return marker
        end = marker.start()
    return None


def _marked(text: str, marker: re.Match[str]) -> tuple[str, str]:
    """Return the answer that a marker begins, and what follows it, both without markup."""
    after = text[marker.end() :]
    if marker["json"]:
        try:
            value, end = json.JSONDecoder().raw_decode(after)
            return plain_text(json.dumps(value, ensure_ascii=False)), plain_text(after[end:])
        except (ValueError, RecursionError):
            return _lines(plain_text(after))
    if marker["tag"]:
        found = re.search("</|<PATH_END>", after)
        end = found.start() if found else len(after)
    elif marker["box"]:
        end = _closing_brace(after)
    else:
        return _lines(plain_text(after))
    return plain_text(after[:end]), plain_text(after[end:])


def _closing_brace(text: str) -> int:
    depth = 1
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)


def _lines(text: str) -> tuple[str, str]:
    """Split off the first line, and those that go on with its path. A blank line ends no list."""
    lines = text.strip().split("\n")
    end = 1
    for number, line in enumerate(lines[1:], 1):
        if not line.strip():
            continue
        if (number > end and not LIST_ITEM.match(line)) or parse_path(line) is None:
            break
        end = number + 1
    return "\n".join(lines[:end]), "\n".join(lines[end:])
