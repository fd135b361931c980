"""``wumpus run --agent`` takes every agent that ``eval`` takes, under the same rules."""

import json
import subprocess
import time

import pytest
from commands import EXAMPLES, WUMPUS, wait_for, wumpus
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


BROKEN = """
    import json
    def choose(frame):
        return json.loads("{")
    class Mine:
        def act(self, frame):
            return choose(frame)
"""


def test_a_student_sees_their_own_calls_and_with_debug_all(tmp_path):
    write(tmp_path / "mine.py", BROKEN)

    _, own, _ = watch(tmp_path, "mine.py")
    command = [*WUMPUS, "run", "--agent", "mine.py", "--frontend", "jsonl", "--debug"]
    whole = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr

    calls = (
        '  File "mine.py", line 6, in act\n    return choose(frame)\n'
        '  File "mine.py", line 3, in choose\n    return json.loads("{")\n'
    )
    assert own.startswith(calls + "warning: mine.py forfeits the game (crash): mine.py:3: JSON")
    assert whole.startswith("Traceback (most recent call last):\n" + calls)
    assert "decoder.py" in whole
    assert "serve.py" not in whole


def test_the_debugger_works_and_stops_the_clock(tmp_path):
    source = """
        import pdb
        class Mine:
            def __init__(self):
                self.way = "left"
                pdb.set_trace()
            def act(self, frame):
                breakpoint()
                return self.way
    """
    write(tmp_path / "mine.py", source)
    command = [*WUMPUS, "run", "--agent", "mine.py", "--frontend", "jsonl", "--timeout", "2"]
    shown = tmp_path / "shown"
    with shown.open("w") as errors:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
        with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as run:
            wait_for(lambda: "(Pdb)" in shown.read_text())
            time.sleep(2.2)
            frames, _ = run.communicate("c\np frame.at\nself.way = 'climb'\nc\n")

    assert "(Pdb) (1, 1)" in shown.read_text()
    assert json.loads(frames.splitlines()[-1])["stats"]["score"] == -1


def test_the_time_for_a_move_can_be_set(tmp_path):
    write(tmp_path / "MyAI.py", uci("while True: pass"))
    assert "still thinking after 0.2 s" in watch(tmp_path, "MyAI.py", "--timeout", 0.2)[1]
    refused = wumpus("run", "--agent", "MyAI.py", "--timeout", "nan", cwd=tmp_path, status=2)
    assert "--timeout takes a number of seconds" in refused.stderr


def test_a_packs_own_setting_may_be_called_timeout(tmp_path):
    write(tmp_path / "mine.toml", 'extends = "textbook"\nsettings.timeout = { default = 3 }')
    _, _, log = watch(tmp_path, "random", "mine.toml", "--timeout", 0)
    assert log.header.pack.choice.settings == {"timeout": 0}


def test_an_agent_can_read_why_it_was_refused(tmp_path):
    source = """
        class Mine:
            def act(self, frame):
                return "climb" if "foward" in frame.get("error", "") else "foward"
    """
    write(tmp_path / "mine.py", source)
    frames, printed, _ = watch(tmp_path, "mine.py", "--debug")
    assert frames[-1]["stats"]["score"] == -1
    assert "refused: there is no verb 'foward'" in printed


def test_an_agent_that_cannot_play_the_pack_says_so_before_any_game(tmp_path):
    source = """
        class Mine:
            def study(self, claims):
                self.word = claims.place
                return "it cannot keep up" if claims.real_time else ""
            def act(self, frame):
                return {"square": "climb"}[self.word]
    """
    write(tmp_path / "mine.py", source)
    write(
        tmp_path / "old.py",
        "class A:\n def study(self, frame): 1 / 0\n def act(s, f): return 'climb'",
    )

    able = grade(tmp_path, "mine.py", "old.py", "--games", 2)
    unable = grade(tmp_path, "mine.py", "random", "--games", 1, "--pack", "world3d")
    refused = wumpus("run", "world3d", "--agent", "mine.py", cwd=tmp_path, status=2)

    assert [row["mean"] for row in able.summary.values()] == ["-1.00"] * 2
    assert unable.err == "warning: mine.py cannot play world3d: it cannot keep up.\n"
    assert unable.summary["mine.py"]["mean"] == ""
    assert "mine.py" not in unable.out
    assert refused.stderr == "error: mine.py cannot play world3d: it cannot keep up.\n"
