"""The web page in a real Chromium, and the server under load."""

import re
import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

import httpx
import psutil
from measuring import KUWINDA, heading, row
from playwright.sync_api import sync_playwright

CHROMIUMS = "chromium", "chromium-headless-shell"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# Ends two frames after the new picture is in the page, by when the first has been drawn.
CLICK = """() => new Promise((done) => {
  const stage = document.getElementById("stage"), began = performance.now();
  const stop = () => done(performance.now() - began);
  const later = () => requestAnimationFrame(() => requestAnimationFrame(stop));
  const watcher = new MutationObserver(() => (watcher.disconnect(), later()));
  watcher.observe(stage, { attributeFilter: ["data-id"] });
  document.getElementById("new").click();
})"""
FRAMES = """() => new Promise((done) => {
  let frames = 0;
  const began = performance.now();
  const count = (now) =>
    now - began < 2000 ? (frames++, requestAnimationFrame(count)) : done(frames / 2);
  requestAnimationFrame(count);
})"""


def web() -> None:
    heading("Web page")
    with subprocess.Popen(
        [*KUWINDA, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=next(filter(None, map(shutil.which, CHROMIUMS))), args=QUIET
                )
                _in_the_browser(browser.new_page(), address)
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                _under_load(client, psutil.Process(server.pid))
        finally:
            server.terminate()


def _in_the_browser(page: Any, address: str) -> None:
    def visit(query: str) -> None:
        page.goto(f"{address}?{query}")
        page.wait_for_selector("#stage:not([aria-busy]) .picture", state="attached")

    for side in 50, 500:
        visit(f"width={side}")
        times = []
        for _ in range(9):
            page.wait_for_timeout(700)
            times.append(page.evaluate(CLICK))
        row(f"Click to picture, {side}x{side}", median(times), unit="ms")
    visit("width=100")
    idle = page.evaluate(FRAMES)
    for speed in "25", "100":
        visit("width=100&mode=watch")
        page.locator("#speed").fill(speed)
        rate = page.evaluate(FRAMES)
        row(
            f"Frame rate of a 100x100 animation at speed {speed}, against an idle page",
            rate / idle,
            f"{rate:.0f} a second",
        )


def _under_load(client: httpx.Client, server: psutil.Process) -> None:
    def fetch(number: int) -> int:
        side = 300 if number % 50 == 0 else 50
        return client.get(
            f"/maze.{('svg', 'png')[number % 2]}?width={side}&solution=true"
        ).status_code

    errors, memory = 0, []
    with ThreadPoolExecutor(50) as pool:
        for _ in range(4):
            errors += sum(status != 200 for status in pool.map(fetch, range(1000)))
            memory.append(sum(part.memory_info().rss for part in [server, *server.children()]))
    row("Errors in 4,000 requests from fifty clients at once", errors, unit="")
    row(
        "Server memory after 4,000 against after 2,000",
        memory[3] / memory[1],
        f"{memory[3] / 1e6:.0f} MB",
    )

    large = threading.Thread(target=client.get, args=["/maze.dxf?width=500"])
    large.start()
    times = []
    while large.is_alive():
        began = time.perf_counter()
        fetch(2)
        times.append(time.perf_counter() - began)
    row("A 50x50 request while a 500x500 DXF is made", 1000 * median(times), unit="ms")
