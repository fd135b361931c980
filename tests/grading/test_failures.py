"""One bad agent spoils nothing, and is told what it did and where."""

import sys

import pytest
from submissions import endings, grade, uci, write

from wumpus.grading.agents import players, process
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.failures import Limits
from wumpus.grading.agents.pipes import ThreadedPipes
from wumpus.grading.submissions.agent_argument import command_words
from wumpus.grading.tournament.batch import Batch, play_batch, try_loading, unpack_rows
from wumpus.grading.tournament.worlds import Recipe, Worlds

CLIMB = "return Agent.Action.CLIMB"
CRASHED = (-1000, "over", "crash", 0)
OURS = "class Mine:\n    def act(self, frame):\n        return {}\n"
CRASHES = {
    "raises": (uci("return [][1]"), "MyAI.py:5: IndexError: list index out of range"),
    "in a library": (uci("random.choice([])", "import random"), "MyAI.py:5: IndexError"),
    "exits": (uci("raise SystemExit(0)"), "MyAI.py:5: it called exit()"),
    "vanishes": (uci("os._exit(3)", "import os"), "it exited with status 3"),
    "faults": (uci("ctypes.string_at(0)", "import ctypes"), "MyAI.py:5: "),
    "recurses": (uci("return self.getAction(*[0] * 5)"), "MyAI.py:5: RecursionError"),
    "asks": (uci("input('well? ')"), "MyAI.py:5: it asked for input"),
    "asks quietly": (uci(f"try: input()\nexcept: {CLIMB}"), "MyAI.py:5: it asked for input"),
    "keeps asking": (uci("while True:\n try: input()\n except: pass"), "MyAI.py:6: it asked"),
    "eats": (
        uci("while True: x.append(b'x' * 10**7)", "x = []"),
        "MyAI.py:5: it ran out of memory",
    ),
    "old names": (uci("xrange(3)"), "MyAI.py:5: this looks like Python 2"),
    "cheats": (OURS.format("'again'"), "an agent may not use 'again'"),
    "gives up": (OURS.format("'forfeit'"), "an agent may not use 'forfeit'"),
    "wants a hint": (OURS.format("'hint'"), "an agent may not use 'hint'"),
    "says nothing": (OURS.format("None"), "None is no command"),
    "no action": (uci("pass"), "it answered None, which is not an action"),
    "bad end": (OURS.format("'climb'") + "    def end(self, frame): 1 / 0", "MyAI.py:4: ZeroDiv"),
}
UNLOADABLE = {
    "python 2": (uci("print 'hello'"), "MyAI.py:5: this looks like Python 2"),
    "syntax": (uci("return (1,"), "MyAI.py:5: SyntaxError"),
    "import": (uci(CLIMB, "import no_such_module"), "MyAI.py:2: ModuleNotFoundError"),
    "menu": (uci(CLIMB, "name = input()"), "MyAI.py:2: it asked for input"),
    "empty": ("", "it holds no agent"),
    "binary": (b"\0\1\2", "null bytes"),
}
NOISY = f"print('\\u2603' * 10**6)\nos.write(1, b'do left\\n')\nos.write(2, b'x' * 10**6)\n{CLIMB}"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failures")
    for name, (source, _) in (CRASHES | UNLOADABLE).items():
        write(folder / "class" / name / "MyAI.py", source)
    write(folder / "class" / "noisy.py", uci(NOISY, "import os"))
    write(folder / "class" / "endless.py", OURS.format("'left'"))
    write(folder / "class" / "once.py", uci(f"seen.pop()\n{CLIMB}", "seen = [1]"))
    write(folder / "class" / "helped" / "MyAI.py", uci("helper.choose()", "import helper"))
    write(folder / "class" / "helped" / "helper.py", "def choose():\n    return {}['way']")
    write(folder / "class" / "two" / "a.py", "")
    write(folder / "class" / "two" / "b.py", "")
    write(folder / "class" / "essay.docx", b"PK\3\4\0")
    flags = ("--pack", "textbook", "--games", 2, "--memory", 200, "--timeout", 60)
    return grade(folder, "nobody", "cmd:no-such-program", "--class", "class", *flags)


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_is_a_death_with_its_cause_and_place(graded, name):
    assert endings(graded.rows[name]) == [CRASHED] * 2
    assert graded.summary[name]["crashes"] == "2"
    assert CRASHES[name][1] in graded.summary[name]["first_error"]
    assert f"{name}, in game 1: {graded.summary[name]['first_error']}" in graded.out


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *((name, why) for name, (_, why) in UNLOADABLE.items()),
        ("two", "a.py, b.py"),
        ("essay.docx", "not a Python file"),
        ("nobody", "there is no agent 'nobody'"),
        ("cmd:no-such-program", "there is no program"),
    ],
)
def test_an_agent_that_cannot_be_loaded_gets_one_line(graded, name, why):
    (line,) = [line for line in graded.err.splitlines() if line.startswith(f"warning: {name} ")]
    assert why in line
    assert why in graded.summary[name]["first_error"]
    assert graded.summary[name]["mean"] == ""
    assert name not in graded.rows


def test_the_results_end_by_counting_those_left_out(graded):
    left_out = len(graded.summary) - len(graded.rows)
    assert f"Not graded: {left_out} of {len(graded.summary)} agents" in graded.out.splitlines()[-1]


def test_the_innermost_of_an_agents_own_files_is_blamed(graded):
    assert graded.summary["helped"]["first_error"] == "helper.py:2: KeyError: 'way'"


def test_a_crash_costs_only_its_own_game(graded):
    assert endings(graded.rows["once.py"]) == [(-1, "over", "", 1), CRASHED]


def test_what_an_agent_prints_is_harmless(graded):
    assert endings(graded.rows["noisy.py"]) == [(-1, "over", "", 1)] * 2
    assert "\u2603" not in graded.out + graded.err
    assert "xxx" not in graded.out + graded.err


def test_the_score_stands_at_the_step_limit(graded):
    assert endings(graded.rows["endless.py"]) == [(-1000, "over", "step-limit", 1000)] * 2


def test_only_an_agent_that_fails_all_over_a_batch_is_given_up_on(tmp_path):
    hog = "bytearray(1 << 40)"
    write(tmp_path / "always" / "MyAI.py", uci(f"open('asked', 'a').write('.')\n{hog}"))
    write(tmp_path / "at first" / "MyAI.py", uci(f"if breeze: {hog}\n{CLIMB}"))
    for number in range(1, 121):
        pit = "pit 2 1" * (number <= 5)
        write(tmp_path / "worlds" / str(number), f"size 4 wumpus 4 4 gold 3 3 {pit}")
    outputs = ("--report", "report.html", "--feedback", "pages")

    graded = grade(tmp_path, "always", "at first", "--worlds", "worlds", "--jobs", 1, *outputs)

    def causes(name):
        return [row["cause"] for row in graded.rows[name]]

    assert causes("at first") == ["crash"] * 5 + [""] * 115
    assert causes("always") == ["crash"] * 5 + ["not-played"] * 115
    assert len((tmp_path / "always" / "asked").read_text()) == 10
    summary = graded.summary["always"]
    assert (summary["mean"], summary["not_played"]) == ("-1000.00", "115")
    assert summary["first_error"].startswith("MyAI.py:6: it ran out of memory")
    assert "not-played" in graded.out
    for page in ("report.html", "pages/always.html"):
        assert "115 not played" in (tmp_path / page).read_text(encoding="utf-8")


def program(path, source):
    return AgentSpec(
        "bot", "program", str(path.parent), (sys.executable, "-u", str(write(path, source)))
    )


def python_file(path, source):
    return AgentSpec("student", "file", str(write(path, source)))


def play_here(agent, games=2, **limits):
    share = Worlds(Recipe("textbook"), 1, games).share(0)
    outcome = play_batch(Batch(agent, share, 1, 1, Limits(**limits)))
    rows = [(row.score, row.cause) for row in unpack_rows(outcome.packed_rows)]
    return rows, outcome.kept[0].error


@pytest.fixture(params=["native", "portable"])
def system(request, monkeypatch):
    """Run once as this system does, and once as one that cannot poll pipes or limit memory."""
    if request.param == "portable":
        monkeypatch.setattr(process, "open_pipes", ThreadedPipes)
        monkeypatch.setattr(process, "limit_memory", lambda command, megabytes: None)


@pytest.mark.usefixtures("system")
@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("input(); raise SystemExit('no map')", "it exited with status 1: no map"),
        ("while True: print('debug')", "100 commands in a row were refused"),
        ("while True: print('x' * 999, end='')", "a line of over 64 KB"),
    ],
)
def test_a_program_can_crash(tmp_path, source, error):
    rows, first_error = play_here(program(tmp_path / "bot.py", source), seconds=60)
    assert rows == [(-1000, "crash")] * 2
    assert error in first_error


@pytest.mark.usefixtures("system")
def test_a_program_that_never_reads_cannot_block_the_referee(tmp_path):
    agent = program(tmp_path / "bot.py", """while True: print('{"verb": "left"}')""")
    assert play_here(agent, seconds=60)[0] == [(-1000, "step-limit")] * 2


@pytest.mark.usefixtures("system")
def test_memory_is_limited(tmp_path):
    slowly = "while len(x) < 40: x.append(b'x' * 10**7)\ntime.sleep(99)"
    agent = python_file(tmp_path / "MyAI.py", uci(slowly, "import time; x = []"))
    rows, error = play_here(agent, games=7, seconds=60, megabytes=64)
    assert rows == [(-1000, "crash")] * 7
    assert "ran out of memory" in error


@pytest.mark.usefixtures("system")
def test_a_program_gets_every_frame_and_answers_again_after_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_TO_LEAVE", 60)
    monkeypatch.setattr(players.ProgramPlayer, "_seconds_to_start", 60)
    source = f"""
        import json, sys, time
        time.sleep(1.5)
        with open({str(tmp_path / "heard")!r}, "w") as heard:
            for frame in map(json.loads, sys.stdin):
                print(frame.get("status", "error"), file=heard)
                if frame.get("status") != "over":
                    print(json.dumps({{"verb": "climb" if "error" in frame else "fly"}}))
    """
    rows, _ = play_here(program(tmp_path / "bot.py", source), seconds=1)
    assert rows == [(-1, None)] * 2
    assert (tmp_path / "heard").read_text().split() == ["playing", "error", "over"] * 2


@pytest.mark.usefixtures("system")
def test_a_silent_program_times_out(tmp_path, monkeypatch):
    monkeypatch.setattr(players.ProgramPlayer, "_seconds_to_start", 0.1)
    rows, error = play_here(program(tmp_path / "bot.py", "while input(): pass"), seconds=0.1)
    assert rows == [(-1000, "timeout")] * 2
    assert "flush" in error


def test_a_hang_at_import_is_a_failure_to_load(tmp_path, monkeypatch):
    monkeypatch.setattr(players.source, "SECONDS_TO_START", 0)
    agent = python_file(tmp_path / "MyAI.py", uci(CLIMB, "while True: pass"))
    problem = try_loading(agent, Limits(seconds=2)).problem
    assert problem == "cannot be loaded: MyAI.py:2: it was still being imported after 2 s."


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"C:\Perl\perl.exe agents\mine.pl", [r"C:\Perl\perl.exe", r"agents\mine.pl"]),
        (r'"C:\My Tools\go.exe" --map="D:\a b\"', [r"C:\My Tools\go.exe", "--map=D:\\a b\\"]),
        (r"py 'C:\a b\x.py' C:\O'Brien\y", ["py", r"C:\a b\x.py", r"C:\O'Brien\y"]),
        (r'\\server\share\bot.exe ""', [r"\\server\share\bot.exe", ""]),
    ],
)
def test_on_windows_a_command_keeps_its_backslashes(line, words):
    assert command_words(line, windows=True) == words
    with pytest.raises(ValueError, match="quote"):
        command_words(f'{line} "open', windows=True)


def test_an_aid_is_refused(tmp_path):
    write(tmp_path / "peek.py", OURS.format("'demo'"))
    graded = grade(tmp_path, "peek.py", "--pack", "world3d", "--games", 1)
    assert "an agent may not use 'demo'" in graded.summary["peek.py"]["first_error"]
