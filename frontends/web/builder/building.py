"""Put a site together: the page, Pyodide, Lua, the Python, the packs and their sounds.

All but the few files at the top lie in folders that are named by a hash of their content. So
no cache can serve a stale one, or mix two builds.
"""

import gzip
import hashlib
import io
import string
import tarfile
from collections.abc import Mapping
from importlib import resources
from importlib.resources.abc import Traversable

import msgspec

from wumpus.frontends.web.builder import bytecode, library
from wumpus.frontends.web.builder.downloads import Downloads
from wumpus.frontends.web.builder.packs import SitePacks
from wumpus.frontends.web.menu import banner_name, menu_before_python
from wumpus.play.sounds import synth
from wumpus.play.words.markup import to_html

MANIFEST = "site.json"
_ONLY_FOR_THE_LAB = ("wumpus/cli/", "wumpus/grading/")


class Manifest(msgspec.Struct):
    """Each file's size and digest, by its name. No two different sites share a ``version``."""

    wumpus_site: int
    files: dict[str, int]
    version: str = ""
    digests: Mapping[str, str] = {}

    def lists(self, name: str, data: bytes) -> bool:
        """Say whether a file is as the build wrote it."""
        return self.digests.get(name) == digest_of(name, data)


class _HashedFiles(dict[str, bytes]):
    """The files of a site, by their names."""

    def add_folder(self, name: str, files: Mapping[str, bytes]) -> str:
        """Add files that refer to each other, and return their folder's name."""
        folder = f"{name}-{_digest(files)}"
        self.update({f"{folder}/{file}": data for file, data in files.items()})
        return folder

    def add_file(self, stem: str, suffix: str, data: bytes) -> str:
        """Add one file, and return its name."""
        name = f"{stem}-{_digest({suffix: data})}{suffix}"
        self[name] = data
        return name


def site_files(
    packs: SitePacks, downloads: Downloads, plugins: Mapping[str, bytes] = {}
) -> dict[str, bytes]:
    """Return every file of the site, by its name. ``plugins`` are from `library.plugin_files`."""
    source = resources.files("wumpus.frontends.web") / "site"
    files = _HashedFiles()
    page = files.add_folder("page", _files_in(source / "page"))
    assets = _add_assets(files, packs)
    parts = {
        "page": page,
        "packs": _add_archive(files, "packs", packs.with_catalogue(assets)),
        "lua": _add_lua(files, downloads),
        **_add_python(files, downloads, plugins),
    }
    templates = {
        file.name: string.Template(file.read_text(encoding="utf-8"))
        for file in source.iterdir()
        if file.is_file()
    }
    menu = to_html(menu_before_python(packs.entries, assets))
    unhashed = {name: template.template.encode() for name, template in templates.items()}
    version = _digest(dict.fromkeys([*files, menu], b"") | unhashed)
    site = {"version": version, "files": _sizes(files), **parts}
    # Inside a script element, only "<" could begin markup.
    as_json = msgspec.json.encode(site).decode().replace("<", "\\u003c")
    for name, template in templates.items():
        files[name] = template.safe_substitute(PAGE=page, SITE=as_json, MENU=menu).encode()
    digests = {name: digest_of(name, data) for name, data in files.items()}
    files[MANIFEST] = msgspec.json.encode(Manifest(2, _sizes(files), version, digests))
    return dict(files)


def _add_python(
    files: _HashedFiles, downloads: Downloads, plugins: Mapping[str, bytes]
) -> dict[str, object]:
    wheels = library.wheel_files(downloads.wheels)
    engine = library.engine_files()
    compiled = bytecode.compiled({**wheels, **plugins, **engine}, downloads.pyodide)
    lab = {name: data for name, data in engine.items() if name.startswith(_ONLY_FOR_THE_LAB)}
    engine = {name: data for name, data in engine.items() if name not in lab}
    lock = msgspec.json.decode((downloads.pyodide / "pyodide-lock.json").read_bytes())
    runtime = {
        # Many hosts do not know .mjs, and a browser refuses a module of an unknown type.
        "pyodide.js": (downloads.pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (downloads.pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm.bin": _gzipped((downloads.pyodide / "pyodide.asm.wasm").read_bytes()),
        "pyodide-lock.json": msgspec.json.encode({"info": lock["info"], "packages": {}}),
    }
    return {
        "pyodide": files.add_folder("pyodide", runtime),
        "stdlib": files.add_file("python/stdlib", ".zip", compiled.stdlib),
        "libraries": [
            _add_archive(files, "libraries", compiled.beside({**wheels, **plugins})),
            _add_archive(files, "engine", compiled.beside(engine)),
        ],
        "lab": _add_archive(files, "lab", compiled.beside(lab)),
    }


def _add_lua(files: _HashedFiles, downloads: Downloads) -> str | None:
    if downloads.wasmoon is None:
        return None
    names = {"wasmoon.js": "dist/index.js", "glue.wasm": "dist/glue.wasm", "LICENSE.txt": "LICENSE"}
    return files.add_folder(
        "lua", {name: (downloads.wasmoon / path).read_bytes() for name, path in names.items()}
    )


def _add_assets(files: _HashedFiles, packs: SitePacks) -> dict[str, str]:
    """Return the address of each stock sound and banner, and of the packs' own files."""
    addresses = {n: files.add_file(f"assets/{n}", ".wav", synth.wav(n)) for n in synth.STOCK}
    for name, picture in packs.banners.items():
        addresses[banner_name(name)] = files.add_file("assets/banner", ".svg", picture.encode())
    for name, path in sorted(packs.assets.items()):
        suffix = "".join(filter(str.isalnum, path.suffix.lower()))
        addresses[name] = files.add_file("assets/pack", f".{suffix}", path.read_bytes())
    return addresses


def _add_archive(files: _HashedFiles, name: str, members: Mapping[str, bytes]) -> str:
    """A browser unpacks a .tar.gz much sooner than Python would a zip."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for path, data in sorted(members.items()):
            member = tarfile.TarInfo(path)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return files.add_file(f"python/{name}", ".bin", _gzipped(packed.getvalue()))


def _gzipped(data: bytes) -> bytes:
    """Name the result .bin, since some hosts unpack a .gz on the way and others do not."""
    return gzip.compress(data, 6, mtime=0)


def _files_in(folder: Traversable, prefix: str = "") -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for child in folder.iterdir():
        if child.is_dir():
            files |= _files_in(child, f"{prefix}{child.name}/")
        else:
            files[prefix + child.name] = child.read_bytes()
    return files


def _sizes(files: Mapping[str, bytes]) -> dict[str, int]:
    return {name: len(data) for name, data in sorted(files.items())}


def digest_of(name: str, data: bytes) -> str:
    """Return what a manifest notes of one file."""
    return _digest({name: data})


def _digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(sorted(files.items()))).hexdigest()[:12]
