"""Where `make` and `draw` send a maze: files, answer files, or standard output."""

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from ..analysis.layout import Layout
from ..errors import KuwindaError, warn
from ..formats import FORMATS
from ..formats.saving import plan_outputs, suffix_of
from ..formats.text import can_show_boxes
from ..grids import Grid
from ..recipes.options import ACTIVITIES, LOOK, input_files
from ..recipes.schema import options_in
from ..system.writing import Claims, write_files
from .flags import Command

SCREEN = "-"
CLAIMED_AHEAD = 2000  # mazes of a set whose names are checked before the first is made


def target_flags(command: Command) -> Command:
    """Give a command the flags that say where its maze goes."""
    for flag in (
        click.option("--format", metavar="SUFFIX", help="The format, where no suffix tells it."),
        click.option(
            "--answer-output",
            "answers",
            metavar="FILE",
            multiple=True,
            help="A file for the same maze with its solution.",
        ),
        click.option(
            "-o",
            "--output",
            "outputs",
            metavar="FILE",
            multiple=True,
            help="A file to write; its suffix picks the format. May be repeated.",
        ),
    ):
        command = flag(command)
    return command


def _suffix(pattern: str, format: str | None) -> str:
    if pattern == SCREEN:
        return suffix_of(pattern, format or "txt")
    return suffix_of(pattern, None if pattern.rpartition(".")[2].lower() in FORMATS else format)


class Targets:
    """A command's outputs. They are checked at once, so a mistake is refused before any carving."""

    def __init__(
        self,
        given: Mapping[str, Any],
        count: int | None = None,
        inputs: Sequence[str] = (),
        kept: Mapping[str, Any] = {},
    ) -> None:
        """`kept` is a `Reading`'s, and goes to the outputs that are of its file's kind."""
        puzzles: Sequence[str] = given["outputs"] or [SCREEN]
        self.patterns = [*puzzles, *given["answers"]]
        self.digits = len(str(count or 1))
        self.on_screen = SCREEN in self.patterns and sys.stdout.isatty()

        files = [pattern for pattern in self.patterns if pattern != SCREEN]
        for pattern in files:
            if count and count > 1 and not re.search(r"\{n(:0?\d+d?)?\}", pattern):
                raise KuwindaError(
                    "each maze needs its own file, so put {n} in {name},"
                    ' in quotes: "maze-{n}{suffix}"',
                    name=pattern,
                    suffix=Path(pattern).suffix,
                )

        suffixes = [_suffix(pattern, given["format"]) for pattern in self.patterns]
        self.outputs = plan_outputs(suffixes, options_in(LOOK, given))
        for index, (pattern, output) in enumerate(zip(self.patterns, self.outputs, strict=True)):
            is_alike = output.suffix in (("json",) if "own_fields" in kept else ("tmx", "tmj"))
            making = {**kept} if is_alike else {}
            if keys := making.pop("keys", 0):
                output = output._replace(activity={"keys": keys})
            solution = making.pop("solution", output.look.solution) or index >= len(puzzles)
            look = output.look._replace(solution=solution).with_making(**making)
            if pattern == SCREEN and not can_show_boxes(sys.stdout):
                look = look.with_making(ascii=True)
            self.outputs[index] = output._replace(look=look)

        self.claims, self.claimed = Claims([*input_files(given), *inputs]), 0
        self._claim_up_to(min(count or 1, CLAIMED_AHEAD))

    def _claim_up_to(self, last: int) -> None:
        for number in range(self.claimed + 1, last + 1):
            for pattern, output in zip(self.patterns, self.outputs, strict=True):
                if pattern != SCREEN:
                    output.claim(self._path(pattern, number), self.claims)
            self.claimed = number

    def _path(self, pattern: str, number: int) -> str:
        """Put a maze's number in a file name, padded so that the files sort in order."""
        return re.sub(
            r"\{n(?::0?(\d+)d?)?\}",
            lambda field: str(number).zfill(min(int(field[1] or self.digits), 20)),
            pattern,
        )

    def check_limits(self, grid: Grid) -> None:
        for output in self.outputs:
            output.check_limits(grid)

    def warn_of_unshown(self, layout: Layout) -> None:
        """Warn if a maze came with an activity that none of the outputs holds."""
        asked, formats = layout.activity_options, (FORMATS[each.suffix] for each in self.outputs)
        held = {name for format in formats for name in format.options if name in ACTIVITIES}
        if asked and asked.get("locks"):
            is_unshown = "keys" not in held
        else:
            is_unshown = bool(asked and not asked.is_built and not any(map(asked.get, held)))
        if is_unshown:
            warn("this maze has an activity, which only a picture or a .json file shows")

    def write(self, layout: Layout, number: int = 1) -> str:
        """Write the maze everywhere, and return a line that tells how to make it again."""
        self._claim_up_to(number)
        for output in self.outputs:
            layout = output.prepared(layout)  # the same in every file, and in the ID
        targets = list(zip(self.patterns, self.outputs, strict=True))
        write_files(
            file
            for pattern, output in targets
            if pattern != SCREEN
            for file in output.files(layout, self._path(pattern, number))
        )
        for pattern, output in targets:
            if pattern == SCREEN:
                # Under `python -u`, sys.stdout.buffer would let a short write pass unnoticed.
                with open(sys.stdout.fileno(), "wb", closefd=False) as screen:
                    screen.writelines(output.chunks(layout))
        name = layout.id or f"seed {layout.seed} (no ID can name this maze; a .json file keeps it)"
        first = self._path(self.patterns[0], number)
        return name if first == self.patterns[0] else f"{first}: {name}"
