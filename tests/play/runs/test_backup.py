"""``wumpus records --export`` and ``--import``: games move between devices, and none is lost."""

import json
import shutil
import zipfile

import pytest
from commands import wumpus_here

from wumpus.core import Command, Log, load_pack, user_folder
from wumpus.play.runs import GameHost, backup


@pytest.fixture
def on(tmp_path, monkeypatch):
    """Go to a device, which has folders of its own."""
    return lambda device: monkeypatch.setenv("WUMPUS_HOME", str(tmp_path / device))


def play(*commands, resume=False):
    host = GameHost(seed=3, frontend_name="text", say=lambda _line: None)
    run = host.resume(host.unfinished("textbook")) if resume else host.begin(load_pack("textbook"))
    for command in commands:
        run.send(Command.of(command))
    host.close()
    return run


def played():
    return json.loads(wumpus_here("records", "--json").stdout)["textbook"]["played"]


def commands_of_each_log():
    logs = user_folder("logs").glob("*.log")
    return sorted([str(r.command) for r in Log(log).records() if r.command] for log in logs)


def test_games_go_there_and_back_and_each_counts_once(on, tmp_path):
    on("phone")
    play("climb")
    on("laptop")
    play("climb")
    play("left").mark((2, 1), "pit?")
    wumpus_here("records", "--export", tmp_path / "there.zip")
    on("phone")
    assert "Added 2 logs" in wumpus_here("records", "--import", tmp_path / "there.zip").stdout
    assert "here already" in wumpus_here("records", "--import", tmp_path / "there.zip").stdout
    assert played() == 2
    assert play("right", "climb", resume=True).marks == {(2, 1): "pit?"}
    wumpus_here("records", "--export", tmp_path / "back.zip")
    on("laptop")
    wumpus_here("records", "--import", tmp_path / "back.zip")
    wumpus_here("records", "--import", tmp_path / "there.zip")
    assert played() == 3
    assert commands_of_each_log() == [["climb"], ["climb"], ["left", "right", "climb"]]


def test_a_game_that_went_two_ways_is_kept_both_ways(on, tmp_path):
    on("laptop")
    play("left")
    shutil.copytree(tmp_path / "laptop", tmp_path / "phone")
    play("left", resume=True)
    (tmp_path / "a.zip").write_bytes(backup.export_all({"mine": "theirs = 1"}))
    on("phone")
    play("right", resume=True)
    user_folder("agents").mkdir()
    (user_folder("agents") / "mine.py").write_text("theirs = 12")
    for _ in range(2):
        wumpus_here("records", "--import", tmp_path / "a.zip")
    assert commands_of_each_log() == [["left", "left"], ["left", "right"]]
    agents = sorted(path.read_text() for path in user_folder("agents").iterdir())
    assert agents == ["theirs = 1", "theirs = 12"]


def test_an_export_that_was_unpacked_and_zipped_again_still_opens(on, tmp_path):
    on("laptop")
    play("climb")
    wumpus_here("records", "--export", tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path / "again" / "my games")
    on("phone")
    wumpus_here(
        "records", "--import", shutil.make_archive(tmp_path / "b", "zip", tmp_path / "again")
    )
    assert played() == 1


def test_another_file_is_neither_imported_nor_overwritten(tmp_path):
    with zipfile.ZipFile(tmp_path / "homework.zip", "w") as archive:
        archive.writestr("logs/a.log", "mine")
    before = (tmp_path / "homework.zip").read_bytes()
    said = wumpus_here("records", "--import", tmp_path / "homework.zip", status=2).stderr
    assert "this is no export of games" in said
    assert not user_folder("logs").exists()
    wumpus_here("records", "--export", tmp_path / "homework.zip", status=2)
    assert (tmp_path / "homework.zip").read_bytes() == before
