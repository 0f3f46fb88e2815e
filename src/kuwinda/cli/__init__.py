"""The `kuwinda` command. Each subcommand is a module here with a `command` in it."""

import gc
import os
import sys
import warnings
from importlib import import_module
from typing import Any, NoReturn

import click

from ..errors import KuwindaError, KuwindaWarning
from ..messages import or_list, quoted
from ..spelling import did_you_mean
from .wording import FlagWording

COMMANDS = ("serve", "make", "draw", "solve", "stats", "book", "dataset", "export", "list")


class Subcommands(click.Group):
    """A group of commands that imports only the one that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # the name `list` is a submodule's here, once that is imported

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f".{cmd_name}", __name__).command if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not args[0].startswith("-"):
            advice = did_you_mean(args[0], COMMANDS) or f"try {or_list(COMMANDS)}"
            ctx.fail(f"there is no command {quoted(args[0])}; {advice}")
        return super().resolve_command(ctx, args)


def _load_quickly(name: str) -> None:
    """Import a subcommand, which for a small maze takes most of the time."""
    # NumPy would start a thread for each core, for matrix products that we hardly use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # what is imported stays, so it need not be searched for garbage, now or at exit
    kuwinda.get_command(click.Context(kuwinda), name)
    gc.freeze()
    gc.enable()


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from .. import __version__
        from ..engine.carver import COMPILED

        engine = "compiled engine" if COMPILED else "interpreted engine: same mazes, but slower"
        click.echo(f"kuwinda {__version__} ({engine})")
        context.exit()


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and which engine is in use.",
)
def kuwinda() -> None:
    """Make Hunt-and-Kill mazes.

    \b
    Examples:
      kuwinda serve
      kuwinda make 30x20 --seed 7
      kuwinda make 30x20 --solution -o maze.png
      kuwinda book --level 1..5 --count 50 -o book.pdf
      kuwinda make --help
    """


def _report(problem: object, label: str = "") -> None:
    """Print an error or a warning as one line, in the terms of the running subcommand."""
    if isinstance(problem, KuwindaError | KuwindaWarning):
        subcommand = kuwinda.get_command(click.Context(kuwinda), sys.argv[1])
        problem = FlagWording(subcommand).word(problem.message)
    click.echo(f"kuwinda: {label}{' '.join(str(problem).splitlines())}", err=True)


def _no_such_flag(flag: str, context: click.Context) -> str:
    params = (p for p in context.command.get_params(context) if isinstance(p, click.Option))
    known = [name for p in params for name in (*p.opts, *p.secondary_opts)]
    listing = "--help-all" if "--help-all" in known else "--help"
    advice = did_you_mean(flag, known) or f"{context.command_path} {listing} lists them"
    return f"there is no flag {flag}; {advice}"


def _exit_now(status: int) -> NoReturn:
    """Exit without waiting for threads, or flushing into a stream that has failed."""
    sys.stderr.flush()
    os._exit(status)


def main() -> NoReturn:
    """Run the command, and turn each kind of failure into a message and an exit status."""
    for stream in "stdout", "stderr":
        if getattr(sys, stream) is None:  # it was closed before we began
            setattr(sys, stream, open(os.devnull, "w"))  # noqa: PTH123, SIM115
    warnings.showwarning = lambda warning, *_: _report(warning, "warning: ")
    try:
        _load_quickly("".join(sys.argv[1:2]))
        # Not `kuwinda.main`, which has its own ways to report errors and Ctrl-C.
        with kuwinda.make_context("kuwinda", sys.argv[1:] or ["--help"]) as context:
            kuwinda.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except KeyboardInterrupt:
        _exit_now(130)
    except BrokenPipeError:
        _exit_now(0)
    except click.NoSuchOption as error:
        _report(_no_such_flag(error.option_name, error.ctx or click.Context(kuwinda)))
    except click.ClickException as error:
        _report(error.format_message())
    except KuwindaError as error:
        _report(error)
    except MemoryError:
        _report("there is not enough memory for this")
    except OSError as error:
        _report(f"cannot write the output: {(error.strerror or str(error)).lower()}")
        _exit_now(2)
    else:
        gc.freeze()  # or Python would search all that was made for garbage on its way out
        sys.exit(0)
    sys.exit(2)
