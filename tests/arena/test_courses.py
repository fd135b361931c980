"""Agents in each course's style score, and are called, as in that course's simulator."""

import pytest
from submissions import EASY, endings, grade, uci, write

UCI_ACTIONS = {
    "f": "FORWARD", "l": "TURN_LEFT", "r": "TURN_RIGHT", "g": "GRAB", "s": "SHOOT", "c": "CLIMB",
}  # fmt: skip
HOLDER_ACTIONS = {"f": 0, "l": 1, "r": 2, "g": 3, "s": 4, "c": 5, "?": 17}
PIT_AHEAD = "size 4\nwumpus 4 4\ngold 3 3\npit 2 1\n"
LIMIT = ("over", "step-limit")

# A world, a plan whose last action repeats, and the game's end under UCI and under Holder.
CASES = {
    "climb": (EASY, "c", (-1, "over", "", 1), None),
    "gold": (EASY, "fgllfc", (994, "won", "", 6), None),
    "idle actions cost": (EASY, "gfcllfc", (-7, "over", "", 7), None),
    "unknown action": (EASY, "??c", (-3, "over", "", 3), None),
    "pit": (PIT_AHEAD, "f", (-1001, "lost", "pit", 1), None),
    "wumpus": (EASY, "ff", (-1002, "lost", "wumpus", 2), None),
    "first shot": (EASY, "sc", (-12, "over", "", 2), (-11, "over", "", 2)),
    "later shots": (EASY, "sssc", (-14, "over", "", 4), (-13, "over", "", 4)),
    "dead wumpus": (EASY, "sffllffc", (-18, "over", "", 8), (-17, "over", "", 8)),
    "limit": (EASY, "l", (-1001, *LIMIT, 1001), (-1000, *LIMIT, 1000)),
    "limit with gold": (EASY, "fgl", (-1001, *LIMIT, 1001), (-1000, *LIMIT, 1000)),
    "limit, arrow spent": (EASY, "sl", (-1001, *LIMIT, 991), (-1009, *LIMIT, 1000)),
    "shot last": (EASY, "l" * 1000 + "s", (-1011, *LIMIT, 1001), (-1000, *LIMIT, 1000)),
    "out at 1000": (EASY, "fgllf" + "?" * 994 + "c", (0, "won", "", 1000), None),
    "out at 1001": (EASY, "fgllf" + "?" * 995 + "c", (-1, "won", "", 1001), (-1000, *LIMIT, 1000)),
    "dead at 1000": (PIT_AHEAD, "?" * 999 + "f", (-2000, "lost", "pit", 1000), None),
}

PLANNED = {
    "MyAI.py": """
        from Agent import Agent
        PLANS = iter({plans})
        class MyAI(Agent):
            def __init__(self):
                self.plan = list(next(PLANS))
            def getAction(self, *percepts):
                note(percepts)
                letter = self.plan.pop(0) if self.plan[1:] else self.plan[0]
                return 3 if letter == "?" else Agent.Action[{uci}[letter]]
    """,
    "Agent.py": """
        PLANS = iter({plans})
        class Agent:
            def Initialize(self):
                self.plan = list(next(PLANS))
            def Process(self, p):
                note((p.stench, p.breeze, p.glitter, p.bump, p.scream))
                return {holder}[self.plan.pop(0) if self.plan[1:] else self.plan[0]]
            def GameOver(self, score):
                pass
    """,
    "PyAgent.py": """
        PLANS = iter({plans})
        class Agent:
            def Process(self):
                raise AssertionError("the functions are the interface")
        def PyAgent_Constructor(): pass
        def PyAgent_Destructor(): pass
        def PyAgent_GameOver(score): pass
        def PyAgent_Initialize():
            global plan
            plan = list(next(PLANS))
        def PyAgent_Process(*percepts):
            note(percepts)
            return {holder}[plan.pop(0) if plan[1:] else plan[0]]
    """,
}
NOTE = """
        notes = open("notes.txt", "w")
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
    expected = {
        name: uci if is_uci else holder or uci for name, (_, _, uci, holder) in CASES.items()
    }
    assert dict(zip(CASES, endings(graded.rows["student"]), strict=True)) == expected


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
    calls = "new try -1001 try -1001 gone new try -1000 try -1000 gone"
    assert (tmp_path / "notes.txt").read_text().splitlines()[-13:] == [
        "import 0 1 2 3",
        *calls.split(),
    ]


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

    def pack(*args):
        graded = grade(tmp_path, *args, "--games", 1)
        return graded.out.split()[1].rstrip(","), "scores a little differently" in graded.err

    assert pack("uci.py", "broken.py", "broken.py") == ("textbook-uci", False)
    assert pack("uci.py", "random") == ("textbook", True)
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
