"""The two promises: programs keep working, and stored files keep opening."""

import json
import runpy
import shutil

import pytest
from commands import ROOT, jsonl, wumpus

from wumpus.core import ENGINE, Log, list_packs, verify

FROZEN = ROOT / "tests" / "frozen"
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


def test_fair_deals_and_daily_puzzles_and_their_par_never_change():
    frozen = json.loads((FROZEN / "fair.deals.json").read_text(encoding="utf-8"))
    dealt = script("freeze.py")["fair_deals"]()
    assert {key: dealt[key] for key in frozen} == frozen
    assert sum("par" in deal for deal in frozen.values()) > 7
