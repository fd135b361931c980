"""``wumpus run --watch``."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from commands import WUMPUS, as_json, wait_for
from probe import Played
from xvfb import xvfb  # noqa: F401

from wumpus.core import Command, InputError, Log, RuleError, verify
from wumpus.play.runs import GameHost

PACK = Path("lair", "pack.toml")
CHEAP = "score.actions.points = -7"
SCRIPTED = 'rules.mine = { rule = "script", file = "mine.lua" }'


def save(*lines, path=PACK):
    """Save as an editor does: in one step, and later than the time before."""
    when = path.stat().st_mtime + 2 if path.exists() else 0
    draft = path.with_name(".draft")
    draft.write_text("\n".join(['extends = "textbook"'] * (path == PACK) + [*lines]), "utf-8")
    os.utime(draft, (when, when))
    draft.replace(path)


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PACK.parent.mkdir()
    save()


@pytest.fixture
def host():
    host = GameHost({"watch": True}, log=Path("a.log"), say=lambda line: None)
    yield host
    host.close()


def play(run, *commands):
    for command in commands:
        run.send(Command.of(command))
    return run


def test_the_same_game_is_played_again_under_the_saved_rules(host):
    old = play(host.start("./lair"), "left", "left", "right")
    assert not host.pack_saved()
    save(CHEAP)
    assert host.pack_saved()
    new, news = host.reload()
    assert not host.pack_saved()
    assert "3 commands" in news
    assert (new.frames[-1].turn, new.frames[-1].stats["score"]) == (3, -21)
    assert new.game.reveal().places == old.game.reveal().places
    play(new, "left")
    assert [record.frame for record in Log("a.log").records()] == new.frames
    assert verify(Log("a.log")).difference == ""


def test_commands_that_a_save_cuts_off_come_back_with_the_next(host):
    play(host.start("./lair"), "left", "grab", "left")
    save("verbs.grab = false")
    run, news = host.reload()
    assert run.frames[-1].turn == 1
    assert "1 of 3" in news and "`grab` was refused" in news
    save()
    assert host.reload()[0].frames[-1].turn == 3


def test_after_a_fault_the_last_good_pack_goes_on_until_it_is_mended(host):
    run = play(host.start("./lair"), "left")
    save(SCRIPTED)
    with pytest.raises(InputError, match=r"pack.toml:2: there is no file"):
        host.reload()
    assert not host.pack_saved()
    script = PACK.with_name("mine.lua")
    save("function beat(world)\n  error('oops')\nend", path=script)
    assert host.pack_saved()
    with pytest.raises(RuleError, match=r"mine.lua:2"):
        host.reload()
    play(run, "left")
    save("function beat(world) end", path=script)
    assert host.pack_saved()
    assert host.reload()[0].frames[-1].turn == 2


@pytest.mark.parametrize("earlier", ["a game", "a run"])
def test_a_log_that_holds_more_than_the_game_in_hand_is_kept(host, earlier):
    run = play(host.start("./lair"), "climb", *["again"] * (earlier == "a game"))
    if earlier == "a run":
        run = host.resume(run.log_path)
    before = Path("a.log").read_bytes()
    save(CHEAP)
    new, _ = host.reload()
    assert new.game.start == run.game.start
    assert Path("a.log").read_bytes() == before


def started(*flags):
    with Path("out").open("wb") as out:
        command = [*WUMPUS, "run", "./lair", "--watch", *flags]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, stderr=out, bufsize=0)


def until_said(words):
    wait_for(lambda: words in Path("out").read_text("utf-8"), repr(words))


def test_the_text_frontend_reloads_while_it_waits_for_a_line():
    with started("--frontend", "text") as process:
        process.stdin.write(b"left\n")
        until_said("Score -1")
        save("titel = 1")
        until_said("pack.toml:2: unknown key")
        save(CHEAP)
        until_said("Score -7")
        process.stdin.write(b"left\nexit\n")
        assert process.wait(60) == 0
    until_said("Score -14")


def test_jsonl_still_answers_each_line_with_one():
    with started("--frontend", "jsonl") as process:
        process.stdin.write(as_json("left").encode())
        until_said('"turn":1')
        save(CHEAP)
        process.communicate(as_json("left").encode(), timeout=60)
    frames = [json.loads(line) for line in Path("out").read_text().splitlines() if "{" in line]
    assert [frame["stats"]["score"] for frame in frames] == [0, -1, -14]


@pytest.mark.window
def test_the_window_shows_a_fault_until_it_is_mended(xvfb):  # noqa: F811
    with Played(xvfb, "run", "./lair", "--watch") as game:
        game.press("Left")
        game.until_turn(1)
        save("titel = 1")
        game.until_shown("pack.toml:2: unknown key")
        save(CHEAP)
        state = game.until_state(lambda state: state.stats["score"] == -7)
        assert "unknown key" not in state.text
        game.quit()
