"""The manual's course works from outside the package, as ours do."""

import re

from commands import ROOT
from submissions import EASY, endings, grade, write_all

STUDENT = """
    plan = iter(["walk", "take", "dance", "left", "left", "walk", "leave"])
    def choose(percepts):
        action = next(plan)
        assert ("glitter" in percepts) == (action == "take")
        return action
"""


def test_a_teachers_own_course_grades_a_class(tmp_path):
    manual = (ROOT / "docs" / "courses.md").read_text(encoding="utf-8")
    info = "my_course-1.0.dist-info"
    plugin = {
        "my_course.py": re.findall(r"(?s)```python\n(.*?)```", manual)[0],
        f"{info}/METADATA": "Metadata-Version: 2.1\nName: my-course\nVersion: 1.0\n",
        f"{info}/entry_points.txt": "[wumpus]\nmy_course = my_course\n",
    }
    write_all(tmp_path / "installed", plugin)
    students = {
        "ann/explorer.py": STUDENT,
        "ann/notes.py": "x = 1",
        "bob/work/mine.py": "def choose(percepts):\n    return 1 / 0",
    }
    write_all(tmp_path / "class", students)
    write_all(tmp_path, {"world": EASY})

    installed = str(tmp_path / "installed")
    graded = grade(tmp_path, "--class", "class", "--worlds", "world", PYTHONPATH=installed)

    assert "Pack textbook-holder" in graded.out
    assert endings(graded.rows["ann"]) == [(993, "won", "", 7)]
    assert graded.summary["bob"]["first_error"].startswith("mine.py:2: ZeroDivisionError")
