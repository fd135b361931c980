"""What ``wumpus eval`` prints and writes, and what it refuses before it starts."""

import math
import re
import statistics
from html.parser import HTMLParser

import pytest
from commands import EXAMPLES, wumpus
from submissions import EASY, endings, grade, uci, write

from wumpus.core import Game, Log, load_pack
from wumpus.grading.tournament.results import Estimate

HOSTILE_NAME = '=SUM(1) <img src=x onerror="a"> [red]\x1b[2J'
HOSTILE_ERROR = "</td><script>alert(1)</script>\\x1b]0;x\\x07\\n@two"
PERL = f"cmd:perl '{EXAMPLES / 'agents' / 'cautious.pl'}'"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("results")


@pytest.fixture(scope="module")
def graded(folder):
    body = f"if breeze: raise ValueError('{HOSTILE_ERROR}')\nreturn Agent.Action.FORWARD"
    write(folder / "class" / HOSTILE_NAME / "MyAI.py", uci(body))
    outputs = ("--report", "out/report.html", "--logs", "logs")
    return grade(folder, "random", "logic", PERL, "--class", "class", "--games", 120, *outputs)


def scores(graded, agent):
    return [int(row["score"]) for row in graded.rows[agent]]


def test_the_summary_adds_up_the_rows(folder, graded):
    assert (folder / "games.csv").read_text().startswith("agent,world,score,status,cause,steps\n")
    assert graded.out.startswith("Pack textbook-uci, seed 1, 120 worlds\n")
    for agent, rows in graded.rows.items():
        summary, own = graded.summary[agent], scores(graded, agent)
        assert [row["world"] for row in rows] == [str(n) for n in range(1, 121)]
        assert float(summary["mean"]) == pytest.approx(statistics.mean(own), abs=0.006)
        margin = 1.9801 * statistics.stdev(own) / math.sqrt(120)
        assert float(summary["interval"]) == pytest.approx(margin, abs=0.02)
        assert int(summary["wins"]) == sum(row["status"] == "won" for row in rows)
        assert int(summary["deaths"]) == sum(row["status"] == "lost" for row in rows)
        assert int(summary["crashes"]) == sum(row["cause"] == "crash" for row in rows)
        assert summary["mean"] in graded.out


def test_differences_are_paired_by_world(graded):
    gaps = [a - b for a, b in zip(scores(graded, "logic"), scores(graded, "random"), strict=True)]
    mean, margin = statistics.mean(gaps), 1.9801 * statistics.stdev(gaps) / math.sqrt(120)
    line = re.search(r"(?m)^logic +random +(\S+) +(\S+) to (\S+) +clear$", graded.out)
    expected = [mean, mean - margin, mean + margin]
    assert list(map(float, line.groups())) == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (11, 2.228), (1001, 1.962)])
def test_intervals_follow_students_t(count, t):
    samples = list(range(count))
    error = statistics.stdev(samples) / math.sqrt(count)
    assert Estimate.of(samples).margin / error == pytest.approx(t, abs=0.001)


def test_the_program_in_the_examples_wins_and_never_dies(graded):
    assert int(graded.summary[PERL]["wins"]) > 10
    assert {row["cause"] for row in graded.rows[PERL]} == {""}


def test_the_course_agents_in_the_examples_play_well(tmp_path):
    careful, learner = (str(EXAMPLES / "agents" / name) for name in ("uci", "holder"))
    graded = grade(tmp_path, careful, learner, "--games", 30, "--tries", 8)
    assert {row["cause"] for row in graded.rows[careful]} == {""}
    assert int(graded.summary[careful]["wins"]) > 0
    first, last = (statistics.mean(scores(graded, learner)[n::8]) for n in (0, 7))
    assert first < 0 < last


def test_a_students_text_stays_text(folder, graded):
    class Page(HTMLParser):
        tags, attributes, text = set(), set(), ""

        def handle_starttag(self, tag, attrs):
            self.tags.add(tag)
            self.attributes.update(name for name, value in attrs if not value.startswith("#"))

        def handle_data(self, data):
            self.text += data

    page = Page()
    page.feed((folder / "out" / "report.html").read_text(encoding="utf-8"))
    name = HOSTILE_NAME.replace("\x1b", "\ufffd")

    assert "svg" in page.tags
    assert not page.tags & {"script", "img", "link", "iframe"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert f"'{name}" in graded.rows
    assert f"'{name}" in graded.summary
    for shown in (page.text, graded.out):
        assert name in shown
        assert "ValueError: </td><script>alert(1)</script>" in shown
        assert not set(shown) & {"\x1b", "\x07"}


def test_logs_hold_the_worst_and_the_failed_games(folder, graded):
    def last(path):
        return list(Log(path).records())[-1]

    worst = sorted(last(path).frame.stats["score"] for path in (folder / "logs/random").iterdir())
    assert worst == sorted(scores(graded, "random"))[:6]
    failed = sorted((folder / "logs").glob("SUM*/failed-*.log"))
    assert len(failed) == 10
    assert any("ValueError" in last(path).command.reason for path in failed)
    wumpus("replay", failed[0], "--verify")
    assert all(last(path).command.reason for path in (folder / "logs/logic").iterdir())


def test_a_row_names_the_game_that_run_would_deal(graded):
    (rows,) = (rows for name, rows in graded.rows.items() if "SUM" in name)
    pack = load_pack("textbook")
    breezy = ["breeze" in Game(pack, 1, number=n).frame.percepts for n in range(1, 121)]
    assert [row["steps"] == "0" for row in rows] == breezy


def test_an_agent_is_told_neither_the_seed_nor_the_world(tmp_path):
    source = """
        import os, sys
        class Nosy:
            def act(self, frame):
                print(sys.orig_argv, dict(os.environ), frame.to_json(), file=open("told", "a"))
                return "climb"
    """
    write(tmp_path / "nosy.py", source)
    write(tmp_path / "hidden-place" / "a.txt", EASY)
    out = wumpus("eval", "nosy.py", "--worlds", "hidden-place", cwd=tmp_path).stdout

    seed, told = re.search(r"seed (\d+)", out)[1], (tmp_path / "told").read_text()
    assert int(seed).bit_length() > 90
    assert "percepts" in told
    assert not any(secret in told for secret in (seed, "hidden-place", "tunnels"))


def test_a_bad_world_is_named_and_the_rest_are_played(tmp_path):
    write(tmp_path / "worlds" / "10.txt", EASY)
    write(tmp_path / "worlds" / "9.txt", EASY)
    write(tmp_path / "worlds" / "bad.txt", "size 4\nwumpus 9 9\ngold 2 2\n")
    write(tmp_path / "MyAI.py", uci("return Agent.Action.CLIMB"))

    graded = grade(tmp_path, "MyAI.py", "random", "--worlds", "worlds", "--report", "page.html")

    assert [row["world"] for row in graded.rows["MyAI.py"]] == ["9.txt", "10.txt"]
    assert endings(graded.rows["MyAI.py"]) == [(-1, "over", "", 1)] * 2
    assert graded.err.count("bad.txt:2") == 1
    assert "bad.txt:2" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_equal_means_share_a_rank_and_old_logs_are_pointed_out(tmp_path):
    for name, action in (("ann", "CLIMB"), ("bob", "CLIMB"), ("cy", "FLY")):
        write(tmp_path / "class" / f"{name}.py", uci(f"return Agent.Action.{action}"))
    old = write(tmp_path / "logs" / "ann.py" / "failed-7.log", "")

    outputs = ("--report", "page.html", "--logs", "logs")
    graded = grade(tmp_path, "--class", "class", "--games", 2, *outputs)

    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert re.findall(r"<h3><span[^>]*>(\d+)<", page) == ["1", "1", "3"]
    assert "--pack textbook-uci --games 2 --seed 1" in page
    assert f"an earlier run, such as {old.relative_to(tmp_path)}" in graded.err
    assert old.exists()


def test_excel_gets_the_mark_that_it_needs_and_programs_do_not(tmp_path):
    write(tmp_path / "Zo\xeb.py", uci("return Agent.Action.CLIMB"))
    sheets = ("--csv", "a.csv", "--summary", "b.csv")
    for flags, start in ((["--excel"], b"\xef\xbb\xbfagent,"), ([], b"agent,")):
        wumpus("eval", "Zo\xeb.py", "--games", 1, *sheets, *flags, cwd=tmp_path)
        for name in ("a.csv", "b.csv"):
            assert (tmp_path / name).read_bytes().startswith(start)
            assert "Zo\xeb.py".encode() in (tmp_path / name).read_bytes()


def test_a_cave_game_has_a_report_too(tmp_path):
    grade(tmp_path, "random", "--pack", "yob", "--games", 1, "--report", "page.html")
    assert "game 1" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], "name an agent"),
        (["nobody"], "nobody cannot be loaded"),
        (["--class", "nowhere"], "nowhere: cannot read this folder"),
        (["--class", "empty"], "this folder is empty"),
        (["MyAI.py", "--worlds", "empty"], "there are no files"),
        (["random", "--worlds", "file"], "no file here is a usable world"),
        (["MyAI.py", "--timeout", "nan"], "--timeout"),
        (["MyAI.py", "--pack", "textbok"], "Did you mean 'textbook'"),
        (["MyAI.py", "--csv", "empty"], "it is a folder"),
        (["MyAI.py", "--summary", "file/grades.csv"], "cannot write it"),
        (["MyAI.py", "--feedback", "file"], "it is a file"),
        (["MyAI.py", "--gradescope", "MyAI.py"], "an input of the command"),
        (["MyAI.py", "random", "--gradescope", "a.json"], "Name one agent"),
        (["MyAI.py", "--thresholds", "file"], "not valid TOML"),
        (["MyAI.py", "--gradebook", "marks.csv"], "Add --class"),
        (["--class", "file"], "no zip archive"),
        (["MyAI.py", "--logs", "file"], "it is a file"),
        (["MyAI.py", "--csv", "a.csv", "--summary", "./a.csv"], "the same path"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(tmp_path, args, message):
    write(tmp_path / "MyAI.py", uci("pass", "open('imported', 'w')"))
    write(tmp_path / "file", "words")
    (tmp_path / "empty").mkdir()

    assert message in wumpus("eval", *args, cwd=tmp_path, status=2).stderr
    assert {path.name for path in tmp_path.iterdir()} == {"MyAI.py", "file", "empty"}
