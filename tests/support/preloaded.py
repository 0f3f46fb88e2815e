"""Runs the command in forks of a process that has already imported it.

Importing takes longer than most commands do. Each command still has a process of its own, with its
own streams and exit status. This file is both the client and, as a script, the server.
"""

import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

LIBRARIES = "PIL.Image", "reportlab.pdfgen.canvas", "scipy.ndimage", "scipy.spatial", "shapely"
SUBCOMMANDS = "make", "draw", "solve", "book", "dataset"


class Preloaded:
    """The process that forks. It ends when this one does."""

    def __init__(self):
        self.process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def run(self, words, timeout):
        """Run the command in the current folder, and give what `subprocess.run` would."""
        with tempfile.TemporaryDirectory() as folder:
            outputs = [str(Path(folder, name)) for name in ("stdout", "stderr")]
            request = [list(map(os.fsdecode, words)), str(Path.cwd()), outputs, timeout]
            print(json.dumps(request), file=self.process.stdin, flush=True)
            status = int(self.process.stdout.readline())
            texts = (Path(output).read_text("utf-8") for output in outputs)
            return subprocess.CompletedProcess(words, status, *texts)


def become_the_command(words, folder, outputs, timeout):
    signal.alarm(timeout)
    os.chdir(folder)
    for number, path in enumerate([os.devnull, *outputs]):
        with Path(path).open("wb" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = words
    try:
        import_module("kuwinda.cli").main()
    except SystemExit as done:  # skip the interpreter's teardown, which would copy all its memory
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(done.code or 0)


def serve():
    for name in *LIBRARIES, *(f"kuwinda.cli.{name}" for name in SUBCOMMANDS):
        import_module(name)
    gc.freeze()
    for request in sys.stdin:
        if not (child := os.fork()):
            become_the_command(*json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    serve()
