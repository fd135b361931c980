"""A log holds what was played, all of it and nothing else, or says that it does not."""

import json
import math
import shutil
import tracemalloc
from unittest import mock

import attrs
import pytest
from commands import ROOT, wumpus_here
from toy import toy_pack, toy_registry, write

from wumpus.core import (
    Game,
    InputError,
    Log,
    LogWriter,
    Refused,
    Rule,
    RuleError,
    WumpusError,
    branch,
    load_pack,
    resume,
    verify,
)


def with_rule(folder, **phases):
    """Return `textbook` with one more rule, and a registry that holds it."""
    rule = type("Extra", (Rule,), {n: lambda self, world, f=f: f(world) for n, f in phases.items()})
    text = 'extends = "textbook"\nrules.extra.rule = "toy:extra"'
    return toy_pack(folder, text, extra=rule), toy_registry(extra=rule)


def logged(folder, pack, *commands):
    game = Game(pack, 1)
    with LogWriter.start(game, folder / "a.log"):
        for command in commands:
            game.step(command)
    return folder / "a.log"


def replace(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("addition", "genuine"),
    [
        ('score.title = { rule = "fixed", points = 5000 }', False),
        ('score.text = { rule = "fixed", points = 5000 }', False),
        ('things.pit.help = { rule = "fixed", points = 5000 }', False),
        ("things.display.count = 1", False),
        ("stats.colour = 3", False),
        ('title = "Mine"\ntext.bump = "Ow."\nverbs.left.help = "Turn."', True),
        ('things.pit.look.colour = "#123456"\npercepts.breeze.text = "Brr."', True),
        ("coach = 'cave'", True),
    ],
)
def test_only_real_wording_is_left_out_of_genuine(tmp_path, addition, genuine):
    pack = load_pack(write(tmp_path, f'name = "textbook"\nextends = "textbook"\n{addition}'))
    assert verify(Log(logged(tmp_path, pack, "left"))).genuine is genuine


def test_a_change_to_a_frame_reaches_neither_the_log_nor_a_later_frame(tmp_path):
    class Gauge(Rule):
        steady = True

        def sense(self, world):
            world.show("tank", {"fuel": 7})

    text = 'extends = "textbook"\nrules.gauge.rule = "toy:gauge"'
    game = Game(toy_pack(tmp_path, text, gauge=Gauge), 1)
    game.frame.stats["gold"] = 9
    with LogWriter.start(game, tmp_path / "a.log"):
        for verb in ("left", "shoot", "left"):
            assert game.frame.tank == {"fuel": 7}
            game.frame.stats["arrows"] -= 1
            game.frame.tank["fuel"] = 0
            game.step(verb)
    log = Log(tmp_path / "a.log")
    assert [record.frame.stats["arrows"] for record in log.records()] == [1, 1, 0, 0]
    assert verify(log, toy_registry(gauge=Gauge)).difference == ""


@pytest.mark.parametrize("value", [object(), [object()], math.inf, (1, math.nan), {"a": -math.inf}])
@pytest.mark.parametrize("call", ["tell", "remember", "set", "show"])
def test_a_value_that_no_log_can_hold_is_refused_and_the_turn_undone(tmp_path, call, value):
    def act(world):
        if world.verb == "left":
            args = {"tell": ("x",), "set": (world.player, "x", value)}.get(call, ("x", value))
            getattr(world, call)(*args, **({"x": value} if call == "tell" else {}))

    pack, registry = with_rule(tmp_path, **{"sense" if call == "show" else "beat": act})
    game = Game(pack, 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        with pytest.raises(RuleError, match=r"toy:extra .* only what JSON holds"):
            game.step("left")
        assert game.step("right").facing == Game(pack, 1).step("right").facing
    assert verify(Log(tmp_path / "a.log"), registry).difference == ""


def test_what_is_told_is_what_the_log_gives_back(tmp_path):
    pack, _ = with_rule(tmp_path, beat=lambda world: world.tell("x", rooms={3}, by={1: 2}))
    told = Game(pack, 1).step("left").events
    assert [*Log(logged(tmp_path, pack, "left")).records()][-1].frame.events == told


def test_resume_and_branch_take_a_registry(tmp_path):
    pack, registry = with_rule(tmp_path, beat=lambda world: None)
    log = Log(logged(tmp_path, pack, "left"))
    for game, _, writer in (
        branch(log, tmp_path / "b.log", registry=registry),
        resume(log, registry=registry),
    ):
        with writer:
            assert game.step("left").turn == 2


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (b'"fuel":7', b'"fuel":99', "fuel is 99 in the log, but the rules give 7"),
        (b'"fuel":7', b'"fuel":7,"oil":1', "oil is 1 in the log, but the rules give missing"),
        (b'"loud":1', b'"loud":2', "the event hum is"),
        (b'"id":"hum"', b'"id":"roar"', "the event roar is"),
        (b'"seen":[{"at":[1,1]', b'"seen":[{"at":[1,1],"name":"Hall"', "seen is"),
        (b'"verbs":["', b'"verbs":["fly","', "verbs is"),
    ],
)
def test_verify_names_any_key_that_the_rules_do_not_give(tmp_path, old, new, named):
    pack, registry = with_rule(
        tmp_path, sense=lambda w: w.show("fuel", 7), beat=lambda w: w.tell("hum", loud=1)
    )
    path = logged(tmp_path, pack, "left")
    assert verify(Log(path), registry).difference == ""
    replace(path, old, new)
    assert named in verify(Log(path), registry).difference


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda line: b"", "a.log:4: .*a line before it is missing.* --to 1"),
        (lambda line: line * 2, "a.log:5: .*repeats an earlier line.* --to 2"),
        (lambda line: bytes(len(line) - 1) + b"\n", "a.log:4: .*zero bytes"),
        (lambda line: bytes(len(line)), "a.log:4: .*zero bytes"),
    ],
)
def test_a_lost_doubled_or_zeroed_line_is_named(tmp_path, damage, message):
    path = logged(tmp_path, load_pack("textbook"), "left", "left", "left")
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:3], damage(lines[3]), *lines[4:]]))
    with pytest.raises(InputError, match=message):
        list(Log(path).records())


def test_an_old_log_is_raised_by_a_resume_and_its_zeroed_line_is_named(tmp_path):
    path = shutil.copy(ROOT / "tests" / "frozen" / "textbook.log", tmp_path / "a.log")
    game, _, writer = resume(Log(path))
    with writer:
        game.step("left")
    lines = path.read_bytes().splitlines(keepends=True)
    assert json.loads(lines[0])["wumpus_log"] == 2
    assert json.loads(lines[-1])["n"] == len(lines) - 1
    assert verify(Log(path)).difference == ""
    path.write_bytes(b"".join([*lines[:3], bytes(40) + b"\n", *lines[4:]]))
    with pytest.raises(InputError, match=r"a\.log:4: .*zero bytes"):
        list(Log(path).records())


def test_a_turn_that_one_log_cannot_take_is_in_no_other(tmp_path):
    game = Game(load_pack("textbook"), 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        with LogWriter.start(game, tmp_path / "b.log") as second:
            game.step("left")
            full = mock.patch.object(second, "append", side_effect=InputError())
            with full, pytest.raises(InputError):
                game.step("shoot")
        game.step("right")
    log = Log(tmp_path / "a.log")
    assert [str(record.command) for record in log.records()][1:] == ["left", "right"]
    assert verify(log).difference == ""


def test_a_listeners_refused_command_does_not_deny_the_turn_that_was_played():
    game = Game(load_pack("textbook"), 1)
    game.subscribe(lambda frame: game.step("dance"))
    with pytest.raises(WumpusError, match="was played") as raised:
        game.step("left")
    assert not isinstance(raised.value, Refused)
    assert game.frame.turn == 1


@pytest.mark.parametrize("lines_before", [0, 2])
def test_a_line_over_the_limit_is_refused_without_being_held(tmp_path, lines_before):
    path = logged(tmp_path, load_pack("textbook"), "left")
    with path.open("r+b") as file:
        start = b"".join(file.readlines()[:lines_before])
        file.seek(0)
        file.truncate()
        file.write(start + b'{"verb":"')
        file.truncate(260 << 20)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"byte {len(start):,} is over the limit of 256 MB"):
            Log(path)
        assert tracemalloc.get_traced_memory()[1] < 8 << 20
    finally:
        tracemalloc.stop()


def test_a_forfeit_in_flight_ends_alike_with_and_without_a_resume(tmp_path):
    whole = Game(load_pack("hunt"), 1)
    whole.step("fire 3")
    game, _, writer = resume(Log(logged(tmp_path, whole.pack, "fire 3")))
    with writer:
        assert game.step("forfeit") == whole.step("forfeit")
    assert whole.frame.get("mode") is None
    # Release 1.0.0 logged the mode there.
    assert verify(Log(writer.path)).difference == ""
    replace(writer.path, b'"mode":null', b'"mode":"flight"')
    assert verify(Log(writer.path)).difference == ""


def test_a_look_with_debug_is_recorded_though_no_command_is_played(tmp_path):
    path, new = logged(tmp_path, load_pack("textbook"), "left"), tmp_path / "b.log"
    branch(Log(path), new, debug=True)[2].close()
    assert (verify(Log(path)).debug, verify(Log(new)).debug) == (False, True)
    wumpus_here("run", "--resume", path, "--debug", "--frontend", "jsonl")
    game, _, writer = resume(Log(path))
    with writer:
        assert game.step("left").get("things") is None
    assert "with --debug" in wumpus_here("replay", path, "--verify").stdout
    branch(Log(path), new, to=0, force=True)[2].close()
    assert verify(Log(new)).debug


@pytest.mark.parametrize("wanted", [">=24,<99", "~=26.0", ">24", "!=1.0", " >= 24 ", ""])
def test_the_usual_version_specifiers_work(tmp_path, wanted):
    text = 'extends = "yob"\nrequires = ["{}"]'
    major = attrs.__version__.split(".")[0]
    assert load_pack(write(tmp_path, text.format("attrs" + wanted.replace("26", major)))).levels
    with pytest.raises(InputError, match='pip install "attrs<1"'):
        load_pack(write(tmp_path, text.format("attrs<1")))
