"""Puzzle books and sets of worksheets."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..drawing.look import make_look
from ..errors import KuwindaError
from ..formats.saving import render
from ..recipes.options import LOOK, input_files
from ..recipes.schema import Option, check_options, options_in
from ..recipes.seeds import fresh_seed
from ..recipes.values import File
from ..system.files import FilePath, expand_path, wrap_os_errors
from ..system.writing import Claims, write_files
from .options import BOOK, BOOK_WIDE, SECTION, make_book_options
from .plans import SectionPlan, read_plan

PAGE_COLORS = "wall_color", "background"  # of a page's text, and of the page
COVER = "-cover.pdf"
COMPANION_ENDING = re.compile(
    r"-(answers\.pdf|\d+\.json)"
)  # what a book's other files add to its stem


def book(
    path: FilePath, *, plan: FilePath | None = None, cover: FilePath | None = None, **options: Any
) -> list[Path]:
    """Write a PDF of puzzles with answers, and perhaps its `cover`. Returns every path written.

    The options are those of `kuwinda book`, such as `level="1..5"` and `count=50`, and they
    override those of a `plan`. Any option of a maze or its look may be a list, to use in turn.
    """
    return write_book(path, options, plan, cover)[1]


def write_book(
    path: FilePath, flags: Mapping[str, Any], plan: FilePath | None, cover: FilePath | None
) -> tuple[int, list[Path]]:
    """Write a book's files, and return its seed and their paths. `flags` override the plan."""
    path, cover = _pdf_path(path), None if cover is None else _pdf_path(cover)
    check_options(BOOK, flags)
    flags = options_in(BOOK, flags)
    planned, section_plans = (
        ({}, []) if plan is None else read_plan(Option("plan", File(), "").check(plan))
    )
    given = {**planned, **flags}
    given["seed"] = seed = BOOK["seed"].check(given.get("seed", fresh_seed()))
    if section_plans:
        from .sections import with_seeds

        shared, overriding = (
            {k: v for k, v in options_in(SECTION, each).items() if k != "seed"}
            for each in (planned, flags)
        )
        section_plans = [
            section_plan._replace(given={**shared, **section_plan.given, **overriding})
            for section_plan in with_seeds(section_plans, seed)
        ]
    read = (
        file
        for each in (given, *(section_plan.given for section_plan in section_plans))
        for file in input_files(check_options(BOOK, each))
    )
    claims = Claims([plan, *read])
    for chosen in filter(None, (path, cover)):
        claims.claim(chosen)

    files = {}
    for ending, data in make_book(given, section_plans, with_cover=cover is not None):
        name = {"": path, COVER: cover}.get(ending) or path.with_name(path.stem + ending)
        if name not in (path, cover) or COMPANION_ENDING.fullmatch(ending):
            claims.claim(name)
        files[name] = [data]
    stale = [file for file in _companions(expand_path(path)) if claims.is_free(file)]
    write_files(files.items())
    for file in stale:
        with wrap_os_errors("remove", file):
            file.unlink(missing_ok=True)
    return seed, list(files)


def _pdf_path(given: FilePath) -> Path:
    path = Path(Option("path", File(), "").check(given))
    if path.suffix.lower() != ".pdf":
        raise KuwindaError("a book is a PDF, so {path} must end in .pdf", "format", path=path)
    return path


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _companions(path: Path) -> Iterator[Path]:
    """The files that the book now at this path was written with, if nobody has changed them."""
    with suppress(OSError):
        if path.is_file() and (
            listed := re.search(rb"/Keywords \(files ([0-9a-f ]+)\)", path.read_bytes())
        ):
            digests = {*listed[1].decode().split()}
            for file in path.parent.iterdir():
                named = file.name.startswith(path.stem) and COMPANION_ENDING.fullmatch(
                    file.name, len(path.stem)
                )
                if named and file.is_file() and _digest(file.read_bytes()) in digests:
                    yield file


def make_book(
    given: Mapping[str, Any],
    section_plans: Sequence[SectionPlan] = (),
    *,
    with_cover: bool = False,
    fills: bool = False,
    check_limits: Callable[[int], None] | None = None,
) -> Iterator[tuple[str, bytes]]:
    """Make a book's files. Yields what each name adds to the stem ("" for the book), and its bytes.

    With `fills`, a plain maze with no size takes the proportions of its place on the page.
    """
    from ..drawing.typesetting import Typesetter
    from . import binding
    from .pages import Document
    from .sections import make_sections

    options = make_book_options({"seed": fresh_seed(), **given})
    lists = check_options(SECTION, options_in(SECTION, given))
    # A colour that all the puzzles share is the pages' too.
    colors = {name: lists[name][0] for name in PAGE_COLORS if len(lists[name] or ()) == 1}
    look = make_look(options_in(LOOK, options_in(BOOK_WIDE, given)) | colors)
    if options.binding:
        binding.check(look)
    section_plans = section_plans or [
        SectionPlan({**options_in(SECTION, given), "seed": options.seed})
    ]
    paper = Typesetter(look).paper  # which refuses a bad font or title before the long part
    sections = make_sections(section_plans, options, paper, fills, check_limits)

    others = {}
    if options.answers == "separate":
        others["-answers.pdf"] = Document(
            look, options, sections, puzzles=False, answers=True
        ).write()
    for number, puzzle in enumerate((each for section in sections for each in section.puzzles), 1):
        if puzzle.layout.id is None:
            others[f"-{number}.json"] = render(puzzle.layout, "json", {})
    document = Document(look, options, sections, puzzles=True, answers=options.answers == "back")
    yield "", document.write(" ".join(["files", *map(_digest, others.values())]) if others else "")
    yield from others.items()
    if with_cover:
        from .cover import make_cover

        themes = lists["theme"] or check_options(SECTION, section_plans[0].given)["theme"] or [None]
        yield COVER, make_cover(look, options, sections, len(document.pages), themes[0])
