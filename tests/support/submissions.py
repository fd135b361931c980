"""Write students' agents and worlds, and grade them with the real command."""

import csv
import io
import os
import shutil
import subprocess
import textwrap
import zipfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from commands import PATIENCE, WUMPUS, heed_ctrl_c, wait_for, wumpus

# A 4x4 world with no pit. The wumpus is two squares ahead of the start, behind the gold.
EASY = "size 4\nwumpus 3 1\ngold 2 1\n"
needs_compilers = pytest.mark.skipif(
    not (shutil.which("g++") and shutil.which("javac")), reason="needs g++ and a JDK"
)
needs_prolog = pytest.mark.skipif(not shutil.which("swipl"), reason="needs SWI-Prolog")


def write(path, text):
    """Write a file, and the folders above it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip().encode())
    return path


def uci(body, top=""):
    """Return an agent for UCI. ``top`` is its line 2, and ``body`` begins on line 5."""
    return (
        f"from Agent import Agent\n{top}\nclass MyAI(Agent):\n"
        "    def getAction(self, stench, breeze, glitter, bump, scream):\n"
        + textwrap.indent(textwrap.dedent(body).strip(), " " * 8)
        + "\n"
    )


def uci_cpp(body, top=""):
    """Return the files of a C++ agent. ``top`` is line 2 of MyAI.cpp, and ``body`` its line 4."""
    percepts = "bool stench, bool breeze, bool glitter, bool bump, bool scream"
    return {
        "MyAI.hpp": '#include "Agent.hpp"\n'
        f"class MyAI : public Agent {{ public: Action getAction({percepts}); }};\n",
        "MyAI.cpp": f'#include "MyAI.hpp"\n{top}\n'
        f"Agent::Action MyAI::getAction({percepts}) {{\n{body}\n}}\n",
    }


def uci_java(body, members=""):
    """Return the file of a Java agent. ``members`` is its line 2, and ``body`` its line 4."""
    percepts = "boolean stench, boolean breeze, boolean glitter, boolean bump, boolean scream"
    source = f"public class MyAI extends Agent {{\n{members}\n"
    return {"MyAI.java": source + f"public Action getAction({percepts}) {{\n{body}\n}}}}\n"}


def write_all(folder, files):
    for name, content in files.items():
        write(folder / name, content)
    return folder


def zipped(files):
    """Return a zip of some files, under whatever names they are given."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def read_sheet(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(folder, *args, status=0, **settings):
    """Run ``wumpus eval`` in a folder. Return its output, and its rows and summary by agent."""
    sheets = ("--csv", "games.csv", "--summary", "summary.csv")
    seed = () if "--seed" in args else ("--seed", 1)
    environment = os.environ | {"WUMPUS_HOME": str(folder / "home")} | settings
    done = wumpus(
        "eval", *args, *sheets, *seed, cwd=folder, timeout=300, env=environment, status=status
    )
    rows = {}
    if status == 0:
        for row in read_sheet(folder / "games.csv"):
            rows.setdefault(row["agent"], []).append(row)
    summary = {row["agent"]: row for row in read_sheet(folder / "summary.csv")}
    return SimpleNamespace(out=done.stdout, err=done.stderr, rows=rows, summary=summary)


def endings(rows):
    """Return each game as (score, status, cause, steps)."""
    return [(int(row["score"]), row["status"], row["cause"], int(row["steps"])) for row in rows]


def start(folder, *args):
    """Start ``wumpus`` without waiting for it, as a terminal would: in a group of its own."""
    return subprocess.Popen(
        [*WUMPUS, *map(str, args)],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=heed_ctrl_c,
    )


def until(condition, seconds=PATIENCE):
    return wait_for(condition, seconds=seconds)


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
