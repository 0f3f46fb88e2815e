"""A command's two helps: `--help` has the flags in its examples, and `--help-all` has them all."""

import re
from typing import Any

import click

from ..recipes.schema import Group

EVERY_FLAG = "kuwinda.help_all"  # set in a context's `meta` by --help-all


class Flag(click.Option):
    """A flag that knows its heading in `--help-all`."""

    def __init__(self, *arguments: Any, group: Group, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.group = group


def _show_every_flag(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        context.meta[EVERY_FLAG] = True
        click.echo(context.get_help())
        context.exit()


class GroupedCommand(click.Command):
    """A command with many flags. To show one in `--help`, use it in the command's docstring."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.flags = [param for param in self.params if isinstance(param, click.Option)]
        click.option(
            "--help-all", is_flag=True, is_eager=True, expose_value=False, callback=_show_every_flag
        )(self)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        def section(title: str, flags: list[click.Option]) -> None:
            if records := [record for flag in flags if (record := flag.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl(records)

        if ctx.meta.get(EVERY_FLAG):
            for group in Group:
                section(
                    group, [f for f in self.flags if getattr(f, "group", Group.COMMON) == group]
                )
            return
        shown = re.findall(r"(?<!\S)--?[a-z][a-z-]*", self.help or "")
        first = [flag for flag in self.flags if {*flag.opts} & {*shown}]
        section("Options", first)
        if more := len(self.flags) - len(first):
            formatter.write_paragraph()
            formatter.write_text(f"For {more} more, run: {ctx.command_path} --help-all")
