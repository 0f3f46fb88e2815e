"""The hosted page on a plain file server, in a real Chromium."""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from measuring import KUWINDA, Seconds, heading, process, race, row
from page import CHROMIUMS, CLICK, QUIET
from playwright.sync_api import sync_playwright
from portraits import photo_file

from kuwinda.recipes.logic import LOGICS

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests" / "support"), str(ROOT / "tools")]

SHOWN = "#stage:not([aria-busy]) .picture"
BARE_PAGE = b"""<script type="module">
new Worker("worker.js", { type: "module" }).onmessage = () => (document.title = "ready");
</script>"""
BARE_WORKER = b"""import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "zip");
pyodide.runPython("import numpy");
postMessage(null);"""
PLAIN = "width=30&height=20&seed=7&solution=true"
NEEDS_PYTHON = f"{PLAIN}&grid=hex"
CHOOSING = 5000  # the milliseconds that a user takes to find a photo
SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 1e5}


def hosted() -> None:
    from bundling import pyodide, write_folder, zipped
    from hosting import build, hosting
    from pinned import wheel
    from serving import serving

    heading("Hosted page")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = build(name)
        bare = {"index.html": BARE_PAGE, "worker.js": BARE_WORKER}
        write_folder(folder / "bare", pyodide() | bare | {"numpy.zip": zipped(wheel("numpy"))})
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, CHROMIUMS))), args=QUIET
        )

        with hosting(folder) as host, serving(folder) as server:
            plain, plain_bytes = _open_on_a_slow_line(browser, host, PLAIN)
            other, other_bytes = _open_on_a_slow_line(browser, host, NEEDS_PYTHON)
            row("Compressed bytes for a link to a plain maze", plain_bytes / 1e3, unit="KB")
            row("Compressed bytes for a link to a hex maze", other_bytes / 1e6, unit="MB")
            row(
                "The plain link on a slow line, against the hex one",
                plain / other,
                f"{plain:.1f} s against {other:.0f} s",
            )

            def first_visit(until: Any) -> Seconds:
                with browser.new_page() as page:
                    began = time.perf_counter()
                    until(page, host.address)
                    return Seconds(time.perf_counter() - began)

            rivals = {"ours": _until_python_maze, "bare": _until_numpy}
            best = race({key: lambda u=until: first_visit(u) for key, until in rivals.items()}, 3)
            row(
                "The hex link, against bare Pyodide importing NumPy",
                best["ours"] / best["bare"],
                f"{best['ours']:.1f} s",
            )
            ours, served = (_click_time(browser, address) for address in (host.address, server))
            row('"New maze" at 30x20, against `kuwinda serve`', ours / served, f"{ours:.0f} ms")
            duck = _click_time(browser, host.address, "width=24&picture=duck&style=organic")
            row("An organic picture maze of 300 cells, against that", duck / ours, f"{duck:.0f} ms")
            five, six = (
                _click_time(browser, host.address, f"width=30&height=40&level={level}", clicks=3)
                for level in (5, 6)
            )
            row("Level 6 at 30x40, against level 5", six / five, f"{six:.0f} ms")
            slowest = max(
                _click_time(browser, host.address, f"logic={logic}&level=5", clicks=3)
                for logic in LOGICS
            )
            row(
                "The slowest logic maze at level 5, against that",
                slowest / six,
                f"{slowest:.0f} ms",
            )
            _photo(browser, host.address, folder / "photo.pdf")


def _photo(browser: Any, address: str, sheet: Path) -> None:
    photo = photo_file()

    def on_the_page() -> Seconds:
        with browser.new_page() as page:
            page.goto(f"{address}/")
            page.click("[data-kind-name=photo]")
            page.wait_for_timeout(CHOOSING)
            began = time.perf_counter()
            page.set_input_files("#photo-file", photo)
            page.wait_for_selector("#status:has-text('from afar')")
            with page.expect_download():
                page.click("[data-format=pdf]")
            return Seconds(time.perf_counter() - began)

    command = process(*KUWINDA, "make", "--photo", photo, "-o", sheet)
    best = race({"page": on_the_page, "command": command}, 3)
    row(
        "A visit's first photo, to its PDF, against the command",
        best["page"] / best["command"],
        f"{best['page']:.1f} s",
    )


def _open_on_a_slow_line(browser: Any, host: Any, query: str) -> tuple[float, int]:
    """Return the seconds until a first visit shows its maze, and the bytes that it asks for."""
    host.asked.clear()
    with browser.new_page(service_workers="block") as page:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_LINE)
        began = time.perf_counter()
        page.goto(f"{host.address}/?{query}", wait_until="commit")
        page.wait_for_selector(SHOWN, state="attached", timeout=300_000)
        seconds = time.perf_counter() - began
        page.wait_for_load_state("networkidle")
    return seconds, host.compressed_bytes()


def _until_python_maze(page: Any, address: str) -> None:
    page.goto(f"{address}/?{NEEDS_PYTHON}")
    page.wait_for_selector(SHOWN, state="attached")


def _until_numpy(page: Any, address: str) -> None:
    page.goto(f"{address}/bare/")
    page.wait_for_function("document.title === 'ready'")


def _click_time(
    browser: Any, address: str, query: str = "width=30&height=20", clicks: int = 15
) -> float:
    with browser.new_page() as page:
        page.goto(f"{address}/?{query}")
        page.wait_for_selector(SHOWN, state="attached")
        times = []
        for _ in range(clicks):
            page.wait_for_timeout(700)
            times.append(page.evaluate(CLICK))
        return median(times)
