"""Settle whom a Moodle download's marks go to. Its folders may be students' or groups'."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from wumpus.core import Fault, InputError, WumpusError, printable
from wumpus.grading.agents.agent_spec import Label
from wumpus.grading.reports.moodle import MoodleWorksheet, worksheet_beside

_ANONYMOUS = "Participant"
_MOST_NAMED = 5


def worksheet_for(
    download: Path, named: Path | None, labels: Sequence[Label], gradebook: Path
) -> MoodleWorksheet | None:
    """Return the worksheet that is ``named``, or that lies beside the download.

    None is needed if the folders are known to be students'. Otherwise raises `WumpusError`.
    """
    if named:
        worksheet = MoodleWorksheet(named)
        if not worksheet.knows_any(labels):
            message = "nobody in the download is in this worksheet. Take both from one assignment."
            raise InputError(Fault(message, str(named)))
        return worksheet
    if found := worksheet_beside(download, labels, gradebook):
        click.echo(printable(f"The gradebook is made from {found.path.name}"), err=True)
        return found
    if all(label.student == _ANONYMOUS for label in labels) or _teacher_rules_out_groups(labels):
        return None
    raise WumpusError(
        "--gradebook needs Moodle's worksheet, or a group's mark could go to the student who has "
        "its number. In the assignment, choose Download grading worksheet. Save it beside "
        f"{download} under the name that it comes with, or name it with --moodle."
    )


def _teacher_rules_out_groups(labels: Sequence[Label]) -> bool:
    at_terminal = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
    # Only the default group has no number.
    if not at_terminal or not all(label.student_id for label in labels):
        return False
    names = ", ".join(label.student for label in labels[:_MOST_NAMED])
    if len(labels) > _MOST_NAMED:
        names += ", ..."
    question = f"Did each student hand in alone, and not in a group ({names})?"
    return click.confirm(printable(question), default=None, err=True)
