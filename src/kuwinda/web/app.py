"""The routes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from .. import languages
from ..errors import KuwindaError
from ..formats import FORMATS
from ..formats.html import PLAYABLE
from ..messages import Message, either
from ..page import STATIC, answers, books, choices, solving
from ..page.answers import Answer, Asked, Work
from ..page.wording import Parameters, for_page
from .uploads import Uploads
from .workers import Unanswered, Workers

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
FOLDERS = {STATIC: "/static", PLAYABLE: "/static", languages.FOLDER: "/static/strings"}
REQUEST_SECONDS = 120  # for the upload, the wait for a worker and the work

Endpoint = Callable[[Request], Awaitable[Response]]


def _refusal(status: int, message: Message, option: str | None = None) -> Response:
    body = {"error": Parameters().word(message), "option": option, "page": for_page(message)}
    return JSONResponse(body, status, HEADERS)


async def _while_wanted(request: Request, work: Coroutine[Any, Any, Answer]) -> Answer:
    """The work is cancelled if its client leaves."""

    async def departure() -> None:
        while (await request.receive())["type"] != "http.disconnect":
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


def _endpoint(work: Work, suffix: str = "svg") -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            async with (
                asyncio.timeout(REQUEST_SECONDS),
                request.state.uploads.receive(request) as upload,
            ):
                asked = Asked(request.query_params.multi_items(), suffix, upload)
                answer = await _while_wanted(request, request.state.workers.run(work, asked))
        except KuwindaError as error:
            return _refusal(getattr(error, "status", 400), error.message, error.option)
        except TimeoutError:
            late = Message(
                "this took over {seconds} seconds; ask for less", seconds=REQUEST_SECONDS
            )
            return _refusal(503, late)
        except (Unanswered, ClientDisconnect, MemoryError):
            return _refusal(503, Message("the server could not finish this; try again"))
        return Response(answer.body, 200, {**HEADERS, **answer.headers}, answer.media_type)

    return endpoint


def _joined_tileset(asked: Asked) -> Answer:
    """A map names its picture with no query, so the name alone must choose the tiles."""
    pairs = [pair for pair in asked.pairs if pair[0] != "tileset"]
    return answers.tileset(asked._replace(pairs=[*pairs, ("tileset", "joined")]))


def _page_file(path: Path) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return Response(path.read_bytes(), 200, HEADERS, MEDIA_TYPES[path.suffix])

    return endpoint


async def _http_error(request: Request, error: Any) -> Response:
    if error.status_code == 404 and request.url.path.startswith("/maze."):
        known = either(f".{suffix}" for suffix in FORMATS)
        return _refusal(404, Message("the suffix must be {known}", known=known), "format")
    response = _refusal(error.status_code, Message("{reason}", reason=error.detail))
    response.headers.update(error.headers or {})  # a 405 says what is allowed
    return response


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
    workers = Workers()
    try:
        yield {"workers": workers, "uploads": Uploads()}
    finally:
        workers.close()


def make_app() -> Starlette:
    """Every route is a fixed text, so no part of a request is ever joined to a path."""
    with_upload = {
        **{f"/maze.{suffix}": _endpoint(answers.file, suffix) for suffix in FORMATS},
        "/page/mask": _endpoint(answers.mask),
        "/page/solved": _endpoint(solving.solved),
        "/page/solved.png": _endpoint(solving.solved_picture),
    }
    plain = {
        "/": _page_file(STATIC / "index.html"),
        "/maze-tiles.png": _endpoint(answers.tileset),
        "/maze-joined.png": _endpoint(_joined_tileset),
        "/book.pdf": _endpoint(books.book, "pdf"),
        "/book.zip": _endpoint(books.book, "zip"),
        "/page/book": _endpoint(books.printable),
        "/page/book-preview": _endpoint(books.preview),
        "/page/sample": _endpoint(choices.sample),
        "/page/options": _endpoint(choices.options),
        "/page/word": _endpoint(answers.word),
        "/page/view": _endpoint(answers.view),
        "/page/board": _endpoint(answers.board),
        "/page/steps": _endpoint(answers.steps),
        **{
            f"{prefix}/{path.name}": _page_file(path)
            for folder, prefix in FOLDERS.items()
            for path in folder.iterdir()
            if path.suffix in MEDIA_TYPES
        },
    }
    return Starlette(
        routes=[
            *(Route(path, end, methods=["GET", "POST"]) for path, end in with_upload.items()),
            *(Route(path, end) for path, end in plain.items()),
        ],
        exception_handlers={HTTPException: _http_error},
        lifespan=_lifespan,
    )
