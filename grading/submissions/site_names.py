"""Read the names that Canvas and Moodle give to what students hand in."""

import math
import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator

import attrs

from wumpus.grading.agents.agent_spec import Site

_MOODLE = re.compile(
    r"(?s)(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+_?(?P<file>.*)"
)
_LATE = r"(?P<late>(?:LATE|late)_)?"
_UPLOAD = r"(?P<upload>[0-9]{1,20})_(?P<file>.+)"
_TYPED = r"(?P<typed>(?:text|link)\.html)"
_CANVAS_ANONYMOUS = re.compile(rf"(?s){_LATE}anon_(?P<id>[A-Za-z0-9]{{5}})_(?:{_UPLOAD}|{_TYPED})")
_CANVAS_QUIZ = re.compile(rf"(?s)(?P<student>[-\w]*?)(?P<id>[0-9]+)_question_[0-9]+_{_UPLOAD}")
_CANVAS_AFTER_NAME = re.compile(rf"(?s)_{_LATE}(?P<id>[0-9]{{1,20}})_(?:{_UPLOAD}|{_TYPED})")
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# Canvas adds -1 to -7 to the name of a further upload, and then a UUID. A browser adds (1).
_COPY_MARK = re.compile(rf"(?<=.)(?:-{_UUID}|-[0-9]+| ?\([0-9]+\))+(?=(?:\.[A-Za-z]\w*)*$)")
_LARGEST_TEAM_NUMBER = 99


@attrs.frozen
class SiteName:
    """Whose an entry is, and what they called the ``file``, if it is no folder of theirs.

    ``site`` is empty if no mark can be imported there. Moodle's ``student_id`` may be a group's.
    Canvas numbers each ``upload``, and a later one higher.
    """

    student: str
    student_id: str
    file: str
    site: Site
    late: bool = False
    upload: int = 0

    @property
    def owner(self) -> tuple[str, str]:
        return self.student, self.student_id

    @property
    def first_name(self) -> str:
        """The file's name without the mark of a further upload."""
        return _COPY_MARK.sub("", self.file) if self.upload else self.file


def is_site_name(name: str) -> bool:
    """Say whether a site may have given an entry its name."""
    return any(_readings(name))


def read_names(names: Iterable[str]) -> dict[str, SiteName]:
    """Read those of a download's names that a site gave."""
    readings = {name: found for name in names if (found := list(_readings(name)))}
    chooser = _ReadingChooser(list(readings.values()))
    return {name: chooser.choose(found) for name, found in readings.items()}


def _readings(name: str) -> Iterator[SiteName]:
    """Yield what a name may mean: one thing, or two if the student's name may end in a number."""
    if found := _MOODLE.fullmatch(name):
        yield SiteName(found["student"], found["id"] or "", found["file"], "moodle")
    elif found := _CANVAS_ANONYMOUS.fullmatch(name):
        yield _from_canvas(f"anon_{found['id']}", found, "")
    elif found := _CANVAS_QUIZ.fullmatch(name):
        yield _from_canvas(found["student"] or found["id"], found, "")
    else:
        splits = (_CANVAS_AFTER_NAME.fullmatch(name, at.start()) for at in re.finditer("_", name))
        if first := next(filter(None, splits), None):
            yield _from_canvas(name[: first.start()] or first["id"], first, "canvas")
            second = _CANVAS_AFTER_NAME.fullmatch(name, first.end("id"))
            if second and not first["late"]:
                yield _from_canvas(name[: second.start()], second, "canvas")


def _from_canvas(student: str, found: re.Match[str], site: Site) -> SiteName:
    parts = found.groupdict()
    file = parts["file"] or parts["typed"]
    upload = int(parts["upload"] or 0)
    return SiteName(student, parts["id"], file, site, bool(parts.get("late")), upload)


class _ReadingChooser:
    """Decides by the rest of the download what a name with three numbers in a row means.

    ``team_1_101_9001_MyAI.py`` is from team_1, whose id is 101. But ``doe_101_9001_2_notes.txt``
    is from doe, whose file begins with a number.
    """

    def __init__(self, all_readings: list[list[SiteName]]) -> None:
        certain = [readings[0] for readings in all_readings if len(readings) == 1]
        uploads = [each.upload for each in certain if each.upload]
        self._usual_upload = statistics.median(uploads) if uploads else 0
        self._certain_owners = {each.owner for each in certain}
        self._files: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._ids: dict[str, set[str]] = defaultdict(set)
        for first, *_ in all_readings:
            self._files[first.owner].append(first.upload)
            self._ids[first.student].add(first.student_id)

    def choose(self, readings: list[SiteName]) -> SiteName:
        if len(readings) == 1:
            return readings[0]
        plain, numbered = readings
        uploads = self._files[plain.owner]
        if plain.owner in self._certain_owners:
            return plain
        if not numbered.upload or uploads.count(plain.upload) > 1:  # No two files share a number.
            return numbered
        if len(uploads) > 1:
            return plain
        if self._usual_upload:
            return min(readings, key=self._distance_from_usual)
        is_team = len(self._ids[plain.student]) > 1 or int(plain.student_id) <= _LARGEST_TEAM_NUMBER
        return numbered if is_team else plain

    def _distance_from_usual(self, name: SiteName) -> float:
        return abs(math.log((name.upload + 1) / (self._usual_upload + 1)))
