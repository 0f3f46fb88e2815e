"""Running the command as a user does."""

import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "kuwinda"]


def run(arguments, status=0, **options):
    words = arguments.split() if isinstance(arguments, str) else arguments
    done = subprocess.run(
        [*COMMAND, *words], capture_output=True, encoding="utf-8", timeout=120, **options
    )
    assert done.returncode == status, done.stderr
    return done


def refusal(arguments, **options):
    """The one line that bad input must get."""
    done = run(arguments, status=2, **options)
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    assert line.startswith("kuwinda: ")
    return line


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def within_memory(code, megabytes):
    """Run Python that may add only so much to its address space. Linux only."""
    setup = (
        "import resource, psutil, kuwinda.generation, PIL.ImageDraw\n"
        f"most = psutil.Process().memory_info().vms + {megabytes} * 2**20\n"
        "resource.setrlimit(resource.RLIMIT_AS, (most, most))\n"
    )
    done = subprocess.run([sys.executable, "-c", setup + code], capture_output=True, text=True)
    return done.stdout + done.stderr
