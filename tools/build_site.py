"""Writes the web page as static files for any plain host: `python tools/build_site.py FOLDER`.

It needs pip, and Node.js with npm. With Kuwinda's `docs` extra installed, it also writes the docs
as a site, in FOLDER/docs. docs/development.md explains the parts.
"""

import argparse
import base64
import hashlib
import html
import json
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import bundling
from bundling import SOURCE, gzipped, read_folder, zipped
from esbuild import WEB, bundle, site_module
from pinned import PINS, TOOLS, Files, wheel

HOSTED = WEB / "hosted"
AT_THE_TOP = "manifest.json", "icon-192.png", "icon-512.png"  # installed apps keep these addresses
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' {script}; style-src {style}; "
    "worker-src 'self' blob:; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="{policy}">
  <meta name="referrer" content="no-referrer">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
"""
PROGRESS = """\
<div id="progress">
  <img src="static/page/icon.svg" alt="" width="56" height="56">
  <p id="progress-text" role="status">{loading}</p>
  <progress id="progress-bar" aria-labelledby="progress-text"></progress>
  <span id="progress-size"></span>
  <button id="retry" class="primary" data-text="hosted.retry" hidden></button>
</div>
"""
ABOUT = """\
<p id="offline" class="hint" hidden>
  <span id="offline-text"></span> <button id="store" hidden></button>
</p>
<p id="about" class="hint">
  <span data-text="hosted.private"></span> <span data-text="hosted.more"></span>
  <a href="static/licences.txt" data-text="hosted.licences"></a>
</p>
"""
LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E)")
STYLESHEET = re.compile(r' *<link rel="stylesheet" href="static/(.+?)">\n')
SCRIPT = '<script type="module" src="static/page/page.js"></script>'


def languages() -> dict[str, bytes]:
    paths = sorted(SOURCE.glob("languages/*.json"))
    return {path.stem: path.read_bytes() for path in paths if "-" not in path.stem}


def licences() -> bytes:
    ours = [TOOLS.parent / "LICENSE", *sorted(SOURCE.glob("fonts/*.txt"))]
    texts = {"Kuwinda": ours[0].read_bytes(), **{path.stem: path.read_bytes() for path in ours[1:]}}
    texts["Fluent Emoji"] = (SOURCE / "masks" / "art" / "data" / "LICENSE.txt").read_bytes()
    texts["Noto Emoji, in scenes"] = (SOURCE / "drawing/scenes/art/LICENSE.txt").read_bytes()
    texts["Word lists"] = (SOURCE / "puzzles" / "practice" / "words" / "LICENSE.txt").read_bytes()
    texts |= {path.stem: path.read_bytes() for path in sorted(TOOLS.glob("licences/*.txt"))}
    for name in PINS["pip"]:
        texts |= {path: text for path, text in wheel(name).items() if LICENCE.search(path)}
    rule = "=" * 79
    parts = (f"{rule}\n{title}\n{rule}\n\n".encode() + text for title, text in texts.items())
    return "\ufeff".encode() + b"\n\n".join(parts)  # the mark tells a browser that this is UTF-8


def worker_script(absent: dict[str, str]) -> bytes:
    """Join the worker with Pyodide's scripts, so that they are downloaded as any bundle is."""
    pyodide = bundling.pyodide()
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    added = site_module(ABSENT=absent, LOCK=lock) | {
        "hosted/pyodide.js": pyodide["pyodide.mjs"],
        "hosted/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
    }
    # Pyodide is minified already, and tells some of its classes by their names.
    flags = "--format=esm", "--minify-identifiers=false", "--external:node:*", "--external:ws"
    return bundle("hosted/worker.js", added, *flags)


def page_script(**values: object) -> bytes:
    """Bundle the page, with the hosted transport in place of the server's."""
    transport = {"page/transport.js": b'export * from "../hosted/transport.js";'}
    return bundle("page/page.js", site_module(**values) | transport, "--format=esm")


def version_files() -> Files:
    """Make the files of one version, which go in a folder named for their hash."""
    bundles = bundling.bundles()
    everything = {name: data for files in bundles.values() for name, data in files.items()}
    answers = bundling.in_pyodide("answer", everything)
    index = json.loads(answers.pop("index.json"))
    # The page cannot start without these, so they come in its script.
    embedded = {f"static/strings/{code}.json": data for code, data in languages().items()}
    embedded["page/options"] = answers.pop("options.json")
    later = [name for name in bundles if name != "core"]
    absent = {part: name for name in later for part in bundling.contents(bundles[name])}
    downloads = {
        "worker": gzipped(worker_script(absent)),
        "wasm": gzipped(bundling.pyodide()["pyodide.asm.wasm"]),
        "stdlib": gzipped(zipped(bundling.standard_library())),
        **{name: gzipped(zipped(files)) for name, files in bundles.items()},
    }
    script = page_script(
        **index,
        EMBEDDED={path: json.loads(data) for path, data in embedded.items()},
        BUNDLE_BYTES={name: len(data) for name, data in downloads.items()},
    )
    return {
        **answers,
        # Some hosts unpack a file named .gz on the way.
        **{f"python/{name}.bin": data for name, data in downloads.items()},
        "static/page/page.js": script,
        "static/page/icon.svg": (WEB / "page" / "icon.svg").read_bytes(),
        "static/licences.txt": licences(),
    }


def in_every_language(key: str, tag: str = "span", between: str = " · ") -> str:
    """Give one of the "hosted." strings in all languages at once, for when no script is running."""
    texts = {code: json.loads(data)[f"hosted.{key}"] for code, data in languages().items()}
    return between.join(f'<{tag} lang="{c}">{html.escape(t)}</{tag}>' for c, t in texts.items())


def stop_notice(key: str, way_out: str = "") -> str:
    """Say why the page cannot start."""
    lines = in_every_language(key, "p", "") + way_out
    return f'<div id="{key.replace("_", "-")}" class="stopped" role="alert">{lines}</div>\n'


def policy_hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def hosted_page() -> str:
    """Write index.html. It holds its styles and its guard, so that alone it can explain a wait."""
    page = (WEB / "page" / "index.html").read_text("utf-8")
    sheets = [*STYLESHEET.findall(page), "hosted/hosted.css"]
    imports = "".join(f'@import "./{sheet}";' for sheet in sheets)
    style = bundle("all.css", {"all.css": imports.encode()}).decode()
    guard = bundle("hosted/guard.js", {}, "--target=es5").decode()
    policy = POLICY.format(script=policy_hash(guard), style=policy_hash(style))
    retry = f'<button id="reload" class="primary">{in_every_language("retry")}</button>'
    progress = PROGRESS.format(loading=in_every_language("loading"))
    edits = {
        "  <title>": f"{HEAD.format(policy=policy)}  <title>",
        SCRIPT: f"<style>{style}</style>",
        "<main>": f"{stop_notice('old_browser')}{stop_notice('no_download', retry)}<main>",
        '<div id="easel">': f'<div id="easel">{progress}',
        '<p id="translation"': f'{ABOUT}<p id="translation"',
        '"solve.help"': '"hosted.solve.help"',
        '"photo.private"': '"hosted.photo.private"',
        '"solve.file"': '"hosted.solve.file"',
        "</body>": f"<script>{guard}</script>\n{SCRIPT}\n</body>",
    }
    page = STYLESHEET.sub("", page)
    for old, new in edits.items():
        if page.count(old) != 1:
            raise SystemExit(f"index.html must have {old} exactly once")
        page = page.replace(old, new)
    return page


def service_worker(version: str, stored: Files, page: str) -> bytes:
    sizes = {name: len(stored[name]) for name in sorted(stored)}
    return bundle("hosted/service-worker.js", site_module(VERSION=version, FILES=sizes, PAGE=page))


def site(files: Files) -> Files:
    """Lay out the whole site around one version's files."""
    page = hosted_page()
    top = {name: (HOSTED / name).read_bytes() for name in AT_THE_TOP}
    version = "v-" + bundling.digest({**files, **read_folder(HOSTED), "page": page.encode()})[:10]
    page = page.replace('="static/', f'="{version}/static/')
    stored = top | {f"{version}/{name}": data for name, data in files.items()}
    worker = service_worker(version, stored, page)
    return stored | {"index.html": page.encode(), "service-worker.js": worker}


def publish(folder: Path, files: Files) -> None:
    for old in folder.glob("v-" + "[0-9a-f]" * 10):
        shutil.rmtree(old)
    bundling.write_folder(folder, site(files))


def publish_docs(folder: Path) -> None:
    """Write the docs. They are no part of a version, so the service worker never stores them."""
    config = TOOLS.parent / "mkdocs.yml"
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", config, "-d", folder]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"the docs could not be built:\n{done.stderr[-4000:]}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the web page as static files.")
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not any(folder.glob("v-*/static/licences.txt")):
        parser.error(f"{folder} holds something else; name a new or empty folder")
    publish(folder, version_files())
    if find_spec("mkdocs"):
        publish_docs(folder.resolve() / "docs")
    else:
        print("The docs are left out. To add them, first run: pip install -e '.[docs]'")
    print(f"The site is in {folder}. To try it: python3 -m http.server --directory {folder}")


if __name__ == "__main__":
    main()
