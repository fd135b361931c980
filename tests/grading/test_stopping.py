"""However a run ends, no process of it is left."""

import os
import signal
from contextlib import suppress

import psutil
import pytest
from submissions import grade, is_running, read_sheet, start, uci, until, write

from wumpus.core import OutputGuard

# It plays three games. Then it starts a process of its own, says so, and hangs.
STUBBORN = """
    games.append(1)
    if len(games) <= 3:
        return Agent.Action.CLIMB
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
    open("hanging", "w").close()
    while True:
        pass
"""
TOP = "import os, signal, subprocess, sys; games = []"
FINISHED = "agent,world,score,status,cause,steps\nrandom,1,-1,won,,1\n"


@pytest.fixture
def hanging(tmp_path):
    """Start a run, and give it with all its processes once its agent hangs."""
    write(tmp_path / "MyAI.py", uci(STUBBORN, TOP))
    OutputGuard().write(tmp_path / "games.csv", "eval --csv", FINISHED)
    run = start(
        tmp_path, "eval", "random", "MyAI.py", "--games", 20, "--jobs", 1, "--timeout", 999,
        "--pack", "textbook", "--csv", "games.csv", "--report", "report.html",
    )  # fmt: skip
    family = [psutil.Process(run.pid)]
    try:
        until((tmp_path / "hanging").exists)
        family += family[0].children(recursive=True)
        assert len(family) >= 4
        yield run, family
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        run.communicate()


def test_ctrl_c_puts_the_results_so_far_beside_the_finished_ones(tmp_path, hanging):
    run, family = hanging
    os.killpg(run.pid, signal.SIGINT)
    out, err = run.communicate(timeout=60)

    assert run.returncode == 130
    assert "the run was stopped" in err
    assert "games.partial.csv, report.partial.html" in err
    assert (tmp_path / "games.csv").read_text(encoding="utf-8") == FINISHED
    agents = [row["agent"] for row in read_sheet(tmp_path / "games.partial.csv")]
    assert agents == ["random"] * 20 + ["MyAI.py"] * 3
    assert "MyAI.py" in out
    assert "the run was stopped" in (tmp_path / "report.partial.html").read_text(encoding="utf-8")
    until(lambda: not any(map(is_running, family)))


@pytest.mark.parametrize("victims", [1, 2], ids=["the command", "its worker too"])
def test_a_killed_run_leaves_nothing(hanging, victims):
    _, family = hanging
    for process in family[:victims]:
        process.kill()
    until(lambda: not any(map(is_running, family)))


def test_a_timeout_ends_what_the_agent_started(tmp_path):
    helper = "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])"
    noted = "print(child.pid, os.getpid(), file=open('pids', 'a'), flush=True)"
    write(tmp_path / "MyAI.py", uci("child.wait()", f"{TOP}; {helper}; {noted}"))

    graded = grade(tmp_path, "MyAI.py", "--games", 1, "--timeout", 0.2)

    assert graded.summary["MyAI.py"]["timeouts"] == "1"
    for pid in map(int, (tmp_path / "pids").read_text().split()):
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            until(lambda process=process: not is_running(process))


def test_a_worker_that_dies_costs_a_retry(tmp_path):
    wait_once = """
        if not os.path.exists("waiting"):
            open("waiting", "w").close()
            time.sleep(999)
        return Agent.Action.CLIMB
    """
    write(tmp_path / "MyAI.py", uci(wait_once, "import os, time"))
    run = start(tmp_path, "eval", "MyAI.py", "--games", 5, "--timeout", 999, "--csv", "games.csv")
    try:
        until((tmp_path / "waiting").exists)
        for worker in psutil.Process(run.pid).children():
            worker.kill()
        _, err = run.communicate(timeout=60)
    finally:
        run.kill()

    assert (run.returncode, err) == (0, "")
    assert [row["score"] for row in read_sheet(tmp_path / "games.csv")] == ["-1"] * 5
