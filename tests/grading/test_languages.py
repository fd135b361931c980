"""C++ and Java agents score as in their courses, and fail as Python ones do."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from commands import ROOT, wumpus
from course_scores import CASES, expected
from submissions import (
    EASY,
    endings,
    grade,
    needs_compilers,
    uci,
    uci_cpp,
    uci_java,
    write,
    write_all,
)

from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.failures import Limits
from wumpus.grading.agents.languages import building
from wumpus.grading.tournament.batch import try_loading

pytestmark = needs_compilers

PLANS = ", ".join(f'"{plan}"' for _, plan, *_ in CASES.values())
NOISE = 'printf("do left\\n"); fprintf(stderr, "x"); getchar();'
# Each follows the plan for its world, prints what looks like an answer, and reads its input.
UCI_CPP = uci_cpp(
    f'{NOISE} return Action(number_of(next_letter(), "lrfsgc?"));',
    '#include "plans.h"\n#include <cstdio>\nint early = printf("ready holder\\n") + getchar();',
) | {
    "plans.h": "char next_letter(); int number_of(char letter, const char *letters);",
    "plans.cpp": f"""
        #include <cstring>
        const char *plans[] = {{{PLANS}}}, *plan; int games;
        void next_game() {{ plan = plans[games++]; }}
        char next_letter() {{ return plan[1] ? *plan++ : *plan; }}
        int number_of(char letter, const char *all) {{ return strchr(all, letter) - all; }}
    """,
    "MyAI.hpp": """
        #include "Agent.hpp"
        void next_game();
        struct MyAI : Agent {
            MyAI() { next_game(); }
            ~MyAI() { throw "the course never runs this"; }
            Action getAction(bool, bool, bool, bool, bool);
        };
    """,
    "Agent.hpp": "#error edited",
    "World.cpp": "#error edited",
    "Main.cpp": "int main() {}",
    "MyAI_old.cpp": uci_cpp("return CLIMB")["MyAI.cpp"],
    "Makefile": "all:\n\ttouch made",
}
UCI_JAVA = uci_java(
    'System.out.println("do left"); System.out.print(new java.util.Scanner(System.in).hasNext());'
    'int at = "lrfsgc".indexOf(plan.next()); return at < 0 ? null : Action.values()[at];',
    "Plan plan = new Plan();",
) | {
    "Helpers.java": f"""
        class Plan {{
            static String[] plans = {{{PLANS}}}; static int games;
            String plan = plans[games++]; int step;
            char next() {{ return plan.charAt(Math.min(step++, plan.length() - 1)); }}
        }} // caf\xe9
    """.encode("cp1252"),
    "Agent.java": "edited",
    "Random.java": "class Random { static Object own = new Random(); }",
    "World.java": "edited",
}
HOLDER_CPP = {
    "Agent.h": """
        #include "Action.h"
        #include "Percept.h"
        #include "WorldState.h"
        struct Agent {
            Agent(); ~Agent(); void Initialize(); Action Process(Percept&); void GameOver(int);
            WorldState notes; ActionList done; const char *plan;
        };
    """,
    "Agent.cc": f"""
        #include <cassert>
        #include <cstdio>
        #include <cstring>
        #include "Agent.h"
        const char *plans[] = {{{PLANS}}}, *letters = "flrgsc?";
        int made; FILE *calls;
        Agent::Agent() {{
            calls = fopen("calls.txt", "a"); fprintf(calls, "new%d ", ++made);
            FILE *games = fopen("games.txt", "a"); fputc('.', games);
            notes.worldSize = ftell(games) - 1; fclose(games);
            assert(Adjacent(Location(1, 2), Location(1, 1)) && Location() == Location(0, 0));
        }}
        Agent::~Agent() {{ fputs("gone\\n", calls); fclose(calls); }}
        void Agent::Initialize() {{ plan = plans[notes.worldSize]; fputs("try ", calls); }}
        void Agent::GameOver(int score) {{ fprintf(calls, "%d ", score); }}
        Action Agent::Process(Percept& percept) {{
            {NOISE} percept.Print(); PrintAction(GRAB); PrintOrientation(UP);
            return Action(strchr(letters, plan[1] ? *plan++ : *plan) - letters);
        }}
    """,
    "Action.cc": "#error edited",
    "PyAgent.cc": "#include <Python.h>\nAction Agent::Process(Percept& p) { return act(p); }",
}


def listed(folder):
    return {path for path in folder.rglob("*") if path.suffix != ".txt"}


@pytest.fixture
def worlds(tmp_path):
    return write_all(
        tmp_path / "worlds", {str(n): case[0] for n, case in enumerate(CASES.values())}
    )


def test_ucis_agents_score_as_in_the_course_and_their_folders_stay_clean(tmp_path, worlds):
    students = write_all(tmp_path / "class" / "cpp", UCI_CPP).parent
    write_all(students / "java", UCI_JAVA)
    before = listed(students)

    graded = grade(tmp_path, "--class", students, "--worlds", worlds)

    assert "Pack textbook-uci" in graded.out
    for name in ("cpp", "java"):
        assert dict(zip(CASES, endings(graded.rows[name]), strict=True)) == expected("uci")
    assert listed(students) == before


def test_holders_agent_scores_and_is_called_as_in_the_course(tmp_path, worlds):
    student = write_all(tmp_path / "student", HOLDER_CPP)

    graded = grade(tmp_path, "student", "--worlds", worlds, "--tries", 2)

    assert "Pack textbook-holder" in graded.out
    ends = list(expected("holder").values())
    assert endings(graded.rows["student"]) == [end for end in ends for _ in range(2)]
    calls = [f"new1 try {score} try {score} gone" for score, *_ in ends]
    assert (student / "calls.txt").read_text().splitlines() == calls


# One agent in each language fails in one way after another, as a file of its own counts.
CPP_FAULTS = {
    "*(volatile int *)0 = 1;": "segmentation fault",
    "std::vector<int>().at(3);": "std::out_of_range: ",
    "getAction(0, 0, 0, 0, again = 1);": "segmentation fault",
    "assert(game < 0);": "it aborted",
    "exit(0);": "it called exit()",
    "for (;;) memset(new char[1 << 24], 1, 1 << 24);": "it ran out of memory",
    "for (;;) {}": "it was still thinking",
    "while (getchar() != 'c') {}": "it asked for input",
}
JAVA_FAULTS = {
    "new java.util.ArrayList<String>().get(3);": "IndexOutOfBoundsException",
    "dive();": "StackOverflowError",
    "System.exit(0);": "it called System.exit()",
    "for (java.util.List<Object> x = new java.util.ArrayList<>(); game > 0;) x.add(new int[1 << 22]);": "it ran out of memory",  # noqa: E501
    "while (game > 0) {}": "it was still thinking",
}


def faulty(faults, count):
    return f"{count}\n" + "".join(f"if (game == {n}) {{ {f} }}\n" for n, f in enumerate(faults, 1))


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    count = 'FILE *f = fopen("n", "a"); if (!again) fputc(46, f); long game = ftell(f); fclose(f);'
    headers = ("cassert", "cstdio", "cstdlib", "cstring", "vector")
    count_in_java = (
        'java.io.File f = new java.io.File("n"); long game = f.length() + 1; try {'
        " java.io.Writer w = new java.io.FileWriter(f, true); w.write(46); w.close(); }"
        " catch (Exception e) {}"
    )
    students = {
        "cpp": uci_cpp(faulty(CPP_FAULTS, count) + "return CLIMB;", '#include "all.h"')
        | {"all.h": "".join(f"#include <{name}>\n" for name in headers) + "static int again;"},
        "java": uci_java(
            faulty(JAVA_FAULTS, count_in_java) + "return Action.CLIMB;", "void dive() { dive(); }"
        ),
        "cpp syntax": uci_cpp("return LEAVE;"),
        "cpp link": uci_cpp("int plan(); return Action(plan());"),
        "java package": {"MyAI.java": "/* mine */ package src; class MyAI {}"},
        "cpp globals": uci_cpp("return Action(all[9]);", "char all[1 << 30];"),
        "java syntax": uci_java("return Action.LEAVE;"),
    }
    for name, files in students.items():
        write_all(folder / "class" / name, files)
    flags = ("--games", 9, "--timeout", 3, "--memory", 128, "--logs", "logs")
    return folder, grade(folder, "--class", "class", *flags)


@pytest.mark.parametrize(("name", "faults"), [("cpp", CPP_FAULTS), ("java", JAVA_FAULTS)])
def test_a_failure_costs_its_game_and_is_told_with_its_line(failures, name, faults):
    folder, graded = failures
    scores = [score for score, *_ in endings(graded.rows[name])]
    assert scores == [-1000] * len(faults) + [-1] * (9 - len(faults))
    for game, (fault, cause) in enumerate(faults.items(), 1):
        last = (folder / "logs" / name / f"failed-{game}.log").read_text().splitlines()[-1]
        place, _, told = json.loads(last)["reason"].partition(": ")
        assert cause in told
        # A stack can run out on any line of the function that calls itself.
        assert place == f"MyAI.{name}:{4 + game}" or "again" in fault or "dive" in fault
        assert place.startswith(f"MyAI.{name}:")


@pytest.mark.parametrize(
    ("name", "word"), [("cpp syntax", "LEAVE"), ("cpp link", "plan()"), ("java syntax", "LEAVE")]
)
def test_a_compile_error_is_told_with_its_line(failures, name, word):
    row = failures[1].summary[name]
    assert f"{row['file']}:4: it does not compile: " in row["first_error"]
    assert word in row["first_error"]
    assert row["mean"] == ""


def test_what_the_course_could_not_start_either_is_explained(failures):
    errors = {name: row["first_error"] for name, row in failures[1].summary.items()}
    assert "MyAI must be in no package" in errors["java package"]
    assert "more than the limit of 128 MB" in errors["cpp globals"] or sys.platform != "linux"


def test_chance_is_repeatable_and_an_agent_is_built_once(tmp_path):
    write_all(tmp_path / "cpp", uci_cpp("return Action(rand() % 6);", "#include <cstdlib>"))
    chance = "(int) (Math.random() * 6) + new java.util.Random().nextInt(6)"
    write_all(tmp_path / "java", uci_java(f"return Action.values()[({chance}) % 6];"))
    counting = f'#!/bin/sh\necho "$*" >> "{tmp_path}/builds"\nexec g++ "$@"\n'
    write(tmp_path / "c++", counting).chmod(0o755)

    first = grade(tmp_path, "cpp", "java", "--games", 130, "--jobs", 2, CXX=str(tmp_path / "c++"))
    again = grade(tmp_path, "cpp", "java", "--games", 130, "--jobs", 1)

    assert first.rows == again.rows
    assert all(len({row["steps"] for row in rows}) > 10 for rows in first.rows.values())
    assert (tmp_path / "builds").read_text().count(" -o ") == 1


def test_work_that_needs_its_own_headers_is_built_with_them_and_noted(tmp_path):
    own = (
        "class Agent { public: enum Action { CLIMB, FORWARD, TURN_LEFT, TURN_RIGHT, GRAB, SHOOT };"
    )
    own += " virtual Action getAction(bool, bool, bool, bool, bool) = 0; int extra = 0; };"
    files = uci_cpp("return extra++ ? CLIMB : GRAB;") | {"Agent.hpp": f"#pragma once\n{own}"}
    write_all(tmp_path / "student", files)
    write(tmp_path / "world", EASY)

    graded = grade(tmp_path, "student", "--worlds", "world")

    assert endings(graded.rows["student"]) == [(-2, "over", "", 2)]
    assert "own copies of the course's files" in graded.summary["student"]["note"]


def test_a_handout_can_be_shared_by_the_whole_class(tmp_path):
    handouts = {"Search.h": '#include "Agent.hpp"\nAgent::Action way();'}
    handouts["Search.cc"] = '#include "Search.h"\nAgent::Action way() { return Agent::CLIMB; }'
    write_all(tmp_path / "handouts", handouts)
    write_all(tmp_path / "student", uci_cpp("return way();", '#include "Search.h"'))
    graded = grade(tmp_path, "student", "--games", 1, CPATH="handouts")
    assert endings(graded.rows["student"]) == [(-1, "over", "", 1)]


def test_run_plays_a_compiled_agent_and_shows_what_it_prints(tmp_path):
    write_all(tmp_path, uci_cpp('puts("leaving"); return CLIMB;', "#include <cstdio>"))
    done = wumpus("run", "--agent", "MyAI.cpp", "--frontend", "jsonl", "--debug", cwd=tmp_path)
    assert json.loads(done.stdout.splitlines()[-1])["stats"]["score"] == -1
    assert done.stderr.startswith("leaving\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/zero and named pipes")
def test_a_build_is_limited_in_time_and_memory(tmp_path, monkeypatch):
    def problem(name, included):
        main = write_all(tmp_path / name, uci_cpp("", f'#include "{included}"')) / "MyAI.cpp"
        agent = AgentSpec(
            name, "file", str(main), language="cpp", build_folder=f"{main.parent}-built"
        )
        return try_loading(agent, Limits()).problem

    monkeypatch.setenv("CXX", "g++")  # Clang takes a device for an empty file.
    monkeypatch.setattr(building, "MEGABYTES_TO_BUILD", 100)
    assert "more than the limit of 100 MB" in problem("greedy", "/dev/zero")
    os.mkfifo(tmp_path / "silent")
    monkeypatch.setattr(building, "SECONDS_TO_BUILD", 1)
    assert "still being compiled after 1 s" in problem("slow", tmp_path / "silent")


def test_a_missing_compiler_is_named_and_the_others_are_graded(tmp_path):
    write_all(tmp_path / "class" / "cpp", uci_cpp("return GRAB;"))
    write_all(tmp_path / "class" / "java", uci_java("return Action.GRAB;"))
    write(tmp_path / "class" / "python" / "MyAI.py", uci("return Agent.Action.CLIMB"))
    bare = {"PATH": str(Path(sys.executable).parent / "nothing"), "JAVA_HOME": "", "CXX": "g++"}

    graded = grade(tmp_path, "--class", "class", "--games", 1, **bare)

    assert list(graded.rows) == ["python"]
    assert "no g++ or clang++ on this machine. Install" in graded.summary["cpp"]["first_error"]
    assert "no JDK (javac) on this machine. Install" in graded.summary["java"]["first_error"]


def test_what_built_and_ran_in_its_course_does_so_here(tmp_path):
    students = shutil.copytree(ROOT / "tests" / "inputs" / "submissions", tmp_path / "class")
    unset = "int way; if (stench && bump) way = rand(); srand(way); return Action(5 * !scream);"
    write_all(students / "unset", uci_cpp(unset, "#include <cstdlib>"))

    summary = grade(tmp_path, "--class", "class", "--games", 2).summary

    for name in ("erases-what-is-missing", "omits-array", "includes-world", "own-actions"):
        assert (name, summary[name]["mean"]) == (name, "-2.00")
    assert "standard headers that it omits" in summary["omits-array"]["note"]
    assert summary["null-location"]["first_error"].startswith("Agent.cc:7: segmentation fault")
    assert re.search("MyAI.cpp:4: .*'way' .*uninitialized", summary["unset"]["note"])
