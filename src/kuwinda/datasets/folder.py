"""Locks a data set's folder, so that one run at a time writes to it."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import KuwindaError
from ..system.files import wrap_os_errors
from ..system.writing import PARTIAL
from .manifest import NAME


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Make the folder and keep other runs out. The system lets go of it however this run ends."""
    with ExitStack() as held:
        with wrap_os_errors("write", folder):
            if folder.is_file():
                raise NotADirectoryError("it is a file, not a folder")
            folder.mkdir(parents=True, exist_ok=True)
            try:
                _lock(folder, held)
            except BlockingIOError:
                raise KuwindaError(
                    "another run is writing to {folder}; wait for it, or use another folder",
                    folder=folder,
                ) from None
            if not (folder / NAME).exists() and any(folder.glob("shard-*.npz")):
                raise KuwindaError(
                    "{folder} has shards but no {name}; use another folder",
                    folder=folder,
                    name=NAME,
                )
            for leftover in folder.glob(f".{'[0-9a-f]' * 16}{PARTIAL}"):  # of a run that was killed
                leftover.unlink()
        yield


def _lock(folder: Path, held: ExitStack) -> None:
    """Lock the folder itself. A lock library would leave a file among the data set's."""
    if sys.platform == "win32":
        try:
            held.callback(
                os.close, os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
            )
        except FileExistsError:
            raise BlockingIOError from None
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        held.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:
            pass  # some network drives cannot lock a folder
