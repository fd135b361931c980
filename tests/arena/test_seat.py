"""``wumpus run --agent`` takes every agent that ``eval`` takes, under the same rules."""

import json

import pytest
from commands import EXAMPLES, wumpus
from submissions import EASY, grade, uci, write

from wumpus.core import Log

AGENTS = EXAMPLES / "agents"


def watch(folder, agent, *args):
    """Let an agent play. Return the frames, the warnings, and the log."""
    flags = ("--agent", agent, "--frontend", "jsonl", "--log", "run.log", "--force")
    done = wumpus("run", *args, *flags, cwd=folder)
    return list(map(json.loads, done.stdout.splitlines())), done.stderr, Log(folder / "run.log")


@pytest.mark.parametrize(
    ("agent", "pack"),
    [
        ("logic", "textbook"),
        (str(AGENTS / "uci"), "textbook-uci"),
        (str(AGENTS / "holder" / "Agent.py"), "textbook-holder"),
        (f"cmd:perl '{AGENTS / 'cautious.pl'}'", "textbook"),
    ],
    ids=["registered", "uci", "holder", "program"],
)
def test_an_agent_plays_as_it_does_in_eval(tmp_path, agent, pack):
    row = max(grade(tmp_path, agent, "--games", 10).rows[agent], key=lambda row: int(row["steps"]))

    frames, _, log = watch(tmp_path, agent, "--seed", 1, "--game", row["world"])

    assert log.header.pack.name == pack
    assert (frames[-1]["stats"]["score"], frames[-1]["turn"]) == (
        int(row["score"]),
        int(row["steps"]),
    )


def test_reasons_are_logged_and_the_agent_sees_the_end_but_no_secret(tmp_path):
    source = """
        from wumpus.core import Agent, Command
        class Base(Agent):
            def begin(self, verbs):
                print("verbs:", *verbs, verbs["grab"].aid)
        class Mine(Base):
            def act(self, frame):
                return Command("climb", reason=f"I see {frame.get('things')}")
            def end(self, frame):
                print("the end:", frame.status, frame.get("things"))
    """
    write(tmp_path / "mine.py", source)

    frames, printed, log = watch(tmp_path, "mine.py", "--debug")

    assert "things" in frames[0]
    assert list(log.records())[-1].command.reason == "I see None"
    assert "verbs: forward left right grab shoot climb False\nthe end: over None\n" in printed


@pytest.mark.parametrize(
    ("answer", "cause", "why"),
    [
        ("1 / 0", "crash", "mine.py:3: ZeroDivisionError"),
        ("'again'", "crash", "an agent may not use 'again'"),
        ("'left'", "step-limit", "not finished after 1,000 steps"),
    ],
)
def test_a_failing_agent_forfeits(tmp_path, answer, cause, why):
    write(tmp_path / "mine.py", f"class Mine:\n    def act(self, frame):\n        return {answer}")

    frames, warnings, log = watch(tmp_path, "mine.py")

    last = frames[-1]
    assert (last["status"], last["cause"], last["stats"]["score"]) == ("over", cause, -1000)
    assert why in warnings
    assert why in list(log.records())[-1].command.reason


def test_an_agent_that_cannot_be_loaded_is_an_error(tmp_path):
    write(tmp_path / "MyAI.py", uci("print 'hello'"))
    refused = wumpus("run", "--agent", "MyAI.py", cwd=tmp_path, status=2)
    assert "error: MyAI.py cannot be loaded: MyAI.py:5: this looks like Python 2" in refused.stderr


def test_an_agent_takes_up_a_resumed_game(tmp_path):
    write(tmp_path / "world", EASY.replace("wumpus 3 1", "wumpus 4 4"))
    frames, _, _ = watch(tmp_path, AGENTS / "uci", "--world", "world")
    (tmp_path / "run.log").rename(tmp_path / "first.log")

    resumed, _, _ = watch(tmp_path, AGENTS / "uci", "--resume", "first.log", "--to", 3)

    assert frames[-1]["status"] == "won"
    assert resumed == frames[3:]
