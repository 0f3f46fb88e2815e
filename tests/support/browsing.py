"""Using the page as a person does, and reading what it shows."""

import io
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import readback
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from readback import centre
from running import wait_until

import kuwinda

PLAIN = "width=7&height=6&seed=7"
MAZE = kuwinda.generate(7, 6, seed=7)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
ARROWS = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}


def oval_picture():
    image = Image.new("L", (300, 200), 255)
    ImageDraw.Draw(image).ellipse((10, 10, 290, 190), fill=0)
    image.save("oval.png")
    return "oval.png"


def shows(page, maze):
    expect(page.locator("#stage:not([aria-busy])")).to_have_attribute("data-id", maze.id)


def settled(page):
    """Wait until the page has done all that it was asked, and has drawn it."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    expect(page.locator("#stage")).not_to_have_attribute("aria-busy", "true")


def counts_cells(page, maze):
    """For a maze that has no ID."""
    status = page.locator("body:has(#stage:not([aria-busy])) #status")
    expect(status).to_contain_text(f"{maze.mask.sum():,} cells")


@contextmanager
def held_back(page, pattern):
    """Gives a list that, after the block, has the first request to match. It waits to go on."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    yield held
    wait_until(lambda: page.evaluate("true") and held)  # Playwright listens only during a call


def link(page):
    """Asked of the page itself, because `page.url` hears of a change a moment late."""
    return page.evaluate("location.href")


def on_screen(page, point):
    script = "(g, [x, y]) => new DOMPoint(x, y).matrixTransform(g.getScreenCTM()).toJSON()"
    at = page.locator(".overlay g").evaluate(script, list(map(float, point)))
    return at["x"], at["y"]


def player(page, maze):
    at = [float(page.locator(".player").get_attribute(name)) for name in ("cx", "cy")]
    return min(
        map(tuple, maze.cells().tolist()), key=lambda cell: abs(centre(maze, *cell) - at).sum()
    )


def next_cell(page, maze):
    return tuple(maze.solve(player(page, maze), maze.finish)[1])


def play_with_arrows(page, maze):
    for _ in range(300):
        if (here := player(page, maze)) == maze.finish:
            break
        way = centre(maze, *next_cell(page, maze)) - centre(maze, *here)
        page.keyboard.press(max(ARROWS, key=lambda key: round(way @ ARROWS[key], 2)))
    expect(page.locator("#status.won")).to_contain_text(f"Shortest path: {len(maze.solve()) - 1}.")


def animated_passages(page, maze):
    # This leaves what was animated.
    page.locator("#stage").evaluate("stage => stage.classList.add('unfinished')")
    origin, unit = np.array(on_screen(page, (0, 0))), on_screen(page, (1, 0))[0]
    is_wall = readback.picture_probe(
        Image.open(io.BytesIO(page.screenshot())), origin, unit - origin[0], readback.black
    )
    return readback.open_pairs(maze, is_wall)


def downloaded(page, selector):
    expect(page.locator(selector)).not_to_have_attribute("aria-busy", "true")
    with page.expect_download() as waiting:
        page.click(selector)
    return Path(waiting.value.path()).read_bytes()


def pick(page, name, value):
    page.locator(f"#option-{name} [value='{value}']").check()


def picked(page, name):
    return page.locator(f"#option-{name} :checked")


def retype(page, name, text):
    """Clear a box and type, letting each character take effect."""
    box = page.locator(f"#option-{name}")
    box.click()
    box.press("Control+a")
    for key in "Backspace", *text:
        box.press(key)
        box.dispatch_event("change")  # which ends the pause that typing is given
        settled(page)


def open_section(page, name):
    """Open "More", and a section in it."""
    for section in "more", name:
        if page.get_attribute(f"#{section}", "open") is None:
            page.click(f"#{section} > summary")


def fill_form(page, name, form, **parts):
    """Choose one of an option's forms, and fill in its boxes and menus."""
    page.select_option(f"#form-{name}", form)
    for part, text in parts.items():
        control = page.locator(f"#option-{name}-{form}-{part}")
        is_menu = control.evaluate("control => control.tagName == 'SELECT'")
        (control.select_option if is_menu else control.fill)(str(text))


def choose_kind(page, name):
    page.click(f"[data-kind-name={name}]")
    settled(page)


def open_all(page):
    page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")


def touch(page, *fingers):
    """Each finger's way across the screen, with the same number of points."""
    device = page.context.new_cdp_session(page)

    def send(kind, points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        # Two frames, or the browser may merge this move with the next.
        page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")

    first, *rest = zip(*fingers, strict=True)
    for count in range(len(first)):
        send("touchStart", first[: count + 1])
    for points in rest:
        send("touchMove", points)
    send("touchEnd", [])


def stage_picture(page):
    return np.asarray(Image.open(io.BytesIO(page.locator("#stage").screenshot())).convert("RGB"))
