"""Builds the hosted page, and serves it as a plain host would: files alone, under a sub-path."""

import gzip
import io
import re
import subprocess
import sys
import threading
import time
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
    """`asked` lists the requests' paths, and `resumed` those that asked only for a file's rest.

    A path that contains any of `missing` gets a 404. With any of `broken` the connection ends
    halfway through the file, and with any of `stalled` it pauses there until that is cleared.
    """

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder, self.asked, self.resumed = folder, [], []
        self.missing, self.broken, self.stalled = [], [], []
        self.can_resume = True
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def compressed_bytes(self):
        """The size of the files that were asked for, each counted once and gzipped."""
        names = {path.split("?")[0].removeprefix(f"{SUB_PATH}/") for path in self.asked}
        files = (self.folder / (name or "index.html") for name in names)
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)

    def handle_error(self, request, client):
        if not isinstance(sys.exception(), ConnectionError):  # a browser may leave at any time
            super().handle_error(request, client)


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.is_among(self.server.missing) or not self.path.startswith(f"{SUB_PATH}/"):
            return self.send_error(404)
        self.directory, self.path = str(self.server.folder), self.path.removeprefix(SUB_PATH)
        if not (self.server.can_resume and (rest := self.headers["Range"])):
            return super().do_GET()
        self.server.resumed.append(self.path)
        data, start = (
            Path(self.translate_path(self.path)).read_bytes(),
            int(re.findall(r"\d+", rest)[0]),
        )
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.send_header("Content-Length", len(data) - start)
        self.end_headers()
        self.copyfile(io.BytesIO(data[start:]), self.wfile)

    def is_among(self, parts):
        return any(part in self.path for part in parts)

    def copyfile(self, source, connection):
        data = source.read()
        connection.write(data[: len(data) // 2])
        while self.is_among(self.server.stalled):
            time.sleep(0.05)
        if not self.is_among(self.server.broken):
            connection.write(data[len(data) // 2 :])

    def log_message(self, *details):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.stalled.clear()
            host.shutdown()
