"""Writes the web page as static files for any plain host: `python tools/build_site.py FOLDER`.

It needs pip, and Node.js with npm. With Kuwinda's `docs` extra installed, it also writes the docs
as a site, in FOLDER/docs. docs/development.md explains the parts.
"""

import argparse
import html
import json
import posixpath
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import bundling
from bundling import SOURCE, gzipped, read_folder, zipped
from pinned import PINS, TOOLS, Files, wheel

WEB = SOURCE / "web"
HOSTED = WEB / "hosted"
AT_THE_TOP = "manifest.json", "icon-192.png", "icon-512.png"  # installed apps keep these addresses
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
HEAD = f"""\
  <meta http-equiv="Content-Security-Policy" content="{POLICY}">
  <meta name="referrer" content="no-referrer">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
"""
PROGRESS = """\
<label id="progress" hidden>
  <span data-text="hosted.loading"></span><span data-text="hosted.working"></span>
  <progress id="progress-bar"></progress>
</label>
"""
ABOUT = """\
<p id="about" class="hint">
  <span data-text="hosted.private"></span> <span data-text="hosted.more"></span>
  <a href="static/licences.txt" data-text="hosted.licences"></a>
</p>
"""
LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E)")
GUARD = '<script src="static/hosted/guard.js"></script>'
SCRIPT = '<script type="module" src="static/page/page.js"></script>'


def constants(values: dict[str, object], prefix: str = "") -> bytes:
    lines = (f"{prefix}const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def languages() -> dict[str, bytes]:
    paths = sorted(SOURCE.glob("languages/*.json"))
    return {path.stem: path.read_bytes() for path in paths if "-" not in path.stem}


def licences() -> bytes:
    ours = [TOOLS.parent / "LICENSE", *sorted(SOURCE.glob("fonts/*.txt"))]
    texts = {"Kuwinda": ours[0].read_bytes(), **{path.stem: path.read_bytes() for path in ours[1:]}}
    texts["Fluent Emoji"] = (SOURCE / "masks" / "art" / "data" / "LICENSE.txt").read_bytes()
    texts |= {path.stem: path.read_bytes() for path in sorted(TOOLS.glob("licences/*.txt"))}
    for name in PINS["pip"]:
        texts |= {path: text for path, text in wheel(name).items() if LICENCE.search(path)}
    rule = "=" * 79
    parts = (f"{rule}\n{title}\n{rule}\n\n".encode() + text for title, text in texts.items())
    return "\ufeff".encode() + b"\n\n".join(parts)  # the mark tells a browser that this is UTF-8


def scripts_and_styles() -> Files:
    """Gather the page's own files, with the hosted transport in place of the server's."""
    files = {
        f"static/{name}": data
        for name, data in read_folder(WEB).items()
        if name.endswith((".js", ".css", ".svg")) and name != "hosted/service-worker.js"
    }
    return files | {"static/page/transport.js": b'export * from "../hosted/transport.js";'}


def version_files() -> Files:
    """Make the files of one version, which go in a folder named for their hash."""
    pyodide, bundles = bundling.pyodide(), bundling.bundles()
    everything = {name: data for files in bundles.values() for name, data in files.items()}
    answers = bundling.in_pyodide("answer", everything)
    index = json.loads(answers.pop("index.json"))
    strings = {f"static/strings/{code}.json": data for code, data in languages().items()}
    index["ANSWERS"] |= {f"{path}?": path for path in strings}
    downloads = {
        "wasm": gzipped(pyodide["pyodide.asm.wasm"]),
        "stdlib": gzipped(zipped(bundling.standard_library())),
        **{name: gzipped(zipped(files)) for name, files in bundles.items()},
    }
    del bundles["core"]
    index |= {
        "ABSENT": {part: name for name in bundles for part in bundling.contents(bundles[name])},
        "BUNDLE_BYTES": {name: len(data) for name, data in downloads.items()},
        "LOCK": json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
    }
    # Some hosts give .mjs the wrong type, and some unpack .gz on the way.
    return {
        **scripts_and_styles(),
        **strings,
        **answers,
        **{f"python/{name}.bin": data for name, data in downloads.items()},
        "static/hosted/pyodide.js": pyodide["pyodide.mjs"],
        "static/hosted/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "static/hosted/site.js": constants(index, "export "),
        "static/licences.txt": licences(),
    }


def imported_by(script: str, files: Files) -> list[str]:
    """List a script and all that it imports, so that a browser can fetch them all at once."""
    found = [script]
    for each in found:
        imports = re.findall(r'from "(\..+?)"', files[f"static/{each}"].decode())
        names = [posixpath.normpath(f"{each}/../{name}") for name in imports]
        found += [name for name in dict.fromkeys(names) if name not in found]
    return found


def stop_notice(key: str) -> str:
    """Say why the page cannot start, in every language at once, since no script may be running."""
    texts = {code: json.loads(data)[f"hosted.{key}"] for code, data in languages().items()}
    lines = "".join(f'<p lang="{code}">{html.escape(text)}</p>' for code, text in texts.items())
    return f'<div id="{key.replace("_", "-")}" class="stopped" role="alert">{lines}</div>\n'


def hosted_page(files: Files) -> str:
    preloads = (
        f'<link rel="modulepreload" href="static/{name}">\n'
        for name in imported_by("page/page.js", files)[1:]
    )
    edits = {
        "  <title>": f"{HEAD}  <title>",
        SCRIPT: '<link rel="stylesheet" href="static/hosted/hosted.css">',
        "<main>": f"{stop_notice('old_browser')}{stop_notice('no_download')}<main>",
        '<div id="easel">': f'<div id="easel">{PROGRESS}',
        '<p id="translation"': f'{ABOUT}<p id="translation"',
        '"solve.help"': '"hosted.solve.help"',
        '"solve.file"': '"hosted.solve.file"',
        "</body>": f"{GUARD}\n{SCRIPT}\n{''.join(preloads)}</body>",
    }
    page = (WEB / "page" / "index.html").read_text("utf-8")
    for old, new in edits.items():
        if page.count(old) != 1:
            raise SystemExit(f"index.html must have {old} exactly once")
        page = page.replace(old, new)
    return page


def site(files: Files) -> Files:
    """Lay out the whole site around one version's files."""
    page = hosted_page(files)
    top = {name: (HOSTED / name).read_bytes() for name in AT_THE_TOP}
    worker = (HOSTED / "service-worker.js").read_bytes()
    version = "v-" + bundling.digest({**files, **top, "page": page.encode(), "worker": worker})[:10]
    page = page.replace('="static/', f'="{version}/static/')
    stored = top | {f"{version}/{name}": data for name, data in files.items()}
    header = constants({"VERSION": version, "FILES": sorted(stored), "PAGE": page})
    return stored | {"index.html": page.encode(), "service-worker.js": header + worker}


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
    if not is_free and not any(folder.glob("v-*/static/hosted/site.js")):
        parser.error(f"{folder} holds something else; name a new or empty folder")
    publish(folder, version_files())
    if find_spec("mkdocs"):
        publish_docs(folder.resolve() / "docs")
    else:
        print("The docs are left out. To add them, first run: pip install -e '.[docs]'")
    print(f"The site is in {folder}. To try it: python3 -m http.server --directory {folder}")


if __name__ == "__main__":
    main()
