"""The docs, as they are published beside the hosted page."""

import inspect
import re
from html import unescape

import pytest
from playwright.sync_api import expect
from running import wait_until

import kuwinda
import kuwinda.datasets
from kuwinda.books.options import BOOK
from kuwinda.recipes.options import LOOK, RECIPE

pytest.importorskip("mkdocs", reason="the docs need the `docs` extra")


@pytest.fixture
def reference(site):
    return (site / "docs" / "reference.html").read_text("utf-8")


def test_the_reference_has_every_public_name_and_member(reference):
    maze = kuwinda.generate(8, seed=7)
    activity = maze.activity(trail="cat")
    returned = map(type, (maze.stats(), maze.check("up"), activity, activity.items[0]))
    public = {kind.__name__: kind for kind in returned}
    for module in kuwinda, kuwinda.datasets:
        public |= {name: getattr(module, name) for name in module.__all__}
    names = [*public, "MazeEnv.step", "MazeVectorEnv.step"]
    for name, kind in public.items():
        if inspect.isclass(kind):
            members = [*vars(kind), *inspect.get_annotations(kind)]
            names += [f"{name}.{member}" for member in members if member[0] != "_"]
    assert [name for name in names if not re.search(rf'id="[\w.]+\.{name}"', reference)] == []
    assert "Cells with one passage." in reference  # a field's comment


@pytest.mark.parametrize(
    ("name", "table"), [("generate", RECIPE), ("Maze.save", LOOK), ("book", BOOK)]
)
def test_the_reference_explains_every_option(reference, name, table):
    entry = reference.partition(f'id="kuwinda.{name}"')[2].partition('<div class="doc doc-object')[
        0
    ]
    rows = dict(re.findall(r"<td><code>(\w+)=.*</td>\n<td>(.*)</td>", entry))
    for option in table.values():
        assert option.help.replace("`", "") in unescape(re.sub("<.*?>", "", rows[option.name]))


def test_the_docs_are_searched_past_the_service_worker_and_ask_no_other_host(visit, address):
    page, asked = visit(f"{address}/", service_workers="allow"), []
    page.click("#store")
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{address}/docs/")
    page.get_by_role("textbox", name="Search").press_sequentially("with_ends")
    page.locator(".md-search-result__link[href$='#kuwinda.Maze.with_ends']:visible").click()
    expect(page.locator("h1")).to_contain_text("API reference")
    page.goto(f"{address}/docs/books.html")
    page.locator("article a[href$='source/examples.html']").first.click()
    page.get_by_role("link", name="small-explorers.toml").click()
    expect(page.locator("article pre")).to_contain_text("Mazes for Small Explorers")
    assert asked
    assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []
    stored = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
    assert "/docs/" not in page.evaluate(
        f"{stored}.then((all) => all.map((one) => one.url).join())"
    )
