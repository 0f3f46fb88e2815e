"""What only the hosted page has to do. `pytest --hosted` runs these."""

import gzip
import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlencode

import ezdxf
import numpy as np
import paging
import pytest
from browsing import (
    MAZE,
    PLAIN,
    downloaded,
    link,
    open_all,
    open_section,
    oval_picture,
    retype,
    settled,
    shows,
)
from hosting import SHARED_TESTS, TOOLS, build, hosting
from PIL import Image
from playwright.sync_api import expect
from readback import written

import kuwinda
from kuwinda.page.kinds import KINDS
from kuwinda.recipes.logic import LOGICS

TESTS = Path(__file__).parents[1]
SLOW = "300"  # a square of this side takes minutes at level 5
GO_TO = "link => (history.pushState(null, '', link), dispatchEvent(new PopStateEvent('popstate')))"
COMPARING_SHELL = """
import numpy, same_mazes

class Shell:
    def __init__(self, absent): pass
    def answer(self, *request):
        return [8 * numpy.intp().itemsize, same_mazes.mismatches("/site/tests")]
"""


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


def bundles(host):
    return set(re.findall(r"/python/(\S+)\.bin", " ".join(host.asked)))


@pytest.mark.parametrize(("locale", "width"), [("en", 1200), ("sw", 360)])
def test_a_plain_maze_and_its_controls_take_under_200_kb(visit, host, locale, width):
    viewport = {"width": width, "height": 800}
    page = visit(f"{host.address}/", locale=locale, viewport=viewport, service_workers="allow")
    first = page.locator("#stage").get_attribute("data-id")
    page.click("#new")
    expect(page.locator("#stage")).not_to_have_attribute("data-id", first)
    for name, text in ("width", "31"), ("height", "12"), ("seed", "99"):
        retype(page, name, text)
    maze = kuwinda.generate(31, 12, seed=99)
    shows(page, maze)
    page.click("#option-ends")
    shows(page, maze.with_ends())
    page.click("#option-solution")
    expect(page.locator(".picture .solution")).to_have_count(1)
    page.goto(link(page))
    shows(page, maze.with_ends())
    page.click("button[data-mode=play]")
    expect(page.locator(".player")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert not bundles(host)
    assert host.compressed_bytes() < 200_000


def test_the_starting_points_have_their_pictures_without_python(visit, host):
    page = visit(f"{host.address}/")
    page.locator("#kinds").evaluate("starts => starts.scrollIntoView()")
    expect(page.locator("#kinds img[src]")).to_have_count(len(KINDS))
    assert not bundles(host)


def test_a_scenes_art_comes_when_it_is_wanted_and_its_maze_is_the_librarys(visit, host):
    page = visit(f"{host.address}/?scene=sea&level=4&seed=3")
    shows(page, kuwinda.generate(scene="sea", level=4, seed=3))
    assert {name for name in bundles(host) if name.startswith("scene-")} == {"scene-sea"}


def test_each_kind_of_maze_is_the_librarys(visit, host):
    page = visit(f"{host.address}/?{PLAIN}")
    size = {"width": 8, "height": 8}
    for options in (
        *({"logic": rule, "level": 5} for rule in LOGICS),
        *({"grid": grid, **size} for grid in ("octagon", "cairo", "voronoi")),
        *({"algorithm": name, **size} for name in ("aldous-broder", "growing-tree")),
        {"grid": "cube", "width": 3},
        {"floors": 2, **size},
        {"locks": 2, **size},
        {"labyrinth": True, **size},
        {"symmetry": "mirror", **size},
    ):
        # As Back does, which keeps the Python that has started.
        page.evaluate(GO_TO, f"?{urlencode({**options, 'seed': 3})}")
        shows(page, kuwinda.generate(seed=3, **options))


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
    open_section(page, "look")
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


def test_a_link_with_an_icon_opens_and_the_host_sees_a_short_address(visit, host):
    Image.effect_noise((60, 60), 64).save("noise.png")
    page = visit(f"{host.address}/?{PLAIN}")
    page.locator(".picker:has(#option-start_icon) [type=file]").set_input_files("noise.png")
    expect(page.locator(".picture image")).to_have_count(1)
    assert len(link(page)) > 8000
    expect(visit(link(page)).locator(".picture image")).to_have_count(1)
    assert max(map(len, host.asked)) < 200


def test_abandoned_work_holds_up_nothing_and_too_much_is_refused(visit):
    page = visit(f"width={SLOW}&height=3&seed=7&level=5")
    height = page.locator("#option-height")
    for slow in "300", "301", "302":  # more than there are workers
        height.fill(slow)
        height.dispatch_event("change")
        expect(page.get_by_text("Working…").filter(visible=True)).to_be_visible()
    height.fill("4")
    shows(page, kuwinda.generate(int(SLOW), 4, seed=7, level=5))
    height.fill("400")
    expect(page.locator("#error-height")).to_contain_text("100,000 cells")


def test_the_script_uses_nothing_that_safari_16_4_lacks(site):
    """esbuild rewrites newer syntax, and tsc refuses newer JavaScript, but not newer web APIs."""
    (script,) = site.glob("v-*/static/page/page.js")
    newer = r"AbortSignal\.any|URL\.(?:canParse|parse)|\w+Popover|checkVisibility|\w+IdleCallback"
    assert re.findall(newer, script.read_text("utf-8")) == []


def test_small_mazes_start_no_worker_but_the_spare(visit):
    page = visit(f"{PLAIN}&grid=hex")
    started = []
    page.on("worker", lambda worker: started.append(worker))
    for pause in range(450, 950, 100):  # each sheet is abandoned at another stage
        page.wait_for_timeout(pause)
        page.click("#new")
        settled(page)
    assert len(started) <= 1


def test_stored_ids_links_and_vectors_give_the_same_mazes(visit, site):
    """A worker starts with a shell of the test's own, which compares the mazes."""
    (python,) = site.glob("v-*/python")
    core = io.BytesIO()
    with zipfile.ZipFile(core, "w") as archive:
        for name in "core", "text", "pictures", "DejaVuSans-Bold", "NotoEmoji-Bold":
            with zipfile.ZipFile(gzip.open(python / f"{name}.bin")) as part:
                for path in set(part.namelist()) - set(archive.namelist()):
                    archive.writestr(path, part.read(path))
        for path in TESTS / "seed-vectors.jsonl", *TESTS.glob("golden/*.json*"):
            archive.write(path, "tests" / path.relative_to(TESTS))
        archive.write(TESTS / "support/same_mazes.py", "same_mazes.py")
        archive.writestr("kuwinda/page/shell.py", COMPARING_SHELL)
    page = visit()
    page.route("**/core.bin", lambda route: route.fulfill(body=gzip.compress(core.getvalue(), 1)))
    script = """async (folder) => {
      const [script, wasm, stdlib, core] = await Promise.all(
        ["worker", "wasm", "stdlib", "core"].map(async (name) => {
          const { body } = await fetch(`${folder}/${name}.bin`);
          return new Response(body.pipeThrough(new DecompressionStream("gzip"))).blob();
        }),
      );
      const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      const worker = new Worker(address, { type: "module" });
      const call = (message) => new Promise((done) => {
        worker.onmessage = ({ data }) => done(data);
        worker.postMessage(message);
      });
      const module = await WebAssembly.compile(await wasm.arrayBuffer());
      await call({ start: { module, stdlib, core } });
      return call({ answer: {} });
    }"""
    assert page.evaluate(script, python.relative_to(site).as_posix()) == {"result": [32, []]}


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
