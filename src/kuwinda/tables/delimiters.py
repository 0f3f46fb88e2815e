"""Splits text into cells, for every reader of separated values.

`csv.Sniffer` would not do: it gives up at a title or at rows of unequal length, and it splits 0,5.
"""

import csv
from collections.abc import Iterable, Iterator

from ..errors import KuwindaError

DELIMITERS = "\t;|,"  # the one least likely to be part of a cell comes first


def delimiters_in(text: str, among: str = DELIMITERS) -> str:
    """Return those of the delimiters that a text has, the likeliest first."""
    return "".join(delimiter for delimiter in among if delimiter in text)


def split_rows(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    """Yield each row's cells. With `strict`, a quotation mark out of place is an error."""
    try:
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    except (csv.Error, ValueError) as error:
        raise KuwindaError("{reason}", reason=str(error)) from None
