"""Locks a data set's folder, so that one run at a time writes to it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import KuwindaError
from ..system.files import wrap_os_errors
from ..system.writing import PARTIAL
from .manifest import NAME

LOCK = ".lock"


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Make the folder and keep other runs out. The system lets go of it however this run ends."""
    with ExitStack() as held:
        with wrap_os_errors("write", folder):
            if folder.is_file():
                raise NotADirectoryError("it is a file, not a folder")
            folder.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(folder / LOCK, timeout=0))
            except Timeout:
                raise KuwindaError(
                    "another run is writing to {folder}; wait for it, or use another folder",
                    folder=folder,
                ) from None
            except (OSError, NotImplementedError):
                pass  # some network drives cannot lock
            held.callback(_remove, folder / LOCK)
            if not (folder / NAME).exists() and any(folder.glob("shard-*.npz")):
                raise KuwindaError(
                    "{folder} has shards but no {name}; use another folder",
                    folder=folder,
                    name=NAME,
                )
            for leftover in folder.glob(f".{'[0-9a-f]' * 16}{PARTIAL}"):  # of a run that was killed
                leftover.unlink()
        yield


def _remove(lock: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is open, and filelock removes it there
        lock.unlink()
