"""Running the command as a user does."""

import json
import os
import shutil
import subprocess
import sys
import time
from functools import cache
from itertools import cycle

import pytest
from preloaded import Preloaded

COMMAND = [sys.executable, "-m", "kuwinda"]
TIMEOUT = 120


def environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


USUAL_ENVIRONMENT = environment()


@cache
def preloaded():
    """Two take turns, so that a command that is run twice hashes its strings in two ways."""
    return cycle([Preloaded(), Preloaded()])


def run(arguments, status=0, **options):
    """Run the command. Any of `subprocess.run`'s options makes it start a new interpreter."""
    words = arguments.split() if isinstance(arguments, str) else arguments
    if options or sys.platform != "linux" or environment() != USUAL_ENVIRONMENT:
        done = subprocess.run(
            [*COMMAND, *words], capture_output=True, encoding="utf-8", timeout=TIMEOUT, **options
        )
    else:
        done = next(preloaded()).run(words, TIMEOUT)
    assert done.returncode == status, done.stderr
    return done


def refusal(arguments, **options):
    """The one line that bad input must get."""
    done = run(arguments, status=2, **options)
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    assert line.startswith("kuwinda: ")
    return line


def node(script):
    """Run a JavaScript module, and read what it prints as JSON."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("KUWINDA_NEEDS_BROWSER") else pytest.skip)("no Node.js")
    command = ["node", "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script, encoding="utf-8"))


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
