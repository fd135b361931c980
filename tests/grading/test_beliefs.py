"""An agent's beliefs are held against the hint, and cannot change its score."""

import shutil

import pytest
from commands import EXAMPLES
from submissions import grade, uci, write, write_all

BOOK = EXAMPLES / "worlds" / "book.txt"
# The book's walk: to [2,1], back, and to [1,2]. It ends in the pit at [3,1].
WALK = "forward left left forward right forward right right forward left forward forward"


def believer(beliefs, plan="forward forward"):
    """Return an agent in our style, whose ``beliefs`` are its line 7."""
    return f"""
        import random, time
        class Mine:
            def begin(self, verbs): self.plan, self.turn = {plan!r}.split(), -1
            def act(self, frame):
                self.turn += 1; return self.plan[self.turn]
            def beliefs(self):
                {beliefs}
    """


STUDENTS = {
    "rash": believer('return {"pit": {(2, 1): 0, (1, 2): 0, (2, 2): 0, (3, 1): 1}}'),
    "nearly sure": believer('return {"pit": {(2, 1): 1e-12}, "gold": {(2, 1): 1}}'),
    "wrong": believer('return {"wumpus": {(1, 2): 1.0, (2, 1): 0, (2, 2): 0, (3, 1): 0}}'),
    "slow to see": believer(
        'return {"pit": {(1, 3): 0, (2, 2): 0, (3, 1): 0.5}} if self.turn == 6 else {}',
        WALK,
    ),
    "raises": believer("return 1 / 0"),
    "hangs": believer("time.sleep(60)"),
    "percent": believer('return {"pit": {(2, 1): 20}}'),
    "plural": believer('return {"Pits": {(2, 1): 1}, "wumpus": {(2, 1): 0}}'),
    "other kinds": believer('return {"hole": {(2, 1): 0}}'),
    "silent": believer("return {}").replace("def beliefs", "def other"),
}
HOLDER = {
    "PyAgent.py": "import Agent\nmine = Agent.Agent()\ndef PyAgent_Process(*_): return 5",
    "Agent.py": "class Agent:\n    def beliefs(self): return {'pit': {(2, 1): 0}}",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("beliefs")
    for name, source in STUDENTS.items():
        write(folder / "class" / name / "agent.py", source)
    course = uci("return [Agent.Action.CLIMB][0]") + "    def beliefs(self): return {'pit': {}}"
    write(folder / "class" / "uci" / "MyAI.py", course)
    write_all(folder / "class" / "holder", HOLDER)
    options = ("--beliefs", "--timeout", 1, "--feedback", "pages", "--report", "report.html")
    results = grade(folder, "--class", "class", "--worlds", BOOK, *options)
    results.page = lambda name: (folder / "pages" / f"{name}.html").read_text(encoding="utf-8")
    return results


# At the start, [1,2] and [2,1] are proved clear. In [2,1] there is a breeze, so [2,2] and [3,1]
# each hold a pit with a chance of 0.2 / (1 - 0.8 * 0.8) = 5/9.
@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("rash", ("2", "0", "0.2000")),
        ("nearly sure", ("0", "3", "0.0000")),
        ("wrong", ("2", "2", "0.4000")),
        ("slow to see", ("0", "1", "0.1667")),
        ("uci", ("0", "2", "")),
        ("holder", ("0", "1", "0.0000")),
    ],
)
def test_the_columns_count_as_the_book_reasons(graded, name, figures):
    row = graded.summary[name]
    assert list(row)[-3:] == ["unsound", "missed", "belief_error"]
    assert (row["unsound"], row["missed"], row["belief_error"]) == figures


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("raises", "agent.py:7: ZeroDivisionError"),
        ("hangs", "agent.py:7: it was still thinking"),
        ("percent", "gave the chance 20"),
        ("plural", "This game calls it"),
        ("other kinds", "spoke of no kind"),
        ("silent", "no Python method"),
    ],
)
def test_beliefs_that_cannot_be_judged_get_no_figures_and_cost_no_game(graded, name, why):
    row = graded.summary[name]
    assert (row["mean"], row["deaths"], row["first_error"]) == ("-1002.00", "1", "")
    assert (row["unsound"], row["missed"], row["belief_error"]) == ("", "", "")
    assert why in graded.page(name.replace(" ", "_"))
    assert any(line.startswith(f"{name}: ") and why in line for line in graded.out.splitlines())


def test_a_page_shows_the_first_mistakes_with_the_map_and_the_proof(graded):
    unsound = graded.page("rash").partition("The first unsound belief")[2]
    assert "In book.txt, after 1 action" in unsound
    assert "gave 0% for pit in [2,2], but that was not proved. The chance was 55.6%." in unsound
    assert "The first missed proof" not in unsound

    section = graded.page("slow_to_see").partition("beliefs</h2>")[2].partition("</section>")[0]
    assert "after 6 actions" in section
    assert "gave 50.0% for pit in [3,1], but it could be proved that one is there." in section
    assert "no breeze in [1,2]" in section
    assert "no stench" not in section
    assert 'data-place="3,1"' in section


def test_the_example_is_sound_and_asking_changes_no_game(tmp_path):
    shutil.copy(EXAMPLES / "agents" / "knowledge_base.py", tmp_path)
    dice = believer("return {'pit': {(2, 1): random.random()}}").replace(
        "self.plan[self.turn]", "random.choice(['forward', 'left', 'climb'])"
    )
    write(tmp_path / "dice.py", dice)
    call = ("knowledge_base.py", "dice.py", "--games", 25)

    asked = grade(tmp_path, *call, "--beliefs")

    assert asked.rows == grade(tmp_path, *call).rows
    example = asked.summary["knowledge_base.py"]
    assert (example["unsound"], example["deaths"], example["first_error"]) == ("0", "0", "")
    assert int(example["missed"]) > 0
    assert int(example["wins"]) > 0
