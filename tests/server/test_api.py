import hashlib
import io
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readback import written
from running import refusal, run

import kuwinda
from kuwinda.books.options import BOOK
from kuwinda.formats import FORMATS
from kuwinda.grids import GRIDS
from kuwinda.page.query import MAZE

LINKS = Path(__file__).parents[1] / "golden" / "links.json"


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("suffix", FORMATS)
def test_every_suffix_gives_the_bytes_that_the_command_gives(client, suffix):
    run(f"make 30x20 --seed 7 --solution -o maze.{suffix}")
    response = client.get(f"/maze.{suffix}?width=30&height=20&seed=7&solution=true")
    assert response.content == Path(f"maze.{suffix}").read_bytes()
    assert "default-src" in response.headers["content-security-policy"]
    if suffix == "tmx":
        assert client.get("/maze-tiles.png").content == Path("maze-tiles.png").read_bytes()


def test_a_large_maze_comes_back_whole_from_its_own_process(client):
    response = client.get("/maze.svg?width=500&seed=1")
    assert response.content == written(kuwinda.from_id(response.headers["x-maze-id"]), "svg")


def test_a_mask_may_be_uploaded_or_be_in_the_link(client):
    expected = written(kuwinda.generate(mask=[[0, 1, 1], [1, 1, 0]], seed=1), "json")
    assert client.post("/maze.json?seed=1", content=b".##\n##.").content == expected
    assert client.get("/maze.json?seed=1&cells=3x2.1.4.1").content == expected
    laid = client.post("/page/mask", content=b".##\n##.").json()
    assert laid == {"cells": "3x2.1.4.1", "warning": None}


def test_an_upload_goes_in_the_link_without_its_bridges(client):
    laid = client.post("/page/mask", content=b"#.#").json()
    assert laid == {"cells": "3x1.0.1.1.1", "warning": None}


OUTLINED = [name for name, grid in GRIDS.items() if not grid.folds]  # a cube takes no mask


@pytest.mark.slow(keep=7)
@pytest.mark.parametrize("drawn_on", OUTLINED)
@pytest.mark.parametrize("laid_on", OUTLINED)
def test_the_cells_in_a_link_keep_their_look_on_any_grid(client, drawn_on, laid_on):
    def mask(**query):
        answer = client.get("/maze.json", params={"grid": laid_on, "seed": 1, **query})
        Path("maze.json").write_bytes(answer.content)
        return kuwinda.load("maze.json").mask

    name = "diamond" if drawn_on == "polar" else "heart"  # on rings, a heart would have margins
    cells = client.get(f"/page/mask?mask={name}&grid={drawn_on}&width=60").json()["cells"]
    direct = kuwinda.generate(25, grid=laid_on, mask=name, seed=1)
    size = {"width": 25} if laid_on == "polar" else {"width": 25, "height": direct.height}
    laid = mask(cells=cells, **size)
    # A Voronoi grid makes its cells to fit each outline, so only their number can be compared.
    gap = laid.sum() - direct.mask.sum() if laid_on == "voronoi" else (laid != direct.mask).sum()
    assert abs(gap) < 0.08 * direct.mask.sum()
    assert mask(cells=cells).sum() > 500


@pytest.mark.parametrize(("query", "expected"), json.loads(LINKS.read_text()).items())
def test_a_stored_link_still_gives_its_maze(client, query, expected):
    Path("maze.json").write_bytes(client.get(f"/maze.json?{query}").content)
    assert hashlib.sha256(kuwinda.load("maze.json").passages.tobytes()).hexdigest()[:16] == expected


def test_a_book_is_the_one_that_python_writes(client):
    kuwinda.book("book.pdf", count=3, seed=1, mask="none,star", answers="separate")
    archive = zipfile.ZipFile(
        io.BytesIO(client.get("/book.zip?count=3&seed=1&mask=none,star&answers=separate").content)
    )
    assert {name: archive.read(name) for name in archive.namelist()} == {
        name: Path(name).read_bytes() for name in ("book.pdf", "book-answers.pdf")
    }
    assert (
        "has 4 pages"
        in json.loads(client.get("/book.pdf?count=1&binding=true").headers["x-warnings"])[0]
    )


@pytest.mark.parametrize(
    ("path", "option"),
    [
        ("/maze.svg?width=0", "width"),
        ("/maze.svg?width=501", "width"),
        ("/maze.svg?width=999999999&mask=star", "width"),
        ("/maze.svg?seed=%3Cb%3E", "seed"),
        ("/maze.svg?start=99,99", "start"),
        ("/maze.svg?mask=secret.txt", "mask"),
        ("/maze.svg?mask_text=A&mask_font=secret.txt", "mask_font"),
        ("/maze.pdf?title=A&font=secret.txt", "font"),
        ("/maze.svg?cells=9999999x9999999.1", "cells"),
        ("/maze.svg?cells=polar5x2.0.a", "cells"),
        ("/maze.svg?cells=polar6x2.1.5.6&width=5", "mask"),
        ("/maze.png?cell_size=1000", "cell_size"),
        ("/maze.csv?width=500&corridor=64", "corridor"),
        ("/maze.tmx?grid=hex", "grid"),
        ("/book.pdf?mask=secret.txt", "mask"),
        ("/book.pdf?count=900", "count"),
        ("/maze.exe", "format"),
        ("/static/%2e%2e/app.py", None),
    ],
)
def test_bad_requests_get_a_4xx_that_names_the_option(client, path, option):
    response = client.get(path)
    assert response.status_code in (400, 404)
    assert response.json()["option"] == option
    assert response.json()["error"]


def test_a_book_is_measured_by_the_cells_that_it_has(client):
    assert client.get("/book.pdf?count=100&size=10x12..45x60&answers=none").status_code == 200
    refused = client.get("/book.pdf?count=300&size=10x12..45x60").json()["error"]
    cells = sum(round(10 + 35 * n / 299) * round(12 + 48 * n / 299) for n in range(300))
    assert f"this has {cells:,}" in refused


def test_a_wrong_method_is_told_the_right_ones(client):
    response = client.put("/maze.svg")
    assert response.status_code == 405
    assert set(response.headers["allow"].split(", ")) == {"GET", "HEAD", "POST"}


def test_a_bad_upload_is_refused(client):
    assert (
        "neither a picture nor a text mask"
        in client.post("/maze.svg", content=b"hello").json()["error"]
    )
    assert client.post("/maze.svg", content=iter([b"#" * 10**6] * 31)).status_code == 413


ODD = st.sampled_from(
    [
        "0",
        "1",
        "2",
        "-1",
        "1e9",
        "nan",
        "true",
        "0.01",
        "1,1",
        "polar",
        "star",
        "\0",
        "٣",
        "9" * 5000,
        "..",
        "2x2",
        "red",
    ]
) | st.text(max_size=4)


def check_answer(client, path, good, odd):
    """The good request is served, so a refusal must be the odd values' doing, and say so."""
    assert client.get(path, params=good).status_code == 200
    response = client.get(path, params={**good, **odd})
    if response.status_code != 200:
        assert response.status_code == 400
        assert odd
        assert response.json()["option"] in {*MAZE, *BOOK}


@settings(max_examples=3 * settings.default.max_examples)
@given(
    st.sampled_from([*(f"/maze.{s}" for s in FORMATS), "/page/view", "/page/board", "/page/steps"]),
    st.dictionaries(st.sampled_from(list(MAZE)), ODD, max_size=2),
)
def test_an_odd_value_is_served_or_refused_by_name(client, path, odd):
    check_answer(client, path, {"width": 4}, odd)


@given(st.dictionaries(st.sampled_from(list(BOOK)), ODD, max_size=2))
def test_an_odd_value_for_a_book_is_served_or_refused_by_name(client, odd):
    check_answer(client, "/book.pdf", {"count": 1, "size": 4}, odd)


def test_fifty_clients_each_get_their_own_maze(client):
    with ThreadPoolExecutor(50) as pool:
        answers = list(
            pool.map(
                lambda seed: client.get(f"/maze.pdf?title=A{seed}&seed={seed}").content, range(50)
            )
        )
    assert answers == [
        written(kuwinda.generate(20, seed=seed), "pdf", title=f"A{seed}") for seed in range(50)
    ]


def test_a_port_in_use_is_named(address):
    port = address.rpartition(":")[2]
    assert f"port {port} is in use" in refusal(f"serve --no-browser --port {port}")


def test_each_language_has_every_string_with_the_same_blanks(client):
    english, swahili = (client.get(f"/static/strings/{code}.json").json() for code in ("en", "sw"))
    assert {k: set(re.findall("{.*?}", v)) for k, v in english.items()} == {
        k: set(re.findall("{.*?}", v)) for k, v in swahili.items()
    }
    assert "model-translated" in swahili["translation"]
