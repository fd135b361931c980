"""Frontends draw a frame's keys by their declared meaning, and know no rule's names."""

import re

import msgspec
import pytest
from arcade.types import LBWH
from commands import ROOT
from toy import toy_pack, write

from wumpus.core import Game, InputError, Knowledge, Log, LogWriter, Reading, Rule, load_pack
from wumpus.frontends.arcade.first_person import FirstPersonView
from wumpus.frontends.arcade.view import Scene
from wumpus.play.maps.svg import SvgMap
from wumpus.plugins.verbs.arrows import Steer
from wumpus.plugins.verbs.real_time import RealTimeWalk, ShootLevel


def renamed(verb, *, declared=True):
    """Return a stranger's verb, which plays as ours does but has its own names for its keys."""

    class Renaming:
        def __init__(self, world):
            self.world = world

        def __getattr__(self, name):
            return getattr(self.world, name)

        def show(self, key, value):
            self.world.show(f"my_{key}", value)

    class Strangers(verb):
        @property
        def frame_keys(self):
            return {f"my_{key}": means for key, means in super().frame_keys.items() if declared}

        def sense(self, world):
            super().sense(Renaming(world))

    return Strangers


def drawn(pack, *commands):
    """Return the map and the figures of the first-person view."""
    game = Game(pack, 1)
    frames = [game.frame, *(game.step(*command) for command in commands)]
    scene = Scene(game.level.presentation, Knowledge(frames))
    picture = FirstPersonView(scene, LBWH(0, 0, 640, 360)).compose()
    return SvgMap().draw(scene.chart()), [placing for _, placing in picture.figures]


def test_a_strangers_missile_is_drawn_as_ours_is(tmp_path):
    text = 'extends = "world3d"\nverbs.shoot.rule = "toy:bolt"\nverbs.walk.rule = "toy:stroll"'
    commands = (("walk", 1, 0, 4), ("shoot",), ("wait", 2))
    stroll = renamed(RealTimeWalk)
    ours = drawn(load_pack("world3d"), *commands)
    theirs = toy_pack(tmp_path, text, bolt=renamed(ShootLevel), stroll=stroll)
    silent = toy_pack(tmp_path, text, bolt=renamed(ShootLevel, declared=False), stroll=stroll)

    assert drawn(theirs, *commands) == ours
    assert all(a != b for a, b in zip(drawn(silent, *commands), ours, strict=True))


def test_a_strangers_steered_missile_is_drawn_as_ours_is_and_its_log_says_how(tmp_path):
    theirs = toy_pack(
        tmp_path, 'extends = "hunt"\nverbs.steer.rule = "toy:fly"', fly=renamed(Steer)
    )
    game = Game(theirs, 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        frame = game.step("fire", 3)
    logged = Log(tmp_path / "a.log").presentations[1].read(frame)

    assert frame.get("arrow_at") is None
    assert drawn(theirs, ("fire", 3)) == drawn(load_pack("hunt"), ("fire", 3))
    assert logged == Reading(None, None, frame.at, frame.exits, 3, 4)


def test_a_script_declares_its_keys_in_its_table(tmp_path):
    write(tmp_path, 'function sense() world.show("dart", {2.5, 1.5}) end', "dart.lua")
    rule = 'rules.dart = { rule = "script", file = "dart.lua", shows = { dart = "missile" } }'
    game = Game(load_pack("world3d", [write(tmp_path, rule)]), 1)

    assert game.level.presentation.read(game.frame).missile == (2.5, 1.5)


def test_a_plugin_that_declares_nothing_is_read_by_the_customary_keys(tmp_path):
    class Dart(Rule):
        def sense(self, world):
            world.show("arrow_at", 4)

    game = Game(toy_pack(tmp_path, 'extends = "yob"\nrules.dart.rule = "toy:dart"', dart=Dart), 1)

    assert game.level.presentation.read(game.frame) == Reading(steered=4, ammunition=5)


def test_a_log_that_declares_nothing_is_read_by_the_customary_keys():
    log = Log(ROOT / "tests" / "frozen" / "world3d.log")
    frames = [record.frame for record in log.records()]
    readings = [log.presentations[1].read(frame) for frame in frames]

    assert any(reading.missile for reading in readings)
    assert [(r.position, r.missile) for r in readings] == [
        (f.pos, f.get("missile")) for f in frames
    ]


@pytest.mark.parametrize("junk", ["x", (1,), (float("nan"), 1.0), (1e99, 0), {"a": 1}, 1.5])
def test_a_value_of_the_wrong_form_is_passed_over(junk):
    game = Game(load_pack("yob"), 1)
    extra = dict.fromkeys(("pos", "missile", "arrow_at", "arrow_power"), junk)
    frame = msgspec.structs.replace(game.frame, extra=extra | {"arrow_exits": (junk,)})

    assert game.level.presentation.read(frame) == Reading(ammunition=5)


def test_an_unknown_meaning_is_refused_with_the_nearest(tmp_path):
    class Typo(Rule):
        @property
        def frame_keys(self):
            return {"dart": "missle"}

    with pytest.raises(InputError, match=r"unknown meaning 'missle'.*missile"):
        toy_pack(tmp_path, 'extends = "yob"\nrules.typo.rule = "toy:typo"', typo=Typo)


def test_no_frontend_reads_a_rules_key_by_its_name():
    keys = "pos|missile|arrow_at|arrow_exits|arrow_power|arrows|lit|aided"
    read = re.compile(rf"""(get\(|stats\[)["']({keys})["']|frame\.({keys})\b""")
    sources = [path for top in ("frontends", "play") for path in (ROOT / top).rglob("*.py")]

    assert [path for path in sources if read.search(path.read_text(encoding="utf-8"))] == []
