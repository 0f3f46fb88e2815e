"""Runs in Pyodide, whose Python alone can write its own bytecode. It saves each visitor seconds."""

import py_compile
from pathlib import Path

for source in sorted(Path("/job/in").rglob("*.py")):
    name = source.relative_to("/job/in")
    py_compile.compile(
        str(source),
        f"/job/out/{name}c",
        str(name),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
