"""Bundles and minifies the page's scripts and styles, with the esbuild of package-lock.json."""

import json
import tempfile
from pathlib import Path

from bundling import SOURCE, read_folder, write_folder
from pinned import TOOLS, Files, run

WEB = SOURCE / "web"
BROWSERS = "safari16.4,chrome112,firefox121"  # the oldest that docs/web.md admits
PROGRAM = TOOLS.parent / "node_modules" / ".bin" / "esbuild"


def site_module(**values: object) -> Files:
    """Write the module through which the build tells a script what `site.d.ts` declares."""
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return {"hosted/site.js": "".join(lines).encode()}


def bundle(entry: str, added: Files, *flags: str) -> bytes:
    """Join a file of `web/` with all that it imports. `added` files join or replace those there."""
    if not PROGRAM.exists():
        run("npm", "ci", "--include=dev", "--ignore-scripts", folder=TOOLS.parent)
    with tempfile.TemporaryDirectory() as name:
        write_folder(folder := Path(name), read_folder(WEB) | added)
        result = f"bundled{Path(entry).suffix}"
        usual = "--bundle", "--minify", "--charset=utf8", f"--target={BROWSERS}"
        run(str(PROGRAM), entry, *usual, *flags, f"--outfile={result}", folder=folder)
        return (folder / result).read_bytes()
