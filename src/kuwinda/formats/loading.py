"""Opening a maze from a file, ours or anyone's. Its content decides the reader."""

import json as standard_json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

from ..errors import KuwindaError, require_installed, wrap_memory_errors
from ..masks import file_types
from ..maze import Maze, as_maze
from ..messages import Message, quoted
from ..reading.brackets import starts_with_listed_row
from ..reading.found import NoPath, Reading, settled
from ..reading.own_refusals import refuse_wrapped_picture
from ..reading.own_tiles import csv_ends
from ..reading.questions import Unclear
from ..reading.written_ends import END_NAME, with_written_ends
from ..recipes.options import ACTIVITIES, READING
from ..system.files import FilePath, decode, expand_path, read_bytes
from . import json

# The description of an SVG of ours, or a PDF's subject, where it names an activity.
SHEET_ID = re.compile(
    rb"(?:<desc>|/Subject \()(\d[-\w]{1,999}-(?:%s)_\w{1,999})[<)]" % "|".join(ACTIVITIES).encode()
)


def load(path: FilePath, walls: Any = None, *, start_at: Any = None, finish_at: Any = None) -> Maze:
    """Read a maze from a file that `save` wrote, or from text, a table, a map, a picture or a PDF.

    `walls` is the wall's value, its character, "dark" or "light"; "auto" guesses it, and cuts
    margins. `start_at` and `finish_at` give the ends as the file's own rows and columns.
    """
    if not isinstance(path, str | os.PathLike):
        raise KuwindaError("load needs the path of a file, not {value}", value=quoted(path))
    given = {"walls": walls, "start_at": start_at, "finish_at": finish_at}
    return as_maze(read_maze_file(path, given).layout)


def read_maze_file(path: FilePath, given: Mapping[str, Any]) -> Reading:
    return read_maze(os.fspath(path), read_bytes(path), given, expand_path(path).parent)


def is_picture(name: str | Message, data: bytes) -> bool:
    if re.match(rb"\s*[{\[]|\x93NUMPY", data[:99]):
        return False
    return file_types.is_picture(name, data)


def require_photos(name: str | Message, data: bytes) -> None:
    if file_types.vector_format(name, data):
        require_installed("PIL", Message("solving an SVG or a PDF"))
    require_installed("PIL", Message("solving a picture"))


def check_picture(name: str | Message, data: bytes) -> None:
    """Refuse a picture that would be misread, or that this install cannot open."""
    with wrap_read_errors(name):
        refuse_wrapped_picture(data)
    require_photos(name, data)
    if found := SHEET_ID.search(data):
        raise KuwindaError(
            "its activity's rule is not read from a picture; use its ID, {id}", id=found[1].decode()
        )


def read_maze(
    name: str | Message, data: bytes, given: Mapping[str, Any], folder: Path | None = None
) -> Reading:
    """Read a maze from a file's bytes. `given` may have the options in `READING`.

    `folder` is where a map's tilesets are. An upload has none, and so opens no file.
    """
    walls = READING["walls"].check(given.get("walls"))
    with wrap_memory_errors("read {path}", path=name):
        if is_picture(name, data):
            check_picture(name, data)
            from ..reading.pictures import open_scan, read_scan

            scan = open_scan(name, data)
            with wrap_read_errors(name):
                reading = read_scan(scan, given)
        else:
            reading = _read_other(name, data, walls, folder)
    return settled(reading, given)


@contextmanager
def wrap_read_errors(name: str | Message) -> Iterator[None]:
    """Add the file's name to any `KuwindaError` that is raised while it is read."""
    try:
        yield
    except (NoPath, Unclear):
        raise
    except KuwindaError as error:
        error.message = Message(
            "{file} cannot be read as a maze: {reason}", file=name, reason=error.message
        )
        error.args = (str(error.message),)
        raise


def _read_other(
    name: str | Message, data: bytes, walls: str | None, folder: Path | None
) -> Reading:
    suffix = PurePath(str(name)).suffix.lower()
    if data.startswith(b"\x93NUMPY") or suffix == ".npy":
        from ..reading.arrays import read_npy

        with wrap_read_errors(name):
            return read_npy(data, walls)
    from ..reading.bit_files import read_maz

    with wrap_read_errors(name):
        if reading := read_maz(data, walls):
            return reading
    text = decode(data)
    head = text[:4096].lstrip()
    is_json = not starts_with_listed_row(text) and (
        re.match(r'\{(?!\s*\{)|\[\s*"', head)
        or (suffix == ".json" and not re.match(r"\[\s*\[", head))
    )
    document = _parse_foreign_json(text) if is_json else None
    if is_json and document is None:
        return json.read(str(name), data)
    with wrap_read_errors(name):
        if "layers" in (document or ()) or (head[:1] == "<" and "<map" in head):
            from ..reading.tiled import read_tiled

            return read_tiled(document or text, walls, folder)
        from ..reading.text import read_text

        rows = _rows_in(document) if document else text
        reading = read_text(rows, walls, is_csv=suffix == ".csv").with_ends_at(csv_ends(rows))
        if not document:
            return with_written_ends(reading, text)
        notes = (f"{key}: {value}"[:200] for key, value in document.items() if END_NAME.match(key))
        return with_written_ends(reading, "\n".join(notes))


def _parse_foreign_json(text: str) -> dict[str, Any] | None:
    """Parse another program's JSON, a Tiled map or a table. Return None for any other text."""
    if "kuwinda-" in text[:200]:
        return None
    try:
        document = standard_json.loads(text)
    except (ValueError, RecursionError):
        return None
    document = {"maze": document} if isinstance(document, list) else document
    if not isinstance(document, dict) or "passages" in document:
        return None
    return document if "layers" in document or _tables(document) else None


def _tables(document: dict[str, Any]) -> list[list[Any]]:
    lists = (value for value in document.values() if isinstance(value, list) and len(value) > 1)
    return [rows for rows in lists if {*map(type, rows)} in ({list}, {str})]


def _rows_in(document: dict[str, Any]) -> str:
    rows = max(_tables(document), key=lambda rows: sum(map(len, rows)))
    return "\n".join(row if isinstance(row, str) else ",".join(map(str, row)) for row in rows)
