"""What only the hosted page has to do. `pytest --hosted` runs these."""

import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import ezdxf
import numpy as np
import paging
import pytest
from browsing import MAZE, PLAIN, downloaded, open_all, oval_picture, pick, settled, shows
from hosting import SHARED_TESTS, SUB_PATH, TOOLS, build, hosting
from PIL import Image
from playwright.sync_api import expect
from readback import written
from running import wait_until

import kuwinda
from kuwinda.page.starts import STARTS

TESTS = Path(__file__).parents[1]
STORED = "navigator.serviceWorker.controller !== null"
SLOW = "300"  # a square of this side takes minutes at level 5


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


def bundles(host):
    return set(re.findall(r"/python/(\S+)\.bin", " ".join(host.asked)))


def version(page):
    return re.search(r"v-\w+", page.locator("script[type=module]").get_attribute("src"))[0]


def set_seed(page, seed):
    page.get_by_label("Seed", exact=True).fill(str(seed))


@pytest.mark.parametrize(("locale", "width"), [("en", 1200), ("sw", 360)])
def test_a_maze_and_its_controls_need_no_python(visit, host, locale, width):
    host.missing.append("/python/")
    page = visit(f"{host.address}/", locale=locale, viewport={"width": width, "height": 800})
    assert kuwinda.from_id(page.locator("#stage").get_attribute("data-id")).width in (20, 24)
    page.locator("#starts").evaluate("starts => starts.scrollIntoView()")
    expect(page.locator("#starts img[src]")).to_have_count(len(STARTS))


def test_what_is_done_while_python_loads_is_kept(visit, host):
    page, held = visit(f"{host.address}/index.html"), []
    page.route("**/core.bin", lambda route: held.append(route))
    page.reload()
    expect(page.locator("#progress")).to_contain_text("Getting ready")
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#progress-bar")).to_have_attribute("value", re.compile(r"0\.\d+"))
    set_seed(page, 99)
    page.get_by_label("Solution", exact=True).click()
    wait_until(lambda: page.evaluate("true") and held)
    held[0].continue_()
    shows(page, kuwinda.generate(24, 18, seed=99).with_ends())
    expect(page.locator("#progress")).to_be_hidden()


def test_files_match_the_librarys_and_their_code_comes_when_it_is_wanted(visit, host):
    page = visit(f"{host.address}/?{PLAIN}&solution=true&dpi=200")
    open_all(page)
    assert downloaded(page, "[data-format=svg]") == written(MAZE, "svg", solution=True)
    ours = Image.open(io.BytesIO(downloaded(page, "[data-format=png]"))).convert("L")
    theirs = Image.open(io.BytesIO(written(MAZE, "png", solution=True, dpi=200))).convert("L")
    assert np.abs(np.subtract(ours.size, theirs.size)).max() <= 1
    assert np.abs(np.asarray(ours.resize(theirs.size), int) - theirs).mean() < 8
    assert not bundles(host) & {"pdf", "dxf", "DejaVuSans-Bold"}
    assert len(paging.pages(downloaded(page, "[data-format=pdf]"))) == 1
    assert bundles(host) & {"pdf", "dxf"} == {"pdf"}
    assert len(ezdxf.read(io.StringIO(downloaded(page, "[data-format=dxf]").decode())).modelspace())
    for button in page.locator("#downloads button").all():
        assert downloaded(page, f"[data-format={button.get_attribute('data-format')}]")
    expect(page.locator("[data-format=stl]")).to_have_count(0)
    expect(page.locator("#about")).to_contain_text("kuwinda serve")
    page.locator("#option-dpi").fill("-5")
    page.click("[data-format=png]")
    expect(page.locator("#download-note")).to_contain_text("-5")


def test_own_icons_and_mazes_are_read_and_a_photo_is_refused(visit):
    page = visit(PLAIN)
    page.click("#look summary")
    page.locator(".picker:has(#option-start_icon) [type=file]").set_input_files(oval_picture())
    expect(page.locator(".picture image")).to_have_count(1)
    page.click("[data-mode=solve]")
    page.locator("#maze-file").set_input_files("oval.png")
    expect(page.locator("#solve-note")).to_contain_text("install Kuwinda")
    expect(page.locator("#status")).to_contain_text("Drop a maze here")
    Path("maze.txt").write_bytes(written(kuwinda.generate(5, 4, seed=1).with_ends(), "txt"))
    page.locator("#maze-file").set_input_files("maze.txt")
    expect(page.locator("#status")).to_contain_text("20 cells")
    expect(page.locator(".picture .solution")).to_have_count(1)


def test_abandoned_work_holds_up_nothing_and_too_much_is_refused(visit):
    page = visit(f"width={SLOW}&height=3&seed=7&level=5")
    height = page.locator("#option-height")
    for slow in "300", "301", "302":  # more than there are workers
        height.fill(slow)
        height.dispatch_event("change")
        expect(page.get_by_text("Working…")).to_be_visible()
    height.fill("4")
    shows(page, kuwinda.generate(int(SLOW), 4, seed=7, level=5))
    height.fill("400")
    expect(page.locator("#error-height")).to_contain_text("100,000 cells")


def test_a_book_shows_how_far_it_has_come(visit):
    page = visit(PLAIN)
    page.click("#paper > summary")
    page.locator("#option-book-count").fill("60")
    page.click("#get-book")
    working = page.locator("#progress:has([data-text='hosted.working']:visible) progress")
    expect(working).to_have_attribute("value", re.compile(r"0\.\d+"))


def test_small_mazes_start_no_worker_but_the_spare(visit):
    page = visit(PLAIN)
    started = []
    page.on("worker", lambda worker: started.append(worker))
    for pause in range(450, 950, 100):  # each sheet is abandoned at another stage
        page.wait_for_timeout(pause)
        page.click("#new")
        settled(page)
    assert len(started) <= 1


def test_a_failed_download_is_explained_and_tried_again(visit, host):
    host.missing.append("core.bin")
    page = visit(f"{host.address}/")
    set_seed(page, 98)
    expect(page.locator("#notices")).to_contain_text("could not be downloaded")
    page.locator("#language").select_option("sw")
    expect(page.locator("#notices")).to_contain_text("haikuweza kupakuliwa")
    host.missing[:] = ["pdf.bin"]
    page.locator("#language").select_option("en")
    shows(page, kuwinda.generate(24, 18, seed=98))
    page.click("[data-format=pdf]")
    expect(page.locator("#notices")).to_contain_text("could not be downloaded")
    host.missing.clear()
    assert downloaded(page, "[data-format=pdf]").startswith(b"%PDF")


@pytest.mark.parametrize(
    ("script", "missing", "notice"),
    [
        ("delete window.DecompressionStream", [], "too old"),
        ("", ["state.js"], "could not be downloaded"),
        ("", ["/answers/"], "could not be downloaded"),
    ],
)
def test_a_page_that_cannot_start_says_why(browser, host, script, missing, notice):
    host.missing += missing
    with browser.new_page() as page:
        page.add_init_script(script)
        page.goto(f"{host.address}/")
        expect(page.locator(".stopped:visible [lang=en]")).to_contain_text(notice)
        expect(page.locator(".stopped:visible [lang=sw]")).to_be_visible()


def test_it_works_offline_after_one_visit_and_asks_no_other_host(visit, site):
    asked = []
    with hosting(site) as host:
        page = visit(f"{host.address}/", service_workers="allow")
        page.context.on("request", lambda request: asked.append(request.url))
        wait_until(lambda: page.evaluate(STORED))
        paths = " ".join(host.asked)
        assert paths.index("core.bin") < paths.index("service-worker.js")
        assert all(path.startswith(SUB_PATH) for path in host.asked)
        devtools = page.context.new_cdp_session(page)
        assert not devtools.send("Page.getAppManifest")["errors"]
    page.goto(f"{host.address}/?{PLAIN}&mask=duck&title=Offline")
    shows(page, kuwinda.generate(7, 6, seed=7, mask="duck"))
    assert "Offline" in paging.text(*paging.pages(downloaded(page, "[data-format=pdf]")))
    page.click("#look summary")
    pick(page, "style", "rounded")
    expect(page.locator("#option-style img[src]").first).to_be_visible()
    assert asked
    assert not [url for url in asked if not url.startswith((host.address, "blob:", "data:"))]


def test_a_new_version_replaces_the_old_one_whole_or_not_at_all(visit, site):
    folder = Path(shutil.copytree(site, "site")).resolve()
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => (installing.onstatechange = done));
      return installing.state;
    }"""
    with hosting(folder) as host:
        page = visit(f"{host.address}/", service_workers="allow")
        wait_until(lambda: page.evaluate(STORED))
        old = version(page)
        republish = (
            "import sys; from build_site import *; folder = Path(sys.argv[1]);"
            "publish(folder, read_folder(folder / sys.argv[2]) | {'static/news.txt': b'new'})"
        )
        subprocess.run([sys.executable, "-c", republish, folder, old], cwd=TOOLS, check=True)
        (new,) = (path.name for path in folder.glob("v-*"))
        assert new != old

        host.missing.append("dxf.bin")
        assert page.evaluate(update) == "redundant"
        host.missing.clear()
        assert page.evaluate(update) == "installed"
        page.goto(f"{host.address}/?{PLAIN}")
        shows(page, MAZE)
        assert version(page) == old

    def visit_again():
        page.goto("about:blank")
        page.wait_for_timeout(500)
        page.goto(f"{host.address}/?{PLAIN}")
        return version(page) == new

    wait_until(visit_again)
    shows(page, MAZE)
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [new]


def test_stored_ids_links_and_vectors_give_the_same_mazes(visit):
    stored = [
        TESTS / "seed-vectors.jsonl",
        *TESTS.glob("golden/*.json*"),
        TESTS / "support/same_mazes.py",
    ]
    files = {path.relative_to(TESTS).as_posix(): path.read_text("utf-8") for path in stored}
    page = visit()
    script = """async ([folder, files]) => {
      const load = (name) => import(`./${folder}/static/hosted/${name}.js`);
      const { bundle, startingParts } = await load("bundles");
      const names = ["text", "pictures", "DejaVuSans-Bold", "NotoEmoji-Bold"];
      const zips = await Promise.all(names.map((name) => bundle(name)));
      const { pyodide, install } = await (await load("python")).startPython(await startingParts());
      for (const [index, name] of names.entries()) await install(name, zips[index]);
      for (const name of ["golden", "support"]) pyodide.FS.mkdirTree(`/tests/${name}`);
      for (const name in files) pyodide.FS.writeFile(`/tests/${name}`, files[name]);
      pyodide.pyimport("sys").path.append("/tests/support");
      const bits = 8 * pyodide.runPython("import numpy; numpy.intp().itemsize");
      return [bits, pyodide.pyimport("same_mazes").mismatches("/tests").toJs()];
    }"""
    assert page.evaluate(script, [version(page), files]) == [32, []]


def test_the_build_repeats_and_carries_its_icons_and_licences(site):
    assert (build("again") / "index.html").read_text() == (site / "index.html").read_text()
    for icon in json.loads((site / "manifest.json").read_text())["icons"]:
        assert "{}x{}".format(*Image.open(site / icon["src"]).size) == icon["sizes"]
    (licences,) = site.glob("v-*/static/licences.txt")
    titles = " ".join(re.findall(r"^={79}\n(.+)\n={79}$", licences.read_text("utf-8-sig"), re.M))
    pinned = re.findall(r"^(\w+) = \{", (TOOLS / "pins.toml").read_text(), re.M)
    assert [
        name
        for name in [*pinned, "python", "noto", "mimalloc", "hacl", "hiwire"]
        if name not in titles.lower()
    ] == []


def test_the_build_leaves_a_folder_of_other_files_alone():
    Path("index.html").write_text("mine")
    done = subprocess.run([sys.executable, TOOLS / "build_site.py", "."], capture_output=True)
    assert b"name a new or empty folder" in done.stderr
    assert Path("index.html").read_text() == "mine"


def test_each_shared_test_exists():
    source = "".join(path.read_text("utf-8") for path in TESTS.glob("page/*.py"))
    assert [name for name in SHARED_TESTS if f"def {name}(" not in source] == []
