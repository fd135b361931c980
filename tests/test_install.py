"""A wheel built from the sdist works outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import zipfile

from commands import ROOT

from wumpus.core import ENGINE, list_packs


def run(*args, **options):
    done = subprocess.run(args, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_is_whole_and_every_pack_plays_and_replays(tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "twine", "check", "--strict", wheel)
    with zipfile.ZipFile(wheel) as archive:
        assert {"wumpus/py.typed", "wumpus/content/pack.schema.json"} <= set(archive.namelist())
        archive.extractall(tmp_path / "site")

    # -S leaves out the editable install's .pth file, and keeps the libraries.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}, "input": ""}
    python = [sys.executable, "-S"]
    where = run(*python, "-c", "import wumpus.core; print(wumpus.core.__file__)", **outside)
    assert where.startswith(str(tmp_path))
    for name in (entry.name for entry in list_packs() if entry.distribution == ENGINE):
        run(*python, "-m", "wumpus", "run", name, **outside)
        verdict = run(*python, "-m", "wumpus", "replay", "--verify", **outside)
        assert f"is the installed {name!r}" in verdict
    for kind in ("pack", "plugin"):
        run(*python, "-m", "wumpus", "new", kind, f"my{kind}", **outside)
    run(*python, "-m", "wumpus", "check", "mypack", **outside)


def test_a_text_game_loads_no_heavy_library():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wumpus", "run"],
        input="", capture_output=True, encoding="utf-8", check=True,
    ).stderr  # fmt: skip
    assert " click\n" in imports
    for library in ("arcade", "pyglet", "structlog", "rich", "lupa", "numpy"):
        assert f" {library}\n" not in imports
