"""The one error and the one warning. Each carries a `Message`."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from types import ModuleType
from typing import Any

from .messages import Message

_collected: ContextVar[list[Message] | None] = ContextVar("collected", default=None)


class KuwindaError(ValueError):
    """Input that cannot be used. `option` names the option at fault, where there is one."""

    def __init__(self, message: str | Message, option: str | None = None, **values: Any) -> None:
        self.message = message if isinstance(message, Message) else Message(str(message), **values)
        self.option = option
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.option)


class KuwindaWarning(UserWarning):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def warn(message: str | Message, **values: Any) -> None:
    """Issue a `KuwindaWarning`, or keep it for `collecting_warnings` if that is in force."""
    message = message if isinstance(message, Message) else Message(message, **values)
    if (collected := _collected.get()) is None:
        warnings.warn(KuwindaWarning(message), stacklevel=3)
    elif str(message) not in map(str, collected):
        collected.append(message)


@contextmanager
def collecting_warnings() -> Iterator[list[Message]]:
    """Keep this thread's warnings, each once. `catch_warnings` would take every thread's."""
    collected: list[Message] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


@contextmanager
def wrap_memory_errors(task: str, **values: Any) -> Iterator[None]:
    """Turn a `MemoryError` into our error, which names the task."""
    try:
        yield
    except MemoryError:
        raise KuwindaError(
            "there is not enough memory to {task}", task=Message(task, **values)
        ) from None


def import_extra(package: str, purpose: str | Message) -> ModuleType:
    """Import a package that only one of the extras installs."""
    try:
        return import_module(package)
    except ImportError:
        raise KuwindaError(
            "{purpose} needs {package}; run: {command}",
            purpose=purpose,
            package=package,
            command=f"pip install {package}",
        ) from None


def is_installed(module: str) -> bool:
    from importlib.util import find_spec

    return find_spec(module) is not None


def require_installed(module: str, job: Message, option: str | None = None) -> None:
    """Refuse a job that needs a package which every installation has, but a browser lacks."""
    if not is_installed(module):
        raise KuwindaError(
            "{job} does not work in a browser; install Kuwinda on a computer for that",
            option,
            job=job,
        )
