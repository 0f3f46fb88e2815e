"""Prepares our docstrings for the API reference, as an extension of mkdocstrings' reader, Griffe.

They are written to be read in `help` and in the source, so this turns them into Markdown.
"""

import html
import inspect
import re
from typing import Any

from griffe import Attribute, Docstring, Extension, Function, Object, dynamic_import

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.M)
# A heading and its options, as `takes_options` writes them.
OPTION = re.compile(r"\n {4}(\w+)=(.*?): (.*)\n {8}(.*)")
GROUP = re.compile(rf"^(\S.*):((?:{OPTION.pattern})+)", re.M)


def cell(text: str) -> str:
    return html.escape(text, quote=False).replace("|", r"\|")


def option_table(group: re.Match[str]) -> str:
    rows = [f"| {group[1]} | Meaning |", "|---|---|"]
    for name, default, expected, meaning in OPTION.findall(group[2]):
        rows.append(f"| `{name}={default}` | {cell(meaning)} <br>*Takes {cell(expected)}.* |")
    return "\n".join(rows)


def as_markdown(text: str) -> str:
    return GROUP.sub(option_table, EXAMPLE.sub(r"```pycon\n\g<0>\n```", text))


class AsMarkdown(Extension):
    def on_instance(self, *, obj: Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = as_markdown(obj.docstring.value)

    def on_function_instance(self, *, func: Function, **_: Any) -> None:
        """Import a function that gets its options' help at run time, and read it there."""
        if any("takes_options" in decorator.callable_path for decorator in func.decorators):
            text = inspect.getdoc(dynamic_import(func.path)) or ""
            func.docstring = Docstring(as_markdown(text), parent=func)

    def on_attribute_instance(self, *, attr: Attribute, **_: Any) -> None:
        """Take the comment at the end of a field's line for its docstring."""
        if not attr.docstring and (comment := attr.source.partition("  # ")[2]):
            attr.docstring = Docstring(f"{comment[0].upper()}{comment[1:]}.", parent=attr)
