"""MkDocs hooks that make a site of Markdown which was written for a repository host.

The README becomes the home page. Any other file or folder of the project that a page links to is
added to the site, and the link is pointed at it.
"""

import os
import re
from importlib import import_module
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
ICON = ROOT / "src" / "kuwinda" / "web" / "hosted" / "icon-192.png"
PAGES = {ROOT / "README.md": "index.md", ROOT / "CHANGELOG.md": "changelog.md"}
SHOWN = {"", ".c", ".js", ".mjs", ".pxd", ".py", ".toml", ".txt", ".yml"}  # others are downloaded
UNSEARCHED = "---\nsearch:\n  exclude: true\n---\n"
# These mention nearly everything, and would come before the page that explains it.
FOUND_LAST = dict.fromkeys(["CHANGELOG.md", "development.md"], "---\nsearch:\n  boost: 0.1\n---\n")

LINK = re.compile(r"(?<=\]\()[^)#:\s]+(?=[#)])")
ENTRY = re.compile(r"^<!-- ::: (\S+) -->$", re.M)


def address(path: Path) -> str:
    """Where a file or folder of the project is, among the site's sources."""
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS).as_posix()
    if path in PAGES:
        return PAGES[path]
    name = path.relative_to(ROOT).as_posix().replace("/.", "/").lstrip(".")  # hosts hide those
    return f"source/{name}.md" if path.suffix in SHOWN else f"source/{name}"


def markdown_of(path: Path) -> str:
    """A page as it is, a folder as a list of its files, and a source file as a block of code."""
    if path.suffix == ".md":
        return FOUND_LAST.get(path.name, "") + ENTRY.sub(entries, path.read_text("utf-8"))
    head = f"{UNSEARCHED}# `{path.relative_to(ROOT).as_posix()}`\n\n"
    if path.is_dir():
        names = sorted(file.name for file in path.glob("*.*") if file.suffix in SHOWN - {""})
        return head + "".join(f"- [`{name}`]({path.name}/{name})\n" for name in names)
    return f"{head}``````{path.suffix[1:]}\n{path.read_text('utf-8')}\n``````\n"


def entries(comment: re.Match[str]) -> str:
    """Ask mkdocstrings for one name, or for `module.*`: its functions and then its classes."""
    module, _, name = comment[1].rpartition(".")
    names = import_module(module).__all__ if name == "*" else [name]
    ordered = sorted(names, key=lambda name: (name[0].isupper(), name))
    return "".join(f"::: {module}.{name}\n\n" for name in ordered)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Put every page on the site with its links mended, and all that those links lead to."""
    paths = [*PAGES, *DOCS.glob("*.md")]

    def mended(link: re.Match[str], page: Path) -> str:
        target = (page.parent / link[0]).resolve()
        if not target.exists():
            raise PluginError(f"{page.name} links to {link[0]}, which does not exist")
        if target not in paths and not target.is_relative_to(DOCS):
            paths.append(target)
        return Path(os.path.relpath(address(target), Path(address(page)).parent)).as_posix()

    for path in paths:
        name = address(path)
        if old := files.get_file_from_path(name):
            files.remove(old)
        if not name.endswith(".md"):
            files.append(File.generated(config, name, abs_src_path=str(path)))
            continue
        text = markdown_of(path)
        if path.suffix == ".md" or path.is_dir():
            text = LINK.sub(lambda link, page=path: mended(link, page), text)
        listed = InclusionLevel.INCLUDED if path.suffix == ".md" else InclusionLevel.NOT_IN_NAV
        files.append(File.generated(config, name, content=text, inclusion=listed))
    files.append(File.generated(config, "icon.png", abs_src_path=str(ICON)))
    return files


def on_page_content(html: str, **_: object) -> str:
    r"""Turn `\|` in a table's code into `|`, as repository hosts do."""
    return re.sub(r"<td>.*?</td>", lambda cell: cell[0].replace(r"\|", "|"), html)
