"""What ``wumpus eval`` prints and writes: checked before the work, and published after it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from wumpus.cli.common import warn
from wumpus.cli.moodle import worksheet_for
from wumpus.core import Fault, InputError, OutputGuard, WumpusError
from wumpus.grading.agents.agent_spec import AgentSpec, Site
from wumpus.grading.agents.folders import safe_name
from wumpus.grading.reports.gradebook import Gradebook, site_of
from wumpus.grading.reports.gradescope import results_file
from wumpus.grading.reports.moodle import MoodleWorksheet
from wumpus.grading.reports.replays import Logs, stale_logs, write_logs
from wumpus.grading.reports.sheets import games_sheet, summary_sheet
from wumpus.grading.reports.tables import one_line, results_text
from wumpus.grading.reports.thresholds import read_thresholds
from wumpus.grading.tournament.grades import Grades

_MOST_FILES_NAMED = 20
_MOST_PARTIAL_FILES_NAMED = 4
_FILE_OPTIONS = ("csv", "summary", "report", "gradescope", "gradebook")


class Publisher:
    """Raises `InputError` at once for what could not be written after hours of work."""

    def __init__(self, given: dict[str, Any], specs: Sequence[AgentSpec]) -> None:
        self._given = given
        self._thresholds = read_thresholds(given["thresholds"]) if given["thresholds"] else []
        self._pages = _pages(given["feedback"], specs) if given["feedback"] else {}
        self._site: Site = ""
        self._worksheet: MoodleWorksheet | None = None
        if given["gradebook"]:
            labels = [each.label for each in specs if each.label.site]
            self._site = site_of(labels)
            if self._site == "moodle":
                self._worksheet = worksheet_for(
                    given["students"], given["moodle"], labels, given["gradebook"]
                )
            elif given["moodle"]:
                raise click.UsageError("this download is from Canvas. Leave out --moodle.")
        self._logs: Logs = {}
        read = [*given["agents"], *given["mods"]]
        read += [given[option] for option in ("students", "worlds", "pack", "thresholds")]
        if self._worksheet:
            read.append(self._worksheet.path)
        read += [word for each in specs for word in each.command]
        self._guard = OutputGuard(read, force=given["force"])
        self._partial_files: list[Path] = []
        for option in _FILE_OPTIONS:
            self._guard.check(given[option], f"eval --{option}")
        self._guard.check_folder(given["logs"])
        if given["feedback"] != given["logs"]:
            self._guard.check_folder(given["feedback"])
        for page in self._pages.values():
            self._guard.check(page, "eval --feedback")

    def publish(self, grades: Grades) -> None:
        """Write each file that can be written, print the results, and raise for the others."""
        _warn_of_worlds(grades)
        faults = []
        try:
            for write in self._writers(grades):
                try:
                    write()
                except WumpusError as error:
                    faults.append(Fault(str(error)))
        finally:
            if grades.standings and not grades.complete:
                self._warn_of_partial_results()
            if text := "\n".join(results_text(grades, self._thresholds)):
                click.echo(text)
        if faults:
            raise InputError(*faults)

    def _writers(self, grades: Grades) -> Iterator[Callable[[], object]]:
        given = self._given
        if given["gradescope"]:
            yield lambda: self._write_gradescope(grades)
        # With no games there is still something to tell of students, but not of a mistyped name.
        of_students = given["students"] or any(each.label.file for each in grades.results)
        has_news = grades.standings or (of_students and grades.unloaded == grades.results)
        if given["summary"] and has_news:
            yield lambda: self._write_sheet(
                grades, "summary", summary_sheet(grades, self._thresholds)
            )
        if given["gradebook"] and grades.standings:
            yield lambda: self._write_gradebook(grades)
        if given["csv"] and grades.standings:
            yield lambda: self._write_sheet(grades, "csv", games_sheet(grades))
        if given["logs"] and grades.standings:
            yield lambda: self._write_logs(grades)
        if given["report"] and grades.standings:
            yield lambda: self._write_report(grades)
        if self._pages and has_news:
            yield lambda: self._write_feedback(grades)

    def _write(
        self, grades: Grades, option: str, content: str | bytes, path: Path | None = None
    ) -> None:
        """Write an option's file. That of a stopped run goes beside it, and is named partial."""
        path = path or self._given[option]
        if grades.complete:
            self._guard.write(path, f"eval --{option}", content)
        else:
            self._partial_files.append(self._guard.write_partial(path, f"eval --{option}", content))

    def _write_sheet(self, grades: Grades, option: str, text: str) -> None:
        """Excel misreads names without a byte-order mark, and some programs trip over one."""
        is_for_a_teacher = self._given["students"] and option != "csv"
        if self._given["excel"] or (is_for_a_teacher and not text.isascii()):
            text = f"\ufeff{text}"
        self._write(grades, option, text)

    def _warn_of_partial_results(self) -> None:
        warn("the run was stopped. These are the results so far.")
        if self._partial_files:
            named = ", ".join(map(str, self._partial_files[:_MOST_PARTIAL_FILES_NAMED]))
            if (others := len(self._partial_files) - _MOST_PARTIAL_FILES_NAMED) > 0:
                named += f" and {others:,} more"
            warn(f"partial results are in {named}. No finished file was replaced.")

    def _write_gradescope(self, grades: Grades) -> None:
        path = self._given["gradescope"]
        results = results_file(grades, self._thresholds)
        # Gradescope reads this one name, and the file itself tells of a run that was stopped.
        if self._given["force"] or not path.exists():
            self._guard.write(path, "eval --gradescope", results)
        else:
            self._write(grades, "gradescope", results)

    def _write_gradebook(self, grades: Grades) -> None:
        if not grades.complete:
            warn("no gradebook was written, since a stopped run gives no marks.")
            return
        gradebook = Gradebook(grades, self._thresholds, self._site, self._worksheet)
        self._write_sheet(grades, "gradebook", gradebook.sheet(self._given["gradebook"].stem))
        warn(*map(one_line, gradebook.warnings()))

    def _write_logs(self, grades: Grades) -> None:
        folder = self._given["logs"]
        self._logs = write_logs(grades, folder, self._guard)
        if grades.complete and (stale := stale_logs(self._logs.values())):
            warn(one_line(f"{folder} still holds logs of an earlier run, such as {stale[0]}"))

    def _write_report(self, grades: Grades) -> None:
        from wumpus.grading.reports.page import report_page

        self._write(grades, "report", report_page(grades, self._logs))

    def _write_feedback(self, grades: Grades) -> None:
        from wumpus.grading.reports.feedback import feedback_pages

        students = [grades.results[index] for index in self._pages]
        pages = feedback_pages(grades, students, self._thresholds)
        for path, page in zip(self._pages.values(), pages, strict=True):
            self._write(grades, "feedback", page, path)


def _pages(folder: Path, specs: Sequence[AgentSpec]) -> dict[int, Path]:
    """Name each student's page, by their place among the agents."""
    counted = {at: each for at, each in enumerate(specs) if not each.label.is_alternative}
    students = {at: each for at, each in counted.items() if each.kind != "registered"}
    taken: set[str] = set()
    return {
        at: folder / f"{safe_name(each.name, taken)}.html"
        for at, each in (students or counted).items()
    }


def _warn_of_worlds(grades: Grades) -> None:
    skipped, warned = grades.remarks.skipped, grades.remarks.warned
    warn(*(one_line(f"skipped {line}") for line in skipped[:_MOST_FILES_NAMED]))
    if len(skipped) > _MOST_FILES_NAMED:
        warn(f"in all, {len(skipped):,} files were skipped. `wumpus check` names each fault.")
    if warned:
        share = f"{len(warned):,} of {grades.worlds.count:,} world files"
        summed = f"{share} were played with a warning. The first is {warned[0]}"
        warn(one_line(summed if grades.worlds.count > 1 else warned[0]))
