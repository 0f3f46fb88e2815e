"""Saving a maze through the table of formats."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from ..activities.activity import ActivityOptions, with_activity
from ..analysis.ends import ensure_ends
from ..analysis.layout import Layout
from ..drawing.look import Look, make_look
from ..errors import KuwindaError, import_extra, require_installed, warn, wrap_memory_errors
from ..grids import Grid
from ..limits import ORGANIC_CELLS, VECTOR_CELLS
from ..messages import Chosen, Message, Name, or_list, quoted
from ..recipes.options import LOOK
from ..recipes.styles import STYLES
from ..system import progress
from ..system.files import FilePath, expand_path, read_bytes
from ..system.writing import Claims, write_files
from . import FORMATS


class Output(NamedTuple):
    """A format and a look that are known to suit each other, and any activity for the maze."""

    suffix: str
    look: Look
    activity: Mapping[str, Any] = {}  # its checked options
    unless_a_scene: KuwindaError | None = None  # the refusal of an option that only a scene uses

    def prepared(self, layout: Layout) -> Layout:
        """Give a maze the activity and the ends that this output asks for."""
        if self.unless_a_scene and not layout.scene:
            raise self.unless_a_scene
        layout = with_activity(layout, self.activity)
        return ensure_ends(layout) if self.look.needs_ends else layout

    def check_limits(self, grid: Grid) -> None:
        """Refuse a grid that this output cannot hold."""
        format = FORMATS[self.suffix]
        if format.tiled:
            if not grid.plan.rectilinear:
                unable = [name for name, each in FORMATS.items() if each.tiled]
                unable += [] if grid.has_polygons else ["txt"]
                able = or_list(f".{suffix}" for suffix in FORMATS if suffix not in unable)
                raise KuwindaError(
                    ".{suffix} cannot hold the {grid} grid; use {able}",
                    "grid",
                    suffix=self.suffix,
                    grid=Chosen(grid.name),
                    able=able,
                )
            from ..analysis.tiles import check_tiles

            check_tiles(grid, self.look.making.corridor)
        if format.exact_walls and self.look.wall_width >= self.look.cell_size:
            raise KuwindaError(
                "`wall_width` must be less than `cell_size`, not {wall:g} pixels against {cell:g}",
                "wall_width",
                wall=self.look.wall_width,
                cell=self.look.cell_size,
            )
        for package in format.needs:
            if sys.platform == "emscripten":  # where nothing can be installed
                require_installed(package, Message("making a solid"))
            import_extra(package, f".{self.suffix}")
        if STYLES[self.look.style].moves_cells and grid.has_polygons:
            ORGANIC_CELLS.check(grid.count, "style", Message("try a smaller maze"))
        if format.vector:
            VECTOR_CELLS.check(grid.count, "width", Message("use .png with a small `cell_size`"))
        if check := getattr(format.code(), "check", None):
            check(grid, self.look)

    def chunks(self, layout: Layout) -> Iterator[bytes]:
        self.check_limits(layout.grid)
        if layout.illustrator and "quiz" not in FORMATS[self.suffix].options:
            able = or_list(f".{name}" for name, each in FORMATS.items() if "quiz" in each.options)
            raise KuwindaError(
                ".{suffix} cannot show this puzzle; save it as {able}",
                "format",
                suffix=self.suffix,
                able=able,
            )
        with (
            progress.task("Drawing"),
            wrap_memory_errors("write this maze as .{suffix}", suffix=self.suffix),
        ):
            yield from FORMATS[self.suffix].code().write(self.prepared(layout), self.look)

    def files(self, layout: Layout, path: FilePath) -> Iterator[tuple[FilePath, Iterable[bytes]]]:
        """Return the file at this path and its companion files, for `write_files`."""
        yield path, self._named(path).chunks(layout)
        for companion, data in self.companions(path).items():
            old = read_bytes(companion) if expand_path(companion).is_file() else data
            if old == data or FORMATS[self.suffix].code().is_unchanged(old, self.look):
                yield companion, [data]
            else:
                warn("{path} is not as Kuwinda wrote it, so it is kept", path=companion)

    def companions(self, path: FilePath) -> dict[PurePath, bytes]:
        make = getattr(FORMATS[self.suffix].code(), "companions", None)
        files = make(self._named(path).look).items() if make else ()
        return {PurePath(path).with_name(name): data for name, data in files}

    def claim(self, path: FilePath, claims: Claims) -> None:
        claims.claim(path)
        for companion, data in self.companions(path).items():
            claims.claim(companion, data)

    def _named(self, path: FilePath) -> "Output":
        return self._replace(look=self.look.with_making(name=PurePath(path).stem))


def suffix_of(path: FilePath, format: str | None = None) -> str:
    suffix = (PurePath(path).suffix if format is None else str(format)).lower().lstrip(".")
    if suffix not in FORMATS:
        known = or_list(f".{suffix}" for suffix in FORMATS)
        what = os.fspath(path) if format is None else f"the format {quoted(format)}"
        raise KuwindaError(
            "cannot write {what}: the suffix must be {known}"
            if format
            else "cannot write {what}: the suffix must be {known}; or name one with `format`",
            "format",
            what=what,
            known=known,
        )
    return suffix


def plan_outputs(suffixes: Sequence[str], given: Mapping[str, Any]) -> list[Output]:
    """Return an output for each suffix, and refuse an option that none of them uses."""
    look, activity = make_look(given), ActivityOptions.among(given)
    deferred = None
    if look.backdrop:
        deferred = KuwindaError(LOOK["backdrop"].needs[0].refusal("backdrop", {}) or "", "backdrop")
    for name in sorted(look.given - {"solution"}):
        if not any(name in FORMATS[suffix].options for suffix in suffixes):
            users = or_list(f".{suffix}" for suffix in FORMATS if name in FORMATS[suffix].options)
            here = or_list(f".{suffix}" for suffix in dict.fromkeys(suffixes))
            deferred = KuwindaError(
                "{name} would do nothing in {here}; it is for {users}",
                name,
                name=Name(name),
                here=here,
                users=users,
            )
            if name != "title" or not {"svg", "png"} & {*suffixes}:  # a scene has it in its sky
                raise deferred
    return [Output(suffix, look, activity, deferred) for suffix in suffixes]


def render(layout: Layout, suffix: str, given: Mapping[str, Any]) -> bytes:
    return b"".join(plan_outputs([suffix], given)[0].chunks(layout))


def save(
    layout: Layout, to: FilePath | IO[Any], format: str | None, given: Mapping[str, Any]
) -> None:
    if isinstance(to, str | os.PathLike):
        (output,) = plan_outputs([suffix_of(to, format)], given)
        output.claim(to, Claims([]))
        write_files(output.files(layout, to))
    elif not hasattr(to, "write"):
        raise KuwindaError("save needs a path or an open file, not {value}", value=quoted(to))
    elif format is None:
        raise KuwindaError(
            "saving to a stream needs a `format`: {known}", "format", known=or_list(FORMATS)
        )
    elif isinstance(to, io.TextIOBase):
        try:
            to.write(render(layout, suffix_of("", format), given).decode())
        except UnicodeDecodeError:
            raise KuwindaError(
                "{format} is not text; open the stream in binary mode", format=format
            ) from None
    else:
        for chunk in plan_outputs([suffix_of("", format)], given)[0].chunks(layout):
            to.write(chunk)
