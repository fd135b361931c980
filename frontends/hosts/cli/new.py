"""``wumpus new``: copy a working start for a pack or a plugin out of ``templates/``."""

import re
from importlib import metadata
from pathlib import Path
from string import Template

import click

from wumpus.core import ENGINE, Fault, InputError, installed, printable, read_text, write_whole
from wumpus.frontends.hosts.cli.common import verbose_option, warn

_TEMPLATES = Path(__file__).parent / "templates"
_SCHEMA = Path(__file__).parents[3] / "content" / "pack.schema.json"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z0-9]+)*")
_LONGEST_NAME = 40


@click.group("new")
@verbose_option
def command() -> None:
    """Make a working start for a pack or a plugin, in ./NAME."""


@command.command()
@click.argument("folder", metavar="NAME", type=Path)
@click.option("--mod", is_flag=True, help="Start a mod of any game, not a game of its own.")
def pack(folder: Path, mod: bool) -> None:
    """Start a game or a mod: a pack.toml, and the schema by which editors complete it."""
    _make(folder, "mod" if mod else "pack", _checked(folder.name))
    path = _as_typed(folder)
    play = f"wumpus run --mod {path}" if mod else f"wumpus run {path}"
    _advise(folder, play, f"wumpus check {path}")


@command.command()
@click.argument("folder", metavar="NAME", type=Path)
def plugin(folder: Path) -> None:
    """Start the distribution wumpus-NAME: a rule in Python, a pack that uses it, and tests."""
    name = _checked(re.sub(r"^wumpus[-_]", "", folder.name.lower())).replace("_", "-")
    if f"wumpus-{name}" == ENGINE:
        raise click.UsageError(f"{ENGINE} is the engine itself. Choose another name.")
    _make(folder, "plugin", name)
    path = _as_typed(folder)
    _advise(folder, f"pip install -e {path} pytest", f"pytest {path}", f"wumpus run {name}")


def _checked(name: str) -> str:
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        raise click.UsageError(
            f"{name!r} will not do as a name. Begin with a letter, and use up to "
            f"{_LONGEST_NAME} ASCII letters, digits and hyphens, as in bog-rat."
        )
    return name


def _make(folder: Path, template: str, name: str) -> None:
    if folder.is_symlink() or (folder.exists() and (folder.is_file() or any(folder.iterdir()))):
        raise InputError(
            Fault("this exists already. Choose another name, or move it.", str(folder))
        )
    blanks = _blanks(name)
    for source in sorted((_TEMPLATES / template).rglob("*.tmpl")):
        inside = source.relative_to(_TEMPLATES / template).with_suffix("")
        target = folder / str(inside).replace("PACKAGE", blanks["package"])
        write_whole(target, Template(read_text(source)).substitute(blanks))
        if target.name == "pack.toml":
            write_whole(target.with_name(_SCHEMA.name), read_text(_SCHEMA))
    for offer in installed().of("pack"):
        if offer.name == name:
            warn(f"{offer.distribution} has a pack called {name}, which that bare name will mean.")


def _blanks(name: str) -> dict[str, str]:
    major, minor = metadata.version(ENGINE).split(".")[:2]
    return {
        "name": name,
        "title": re.sub("[-_]", " ", name).capitalize(),
        "package": f"wumpus_{name.replace('-', '_')}",
        "engine": f"{ENGINE}>={major}.{minor},<{int(major) + 1}",
    }


def _as_typed(folder: Path) -> str:
    """Write a folder so that neither pip nor wumpus takes it for an installed name."""
    path = folder.as_posix() if len(folder.parts) > 1 else f"./{folder}"
    return f'"{path}"' if " " in path else path


def _advise(folder: Path, *commands: str) -> None:
    click.echo(printable("\n  ".join([f"Made {folder}. Next:", *commands])))
