"""A wheel built from the sdist works outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import tomllib
import zipfile

import pytest
from commands import ROOT
from packaging.requirements import Requirement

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


@pytest.mark.parametrize(
    ("platform", "machine", "python", "wanted"),
    [
        ("win32", "AMD64", "3.13", {"arcade", "lupa"}),
        ("darwin", "arm64", "3.11", {"arcade", "lupa"}),
        ("linux", "x86_64", "3.12", {"arcade", "lupa"}),
        ("win32", "ARM64", "3.13", {"lupa"}),
        ("linux", "aarch64", "3.13", {"lupa"}),
        ("darwin", "arm64", "3.14", {"lupa"}),
        ("linux", "x86_64", "3.15", set()),
    ],
)
def test_a_library_is_required_only_where_it_has_wheels(platform, machine, python, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    where = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    required = map(Requirement, project["dependencies"])
    names = {each.name for each in required if not each.marker or each.marker.evaluate(where)}
    assert names & {"arcade", "lupa"} == wanted


def test_without_those_libraries_all_else_works_and_says_what_is_missing(tmp_path):
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["arcade", "pyglet", "PIL", "lupa", "numpy"]))
        from wumpus.cli.app import main
        for call in sys.argv[1:]:
            try:
                main(call.split())
            except SystemExit as ending:
                print(call, "->", ending.code, file=sys.stderr)
    """
    statuses = {
        "list": 0, "run world3d": 0, "map yob -o a.svg": 0, "check textbook --games 2": 0,
        "run super": 2, "run --frontend arcade": 2, "replay --gif a.gif": 2,
    }  # fmt: skip
    said = subprocess.run(
        [sys.executable, "-c", script, *statuses],
        input="", cwd=tmp_path, capture_output=True, encoding="utf-8", check=True,
    ).stderr  # fmt: skip
    assert [line for line in said.splitlines() if " -> " in line] == [
        f"{call} -> {status}" for call, status in statuses.items()
    ]
    assert said.count("pip install lupa") == 1
    assert said.count('pip install "arcade') == 2


def test_a_text_game_loads_no_heavy_library():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wumpus", "run"],
        input="", capture_output=True, encoding="utf-8", check=True,
    ).stderr  # fmt: skip
    assert " click\n" in imports
    for library in ("arcade", "pyglet", "structlog", "rich", "lupa", "numpy"):
        assert f" {library}\n" not in imports
