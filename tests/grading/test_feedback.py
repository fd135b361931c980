"""``--review`` counts what the reviewer says, and ``--feedback`` tells each student their own."""

import html
import re

import pytest
from commands import wumpus_here
from submissions import grade, uci, write_all

from wumpus.core import Log, review_log

# The first square is safe, and has a breeze. Going on is a blunder while [1,2] is unexplored.
WORLDS = {
    "blunder": "size 4\nwumpus 4 4\ngold 3 3\npit 3 1\n",
    "gamble": "size 4\nwumpus 4 4\ngold 3 3\npit 2 1\n",
}
CLASS = {
    "rashann_1_1_MyAI.py": uci("return Agent.Action.FORWARD"),
    "faultybob_2_2_MyAI.py": uci("raise ValueError('<script>alert(1)</script>')"),
    "slipcy_3_3_MyAI.py": uci("return (1,"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("feedback")


@pytest.fixture(scope="module")
def graded(folder):
    write_all(folder / "worlds", WORLDS)
    write_all(folder / "class", CLASS)
    outputs = ("--feedback", "pages", "--report", "report.html", "--logs", "logs")
    return grade(folder, "--class", "class", "--worlds", "worlds", "--review", *outputs)


def words(page):
    body = page.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def test_the_summary_and_the_report_count_gambles_and_blunders(folder, graded):
    counts = {name: list(row.items())[-3:] for name, row in graded.summary.items()}
    assert counts["rashann"] == [("moves", "3"), ("gambles", "1"), ("blunders", "1")]
    assert [count for _, count in counts["slipcy"]] == [""] * 3
    assert re.search(r"(?m)^rashann .* 3 +1 +1$", graded.out)
    assert "moves gambles blunders faultybob 0 0 0 rashann 3 1 1" in words(folder / "report.html")


def test_the_baselines_are_on_the_pages_and_nowhere_else(folder, graded):
    assert list(graded.summary) == ["faultybob", "rashann", "slipcy"]
    assert graded.out.startswith("Pack textbook-uci")
    own = grade(folder, "logic", "expert", "--worlds", "worlds", "--pack", "textbook-uci").summary
    for name, row in own.items():
        assert f"{name} {float(row['mean']):,.1f}" in words(folder / "pages" / "rashann.html")


def test_a_page_tells_of_no_other_student(folder, graded):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in (folder / "pages").iterdir()}
    assert set(pages) == set(graded.summary)
    for name, page in pages.items():
        assert [other for other in pages if other in page] == [name]
        assert "<script" not in page
        assert str(folder) not in page


def test_each_worst_game_is_drawn_with_the_reviewers_account(folder, graded):
    page = folder / "pages" / "rashann.html"
    assert page.read_text(encoding="utf-8").count('class="sketch"') == 2
    for name in WORLDS:
        [review] = review_log(Log(folder / "logs" / "rashann" / f"worst-{name}.log"))
        assert review.turning_point.verdict == name
        assert all(paragraph in words(page) for paragraph in review.account)


def test_a_page_gives_the_errors_with_their_lines(folder, graded):
    crashed, unloaded = (words(folder / "pages" / f"{n}.html") for n in ("faultybob", "slipcy"))
    assert "MyAI.py:5: ValueError: <script>alert(1)</script>" in crashed
    assert 'File "MyAI.py", line 5, in getAction' in crashed
    assert "Your agent cannot be loaded: MyAI.py:5: SyntaxError" in unloaded


def test_real_time_cannot_be_reviewed(tmp_path):
    refused = wumpus_here("eval", "random", "--pack", "world3d", "--review", cwd=tmp_path, status=2)
    assert "Leave out --review" in refused.stderr
