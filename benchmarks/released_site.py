"""Build the site of release 1.1.0, from the repository's history, into a folder.

The benchmark times today's site against it, and a test opens what it stores.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

COMMIT = "092b1707bb2ee550b21e2536276307c579ffdfd0"
_REPOSITORY = Path(__file__).resolve().parents[1]
# What that release needed, and today's does not.
_LIBRARIES = ["charset-normalizer"]


def build(folder: Path) -> None:
    """Install the release apart from today's, and have it write its site."""
    with tempfile.TemporaryDirectory() as name:
        archive, source, packages = (Path(name, part) for part in ("a.zip", "source", "packages"))
        subprocess.run(["git", "archive", "-o", archive, COMMIT], cwd=_REPOSITORY, check=True)
        with zipfile.ZipFile(archive) as files:
            files.extractall(source)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        flags = ["--no-deps", "--no-compile", "--no-build-isolation", "--target", str(packages)]
        subprocess.run([*pip, *flags, str(source), *_LIBRARIES], check=True)
        subprocess.run(
            [sys.executable, "-m", "wumpus", "web", "-o", folder.resolve()],
            env=os.environ | {"PYTHONPATH": str(packages)},
            cwd=name,
            check=True,
        )


if __name__ == "__main__":
    build(Path(sys.argv[1]))
