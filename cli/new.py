"""``wumpus new``: copy a working start out of ``templates/``."""

import re
import secrets
import shutil
import zlib
from importlib import metadata
from pathlib import Path, PurePosixPath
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
)
from wumpus.core.support.archives import is_draft, write_folder
from wumpus.core.support.files import file_error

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
    _make(folder, _TEMPLATES / ("mod" if mod else "pack"), _checked(folder.name))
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
    _make(folder, _TEMPLATES / "plugin", name)
    path = _as_typed(folder)
    _advise(folder, f"pip install -e {path} pytest", f"pytest {path}", f"wumpus run {name}")


@command.command()
@click.argument("folder", metavar="NAME", type=Path)
@click.option(
    "--style",
    metavar="ours|uci|holder|bth|prolog",
    help="Whose interface it has: ours, or an installed course's.  [default: by the language]",
)
@click.option(
    "--language",
    type=click.Choice(["python", "cpp", "java", "prolog"]),
    help="[default: the style's first]",
)
def agent(folder: Path, style: str | None, language: str | None) -> None:
    """Start an agent that plays safely, and leaves much to improve."""
    _make(folder, _agent_starter(style, language), _checked(folder.name))
    path = _as_typed(folder)
    _advise(folder, f"wumpus run --agent {path} --debug", f"wumpus eval {path} --games 100")


@command.command()
@click.argument("folder", metavar="NAME", type=Path)
def autograder(folder: Path) -> None:
    """Start an autograder for Gradescope, with this engine's wheel in it."""
    from wumpus.cli.wheel import own_wheel

    wheel_name, wheel = own_wheel()
    _make(folder, _TEMPLATES / "autograder", _checked(folder.name), {wheel_name: wheel})
    for script in ("setup.sh", "run_autograder"):
        (folder / script).chmod(0o755)
    _advise(
        folder,
        f"edit {folder / 'thresholds.toml'}",
        f"zip what is in {folder}, not the folder itself, and upload that to Gradescope",
    )


def _agent_starter(style: str | None, language: str | None) -> Path:
    starters = agent_starters()
    styles = dict.fromkeys(each for each, _ in starters)
    if style is not None and style not in styles:
        raise click.UsageError(f"there is no style {style!r}. Use --style {either(styles)}.")
    for (its_style, its_language), starter in starters.items():
        if style in (None, its_style) and language in (None, its_language):
            return starter
    able = either(each for each, its_language in starters if its_language == language)
    raise click.UsageError(f"the style {style} has no {language}. Use --style {able}.")


def agent_starters() -> dict[tuple[str, str], Path]:
    """Return the folder of each start for an agent, by its style and language."""
    starters = {("ours", "python"): _TEMPLATES / "agent"}
    for offer in installed().of("course"):
        for interface in offer.load().interfaces:
            if interface.starter:
                starters.setdefault((offer.name, interface.language), interface.starter)
    return starters


def _checked(name: str) -> str:
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        raise click.UsageError(
            f"{name!r} will not do as a name. Begin with a letter, and use up to "
            f"{_LONGEST_NAME} ASCII letters, digits and hyphens, as in bog-rat."
        )
    return name


def _make(folder: Path, template: Path, name: str, extra: dict[str, bytes] | None = None) -> None:
    files = _filled_in(template, name)
    files |= {PurePosixPath(path): content for path, content in (extra or {}).items()}
    if folder.is_symlink() or folder.is_file():
        raise _exists_already(folder)
    if folder.exists():  # It is kept, since it may be mounted or have permissions of its own.
        _fill(folder, files)
    else:
        write_folder(folder, files)
    if any(path.name == "pack.toml" for path in files):
        _warn_of_namesake(name)


def _fill(folder: Path, files: dict[PurePosixPath, bytes]) -> None:
    """Write files in a hidden folder within an empty one, and then move them up.

    If that was cut off, the same command finds the hidden folder, and moves the rest.
    """
    staged = folder / f".wumpus-new-{zlib.crc32(str(sorted(files)).encode()):08x}"
    if not staged.is_dir():
        if not all(map(is_draft, folder.iterdir())):
            raise _exists_already(folder)
        write_folder(staged, files)
    try:
        for path in list(staged.iterdir()):
            if not (folder / path.name).exists():
                path.rename(folder / path.name)
    except OSError as error:
        raise file_error(folder, "write in it", error) from error
    for path in list(folder.iterdir()):
        if path == staged or is_draft(path):
            shutil.rmtree(path, ignore_errors=True)


def _exists_already(folder: Path) -> InputError:
    return InputError(Fault("this exists already. Choose another name, or move it.", str(folder)))


def _filled_in(template: Path, name: str) -> dict[PurePosixPath, bytes]:
    blanks = _blanks(name)
    files = {}
    for source in sorted(path for path in template.rglob("*") if path.is_file()):
        inside = source.relative_to(template).as_posix().removesuffix(".tmpl")
        target = PurePosixPath(inside.replace("PACKAGE", blanks["package"]))
        if source.suffix == ".tmpl":
            files[target] = Template(read_text(source)).substitute(blanks).encode()
        elif source.suffix != ".pyc":
            files[target] = source.read_bytes()
        if target.name == "pack.toml":
            files[target.with_name(_SCHEMA.name)] = _SCHEMA.read_bytes()
    return files


def _warn_of_namesake(name: str) -> None:
    for offer in installed().of("pack"):
        if offer.name == name:
            warn(f"{offer.distribution} has a pack called {name} too. For that, write {offer}")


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
