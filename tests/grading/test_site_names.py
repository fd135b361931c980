"""Every form of name that Canvas and Moodle make is read as its student and file."""

import pytest

from wumpus.grading.submissions.site_names import read_names

UUID = "0b9d6c1e-7f3a-4c52-9a10-5e8f2d4b6a77"


def read(*names):
    found = read_names(names).values()
    return [(each.student, each.student_id, each.first_name, each.site) for each in found]


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        (f"doejane_101_9001_MyAI-{UUID}.py", ("doejane", "101", "MyAI.py", "canvas")),
        ("doejane_LATE_101_9001_work-7.tar.gz", ("doejane", "101", "work.tar.gz", "canvas")),
        ("doe_jane_101_9001_MyAI (1)-2.py", ("doe_jane", "101", "MyAI.py", "canvas")),
        ("doejane_LATE_101_9001_2_a.py", ("doejane", "101", "2_a.py", "canvas")),
        ("doejane_101_9001_20241234_a.py", ("doejane", "101", "20241234_a.py", "canvas")),
        ("_101_9001_MyAI.py", ("101", "101", "MyAI.py", "canvas")),
        ("team_1_101_9001_MyAI.py", ("team_1", "101", "MyAI.py", "canvas")),
        ("team_1_LATE_101_9001_MyAI.py", ("team_1", "101", "MyAI.py", "canvas")),
        ("team_301_101_link.html", ("team_301", "101", "link.html", "canvas")),
        ("anon_Xk3Pq_9001_MyAI.py", ("anon_Xk3Pq", "Xk3Pq", "MyAI.py", "")),
        ("LATE_anon_12345_9003_MyAI.py", ("anon_12345", "12345", "MyAI.py", "")),
        ("anon_b7GhT_text.html", ("anon_b7GhT", "b7GhT", "text.html", "")),
        ("doe_jane101_question_55_9001_MyAI.py", ("doe_jane", "101", "MyAI.py", "")),
        ("Jane Doe_7_assignsubmission_file_", ("Jane Doe", "7", "", "moodle")),
        ("Participant_7_assignsubmission_file_a-1.py", ("Participant", "7", "a-1.py", "moodle")),
        ("Group A_7_assignsubmission_file", ("Group A", "7", "", "moodle")),
        ("Default group_assignsubmission_file_a.py", ("Default group", "", "a.py", "moodle")),
    ],
)
def test_a_name(name, meaning):
    assert read(name) == [meaning]


@pytest.mark.parametrize(
    ("others", "student_id"),
    [
        (["cs_171_500_9002_helper.py"], "500"),
        (["cs_172_501_9002_MyAI.py"], "500"),
        (["doe_7_9005_MyAI.py"], "500"),
        (["doe_7_505_MyAI.py"], "171"),
        (["cs_171_501_helper.py"], "171"),
    ],
)
def test_three_numbers_in_a_row_are_decided_by_the_rest_of_the_download(others, student_id):
    assert read("cs_171_500_9001_MyAI.py", *others)[0][1] == student_id
