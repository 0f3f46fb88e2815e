"""The hosted page on a plain file server, in a real Chromium."""

import gzip
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from measuring import Seconds, heading, race, row
from page import CHROMIUMS, CLICK, QUIET
from playwright.sync_api import sync_playwright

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
# The files that had been asked for when the first picture was put on the stage.
FIRST_PICTURE = """new MutationObserver(() => (window.firstPicture ??= performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-id"] })"""
BEFORE_IT = """performance.getEntriesByType("resource")
  .filter(({ startTime }) => startTime < firstPicture).map(({ name }) => name)"""


def hosted() -> None:
    from bundling import pyodide, write_folder, zipped
    from hosting import SUB_PATH, build, hosting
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

        def compressed(addresses: list[str]) -> int:
            paths = {address.partition(f"{SUB_PATH}/")[2] or "index.html" for address in addresses}
            return sum(len(gzip.compress((folder / path).read_bytes())) for path in paths)

        with hosting(folder) as host, serving(folder) as server:
            with browser.new_page(service_workers="block") as page:
                page.add_init_script(FIRST_PICTURE)
                _until_new_maze(page, host.address)
                first, all_told = (
                    compressed(["", *page.evaluate(BEFORE_IT)]),
                    compressed(host.asked),
                )
            row("Compressed bytes before the first picture", first / 1e3, unit="KB")
            row('Compressed bytes before "New maze" works', all_told / 1e6, unit="MB")

            def first_visit(until: Any) -> Seconds:
                with browser.new_page() as page:
                    began = time.perf_counter()
                    until(page, host.address)
                    return Seconds(time.perf_counter() - began)

            rivals = {"ours": _until_new_maze, "bare": _until_numpy}
            best = race({key: lambda u=until: first_visit(u) for key, until in rivals.items()}, 3)
            row(
                "Time to that, against bare Pyodide importing NumPy",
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


def _until_new_maze(page: Any, address: str) -> None:
    page.goto(f"{address}/")
    page.wait_for_selector(SHOWN, state="attached")
    page.evaluate(CLICK)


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
