"""The lab judges an agent's beliefs as ``eval --beliefs`` does."""

from commands import wumpus
from submissions import read_sheet, write
from visiting import Visitor, text_of

from wumpus.frontends.web.host.lab import Lab

RASH = """
class Mine:
    def act(self, frame):
        return "climb"

    def beliefs(self):
        return {"pit": {(2, 1): 0}}
"""


def test_score_shows_the_figures_of_eval_and_the_first_mistakes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab = Visitor(tmp_path, Lab)
    lab.ask("score", RASH, "", "7")
    while "then" in lab.update:
        lab.ask(*lab.update["then"])
    _, section = lab.update["parts"]["lab-result"]

    write(tmp_path / "rash.py", RASH)
    call = ("rash.py", "--games", 100, "--seed", 7, "--beliefs", "--summary", "summary.csv")
    wumpus("eval", *call, cwd=tmp_path)
    [row] = read_sheet(tmp_path / "summary.csv")

    words = text_of(section)
    assert f"{row['unsound']} unsound and {row['missed']} missed, in 100 turns" in words
    assert "gave 0% for pit in [2,1], but that was not proved" in words
    assert "said nothing of pit in [1,2], but it could be proved that there is none" in words
    assert str(section).count("<svg") == 2


def test_watch_tells_the_beliefs_and_the_mistakes_of_each_step(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab = Visitor(tmp_path, Lab)
    lab.ask("watch", RASH, "", "1")
    lab.ask("step")
    assert "It believed: pit in [2,1] 0%." in lab.said
    assert "said nothing of pit in [1,2], but it could be proved that there is none" in lab.said
    lab.ask("watch", RASH.replace("0}}", "1 / 0}}").replace("climb", "left"), "", "1")
    lab.ask("step")
    assert "Its beliefs are not shown: agent.py:7: ZeroDivisionError" in lab.said
    lab.ask("step")
    assert ("2> left" in lab.said, "beliefs" in lab.said) == (True, False)
    lab.server.close()
