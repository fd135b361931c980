"""What the commands share: messages on standard error, and a few options."""

from collections.abc import Iterable

import click

from wumpus.core import InputError, enable_diagnostics, printable


def warn(*warnings: object) -> None:
    """Write each warning on a line of standard error."""
    for warning in warnings:
        click.echo(f"warning: {printable(warning)}", err=True)


def complain(error: object) -> None:
    """Write an error on standard error, a line for each of its faults."""
    faults = error.faults if isinstance(error, InputError) else (error,)
    for fault in faults:
        click.echo(f"error: {printable(fault)}", err=True)


def parse_settings(pairs: Iterable[str]) -> dict[str, str]:
    """Read the values of ``--set``."""
    settings = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.UsageError(f"--set takes NAME=VALUE, such as level=3, not {pair!r}.")
        settings[name.strip()] = value
    return settings


def check_seed(seed: int | None) -> None:
    """Refuse a value of ``--seed`` that is absurdly long."""
    if seed is not None and seed.bit_length() > 512:
        raise click.UsageError("--seed is too long. Use at most 150 digits.")


verbose_option = click.option(
    "-v",
    "--verbose",
    is_flag=True,
    expose_value=False,
    is_eager=True,
    callback=lambda _context, _option, on: enable_diagnostics() if on else None,
    help="Write diagnostics to standard error.",
)
force_option = click.option(
    "--force",
    is_flag=True,
    help="Let an output replace a file that is not an earlier, unchanged one.",
)
mod_option = click.option(
    "--mod", "mods", metavar="PACK", multiple=True, help="Lay another pack over it. Repeatable."
)
set_option = click.option(
    "--set", "pairs", metavar="NAME=VALUE", multiple=True, help="Change a setting. Repeatable."
)
observer_option = click.option(
    "--observer",
    "observers",
    metavar="NAME",
    multiple=True,
    help="Let a plugin listen to the run. Repeatable.",
)
