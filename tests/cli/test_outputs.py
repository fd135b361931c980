"""No command's output destroys a user's file, and last week's may still be replaced."""

import errno
import os
import shutil
import stat
import sys
from unittest import mock

import pytest
from commands import BOOK_WORLD, ROOT, wumpus_here

from wumpus.core import InputError, OutputGuard

AGENT = "class Climber:\n    def act(self, frame):\n        return 'climb'\n"
EVAL = ("eval", "--games", 2, "--jobs", 1, "--timeout", 120)
NOT_OURS = "not one that this command wrote"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    folder = tmp_path / "desk"
    (folder / "subs").mkdir(parents=True)
    monkeypatch.chdir(folder)
    for name in ("ann.py", "bo.py"):
        (folder / "subs" / name).write_text(AGENT)
    (folder / "subs" / "table.csv").write_text("1,2\n")
    shutil.copy(ROOT / "tests" / "frozen" / "textbook.log", "game.log")
    shutil.copy("game.log", "log-named.png")
    shutil.copy(BOOK_WORLD.with_name("ring.json"), ".")
    (folder / "gradebook.csv").write_text("agent,games,mark\nann,2,A\n")
    (folder / "index.html").write_text("<!doctype html><p>My course</p>")
    (folder / "results.json").write_text('{"score": 9}')
    (folder / "pack.toml").write_text('description = "Converted from book."\n')
    (folder / "drawing.svg").write_text("<svg></svg>")
    (folder / "logic.html").write_text("<!doctype html><p>Notes on logic</p>")
    (folder / "photo.png").write_bytes(b"\x89PNG")
    shutil.copy(BOOK_WORLD, "book")
    shutil.copy(BOOK_WORLD, "book.toml")
    return folder


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ((*EVAL, "--csv", "subs/ann.py", "subs/bo.py"), NOT_OURS),
        ((*EVAL, "--summary", "subs/ann.py", "subs/bo.py"), NOT_OURS),
        ((*EVAL, "--report", "subs/ann.py", "subs/bo.py"), NOT_OURS),
        ((*EVAL, "subs/bo.py", "--csv", "subs/bo.py"), "an input"),
        ((*EVAL, "--class", "subs", "--csv", "subs/table.csv"), NOT_OURS),
        ((*EVAL, "cmd:player subs/table.csv", "--csv", "subs/table.csv"), "an input"),
        ((*EVAL, "subs/bo.py", "--gradescope", "ring.json"), NOT_OURS),
        (("replay", "game.log", "--screenshot", "game.log"), "an input"),
        (("replay", "log-named.png", "--gif", "game.log"), NOT_OURS),
        (("replay", "game.log", "--screenshot", "log-named.png"), NOT_OURS),
        (("convert", "book", "-o", "game.log"), NOT_OURS),
        (("convert", "book.toml", "-o", "subs/../book.toml"), "an input"),
        (("map", "book", "-o", "book"), "an input"),
        ((*EVAL, "logic", "--summary", "gradebook.csv"), NOT_OURS),
        ((*EVAL, "logic", "--report", "index.html"), NOT_OURS),
        ((*EVAL, "logic", "--gradescope", "results.json"), NOT_OURS),
        ((*EVAL, "logic", "--feedback", "."), NOT_OURS),
        (("convert", "book", "-o", "pack.toml"), NOT_OURS),
        (("map", "yob", "-o", "drawing.svg"), NOT_OURS),
        (("replay", "game.log", "--screenshot", "photo.png"), NOT_OURS),
        (("map", "yob", "-o", "book"), NOT_OURS),
        (("worksheet", "-o", "index.html"), NOT_OURS),
        (("records", "--export", "gradebook.csv"), NOT_OURS),
    ],
)
def test_a_slip_is_refused_and_nothing_changes(desk, call, cause):
    before = everything(desk)
    complaint = wumpus_here(*call, status=2).stderr
    assert cause in complaint
    assert "--force" in complaint
    assert everything(desk) == before


@pytest.mark.parametrize(
    "call",
    [
        (*EVAL, "logic", "--csv", "a.txt", "--summary", "b", "--report", "c", "--logs", "d"),
        ("convert", "book", "-o", "a"),
        ("map", "book", "-o", "a"),
        ("worksheet", "--count", "1", "--seed", "1", "-o", "a.html"),
        ("records", "--export", "a.zip"),
    ],
)
def test_a_command_runs_twice_until_its_output_is_edited(desk, call):
    wumpus_here(*call)
    names = set(everything(desk))
    wumpus_here(*call)
    assert set(everything(desk)) == names
    [output] = desk.glob("a*")
    output.write_bytes(output.read_bytes() + b"# my note")
    assert NOT_OURS in wumpus_here(*call, status=2).stderr
    assert b"my note" in output.read_bytes()


def test_a_log_that_was_played_on_is_kept_by_the_next_grading(desk):
    wumpus_here(*EVAL, "logic", "--seed", 1, "--logs", "d")
    log = next(desk.glob("d/*/*.log"))
    mine = log.read_bytes() + b"\n"
    log.write_bytes(mine)
    wumpus_here(*EVAL, "logic", "--seed", 1, "--logs", "d")
    assert log.read_bytes() == mine
    wumpus_here("replay", "--verify", log.with_suffix(".new.log"))


def test_force_replaces_a_file_of_another_kind(desk):
    wumpus_here("map", "yob", "-o", "book", "--force")
    assert (desk / "book").read_text(encoding="utf-8").startswith("<svg")


@pytest.fixture(params=["on the file", "in the user's folder"])
def either_receipt(request, monkeypatch):
    if request.param != "on the file":
        unsupported = mock.Mock(side_effect=OSError(errno.ENOTSUP, "Operation not supported"))
        monkeypatch.setattr(os, "setxattr", unsupported, raising=False)


@pytest.mark.usefixtures("either_receipt")
def test_only_the_same_kind_under_the_same_name_is_replaced(desk):
    for text in ("first", "second"):
        OutputGuard().write("a.csv", "marks", text)
    assert (desk / "a.csv").read_text() == "second"
    shutil.copy2("a.csv", "copy.csv")
    for name, kind in [("a.csv", "games"), ("copy.csv", "marks")]:
        with pytest.raises(InputError, match=NOT_OURS):
            OutputGuard().write(name, kind, "third")
    with pytest.raises(InputError, match="an input"):
        OutputGuard(["a.csv"]).write("a.csv", "marks", "third")


@pytest.mark.usefixtures("either_receipt")
def test_a_file_edited_during_the_work_is_kept_and_so_is_the_work(desk):
    guard = OutputGuard()
    guard.check("a.csv", "marks")
    (desk / "a.csv").write_text("mine")
    (desk / "a.new.csv").write_text("mine too")
    with pytest.raises(InputError, match=r"a\.new-2\.csv"):
        guard.write("a.csv", "marks", "work")
    kept = [(desk / f"a{label}.csv").read_text() for label in ("", ".new", ".new-2")]
    assert kept == ["mine", "mine too", "work"]


@pytest.mark.usefixtures("either_receipt")
def test_partial_work_goes_beside_and_a_finished_run_removes_it_unless_edited(desk):
    guard = OutputGuard(force=True)
    guard.write("a.csv", "marks", "all")
    partial = guard.write_partial("a.csv", "marks", "some")
    assert (desk / "a.csv").read_text() == "all"
    guard.write("a.csv", "marks", "all again")
    assert not partial.exists()
    guard.write_partial("a.csv", "marks", "some").write_text("some, and my notes")
    guard.write("a.csv", "marks", "all")
    assert partial.read_text() == "some, and my notes"


@posix_only
def test_private_grades_stay_private(desk):
    guard = OutputGuard()
    guard.write("a.csv", "marks", "all")
    (desk / "a.csv").chmod(0o600)
    guard.write("a.csv", "marks", "all again")
    for path in (desk / "a.csv", guard.write_partial("a.csv", "marks", "some")):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix_only
def test_standard_output_that_is_a_file_is_written_to_and_not_replaced(capfd):
    print("before", flush=True)
    guard = OutputGuard()
    guard.check("/dev/stdout", "marks")
    guard.write("/dev/stdout", "marks", "rows\n")
    assert capfd.readouterr().out == "before\nrows\n"


def test_an_input_is_known_by_another_name(desk):
    (desk / "twin.csv").hardlink_to(desk / "subs" / "table.csv")
    OutputGuard(["logic", None, "\0"]).check("new.csv", ".csv")
    with pytest.raises(InputError, match="an input"):
        OutputGuard(["subs/table.csv"]).check("twin.csv", ".csv")


def test_what_cannot_be_written_is_refused_even_with_force():
    guard = OutputGuard(force=True)
    guard.check("new/a.csv", ".csv")
    for path, cause in [("subs", "a folder"), ("book/a", "cannot write"), ("new/a.csv", "same")]:
        with pytest.raises(InputError, match=cause):
            guard.check(path, ".csv")
    with pytest.raises(InputError, match="it is a file"):
        guard.check_folder("book")


def test_a_folder_that_denies_writing_is_asked_once():
    """On Windows, `tempfile` would go on trying names there."""
    denied = mock.patch("os.open", side_effect=PermissionError(13, "Permission denied"))
    with denied as tries, pytest.raises(InputError, match="permissions"):
        OutputGuard().check("subs/new.csv", ".csv")
    assert tries.call_count == 1
