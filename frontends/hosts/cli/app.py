"""The command group, and the one place where failures become messages and exit statuses."""

import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from wumpus.core import ENGINE, WumpusError, installed
from wumpus.frontends.hosts.cli.common import complain, verbose_option, warn

# Each is imported only when it is called, to keep start-up short.
_MODULES = {
    "run": "run", "replay": "replay", "list": "listing", "check": "check",
    "show": "show", "new": "new", "convert": "convert", "map": "draw", "eval": "evaluate",
}  # fmt: skip
_OWN_FLAGS = ("-h", "--help", "--version", "-v", "--verbose")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"wumpus.frontends.hosts.cli.{_MODULES[cmd_name]}")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0].startswith("-") and args[0] not in _OWN_FLAGS:
            args = ["run", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name=ENGINE, message="wumpus %(version)s")
@verbose_option
def wumpus() -> None:
    """Play, replay, mod and study Wumpus games. To begin: wumpus run"""
    warn(*installed().warnings)


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run the command line, and exit."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed, or under Windows' pythonw.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty() and "PYTHONIOENCODING" not in os.environ:
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="replace")
    status = _status(args)
    gc.freeze()  # Spares the collections at exit, which are a tenth of a short run.
    sys.exit(status)


def _arguments(args: Sequence[str] | None) -> list[str]:
    words = list(sys.argv[1:] if args is None else args)
    if args is not None or os.name != "nt":
        return words
    import glob  # Windows' shells leave wildcards to the program.

    return [match for word in words for match in sorted(glob.glob(word)) or [word]]  # noqa: PTH207


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _status(args: Sequence[str] | None) -> int:
    try:
        with wumpus.make_context("wumpus", _arguments(args)) as context:
            wumpus.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except click.ClickException as error:
        error.show()
        return 2
    except WumpusError as error:
        complain(error)
        return 2
    except (KeyboardInterrupt, click.Abort):
        return 130
    except OSError as error:
        # Python flushes standard output again at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):
            complain(f"{error.filename or 'standard output'}: {error.strerror or error}")
            return 2
    except MemoryError:
        complain("there is not enough memory. Try a smaller world.")
        return 2
    return 0
