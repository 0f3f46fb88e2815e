"""A short pass in Firefox and WebKit, as Debian builds them: make, play and download.

Playwright drives only its own builds of these, so each is spoken to in its own protocol.
"""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
import pytest
from readback import written
from running import wait_until

import kuwinda

KEYS = {"U": "\ue013", "R": "\ue014", "D": "\ue015", "L": "\ue012"}
FIREFOX_SETTINGS = {
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "network.dns.disabled": True,  # it has no business with any other host
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def connect(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), 60)


@contextmanager
def running(*command, port, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            found = []
            wait_until(lambda: found.append(connect(port)) or found[-1])
            with found[-1] as connection:
                yield connection
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    """By Marionette, whose messages are JSON after its length and a colon."""
    port, numbers = free_port(), count()
    settings = {**FIREFOX_SETTINGS, "marionette.port": port, "browser.download.dir": str(folder)}
    (folder / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    )
    command = "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder
    with running(*command, port=port) as connection, connection.makefile("rb") as replies:

        def receive():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

        def send(name, **values):
            message = json.dumps([0, next(numbers), f"WebDriver:{name}", values]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert not error
            return result and result.get("value")

        receive()
        send("NewSession")
        yield send


@contextmanager
def webkit(folder):
    """By WebDriver over HTTP, on a screen of its own."""
    paths = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}
    port = free_port()
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        try:
            with (
                running("WebKitWebDriver", f"--port={port}", port=port, env=os.environ | settings),
                httpx.Client(
                    base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False
                ) as driver,
            ):
                session = driver.post("/session", json={"capabilities": {}}).json()["value"]
                route = f"/session/{session['sessionId']}"
                try:
                    yield (
                        lambda name, **values: (
                            driver.post(f"{route}/{paths[name]}", json=values)
                            .raise_for_status()
                            .json()["value"]
                        )
                    )
                finally:
                    driver.delete(route)
        finally:
            screen.terminate()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("program", "drive"), [("firefox-esr", firefox), ("WebKitWebDriver", webkit)]
)
def test_make_play_and_download(address, tmp_path, program, drive):
    if not shutil.which(program):
        stop = pytest.fail if os.environ.get("KUWINDA_NEEDS_BROWSER") else pytest.skip
        stop(f"this test needs {program} on the PATH")
    maze = kuwinda.generate(7, 6, seed=42).with_ends()
    with drive(tmp_path) as send:

        def script(code):
            return send(
                "ExecuteScript",
                script=f"const $ = (s) => document.querySelector(s); {code}",
                args=[],
            )

        def press(*keys):
            strokes = [
                {"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")
            ]
            send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

        send("Navigate", url=f"{address}/?width=7&height=6&seed=7")
        wait_until(lambda: script("return $('#stage').dataset.id") == "7x6-7")
        script("$('#option-seed').focus(); $('#option-seed').select()")
        press("4", "2")
        wait_until(lambda: script("return $('#stage').dataset.id") == "7x6-42")
        script("$('[data-mode=play]').click()")
        wait_until(lambda: script("return $('#status').textContent") == "Moves: 0")
        while (status := script("return $('#status').textContent")).startswith("Moves"):
            press(KEYS[maze.moves()[int(status.split()[1])]])
        assert status.startswith("Perfect!")
        script("$('[data-format=svg]').click()")
        wanted = written(maze, "svg")
        wait_until(lambda: any(path.read_bytes() == wanted for path in tmp_path.rglob("maze.svg")))
