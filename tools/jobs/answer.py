"""Runs in Pyodide, and answers the requests that a visit makes before its own Python has loaded."""

import hashlib
import json
import sys
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

sys.path.insert(0, "/job/in")

from kuwinda.languages import LANGUAGES
from kuwinda.page.handlers import Request
from kuwinda.page.routes import ROUTES
from kuwinda.page.thumbnails import THUMBNAILS

FIRST_SEEDS = [str(seed) for seed in range(1, 13)]
USUAL_SIZES = (24, 18), (20, 16)  # as in state.js
SUFFIXES = {"application/json": "json", "image/png": "png", "image/svg+xml": "svg"}
OUT = Path("/job/out")

requests = [("page/options", {}), *(("page/thumbnail", {"name": name}) for name in THUMBNAILS)]
for (width, height), seed, language in product(USUAL_SIZES, FIRST_SEEDS, LANGUAGES):
    spoken = {} if language == "en" else {"language": language}
    requests.append(("page/view", {"width": width, "height": height, "seed": seed, **spoken}))

answers = {}
(OUT / "answers").mkdir()
for path, options in requests:
    pairs = sorted((name, str(value)) for name, value in options.items())
    body, media_type, _ = ROUTES[path].handler(Request(pairs))
    file = f"answers/{hashlib.sha256(body).hexdigest()[:10]}.{SUFFIXES[media_type]}"
    (OUT / file).write_bytes(body)
    answers[f"{path}?{urlencode(pairs)}"] = file
(OUT / "index.json").write_text(json.dumps({"ANSWERS": answers, "FIRST_SEEDS": FIRST_SEEDS}))
