"""A class's marks, in the file that Canvas's gradebook or a Moodle assignment imports."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wumpus.core import WumpusError
from wumpus.grading.agents.agent_spec import Label, Site
from wumpus.grading.reports.moodle import MoodleWorksheet
from wumpus.grading.reports.sheets import as_text, sheet_of
from wumpus.grading.reports.thresholds import Threshold, points_earned, points_text
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import Result

_CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_MOODLE_COLUMNS = ("Identifier", "Full name", "Grade", "Last modified (grade)")
_MOODLES_USUAL_MAXIMUM = 100
_MOST_NAMED = 10


def site_of(labels: Sequence[Label]) -> Site:
    """Return the site that made a class's download. Raises `WumpusError` if that is not clear."""
    sites = {label.site for label in labels}
    if len(sites) != 1:
        raise WumpusError(
            "--gradebook needs the ids in one download from Canvas or Moodle, and this has none "
            "that can be imported. That is so of Canvas's anonymous grading and quizzes. "
            "Use --summary instead."
        )
    return sites.pop()


class Gradebook:
    """Has each student's points by the ``thresholds``, or without any their mean.

    A student who was not graded has no row, since an empty mark would erase one given by hand.
    """

    def __init__(
        self,
        grades: Grades,
        thresholds: Sequence[Threshold],
        site: Site,
        worksheet: MoodleWorksheet | None,
    ) -> None:
        self._worksheet = worksheet
        self._thresholds = thresholds
        self._site = site
        earned = {
            each.result: points_earned(thresholds, each) if thresholds else each.score.mean
            for each in grades.standings
        }
        students = [each for each in grades.results if each.label.student]
        self._students = [each for each in students if not each.label.is_alternative]
        self._marks = {
            each: earned[each] for each in self._students if each in earned and each.label.site
        }
        self._rows = _rows_in(worksheet, list(self._marks)) if worksheet else {}
        if worksheet:
            self._marks = {each: self._marks[each] for each in self._rows}
        self._given_up = [each.result for each in grades.standings if each.endings["not_played"]]
        self._alternatives = {each: earned[each] for each in earned if each.label.is_alternative}

    def sheet(self, assignment: str) -> str:
        """Return the file. Canvas looks for an ``assignment`` of that name, and else asks."""
        if self._worksheet:
            return self._worksheet.filled_in(
                {row: max(0, self._marks[each]) for each in self._rows for row in self._rows[each]}
            )
        if self._site == "moodle":
            return sheet_of(_MOODLE_COLUMNS, self._moodle_rows())
        return sheet_of((*_CANVAS_COLUMNS, as_text(assignment)), self._canvas_rows())

    def _canvas_rows(self) -> Iterator[Sequence[str]]:
        if self._thresholds:
            possible = sum(each.points for each in self._thresholds)
            yield ("Points Possible", "", "", "", "", points_text(possible))
        for result, mark in self._marks.items():
            label = result.label
            yield (as_text(label.student), label.student_id, "", "", "", points_text(mark))

    def _moodle_rows(self) -> Iterator[Sequence[str]]:
        # With no date, Moodle keeps a mark that is there already, unless it is told otherwise.
        for result, mark in self._marks.items():
            identifier = f"Participant {result.label.student_id}"
            yield (identifier, as_text(result.label.student), points_text(max(0, mark)), "-")

    def warnings(self) -> Iterator[str]:
        """Yield what the teacher must see to before importing it."""
        if left_out := [each for each in self._students if each not in self._marks]:
            yield f"the gradebook has no row for {_names(left_out)}. Mark them by hand."
        if self._worksheet:
            has_mark = self._worksheet.has_mark
            if marked := [each for each, rows in self._rows.items() if any(map(has_mark, rows))]:
                yield f"the gradebook replaces the marks that Moodle has for {_names(marked)}."
        if self._site == "moodle":
            yield from self._warnings_of_moodles_range()
        if given_up := [each for each in self._given_up if each in self._marks]:
            yield f"the marks of {_names(given_up)} count games that were not played as lost."
        outdone = [
            result
            for result, mark in self._marks.items()
            if any(
                other.name.startswith(f"{result.name} (") and other_mark > mark
                for other, other_mark in self._alternatives.items()
            )
        ]
        if outdone:
            yield f"another agent of {_names(outdone)} did better than the one in the gradebook."

    def _warnings_of_moodles_range(self) -> Iterator[str]:
        if low := [result for result, mark in self._marks.items() if mark < 0]:
            yield f"Moodle takes no mark below 0, so the gradebook gives 0 to {_names(low)}."
        maximum = self._worksheet.maximum if self._worksheet else _MOODLES_USUAL_MAXIMUM
        if (best := max(self._marks.values(), default=0)) > maximum:
            advice = "Raise that, or set the points with --thresholds."
            cause = "Moodle skips a mark above the assignment's maximum"
            yield f"{cause}, and these go up to {points_text(best)}. {advice}"


def _rows_in(worksheet: MoodleWorksheet, results: list[Result]) -> dict[Result, list[int]]:
    """Find each one's rows. One is left out who has none, or shares one with another."""
    found = {each: worksheet.rows_of(each.label) for each in results}
    claims = Counter(row for rows in found.values() for row in rows)
    return {each: rows for each, rows in found.items() if {claims[row] for row in rows} == {1}}


def _names(results: list[Result]) -> str:
    names = ", ".join(each.name for each in results[:_MOST_NAMED])
    others = len(results) - _MOST_NAMED
    return f"{names} and {others:,} more" if others > 0 else names
