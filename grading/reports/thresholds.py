"""The thresholds by which a teacher turns games into points."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec

from wumpus.core import Fault, InputError, read_text
from wumpus.grading.tournament.results import FAILURES, Standing

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Score = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]


class Threshold(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """``points`` are earned by at least that ``mean`` and share of ``wins``, and by at most that
    share of ``deaths`` and of ``failures``."""

    name: str
    points: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
    mean: _Score | None = None
    wins: _Share | None = None
    deaths: _Share | None = None
    failures: _Share | None = None

    def earned_by(self, standing: Standing) -> float:
        """Return its points if all of its conditions are met, and else 0."""
        return self.points if all(met for met, _ in self.checks(standing)) else 0.0

    def checks(self, standing: Standing) -> Iterator[tuple[bool, str]]:
        """Yield whether each of its conditions is met, and the figures in words."""
        if self.mean is not None:
            mean = round(standing.score.mean, 9)  # A sum of thirds may fall short by a hair.
            yield mean >= self.mean, f"Mean score: {mean:z.2f}. Needed: {self.mean:g} or more."
        if self.wins is not None:
            share = standing.share(["wins"])
            yield share >= self.wins, f"Games won: {share:.1%}. Needed: {self.wins:.1%} or more."
        for what, endings, most in (
            ("Deaths", ["deaths"], self.deaths),
            ("Crashes, timeouts and endless games", FAILURES, self.failures),
        ):
            if most is not None:
                share = standing.share(endings)
                yield share <= most, f"{what}: {share:.1%} of games. Allowed: {most:.1%}."


def points_earned(thresholds: Sequence[Threshold], standing: Standing) -> float:
    """Add up what an agent earns."""
    return sum(threshold.earned_by(standing) for threshold in thresholds)


def points_text(points: float) -> str:
    """Write points as a gradebook reads them: to two places at most, and with no exponent."""
    return f"{points:z.2f}".rstrip("0").rstrip(".")


class _Thresholds(msgspec.Struct, forbid_unknown_fields=True):
    threshold: Annotated[list[Threshold], msgspec.Meta(min_length=1)]


def read_thresholds(path: Path) -> list[Threshold]:
    """Read a TOML file of ``[[threshold]]`` tables. Raises `InputError`."""
    text = read_text(path)
    try:
        return msgspec.convert(tomllib.loads(text), _Thresholds).threshold
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        fault = Fault(f"this is not valid TOML: {error}.", str(path), line and int(line[1]))
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at ")
        advice = (
            "A [[threshold]] has a name and points, and may have mean, wins, deaths and failures"
        )
        message = f"{cause}. {advice}; the last three are shares from 0 to 1."
        fault = Fault(message, str(path), _line_of(text, where, cause))
    raise InputError(fault)


def _line_of(text: str, where: str, cause: str) -> int | None:
    """Find the table or key that a message such as ``$.threshold[1].mean`` points at."""
    tables = [found.start() for found in re.finditer(r"(?m)^[ \t]*\[\[", text)]
    number = re.search(r"\[(\d+)\](?:\.(\w+))?", where)
    if number is None or int(number[1]) >= len(tables):
        return None
    start = tables[int(number[1])]
    unknown = re.search(r"unknown field `(.*)`", cause)
    key = number[2] or (unknown[1] if unknown else "")
    found = re.compile(rf"(?m)^[ \t]*{re.escape(key)}[ \t]*=").search(text, start) if key else None
    return text.count("\n", 0, found.start() if found else start) + 1
