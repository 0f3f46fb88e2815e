"""Serves the page's files and its routes over HTTP."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response as HttpResponse
from starlette.routing import Route as HttpRoute

from .. import languages
from ..errors import KuwindaError
from ..formats import FORMATS
from ..formats.html import WEB
from ..messages import Message, or_list
from ..page.handlers import Request, Response, as_json
from ..page.routes import ROUTES, Route, refusal
from .jobs import HEADER, Jobs
from .uploads import Uploads
from .workers import WorkerDied, Workers

MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
FOLDERS = {
    **{WEB / name: f"/static/{name}" for name in ("page", "game")},
    languages.FOLDER: "/static/strings",
}
METHODS = {False: ["GET"], True: ["GET", "POST"]}  # by whether a route takes an upload
REQUEST_SECONDS = 120  # for the upload, the wait for a worker and the work

Endpoint = Callable[[HttpRequest], Awaitable[HttpResponse]]


def _refusal(status: int, message: Message, option: str | None = None) -> HttpResponse:
    response = refusal(message, option)
    return HttpResponse(response.body, status, HEADERS, response.media_type)


async def _while_wanted(http: HttpRequest, work: Coroutine[Any, Any, Response]) -> Response:
    """The work is cancelled if its client leaves."""

    async def departure() -> None:
        while (await http.receive())["type"] != "http.disconnect":
            pass

    working, leaving = asyncio.create_task(work), asyncio.create_task(departure())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


def _endpoint(route: Route) -> Endpoint:
    async def endpoint(http: HttpRequest) -> HttpResponse:
        try:
            async with (
                asyncio.timeout(REQUEST_SECONDS),
                http.state.uploads.receive(http) as upload,
            ):
                request = Request(http.query_params.multi_items(), route.suffix, upload)
                with http.state.jobs.tracking(http.headers.get(HEADER)) as report:
                    work = http.state.workers.run(
                        route.handler, request, report, is_background=route.is_background
                    )
                    response = await _while_wanted(http, work)
        except KuwindaError as error:
            return _refusal(getattr(error, "status", 400), error.message, error.option)
        except TimeoutError:
            late = Message(
                "this took over {seconds} seconds; ask for less", seconds=REQUEST_SECONDS
            )
            return _refusal(503, late)
        except (WorkerDied, ClientDisconnect, MemoryError):
            return _refusal(503, Message("the server could not finish this; try again"))
        return HttpResponse(
            response.body, 200, {**HEADERS, **response.headers}, response.media_type
        )

    return endpoint


async def _progress(http: HttpRequest) -> HttpResponse:
    response = as_json(http.state.jobs.progress(http.query_params.get("job", "")))
    return HttpResponse(response.body, 200, HEADERS, response.media_type)


def _page_file(path: Path) -> Endpoint:
    async def endpoint(http: HttpRequest) -> HttpResponse:
        return HttpResponse(path.read_bytes(), 200, HEADERS, MEDIA_TYPES[path.suffix])

    return endpoint


async def _http_error(http: HttpRequest, error: Any) -> HttpResponse:
    if error.status_code == 404 and http.url.path.startswith("/maze."):
        known = or_list(f".{suffix}" for suffix in FORMATS)
        return _refusal(404, Message("the suffix must be {known}", known=known), "format")
    response = _refusal(error.status_code, Message("{reason}", reason=error.detail))
    response.headers.update(error.headers or {})  # a 405 says what is allowed
    return response


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
    workers = Workers()
    try:
        yield {"workers": workers, "uploads": Uploads(), "jobs": Jobs()}
    finally:
        workers.close()


def make_app() -> Starlette:
    """Every route is a fixed text, so no part of a request is ever joined to a path."""
    files = {
        "/": WEB / "page" / "index.html",
        **{
            f"{prefix}/{path.name}": path
            for folder, prefix in FOLDERS.items()
            for path in folder.iterdir()
            if path.suffix in MEDIA_TYPES
        },
    }
    return Starlette(
        routes=[
            *(
                HttpRoute(f"/{path}", _endpoint(route), methods=METHODS[route.takes_upload])
                for path, route in ROUTES.items()
            ),
            HttpRoute("/page/progress", _progress),
            *(HttpRoute(path, _page_file(file)) for path, file in files.items()),
        ],
        exception_handlers={HTTPException: _http_error},
        lifespan=_lifespan,
    )
