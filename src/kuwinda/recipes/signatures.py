"""Gives a function's `**options` their names, for `help`, `inspect.signature` and notebooks.

Editors and type checkers run no code, so they read `typed.py` instead.
"""

from collections.abc import Callable, Collection, Iterator
from functools import wraps
from inspect import Parameter, cleandoc, signature
from typing import Any, TypeVar

from ..errors import KuwindaError
from ..messages import quoted
from .options import ENDS, LOOK, RECIPE
from .schema import Group, Option, OptionTable, no_such_option

Function = TypeVar("Function", bound=Callable[..., Any])

# Options that are easily given to the wrong function, with what to call instead.
HOMES = (
    (RECIPE, "give it to kuwinda.generate"),
    (LOOK, "give it to maze.save"),
    (ENDS, "a maze gets its ends from maze.with_ends"),
)


def takes_options(
    *tables: OptionTable, unlisted: Collection[str] = ()
) -> Callable[[Function], Function]:
    """Add the tables' rows to a function's signature and docstring, and refuse other keywords.

    The `unlisted` names are let through too, for the function to say why it has no use for them.
    """
    rows = [row for table in tables for row in table.values()]

    def decorate(function: Any) -> Any:
        written = signature(function)
        *named, options = written.parameters.values()
        added = [
            Parameter(row.name, Parameter.KEYWORD_ONLY, default=row.default)
            for row in rows
            if row.name not in written.parameters
        ]
        known = dict.fromkeys(each.name for each in (*named, *added) if each.name != "self")

        def checked(*arguments: Any, **given: Any) -> Any:
            for name in given:
                if name not in known and name not in unlisted:
                    raise _no_such_keyword(name, known)
            return function(*arguments, **given)

        function.__signature__ = written.replace(parameters=[*named, *added])
        del function.__annotations__[options.name]  # it names a class that is never imported
        function.__doc__ = "\n".join([cleandoc(function.__doc__ or ""), *_explain(rows)])
        return wraps(function)(checked)

    return decorate


def _no_such_keyword(name: str, known: Collection[str]) -> KuwindaError:
    for table, advice in HOMES:
        # A function that has some of the table's options is not the wrong one.
        if name in table and table.keys().isdisjoint(known):
            return KuwindaError(
                "there is no option {name} here; {advice}", name, name=quoted(name), advice=advice
            )
    return no_such_option(name, known)


def _explain(rows: list[Option]) -> Iterator[str]:
    for group in Group:
        if listed := [row for row in rows if row.group == group]:
            yield f"\n{group}:"
        for row in listed:
            yield f"    {row.name}={row.default!r}: {row.type.expected}\n        {row.help}"
