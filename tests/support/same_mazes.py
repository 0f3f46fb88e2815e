"""Checks the stored IDs, links and vectors. It needs no pytest, so that a browser can run it."""

import hashlib
import json
from pathlib import Path
from urllib.parse import parse_qsl

import kuwinda
from kuwinda.page.handlers import Request, requested_maze


def mismatches(tests_folder) -> list[str]:
    """Describe each stored example that does not give its maze here."""
    folder, wrong = Path(tests_folder), []
    for file, check in CHECKS.items():
        text = (folder / file).read_text(encoding="utf-8")
        is_lines = file.endswith(".jsonl")
        for example in map(json.loads, text.splitlines()) if is_lines else json.loads(text).items():
            try:
                if not check(example):
                    wrong.append(f"{file}: {example} gives another maze")
            except Exception as error:
                wrong.append(f"{file}: {example} raises {error!r}")
    return wrong


def _digest(passages):
    return hashlib.sha256(passages.tobytes()).hexdigest()[:16]


def _id_holds(example):
    name, expected = example
    maze = kuwinda.from_id(name)
    ends = [maze.with_ends(rule).id.rpartition("-")[2] for rule in ("auto", "longest", "random")]
    return [_digest(maze.passages), *ends] == expected


def _link_holds(example):
    query, expected = example
    layout, _, _ = requested_maze(Request(parse_qsl(query)), 1)
    return _digest(layout.passages) == expected


def _vector_holds(vector):
    maze = kuwinda.generate(**vector["options"], seed=int(vector["seed"]))
    ends = {rule: maze.with_ends(rule).solve()[[0, -1]].tolist() for rule in vector["ends"]}
    rows = [row.tobytes().hex() for row in maze.passages]
    return (rows, ends) == (vector["passages"], vector["ends"])


def _seed_vector_holds(vector):
    size, seed = (vector["width"], vector["height"]), int(vector["seed"])
    maze = kuwinda.generate(*size, seed=seed, hunt=vector["hunt"])
    return [row.tobytes().hex()[1::2] for row in maze.passages] == vector["passages"]


CHECKS = {
    "golden/ids.json": _id_holds,
    "golden/links.json": _link_holds,
    "golden/vectors.jsonl": _vector_holds,
    "seed-vectors.jsonl": _seed_vector_holds,
}
