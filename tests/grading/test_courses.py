"""Agents in each course's style score, and are called, as in that course's simulator."""

import json
import sys
from contextlib import closing
from pathlib import Path

import pytest
from course_scores import CASES, PIT_AHEAD, expected
from submissions import EASY, endings, grade, uci, write, write_all

from wumpus.grading.agents.inside.blame import OwnFiles
from wumpus.grading.agents.inside.loading import AgentFile
from wumpus.grading.agents.languages.python import Python
from wumpus.grading.agents.languages.python_source import read_source

UCI_ACTIONS = {
    "f": "FORWARD", "l": "TURN_LEFT", "r": "TURN_RIGHT", "g": "GRAB", "s": "SHOOT", "c": "CLIMB",
}  # fmt: skip
HOLDER_ACTIONS = {"f": 0, "l": 1, "r": 2, "g": 3, "s": 4, "c": 5, "?": 17}

PLANNED = {
    "MyAI.py": """
        from Agent import Agent
        class MyAI(Agent):
            def __init__(self):
                self.plan = next_plan({plans})
            def getAction(self, *percepts):
                note(percepts)
                letter = self.plan.pop(0) if self.plan[1:] else self.plan[0]
                return 3 if letter == "?" else Agent.Action[{uci}[letter]]
    """,
    "Agent.py": """
        class Agent:
            def Initialize(self):
                self.plan = next_plan({plans})
            def Process(self, p):
                note((p.stench, p.breeze, p.glitter, p.bump, p.scream))
                return {holder}[self.plan.pop(0) if self.plan[1:] else self.plan[0]]
            def GameOver(self, score):
                pass
    """,
    "PyAgent.py": """
        class Agent:
            def Process(self):
                raise AssertionError("the functions are the interface")
        def PyAgent_Constructor(): pass
        def PyAgent_Destructor(): pass
        def PyAgent_GameOver(score): pass
        def PyAgent_Initialize():
            global plan
            plan = next_plan({plans})
        def PyAgent_Process(*percepts):
            note(percepts)
            return {holder}[plan.pop(0) if plan[1:] else plan[0]]
    """,
}
NOTE = """
        notes = open("notes.txt", "a")
        def next_plan(plans):  # Counted in a file, since Holder's globals do not last.
            with open("games.txt", "a") as games:
                games.write(".")
                return list(plans[games.tell() - 1])
        def note(percepts):
            print("".join(c for c, on in zip("sbgux", percepts) if on), file=notes, flush=True)
"""


def play(folder, file, games):
    """Play a plan in each world. Return the results, and the percepts by their letters."""
    for number, (world, _) in enumerate(games):
        write(folder / "worlds" / f"{number}.txt", world)
    plans = [plan for _, plan in games]
    source = PLANNED[file].format(plans=plans, uci=UCI_ACTIONS, holder=HOLDER_ACTIONS)
    write(folder / "student" / file, source + NOTE)
    graded = grade(folder, "student", "--worlds", "worlds")
    return graded, (folder / "student" / "notes.txt").read_text().splitlines()


@pytest.mark.parametrize("file", PLANNED)
def test_scores_are_the_courses_own(tmp_path, file):
    graded, _ = play(tmp_path, file, [case[:2] for case in CASES.values()])

    is_uci = file == "MyAI.py"
    assert ("textbook-uci" if is_uci else "textbook-holder") in graded.out
    played = dict(zip(CASES, endings(graded.rows["student"]), strict=True))
    assert played == expected("uci" if is_uci else "holder")


@pytest.mark.parametrize("file", PLANNED)
def test_percepts_come_in_order_and_last_as_long_as_they_should(tmp_path, file):
    _, percepts = play(tmp_path, file, [(EASY + "pit 3 2\n", "rflfgsflf")])

    # s stench, b breeze, g glitter, u bump, x scream. Nothing is sensed after the fall.
    assert percepts == ["", "", "u", "", "sg", "s", "sx", "sb", "sb"]


def test_uci_worlds_may_put_things_on_the_start_or_outside(tmp_path):
    wumpus_on_start, pit_on_start = "4 4\n0 0\n3 3\n0\n", "4 4\n3 3\n0 0\n1\n0 0\n"
    games = [
        (wumpus_on_start, "rf"),
        (wumpus_on_start, "srfc"),
        (pit_on_start, "gc"),
        ("1 4\r\n1 0\r\n0 3\r\n1\r\n1 0", "fc"),
    ]
    graded, percepts = play(tmp_path, "MyAI.py", games)

    assert endings(graded.rows["student"]) == [
        (-1002, "lost", "wumpus", 2),
        (-14, "over", "", 4),
        (998, "won", "", 2),
        (-2, "over", "", 2),
    ]
    assert percepts == ["", "", "", "sx", "s", "su", "g", "", "", "u"]
    assert len(graded.err.splitlines()) == 1
    assert "1 of 4 world files" in graded.err


LIFE_CYCLES = {
    "Agent.py": """
        import Action, Orientation
        from Percept import Percept
        def note(*words): print(*words, file=open("notes.txt", "a"), flush=True)
        note("import", Orientation.RIGHT, Orientation.UP, Orientation.LEFT, Orientation.DOWN)
        class Agent:
            def __init__(self): note("new")
            def __del__(self): note("gone")
            def Initialize(self): note("try")
            def GameOver(self, score): note(score)
            def Process(self, percept):
                assert isinstance(percept, Percept) and str(percept) and not Percept().stench
                return Action.GOFORWARD
    """,
    "PyAgent.py": """
        import Action
        def note(*words): print(*words, file=open("notes.txt", "a"), flush=True)
        note("import 0 1 2 3")
        def PyAgent_Constructor(): note("new")
        def PyAgent_Destructor(): note("gone")
        def PyAgent_Initialize(): note("try")
        def PyAgent_GameOver(score): note(score)
        def PyAgent_Process(stench, breeze, glitter, bump, scream): return Action.GOFORWARD
    """,
}


@pytest.mark.parametrize("file", LIFE_CYCLES)
def test_one_holder_agent_plays_every_try_of_a_world(tmp_path, file):
    write(tmp_path / "worlds" / "a", PIT_AHEAD)
    write(tmp_path / "worlds" / "b", "size 4\nwumpus 4 4\ngold 3 3\n")
    write(tmp_path / file, LIFE_CYCLES[file])

    graded = grade(tmp_path, file, "--worlds", "worlds", "--tries", 2)

    assert [row["world"] for row in graded.rows[file]] == ["a", "a", "b", "b"]
    assert (tmp_path / "notes.txt").read_text().splitlines()[-14:] == [
        "import 0 1 2 3",
        *["new", "try", "-1001", "try", "-1001", "gone"],
        "import 0 1 2 3",
        *["new", "try", "-1000", "try", "-1000", "gone"],
    ]


def test_holders_globals_last_through_a_world_file_and_ucis_through_all(tmp_path):
    counting = "helper.moves.append(1)\nreturn {} if len(helper.moves) <= 3 else {}"
    functions = "import helper\ndef PyAgent_Process(*percepts):\n    "
    write(tmp_path / "holder" / "PyAgent.py", functions + counting.replace("\n", "; ").format(1, 5))
    turns = counting.format("Agent.Action.TURN_LEFT", "Agent.Action.CLIMB")
    write(tmp_path / "uci" / "MyAI.py", uci(turns, "import helper"))
    write_all(tmp_path, {"holder/helper.py": "moves = []", "uci/helper.py": "moves = []"})
    write_all(tmp_path / "worlds", {"a": EASY, "b": EASY})

    def scores(*args):
        rows = grade(tmp_path, "holder", "uci", *args).rows
        return [[int(row["score"]) for row in rows[name]] for name in ("holder", "uci")]

    assert scores("--worlds", "worlds", "--tries", 2) == [[-4, -1, -4, -1], [-4, -1, -1, -1]]
    assert scores("--games", 2)[0] == [-4, -1]  # As under Holder's -trials.


def test_holders_functions_may_be_given_ints(tmp_path):
    functions = "def PyAgent_Process(stench, *_): return {'0': 5, '1': 5}[str(stench)]"
    method = "class Agent:\n    def Process(self, p): return {bool: 5}[type(p.stench)]"
    write_all(tmp_path, {"PyAgent.py": functions, "Agent.py": method})

    def causes(*flags):
        rows = grade(tmp_path, "PyAgent.py", "Agent.py", "--games", 1, *flags).rows
        return [each[0]["cause"] for each in rows.values()]

    assert causes() == ["crash", ""]
    assert causes("--percepts", "ints") == ["", ""]


def test_python_is_loaded_as_it_is_really_handed_in(tmp_path):
    cells = [
        {"cell_type": "markdown", "source": ["# My agent"]},
        {"cell_type": "code", "source": ["%pip install numpy\n", "WAY = 'climb'"]},
        {"cell_type": "code", "source": "class Mine:\n    def act(self, frame): return WAY"},
    ]
    chinese = "# coding: gbk\n\u52a8\u4f5c = 'climb'\nclass A:\n def act(s, f): return \u52a8\u4f5c"
    adapter = "import Agent\ndef PyAgent_Process(*percepts): return Agent.Agent().Process(percepts)"
    borrowed = "from wumpus.plugins.agents.logic import LogicAgent\nclass Mine(LogicAgent): pass"
    work = {
        "notebook.ipynb": json.dumps({"cells": cells}),
        "torn.ipynb": '{"cells": [',
        "declared.py": chinese.encode("gbk"),
        "shadow/MyAI.py": uci("return random.first([Agent.Action.CLIMB])", "import random"),
        "shadow/random.py": "def first(actions): return actions[0]",
        "wide/MyAI.py": uci("return Agent.Action[__import__('way').WAY]"),
        "wide/way.py": "WAY = 'CLIMB'".encode("utf-16"),
        "wide/typing.py": "raise SystemExit",
        "adapter/PyAgent.py": adapter,
        "borrowed.py": borrowed,
    }
    write_all(tmp_path / "class", work)

    graded = grade(tmp_path, "--class", "class", "--games", 1, "--pack", "textbook")

    for name in ("notebook.ipynb", "declared.py", "shadow", "wide"):
        assert endings(graded.rows[name]) == [(-1, "over", "", 1)]
    assert "Agent.py is missing" in graded.summary["adapter"]["first_error"]
    assert "notebook that cannot be read" in graded.summary["torn.ipynb"]["first_error"]
    assert graded.summary["borrowed.py"]["note"] == "borrowed.py:1 imports a built-in agent."
    assert "borrowed.py: borrowed.py:1 imports a built-in agent." in graded.out


@pytest.mark.parametrize(
    "saved",
    [
        "gr\xf6\xdfe = way = 'climb'  # M\xfcller\u2019s".encode("cp1252"),
        "way = 'climb'  # \u5411\u524d\u8d70\u4e00\u6b65".encode("gbk"),
        "# coding: shift_jis\r\nsign = '\u8868'\rway = 'climb'".encode("shift_jis"),
        b"\xef\xbb\xbfway = 'climb'  # \xe9",
        b"# coding: nonsense\nway = 'climb'  # \x1b[0m",
    ],
)
def test_python_is_read_in_any_encoding(tmp_path, saved):
    names = {}
    exec(read_source(str(write(tmp_path / "a.py", saved))), names)
    assert names["way"] == "climb"


def test_agents_can_be_played_one_after_another_in_this_process(tmp_path):
    before = Path.cwd(), list(sys.path), sys.modules["random"]
    turning = uci("return Agent.Action[random.WAY]", "import random")
    holder = "import random\nclass Agent:\n    def Process(self, percept): return random.WAY"
    answers = []
    for file, source, way in (("MyAI.py", turning, "'GRAB'"), ("Agent.py", holder, 4)) * 2:
        folder = write_all(
            tmp_path / str(len(answers)), {file: source, "random.py": f"WAY = {way}"}
        )
        courses = Python().course_files(folder / file)
        with closing(AgentFile(str(folder / file), OwnFiles(read_source), courses)) as agent:
            style = agent.load()
            style.begin("")
            answers.append(style.act("00000"))

    assert answers == ["grab", "shoot"] * 2
    assert (Path.cwd(), sys.path, sys.modules["random"]) == before


def test_each_students_agent_is_found_and_their_modules_never_mix(tmp_path):
    students = tmp_path / "class"
    for name, steps in (("ann", 1), ("bob", 3)):
        body = "return Agent.Action.CLIMB if queue.done() else None"
        write(students / name / "MyAI.py", uci(body, "import queue").encode() + b"# caf\xe9\n")
        counting = f"left = list(range({steps}))\ndone = lambda: not left.pop(0) < {steps - 1}\n"
        write(students / name / "queue.py", b"# \xff\xfe\n" + counting.encode())
    write(students / "ann" / "Agent.py", "raise ImportError('the simulator brings its own')")
    write(students / "cy" / "work" / "src" / "mine.py", uci("return Agent.Action.CLIMB"))
    shell = students / "di" / "Student-master" / "Shell" / "src"
    write(shell / "MyAI.py", uci("return Agent.Action.CLIMB"))
    write(shell.parents[1] / "Generator" / "WorldGenerator.py", "")
    write(students / "ed" / "myai.py", uci("return Agent.Action.CLIMB"))
    write(students / "ed" / "helper.py", "")
    write(students / "dee.py", uci("return Agent.Action.CLIMB", "from queue import Queue"))
    write(students / "queue.py", uci("return Agent.Action.CLIMB").encode("utf-16"))
    write(students / "Agent.py", "class Agent:\n    def Process(self, percept): return 5")
    write(students / ".DS_Store", b"\0")

    graded = grade(tmp_path, "--class", "class", "--games", 1)

    scores = {name: endings(rows)[0][0] for name, rows in graded.rows.items()}
    climbers = ["Agent.py", "ann", "cy", "di", "ed", "dee.py", "queue.py"]
    assert scores == dict.fromkeys(climbers, -1) | {"bob": -3}
    assert not list(students.rglob("__pycache__"))


def test_the_pack_is_that_of_most_agents_that_load(tmp_path):
    write(tmp_path / "uci.py", uci("return Agent.Action.CLIMB"))
    write(tmp_path / "broken.py", "class Agent:\n    def Process(self, percept): (")
    write(tmp_path / "ours.py", "class Mine:\n    def act(self, frame): return 'climb'")

    def pack(*args):
        graded = grade(tmp_path, *args, "--games", 1)
        return graded.out.split()[1].rstrip(","), "scores differently" in graded.err

    assert pack("uci.py", "broken.py", "broken.py") == ("textbook-uci", False)
    assert pack("uci.py", "random") == ("textbook-uci", False)
    assert pack("uci.py", "ours.py") == ("textbook", True)
    assert pack("uci.py", "--pack", "textbook-holder") == ("textbook-holder", False)


def test_an_answer_that_is_no_action_is_quoted(tmp_path):
    write(tmp_path / "word.py", uci("return 'FORWARD'"))
    write(tmp_path / "Agent.py", "class Agent:\n    def Process(self, percept): return percept")

    graded = grade(tmp_path, "word.py", "Agent.py", "--games", 1, "--pack", "textbook-uci")

    assert "wasted: it answered 'FORWARD', which is not" in graded.summary["word.py"]["first_error"]
    assert "an object of type Percept" in graded.summary["Agent.py"]["first_error"]


def test_a_handout_can_be_shared_by_the_whole_class(tmp_path, monkeypatch):
    write(tmp_path / "handouts" / "Search.py", "WAY = 5")
    write(tmp_path / "ann" / "PyAgent.py", "import Search\nPyAgent_Process = lambda *_: Search.WAY")
    monkeypatch.setenv("PYTHONPATH", "handouts")
    assert endings(grade(tmp_path, "ann", "--games", 1).rows["ann"]) == [(-1, "over", "", 1)]


def test_a_class_that_is_named_as_an_agent_draws_a_warning(tmp_path):
    for file in ("ann/MyAI.py", "bob/MyAI.py", "cy.py"):
        write(tmp_path / "work" / file, uci("return Agent.Action.CLIMB"))
    warnings = grade(tmp_path, "work", "work/ann", "--games", 1).err
    assert warnings.splitlines() == [
        "warning: work is taken as one agent. To grade each in it, write --class work"
    ]
