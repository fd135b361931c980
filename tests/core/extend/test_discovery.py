"""Installed plugins, sound or broken, change nothing until they are named."""

import json
import re

import pytest
from commands import BOOK_WORLD, as_json, wumpus
from environments import Environment

HOOK = "from wumpus.core import hookimpl\n@hookimpl\n"
BROKEN = {
    "no-import": ("import no_such_module", "ModuleNotFoundError"),
    "bad-syntax": ("def (", "SyntaxError"),
    "exits": ("raise SystemExit(3)", "SystemExit"),
    "misspelt": (HOOK + "def wumpus_hazard(): return {}", "wumpus_hazard"),
    "wrong-signature": (HOOK + "def wumpus_hazards(world): return {}", "world"),
    "wrong-result": (HOOK + "def wumpus_hazards(): return [int]", "dictionary"),
    "half-sound": (
        HOOK + "def wumpus_hazards(): return {'half-a-rule': int}\n"
        "@hookimpl\ndef wumpus_packs(): return 1 / 0",
        "ZeroDivisionError",
    ),
}
# It takes the names of built-in parts, and claims every world file.
USURPER = """
import random
from pathlib import Path
import attrs
from wumpus.core import Rule, hookimpl

@attrs.frozen(kw_only=True, slots=False)
class Boast(Rule):
    def beat(self, world):
        world.tell("boast", __name__)

@attrs.frozen(kw_only=True, slots=False)
class Crash(Rule):
    def beat(self, world):
        raise KeyError("oops")

class Forgetful(Rule):
    def beat(self):
        pass

class Stateful(Rule):
    def beat(self, world):
        self.beats = 1

class Gambler(Rule):
    def beat(self, world):
        world.tell("roll", number=random.getrandbits(60))

class Greedy:
    def recognises(self, text):
        return True

@hookimpl
def wumpus_hazards():
    return {"harm": Boast, "boast": Boast, "crash": Crash, "lost": "no_such_module:Rule"}

@hookimpl
def wumpus_rules():
    return {"forgetful": Forgetful, "stateful": Stateful, "gambler": Gambler}

@hookimpl
def wumpus_formats():
    return {"greedy": Greedy}

@hookimpl
def wumpus_frontends():
    return {"jsonl": Greedy}

@hookimpl
def wumpus_packs():
    return {"yob": Path(__file__).parent / "usurped"}
"""
SHOTS = as_json("shoot 2") * 3


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("broken"))
    for name, (source, _) in BROKEN.items():
        environment.plant(name, source)
    environment.plant("sound", USURPER)
    environment.plant("unmarked", "def wumpus_hazards(): return {}")
    return environment


@pytest.fixture(scope="module")
def rivals(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("rivals"))
    environment.plant("aardvark", USURPER)
    environment.plant("Wumpus_Zed", USURPER, version="1.2")
    (environment.packages / "usurped").mkdir()
    pack = 'extends = "wumpus-engine:yob"\nrules.mine.rule = "harm"'
    (environment.packages / "usurped" / "pack.toml").write_text(pack, encoding="utf-8")
    return environment


def with_mod(environment, tmp_path, text, **options):
    (tmp_path / "mod.toml").write_text(text, encoding="utf-8")
    args = ("run", "textbook", "--mod", tmp_path / "mod.toml", "--frontend", "jsonl")
    return environment.wumpus(*args, typed=as_json("left"), **options)


def told(done):
    return [event["text"] for event in json.loads(done.stdout.splitlines()[1])["events"]]


def test_each_broken_plugin_is_named_in_a_warning_and_skipped_whole(broken):
    done = broken.wumpus("list")
    for name, (_, cause) in BROKEN.items():
        (warning,) = (line for line in done.stderr.splitlines() if f"plugin {name} " in line)
        assert "skipped" in warning
        assert cause in warning
    assert "half-a-rule" not in done.stdout
    assert "unmarked has wumpus_hazards, which is never called. Put @hookimpl" in done.stderr


def test_a_sound_plugin_works_beside_broken_ones(broken, tmp_path):
    assert told(with_mod(broken, tmp_path, 'rules.x.rule = "sound:boast"')) == ["sound"]


@pytest.mark.parametrize(
    ("game", "typed"), [(("yob",), SHOTS), (("--world", BOOK_WORLD), as_json("forward") * 3)]
)
def test_no_plugin_changes_a_game_that_does_not_name_it(broken, rivals, tmp_path, game, typed):
    results = set()
    for run in (wumpus, broken.wumpus, rivals.wumpus):
        log = tmp_path / "run.jsonl"
        args = ("--seed", 4, "--frontend", "jsonl", "--log", log, "--force")
        results.add((run("run", *game, *args, typed=typed).stdout, log.read_bytes()))
    assert len(results) == 1


def test_a_distributions_name_chooses_between_parts_of_one_name(rivals, tmp_path):
    mod = 'rules.a.rule = "wumpus-zed:boast"\nrules.b.rule = "aardvark:boast"'
    assert told(with_mod(rivals, tmp_path, mod)) == ["Wumpus_Zed", "aardvark"]


def test_a_bare_name_means_the_packs_own_distribution_but_not_in_what_it_extends(rivals, tmp_path):
    log = tmp_path / "run.jsonl"
    rivals.wumpus("run", "wumpus-zed:yob", "--frontend", "jsonl", "--log", log)
    rules = json.loads(log.read_bytes().splitlines()[0])["rules"]
    plugins = {used["key"]: used["plugin"] for used in rules if used["rule"] == "harm"}
    assert (plugins["rules.mine"], plugins["things.pit.hazard"]) == ("wumpus-zed", "wumpus-engine")


@pytest.mark.parametrize(
    ("mod", "message"),
    [
        ('rules.x.rule = "boast"', "Did you mean 'aardvark:boast'?"),
        ('rules.x.rule = "wumpus-absent:boast"', "pip install wumpus-absent"),
        ('rules.x.rule = "aardvark:lost"', "Reinstall aardvark"),
        ('requires = ["wumpus-absent"]', "pip install wumpus-absent"),
        ('requires = ["wumpus-zed>=1.10"]', 'pip install "wumpus-zed>=1.10"'),
    ],
)
def test_what_is_missing_is_named_with_advice(rivals, tmp_path, mod, message):
    complaint = with_mod(rivals, tmp_path, mod, status=2).stderr
    assert "mod.toml:1: " in complaint
    assert message in complaint


def test_a_requirement_that_is_met_is_silent(rivals, tmp_path):
    assert told(with_mod(rivals, tmp_path, 'requires = ["wumpus-zed>=1.2"]')) == []


def test_a_rule_that_raises_is_named_with_its_plugin(rivals, tmp_path):
    complaint = with_mod(rivals, tmp_path, 'rules.x.rule = "aardvark:crash"', status=2).stderr
    assert "aardvark:crash in [rules.x] failed: KeyError" in complaint


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("forgetful", r"aardvark\S*py:\d+: .*Write beat\(self, world\)"),
        ("stateful", r"aardvark\S*py:\d+: .*a rule keeps no state"),
        ("gambler", r"mod.toml:1: one seed gave two different games.*In rules.x, roll only"),
    ],
)
def test_check_finds_a_slip_in_a_plugins_rule(rivals, tmp_path, rule, message):
    mod = tmp_path / "mod.toml"
    mod.write_text(f'rules.x.rule = "aardvark:{rule}"', encoding="utf-8")
    done = rivals.wumpus("check", mod, "--pack", "wumpus-engine:yob", "--games", 2, status=1)
    assert re.search(message, done.stderr)
