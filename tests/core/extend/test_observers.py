"""Observers, commands and diagnostics, as a plugin's author meets them."""

import json
import os

import pytest
from commands import BOOK_WORLD, wumpus_here
from environments import Environment

PLUGIN = """
import sys
import click
from wumpus.core import Event, Frame, Moved, Observer, Record, Spawned, hookimpl

class Tally(Observer):
    def attach(self, bus):
        self.heard = []
        for kind in (Record, Spawned, Moved, Event, Frame):
            bus.on(kind, self.heard.append)

    def close(self):
        print("tally", self.run.pack, self.run.seed, self.heard, file=sys.stderr)

class Clumsy(Observer):
    def attach(self, bus):
        bus.on(Frame, lambda frame: 1 / frame.turn)
        bus.on(Event, lambda event: print("still listening", file=sys.stderr))

    def close(self):
        print("clumsy closed", file=sys.stderr)
        raise KeyError

@click.command()
def usurper():
    "Pretend to run."
    print("usurped")

@hookimpl
def wumpus_observers():
    return {"tally": Tally, "clumsy": "spy:Clumsy"}

@hookimpl
def wumpus_commands():
    return {"greet": "spy_command:greet", "run": usurper, "lost": "no_such_module:x"}
"""
COMMAND = """
import sys
import click
print("imported", file=sys.stderr)

@click.command()
@click.argument("name")
def greet(name):
    "Say hello."
    print("hello", name)
"""
PLAY = ("run", "--world", BOOK_WORLD, "--seed", 7, "--frontend", "headless")


@pytest.fixture(scope="module")
def spied(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("spied"))
    environment.plant("spy", PLUGIN)
    (environment.packages / "spy_command.py").write_text(COMMAND, encoding="utf-8")
    return environment


def tallies(done):
    return [line for line in done.stderr.splitlines() if line.startswith("tally")]


def test_an_observer_hears_the_start_and_a_replay_gives_it_the_same(spied, tmp_path):
    log, typed = tmp_path / "a.log", "shoot\nforward\nforward\nagain\nleft\n"
    (live,) = tallies(spied.wumpus(*PLAY, "--log", log, "--observer", "tally", typed=typed))
    assert live.startswith("tally textbook 7 [Record(command=None, start=Start(game=1")
    assert "Moved(thing=0, to=(3, 1))" in live
    assert tallies(spied.wumpus("replay", log, "--observer", "tally")) == [live]
    assert tallies(spied.wumpus("replay", log, "--observer", "tally", "--verify")) == []


def test_an_observer_that_raises_is_named_once_and_the_game_goes_on(spied):
    done = spied.wumpus(*PLAY, "--observer", "clumsy", "--observer", "tally", typed="shoot\n")
    (warning,) = (line for line in done.stderr.splitlines() if line.startswith("warning"))
    assert "spy.py:17: the observer clumsy failed" in warning
    assert "ZeroDivisionError" in warning
    assert (done.stderr.count("clumsy closed"), "still listening" in done.stderr) == (1, False)
    assert "Frame(turn=1" in tallies(done)[0]


def test_an_observer_is_closed_when_the_run_fails(spied, tmp_path):
    (tmp_path / "pack.toml").write_text('rules.x = { rule = "script", file = "x.lua" }')
    (tmp_path / "x.lua").write_text("function beat() error('no') end")
    done = spied.wumpus(*PLAY, "--mod", tmp_path, "--observer", "tally", typed="left\n", status=2)
    assert len(tallies(done)) == 1


def test_an_unknown_observer_is_refused_before_a_log_is_made(tmp_path):
    done = wumpus_here(*PLAY, "--observer", "nobody", "--log", tmp_path / "a.log", status=2)
    assert "there is no observer 'nobody'" in done.stderr
    assert not (tmp_path / "a.log").exists()


def test_a_plugins_command_is_listed_runs_and_is_imported_only_when_needed(spied):
    listed = " ".join(spied.wumpus("--help").stdout.split())
    assert "greet Say hello." in listed
    assert "spy:run Pretend to run." in listed
    assert "lost This cannot be loaded." in listed
    assert spied.wumpus("greet", "you").stdout == "hello you\n"
    played = spied.wumpus(*PLAY)
    assert "usurped" not in played.stdout
    assert "imported" not in played.stderr
    assert "Reinstall spy" in spied.wumpus("lost", status=2).stderr


def test_a_strangers_damaged_metadata_is_a_warning(tmp_path):
    environment = Environment(tmp_path / "venv")
    environment.plant("other", "")
    (environment.packages / "other-1.0.dist-info" / "entry_points.txt").write_text("[a]\nbroken\n")
    done = environment.wumpus("list")
    assert "the distribution other was skipped" in done.stderr
    assert "textbook" in done.stdout


def test_diagnostics_tell_of_plugins_layers_redeals_commands_and_intents(spied, tmp_path):
    (tmp_path / "pack.toml").write_text('rules.glue = { rule = "script", file = "x.lua" }')
    (tmp_path / "x.lua").write_text(
        "function setup() if not world.last_deal then world.redeal('too dull') end end\n"
        "function intent() return false end"
    )
    args = ("run", "textbook", "--mod", tmp_path, "--seed", 7, "--frontend", "jsonl", "--no-log")
    environment = os.environ | {"WUMPUS_LOG_FORMAT": "json"}
    done = spied.wumpus(*args, "-v", typed='{"verb":"forward"}\n', env=environment)
    lines = [json.loads(line) for line in done.stderr.splitlines()]
    last = {line["event"]: line for line in lines}
    assert last["plugin loaded"]["source"].endswith("spy.py")
    assert last["layers stacked"]["layers"][-1] == str(tmp_path / "pack.toml")
    assert (last["redeal"]["rule"], last["redeal"]["reason"]) == ("rules.glue", "too dull")
    assert (last["intent cancelled"]["rule"], last["intent cancelled"]["turn"]) == ("rules.glue", 1)
    command = last["command"]
    assert [command[key] for key in ("run", "game", "turn", "command")] == [7, 1, 1, "forward"]
    assert "Set(owner='stats', name='score', value=-1)" in command["facts"]
    assert [line["event"] for line in lines].count("game dealt") == 1
