"""The rows are the same from one job, two jobs, and a real Dask cluster on this machine."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from commands import EXAMPLES, GAS, wumpus
from submissions import (
    grade,
    needs_compilers,
    needs_prolog,
    read_sheet,
    start,
    uci,
    uci_cpp,
    until,
    write,
    write_all,
)

LOCAL_ONLY = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# Its play depends on `random`, on the hash seed, on a module and a file beside it, and on
# how many games its process has played.
FICKLE = """
    count.append(1)
    choices = list(set(helper.NAMES))
    return Agent.Action[choices[(random.randrange(6) + len(count) // 50) % 6]]
"""


@contextmanager
def dask(folder, *args):
    command = [sys.executable, "-m", "dask", *args, *LOCAL_ONLY]
    home = {"WUMPUS_HOME": str(folder / "home"), "TMPDIR": str(folder)}
    with (folder / "dask.log").open("a") as log:
        process = subprocess.Popen(
            command, cwd=folder, stdout=log, stderr=log, env=os.environ | home
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def dask_worker(folder, address):
    return dask(folder, "worker", address, "--no-nanny", "--nthreads", "1")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Give the address of a scheduler that has no worker yet, and the folder that it runs in."""
    folder = tmp_path_factory.mktemp("elsewhere")
    file = folder / "scheduler.json"
    with dask(folder, "scheduler", "--port", "0", "--scheduler-file", file.name):
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        yield json.loads(file.read_text())["address"], folder


def test_rows_do_not_depend_on_where_they_are_played(tmp_path, cluster):
    address, elsewhere = cluster
    for folder in (tmp_path / "folder", tmp_path):
        write(folder / "MyAI.py", uci(FICKLE, "import helper, random; count = []"))
        write(folder / "helper.py", "NAMES = open('actions.txt').read().split()")
        write(folder / "actions.txt", "TURN_LEFT TURN_RIGHT FORWARD SHOOT GRAB CLIMB")
    shutil.copy(EXAMPLES / "agents" / "cautious.pl", tmp_path)
    shutil.copytree(GAS, tmp_path / "packs" / "gas")
    write(tmp_path / "packs" / "base.toml", 'extends = "textbook-uci"\nscore.actions.points = -2')
    write(tmp_path / "packs" / "mine.toml", 'extends = "base.toml"\nscore.gold.points = 777')
    for n in range(120):
        write(tmp_path / "worlds" / f"w{n}", f"5 4\n{n % 4 + 1} 3\n1 {n % 3}\n1\n3 {n % 5}\n")
    write(tmp_path / "worlds" / "w7", "not a world")
    agents = ("random", "folder", "MyAI.py", "cmd:perl cautious.pl", "cmd:./cautious.pl")
    read = (*agents, "--worlds", "worlds", "--pack", "packs/mine.toml", "--mod", "packs/gas")
    dealt = ("random", "--games", 101, "--pack", "hunt", "--set", "level=2")
    two_jobs, remote = ("--jobs", 2), ("--cluster", address)

    with dask_worker(elsewhere, address):
        for call, places in ((read, [two_jobs, remote]), (dealt, [remote])):
            alone = grade(tmp_path, *call, "--jobs", 1)
            assert len({row["score"] for row in alone.rows["random"]}) > 1
            assert not any(row["first_error"] for row in alone.summary.values())
            for place in places:
                other = grade(tmp_path, *call, *place)
                assert (other.rows, other.out) == (alone.rows, alone.out)
                assert other.err.endswith(alone.err)


@needs_compilers
def test_a_compiled_agent_is_built_on_the_worker_and_leaves_nothing_there(tmp_path, cluster):
    address, elsewhere = cluster
    files = uci_cpp("return Action(roll() % 6);", '#include "dice.h"')
    write_all(tmp_path, files | {"dice.h": "int roll();"})
    write(tmp_path / "dice.cpp", "#include <cstdlib>\nint roll() { return rand(); }")

    with dask_worker(elsewhere, address):
        there = grade(tmp_path, "MyAI.cpp", "--games", 110, "--cluster", address)
        until(lambda: not list(elsewhere.rglob("built.json")))

    assert there.rows == grade(tmp_path, "MyAI.cpp", "--games", 110).rows
    assert len({row["steps"] for row in there.rows["MyAI.cpp"]}) > 10


@needs_compilers
@needs_prolog
@pytest.mark.parametrize("style", ["bth", "prolog"])
def test_bth_and_prolog_agents_play_a_file_of_maps_on_a_worker(tmp_path, cluster, style):
    address, elsewhere = cluster
    wumpus("new", "agent", "class/ann", "--style", style, cwd=tmp_path)
    write(tmp_path / "maps.txt", "NEW 4\nW 4 4\nG 3 1\nEND\nNEW 4\nW 4 4\nG 2 1\nEND\n")

    with dask_worker(elsewhere, address):
        there = grade(tmp_path, "--class", "class", "--worlds", "maps.txt", "--cluster", address)

    scores = [int(row["score"]) for row in there.rows["ann"]]
    assert scores == {"bth": [997, 998], "prolog": [992, 994]}[style]


def start_grading(folder, address, source):
    write(folder / "MyAI.py", source)
    flags = ("--games", 5, "--timeout", 999, "--csv", "games.csv", "--cluster", address)
    return start(folder, "eval", "MyAI.py", *flags)


def test_a_dask_worker_that_dies_costs_a_retry(tmp_path, cluster):
    address, elsewhere = cluster
    mark = tmp_path / "waiting"
    wait_once = f"""
        assert not __file__.startswith({str(tmp_path)!r}), "the file did not travel"
        if not os.path.exists({str(mark)!r}):
            open({str(mark)!r}, "w").close()
            time.sleep(999)
        return Agent.Action.CLIMB
    """
    run = start_grading(tmp_path, address, uci(wait_once, "import os, time"))
    try:
        with dask_worker(elsewhere, address):
            until(mark.exists)
        with dask_worker(elsewhere, address):
            _, err = run.communicate(timeout=120)
    finally:
        run.kill()

    assert run.returncode == 0, err
    assert [row["score"] for row in read_sheet(tmp_path / "games.csv")] == ["-1"] * 5


def test_ctrl_c_stops_the_agents_on_the_workers_and_keeps_their_games(tmp_path, cluster):
    address, elsewhere = cluster
    mark = tmp_path / "waiting"
    hang_in_the_third = f"""
        games.append(1)
        if len(games) == 3:
            open({str(mark)!r}, "w").close()
            time.sleep(999)
        return Agent.Action.CLIMB
    """
    run = start_grading(tmp_path, address, uci(hang_in_the_third, "import time; games = []"))
    try:
        with dask_worker(elsewhere, address) as worker:
            until(mark.exists)
            run.send_signal(signal.SIGINT)
            _, err = run.communicate(timeout=120)
            until(lambda: not psutil.Process(worker.pid).children())
    finally:
        run.kill()

    assert run.returncode == 130, err
    assert [row["world"] for row in read_sheet(tmp_path / "games.partial.csv")] == ["1", "2"]


def test_an_address_that_is_none_is_refused():
    refused = wumpus("eval", "random", "--cluster", "pigeon://127.0.0.1:1", status=2)
    assert "no Dask scheduler answers at pigeon://127.0.0.1:1" in refused.stderr


def test_a_missing_extra_is_named(tmp_path):
    write(tmp_path / "distributed.py", "raise ImportError")
    hidden = os.environ | {"PYTHONPATH": str(tmp_path)}
    refused = wumpus("eval", "random", "--cluster", "127.0.0.1:1", status=2, env=hidden)
    assert 'pip install ".[cluster]"' in refused.stderr
