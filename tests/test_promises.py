"""The two promises: programs keep working, and stored files keep opening."""

import json
import runpy
import shutil

import pytest
from commands import ROOT, jsonl, wumpus, wumpus_here

from wumpus.core import ENGINE, Game, Log, list_packs, load_pack, verify
from wumpus.play.runs import GameHost

FROZEN = ROOT / "tests" / "frozen"
OLD_HOME = FROZEN / "home-1.1.0"
BUILT_IN = [entry.name for entry in list_packs() if entry.distribution == ENGINE]


def script(name):
    return runpy.run_path(str(ROOT / "scripts" / name))


def test_the_public_surface_is_the_one_promised():
    surface = script("surface.py")
    today, promised = surface["surface"](), surface["promised"]()
    assert not promised - today, "These were promised, and may not change or go."
    assert not today - promised, "These are new. To promise them, run scripts/surface.py."


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_frozen_log_gives_its_frames_and_resumes(tmp_path, name):
    replayed = wumpus("replay", FROZEN / f"{name}.log", "--frontend", "jsonl").stdout.splitlines()
    frames = (FROZEN / f"{name}.frames").read_text(encoding="utf-8").splitlines()
    assert [*map(json.loads, replayed)] == [*map(json.loads, frames)]
    copy = shutil.copy(FROZEN / f"{name}.log", tmp_path)
    assert [frame["turn"] for frame in jsonl("--resume", copy, commands=["forfeit"])] == [0, 1]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_frozen_log_verifies_and_seeds_deal_the_same(name):
    verdict = verify(Log(FROZEN / f"{name}.log"))
    frozen = json.loads((FROZEN / f"{name}.deals.json").read_text(encoding="utf-8"))
    dealt = script("freeze.py")["deals"](name)
    assert verdict.turns > 20
    assert (verdict.difference, verdict.genuine) == ("", True)
    assert {key: dealt[key] for key in frozen} == frozen


@pytest.fixture
def old_home(home):
    """A user's folder as release 1.1.0 wrote it."""
    return shutil.copytree(OLD_HOME, home)


def test_old_records_add_up_as_they_did(old_home):
    done = wumpus_here("records", "--json")
    found = json.loads(done.stdout)
    expected = json.loads((old_home / "records.json").read_bytes())
    del expected["daily"]["streak"], expected["daily"]["today"]  # These depend on the date.
    assert {pack: {key: found[pack][key] for key in expected[pack]} for pack in found} == expected
    assert not done.stderr


@pytest.mark.parametrize("name", ["digger", "ti99"])
def test_an_old_log_of_version_2_replays_verifies_and_goes_on(old_home, name):
    (path,) = old_home.glob(f"logs/*-{name}-*.log")
    replayed = wumpus_here("replay", path, "--frontend", "jsonl").stdout.splitlines()
    frames = path.with_suffix(".frames").read_text(encoding="utf-8").splitlines()
    assert [*map(json.loads, replayed)] == [*map(json.loads, frames)]
    assert Log(path).header.wumpus_log == 2
    assert GameHost().unfinished(name) == path
    before = path.read_bytes()
    wumpus_here("run", "--resume", path, "--frontend", "jsonl", typed='{"verb": "forfeit"}\n')
    assert path.read_bytes().startswith(before)
    verdict = verify(Log(path))
    assert (verdict.difference, verdict.turns) == ("", len(frames))


def test_old_marks_come_back_and_old_names_in_a_log_still_serve(old_home):
    (path,) = old_home.glob("logs/*-digger-*.log")
    log, host = Log(path), GameHost(say=lambda _line: None)
    *_, last = log.records()
    assert log.presentations[1].read(last.frame).lit
    run = host.resume(path)
    assert run.marks == {(2, 2): "pit?", (1, 2): "Zo\xeb"}
    assert "coach" not in run.hint().note
    host.close()


def test_an_old_pack_plays_with_its_old_keys_and_names(old_home):
    game = Game(load_pack("digger"), 4)
    assert game.level.presentation.read(game.frame).lit
    assert game.level.helper("coach") is load_pack("textbook").levels[1].helper("coach")
    game.level.helper("stepper")


def test_fair_deals_and_daily_puzzles_and_their_par_never_change():
    frozen = json.loads((FROZEN / "fair.deals.json").read_text(encoding="utf-8"))
    dealt = script("freeze.py")["fair_deals"]()
    assert {key: dealt[key] for key in frozen} == frozen
    assert sum("par" in deal for deal in frozen.values()) > 7
