"""No turn that was shown is lost, however a real process ends."""

import itertools
import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from commands import WUMPUS, as_json, jsonl, wumpus

from wumpus.core import Log, verify

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals and limits")

RUN = ["run", "textbook", "--seed", "1"]
FRONTENDS = {"jsonl": as_json("left"), "text": "left\n", "headless": "left\n"}


def start(frontend, log):
    """Start a run that is fed commands for as long as it takes them."""
    run = subprocess.Popen(
        [*WUMPUS, *RUN, "--frontend", frontend, "--log", log],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0,
    )  # fmt: skip

    def feed():
        with suppress(OSError, ValueError):
            for _ in range(100_000):
                run.stdin.write(FRONTENDS[frontend].encode())

    threading.Thread(target=feed, daemon=True).start()
    return run


def turns_shown(frontend, output):
    """Every command is a turn to the left, which costs a point: the score counts the turns."""
    if frontend == "jsonl":
        return json.loads(output[: output.rindex("\n")].splitlines()[-1])["turn"]
    words = output.lower().replace(":", " ").split()
    scores = [after.strip(",.") for word, after in itertools.pairwise(words) if word == "score"]
    return max(-int(score) for score in scores if score.lstrip("-").isdigit())


def assert_goes_on(log, shown):
    *_, last = Log(log).records()
    assert last.frame.turn >= shown > 0
    resumed = jsonl("--resume", log, commands=["shoot"])
    unbroken = jsonl(*RUN[1:], "--no-log", commands=["left"] * last.frame.turn + ["shoot"])
    assert resumed == unbroken[-2:]
    assert verify(Log(log)).difference == ""


@pytest.mark.parametrize(("ending", "status"), [("SIGKILL", -9), ("SIGINT", 130), ("pipe", 0)])
@pytest.mark.parametrize("frontend", FRONTENDS)
def test_a_run_that_is_cut_off_resumes_exactly(tmp_path, frontend, ending, status):
    with start(frontend, tmp_path / "a.log") as run:
        output = b"".join(run.stdout.readline() for _ in range(150))
        if ending == "pipe":
            run.stdout.close()
        else:
            run.send_signal(getattr(signal, ending))
            output += run.stdout.read()
        assert run.wait() == status
        assert b"Traceback" not in run.stderr.read()
    assert_goes_on(tmp_path / "a.log", turns_shown(frontend, output.decode(errors="replace")))


@pytest.mark.parametrize("frontend", FRONTENDS)
def test_on_a_full_disk_no_frame_is_shown_that_the_log_lacks(tmp_path, frontend):
    import resource

    log = tmp_path / "a.log"
    jsonl(*RUN[1:], "--log", log)
    room = log.stat().st_size + 2000

    done = wumpus(
        *RUN, "--frontend", frontend, "--log", log, "--force",
        typed=FRONTENDS[frontend] * 100, status=2,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )  # fmt: skip

    assert f"{log}: cannot write the log" in done.stderr
    assert_goes_on(log, turns_shown(frontend, done.stdout))


@pytest.mark.parametrize("frontend", FRONTENDS)
def test_a_log_that_cannot_be_made_stops_the_run_before_its_first_frame(home, frontend):
    home.write_text("a file stands where the folder should be")
    done = wumpus(*RUN, "--frontend", frontend, status=2)
    assert (done.stdout, str(home / "logs") in done.stderr) == ("", True)
