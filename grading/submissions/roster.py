"""Sort a class's download into students: from Canvas or Moodle, or with one entry for each."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import attrs

from wumpus.core import Fault, InputError
from wumpus.core.support.archives import unpack_entries
from wumpus.grading.agents.entrants import Entrant, Label
from wumpus.grading.agents.folders import files_below, listing, natural
from wumpus.grading.submissions.choice import Chooser, candidates, language_of
from wumpus.grading.submissions.work import MEGABYTES_EACH, Work

_MOODLE = re.compile(r"(?s)(?P<student>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?s)(?P<student>.+?)_(?P<late>(?:LATE|late)_)?(?P<id>[0-9]{1,20})_"
    r"(?:(?P<upload>[0-9]{1,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
# Canvas adds -1 to the name of a second upload, and a browser (1) to that of a second download.
_COPY_NUMBER = re.compile(r"(?<=.)(?:-[0-9]+| ?\([0-9]+\))+(?=\.\w+$)")
_TEAM = re.compile(r"s_(.+)\.zip")
_DEEPEST_GLANCE = 4


@attrs.frozen
class _Entry:
    """A file or folder of the download. ``file`` is what its student called it."""

    path: Path
    student: str
    student_id: str = ""
    file: str = ""
    late: bool = False
    upload: int = 0
    refusal: str = ""


def class_of(download: Path, chooser: Chooser) -> list[Entrant]:
    """Return an agent for each student in a folder or a zip. Raises `InputError`."""
    students: dict[tuple[str, str], list[_Entry]] = {}
    for entry in _entries(download, chooser):
        key = (entry.student, entry.student_id) if entry.student_id else (entry.path.name, "")
        students.setdefault(key, []).append(entry)
    if not students:
        kind = "folder" if download.is_dir() else "archive"
        message = f"this {kind} is empty. Put a file or a folder in it for each student."
        raise InputError(Fault(message, str(download)))
    namesakes = Counter(name for name, _ in students)
    return [
        _student(f"{name}_{number}" if number and namesakes[name] > 1 else name, entries, chooser)
        for (name, number), entries in students.items()
    ]


def looks_like_a_class(folder: Path) -> bool:
    """Say whether a folder holds several students' work, and is no agent itself."""
    try:
        if any(_entry(path).student_id for path in listing(folder)):
            return True
        files = {
            PurePosixPath(path.relative_to(folder).as_posix()): path
            for path in files_below(folder, _DEEPEST_GLANCE)
        }
    except (InputError, OSError):
        return False
    named = [each for each in candidates(files) if each.draft.naming is not None]
    if any(str(each.shown.parent) in (".", "src") for each in named):
        return False
    # One student's repository has a folder for each language.
    tops = {(each.language, each.shown.parts[0]) for each in named}
    return len(tops) > len({language for language, _ in tops})


def _entries(download: Path, chooser: Chooser) -> list[_Entry]:
    folder, refused = download, {}
    if is_zip := download.is_file():
        folder = chooser.scratch.place()
        folder.mkdir()
        unfit = unpack_entries(download, folder, MEGABYTES_EACH)
        refused = {folder / path: why for path, why in unfit.items()}
    paths = _children(folder, refused)
    if len(paths) == 1 and not _entry(only := paths[0]).student_id and only not in refused:
        inner = _children(only, refused) if only.is_dir() else []
        # Zipping a folder puts the class one level down. Unzipping a download may do so too.
        if any(_entry(each).student_id for each in inner) or (is_zip and looks_like_a_class(only)):
            paths = inner
    whys = {above: why for path, why in refused.items() for above in (path, path.parent)}
    return [attrs.evolve(_entry(path), refusal=whys.get(path, "")) for path in paths]


def _children(folder: Path, refused: Iterable[Path]) -> list[Path]:
    """List a folder, with what would be in it had it not been refused."""
    below = (path.relative_to(folder).parts for path in refused if path.is_relative_to(folder))
    paths = {*listing(folder), *(folder / parts[0] for parts in below if parts)}
    return sorted(paths, key=lambda path: natural(path.name))


def _entry(path: Path) -> _Entry:
    if found := _MOODLE.fullmatch(path.name):
        return _Entry(path, found["student"], found["id"], found["file"])
    if found := _CANVAS.fullmatch(path.name):
        file, upload = found["file"] or found["typed"], int(found["upload"] or 0)
        return _Entry(path, found["student"], found["id"], file, bool(found["late"]), upload)
    team = _TEAM.fullmatch(path.name)
    is_file = language_of(path) or path.suffix.lower() == ".zip"
    return _Entry(path, team[1] if team else path.stem if is_file else path.name)


def _student(name: str, entries: list[_Entry], chooser: Chooser) -> Entrant:
    first, work = entries[0], Work(chooser.scratch)
    label = Label(first.student, first.student_id)
    if any(entry.late for entry in entries):
        label = label.noting("Late.")
    for entry in entries:
        if entry.refusal:
            work.refuse(entry.file, entry.refusal)
    entries = [entry for entry in entries if not entry.refusal]
    if first.student_id:
        label = label.noting(*_gather(entries, work))
    elif entries and (os.path.isdir(first.path) or first.path.suffix.lower() == ".zip"):  # noqa: PTH112
        work.add(first.path)
    elif entries and language_of(first.path) in ("python", None):
        return chooser.of_file(name, first.path, "loose", label)
    elif entries:
        work.gather(first.path, first.path.name)
    return chooser.of_work(name, work, label)


def _gather(entries: list[_Entry], work: Work) -> list[str]:
    """Give a student's files their first names again. Return notes on those that were replaced."""
    latest: dict[str, _Entry] = {}
    notes = []
    for entry in sorted(entries, key=lambda entry: entry.upload):
        name = _COPY_NUMBER.sub("", entry.file) if entry.upload else entry.file
        if not entry.file:
            work.add(entry.path)
        elif not (language_of(entry.path) or entry.path.suffix.lower() == ".zip"):
            # The number of a data file, such as map-2.txt, may well be its own.
            for each in dict.fromkeys([name, entry.file]):
                work.gather(entry.path, each)
        else:
            if name in latest:
                notes.append(f"{entry.file} replaces the earlier {latest[name].file}.")
            latest[name] = entry
    for name, entry in latest.items():
        work.gather(entry.path, name)
    return notes
