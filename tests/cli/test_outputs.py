"""No command's output destroys a user's file, and last week's may still be replaced."""

import shutil
from unittest import mock

import pytest
from commands import BOOK_WORLD, ROOT, wumpus_here

from wumpus.core import InputError, OutputGuard

AGENT = "class Climber:\n    def act(self, frame):\n        return 'climb'\n"
EVAL = ("eval", "--games", 2, "--jobs", 1, "--timeout", 120)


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
    shutil.copy(BOOK_WORLD, "book")
    shutil.copy(BOOK_WORLD, "book.toml")
    return folder


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ((*EVAL, "--csv", "subs/ann.py", "subs/bo.py"), "ann.py: this is not a .csv file"),
        ((*EVAL, "--summary", "subs/ann.py", "subs/bo.py"), "ann.py: this is not a .csv file"),
        ((*EVAL, "--report", "subs/ann.py", "subs/bo.py"), "ann.py: this is not a web page"),
        ((*EVAL, "subs/bo.py", "--csv", "subs/bo.py"), "an input"),
        ((*EVAL, "--class", "subs", "--csv", "subs/table.csv"), "a folder that the command reads"),
        ((*EVAL, "cmd:player subs/table.csv", "--csv", "subs/table.csv"), "an input"),
        ((*EVAL, "subs/bo.py", "--gradescope", "ring.json"), "this file is a level"),
        (("replay", "game.log", "--screenshot", "game.log"), "an input"),
        (("replay", "log-named.png", "--gif", "game.log"), "this file is a Wumpus log"),
        (("replay", "game.log", "--screenshot", "log-named.png"), "this file is a Wumpus log"),
        (("convert", "book", "-o", "game.log"), "this file is a Wumpus log"),
        (("convert", "book.toml", "-o", "subs/../book.toml"), "an input"),
        (("map", "book", "-o", "book"), "an input"),
        (("map", "yob", "-o", "book"), "this is not an SVG picture"),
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
    ],
)
def test_an_earlier_output_is_replaced_under_any_name(desk, call):
    wumpus_here(*call)
    [output] = desk.glob("a*")
    output.write_bytes(output.read_bytes() + b"last week")
    wumpus_here(*call)
    assert b"last week" not in output.read_bytes()


def test_force_replaces_a_file_of_another_kind(desk):
    wumpus_here("map", "yob", "-o", "book", "--force")
    assert (desk / "book").read_text(encoding="utf-8").startswith("<svg")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_earlier_output_is_known_among_the_inputs_however_it_was_saved(desk, encoding):
    sheet = desk / "subs" / "marks"
    sheet.write_text("name,mark\n", encoding=encoding)
    OutputGuard(["subs"]).check(sheet, ".csv", begins="name,")
    with pytest.raises(InputError):
        OutputGuard(["subs"]).check(sheet, ".csv", begins="agent,")


def test_an_input_is_known_by_another_name(desk):
    (desk / "twin.csv").hardlink_to(desk / "subs" / "table.csv")
    OutputGuard(["logic", None, "\0"]).check("twin.csv", ".csv")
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
