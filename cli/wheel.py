"""Make a wheel of the engine as it is installed, since no package index has one to offer."""

import base64
import hashlib
import io
import os
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from wumpus.core import ENGINE

_WHEEL = "Wheel-Version: 1.0\nGenerator: wumpus\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Return the wheel's file name and its content."""
    installed = metadata.distribution(ENGINE)
    stem = f"{ENGINE.replace('-', '_')}-{installed.version}"
    about = f"{stem}.dist-info"
    files = dict(_package_files())
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{about}/WHEEL"] = _WHEEL.encode()
    record = "".join(f"{name},{_digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{about}/RECORD"] = f"{record}{about}/RECORD,,\n".encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return f"{stem}-py3-none-any.whl", wheel.getvalue()


def _package_files() -> Iterator[tuple[str, bytes]]:
    package = Path(__file__).parents[1]
    # In an editable install, the package's folders are links.
    for folder, below, names in os.walk(package, followlinks=True):
        below[:] = sorted(name for name in below if name != "__pycache__")
        for path in sorted(Path(folder, name) for name in names):
            yield path.relative_to(package.parent).as_posix(), path.read_bytes()


def _digest(data: bytes) -> str:
    return f"sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')}"
