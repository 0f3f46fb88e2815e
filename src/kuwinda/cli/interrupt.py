"""Makes Ctrl-C and `kill` prompt even within one long call, where Python cannot heed them."""

import os
import signal
import sys
import threading
import time

from ..system.writing import FATAL_SIGNALS, discard_partial_files

GRACE = 0.5  # seconds for the usual handler to do the job
SHOW_CURSOR = b"\r\x1b[K\x1b[?25h"


def guard_ctrl_c() -> None:
    """Start a thread that ends the process if Python is slow to act on a fatal signal."""
    if os.name != "posix":
        return
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)  # written by the C handler, whatever Python is doing

    def watch() -> None:
        while (number := os.read(reader, 1)[0]) not in (signal.SIGINT, *FATAL_SIGNALS):
            pass
        time.sleep(GRACE)
        discard_partial_files()
        if sys.stderr.isatty():
            os.write(2, SHOW_CURSOR)
        os._exit(128 + number)

    threading.Thread(target=watch, daemon=True).start()
