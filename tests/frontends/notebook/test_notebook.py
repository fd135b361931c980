"""`show`, and the notebook that ships."""

import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from commands import BOOK_WORLD, EXAMPLES, ROOT
from playing import mod

from wumpus.core import Command, Game, InputError, Log, LogWriter, load_pack
from wumpus.frontends.notebook import pages, show


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_a_game_shows_what_its_player_knows_and_no_more():
    game = Game(load_pack("textbook", world=BOOK_WORLD), 1)
    for verb in ("forward", "left", "left", "forward"):
        game.step(verb)
    html = show(game)._repr_html_()
    assert ("<svg" in html, "Turn 4" in html, ">breeze<" in html) == (True, True, True)
    assert ">wumpus<" not in html
    assert ">wumpus<" in show(game, reveal=True)._repr_html_()
    assert repr(show(game)) == "<Wumpus World · seed 1 · game 1>"


@pytest.mark.parametrize("pack", ["hunt", "bsd", "super", "textbook", "world3d"])
def test_a_released_log_is_stepped_through(pack):
    log = Log(ROOT / "tests" / "frozen" / f"{pack}.log")
    found = tags(show(log, 1)._repr_html_())
    radios = [attributes for tag, attributes in found if tag == "input"]
    turns = [record.frame.turn for record in log.records(1)]
    assert [radio["title"] for radio in radios] == [f"Turn {turn}" for turn in turns]
    assert [tag for tag, _ in found].count("svg") == len(turns)
    assert {a["for"] for _, a in found if "for" in a} == {radio["id"] for radio in radios}


def test_a_log_shows_its_last_game_played_and_text_stays_text(tmp_path, monkeypatch):
    trap = '<img src=x onerror="alert(1)">'
    game = Game(load_pack("textbook", [mod(tmp_path, f"things.pit.look.name = '{trap}'")]), 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        for command in ["again", *[Command("left", reason=trap)] * 9, "again"]:
            game.step(command)
    monkeypatch.setattr(pages, "MOST_STEPS", 4)
    html = show(tmp_path / "a.log", reveal=True)._repr_html_()
    assert "game 2" in html
    assert re.findall(r"<b>Turn (\d+)", html) == ["0", "3", "6", "9"]
    assert "&lt;img" in html
    assert {"img", "script"}.isdisjoint(tag for tag, _ in tags(html))


def test_what_cannot_be_shown_is_named(tmp_path):
    with pytest.raises(TypeError, match="not int"):
        show(3)
    with pytest.raises(InputError, match=r"none\.log"):
        show(tmp_path / "none.log")
    with pytest.raises(InputError, match="no game 99"):
        show(ROOT / "tests" / "frozen" / "yob.log", 99)


def test_the_example_notebook_runs(tmp_path):
    notebook = json.loads((EXAMPLES / "notebooks" / "tour.ipynb").read_text(encoding="utf-8"))
    code = ""
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        # A notebook shows the value of a cell's last line.
        *lines, last = cell["source"]
        code += (
            "".join(lines) + (f"print({last}._repr_html_())" if "show(" in last else last) + "\n"
        )
    command = [sys.executable, "-X", "utf8", "-c", code]
    told = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert told.count('<div class="wumpus">') == 3
    assert "You won" in told
    assert "Won without a guess." in told
