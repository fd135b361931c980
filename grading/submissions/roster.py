"""Sort a class's download into students: from Canvas or Moodle, or with one entry for each."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

import attrs

from wumpus.core import Fault, InputError
from wumpus.core.support.archives import unpack_entries
from wumpus.grading.agents.agent_spec import AgentSpec, Label
from wumpus.grading.agents.folders import files_below, listing, natural
from wumpus.grading.agents.needed_files import neighbours_in
from wumpus.grading.submissions.choice import Candidate, Chooser, candidates, language_of
from wumpus.grading.submissions.site_names import SiteName, is_site_name, read_names
from wumpus.grading.submissions.work import MEGABYTES_EACH, StudentFiles

_TEAM = re.compile(r"s_(.+)\.zip")
_DEEPEST_GLANCE = 4
_MOST_WRAPPING_FOLDERS = 8


@attrs.frozen
class _Entry:
    """A file or folder of the download. A ``refusal`` says why it was not unpacked."""

    path: Path
    site_name: SiteName | None
    refusal: str = ""

    @property
    def student(self) -> str:
        if self.site_name:
            return self.site_name.student
        if team := _TEAM.fullmatch(self.path.name):
            return team[1]
        return self.path.stem if language_of(self.path) or _is_zip(self.path) else self.path.name


def class_of(download: Path, chooser: Chooser) -> list[AgentSpec]:
    """Return the agents of each student in a folder or a zip. Raises `InputError`."""
    students: dict[tuple[str, str], list[_Entry]] = {}
    for entry in _entries(download, chooser):
        owner = entry.site_name.owner if entry.site_name else (entry.path.name, "")
        students.setdefault(owner, []).append(entry)
    if not students:
        kind = "folder" if download.is_dir() else "archive"
        message = f"this {kind} is empty. Put a file or a folder in it for each student."
        raise InputError(Fault(message, str(download)))
    namesakes = Counter(name for name, _ in students)
    specs = []
    for (name, number), entries in students.items():
        unique = f"{name}_{number}" if number and namesakes[name] > 1 else name
        specs += _student(unique, entries, chooser)
    return specs


def looks_like_a_class(folder: Path) -> bool:
    """Say whether a folder holds several students' work, and is no agent itself."""
    if _has_an_entry_for_each(folder):
        return True
    agents = _agents_in(folder, _DEEPEST_GLANCE)
    agents = [each for each in agents if each.source.naming is not None] or agents
    if any(str(each.shown.parent) in (".", "src") for each in agents):
        return False
    # One student's repository has a folder for each language.
    tops = {(each.language, each.shown.parts[0]) for each in agents}
    return len(tops) > len({language for language, _ in tops})


def _has_an_entry_for_each(folder: Path, *, is_download: bool = False) -> bool:
    """Say whether a folder's own files are several students': by a site's names, or agents.

    An agent with a course's name marks one student's folder, unless that is the whole download.
    """
    inside = neighbours_in(folder)
    if any(is_site_name(path.name) for path in inside):
        return True
    agents = _agents_in(folder, 1)
    agents = [each for each in agents if not each.source.stub] or agents
    unnamed = [each for each in agents if each.source.naming is None]
    if len(unnamed) < len(agents):
        return is_download and len(unnamed) > 1
    return len(agents) + sum(map(_is_zip, inside)) > 1


def _agents_in(folder: Path, deepest: int) -> list[Candidate]:
    try:
        files = list(files_below(folder, deepest))
    except InputError:
        return []
    return candidates({PurePosixPath(path.relative_to(folder).as_posix()): path for path in files})


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _entries(download: Path, chooser: Chooser) -> list[_Entry]:
    folder = download
    refused = {}
    if is_zip := download.is_file():
        folder = chooser.scratch.place()
        folder.mkdir()
        unfit = unpack_entries(download, folder, MEGABYTES_EACH)
        refused = {folder / path: why for path, why in unfit.items()}
    tops = _children(_class_folder(folder, refused, is_zip=is_zip), refused)
    beside_strays = _class_beside_stray_files([path for path in tops if path not in refused])
    paths = []
    for path in tops:
        is_wrapping = path == beside_strays or _is_a_section(path)
        paths += _children(path, refused) if is_wrapping else [path]
    names = read_names(path.name for path in paths)
    whys = {above: why for path, why in refused.items() for above in (path, path.parent)}
    return [_Entry(path, names.get(path.name), whys.get(path, "")) for path in paths]


def _class_folder(top: Path, refused: Collection[Path], *, is_zip: bool) -> Path:
    """Zipping a folder puts the class a level down, or several. Unzipping may do so too."""
    folder = top
    for _ in range(_MOST_WRAPPING_FOLDERS):
        inside = _children(folder, refused)
        of_students = [
            path
            for path in inside
            if path in refused or is_site_name(path.name) or _may_hold_an_agent(path)
        ]
        only = of_students[0] if len(of_students) == 1 else None
        if only is None or is_site_name(only.name) or only in refused or not only.is_dir():
            break
        folder = only
        has_site_names = any(is_site_name(path.name) for path in _children(folder, refused))
        if has_site_names or _has_an_entry_for_each(folder, is_download=is_zip):
            return folder
        if is_zip and looks_like_a_class(folder):
            return folder
    return top


def _class_beside_stray_files(tops: list[Path]) -> Path | None:
    """Return the one folder, if it has an entry for each student and no agent lies beside it."""
    folders = [path for path in tops if os.path.isdir(path)]  # noqa: PTH112
    if len(folders) != 1 or any(_is_zip(path) or is_site_name(path.name) for path in tops):
        return None
    if _agents_in(folders[0].parent, 1) or not _has_an_entry_for_each(folders[0]):
        return None
    return folders[0]


def _may_hold_an_agent(path: Path) -> bool:
    if not path.is_dir():
        return bool(language_of(path)) or _is_zip(path)
    try:
        return any(map(_may_hold_an_agent, files_below(path)))
    except InputError:
        return True


def _is_a_section(path: Path) -> bool:
    """Say whether an entry is itself a site's download, as each section of a course has one."""
    inside = [] if is_site_name(path.name) else neighbours_in(path)
    return bool(inside) and all(is_site_name(each.name) for each in inside)


def _children(folder: Path, refused: Iterable[Path]) -> list[Path]:
    """List a folder, with what would be in it had it not been refused."""
    below = (path.relative_to(folder).parts for path in refused if path.is_relative_to(folder))
    paths = {*listing(folder), *(folder / parts[0] for parts in below if parts)}
    return sorted(paths, key=lambda path: natural(path.name))


def _student(name: str, entries: list[_Entry], chooser: Chooser) -> list[AgentSpec]:
    first = entries[0]
    work = StudentFiles(chooser.scratch)
    label = Label(first.student)
    for entry in entries:
        if entry.refusal:
            work.refuse(entry.site_name.file if entry.site_name else "", entry.refusal)
    if first.site_name:
        label = Label(first.student, first.site_name.student_id, site=first.site_name.site)
        if any(entry.site_name and entry.site_name.late for entry in entries):
            label = label.noting("Late.")
        names = {
            each.path: each.site_name for each in entries if each.site_name and not each.refusal
        }
        label = label.noting(*_gather(names, work))
    elif first.refusal:
        pass
    elif os.path.isdir(first.path) or _is_zip(first.path):  # noqa: PTH112
        work.add(first.path)
        if _has_an_entry_for_each(first.path):
            label = label.advising("If it holds several students, give it to --class by itself.")
    elif language_of(first.path) in ("python", None):
        return [chooser.of_file(name, first.path, "loose", label)]
    else:
        work.gather(first.path, first.path.name)
    return chooser.of_work(name, work, label)


def _gather(names: dict[Path, SiteName], work: StudentFiles) -> list[str]:
    """Give a student's files their first names again. Return notes on those that were replaced."""
    latest: dict[str, Path] = {}
    notes = []
    for path, name in sorted(names.items(), key=lambda item: item[1].upload):
        if not name.file:
            work.add(path)
        elif not (language_of(path) or _is_zip(path)):
            # The number of a data file, such as map-2.txt, may well be its own.
            for each in dict.fromkeys([name.first_name, name.file]):
                work.gather(path, each)
        else:
            if earlier := latest.get(name.first_name):
                notes.append(f"{name.file} replaces the earlier {names[earlier].file}.")
            latest[name.first_name] = path
    for first_name, path in latest.items():
        work.gather(path, first_name)
        work.uploads[first_name] = names[path].upload
    return notes
