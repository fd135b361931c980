"""``wumpus new``: copy a working start out of ``templates/``."""

import re
import secrets
from importlib import metadata
from pathlib import Path
from string import Template

import click

from wumpus.cli.common import verbose_option, warn
from wumpus.core import (
    ENGINE,
    Fault,
    InputError,
    either,
    installed,
    printable,
    read_text,
    write_whole,
)

_TEMPLATES = Path(__file__).parent / "templates"
_SCHEMA = Path(__file__).parents[1] / "content" / "pack.schema.json"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z0-9]+)*")
_LONGEST_NAME = 40


@click.group("new")
@verbose_option
def command() -> None:
    """Make a working start for a pack, a plugin, an agent or an autograder, in ./NAME."""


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


@command.command()
@click.argument("folder", metavar="NAME", type=Path)
@click.option(
    "--style",
    type=click.Choice(["ours", "uci", "holder"]),
    help="Whose interface it has.  [default: ours; uci for C++ and Java]",
)
@click.option("--language", type=click.Choice(["python", "cpp", "java"]), default="python")
def agent(folder: Path, style: str | None, language: str) -> None:
    """Start an agent that plays safely, and leaves much to improve."""
    style = style or ("ours" if language == "python" else "uci")
    if not (_TEMPLATES / "agent" / f"{style}-{language}").is_dir():
        known = sorted(path.name.split("-") for path in (_TEMPLATES / "agent").iterdir())
        styles = either(each for each, its_language in known if its_language == language)
        raise click.UsageError(f"the style {style} has no {language}. Use --style {styles}.")
    _make(folder, f"agent/{style}-{language}", _checked(folder.name))
    path = _as_typed(folder)
    _advise(folder, f"wumpus run --agent {path} --debug", f"wumpus eval {path} --games 100")


@command.command()
@click.argument("folder", metavar="NAME", type=Path)
def autograder(folder: Path) -> None:
    """Start an autograder for Gradescope, with this engine's wheel in it."""
    from wumpus.frontends.web.builder.wheel import own_wheel

    wheel_name, wheel = own_wheel()
    _make(folder, "autograder", _checked(folder.name))
    write_whole(folder / wheel_name, wheel)
    for script in ("setup.sh", "run_autograder"):
        (folder / script).chmod(0o755)
    _advise(
        folder,
        f"edit {folder / 'thresholds.toml'}",
        f"zip what is in {folder}, not the folder itself, and upload that to Gradescope",
    )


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
    for offer in installed().of("pack") if template in ("pack", "mod", "plugin") else ():
        if offer.name == name:
            warn(f"{offer.distribution} has a pack called {name}, which that bare name will mean.")


def _blanks(name: str) -> dict[str, str]:
    major, minor = metadata.version(ENGINE).split(".")[:2]
    return {
        "name": name,
        "seed": str(secrets.randbits(64)),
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
