"""Shows a function's `**options` to `help`, `inspect.signature` and notebooks.

Editors and type checkers run no code, so they read `typed.py` instead.
"""

from collections.abc import Callable, Iterator
from inspect import Parameter, cleandoc, signature
from typing import Any, TypeVar

from .schema import Group, Option, OptionTable

Function = TypeVar("Function", bound=Callable[..., Any])


def takes_options(*tables: OptionTable) -> Callable[[Function], Function]:
    """Add each row of the tables to a function's signature and to its docstring."""
    rows = [row for table in tables for row in table.values()]

    def describe(function: Any) -> Any:
        written = signature(function)
        *named, options = written.parameters.values()
        added = (
            Parameter(row.name, Parameter.KEYWORD_ONLY, default=row.default)
            for row in rows
            if row.name not in written.parameters
        )
        function.__signature__ = written.replace(parameters=[*named, *added])
        del function.__annotations__[options.name]  # it names a class that is never imported
        function.__doc__ = "\n".join([cleandoc(function.__doc__ or ""), *_explain(rows)])
        return function

    return describe


def _explain(rows: list[Option]) -> Iterator[str]:
    for group in Group:
        if listed := [row for row in rows if row.group == group]:
            yield f"\n{group}:"
        for row in listed:
            yield f"    {row.name}={row.default!r}: {row.type.expected}\n        {row.help}"
