"""Runs the app under uvicorn."""

import errno
import socket
import threading
import webbrowser

import uvicorn

from ..errors import KuwindaError
from .app import make_app

LONGEST_REQUEST_HEAD = 2**21  # a link may hold a painted mask


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=512)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise KuwindaError(
                "port {port} is in use; choose another with `port`, or any with `port` 0", port=port
            ) from None
        raise KuwindaError(
            "cannot listen on {host}, port {port}: {reason}",
            host=host,
            port=port,
            reason=str(error),
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    return listener


def serve(host: str, port: int, *, open_browser: bool) -> None:
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
    address = f"http://{f'[{name}]' if ':' in name else name}:{port}/"
    config = uvicorn.Config(
        make_app(),
        http="h11",
        ws="none",
        log_level="warning",
        timeout_graceful_shutdown=1,
        h11_max_incomplete_event_size=LONGEST_REQUEST_HEAD,
    )
    reach = "" if name == bound else ", and open to other machines"
    print(f"Kuwinda is at {address} (Ctrl-C stops it{reach})", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    uvicorn.Server(config).run([listener])
