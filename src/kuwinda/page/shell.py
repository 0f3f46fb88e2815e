"""Answers the page's requests inside the browser, as `server/app.py` does on a server."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from ..errors import KuwindaError
from ..limits import UPLOAD_BYTES
from ..messages import Message
from ..system import progress
from .handlers import Request, Response, with_warnings
from .routes import ROUTES, refusal


class BundleNeeded(BaseException):
    """Stops a request that needs a download. No `except Exception` takes it for a fault."""


class Shell:
    def __init__(self, absent: dict[str, str]) -> None:
        """`absent` maps each package or font that is still to be downloaded to its bundle."""
        self._absent = absent
        self._needed: str | None = None
        self._is_answering = False
        # These two notice what is absent, so that no other code has to ask first.
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._audit)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        self._require(name)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._require(Path(str(arguments[0])).name)

    def _require(self, name: str) -> None:
        # Unpacking one bundle may write a file, such as a licence, whose name another has too.
        if self._is_answering and name in self._absent:
            self._needed = self._absent[name]  # kept, since some libraries catch everything
            raise BundleNeeded

    def has_arrived(self, bundle: str) -> None:
        self._absent = {name: home for name, home in self._absent.items() if home != bundle}

    def answer(self, path: str, query: str, upload: Any, report: progress.Report) -> dict[str, Any]:
        """Return a response, or the bundle that the request `needs` before it is made again.

        `upload` has a `size` and `read()`, if there is one. `report` hears `(done, total)`.
        """
        self._needed, self._is_answering = None, True
        progress.report_to(report)
        try:
            status, response = _respond(path, query, upload)
        except BaseException:
            if not self._needed:
                raise
        finally:
            self._is_answering = False
        if self._needed:
            return {"needs": self._needed}
        headers = {**response.headers, "Content-Type": response.media_type}
        return {"status": status, "headers": headers, "body": response.body}


def _respond(path: str, query: str, upload: Any) -> tuple[int, Response]:
    route = ROUTES[path]
    try:
        if upload:
            UPLOAD_BYTES.check(upload.size, "mask")
        pairs = parse_qsl(query, keep_blank_values=True)
        request = Request(pairs, route.suffix, upload.read().to_bytes() if upload else None)
        return 200, with_warnings(route.handler, request)
    except KuwindaError as error:
        return 400, refusal(error.message, error.option)
    except MemoryError:
        return 503, refusal(Message("the browser ran out of memory; ask for less"))
