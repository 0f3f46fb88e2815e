"""The hosted page on a slow or broken connection, offline, and when a new version comes."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import paging
import pytest
from browsing import PLAIN, downloaded, shows
from hosting import SUB_PATH, TOOLS, hosting
from playwright.sync_api import expect
from running import wait_until

import kuwinda

HEX = f"{PLAIN}&grid=hex"  # a maze that needs Python
HEX_MAZE = kuwinda.generate(7, 6, seed=7, grid="hex")
SAVING_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
EMPTY_CACHE = "caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))"


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture
def page(browser):
    """A blank page, for visits that may show no maze. An error in its scripts fails the test."""
    errors = []
    with browser.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


def version(page):
    return re.search(r"v-\w+", page.locator("script[type=module]").get_attribute("src"))[0]


def is_stored(page):
    expect(page.locator("#offline")).to_contain_text("ready to use offline", timeout=60_000)
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))


def stored_files(page):
    script = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    return page.evaluate(script)


def megabytes_with_half_the_core(host):
    """How much of Python has come by then, and its whole size."""
    sizes = {path.stem: path.stat().st_size / 1e6 for path in host.folder.glob("v-*/python/*")}
    total = sum(sizes[name] for name in ("worker", "wasm", "stdlib", "core"))
    return f"{total - sizes['core'] / 2:.1f}", f"{total:.1f}"


def publish_another_version(folder):
    (old,) = folder.glob("v-*")
    script = (
        "import sys; from build_site import *; old = Path(sys.argv[1]);"
        "publish(old.parent, read_folder(old) | {'static/news.txt': b'new'})"
    )
    subprocess.run([sys.executable, "-c", script, old], cwd=TOOLS, check=True)
    (new,) = folder.glob("v-*")
    assert new != old
    return new.name


def test_a_link_that_needs_python_counts_megabytes_and_keeps_what_is_done_meanwhile(page, host):
    host.stalled.append("core.bin")
    page.goto(f"{host.address}/?{HEX}")
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#progress")).to_contain_text("one-time download")
    counted = "{} of {} MB".format(*megabytes_with_half_the_core(host))
    expect(page.locator("#progress-size")).to_have_text(counted)
    page.get_by_label("Solution", exact=True).click()
    host.stalled.clear()
    shows(page, HEX_MAZE.with_ends())
    expect(page.locator("#progress")).to_be_hidden()


@pytest.mark.parametrize("can_resume", [True, False])
def test_retry_fetches_the_rest_of_a_broken_download(page, host, can_resume):
    host.broken.append("core.bin")
    host.stalled.append("core.bin")  # until the page has read the first half
    host.can_resume = can_resume
    page.goto(f"{host.address}/?{HEX}&lang=sw")
    expect(page.locator("#progress-size")).to_contain_text(megabytes_with_half_the_core(host)[0])
    host.stalled.clear()
    expect(page.locator("#progress")).to_contain_text("Upakuaji umeshindwa")
    host.broken.clear()
    page.get_by_role("button", name="Jaribu tena").click()
    shows(page, HEX_MAZE)
    assert any("core.bin" in path for path in host.resumed) == can_resume


def test_a_stalled_download_says_so_and_retry_finishes_it(page, host):
    host.stalled.append("wasm.bin")
    page.clock.install()
    page.goto(f"{host.address}/?{HEX}")

    def has_stalled():
        page.clock.fast_forward(25_000)
        return "stalled" in page.locator("#progress").inner_text()

    wait_until(has_stalled)
    host.stalled.clear()
    page.click("#retry")
    shows(page, HEX_MAZE)


def test_a_file_waits_for_its_code_and_the_maze_can_change_meanwhile(visit, host):
    host.missing.append("pdf.bin")
    page = visit(f"{host.address}/?{HEX}")
    page.click("[data-format=pdf]")
    expect(page.locator("#progress")).to_contain_text("The download failed")
    page.get_by_label("Solution", exact=True).click()
    shows(page, HEX_MAZE.with_ends())
    expect(page.locator("#retry")).to_be_visible()
    host.missing.clear()
    with page.expect_download() as waiting:
        page.evaluate("dispatchEvent(new Event('online'))")
    assert Path(waiting.value.path()).read_bytes().startswith(b"%PDF")


def test_an_old_browser_is_told_so(page, host):
    page.add_init_script("delete window.DecompressionStream")
    page.goto(f"{host.address}/")
    expect(page.locator(".stopped:visible [lang=en]")).to_contain_text("too old")
    expect(page.locator(".stopped:visible [lang=sw]")).to_be_visible()


def test_a_page_whose_script_is_missing_offers_to_retry(page, host):
    host.missing.append("page.js")
    page.goto(f"{host.address}/")
    expect(page.locator(".stopped:visible")).to_contain_text("could not be downloaded")
    host.missing.clear()
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#stage .picture")).to_be_visible()


def test_a_page_whose_script_is_slow_says_so_and_still_starts(page, host):
    host.stalled.append("page.js")
    page.clock.install()
    page.goto(f"{host.address}/", wait_until="commit")
    expect(page.locator("#progress")).to_contain_text("Getting ready")
    page.wait_for_selector("script[type=module]", state="attached")
    page.clock.fast_forward(25_000)
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    host.stalled.clear()
    expect(page.locator("#stage .picture")).to_be_visible()


def test_it_works_offline_once_python_has_run_and_asks_no_other_host(visit, site):
    asked = []
    with hosting(site) as host:
        page = visit(f"{host.address}/?{HEX}", service_workers="allow")
        page.context.on("request", lambda request: asked.append(request.url))
        is_stored(page)
        expect(page.locator("#notices")).to_contain_text("ready to use offline")
        paths = " ".join(host.asked)
        assert paths.index("core.bin") < paths.index("service-worker.js")
        assert all(path.startswith(SUB_PATH) for path in host.asked)
        devtools = page.context.new_cdp_session(page)
        assert not devtools.send("Page.getAppManifest")["errors"]
    page.goto(f"{host.address}/?{PLAIN}&mask=duck&title=Offline")
    shows(page, kuwinda.generate(7, 6, seed=7, mask="duck"))
    assert "Offline" in paging.text(*paging.pages(downloaded(page, "[data-format=pdf]")))
    expect(page.locator("img[data-thumbnail][src]").first).to_be_visible()
    expect(page.locator("#notices")).not_to_contain_text("offline")
    assert asked
    assert not [url for url in asked if not url.startswith((host.address, "blob:", "data:"))]


def test_saving_data_it_stores_the_site_only_when_asked_and_can_try_again(page, host):
    page.add_init_script(SAVING_DATA)
    page.goto(f"{host.address}/?{HEX}")
    shows(page, HEX_MAZE)
    page.wait_for_function("document.querySelector('#progress').hidden")
    expect(page.locator("#store")).to_have_text(re.compile(r"Keep for use offline \(\d+\.\d MB\)"))
    assert not [path for path in host.asked if "service-worker" in path]
    host.broken.append("dxf.bin")
    page.click("#store")
    expect(page.locator("#offline")).to_contain_text("did not finish")
    host.broken.clear()
    page.click("#store")
    is_stored(page)


def test_an_emptied_cache_is_filled_again(page, host):
    page.goto(f"{host.address}/")
    page.click("#store")
    is_stored(page)
    count = stored_files(page)
    for notice_it in page.reload, lambda: page.evaluate("dispatchEvent(new Event('online'))"):
        page.evaluate(EMPTY_CACHE)
        notice_it()
        wait_until(lambda: stored_files(page) == count)
        is_stored(page)


def test_a_new_version_is_offered_only_when_whole_and_a_click_takes_it(page, site):
    folder = Path(shutil.copytree(site, "site")).resolve()
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => (installing.onstatechange = done));
      return installing.state;
    }"""
    with hosting(folder) as host:
        page.goto(f"{host.address}/?{HEX}")
        is_stored(page)
        old, new = version(page), publish_another_version(folder)
        host.missing.append("dxf.bin")
        assert page.evaluate(update) == "redundant"
        expect(page.locator("#update")).to_have_count(0)
        host.missing.clear()
        assert page.evaluate(update) == "installed"
        expect(page.locator("#notices")).to_contain_text("A new version is ready")
    page.reload()
    shows(page, HEX_MAZE)
    assert version(page) == old
    with page.expect_navigation():
        page.get_by_role("button", name="Update now").click()
    shows(page, HEX_MAZE)
    assert version(page) == new
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [new]
    expect(page.locator("#update")).to_have_count(0)


def test_a_tab_whose_version_has_left_the_host_is_offered_the_new_one(visit, site):
    folder = Path(shutil.copytree(site, "site")).resolve()
    with hosting(folder) as host:
        page = visit(f"{host.address}/")
        new = publish_another_version(folder)
        page.click("[data-format=pdf]")
        with page.expect_navigation():
            page.get_by_role("button", name="Update now").click()
        expect(page.locator("#stage .picture")).to_be_visible()
        assert version(page) == new
