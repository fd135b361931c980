"""A class is sorted into its students, who cannot touch each other, and is given marks."""

import csv

import pytest
from commands import wumpus
from submissions import EASY, endings, grade, uci, uci_java, write, write_all, zipped

from wumpus.cli.new import agent_starters
from wumpus.grading.agents.scratch import Scratch
from wumpus.grading.submissions.choice import Chooser
from wumpus.grading.submissions.identical import noting_identical
from wumpus.grading.submissions.roster import class_of
from wumpus.grading.tournament.worlds import world_files

LEAVER = uci("self.leaving = True\nreturn [Agent.Action.CLIMB][0]")
WINNER = uci(
    "return Agent.Action[next(plan)]",
    "plan = iter('FORWARD GRAB TURN_LEFT TURN_LEFT FORWARD CLIMB'.split())",
)
THRESHOLDS = """
    [[threshold]]
    name = "Finishes"
    points = 2.5
    failures = 0
    [[threshold]]
    name = "Wins"
    points = 7.5
    wins = 1
"""


def students_of(download):
    return class_of(download, Chooser(Scratch(write(download.parent / "scratch/x", "").parent)))


@pytest.mark.parametrize(
    "files",
    [
        {"hw/ann.py": LEAVER, "hw/bob.py": LEAVER},
        {"2027/hw/ann.py": LEAVER, "2027/hw/bob.py": WINNER, "README.txt": ""},
        {"hw/ann/solver.py": LEAVER, "hw/bob/solver.py": WINNER},
        {f"hw/{name}.zip": zipped({"MyAI.py": LEAVER}) for name in ("ann", "bob")},
        {"A/ann_1_901_MyAI.py": LEAVER, "B/bob_2_902_MyAI.py": LEAVER},
    ],
)
def test_however_a_class_is_wrapped_each_student_gets_a_row(tmp_path, files):
    students = students_of(write(tmp_path / "class.zip", zipped(files)))
    assert [each.label.student for each in students] == ["ann", "bob"]


@pytest.mark.parametrize(("other", "name"), [("hw/MyAI.py", "MyAI"), ("run.py", "run")])
def test_one_odd_file_does_not_make_a_class_one_student(tmp_path, other, name):
    files = {"hw/ann.py": LEAVER, "hw/bob.py": LEAVER, other: WINNER if name == "MyAI" else "x = 1"}
    students = students_of(write(tmp_path / "class.zip", zipped(files)))
    assert {each.label.student for each in students} == {"ann", "bob", name}


def test_a_folder_that_may_hold_several_students_is_named(tmp_path):
    files = {"monday/ann.py": LEAVER, "monday/bob.py": LEAVER, "cy/MyAI.py": WINNER}
    cy, monday = students_of(write_all(tmp_path / "class", files))
    assert "give it to --class" in monday.label.advice
    assert not cy.label.advice


def test_a_close_choice_has_true_reasons_and_a_row_for_each(tmp_path):
    longer = uci("self.smelt = stench\n" * 9 + "return [Agent.Action.CLIMB][0]")
    files = {
        "a/MyAI.py": WINNER,
        "a/Final.py": longer,
        "b/MyAI.py": uci("2"),
        "old/MyAI.py": uci("1"),
    }
    write_all(tmp_path / "class" / "one", files)

    chosen, *others = students_of(tmp_path / "class")

    assert "over a/Final.py: it has the name that the course asks for." in chosen.label.note
    assert "over b/MyAI.py: it has more code." in chosen.label.note
    assert [each.name for each in others] == ["one (a/Final.py)", "one (b/MyAI.py)"]


def test_the_latest_upload_counts_unless_it_is_named_as_a_copy(tmp_path):
    files = {
        "ann_1_901_work.zip": zipped({"MyAI.py": WINNER}),
        "ann_1_950_final.zip": zipped({"src/MyAI.py": LEAVER}),
        "bob_2_902_MyAI.py": WINNER,
        "bob_2_951_final.zip": zipped({"MyAI.py": LEAVER}),
        "cy_3_903_work.zip": zipped({"MyAI.py": WINNER}),
        "cy_3_952_MyAI.py": LEAVER,
        "di_4_904_MyAI.py": WINNER,
        "di_4_953_backup.zip": zipped({"MyAI.py": LEAVER}),
        "ed_5_905_MyAI.py": WINNER,
        "ed_5_954_java.zip": zipped(uci_java("return Action.GRAB;")),
        "fi_6_906_MyAI.py": WINNER,
        "fi_6_907_all.zip": zipped({"MyAI.py": LEAVER}),
        "fi_6_955_helper.py": "mended = True",
    }
    students = students_of(write_all(tmp_path / "class", files))
    assert [(each.name, each.label.file) for each in students] == [
        ("ann", "final.zip/src/MyAI.py"),
        ("ann (work.zip/MyAI.py)", "work.zip/MyAI.py"),
        ("bob", "final.zip/MyAI.py"),
        ("bob (MyAI.py)", "MyAI.py"),
        ("cy", "MyAI.py"),
        ("cy (work.zip/MyAI.py)", "work.zip/MyAI.py"),
        ("di", "MyAI.py"),
        ("di (backup.zip/MyAI.py)", "backup.zip/MyAI.py"),
        ("ed", "java.zip/MyAI.java"),
        ("ed (MyAI.py)", "MyAI.py"),
        ("fi", "MyAI.py"),
        ("fi (all.zip/MyAI.py)", "all.zip/MyAI.py"),
    ]


def test_what_an_agent_writes_reaches_no_other_and_no_later_run(tmp_path):
    remembers = uci(
        "assert not os.path.exists('memory.txt') and open('data.txt').read()\n"
        "open('memory.txt', 'w').close()\nreturn Agent.Action.CLIMB",
        "import os",
    )
    files = {"ann.py": remembers, "bob.py": remembers, "data.txt": "shared"}
    files |= {"cy/MyAI.py": remembers, "cy/data.txt": "own"}
    students = write_all(tmp_path / "class", files)
    before = set(students.rglob("*"))

    graded = grade(tmp_path, "--class", "class", "--games", 1)

    assert [graded.summary[name]["mean"] for name in ("ann.py", "bob.py", "cy")] == ["-1.00"] * 3
    assert set(students.rglob("*")) == before


def test_the_same_code_is_noted_but_stubs_and_handouts_are_not(tmp_path):
    stub, starter = uci("return Agent.Action.CLIMB"), agent_starters()["uci", "python"]
    untouched = (starter / "MyAI.py.tmpl").read_text(encoding="utf-8")
    thin = uci("return helper.act()", "import helper")
    disguised = '"""Mine."""\n' + WINNER.replace("return ", "# Mine.\n\n        return   ")
    files = {
        "ann/MyAI.py": WINNER, "bob/MyAI.py": disguised,
        "cy/MyAI.py": WINNER.replace("TURN_LEFT", "TURN_RIGHT"),
        "di/MyAI.py": stub, "ed/MyAI.py": stub, "fay/MyAI.py": untouched, "gus/MyAI.py": untouched,
        "hal/MyAI.py": thin, "hal/helper.py": "a = 1",
        "ida/MyAI.py": thin, "ida/helper.py": "a = 2",
    }  # fmt: skip
    students = noting_identical(students_of(write_all(tmp_path / "class", files)), [starter])

    noted = {each.name: each.label.advice for each in students if each.label.advice}
    assert list(noted) == ["ann", "bob"]
    assert "the same as that of bob" in noted["ann"]


def marks(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def test_thresholds_give_a_class_points_which_canvas_can_import(tmp_path):
    files = {
        "doejane_101_9001_MyAI.py": WINNER, "roerick_LATE_102_9002_MyAI.py": LEAVER,
        "poeed_103_9003_MyAI.py": "broken(", "team_1_104_9004_MyAI.py": WINNER,
    }  # fmt: skip
    write_all(tmp_path, {"class.zip": zipped(files), "points.toml": THRESHOLDS, "world": EASY})
    options = ("--thresholds", "points.toml", "--gradebook", "Project 1.csv", "--feedback", "pages")

    graded = grade(tmp_path, "--class", "class.zip", "--worlds", "world", *options)

    points = {name: row["points"] for name, row in graded.summary.items()}
    assert points == {"doejane": "10", "poeed": "", "roerick": "2.5", "team_1": "10"}
    assert marks(tmp_path / "Project 1.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Project 1"],
        ["Points Possible", "", "", "", "", "10"],
        ["doejane", "101", "", "", "", "10"],
        ["roerick", "102", "", "", "", "2.5"],
        ["team_1", "104", "", "", "", "10"],
    ]
    assert "no row for poeed" in graded.err
    assert "same as that of team_1" in graded.summary["doejane"]["note"]
    page = (tmp_path / "pages" / "doejane.html").read_text(encoding="utf-8")
    assert "Your points: 10 of 10" in page
    assert "team_1" not in page


def test_moodle_gets_the_means_and_none_that_it_would_skip(tmp_path):
    files = {"Participant_7_assignsubmission_file/MyAI.py": WINNER}
    files["Participant_8_assignsubmission_file/MyAI.py"] = LEAVER
    write_all(tmp_path, {"class.zip": zipped(files), "world": EASY})

    graded = grade(tmp_path, "--class", "class.zip", "--worlds", "world", "--gradebook", "m.csv")

    assert marks(tmp_path / "m.csv") == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ["Participant 7", "Participant", "994", "-"],
        ["Participant 8", "Participant", "0", "-"],
    ]
    assert "gives 0 to Participant_8" in graded.err
    assert "these go up to 994" in graded.err


def test_a_teachers_sheets_have_the_mark_that_excel_needs_for_names(tmp_path):
    write(tmp_path / "class" / "müllerjörg_1_9001_MyAI.py", LEAVER)
    grade(tmp_path, "--class", "class", "--games", 1, "--gradebook", "marks.csv")
    assert (tmp_path / "summary.csv").read_bytes().startswith(b"\xef\xbb\xbfagent,")
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfStudent,")
    assert (tmp_path / "games.csv").read_bytes().startswith(b"agent,")


def test_a_gradebook_never_replaces_the_sites_own_export(tmp_path):
    write(tmp_path / "class" / "doe_1_9001_MyAI.py", LEAVER)
    export = write(tmp_path / "marks.csv", "Student,ID,SIS User ID,SIS Login ID,Section,marks\n")
    before = export.read_bytes()
    done = wumpus("eval", "--class", "class", "--gradebook", "marks.csv", cwd=tmp_path, status=2)
    assert "--force" in done.stderr
    assert export.read_bytes() == before


@pytest.mark.parametrize("name", ["anon_12345_9001_MyAI.py", "ann.py"])
def test_a_gradebook_without_real_ids_is_refused_before_the_work(tmp_path, name):
    write(tmp_path / "class" / name, LEAVER)
    done = wumpus("eval", "--class", "class", "--gradebook", "marks.csv", cwd=tmp_path, status=2)
    assert "Use --summary" in done.stderr
    assert not done.stdout


def test_the_worlds_choose_the_pack_unless_the_agents_course_does(tmp_path):
    hcmus = "4\n-.-.S.W\n-.-.-.S\n-.-.-.-\nA.G.G.-\n"
    write_all(tmp_path, {"worlds/a.txt": hcmus, "worlds/more/a.txt": hcmus, "MyAI.py": LEAVER})

    alone = grade(tmp_path, "random", "--worlds", "worlds")
    with_a_course = grade(tmp_path, "random", "MyAI.py", "--worlds", "worlds")

    assert "Pack hcmus," in alone.out
    assert [row["world"] for row in alone.rows["random"]] == ["a.txt", "more/a.txt"]
    assert "Pack textbook-uci," in with_a_course.out


def test_a_file_of_many_maps_is_played_whole_among_many_files(tmp_path):
    one = "NEW 4\nW 3 1\nG 2 2\nEND\n"
    longer = f"# {'A comment. ' * 9}\n{one}"
    write_all(tmp_path, {f"{number}.txt": longer for number in range(120)} | {"z.txt": one * 2})
    assert world_files(tmp_path)[120:] == (f"{tmp_path / 'z.txt'}#1", f"{tmp_path / 'z.txt'}#2")


def test_one_map_of_many_is_played_by_the_name_that_the_results_give_it(tmp_path):
    write(tmp_path / "maps.txt", "NEW 4\nW 3 1\nG 2 2\nEND\n" * 2)
    graded = grade(tmp_path, "random", "--worlds", "maps.txt#2")
    assert [row["world"] for row in graded.rows["random"]] == ["maps.txt#2"]
    done = wumpus("eval", "random", "--worlds", "maps.txt#3", cwd=tmp_path, status=2)
    assert "maps.txt holds 2" in done.stderr


def test_the_worst_error_comes_first_and_a_loop_is_shown(tmp_path):
    body = """
        assert len(games) < 12
        self.turns = getattr(self, "turns", 0) + 1
        games.extend([1] if self.turns == 1000 else [])
        return Agent.Action.GRAB if self.turns % 3 else Agent.Action.TURN_LEFT
    """
    write(tmp_path / "MyAI.py", uci(body, "games = []"))

    graded = grade(tmp_path, "MyAI.py", "--games", 13, "--report", "report.html")

    assert endings(graded.rows["MyAI.py"])[0][2] == "step-limit"
    assert "MyAI.py:5: AssertionError" in graded.summary["MyAI.py"]["first_error"]
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "kept playing: grab 2 times, left." in report
