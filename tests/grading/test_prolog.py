"""Prolog agents run unchanged under SWI-Prolog, and score as in their courses."""

import sys
from pathlib import Path

import pytest
from commands import wumpus
from submissions import endings, grade, needs_prolog, uci, write, write_all

from wumpus.plugins.courses.prolog import PrologCourse

pytestmark = needs_prolog

WORLD = (
    "ww_initial_state([gold(1,1), gold(2,1), pit(1,2), wumpus_location(3,1),"
    " wumpus_health(alive), wumpus_world_extent(4)]).\n"
)
ACTIONS = {
    "f": "goforward", "l": "turnleft", "r": "turnright", "g": "grab", "s": "shoot", "c": "climb",
    "_": "_",
}  # fmt: skip
# A plan whose last action repeats, and the end that the first simulator's rules give.
CASES = {
    "leaves": ("c", (-1, "over", "", 1)),
    "two golds": ("gfgllfc", (1993, "won", "", 7)),
    "kill": ("ssffllffc", (491, "over", "", 9)),
    "pit with gold": ("glf", (-1503, "lost", "pit", 3)),
    "unbound": ("__", (-1502, "lost", "wumpus", 2)),
    "limit": ("gl", (-128, "over", "step-limit", 128)),
}


def planned(plan, entry="run_agent"):
    """Return an agent that never clears its facts, and prints and reads as it likes."""
    return f"""
        :- dynamic plan/1.
        plan([{",".join(ACTIONS[letter] for letter in plan)}]).
        init_agent :- format("do climb~n"), read(end_of_file).
        {entry}(_, Action) :- display_world, retract(plan([Action|Rest])), !,
            (Rest == [] -> assertz(plan([Action])) ; assertz(plan(Rest))).
    """


STUDENTS = {
    **{name: planned(plan) for name, (plan, _) in CASES.items()},
    "senses": """
        :- ensure_loaded(wumpus_world), [helper]. :- include(utils).
        :- dynamic turn/1.
        init_agent :- assertz(turn(1)), random2(1000, 415), \\+ wumpus:pit(_, _).
        run_agent(Percept, Action) :-
            retract(turn(N)), M is N + 1, assertz(turn(M)), step(N, Percept, Action), !.
    """,
    "goes back": """
        init_agent.
        run_agent([_, _, _, no, _], Action) :- \\+ current_predicate(bumped/0), member(Action, [fly, turnright]),
            \\+ wumpus:agent_orientation(270).
        run_agent([_, _, _, no, _], goforward) :- wumpus:agent_orientation(270), \\+ current_predicate(bumped/0), assertz(bumped).
        run_agent([_, _, _, no, _], climb) :- current_predicate(bumped/0).
    """,  # noqa: E501
    "second kind": ":- load_files([wumpus3]).\nwumpusworld(pit3, 4).\ninit_agent.\n"
    "run_agent([_, _, yes, _, _], Action) :- member(Action, [grab, climb]).",
    "third kind": "init_agent.\nsimple_problem_solving_agent(_, grab) :- agent_location(X, Y),"
    " gold(X, Y), !.\nsimple_problem_solving_agent(_, climb).",
    "knows the size": "init_agent :- assertz(pit(9, 9)).\n"
    "my_agent(_, climb) :- wumpus_world_extent(4).",
    "slip": b"% caf\xe9\ninit_agent.\nbroken( :- .\nrun_agent(_, climb).",
    "unknown": "init_agent.\nrun_agent(_, A) :-\n  true,\n  choose(A).\nchoose(A) :-\n  pick(A).",
    "arithmetic": "init_agent.\nrun_agent(_, climb) :-\n  X = a,\n  _ is X + 1.",
    "halts": "init_agent.\nrun_agent(_, _) :-\n  halt.",
    "no action": "init_agent.\nrun_agent(_, jump).",
    "hangs": "init_agent.\nrun_agent(_, _) :-\n  repeat, fail.",
    "recurses": "init_agent.\nrun_agent(P, A) :- run_agent(P, A), true.",
    "no entry": "init_agent.\nrun_agent(_, climb :- .",
}
HELPER = """
    step(1, [no, yes, yes, no, no], turnright).
    step(2, [no, yes, yes, no, no], goforward).
    step(3, [no, yes, yes, yes, no], turnleft).
    step(4, [no, yes, yes, no, no], shoot).
    step(5, [no, yes, yes, no, yes], goforward).
    step(6, [yes, no, yes, no, no], goforward).
    step(7, [yes, no, no, no, no], turnleft).
    step(N, _, Action) :-
        N > 7, I is N - 7, nth1(I, [turnleft, goforward, goforward, climb], Action).
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prolog")
    for name, source in STUDENTS.items():
        write(folder / "class" / name / "my_agent.pl", source)
    write_all(folder / "class" / "senses", {"helper.pl": HELPER, "wumpus_world.pl": ":- halt."})
    write(folder / "worlds.pl", WORLD * 2)
    limits = ("--timeout", 2, "--memory", 64)
    return grade(folder, "--class", "class", "--worlds", "worlds.pl", *limits)


@pytest.mark.parametrize("name", CASES)
def test_scores_are_the_courses_and_each_world_starts_afresh(graded, name):
    assert "Pack textbook-prolog" in graded.out
    assert endings(graded.rows[name]) == [CASES[name][1]] * 2


def test_percepts_and_handouts_are_the_courses_and_the_cave_is_hidden(graded):
    assert endings(graded.rows["senses"]) == [(489, "over", "", 11)] * 2
    assert "my_agent.pl:3 asks the simulator where" in graded.summary["senses"]["note"]


def test_a_failed_turn_goes_back_only_where_the_course_does(graded):
    assert endings(graded.rows["goes back"])[0] == (-3, "over", "", 3)
    assert graded.rows["second kind"][0]["cause"] == "crash"
    assert "--set kill_points=0" in graded.summary["second kind"]["note"]
    assert endings(graded.rows["third kind"])[0] == (998, "won", "", 2)


def test_facts_without_a_module_give_the_size_and_a_look_at_the_cave_is_noted(graded):
    assert graded.summary["knows the size"]["mean"] == "-1.00"
    assert "--set kill_points=0" in graded.summary["knows the size"]["note"]
    assert "asks the simulator" not in graded.summary["knows the size"]["note"]
    assert "my_agent.pl:2 asks the simulator where" in graded.summary["third kind"]["note"]


def test_an_agent_that_loads_with_an_error_plays_and_is_noted(graded):
    assert graded.summary["slip"]["mean"] == "-1.00"
    assert "my_agent.pl:3: Syntax error" in graded.summary["slip"]["note"]


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("unknown", 6, "Unknown procedure: pick/1"),
        ("arithmetic", 4, "Arithmetic"),
        ("halts", 3, "it called halt"),
        ("no action", 2, "answered jump, which is not an action"),
        ("second kind", 4, "failed, for the percept [no,yes,no,no,no]"),
        ("hangs", 3, "still thinking"),
        ("recurses", 2, "out of memory"),
        ("no entry", 2, "Syntax error"),
    ],
)
def test_an_error_gives_the_file_and_line(graded, name, line, words):
    error = graded.summary[name]["first_error"]
    assert f"my_agent.pl:{line}: " in error or (name == "hangs" and sys.platform == "win32")
    assert words in error


def test_settings_give_the_other_simulators_scores_and_chance_is_repeatable(tmp_path):
    write(tmp_path / "world.lay", "P,.,.\nA,W,G\n")
    chance = "random_member(A, [goforward, turnleft, turnright])"
    write(tmp_path / "random.pl", f"init_agent.\nrun_agent(_, A) :- {chance}.")
    write(tmp_path / "killer.pl", planned("sfllfrf"))
    write(tmp_path / "turner.pl", planned("l"))
    other = ("--set", "kill_points=0", "--set", "death_points=-10000", "--set", "actions=20")

    graded = grade(tmp_path, "killer.pl", "turner.pl", "--worlds", "world.lay", *other)
    first, again = (grade(tmp_path, "random.pl", "--games", 8, "--jobs", n) for n in (1, 2))

    assert endings(graded.rows["killer.pl"]) == [(-10007, "lost", "pit", 7)]
    assert endings(graded.rows["turner.pl"]) == [(-20, "over", "step-limit", 20)]
    assert first.rows == again.rows
    assert len({row["steps"] for row in first.rows["random.pl"]}) > 3


def test_a_new_agent_can_be_watched(tmp_path):
    wumpus("new", "agent", "mine", "--language", "prolog", cwd=tmp_path)
    write(tmp_path / "world.txt", "size 4\nwumpus 4 4\ngold 3 1\n")
    watch = ("--agent", "mine", "--world", "world.txt", "--frontend", "jsonl", "--no-log")
    assert '"score":992' in wumpus("run", *watch, cwd=tmp_path).stdout.splitlines()[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it is found off the PATH")
def test_a_user_who_lacks_it_is_told_what_to_install(tmp_path):
    write_all(tmp_path / "class", {"ann.pl": planned("c"), "bob.py": uci("return None")})
    nowhere = str(Path(sys.executable).parent / "nothing")
    graded = grade(tmp_path, "--class", "class", "--games", 1, PATH=nowhere)
    assert "sudo apt install swi-prolog-nox" in graded.summary["ann.pl"]["first_error"]


@pytest.mark.parametrize(
    ("code", "is_stub"),
    [
        ("init_agent :- nl. run_agent(_, goforward) :- display_world.", True),
        ("init_agent. run_agent(_, turnleft).", False),
        (":- consult(brain). run_agent(P, A) :- think(P, A). run_agent(_, goforward).", False),
    ],
)
def test_only_the_handouts_agent_is_called_a_stub(code, is_stub):
    assert bool(PrologCourse().stub(code)) == is_stub
