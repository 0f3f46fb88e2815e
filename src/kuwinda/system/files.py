"""Paths, and reading files as people save them."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import KuwindaError

FilePath = str | os.PathLike[str]


def expand_path(path: FilePath) -> Path:
    """Expand a leading ~ to the home folder, since Windows' shells leave that to the program."""
    path = Path(path)
    if path.parts[:1] == ("~",) and not os.path.lexists("~"):
        return Path(os.path.expanduser(path))  # noqa: PTH111 (never raises)
    return path


@contextmanager
def wrap_os_errors(action: str, path: FilePath, option: str | None = None) -> Iterator[None]:
    """Turn the system's refusal into our error. A closed pipe is nobody's mistake, and passes."""
    try:
        yield
    except (BrokenPipeError, KuwindaError):
        raise
    except (OSError, ValueError) as error:  # ValueError: a null byte in the path
        reason = (getattr(error, "strerror", None) or str(error)).lower()
        raise KuwindaError(
            "cannot {action} {path}: {reason}",
            option,
            action=action,
            path=os.fspath(path),
            reason=reason,
        ) from None


def read_bytes(path: FilePath, option: str | None = None) -> bytes:
    with wrap_os_errors("read", path, option):
        return expand_path(path).read_bytes()


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else Windows-1252."""
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.lstrip("\ufeff").rstrip("\x1a")  # a doubled mark, and DOS's end of file
