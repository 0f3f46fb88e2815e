"""Packs the Python that the hosted page runs into bundles, which it downloads as it needs them."""

import gzip
import hashlib
import io
import json
import re
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from pinned import CACHE, TOOLS, Files, keep, npm_package, run, unzipped, wheel

SOURCE = TOOLS.parent / "src" / "kuwinda"

# The wheels of each bundle. "core" has Kuwinda too, and each font is a bundle of its own.
WHEELS = {
    "core": ["filetype", "lazy_loader", "numpy", "pypng", "webcolors"],
    "text": ["fonttools", "uharfbuzz"],
    "encodings": ["chardet"],
    "excel": ["et_xmlfile", "openpyxl"],
    "pdf": ["reportlab"],
    "dxf": ["ezdxf", "pyparsing", "typing_extensions"],
}
# Our own data that only some requests need. Each folder is a bundle too.
DATA = {"pictures": "kuwinda/masks/art/data/", "words": "kuwinda/puzzles/practice/words/"}
SCENES = "kuwinda/drawing/scenes/"
# What the page can never reach.
UNUSED = re.compile(
    r"""
      \.(pyx|pxd|c|h|a|pc|ini|typed)$ | \.dist-info/ | \.data/ | /tests/ | _tests?\.[^/]*so$
    | ^(?!kuwinda/).*\.pyi$  # ours lists the public names
    | ^numpy/(f2py|fft|polynomial|testing|_pyinstaller|random|_core/include)/
    | ^(_pyrepl|wsgiref|xmlrpc|sqlite3)/ | ^(doctest|pdb|pydoc|imaplib|mailbox|smtplib)\.py
    | ^fontTools/(feaLib|voltLib|mtiLib|designspaceLib|ufoLib|subset|merge|varLib/instancer)/
    | ^reportlab/(fonts|graphics)/ | ^ezdxf/(addons|resources)/
    | ^kuwinda/(cli|server|env|web/(?!game/)\w+)/ | ^kuwinda/.*\.(so|pyd|pyc|ttf)$
    """,
    re.VERBOSE,
)


def read_folder(folder: Path) -> Files:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def zipped(files: Files) -> bytes:
    """Zip files with no dates and no compression. Gzip does better on the whole than on each."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        folders = {f"{up}/" for name in files for up in map(Path.as_posix, Path(name).parents[:-1])}
        for name in sorted({*files, *folders}):
            archive.writestr(zipfile.ZipInfo(name), files.get(name, b""))
    return packed.getvalue()


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def digest(files: Files) -> str:
    return hashlib.sha256(zipped(files)).hexdigest()


@cache
def pyodide() -> Files:
    return npm_package("pyodide")


def in_pyodide(job: str, given: Files) -> Files:
    """Run a script of `jobs/` on some files, and return those that it writes. They are cached."""
    files = {
        "job.py": (TOOLS / "jobs" / f"{job}.py").read_bytes(),
        "run.mjs": (TOOLS / "in_pyodide.mjs").read_bytes(),
        **{f"pyodide/{name}": data for name, data in pyodide().items()},
        **{f"in/{name}": data for name, data in given.items()},
    }
    key = digest(files)
    if not (CACHE / key).exists():
        with tempfile.TemporaryDirectory() as name:
            write_folder(folder := Path(name), files)
            (folder / "out").mkdir()
            run("node", "run.mjs", folder=folder)
            keep(key, zipped(read_folder(folder / "out")))
    return unzipped((CACHE / key).read_bytes())


def _shipped(files: Files) -> Files:
    """Leave out what is unused, and put bytecode in the place of source."""
    used = {name: data for name, data in files.items() if not UNUSED.search(name)}
    sources = {name: used.pop(name) for name in list(used) if name.endswith(".py")}
    return used | in_pyodide("compile", sources)


def standard_library() -> Files:
    return _shipped(unzipped(pyodide()["python_stdlib.zip"]))


def _take_scenes(core: Files) -> dict[str, Files]:
    """Move each scene's pictures to a bundle, with a copy of the file whose opening asks for it."""
    packed = {}
    for scene, pictures in json.loads(in_pyodide("scenes", core)["scenes.json"]).items():
        names = f"{SCENES}data/{scene}.toml", *(f"{SCENES}art/{each}.json" for each in pictures)
        packed[f"scene-{scene}"] = {name: core[name] for name in names}
    for name in {name for files in packed.values() for name in files if name.endswith(".json")}:
        del core[name]
    return packed


def bundles() -> dict[str, Files]:
    packed = {
        bundle: _shipped({path: data for name in names for path, data in wheel(name).items()})
        for bundle, names in WHEELS.items()
    }
    packed["core"] |= _shipped({f"kuwinda/{n}": data for n, data in read_folder(SOURCE).items()})
    packed |= _take_scenes(packed["core"])
    for bundle, folder in DATA.items():
        names = [name for name in packed["core"] if name.startswith(folder)]
        packed[bundle] = {name: packed["core"].pop(name) for name in names}
    for font in sorted(SOURCE.glob("fonts/*.ttf")):
        packed[font.stem] = {f"kuwinda/fonts/{font.name}": font.read_bytes()}
    return packed


def contents(files: Files) -> list[str]:
    """Name a bundle's packages, fonts and pictures as Python would ask for them."""
    ours = {name for name in files if name.startswith("kuwinda/")}
    packages = {re.split("[/.]", name)[0] for name in files.keys() - ours}
    # Scenes share pictures, so a picture could not tell which bundle is wanted.
    ours = {name for name in ours if not name.startswith(f"{SCENES}art/")}
    return sorted(packages | {Path(name).name for name in ours})
