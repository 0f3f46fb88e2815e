"""Fixtures: a real server, and a real browser to visit it with.

`pytest --hosted` runs only the tests of the hosted page, and `address` is then that page's.
"""

import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from hosting import build, hosting
from running import COMMAND

# The first has no window to build for each test, which halves its cost.
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


@contextmanager
def serving(folder, **environment):
    command = [*COMMAND, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGTERM)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the hosted page's files."""
    return build(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def address(request, tmp_path_factory):
    """A real server, in a folder that has a mask file which it must never read."""
    if request.config.option.hosted:
        with hosting(request.getfixturevalue("site")) as host:
            yield host.address
        return
    folder = tmp_path_factory.mktemp("server")
    (folder / "secret.txt").write_text("###")
    with serving(folder) as found:
        yield found


@pytest.fixture(scope="session")
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = os.environ.get("KUWINDA_CHROMIUM"), *CHROMIUMS
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not path:
        stop = pytest.fail if os.environ.get("KUWINDA_NEEDS_BROWSER") else pytest.skip
        stop("browser tests need Chromium on the PATH, or named by KUWINDA_CHROMIUM")
    expect.set_options(timeout=30_000)  # for a busy machine; speed is the benchmarks' matter
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, address):
    """Opens a page. An error in its scripts, or a breach of its policy, fails the test."""
    contexts, errors = [], []

    def open_page(where="", **options):
        usual = {"viewport": {"width": 1200, "height": 800}, "service_workers": "block"}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "console",
            lambda note: "Content Security Policy" in note.text and errors.append(note.text),
        )
        page.goto(where if "://" in where else f"{address}/?{where}")
        page.wait_for_selector("#stage:not([aria-busy]) .picture", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
