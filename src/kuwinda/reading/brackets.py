"""Takes the brackets and labels off rows that are written as lists or as a Markdown table."""

import re

NESTED_LIST = re.compile(r"[\[{]\s{0,99}[\[{]")  # as in Python, JSON, NumPy or C
ROW_LABEL = re.compile(r"\s*row ?\d{1,9} ?: ?", re.IGNORECASE)
LISTED_ROW = re.compile(r"\s*[\[({]([^][(){}]*)[\])}][\s,;]*(?:(?://|/\*|# ).*)?")
FIRST_OF_ROWS = re.compile(r"\s*+[\[{][^][{}:\n]*+[\]}].*+\s*+[\[{]")
TWO_ITEMS = re.compile(r"\S(,| \S)")
MARKDOWN_RULE = re.compile(r"\s*\|( ?:?-+:? ?\|){2,}\s*")


def bare_lines(text: str) -> list[str]:
    """Split text into lines, with a row of bare values for each list in it."""
    if found := NESTED_LIST.search(text[:4096]):
        text = text[found.end() :].replace("{", "[").replace("}", "]")
        rows = " ".join(text[: text.rfind("]")].split()).rstrip("], ")
        return re.split(r"\] ?,? ?\[", rows)
    lines = text.splitlines()
    if any(map(ROW_LABEL.match, lines[:99])):
        lines = [
            line[label.end() :] if (label := ROW_LABEL.match(line)) else line for line in lines
        ]
    if any(map(_items, lines[:99])):
        return [_items(line) or line for line in lines]
    if _is_markdown(lines):
        return [
            "" if MARKDOWN_RULE.fullmatch(line) else line.strip().strip("|").replace("|", ",")
            for line in lines
        ]
    return lines


def starts_with_listed_row(text: str) -> bool:
    """Whether the first line is a whole list and another follows, as never happens in JSON."""
    return bool(FIRST_OF_ROWS.match(text))


def _items(line: str) -> str | None:
    """What is within the brackets, if the line is one list."""
    row = LISTED_ROW.fullmatch(line)
    return row[1] if row and TWO_ITEMS.search(row[1]) else None


def _is_markdown(lines: list[str]) -> bool:
    """Whether the lines are a table with a rule below its first row, and no drawn walls."""
    ruled = [line for line in lines[:99] if "--" in line or "|-" in line or "_" in line]
    rows = [line for line in lines[:99] if "|" in line]
    return (
        len(rows) > 2
        and ruled == [rows[1]]
        and bool(MARKDOWN_RULE.fullmatch(rows[1]))
        and len({row.count("|") for row in rows}) == 1
    )
