"""Finds the templates of all messages in the source."""

import ast
import re
from pathlib import Path

import kuwinda

SOURCE = Path(kuwinda.__file__).parent
CALLS = {"Message", "KuwindaError", "Unclear", "warn", "wrap_memory_errors"}
NEVER_ON_THE_PAGE = (
    "books/plans.py",
    "cli/",
    "carving/own.py",
    "datasets/",
    "env/",
    "grids/own.py",
    "system/files.py",
    "maze.py",
    "prompts/",
    "recipes/signatures.py",
    "server/serving.py",
    "world.py",
    "system/writing.py",
)


def first_arguments():
    """Each (file, node) that is given as a template."""
    for path in sorted(SOURCE.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in CALLS:
                node = call.args[0]
                for each in (node.body, node.orelse) if isinstance(node, ast.IfExp) else [node]:
                    yield path.relative_to(SOURCE).as_posix(), each


def page_templates():
    """Those that the page can meet, and that have words to translate."""
    return [
        node.value
        for file, node in first_arguments()
        if isinstance(node, ast.Constant)
        and not file.startswith(NEVER_ON_THE_PAGE)
        and re.search("[a-z]", re.sub("{.*?}", "", node.value))
    ]
