"""The page's handlers in a Python like a browser's: no Pillow, SciPy, Shapely, resvg or threads."""

import io
import json
import pickle
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from same_mazes import mismatches

from kuwinda.drawing.bitmaps import Bitmap
from kuwinda.errors import KuwindaError
from kuwinda.page.handlers import Request

BLOCKED = ["PIL", "scipy", "shapely", "resvg_py", "pypdfium2", "manifold3d", "trimesh"]
ANSWER = """
import pickle, pkgutil, sys, threading
from kuwinda.errors import KuwindaError
from kuwinda.page.handlers import Request
from kuwinda.system import progress, threads

blocked, requests = pickle.load(sys.stdin.buffer)
sys.modules.update(dict.fromkeys(blocked))
threading.Thread, threads.count_cores = None, lambda: 1
answers = {}
for name, (handler, options, *rest) in requests.items():
    told = []
    progress.listener.set(lambda task: told.append((task.label, task.done, task.total)))
    try:
        handle = pkgutil.resolve_name("kuwinda.page." + handler)
        body = handle(Request([*options.items()], *rest)).body
    except KuwindaError as error:
        body = str(error)
    answers[name] = {"body": body, "told": told, "modules": {*sys.modules} - {*blocked}}
pickle.dump(answers, sys.stdout.buffer)
"""

PICTURE = Image.new("RGBA", (160, 120))
ImageDraw.Draw(PICTURE).ellipse((10, 10, 150, 110), "red")
PAM = b"P7\nWIDTH 160\nHEIGHT 120\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
PAM += PICTURE.tobytes()
ICON = Bitmap(np.asarray(PICTURE)).address()
MAZE = {"seed": "7", "width": "12"}
BOOK = {"seed": "7", "count": "3", "level": "1..2", "cover": "true", "start_icon": ICON}

SAME = {
    "plain": ("handlers:view", MAZE),
    "colours": ("handlers:view", MAZE | {"wall_color": "navy", "background": "hsl(20 50% 90%)"}),
    "emoji": ("handlers:view", MAZE | {"mask": "cat", "start_icon": "mouse"}),
    "word": ("handlers:view", {"seed": "7", "mask_text": "Ali"}),
    "icon": ("handlers:view", MAZE | {"start_icon": ICON}),
    "upload": ("handlers:mask", MAZE, "svg", PAM),
    "board": ("handlers:board", MAZE),
    "steps": ("handlers:steps", MAZE),
    "search": ("handlers:search", MAZE | {"solver": "astar"}),
    "tileset": ("handlers:tileset", {}),
    "fit": ("sizing:fit", {"mask_text": "Amani"}),
    "thumbnail": ("thumbnails:thumbnail", {"name": "shape-cat"}),
    "sheet": ("sheets:sheet", MAZE),
    "sheet.pdf": ("sheets:sheet_pdf", MAZE | {"start_icon": ICON}),
    "preview": ("books:preview", BOOK),
    "book": ("books:printable", BOOK | {"answers": "separate"}),
    "table": ("solving:solved", {}, "svg", b"1,0,1,1,1\n1,0,0,0,1\n1,1,1,0,1"),
    **{
        suffix: ("handlers:file", MAZE, suffix)
        for suffix in ("svg", "pdf", "html", "txt", "json", "csv", "npy", "dxf", "tmx", "tmj")
    },
}
REFUSED = {
    "photo": ("solving:solved", {}, "svg", PAM),
    "svg upload": ("solving:solved", {}, "svg", b"<svg/>"),
    "pdf upload": ("solving:rendered", {}, "svg", b"%PDF-1.4"),
    "png": ("handlers:file", MAZE, "png"),
    "outlines": ("handlers:file", MAZE | {"wall_width": "2"}, "dxf"),
}
OTHERS = {
    "options": ("controls:options", {}),
    "short upload": ("handlers:mask", MAZE, "svg", PAM[:-1]),
    "short icon": ("handlers:view", MAZE | {"start_icon": ICON[:102]}),
}


@pytest.fixture(scope="module")
def lean():
    asked = pickle.dumps((BLOCKED, SAME | REFUSED | OTHERS))
    return pickle.loads(subprocess.check_output([sys.executable, "-c", ANSWER], input=asked))


def answer(handler, options, *rest):
    return resolve_name(f"kuwinda.page.{handler}")(Request([*options.items()], *rest)).body


def test_handlers_answer_the_same_without_the_heavy_packages(lean):
    assert [name for name in SAME if lean[name]["body"] != answer(*SAME[name])] == []


def test_what_cannot_work_is_refused_and_not_offered(lean):
    assert all("does not work in a browser" in lean[name]["body"] for name in REFUSED)
    assert lean["svg upload"]["body"].startswith("solving an SVG or a PDF")
    assert "cannot be opened as a picture" in lean["short upload"]["body"]
    assert "damaged picture" in lean["short icon"]["body"]
    options = json.loads(lean["options"]["body"])
    assert not options["photos"]
    assert [name for name, row in options["formats"].items() if not row["ready"]] == ["stl", "glb"]
    assert options["formats"]["dxf"]["options"] == ["cell_size", "style", "outline"]


def test_a_plain_maze_imports_nothing_heavy(lean):
    heavy = {"fontTools", "uharfbuzz", "reportlab", "ezdxf", "numpy.ma", "zipfile", "tomllib"}
    assert not heavy & lean["plain"]["modules"]


def test_a_book_tells_its_progress_without_a_thread(lean):
    told = [(done, total) for label, done, total in lean["book"]["told"] if "book" in label]
    assert len(told) > 9 and told[-1][0] == told[-1][1]


def test_an_icon_is_drawn_in_a_pdf_with_its_transparency(lean):
    page = pypdfium2.PdfDocument(lean["sheet.pdf"]["body"])[0]
    red = (np.asarray(page.render().to_pil().convert("RGB")) == (255, 0, 0)).all(axis=2)
    assert red.sum() / (red.any(0).sum() * red.any(1).sum()) == pytest.approx(np.pi / 4, abs=0.06)


def test_bare_pixels_give_the_cells_that_their_png_gives():
    PICTURE.save(file := io.BytesIO(), "PNG")
    assert answer(*SAME["upload"]) == answer("handlers:mask", MAZE, "svg", file.getvalue())
    with pytest.raises(KuwindaError, match="cannot be opened"):
        answer(*OTHERS["short upload"])


def test_the_check_for_a_browser_finds_a_changed_maze_and_no_other():
    tests = Path(__file__).parents[1]
    Path("golden").mkdir()
    for name in "golden/links.json", "golden/vectors.jsonl", "seed-vectors.jsonl":
        Path(name).write_bytes((tests / name).read_bytes())
    known = json.loads((tests / "golden/ids.json").read_text())["23x17-7"]
    Path("golden/ids.json").write_text(json.dumps({"23x17-7": known, "23x17-8": known}))
    (wrong,) = mismatches(".")
    assert "23x17-8" in wrong
