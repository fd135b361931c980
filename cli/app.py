"""The command group, and the one place where failures become messages and exit statuses."""

import errno
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from wumpus.cli.common import complain, verbose_option, warn
from wumpus.core import ENGINE, Offer, WumpusError, enable_diagnostics, installed, list_packs

_VERBOSE = ("-v", "--verbose")
_OWN_FLAGS = ("-h", "--help", "--version", *_VERBOSE)


def _offers() -> dict[str, Offer]:
    """Return the commands by name. The engine's come first, so a plugin cannot take their names."""
    offers: dict[str, Offer] = {}
    for offer in installed().of("command"):
        offers[str(offer) if offer.name in offers else offer.name] = offer
    return offers


def _loaded(offer: Offer) -> click.Command:
    command = offer.load()
    if not isinstance(command, click.Command):
        raise WumpusError(f"{offer} is no click command. Tell the author of {offer.distribution}.")
    return command


def _summary(offer: Offer, width: int) -> str:
    try:
        return _loaded(offer).get_short_help_str(width)
    except WumpusError as error:
        warn(error)
        return "This cannot be loaded."


def _is_pack(word: str) -> bool:
    """Say whether a word names a pack, even a broken one, of which `run` has more to say."""
    return os.path.exists(word) or any(  # noqa: PTH110 - it never raises.
        word in (pack.name, f"{pack.distribution}:{pack.name}") for pack in list_packs()
    )


class _Commands(click.Group):
    """Imports a command only to run it or to describe it, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_offers())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        offer = _offers().get(cmd_name)
        return _loaded(offer) if offer else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        offers = _offers()
        width = formatter.width - 6 - max(map(len, offers))
        with formatter.section("Commands"):
            formatter.write_dl([(name, _summary(offer, width)) for name, offer in offers.items()])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        warn(*installed().warnings)  # First, since they may say why a command is missing.
        if args[0] not in _offers() and _is_pack(args[0]):
            args = ["run", *args]
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(word in _VERBOSE for word in args):
            enable_diagnostics()  # Now, since plugins load before a command reads its flags.
        if args and args[0].startswith("-") and args[0] not in _OWN_FLAGS:
            args = ["run", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name=ENGINE, message="wumpus %(version)s")
@verbose_option
def wumpus() -> None:
    """Play, replay, mod and study Wumpus games. To begin: wumpus run"""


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
    if args is not None:
        return list(args)
    words = [_at_home(word) for word in sys.argv[1:]]
    return [match for word in words for match in _matches(word)] if os.name == "nt" else words


def _at_home(word: str) -> str:
    """Expand ``~``, as no shell does on Windows, nor after ``--flag=`` anywhere."""
    found = re.fullmatch(r"(--[\w-]+=)?(~(?:[/\\].*)?)", word, re.DOTALL)
    return (found[1] or "") + os.path.expanduser(found[2]) if found else word  # noqa: PTH111


def _matches(word: str) -> list[str]:
    """Expand ``*`` and ``?``, which Windows leaves to the program. A bracket is just a bracket."""
    import glob

    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207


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
