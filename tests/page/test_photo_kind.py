"""Photos on the page: chosen, cropped and handed over, and kept out of links and storage."""

import io
import json
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from browsing import PLAIN, choose_kind, downloaded, link, settled
from PIL import Image
from playwright.sync_api import expect

import kuwinda
from kuwinda.page import books, handlers, sizing

KEPT = "JSON.stringify([location.href, history.state, {...localStorage}, {...sessionStorage}])"


def phone_photo():
    """A JPEG that is stored on its side. Upright, it is tall and its top is dark."""
    stored = Image.fromarray(np.tile(np.linspace(0, 255, 400).astype(np.uint8), (300, 1)))
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Secret Author"})
    stored.save(file := io.BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


def give(page, data, name="me.jpg"):
    page.set_input_files("#photo-file", {"name": name, "mimeType": "image/jpeg", "buffer": data})


def saved_maze(page):
    page.locator("#more, #take").evaluate_all("all => all.forEach(one => one.open = true)")
    Path("maze.json").write_bytes(downloaded(page, "[data-format=json]"))
    return json.loads(Path("maze.json").read_text()), kuwinda.load("maze.json")


@pytest.mark.slow
def test_a_photo_is_chosen_cropped_and_handed_over(visit):
    page = visit(f"{PLAIN}&page=a5")
    choose_kind(page, "photo")
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    give(page, phone_photo())
    expect(page.locator("#status")).to_contain_text("from afar", timeout=60_000)
    expect(page.locator("[data-mode=watch]")).to_be_disabled()
    stored, whole = saved_maze(page)
    assert whole.height > whole.width and "photo" in stored
    pdf = downloaded(page, "[data-format=pdf]")
    assert pdf.startswith(b"%PDF") and b"Secret" not in pdf
    assert downloaded(page, "[data-format=png]").startswith(b"\x89PNG")

    before = link(page)
    for _ in range(25):
        page.press("#crop .bottom.right", "ArrowUp")
    page.wait_for_function("before => location.href !== before", arg=before)
    _, cropped = saved_maze(page)
    assert cropped.width > cropped.height
    page.click("[data-mode=play]")
    expect(page.locator("#stage .player").first).to_be_attached(timeout=60_000)
    assert max(map(len, addresses)) < 300 and len(page.evaluate(KEPT)) < 2000
    page.reload()
    expect(page.locator("#invitation")).to_be_visible()


@pytest.mark.slow
def test_a_photo_is_invited_and_other_files_are_refused(visit):
    page = visit(PLAIN)
    choose_kind(page, "photo")
    expect(page.locator("#invitation")).to_be_visible()
    page.click("[data-format=pdf]")
    expect(page.locator("#notices")).to_contain_text("Choose a photo first")
    give(page, b"shopping list", "list.jpg")
    expect(page.locator("#upload-note")).to_contain_text("“list.jpg” is not a picture")
    Image.new("1", (8000, 7000)).save(huge := io.BytesIO(), "PNG")
    give(page, huge.getvalue())
    expect(page.locator("#upload-note")).to_contain_text("52 megapixels")
    choose_kind(page, "plain")
    settled(page)
    expect(page.locator("#invitation")).to_be_hidden()


@pytest.mark.parametrize("handler", [handlers.view, sizing.fit, books.preview])
def test_a_request_cannot_name_a_photos_file(handler):
    Path("me.jpg").write_bytes(phone_photo())
    with pytest.raises(kuwinda.KuwindaError, match="photo"):
        handler(handlers.Request([("photo", "me.jpg")]))


def test_a_new_look_does_not_carve_a_photo_again():
    def layout(look):
        pairs = parse_qsl(f"photo=own&width=12&seed=1&{look}")
        return handlers.requested_maze(handlers.Request(pairs, upload=phone_photo()), 1)[0]

    assert layout("solution=true") is layout("wall_color=navy")


def test_a_photo_keeps_its_black_ink_on_a_dark_page():
    request = handlers.Request(parse_qsl("photo=own&width=12"), upload=phone_photo())
    assert json.loads(handlers.view(request).body)["frame"]["colors"]["wall_color"] == "#000000"
