"""Builds the hosted page, and serves it as a plain host would: files alone, under a sub-path."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

TOOLS = Path(__file__).parents[2] / "tools"
SUB_PATH = "/school/mazes"
HOSTED_TESTS = Path(__file__).parents[1] / "hosted"
SHARED_TESTS = re.findall(r"^test_\w+", (HOSTED_TESTS / "shared.txt").read_text(), re.M)


def build(folder):
    subprocess.run(
        [sys.executable, TOOLS / "build_site.py", folder], check=True, stdout=subprocess.DEVNULL
    )
    return Path(folder)


class Host(ThreadingHTTPServer):
    """`asked` lists the requests' paths. One that contains any of `missing` gets a 404."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder, self.asked, self.missing = folder, [], []
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def handle_error(self, request, client):
        if not isinstance(sys.exception(), ConnectionError):  # a browser may leave at any time
            super().handle_error(request, client)


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        is_missing = any(part in self.path for part in self.server.missing)
        if is_missing or not self.path.startswith(f"{SUB_PATH}/"):
            return self.send_error(404)
        self.directory, self.path = str(self.server.folder), self.path.removeprefix(SUB_PATH)
        super().do_GET()

    def log_message(self, *details):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
