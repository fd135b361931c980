"""What ``wumpus new`` makes runs, and passes its checks, as it stands."""

import os
import sys
import zipfile

import pytest
from commands import ROOT, run, wumpus, wumpus_here
from submissions import grade, needs_compilers


def python(*args, **options):
    return run(sys.executable, *args, **options).stdout


@pytest.mark.parametrize("flags", [[], ["--mod"]])
def test_a_new_pack_takes_the_advice_that_it_prints(tmp_path, flags):
    advice = wumpus("new", "pack", "bog-rat", *flags, cwd=tmp_path).stdout.splitlines()[1:]
    play, check = (line.split()[1:] for line in advice)
    played = wumpus(*play, "--frontend", "jsonl", "--debug", cwd=tmp_path)
    assert '"spider":[' in played.stdout
    assert "no faults, no warnings" in wumpus(*check, "--games", 4, cwd=tmp_path).stdout


def test_a_new_pack_points_editors_to_the_schema(tmp_path):
    wumpus("new", "pack", "den", cwd=tmp_path)
    first = (tmp_path / "den" / "pack.toml").read_text(encoding="utf-8").splitlines()[0]
    schema = tmp_path / "den" / first.removeprefix("#:schema ")
    assert schema.read_bytes() == (ROOT / "content" / "pack.schema.json").read_bytes()


@pytest.mark.parametrize("what", ["pack", "plugin"])
def test_nothing_is_overwritten(tmp_path, what):
    mine = tmp_path / "den" / "pack.toml"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert "exists already" in wumpus("new", what, "den", cwd=tmp_path, status=2).stderr
    assert (list(mine.parent.iterdir()), mine.read_text()) == ([mine], "mine")


@pytest.mark.parametrize(
    ("what", "name"), [("pack", 'a"b'), ("pack", ".."), ("plugin", "9 lives"), ("plugin", "engine")]
)
def test_a_bad_name_makes_nothing(tmp_path, what, name):
    assert "name" in wumpus("new", what, name, cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_name_that_an_installed_pack_has_is_warned_of(tmp_path):
    assert "has a pack called yob" in wumpus("new", "pack", "yob", cwd=tmp_path).stderr


def test_a_new_plugin_builds_passes_twine_and_passes_its_own_tests(tmp_path):
    wumpus("new", "plugin", "Black_Ice", cwd=tmp_path)
    project, site = tmp_path / "Black_Ice", tmp_path / "site"
    python("-m", "ruff", "check", "--no-cache", cwd=project)
    python("-m", "ruff", "format", "--check", "--no-cache", cwd=project)
    python("-m", "build", "--no-isolation", cwd=project)
    python("-m", "twine", "check", "--strict", *(project / "dist").iterdir())

    [wheel] = (project / "dist").glob("wumpus_black_ice-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    [metadata] = site.glob("*.dist-info/METADATA")
    assert "Requires-Dist: wumpus-engine<3,>=2." in metadata.read_text(encoding="utf-8")

    assert "pip install -e ." in wumpus("check", project, status=2).stderr
    with_plugin = os.environ | {"PYTHONPATH": str(site)}
    assert "6 passed" in python("-m", "pytest", cwd=project, env=with_plugin)
    for named in ("black-ice", project):
        said = wumpus("check", named, env=with_plugin).stdout
        assert "black-ice: ok: no faults, no warnings" in said


@needs_compilers
def test_each_new_agent_plays_safely_and_all_play_alike(tmp_path):
    kinds = ["ours python", "uci python", "uci cpp", "uci java", "holder python", "holder cpp"]
    for style, language in map(str.split, kinds):
        flags = ("--style", style, "--language", language)
        wumpus_here("new", "agent", f"class/{style}-{language}", *flags, cwd=tmp_path)

    summary = grade(tmp_path, "--class", "class", "--games", 40, "--pack", "textbook").summary

    [(mean, *rest)] = {
        (r["mean"], r["deaths"], r["first_error"], r["note"]) for r in summary.values()
    }
    assert (len(summary), rest) == (len(kinds), ["0", "", ""])
    assert float(mean) > 0


def test_a_style_that_lacks_a_language_names_those_that_have_it(tmp_path):
    flags = ("--style", "holder", "--language", "java")
    refused = wumpus_here("new", "agent", "mine", *flags, cwd=tmp_path, status=2)
    assert "Use --style uci or bth." in refused.stderr
    assert not list(tmp_path.iterdir())
