"""Each place that writes a user's file: killed at every step, on a full disk, and two at once.

`tests/cli/test_outputs.py` tries the outputs over a user's own files, and
`tests/cli/test_interruptions.py` a log that is being played into.
"""

import datetime as dt
import itertools
import os
import shutil
import signal
import sys
import traceback
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import msgspec
import pytest
from commands import BOOK_WORLD, ROOT, wumpus, wumpus_here
from submissions import uci, write_all, zipped

from wumpus.cli import install, site_folder
from wumpus.core import (
    Game,
    InputError,
    Log,
    LogWriter,
    OutputGuard,
    WumpusError,
    branch,
    describe_pack,
    load_pack,
    resume,
    user_folder,
    write_whole,
)
from wumpus.frontends.web.builder import building, bytecode, downloads
from wumpus.grading.agents.scratch import scratch_folder
from wumpus.grading.submissions.choice import Chooser
from wumpus.grading.submissions.roster import class_of
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.runs import backup, marks, recent
from wumpus.play.runs.record_files import RecordFile, read_entries
from wumpus.play.runs.records import RecordEntry

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs fork, and limits on a file's size"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]

DONE, REFUSED, CRASHED, KILLED = 0, 2, 3, 9
CHANGES = ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.setxattr")
ROOM = 16
LONG_AGENT = uci("return Agent.Action.CLIMB", "#" * 2000)
NOON = dt.datetime(2030, 1, 1, 12, tzinfo=dt.UTC)


class Write(NamedTuple):
    """``look`` gives ``old`` before ``act``, ``new`` after it, and nothing else at any time."""

    act: Callable[[], object]
    look: Callable[[], object]
    old: object
    new: object


def command(*args):
    """Run a command, and raise `InputError` if it refuses."""
    try:
        wumpus_here(*args)
    except AssertionError as error:
        raise InputError from error


def output():
    OutputGuard().write("grades.csv", "marks", "old\n" * 9)

    def act():
        guard = OutputGuard()
        guard.check("grades.csv", "marks")
        guard.write("grades.csv", "marks", "new\n" * 9)

    return Write(act, Path("grades.csv").read_text, "old\n" * 9, "new\n" * 9)


def output_without_attributes():
    mock.patch("os.setxattr", side_effect=OSError).start()
    return output()


def converted_pack():
    shutil.copy(BOOK_WORLD, "old.txt")
    shutil.copy(BOOK_WORLD, "new.txt")
    command("convert", "old.txt", "-o", "pack.toml")
    return Write(
        lambda: command("convert", "new.txt", "-o", "pack.toml"),
        lambda: describe_pack("./pack.toml").description,
        "Converted from old.txt.",
        "Converted from new.txt.",
    )


def _lair(folder, title):
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text(f'name = "lair"\nextends = "yob"\ntitle = "{title}"')
    (folder / "notes.txt").write_text(title)


def _lair_in_use():
    pack = describe_pack("lair")
    return pack.folder and (pack.title, (pack.folder / "notes.txt").read_text())


def _old_lair_exists():
    return any(file.read_text() == "old" for file in user_folder("packs").parent.rglob("notes.txt"))


def installed_pack():
    _lair(user_folder("packs") / "lair", "old")
    _lair(Path("download"), "new")
    sound = mock.Mock(faults=[], warnings=[])  # Playing its games at each step would be slow.
    mock.patch.object(install.Checker, "check", return_value=("pack", sound)).start()
    return Write(
        lambda: command("install", "download", "--force"),
        lambda: (_lair_in_use(), _old_lair_exists()),
        (("old", "old"), True),
        (("new", "new"), True),
    )


def installed_pack_without_a_swap():
    mock.patch.object(install, "swap", return_value=False).start()
    return installed_pack()


def uninstalled_pack():
    _lair(user_folder("packs") / "lair", "old")
    mock.patch.object(install, "list_packs", list).start()
    return Write(
        lambda: command("uninstall", "lair"),
        lambda: (_lair_in_use(), _old_lair_exists()),
        (("old", "old"), True),
        (None, True),
    )


def new_pack():
    return Write(
        lambda: command("new", "pack", "lair"),
        lambda: sorted(path.name for path in Path().glob("lair/*")),
        [],
        ["pack.schema.json", "pack.toml"],
    )


def new_pack_in_an_empty_folder():
    Path("lair").mkdir()

    def is_finished():
        return sorted(path.name for path in Path("lair").iterdir()) == [
            "pack.schema.json",
            "pack.toml",
        ]

    return Write(lambda: command("new", "pack", "lair"), is_finished, old=False, new=True)


def _use_own_temporary_folder():
    Path("tmp").mkdir()
    mock.patch("tempfile.tempdir", str(Path("tmp").resolve())).start()


def pack_installed_from_a_zip():
    _use_own_temporary_folder()
    write = installed_pack()
    shutil.make_archive("download", "zip", "download")
    return write._replace(act=lambda: command("install", "download.zip", "--force"))


def unpacked_class():
    """What an earlier or another run has in the temporary folder must not reach this one."""
    _use_own_temporary_folder()
    write_all(Path(), {"class.zip": zipped({"ann_1_901_MyAI.py": LONG_AGENT})})

    def act():
        with scratch_folder() as scratch:
            [student] = class_of(Path("class.zip"), Chooser(scratch))
            with student.unpacked() as copy:
                write_whole(Path("graded.py"), Path(copy.target).read_bytes())

    def what_was_graded():
        return Path("graded.py").read_text() if Path("graded.py").exists() else None

    return Write(act, what_was_graded, None, LONG_AGENT)


def cached_wheel():
    def download(_what, _command, folder):
        write_whole(folder / "a.whl", "wheel" * 9)

    mock.patch.object(downloads, "_run", download).start()

    def act():
        assert downloads.wheel("a==1").read_text() == "wheel" * 9

    return Write(
        act,
        lambda: [file.read_text() for file in user_folder("cache").glob("*/a-1/*.whl")],
        [],
        ["wheel" * 9],
    )


def cached_bytecode():
    def compile_all(_node, _pyodide, library, cache):
        cache.library.update(library)

    mock.patch.object(bytecode, "_compile_the_rest", compile_all).start()
    mock.patch("shutil.which", return_value="node").start()
    Path("python_stdlib.zip").write_bytes(zipped({}))
    bytecode.compiled({"a.py": b"old"}, Path())
    [cache] = user_folder("cache").iterdir()

    def cached():
        return msgspec.msgpack.decode(cache.read_bytes())["library"]["a.py"]

    def act():
        bytecode.compiled({"a.py": b"new"}, Path())
        if cached() == b"old":  # It says nothing when it fails.
            raise InputError

    return Write(act, cached, b"old", b"new")


def players_marks():
    game = (Path("a.log"), 1, 1)
    marks.save(*game, {3: "pit?"})
    more = {3: "pit?", 4: "the wumpus, surely"}
    return Write(lambda: marks.save(*game, more), lambda: marks.load(*game), {3: "pit?"}, more)


def settings():
    Preferences.path().parent.mkdir(parents=True)
    Preferences.path().write_text("# My own words.\nvolume = 20\n")

    def act():
        preferences, _ = Preferences.load()
        preferences.volume = 30
        preferences.save()

    return Write(act, lambda: Preferences.load()[0].volume, 20, 30)


def list_of_named_logs():
    for name in ("old.log", "new.log"):
        Path(name).touch()
    recent.remember(Path("old.log"))

    def act():
        recent.remember(Path("new.log"))
        if len(recent.logs()) == 1:  # It says nothing when it fails.
            raise InputError

    return Write(
        act, lambda: {log.name for log in recent.logs()}, {"old.log"}, {"old.log", "new.log"}
    )


def _games_recorded():
    return [entry.run for entry in read_entries(lambda _warning: None)]


def records():
    RecordFile().add([RecordEntry(NOON, "old", "yob", 1, "won")])
    return Write(
        lambda: RecordFile().add([RecordEntry(NOON, "new", "yob", 1, "won")]),
        lambda: set(_games_recorded()),
        {"old"},
        {"old", "new"},
    )


def damaged_records():
    RecordFile().add([RecordEntry(NOON, "old", "yob", 1, "won")])
    (file,) = user_folder("records").iterdir()
    file.write_bytes(file.read_bytes() + bytes(99))
    return Write(_games_recorded, _games_recorded, ["old"], ["old"])


def _version_and_length(path):
    log = Log(path)
    return log.header.wumpus_log, len(list(log.records()))


def resumed_log_of_version_1():
    path = Path(shutil.copy(ROOT / "tests/frozen/textbook.log", "a.log"))
    _, length = _version_and_length(path)
    return Write(
        lambda: resume(Log(path))[2].close(),
        lambda: _version_and_length(path),
        (1, length),
        (2, length),
    )


def branched_log():
    path = Path(shutil.copy(ROOT / "tests/frozen/textbook.log", "a.log"))
    whole = path.read_bytes()
    return Write(
        lambda: branch(Log(path), f"{os.getpid()}.log", 1, 1)[2].close(),
        lambda: path.read_bytes() == whole,
        old=True,
        new=True,
    )


def overwritten_log():
    """`--log` with `--force`, and each save under `--watch`."""
    path = Path(shutil.copy(ROOT / "tests/frozen/textbook.log", "a.log"))
    old = _version_and_length(path)
    pack = load_pack("yob")
    return Write(
        lambda: LogWriter.start(Game(pack, 1), path, force=True).close(),
        lambda: _version_and_length(path),
        old,
        (2, 1),
    )


def exported_games():
    RecordFile().add([RecordEntry(NOON, "old", "yob", 1, "won")])
    command("records", "--export", "games.zip")
    RecordFile().add([RecordEntry(NOON, "new", "yob", 1, "won")])

    def files_of_records():
        with zipfile.ZipFile("games.zip") as archive:
            return sum(name.startswith("records/") for name in archive.namelist())

    return Write(lambda: command("records", "--export", "games.zip"), files_of_records, 1, 2)


def imported_games():
    """The log here is the start of the one that comes in, and the records are new."""
    whole = (ROOT / "tests/frozen/textbook.log").read_bytes()
    start = b"".join(whole.splitlines(keepends=True)[:5])
    log = user_folder("logs") / "a.log"
    log.parent.mkdir(parents=True)
    log.write_bytes(whole)
    RecordFile().add([RecordEntry(NOON, "new", "yob", 1, "won")])
    Path("games.zip").write_bytes(backup.export_all())
    log.write_bytes(start)
    shutil.rmtree(user_folder("records"))

    def is_all_here():
        assert log.read_bytes() in (start, whole)
        return log.read_bytes() == whole and _games_recorded() == ["new"]

    return Write(
        lambda: command("records", "--import", "games.zip"), is_all_here, old=False, new=True
    )


def _build_site(code):
    files = {"index.html": f"{code}/main.js".encode(), f"{code}/main.js": code.encode() * 9}
    manifest = building.Manifest(2, {name: len(data) for name, data in files.items()})
    files[building.MANIFEST] = msgspec.json.encode(manifest)
    site_folder.check_folder(Path("site"), [], force=False)
    site_folder.write_site(Path("site"), files, force=False)


def _code_that_the_page_loads():
    page = Path("site/index.html")
    return Path("site", page.read_text()).read_text() if page.exists() else None


def first_site():
    return Write(lambda: _build_site("new"), _code_that_the_page_loads, None, "new" * 9)


def rebuilt_site():
    _build_site("old")
    return Write(lambda: _build_site("new"), _code_that_the_page_loads, "old" * 9, "new" * 9)


WRITES = [
    output, output_without_attributes, converted_pack, installed_pack,
    installed_pack_without_a_swap, uninstalled_pack, new_pack, players_marks, settings,
    list_of_named_logs, records, damaged_records, resumed_log_of_version_1, branched_log,
    overwritten_log, exported_games, imported_games, first_site, rebuilt_site,
    new_pack_in_an_empty_folder, pack_installed_from_a_zip, unpacked_class, cached_wheel,
    cached_bytecode,
]  # fmt: skip


@pytest.fixture(params=WRITES)
def fresh(request, tmp_path, monkeypatch):
    """Return a function that sets a write up in a new folder, with a new home."""
    numbers = itertools.count()

    def set_up():
        (desk := tmp_path / str(next(numbers))).mkdir()
        monkeypatch.chdir(desk)
        monkeypatch.setenv("WUMPUS_HOME", str(desk / "home"))
        return request.param()

    yield set_up
    mock.patch.stopall()


def started(act, prepare=lambda: None):
    """Act in a process of its own. Return its id."""
    if pid := os.fork():
        return pid
    status = CRASHED
    try:
        prepare()
        act()
        status = DONE
    except WumpusError:
        status = REFUSED
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def outcome(pid):
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return KILLED if status < 0 else status


def die_before_step(last):
    steps = itertools.count()

    def hook(event, args):
        writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in CHANGES) and next(steps) == last:
            os._exit(KILLED)

    sys.dont_write_bytecode = True
    sys.addaudithook(hook)


def fill_the_disk(*, die):
    import resource

    sys.dont_write_bytecode = True
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if die else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM, ROOM))


def assert_whole_and_can_be_finished(write):
    assert write.look() in (write.old, write.new)
    if write.look() == write.old:
        write.act()
    assert write.look() == write.new


def test_killed_before_each_step(fresh):
    for step in itertools.count():
        write = fresh()
        ended = outcome(started(write.act, lambda step=step: die_before_step(step)))
        assert_whole_and_can_be_finished(write)
        if ended != KILLED:
            break
    assert (ended, step > 0) == (DONE, True)


@pytest.mark.parametrize("die", [True, False], ids=["killed within a write", "the disk is full"])
def test_cut_short(fresh, die):
    write = fresh()
    ended = outcome(started(write.act, lambda: fill_the_disk(die=die)))
    assert ended != CRASHED
    if ended == DONE:
        assert write.look() == write.new
    if not die:
        assert not list(Path().rglob(".*.tmp")), "a draft was left"
    assert_whole_and_can_be_finished(write)


@pytest.mark.parametrize(
    ("download", "files"),
    [
        ("class.zip", {"class.zip": zipped({"ann_1_901_MyAI.py": LONG_AGENT})}),
        ("class", {"class/ann_1_901_MyAI.py": LONG_AGENT}),
        ("class", {"class/ann/a.zip": zipped({"MyAI.py": LONG_AGENT})}),
        ("class", {"class/ann/MyAI.py": LONG_AGENT}),
    ],
    ids=["the download", "a loose file", "a student's zip", "a worker's copy"],
)
def test_a_full_temporary_folder_stops_the_grading_and_is_blamed_on_nobody(
    tmp_path, download, files
):
    import resource

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    write_all(tmp_path, files)
    call = ("eval", "--class", download, "--games", 1, "--summary", "grades.csv")
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = wumpus(*call, cwd=tmp_path, env=settings, preexec_fn=leave_little_room, status=2)
    assert "the temporary folder is full" in done.stderr
    assert not (tmp_path / "grades.csv").exists()


def test_two_at_once(fresh):
    for _ in range(3):
        write = fresh()
        gate, opener = os.pipe()
        both = [started(write.act, lambda gate=gate: os.read(gate, 1)) for _ in range(2)]
        os.write(opener, b"go")
        ended = sorted(map(outcome, both))
        os.close(gate)
        os.close(opener)
        assert ended in ([DONE, DONE], [DONE, REFUSED])
        assert write.look() == write.new
