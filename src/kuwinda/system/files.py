"""Paths, and reading files as people save them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import KuwindaError

FilePath = str | os.PathLike[str]

UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
WESTERN = ("cp1252",)
# For lists of names or words only, since the × and ÷ of a Western sum would pass for letters.
# Central European is left out, since it would turn Hélène into Hélčne.
ALPHABETS = "cp1251", "cp1252", "cp1253"
MIXED_SCRIPTS = re.compile("[A-Za-z][\u0370-\u04ff]|[\u0370-\u04ff][A-Za-z]")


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


def decode(data: bytes, code_pages: Iterable[str] = WESTERN) -> str:
    """Decode text that is in Unicode or in one of these code pages."""
    import chardet

    among = [*UNICODE, *code_pages]
    ranked = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=among, max_bytes=len(data) + 1
    )
    texts = [data.decode(found["encoding"] or "utf-8", errors="replace") for found in ranked]
    # chardet's first choice turns José into Josι in one short Western list of twelve.
    text = min(texts, key=lambda text: len(texts) > 1 and bool(MIXED_SCRIPTS.search(text)))
    return text.lstrip("\ufeff").rstrip("\x1a")  # a doubled mark, and DOS's end of file
