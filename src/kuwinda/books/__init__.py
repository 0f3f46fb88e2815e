"""Puzzle books and sets of worksheets."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from ..errors import KuwindaError, collecting_warnings, warn
from ..formats.saving import render
from ..messages import Message, Name
from ..recipes.options import input_files
from ..recipes.schema import Option, check_options, options_in
from ..recipes.seeds import fresh_seed
from ..recipes.signatures import takes_options
from ..recipes.values import File
from ..system import progress
from ..system.files import FilePath, expand_path, read_bytes, wrap_os_errors
from ..system.writing import Claims, write_files
from .class_list import Pupil
from .options import BOOK, SECTION
from .plans import SectionPlan, read_plan

if TYPE_CHECKING:
    from ..recipes.typed import BookKeywords

COVER = "-cover.pdf"
COMPANION_ENDING = re.compile(
    r"-(answers\.pdf|\d+\.json)"
)  # what a book's other files add to its stem


@takes_options(BOOK)
def book(
    path: FilePath,
    *,
    plan: FilePath | None = None,
    cover: FilePath | None = None,
    **options: "Unpack[BookKeywords]",
) -> list[Path]:
    """Write a PDF of puzzles with answers, and perhaps its `cover`. Returns every path written.

    The options are those of `kuwinda book`, such as `level="1..5"` and `count=50`, and they
    override those of a `plan`. Any option of a maze or its look may be a list, to use in turn.
    A path that ends in .svg or .png gives a numbered picture of each page.
    With `pupils`, the path of a class list, each pupil gets a sheet with their name on it.
    """
    return write_book(path, options, plan, cover)[1]


def write_book(
    path: FilePath, flags: Mapping[str, Any], plan: FilePath | None, cover: FilePath | None
) -> tuple[int, list[Path]]:
    """Write a book's files, and return its seed and their paths. `flags` override the plan."""
    path, cover = _book_path(path), None if cover is None else _cover_path(cover)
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
            section_plan._replace(
                given={**shared, **section_plan.given, **overriding},
                groups={
                    name: {k: v for k, v in values.items() if k not in overriding}
                    for name, values in section_plan.groups.items()
                },
            )
            for section_plan in with_seeds(section_plans, seed)
        ]
    pupils = []
    if "pupils" in given:
        from .pupils import read_pupils

        pupils = read_pupils(BOOK["pupils"].check(given["pupils"]))
    sections = (each for s in section_plans for each in (s.given, *s.groups.values()))
    read = (
        file
        for each in (given, *sections, *(p.options for p in pupils))
        for file in input_files(check_options(BOOK, each))
    )
    claims = Claims([plan, given.get("pupils"), given.get("cover_art"), *read])
    for chosen in filter(None, (path, cover)):
        claims.claim(chosen)

    for option in "cover_art", "cover_maze":
        if cover is None and given.get(option):  # no error, as one plan serves with and without
            warn("{name} does nothing without a `cover`", name=Name(option))

    files, ours = {}, [*_companions(expand_path(path))]
    with _each_warning_once():
        suffix, has_cover = path.suffix.lower(), cover is not None
        made = [
            *make_book(given, section_plans, pupils=pupils, with_cover=has_cover, suffix=suffix)
        ]
    for ending, data in made:
        name = {"": path, COVER: cover}.get(ending) or path.with_name(path.stem + ending)
        if suffix != ".pdf" and name != cover:
            claims.claim(name)
        elif name not in (path, cover) or COMPANION_ENDING.fullmatch(ending):
            claims.claim(name)
            _refuse_to_replace(expand_path(name), data, ours)
        files[name] = [data]
    stale = [file for file in ours if claims.is_free(file)]
    write_files(files.items())
    for file in stale:
        with wrap_os_errors("remove", file):
            file.unlink(missing_ok=True)
    if stale:
        warn(
            "the book no longer needs these, which were removed: {files}",
            files=[file.name for file in sorted(stale)],
        )
    return seed, list(files)


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """Hold warnings back until the end, since every pupil's sheet may give the same one."""
    messages: list[Message] = []
    try:
        with collecting_warnings() as messages:
            yield
    finally:
        for message in messages:
            warn(message)


def _refuse_to_replace(path: Path, data: bytes, ours: Sequence[Path]) -> None:
    """Refuse to write over a file that the user did not name, unless we wrote it as it is."""
    if path.is_file() and path not in ours and read_bytes(path) != data:
        raise KuwindaError(
            "the book needs the name {path}, which a changed or another file has; "
            "move that file, or give the book another name",
            path=path,
        )


def _book_path(given: FilePath) -> Path:
    path = Path(Option("path", File(), "").check(given))
    if path.suffix.lower() not in (".pdf", ".svg", ".png"):
        raise KuwindaError(
            "{path} must end in .pdf, or in .svg or .png for a picture of each page",
            "format",
            path=path,
        )
    return path


def _cover_path(given: FilePath) -> Path:
    path = Path(Option("cover", File(), "").check(given))
    if path.suffix.lower() != ".pdf":
        raise KuwindaError(
            "`cover` is the PDF to write, so {path} must end in .pdf; "
            "for a picture on its front, use `cover_art`",
            "format",
            path=path,
        )
    return path


def _digest(data: bytes) -> str:
    import hashlib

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
    pupils: Sequence[Pupil] = (),
    with_cover: bool = False,
    suffix: str = ".pdf",
    fills: bool = False,
    check_limits: Callable[[int], None] | None = None,
) -> Iterator[tuple[str, bytes]]:
    """Make a book's files. Yields what each name adds to the stem ("" for the book), and its bytes.

    With the `suffix` of a picture, each page is a file.
    `pupils`, `fills` and `check_limits` are as `Book` takes them.
    """
    from ..formats.pdf_paper import PdfPaper
    from .contents import Book

    with progress.task("Making the book") as task:
        made = Book(
            given,
            section_plans,
            PdfPaper,
            pupils=pupils,
            fills=fills,
            check_limits=check_limits,
            task=task,
        )
        if suffix != ".pdf":
            from .page_images import page_images

            yield from page_images(made, suffix)
            yield from [(COVER, made.cover(made.inside()))] if with_cover else ()
            return
        others = {}
        if made.options.answers == "separate":
            (others["-answers.pdf"],) = made.answer_key().write()
        puzzles = (puzzle for section in made.sections for puzzle in section.puzzles)
        for number, puzzle in enumerate(puzzles, 1):
            if puzzle.layout.id is None and (made.options.ids or not pupils):
                others[f"-{number}.json"] = render(puzzle.layout, "json", {})
        inside = made.inside()
        (data,) = inside.write(
            " ".join(["files", *map(_digest, others.values())]) if others else ""
        )
        yield "", data
        yield from others.items()
        if with_cover:
            yield COVER, made.cover(inside)
