"""Reading, verifying, resuming and branching logs, whole and damaged."""

import json
import os
import re
import shutil
import sys
import tracemalloc

import pytest
from commands import BOOK_WORLD, INPUTS, as_json, jsonl, wumpus, wumpus_here
from toy import toy_pack

from wumpus.core import (
    Game,
    InputError,
    Log,
    LogWriter,
    Rule,
    load_pack,
    read_world,
    resume,
    verify,
)

COMMANDS = ["left", "forward", "shoot", "again", "right", "grab", "left"]


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "game.log"
    game = Game(load_pack("textbook", settings={"pit_chance": 0}), 3)
    with LogWriter.start(game, path):
        for command in COMMANDS:
            game.step(command)
    return path


def edit(path, number, change):
    lines = path.read_text(encoding="utf-8").split("\n")
    line = json.loads(lines[number - 1])
    change(line)
    lines[number - 1] = json.dumps(line)
    path.write_text("\n".join(lines), encoding="utf-8")


def test_the_shape_of_a_log(log):
    header, *lines = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    assert (header["wumpus_log"], header["seed"], header["pack"]["name"]) == (2, "3", "textbook")
    used = {"key": "things.pit.hazard", "rule": "harm", "plugin": "wumpus-engine", "revision": 1}
    assert used in header["rules"]
    assert [line.get("verb") for line in lines] == [None, *COMMANDS]
    assert [(line["game"], line["level"], line["layout"]) for line in lines if "game" in line] == [
        (1, 1, 1),
        (2, 1, 2),
    ]
    assert lines[1]["frame"] == {"facing": 0, "stats": {"score": -1}}


def test_a_jsonl_replay_gives_the_runs_bytes_without_errors_and_hints(tmp_path):
    log, typed = tmp_path / "a.log", ["fire 2", "hint", "move 99", "steer 1", "again", "shoot 1 2"]
    run = wumpus("run", "--frontend", "jsonl", "--log", log, typed="".join(map(as_json, typed)))
    frames = [line for line in run.stdout.splitlines() if line.startswith('{"turn"')]
    assert len(frames) == 5
    assert wumpus("replay", log, "--frontend", "jsonl").stdout.splitlines() == frames


class Hum(Rule):
    def sense(self, world):
        world.perceive("hum")


def test_a_log_replays_without_its_plugin_but_cannot_be_verified(tmp_path):
    game = Game(toy_pack(tmp_path, 'extends = "yob"\nrules.x.rule = "toy:hum"', hum=Hum))
    LogWriter.start(game, tmp_path / "a.log").close()
    assert "hum" in wumpus("replay", tmp_path / "a.log").stdout
    assert "pip install toy" in wumpus("replay", tmp_path / "a.log", "--verify", status=2).stderr


def test_a_replay_can_stop_at_a_turn_and_show_hidden_things(log):
    def turns(*options):
        lines = wumpus("replay", log, "--frontend", "jsonl", *options).stdout.splitlines()
        return [(frame["turn"], "things" in frame) for frame in map(json.loads, lines)]

    assert turns("--game", 1, "--to", 1) == [(0, False), (1, False)]
    assert turns("--to", 1, "--debug") == [(0, True), (1, True)]
    assert "holds games 1 to 2" in wumpus("replay", log, "--game", 3, status=2).stderr
    assert "last is turn 3" in wumpus("replay", log, "--to", 9, status=2).stderr


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        (lambda line: line["frame"]["stats"].update(score=5), "turn 1: score is 5 in the log"),
        (lambda line: line.update(verb="right"), "turn 1: facing is 0 in the log"),
        (lambda line: line["frame"].update(percepts=["glitter"]), "turn 1: percepts"),
        (lambda line: line["facts"].pop(), "turn 1: a fact"),
        (lambda line: line.update(verb="jump"), "turn 1: the command 'jump' is now refused"),
    ],
)
def test_verify_names_the_first_turn_that_differs(log, change, difference):
    edit(log, 3, change)
    assert f"game 1, {difference}" in wumpus("replay", log, "--verify", status=1).stdout


def test_wording_and_missing_keys_do_not_count(log):
    edit(log, 5, lambda line: line["frame"]["events"][0].update(text="Twang!"))
    edit(log, 2, lambda line: line["frame"]["stats"].pop("gold"))
    edit(log, 1, lambda header: header["pack"]["levels"]["1"]["text"].update(bump="Ow."))
    verdict = verify(Log(log))
    assert (verdict.difference, verdict.genuine) == ("", True)


def test_verify_names_a_changed_revision_and_a_doctored_pack(log):
    edit(log, 1, lambda header: header["rules"][0].update(revision=0))
    edit(log, 1, lambda header: header["pack"]["levels"]["1"]["score"]["gold"].update(points=9999))
    said = wumpus("replay", log, "--verify", status=1).stdout
    assert "was at revision 0, and is now at 1" in said
    assert "differs from the installed 'textbook'" in said


def test_a_log_of_an_easier_pack_is_not_verified_as_the_one_that_was_asked_for(log, tmp_path):
    asked_for = ("replay", log, "--verify", "--pack", "textbook")
    assert "NOT verified" in wumpus_here(*asked_for, status=1).stdout
    wumpus_here(*asked_for, "--set", "pit_chance=0")
    wumpus_here(*asked_for, "--set", "pit_chance=0", "--world", BOOK_WORLD, status=1)


def test_a_log_of_a_pack_that_is_not_installed_is_verified_only_against_its_file(tmp_path):
    pack = tmp_path / "lair.toml"
    pack.write_text('name = "lair"\nextends = "textbook"\nscore.gold.points = 9999')
    LogWriter.start(Game(load_pack(pack, world=BOOK_WORLD), 1), tmp_path / "a.log").close()
    call = ("replay", tmp_path / "a.log", "--verify")
    assert "--pack" in wumpus_here(*call, status=1).stdout
    wumpus_here(*call, "--pack", pack, "--world", BOOK_WORLD)


def test_a_log_is_verified_against_the_packs_and_mods_that_the_user_installed(tmp_path, home):
    (tmp_path / "lair.toml").write_text('name = "lair"\nextends = "textbook"')
    (tmp_path / "rich.toml").write_text("score.gold.points = 9999")
    for name in ("lair.toml", "rich.toml"):
        wumpus_here("install", tmp_path / name)
    LogWriter.start(Game(load_pack("lair", ["rich"]), 1), tmp_path / "a.log").close()
    wumpus_here("replay", tmp_path / "a.log", "--verify")

    # A log may not lead out of the packs folder, even to a file that it matches.
    outside = os.path.relpath(tmp_path / "rich", home / "packs")
    edit(tmp_path / "a.log", 1, lambda header: header["pack"]["choice"].update(mods=[outside]))
    wumpus_here("replay", tmp_path / "a.log", "--verify", status=1)


@pytest.mark.parametrize(
    "world", [BOOK_WORLD, INPUTS / "level-slip.json", INPUTS / "map-windows.map"]
)
def test_a_world_file_is_named_and_its_rules_are_still_compared(tmp_path, world):
    log = tmp_path / "a.log"
    LogWriter.start(Game(load_pack(read_world(world).pack, world=world)), log).close()
    verdict = verify(Log(log))
    assert (verdict.genuine, str(world) in verdict.provenance) == (True, True)
    edit(log, 1, lambda h: [t["things"]["pit"].pop("hazard") for t in h["pack"]["levels"].values()])
    assert not verify(Log(log)).genuine


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_world_whose_name_is_not_text_is_logged(tmp_path):
    world = shutil.copy(BOOK_WORLD, tmp_path / "caf\udce9.txt")
    LogWriter.start(Game(load_pack("textbook", world=world)), tmp_path / "a.log").close()
    assert Log(tmp_path / "a.log").header.pack.choice.world.endswith("caf?.txt")


def test_a_log_cut_at_any_byte_resumes_into_the_unbroken_one(log):
    whole, cut = log.read_bytes(), log.with_name("cut.log")
    playable_from = whole.index(b"\n", whole.index(b"\n") + 1)
    for length in [*range(playable_from, len(whole), 37), len(whole) - 1]:
        cut.write_bytes(whole[:length])
        old = Log(cut)
        played = len(list(old.records())) - 1
        assert bool(old.torn) == (b"\n" not in whole[length - 1 : length + 1])
        game, _, writer = resume(Log(cut))
        with writer:
            for command in COMMANDS[played:]:
                game.step(command)
        assert cut.read_bytes() == whole


def test_a_torn_line_is_a_warning(log):
    log.write_bytes(log.read_bytes()[:-9])
    assert "game.log:9: the last line is torn" in wumpus("replay", log, "--verify").stderr


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "game.log:1: the log is empty, so none of it can be played"),
        (lambda data: b"size 4\n", "game.log:1: this is not a Wumpus log"),
        (lambda data: bytes(10**6), "game.log:1: this is not a Wumpus log"),
        (lambda data: data.replace(b'"wumpus_log":2', b'"wumpus_log":3'), "newer format 3"),
        (lambda data: data[:200], "game.log:1: the header is damaged"),
        (lambda data: data[: data.index(b"\n") + 1], "game.log:1: the log holds no game"),
        (lambda data: data.replace(b'"verb":"grab"', b"oops"), "game.log:8: .* turn 1 of game 2"),
        (
            lambda data: data.replace(b'"facing":0', b'"status":"won"', 1),
            "game.log:4: .*game's end",
        ),
        (lambda data: data.replace(b'["moved",0', b'["moved",77'), "game.log:4: .*damaged"),
    ],
)
@pytest.mark.parametrize("call", [("replay",), ("replay", "--verify"), ("run", "--resume")])
def test_an_unusable_log_is_refused_and_left_alone(log, damage, message, call):
    log.write_bytes(damaged := damage(log.read_bytes()))
    assert re.search(message, wumpus(*call, log, status=2).stderr)
    assert log.read_bytes() == damaged


def test_what_comes_before_damage_can_be_played_and_branched(log):
    log.write_bytes(log.read_bytes().replace(b'"verb":"grab"', b"oops"))
    assert jsonl("--resume", log, "--game", 2, "--to", 1)[0]["facing"] == 180


def test_branching_leaves_the_old_log_whole(log):
    whole, new = log.read_bytes(), log.with_name("new.log")
    frames = jsonl("--resume", log, "--to", 1, "--log", new, commands=["right"])
    assert [(frame["turn"], frame["facing"]) for frame in frames] == [(1, 180), (2, 270)]
    assert log.read_bytes() == whole
    assert new.read_bytes().split(b"\n")[:7] == whole.split(b"\n")[:7]
    assert verify(Log(new)).difference == ""
    wumpus("run", "--resume", log, "--to", 1, "--log", log, "--force", status=2)
    assert log.read_bytes() == whole


def test_two_runs_never_write_to_one_log(log):
    whole = log.read_bytes()
    with resume(Log(log))[2]:
        for call in (("--resume", log), ("--log", log, "--force")):
            assert "another run is writing" in wumpus("run", *call, status=2).stderr
    assert log.read_bytes() == whole


def test_a_log_is_not_overwritten_without_force(log):
    with pytest.raises(InputError, match="--force"):
        LogWriter.start(Game(load_pack("yob")), log)
    LogWriter.start(Game(load_pack("yob")), log, force=True).close()
    assert Log(log).header.pack.name == "yob"


def test_reading_takes_no_more_memory_for_a_longer_log(tmp_path):
    def peak(turns):
        game, path = Game(load_pack("textbook"), 1), tmp_path / f"{turns}.log"
        with LogWriter.start(game, path):
            for _ in range(turns):
                game.step("left")
        tracemalloc.start()
        assert sum(1 for _ in Log(path).records()) == turns + 1
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(5000) < 1.2 * peak(500)
