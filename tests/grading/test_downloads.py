"""A class's download becomes one agent for each student, and the right one."""

import io
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from submissions import grade, uci, uci_cpp, uci_java, write, write_all, zipped

from wumpus.core import InputError
from wumpus.grading.agents.scratch import Scratch
from wumpus.grading.submissions import roster, work
from wumpus.grading.submissions.choice import Chooser

STUB = uci('"""return a FORWARD"""\nreturn Agent.Action.CLIMB  # return GRAB')
WORKED = uci("if glitter: return Agent.Action.GRAB\nreturn Agent.Action.CLIMB")
HELPED = uci("return helper.WAY", "import helper")
HELPER = "from Agent import Agent\nWAY = Agent.Action.CLIMB"
MAC = {"__MACOSX/._MyAI.py": "\0", ".DS_Store": "\0"}
CANVAS = MAC | {
    "doejane_101_9001_MyAI.py": WORKED,
    "o_brienpat_LATE_102_9003_MyAI-1.py": HELPED,
    "o_brienpat_102_9002_MyAI.py": "an earlier upload",
    "o_brienpat_102_9004_helper-2.py": HELPER,
    "lichen_103_9005_s_team.zip": zipped(MAC | {"src/MyAI.py": WORKED, "bin/MyAI.pyc": "\0"}),
    "lichen_104_9006_outer.zip": zipped({"inner.zip": zipped({"MyAI.py": WORKED})}),
    "m\xfcllerzo\xeb_105_text.html": "<p>see my repository",
}
MOODLE = {
    "Jane Doe_101_assignsubmission_file_/MyAI.py": WORKED,
    "Jane Doe_101_assignsubmission_onlinetext_/onlinetext.html": "<p>hello",
    "Pat O'Brien_102_assignsubmission_file_MyAI.py": HELPED,
    "Pat O'Brien_102_assignsubmission_file_helper.py": HELPER,
    "Li Chen_103_assignsubmission_file/work.zip": zipped({"src/MyAI.py": WORKED}),
}


def read(download, scratch, *prefer):
    scratch.mkdir(exist_ok=True)
    students = roster.class_of(download, Chooser(Scratch(scratch), prefer))
    assert len({each.name for each in students}) == len(students)
    return {each.name: each for each in students}


def one(tmp_path, files, *prefer):
    """Return the agent of a student who handed in some files."""
    write_all(tmp_path / "class" / "ann", files)
    return read(tmp_path / "class", Path(tempfile.mkdtemp(dir=tmp_path)), *prefer)["ann"]


def below(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.fixture(params=["zip", "folder", "zip of the folder", "folder in a folder"])
def arrive(request, tmp_path):
    def arrived(files):
        wrapped = below("submissions", files) if " " in request.param else files
        if request.param.startswith("zip"):
            return write(tmp_path / "download.zip", zipped(wrapped))
        return write_all(tmp_path / "download", wrapped)

    return arrived


def test_a_canvas_download(tmp_path, arrive):
    students = read(arrive(CANVAS), tmp_path / "scratch")

    assert {
        name: (s.label.student, s.label.student_id, s.label.file) for name, s in students.items()
    } == {
        "doejane": ("doejane", "101", "MyAI.py"),
        "o_brienpat": ("o_brienpat", "102", "MyAI.py"),
        "lichen_103": ("lichen", "103", "s_team.zip/src/MyAI.py"),
        "lichen_104": ("lichen", "104", "outer.zip/inner.zip/MyAI.py"),
        "m\xfcllerzo\xeb": ("m\xfcllerzo\xeb", "105", ""),
    }
    pat = students["o_brienpat"]
    assert Path(pat.target).read_text() == HELPED
    assert Path(pat.target).with_name("helper.py").read_text() == HELPER
    assert pat.label.note == "Late. MyAI-1.py replaces the earlier MyAI.py."
    assert "only text.html" in students["m\xfcllerzo\xeb"].target


def test_a_moodle_download(tmp_path, arrive):
    students = read(arrive(MOODLE), tmp_path / "scratch")
    assert {name: (each.label.student_id, each.label.file) for name, each in students.items()} == {
        "Jane Doe": ("101", "MyAI.py"),
        "Pat O'Brien": ("102", "MyAI.py"),
        "Li Chen": ("103", "work.zip/src/MyAI.py"),
    }


@pytest.mark.parametrize("top", ["", "work/"])
def test_a_zip_of_folders_is_a_class_too(tmp_path, top):
    files = {f"{top}ann/MyAI.py": WORKED, f"{top}bob/src/MyAI.py": WORKED}
    files[f"{top}s_owls.zip"] = zipped({"src/MyAI.py": WORKED})
    students = read(write(tmp_path / "all.zip", zipped(files)), tmp_path / "scratch")
    assert [each.label.student for each in students.values()] == ["ann", "bob", "owls"]


def test_the_summary_names_each_student_and_the_file_that_was_graded(tmp_path):
    write(tmp_path / "download.zip", zipped(CANVAS | {"stubsam_106_9007_MyAI.py": STUB}))
    (tmp_path / "temporary").mkdir()

    graded = grade(
        tmp_path, "--class", "download.zip", "--games", 1, TMPDIR=str(tmp_path / "temporary")
    )

    assert list(graded.summary["doejane"])[-5:] == [
        "first_error",
        "student",
        "student_id",
        "file",
        "note",
    ]
    assert [row["mean"] for row in graded.summary.values()] == ["-1.00"] * 3 + [
        "",
        "-1.00",
        "-1.00",
    ]
    assert "only returns CLIMB" in graded.summary["stubsam"]["note"]
    assert "stubsam: MyAI.py only returns CLIMB, as the course's stub does." in graded.out
    assert not list((tmp_path / "temporary").iterdir())


def test_a_class_of_which_nobody_loads_still_has_its_summary(tmp_path):
    write(tmp_path / "class" / "ann" / "essay.pdf", "%PDF")
    graded = grade(tmp_path, "--class", "class", status=2)
    assert "only essay.pdf" in graded.summary["ann"]["first_error"]


SHELLS = {
    "python": ({"MyAI.py": STUB}, {"MyAI.py": WORKED}),
    "cpp": (uci_cpp("return CLIMB; // return GRAB;"), uci_cpp("return glitter ? GRAB : CLIMB;")),
    "java": (uci_java("return Action.CLIMB;"), uci_java("return bump ? null : Action.CLIMB;")),
}


def repository(*worked):
    files = {"Generator/world_generator.py": "", "plot.py": "", ".idea/MyAI.py": WORKED}
    files["python/src/Agent.py"] = "class Agent:\n    def getAction(self): pass"
    for language, (stub, filled) in SHELLS.items():
        files |= below(f"{language}/src", filled if language in worked else stub)
    return files


@pytest.mark.parametrize("language", SHELLS)
def test_of_a_whole_repository_the_shell_that_was_worked_on_is_graded(tmp_path, language):
    agent = one(tmp_path, repository(language))
    assert (agent.language, agent.label.file.split("/")[0]) == (language, language)
    assert "are the course's stubs" in agent.label.note


def test_an_untouched_repository_is_not_graded_in_silence(tmp_path):
    note = one(tmp_path, repository()).label.note
    assert note == "python/src/MyAI.py only returns CLIMB, as the course's stub does."


def test_of_several_that_were_worked_on_the_teacher_can_choose(tmp_path):
    files = repository("cpp", "java")
    chosen = one(tmp_path, files)
    advised = chosen.label.advice.split('"')[1]

    assert (
        "cpp/src/MyAI.cpp was chosen over java/src/MyAI.java: it has more code" in chosen.label.note
    )
    assert (
        one(tmp_path, files, advised).language == one(tmp_path, files, ".java").language == "java"
    )
    assert one(tmp_path, files, ".py").language == "cpp"


def test_holders_stock_agents_are_stubs(tmp_path):
    asks = "class Agent:\n    def Process(self, p):\n        a = KEYS[input()]\n        return a"
    files = {
        "Agent.py": asks,
        "PyAgent.py": "import Agent\ndef PyAgent_Process(*p): return it.Process(p)",
        "Agent.cc": "Action Agent::Process(Percept& p) { cin >> c; return keys[c]; }",
        "PyAgent.cc": "Action Agent::Process(Percept& p) { return call(p.Stench, p.Breeze); }",
    }
    assert "asks the keyboard" in one(tmp_path, files).label.note
    worked = "Action Agent::Process(Percept& p) { return p.Glitter ? GRAB : CLIMB; }"
    assert one(tmp_path, files | {"Agent.cc": worked}).label.file == "Agent.cc"
    worked = asks.replace("KEYS[input()]", "3 if p.glitter else 5")
    assert one(tmp_path, files | {"Agent.py": worked}).label.file == "PyAgent.py"


@pytest.mark.parametrize(
    ("files", "chosen", "note"),
    [
        ({"plot.py": "print()", "src/MyAI.py": WORKED}, "src/MyAI.py", ""),
        ({"MyAI.py": WORKED, "s_team.zip": zipped({"src/MyAI.py": WORKED})}, "MyAI.py", ""),
        ({"MyAI.py": STUB, "MyAI_final.py": WORKED}, "MyAI_final.py", "MyAI.py is the course's"),
        ({"old/MyAI.py": WORKED + "x = 1", "src/MyAI.py": WORKED}, "src/MyAI.py", "like a copy"),
        ({"MyAI.py": HELPED, "helper.py": WORKED}, "MyAI.py", ""),
        ({"MyAI.py": WORKED, "worlds.rar": ""}, "MyAI.py", "worlds.rar was not opened"),
        ({"MyAI.py": STUB, "final.rar": ""}, "", ""),
        ({"MyAI.py": STUB, "venv/pyvenv.cfg": "", "venv/MyAI.py": WORKED}, "MyAI.py", "CLIMB"),
    ],
)
def test_the_agent_is_found_among_other_files(tmp_path, files, chosen, note):
    label = one(tmp_path, files).label
    assert label.file == chosen
    assert note in label.note if note else not label.note


def test_a_bad_archive_is_refused_for_its_student_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(work, "MEGABYTES_EACH", 1)
    monkeypatch.setattr(roster, "MEGABYTES_EACH", 1)
    good, big = {"MyAI.py": WORKED}, b"\0" * (2 << 20)
    files = {
        "bomb_1_1_a.zip": zipped(good | {"zeros": big}),
        "escape_2_2_a.zip": zipped(good | {"../../escaped.py": ""}),
        "torn_3_3_a.zip": zipped(good)[:-30],
        "film_4_4_a.mp4": big,
        "../outside_5_5_MyAI.py": WORKED,
        "worlds_6_6_a.zip": zipped(good | {f"w/{n}": "" for n in range(200)}),
    }

    students = read(write(tmp_path / "all.zip", zipped(files)), tmp_path / "scratch")

    assert [name for name, each in students.items() if each.kind != "missing"] == ["worlds"]
    whys = {"bomb": "over the limit", "film": "over the limit", "torn": "damaged"}
    for name, why in (whys | dict.fromkeys(["escape", "outside"], "outside itself")).items():
        assert why in students[name].target
    assert {path.name for path in tmp_path.iterdir()} == {"all.zip", "scratch"}


WORDS = st.sampled_from([
    "..", ".", "", "C:", "con", "a b.", "src", "SRC", "MyAI.py", "myai.py", "MyAI.cpp", "MyAI.java",
    "Agent.py", "PyAgent.py", "a.ipynb", "a.zip", "__MACOSX", "\xe9\u202e\n", "x" * 300, "a\\b",
    "kim_7_8_MyAI-1.py", "kim_7_9_a.zip", "kim_7_9_..", "kim_7_9_.", "K_7_assignsubmission_file_",
])  # fmt: skip
NAMES = st.lists(WORDS, min_size=1, max_size=4).map("/".join).filter(bool)
TEXTS = st.sampled_from(
    [WORKED, STUB, HELPED, "import Agent, MyAI", '#include "../MyAI.cpp"', '"""']
)
CONTENTS = st.recursive(
    TEXTS | st.binary(max_size=30),
    lambda inner: st.dictionaries(NAMES, inner, max_size=4).map(zipped),
    max_leaves=6,
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(NAMES, CONTENTS, max_size=6))
def test_no_neighbour_spoils_a_students_work_or_writes_outside(files):
    with tempfile.TemporaryDirectory() as folder:
        deep = Path(folder, "a", "b", "c")
        download = write(deep / "all.zip", zipped(files | {"good_1_2_MyAI.py": WORKED}))

        students = read(download, deep / "scratch")

        assert Path(students["good"].target).read_text() == WORKED
        outside = {p for p in Path(folder).rglob("*") if p.is_file() and "scratch" not in p.parts}
        assert outside == {download}


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=5))
def test_a_damaged_download_is_read_or_refused(damage):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in CANVAS.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    damaged = bytearray(data.getvalue())
    for at, byte in damage:
        damaged[-1 - at % len(damaged)] = byte
    with tempfile.TemporaryDirectory() as folder:
        try:
            students = read(write(Path(folder, "all.zip"), bytes(damaged)), Path(folder, "scratch"))
        except InputError as error:
            assert "all.zip" in str(error)
        else:
            assert all(
                each.kind == "missing" or Path(each.target).is_file() for each in students.values()
            )
