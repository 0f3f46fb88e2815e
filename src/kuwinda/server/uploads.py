"""Takes in uploads. A slow one holds up no other, since they share only a budget of memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request

from ..errors import KuwindaError
from ..limits import UPLOAD_BYTES
from ..messages import Message

BUDGET = 10 * UPLOAD_BYTES.most
STALL_SECONDS = 15


class Refusal(KuwindaError):
    """An error that has its own HTTP status."""

    def __init__(self, status: int, message: Message, option: str | None = None) -> None:
        super().__init__(message, option)
        self.status = status


class Uploads:
    def __init__(self) -> None:
        self._held = 0

    @asynccontextmanager
    async def receive(self, request: Request) -> AsyncIterator[bytes | None]:
        """A POST's body, refused as soon as it is known to be too long."""
        if request.method != "POST":
            yield None
            return
        body, taken = bytearray(), 0
        try:
            _check_length(int(request.headers.get("content-length", 0)))
            stream = request.stream()
            while chunk := await _next_chunk(stream):
                body += chunk
                taken, self._held = taken + len(chunk), self._held + len(chunk)
                _check_length(taken)
                if self._held > BUDGET:
                    raise Refusal(
                        503, Message("the server has too many uploads just now; try again")
                    )
            upload = bytes(body)
            body.clear()
            yield upload
        finally:
            self._held -= taken


async def _next_chunk(stream: AsyncIterator[bytes]) -> bytes:
    try:
        return await asyncio.wait_for(anext(stream, b""), STALL_SECONDS)
    except TimeoutError:
        message = Message(
            "the upload stalled for {seconds} seconds; try again", seconds=STALL_SECONDS
        )
        raise Refusal(408, message, "mask") from None


def _check_length(length: int) -> None:
    try:
        UPLOAD_BYTES.check(length)
    except KuwindaError as error:
        raise Refusal(413, error.message, "mask") from None
