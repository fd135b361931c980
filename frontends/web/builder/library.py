"""Gather the Python that a page runs: the engine as it is installed, its wheels, and plugins.

Each function returns files by their paths in the page's ``site-packages``.
"""

import importlib.util
import os
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from wumpus.core import ENGINE, WumpusError, installed, suggest
from wumpus.frontends.web.builder.downloads import PYTHON, WHEELS

_OF_NO_USE_IN_A_PAGE = (
    "wumpus/content/pack.schema.json",
    "wumpus/frontends/arcade/",
    "wumpus/frontends/gym/",
    "wumpus/frontends/inspect/",
    "wumpus/frontends/web/builder/",
    "wumpus/frontends/web/site/",
    "wumpus/plugins/steppers/",
)
# Scripts reach Lua through lupa, which has no build for a browser.
_LUPA = b"from wumpus.frontends.web.host import lua as lua54\n"
_NATIVE_CODE = (".so", ".pyd", ".dll", ".dylib")
_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
    "extra": "",
}


def engine_files() -> dict[str, bytes]:
    """Return the engine as it is installed, since no package index has one to offer."""
    files = {
        name: path.read_bytes()
        for name, path in _package_files(Path(__file__).parents[3])
        if not name.startswith(_OF_NO_USE_IN_A_PAGE)
    }
    return files | _metadata_files(metadata.distribution(ENGINE)) | {"lupa.py": _LUPA}


def wheel_files(wheels: Iterable[Path]) -> dict[str, bytes]:
    """Return all that some wheels hold."""
    files: dict[str, bytes] = {}
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            files |= {f.filename: archive.read(f) for f in archive.infolist() if not f.is_dir()}
    return files


def plugin_files(plugins: Iterable[str]) -> dict[str, bytes]:
    """Return installed plugins, with all that they require. Raises `WumpusError`."""
    files: dict[str, bytes] = {}
    present = {ENGINE, "lupa", *(canonicalize_name(Requirement(wheel).name) for wheel in WHEELS)}
    for plugin in plugins:
        wanted = [plugin]
        while wanted:
            name = canonicalize_name(wanted.pop())
            if name not in present:
                present.add(name)
                distribution = _distribution(name, plugin)
                files |= _distribution_files(distribution, plugin)
                wanted += _required_in_a_browser(distribution)
    return files


def installed_plugin(name: str) -> str:
    """Return a plugin's name as its offers have it. Raises `WumpusError`."""
    plugins = sorted({offer.distribution for offer in installed().offers} - {ENGINE})
    if canonicalize_name(name) not in plugins:
        advice = suggest(name, plugins) if plugins else f"Install it with: pip install {name}"
        raise WumpusError(f"there is no plugin {name!r}. {advice}")
    return canonicalize_name(name)


def _distribution(name: str, plugin: str) -> metadata.Distribution:
    try:
        return metadata.distribution(name)
    except metadata.PackageNotFoundError:
        message = f"the plugin {plugin} needs {name}. Install it with: pip install {name}"
        raise WumpusError(message) from None


def _required_in_a_browser(distribution: metadata.Distribution) -> list[str]:
    requirements = map(Requirement, distribution.requires or ())
    return [each.name for each in requirements if not each.marker or each.marker.evaluate(_BROWSER)]


def _distribution_files(distribution: metadata.Distribution, plugin: str) -> dict[str, bytes]:
    paths = {
        file.as_posix(): Path(file.locate())
        for file in distribution.files or ()
        if _is_importable(file)
    }
    # An editable install lists none of its code, so look where Python finds it.
    for point in distribution.entry_points.select(group="wumpus"):
        paths |= _module_files(point.module.partition(".")[0])
    for name in paths:
        if name.endswith(_NATIVE_CODE):
            raise WumpusError(
                f"the plugin {plugin} cannot run in a browser: {distribution.name} has compiled "
                f"code ({name}). Only plugins in pure Python can be published."
            )
    files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
    return files | _metadata_files(distribution)


def _is_importable(file: PurePosixPath) -> bool:
    """Leave out programs, bytecode, and an installer's own notes, which name this machine."""
    top = file.parts[0]
    is_installers = top.startswith(("__editable__", "_editable")) or top.endswith(".dist-info")
    return not (is_installers or top == ".." or file.suffix in (".pyc", ".pth"))


def _module_files(name: str) -> dict[str, Path]:
    spec = importlib.util.find_spec(name)
    if spec and spec.submodule_search_locations:
        return dict(_package_files(Path(spec.submodule_search_locations[0])))
    return {f"{name}.py": Path(spec.origin)} if spec and spec.origin else {}


def _package_files(package: Path) -> Iterator[tuple[str, Path]]:
    # In an editable install, the engine's folders are links.
    for folder, below, names in os.walk(package, followlinks=True):
        below[:] = sorted(name for name in below if not name.startswith(("__pycache__", ".")))
        for path in sorted(Path(folder, name) for name in names if not name.startswith(".")):
            yield path.relative_to(package.parent).as_posix(), path


def _metadata_files(distribution: metadata.Distribution) -> dict[str, bytes]:
    """Return what Python needs to find a distribution, and its licences."""
    name = distribution.name
    version = distribution.version
    folder = f"{canonicalize_name(name).replace('-', '_')}-{version}.dist-info"
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "entry_points.txt": distribution.read_text("entry_points.txt"),
    }
    for licence in distribution.metadata.get_all("License-File") or ():
        text = distribution.read_text(f"licenses/{licence}") or distribution.read_text(licence)
        texts[f"licenses/{licence}"] = text
    return {f"{folder}/{file}": text.encode() for file, text in texts.items() if text}
