"""Whose a Moodle download's folders are, by the assignment's own grading worksheet.

Moodle names a group's folder just as it names a student's, but with the group's number, which
may be some participant's too. And it imports only its own headers, in the teacher's language.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from wumpus.core import Fault, InputError, read_text
from wumpus.grading.agents.agent_spec import Label
from wumpus.grading.reports.sheets import sheet_of
from wumpus.grading.reports.thresholds import points_text

_IDENTIFIER = re.compile(r"(\D+)(\d+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_NOT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/]""")
# Moodle ends the names of an assignment's downloads with its number. A browser adds (1).
_ASSIGNMENT_NUMBER = re.compile(r"-(\d+)(?: ?\(\d+\))?(?:\.zip|\.csv)?$")
_FIRST_AFTER_NAME = 2


class MoodleWorksheet:
    """A row for each participant. Raises `InputError` if the file is no such worksheet.

    The headers are translated, so columns are known by their place: the identifier is first, and
    the grade stands between the group and the maximum, with perhaps a marker before it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._header, *self._rows = _read_rows(path)
        self._grade = _grade_column(self._rows, path)
        maximum = self._rows[0][self._grade + 1]
        self._decimal_mark = "," if "," in maximum else "."
        self.maximum = float(maximum.replace(",", "."))
        self._groups: dict[str, dict[int, str]] = {}
        for at, row in enumerate(self._rows):
            for group in row[max(_FIRST_AFTER_NAME, self._grade - 2) : self._grade]:
                self._groups.setdefault(_as_file_name(group), {})[at] = group

    def rows_of(self, label: Label) -> list[int]:
        """Return the rows of a group's members, or the one of a student. There may be none."""
        if members := self._groups.get(_as_file_name(label.student)):
            # The groups A/B and AB get folders of one name, so that neither can be told.
            return list(members) if len(set(members.values())) == 1 else []
        return self._participant(label)

    def knows_any(self, labels: Iterable[Label]) -> bool:
        """Say whether it has a row for any of a download's folders."""
        return any(map(self.rows_of, labels))

    def has_mark(self, row: int) -> bool:
        """Say whether a participant had been marked when the worksheet was downloaded."""
        return bool(self._rows[row][self._grade])

    def filled_in(self, marks: Mapping[int, float]) -> str:
        """Return the worksheet with only the rows that have ``marks``."""
        rows = []
        for at, mark in sorted(marks.items()):
            row = list(self._rows[at])
            row[self._grade] = points_text(mark).replace(".", self._decimal_mark)
            rows.append(row)
        return sheet_of(self._header, rows)

    def _participant(self, label: Label) -> list[int]:
        for at, row in enumerate(self._rows):
            found = _IDENTIFIER.fullmatch(row[0])
            if found and found[2] == label.student_id:
                # In anonymous marking, a folder is named with the identifier's word.
                known = _words([found[1], *row[1 : self._grade]])
                return [at] if _words([label.student]) <= known else []
        return []


def worksheet_beside(
    download: Path, labels: Sequence[Label], gradebook: Path
) -> MoodleWorksheet | None:
    """Return the newest worksheet in a download's folder, if it is surely of that assignment.

    The ``gradebook`` of an earlier run looks like one, and is passed over.
    """
    wanted = _assignment_number(download.resolve())
    fitting = []
    for path in download.resolve().parent.glob("*.csv"):
        number = _assignment_number(path)
        if number and wanted in ("", number) and path != gradebook.resolve():
            with suppress(InputError):
                worksheet = MoodleWorksheet(path)
                if worksheet.knows_any(labels):
                    fitting.append(worksheet)
    if len({_assignment_number(each.path) for each in fitting}) != 1:
        return None
    return max(fitting, key=lambda each: each.path.stat().st_mtime)


def _assignment_number(path: Path) -> str:
    found = _ASSIGNMENT_NUMBER.search(path.name)
    return found[1] if found else ""


def _read_rows(path: Path) -> list[list[str]]:
    text = read_text(path)
    separator = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=separator) if any(row)]
    except csv.Error as error:
        raise _refusal(path, str(error)) from error
    if not rows[1:]:
        raise _refusal(path, "it lists nobody")
    if not all(_IDENTIFIER.fullmatch(row[0]) for row in rows[1:]):
        raise _refusal(path, "its rows do not all begin with an identifier, such as Participant 7")
    if any(len(row) != len(rows[0]) for row in rows):
        raise _refusal(path, "its rows differ in length")
    return rows


def _grade_column(rows: list[list[str]], path: Path) -> int:
    """Find the column before the maximum, which is one number for all."""
    columns = [set(cells) for cells in zip(*rows, strict=True)]
    for at in reversed(range(_FIRST_AFTER_NAME, len(columns) - 1)):
        grades = columns[at] - {""}
        maxima = columns[at + 1]
        if len(maxima) == 1 and all(map(_NUMBER.fullmatch, grades | maxima)):
            return at
    raise _refusal(path, "it has no maximum grade. The assignment must be graded in points")


def _refusal(path: Path, cause: str) -> InputError:
    advice = "In the Moodle assignment, choose Download grading worksheet, and name that file."
    return InputError(Fault(f"this worksheet cannot be used: {cause}. {advice}", str(path)))


def _as_file_name(name: str) -> str:
    """Change a name as Moodle does for a folder."""
    cleaned = _NOT_IN_FILE_NAMES.sub("", unicodedata.normalize("NFC", name))
    return " ".join(cleaned.replace("_", " ").split())


def _words(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in re.findall(r"\w+", _as_file_name(name).casefold())}
