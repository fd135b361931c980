"""A mark for Moodle goes to those who earned it, in groups too, and in any language."""

import io
import os

import pytest
from commands import wumpus_here
from submissions import EASY, grade, uci, write, write_all

from wumpus.cli.moodle import worksheet_for
from wumpus.core import InputError, WumpusError
from wumpus.grading.agents.agent_spec import Label
from wumpus.grading.reports.moodle import MoodleWorksheet, worksheet_beside

WINNER = uci(
    "return Agent.Action[next(plan)]",
    "plan = iter('FORWARD GRAB TURN_LEFT TURN_LEFT FORWARD CLIMB'.split())",
)
GERMAN_HEADER = (
    "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
)
GERMAN_GROUPS = f"""\ufeff{GERMAN_HEADER}\
Teilnehmer/in1,Ann Ek,Abgegeben,Füchse,,"10,00",-
Teilnehmer/in2,Bo Li,Abgegeben,Red_Pandas,,"10,00",-
Teilnehmer/in3,Cy Oz,Abgegeben,Red_Pandas,"1,00","10,00",Montag
"""
SINGLE = """\
Identifier,Full name,Department,Status,Grade,Maximum grade,Last modified (grade)
Participant 1,Li Wei,12,Submitted,5.00,100.00,-
Participant 2,Li Wei,12,Submitted,5.00,100.00,-
Participant 3,Seán O'Neil,12,Submitted,5.00,100.00,-
"""
ANONYMOUS = "ID;Status;Bewertung;Bestwertung;Zuletzt\r\nTeilnehmer/in4;Abgegeben;;100;-\r\n;;;;\r\n"


def test_a_groups_mark_goes_to_its_members_and_not_to_the_participant_of_its_number(tmp_path):
    files = {
        "class/Red Pandas_1_assignsubmission_file/MyAI.py": WINNER,
        "class/Strangers_2_assignsubmission_file/MyAI.py": WINNER,
        "Bewertungen-KI-Wumpus-40.csv": GERMAN_GROUPS.encode(),
        "points.toml": '[[threshold]]\nname = "Wins"\npoints = 7.5\nwins = 1',
        "world": EASY,
    }
    write_all(tmp_path, files)
    options = ("--thresholds", "points.toml", "--gradebook", "marks.csv")

    graded = grade(tmp_path, "--class", "class", "--worlds", "world", *options)

    assert (tmp_path / "marks.csv").read_text(encoding="utf-8") == (
        f"\ufeff{GERMAN_HEADER}"
        'Teilnehmer/in2,Bo Li,Abgegeben,Red_Pandas,"7,5","10,00",-\n'
        'Teilnehmer/in3,Cy Oz,Abgegeben,Red_Pandas,"7,5","10,00",Montag\n'
    )
    assert "no row for Strangers" in graded.err
    assert "replaces the marks that Moodle has for Red Pandas" in graded.err


@pytest.mark.parametrize(
    ("sheet", "name", "number", "rows"),
    [
        (SINGLE, "Li Wei", "2", [1]),
        (SINGLE, "Sea\u0301n ONeil", "3", [2]),
        (SINGLE, "Li Wei", "3", []),
        (ANONYMOUS, "Teilnehmerin", "4", [0]),
        (GERMAN_GROUPS, "Füchse", "3", [0]),
        (GERMAN_GROUPS, "Red Pandas-Bo Li", "2", [1]),  # As an older Moodle names it.
        (GERMAN_GROUPS.replace("Füchse", "Red Pandas"), "Red Pandas", "1", []),
    ],
)
def test_a_folder_is_matched_to_its_rows(tmp_path, sheet, name, number, rows):
    worksheet = MoodleWorksheet(write(tmp_path / "sheet.csv", sheet.encode()))
    assert worksheet.rows_of(Label(name, number)) == rows


def test_marks_that_are_all_alike_are_not_taken_for_the_maximum(tmp_path):
    worksheet = MoodleWorksheet(write(tmp_path / "sheet.csv", SINGLE.encode()))
    assert worksheet.filled_in({0: 7.5}).endswith("Li Wei,12,Submitted,7.5,100.00,-\n")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "First name,Last name,Grade\nAnn,Ek,5\n",
        "Identifier,Full name,Status,Grade,Scale\nParticipant 1,Ann Ek,Submitted,,Pass\n",
        SINGLE + "Participant 4,Di\n",
    ],
)
def test_another_file_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="Download grading worksheet"):
        MoodleWorksheet(write(tmp_path / "sheet.csv", text.encode()))


LIKE_PEOPLE = {
    "AI-Wumpus-40/Red Pandas_1_assignsubmission_file/MyAI.py": WINNER,
    "AI-Wumpus-40/Ada Lovelace_2_assignsubmission_file/MyAI.py": WINNER,
}
GRADE = ("eval", "--class", "AI-Wumpus-40", "--gradebook", "marks.csv", "--games", 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [((), "needs Moodle's worksheet"), (("--moodle", "sheet.csv"), "nobody in the download")],
)
def test_marks_that_could_go_astray_are_refused_before_the_work(tmp_path, options, message):
    of_another_assignment = {"Grades-AI-Essay-39.csv": GERMAN_GROUPS.encode()}
    write_all(tmp_path, LIKE_PEOPLE | of_another_assignment | {"sheet.csv": SINGLE.encode()})
    done = wumpus_here(*GRADE, *options, cwd=tmp_path, status=2)
    assert message in done.stderr
    assert not done.stdout


@pytest.mark.parametrize(
    ("download", "others", "found"),
    [
        ("AI-Wumpus-40 (1).zip", ["Grades-AI-Essay-39.csv"], True),
        ("renamed.zip", ["copy.csv", "marks-2.csv"], True),
        ("renamed.zip", ["Grades-AI-Essay-39.csv"], False),
    ],
)
def test_the_newest_worksheet_of_the_assignment_is_found(tmp_path, download, others, found):
    newest = "Grades-AI-Wumpus-40(1).csv"
    for time, name in enumerate(["Grades-AI-Wumpus-40.csv", newest, *others]):
        os.utime(write(tmp_path / name, GERMAN_GROUPS.encode()), (time, time))
    worksheet = worksheet_beside(
        tmp_path / download, [Label("Red Pandas", "1")], tmp_path / "marks-2.csv"
    )
    assert (worksheet and worksheet.path.name) == (newest if found else None)


def test_at_a_terminal_the_teacher_is_asked_in_place_of_the_worksheet(tmp_path, monkeypatch):
    labels = [Label("Ada Lovelace", "2")]
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n\nn\n"))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)

    assert worksheet_for(tmp_path / "class", None, labels, tmp_path / "marks.csv") is None
    with pytest.raises(WumpusError, match="needs Moodle's worksheet"):
        worksheet_for(tmp_path / "class", None, labels, tmp_path / "marks.csv")
