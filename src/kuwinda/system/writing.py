"""Writing files whole or not at all, and never over one that is still needed."""

import os
import signal
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import KuwindaError
from .files import FilePath, expand_path, wrap_os_errors

PARTIAL = ".partial"
FATAL_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

_partial_files: set[Path] = set()  # those being written just now


class Claims:
    """The files that one command reads and writes. Each that it writes must be claimed first."""

    def __init__(self, inputs: Iterable[Any]) -> None:
        """Note the command's input files.

        Whatever is not a path, such as an array, is passed over.
        """
        paths = (each for each in inputs if isinstance(each, str | os.PathLike))
        self._inputs = set(map(_canonical_path, paths))
        self._outputs: dict[str, bytes | None] = {}

    def claim(self, path: FilePath, contents: bytes | None = None) -> None:
        """Reserve a path for output, refusing an input or one that is taken.

        A file may be claimed twice for the same `contents`, as a tileset is by two maps.
        """
        check_writable(path)
        if _is_stream(expand_path(path)):
            return
        identity = _canonical_path(path)
        if identity in self._inputs:
            raise KuwindaError("{path} is an input; write to another name", path=path)
        if identity in self._outputs and (contents is None or self._outputs[identity] != contents):
            raise KuwindaError(
                "two outputs have the same name, {path}, so one would be lost", path=path
            )
        self._outputs[identity] = contents

    def is_free(self, path: FilePath) -> bool:
        return not (_canonical_path(path) in self._inputs or _canonical_path(path) in self._outputs)


def _canonical_path(path: FilePath) -> str:
    with wrap_os_errors("find", path):
        real = os.path.realpath(expand_path(path))
    return real.casefold() if sys.platform in ("darwin", "win32") else real


def check_writable(path: FilePath) -> None:
    """Refuse, before any long work, a path that cannot be a file."""
    with wrap_os_errors("write", path):
        target = expand_path(path)
        with suppress(FileNotFoundError, NotADirectoryError):
            if stat.S_ISDIR(target.stat().st_mode):  # which also finds a link to itself
                raise IsADirectoryError("it is a folder")
        if not target.parent.is_dir():
            raise KuwindaError(
                "cannot write {path}: there is no folder {folder}",
                path=target,
                folder=target.parent,
            )
        if target.exists() and _descriptor(target) is None and not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")


def _descriptor(path: Path) -> int | None:
    """The file descriptor that a name such as /dev/stdout stands for, or None."""
    while True:
        folder = os.path.realpath(path.parent)
        if path.name.isdecimal() and folder in ("/dev/fd", f"/proc/{os.getpid()}/fd"):
            return int(path.name)
        if not path.is_symlink():
            return None
        path = folder / path.readlink()


def _is_stream(path: Path) -> bool:
    """Whether a path is a device, a pipe or an open file: written to, but never replaced."""
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


def write_files(files: Iterable[tuple[FilePath, Iterable[bytes]]]) -> None:
    """Write each file beside its place, and move them in only once all are safely on disk."""
    moves: dict[Path, Path] = {}
    try:
        with _clean_up_on_signal():
            for path, chunks in files:
                check_writable(path)
                with wrap_os_errors("write", path):
                    if _is_stream(target := expand_path(path)):
                        _write_stream(target, chunks)
                        continue
                    target = target.resolve()  # a link stays a link
                    partial = target.with_name(f".{os.urandom(8).hex()}{PARTIAL}")
                    moves[partial] = target
                    _partial_files.add(partial)
                    _write_in_place_of(target, partial, chunks)
            for partial, target in moves.items():
                with wrap_os_errors("write", target):
                    partial.replace(target)
        for folder in {target.parent for target in moves.values()}:
            _sync_folder(folder)
    finally:
        discard_partial_files(moves)


def _write_stream(path: Path, chunks: Iterable[bytes]) -> None:
    """Write to a device, a pipe or an open file.

    Opening /dev/stdout afresh would empty a file that the shell is appending to.
    """
    descriptor = _descriptor(path)
    with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as stream:
        stream.writelines(chunks)


def _write_in_place_of(target: Path, partial: Path, chunks: Iterable[bytes]) -> None:
    with partial.open("xb") as file:
        with suppress(FileNotFoundError):
            old = target.stat()
            # Only root may give a file away, but anyone may try to keep its group.
            for owner in (-1, old.st_uid) if hasattr(os, "chown") else ():
                with suppress(OSError):
                    os.chown(partial, owner, old.st_gid)
            partial.chmod(stat.S_IMODE(old.st_mode))
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _clean_up_on_signal() -> Iterator[None]:
    """Remove the partial files if a signal comes, and then let it end the process."""

    def die(number: int, _: object) -> None:
        discard_partial_files()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    taken = []
    with suppress(ValueError):  # only the main thread may handle signals
        for number in FATAL_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, die)
                taken.append(number)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def discard_partial_files(paths: Iterable[Path] = _partial_files) -> None:
    """Remove these partial files, or all that this process has begun."""
    for path in list(paths):
        with suppress(OSError):
            path.unlink()
        _partial_files.discard(path)
