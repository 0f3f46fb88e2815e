"""The examples in the README and the docs run, in order, and their links lead somewhere."""

import json
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import networkx
import pytest
from running import run

import kuwinda

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.slow(keep=5)
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_exist(page, pytestconfig):
    as_typed = {"cwd": "."} if pytestconfig.option.slow else {}  # each in a new interpreter
    text = page.read_text("utf-8")
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
        if language == "python":
            exec(code, {})
        elif language == "json":
            Path("example.json").write_text(code)
            assert kuwinda.load("example.json").id in code
        elif language == "toml":
            Path("plan.toml").write_text(code, "utf-8")
        elif language == "csv":
            Path("class.csv").write_text(code, "utf-8")
        elif language == "sh":
            for line in re.findall(r"^kuwinda (.*)", code, re.M):
                run(shlex.split(line, comments=True), **as_typed)
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text):
        path = page.parent / (target or page.name)
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [h.lower().replace(",", "").replace(" ", "-") for h in headings]


def test_the_readme_and_the_sites_menu_list_every_page():
    readme, menu = ((ROOT / name).read_text("utf-8") for name in ("README.md", "mkdocs.yml"))
    names = [page.name for page in PAGES[1:]]
    assert [name for name in names if f"](docs/{name}) |" not in readme] == []
    assert [name for name in names if f"- {name}\n" not in menu] == []


def test_the_classes_that_the_reference_asks_for_are_where_it_says():
    names = re.findall(r"<!-- ::: ([\w.]+) -->", (ROOT / "docs/reference.md").read_text("utf-8"))
    found = [f"{kind.__module__}.{kind.__name__}" for kind in map(pkgutil.resolve_name, names)]
    assert names and found == names


def test_the_files_that_the_development_page_names_exist():
    text = (ROOT / "docs/development.md").read_text("utf-8")
    files = [
        path.as_posix()
        for folder in ("src", "tests", "docs", "benchmarks")
        for path in (ROOT / folder).rglob("*")
    ]
    named = set(re.findall(r"`([a-z_/]+\.(?:py|pxd|js|html|jsonl?))`", text))
    missing = {
        name
        for name in named
        if not (ROOT / name).exists() and not any(file.endswith(f"/{name}") for file in files)
    }
    assert missing == {"engine/algorithms/frost.py", "frost.pxd"}  # the reader writes these


def test_the_example_of_an_algorithm_carves_a_perfect_maze():
    """It runs with no compiled engine, since a compiled `Carver` cannot call its methods."""
    text = (ROOT / "docs/development.md").read_text("utf-8")
    source, row = re.findall(r"^```py\n(.*?)^```", text, re.M | re.S)[:2]
    shutil.copytree(ROOT / "src/kuwinda", "kuwinda", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    Path("kuwinda/engine/algorithms/frost.py").write_text(source)
    with Path("kuwinda/recipes/algorithms.py").open("a") as table:
        table.write(f"ALGORITHMS |= {{{row}}}")
    code = "import kuwinda; print(kuwinda.generate(9, 7, algorithm='frost').edges().tolist())"
    edges = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    graph = networkx.Graph((tuple(one), tuple(other)) for one, other in edges)
    assert networkx.is_tree(graph) and len(graph) == 63
