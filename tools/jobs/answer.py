"""Runs in Pyodide, and makes all that the page needs from Python in order to start without it."""

import hashlib
import json
import sys
from pathlib import Path

sys.path.insert(0, "/job/in")

from kuwinda.page.handlers import Request
from kuwinda.page.plain import plain_facts
from kuwinda.page.routes import ROUTES
from kuwinda.page.thumbnails import THUMBNAILS

SUFFIXES = {"image/png": "png", "image/svg+xml": "svg"}
OUT = Path("/job/out")

(OUT / "options.json").write_bytes(ROUTES["page/options"].handler(Request([])).body)
(OUT / "thumbnails").mkdir()
files = {}
for name in THUMBNAILS:
    body, media_type, _ = ROUTES["page/thumbnail"].handler(Request([("name", name)]))
    files[name] = f"thumbnails/{hashlib.sha256(body).hexdigest()[:10]}.{SUFFIXES[media_type]}"
    (OUT / files[name]).write_bytes(body)
(OUT / "index.json").write_text(json.dumps({"THUMBNAILS": files, "PLAIN_FACTS": plain_facts()}))
