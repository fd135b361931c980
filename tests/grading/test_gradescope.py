"""Gradescope's results file is written whatever a submission does."""

import json
import os
import shutil
import sys
import sysconfig
import textwrap
import zipfile
from string import Template

import pytest
from commands import ROOT, run, wumpus
from submissions import EASY, grade, needs_compilers, uci, write, write_all

from wumpus.core import InputError
from wumpus.grading.reports.thresholds import read_thresholds

THRESHOLDS = """
    [[threshold]]
    name = "Runs"
    points = 1
    failures = 0
    [[threshold]]
    name = "Wins"
    points = 2.5
    mean = 994
    wins = 1
    [[threshold]]
    name = "Wins sooner"
    points = 4
    mean = 995
    deaths = 0
"""
WINNER = uci(
    "return Agent.Action[plan.pop(0)]",
    "plan = 'FORWARD GRAB TURN_LEFT TURN_LEFT FORWARD CLIMB'.split()",
)


def results(folder, source, *flags, status=0):
    write_all(folder, {"submission/MyAI.py": source, "world": EASY, "points.toml": THRESHOLDS})
    given = ("submission", "--worlds", "world", "--gradescope", "results.json", *flags)
    wumpus("eval", *given, cwd=folder, status=status)
    return json.loads((folder / "results.json").read_text(encoding="utf-8"))


def test_points_follow_the_thresholds_or_else_the_mean(tmp_path):
    judged = results(tmp_path, WINNER, "--thresholds", "points.toml")
    assert [(test["score"], test["max_score"]) for test in judged["tests"]] == [
        (1, 1),
        (2.5, 2.5),
        (0, 4),
    ]
    assert judged["score"] == 3.5
    assert "Mean score: 994.00. Needed: 995 or more." in judged["tests"][2]["output"]
    assert judged["leaderboard"][0] == {"name": "Mean score", "value": 994}
    assert results(tmp_path, WINNER)["score"] == 994


@pytest.mark.parametrize(
    ("body", "status", "told"),
    [("return (", 2, "MyAI.py:5: SyntaxError"), ("[].pop()", 0, "MyAI.py:5: IndexError")],
)
def test_a_broken_submission_earns_nothing_and_is_told_why(tmp_path, body, status, told):
    written = results(tmp_path, uci(body), "--thresholds", "points.toml", status=status)
    assert (written["score"], len(written["tests"])) == (0, 3)
    assert told in written["output"]


@pytest.mark.parametrize(
    ("slip", "line", "word"),
    [
        ("meen = 3", 7, "meen"),
        ("wins = 30", 7, "shares"),
        ("mean = nan", 7, ">="),
        ("mean =", 7, "TOML"),
    ],
)
def test_a_slip_in_the_thresholds_is_named_with_its_line(tmp_path, slip, line, word):
    table = '[[threshold]]\nname = "a"\npoints = 1\n'
    with pytest.raises(InputError, match=rf"points.toml:{line}: .*{word}"):
        read_thresholds(write(tmp_path / "points.toml", f"{table}{table}{slip}\n"))


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
@needs_compilers  # Or setup.sh would install them.
def test_a_new_autograder_works_in_gradescopes_layout(tmp_path):
    wumpus("new", "autograder", "grader", cwd=tmp_path)
    root, source = tmp_path / "autograder", tmp_path / "autograder" / "source"
    with zipfile.ZipFile(
        shutil.make_archive(tmp_path / "upload", "zip", tmp_path / "grader")
    ) as upload:
        upload.extractall(source)
    shutil.copy(tmp_path / "grader" / "run_autograder", root)
    write(source / "worlds" / "a", EASY)
    # The libraries are lent, to spare a download. The engine is the one in the wheel.
    lent = tmp_path / "libraries"
    lent.mkdir()
    for path in os.scandir(sysconfig.get_path("purelib")):
        if not path.name.startswith(("wumpus", "_wumpus", "pip")):
            (lent / path.name).symlink_to(path)
    settings = {
        "PYTHONPATH": str(lent),
        "PIP_NO_DEPS": "1",
        "PIP_NO_INDEX": "1",
        "PIP_NO_COMPILE": "0",
    }
    settings["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120

    def graded():
        run(root / "run_autograder", cwd=root, env=os.environ | settings)
        return json.loads((root / "results" / "results.json").read_text(encoding="utf-8"))

    assert "The autograder failed" in graded()["output"]
    run("bash", source / "setup.sh", env=os.environ | settings)
    (root / "submission").mkdir()
    assert "there is no Python, C++, Java or Prolog file" in graded()["output"]
    write(root / "submission" / "MyAI.py", WINNER)
    assert graded()["score"] == 100


def test_some_of_the_worlds_are_picked_from_all_over_them(tmp_path):
    write_all(tmp_path, {f"worlds/{number}": EASY for number in range(9)})
    graded = grade(tmp_path, "random", "--worlds", "worlds", "--games", 3)
    assert [row["world"] for row in graded.rows["random"]] == ["0", "3", "6"]


# Stands in for `wumpus eval` with an agent that takes a multiple of its limit by the clock. It adds
# up the time, and past the autograder's gives the status of a stopped run.
TIMED_EVAL = """
    import itertools, json, os, pathlib, sys
    given = dict(itertools.pairwise(sys.argv))
    assert int(given["--jobs"]) * int(given["--memory"]) <= 768 / 2
    assert float(given["--timeout"]) >= 1
    games = int(given.get("--games") or os.environ["MAPS"])
    clock = pathlib.Path("clock")
    spent = float(clock.read_text()) + games * float(given["--timeout"]) * float(os.environ["PACE"])
    clock.write_text(str(spent))
    results = {"score": games if spent < 540 else 0, "output": ""}
    pathlib.Path(given["--gradescope"]).write_text(json.dumps(results))
    sys.exit(0 if results["score"] else 124)
"""
QUICK, ALL_OF_HALF_A_CORE, ASLEEP = 0.01, 2, 10


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
@pytest.mark.parametrize(
    ("maps", "pace", "graded_on"),
    [
        (0, ALL_OF_HALF_A_CORE, 100),
        (0, ASLEEP, 20),
        (150, ALL_OF_HALF_A_CORE, 150),
        (1000, QUICK, 1000),
        (1000, ALL_OF_HALF_A_CORE, 190),
        (1000, ASLEEP, 38),
    ],
)
def test_an_agent_within_the_autograders_limits_is_graded_in_gradescopes(
    tmp_path, maps, pace, graded_on
):
    """Those are ten minutes, half a core and 768 MB."""
    template = ROOT / "cli" / "templates" / "autograder" / "run_autograder.tmpl"
    write(tmp_path / "run", Template(template.read_text(encoding="utf-8")).substitute(seed=1))
    script = f"#!{sys.executable} -S{textwrap.dedent(TIMED_EVAL)}"
    write(tmp_path / "source/venv/bin/wumpus", script).chmod(0o755)
    write(tmp_path / "clock", "0")
    if maps:
        write(tmp_path / "source/worlds/maps.txt", "NEW 4\nW 3 1\nG 2 2\nEND\n" * maps)

    settings = os.environ | {"MAPS": str(maps), "PACE": str(pace)}
    run("bash", tmp_path / "run", cwd=tmp_path, env=settings)

    written = json.loads((tmp_path / "results" / "results.json").read_text())
    assert written["score"] == graded_on
    assert ("too slow" in written["output"]) == (graded_on < (maps or 100))
