"""The player's medals, laid out: a map of a pack's levels, and a calendar of daily puzzles."""

import calendar
import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from wumpus.core import Host, Presentation, WumpusError
from wumpus.play.runs import daily
from wumpus.play.runs.medals import MEDALS, Medal

_LADDER_SHOWN = 24
_LETTERS = {"unaided": "U", "proved": "P", "solved": "S", "lost": "x", "over": "x", "playing": "?"}
_KEY = "U unaided, P proved, S solved, x not won, ? under way. Small letters are practice."

WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")


class LevelTile(NamedTuple):
    """One level. The one that ``is_next`` follows the highest that has been won."""

    number: int
    title: str
    medal: Medal | None
    is_next: bool


class LevelMap(NamedTuple):
    """A pack's levels in order, or a ladder's deepest. ``noun`` is the word for one."""

    noun: str
    tiles: Sequence[LevelTile]
    summary: str

    def lines(self) -> list[str]:
        """Lay it out as text."""
        digits = max(len(str(tile.number)) for tile in self.tiles)
        width = max(len(tile.title) for tile in self.tiles)
        rows = []
        for tile in self.tiles:
            name = f"{self.noun.capitalize()} {tile.number:>{digits}}  {tile.title:<{width}}"
            earned = tile.medal or ("(next)" if tile.is_next else "-")
            rows.append(f"{name}  {earned}" if width else f"{name}{earned}")
        return [*rows, self.summary]


class Day(NamedTuple):
    """A date's puzzle. The ``result`` of its first try is a medal, a status, or nothing.

    ``practice`` is the best medal of any other try.
    """

    date: dt.date
    result: str
    practice: Medal | None

    @property
    def medal(self) -> str:
        """The medal to show: the first try's, or else that of practice."""
        return self.result if self.result in MEDALS else self.practice or ""

    @property
    def letter(self) -> str:
        if self.practice and self.result not in MEDALS:
            return _LETTERS[self.practice].lower()
        return _LETTERS.get(self.result, "")


class Calendar(NamedTuple):
    """The month of the date ``first``, from a ``record`` of the daily puzzle, as of ``today``."""

    record: Mapping[str, Any]
    first: dt.date
    today: dt.date

    @property
    def title(self) -> str:
        return f"{self.first:%B %Y}"

    @property
    def weeks(self) -> list[list[Day | None]]:
        """Each week from Monday, with None for the days of other months."""
        weeks = calendar.Calendar().monthdatescalendar(self.first.year, self.first.month)
        return [[self._day(date) for date in week] for week in weeks]

    def _day(self, date: dt.date) -> Day | None:
        if date.month != self.first.month:
            return None
        results, practised = self.record.get("days", {}), self.record.get("practised", {})
        return Day(date, results.get(date.isoformat(), ""), practised.get(date.isoformat()))

    @property
    def summary(self) -> str:
        """How this month's first tries went."""
        results = [day.result for week in self.weeks for day in week if day and day.result]
        medals = [result for result in results if result in MEDALS]
        if not results:
            return "No puzzle of this month was tried on its day."
        return f"{len(medals)} of {len(results)} won at the first try{_counts(medals)}."

    def earlier(self) -> "Calendar":
        """Return the month before."""
        return self._replace(first=(self.first - dt.timedelta(days=1)).replace(day=1))

    def later(self) -> "Calendar | None":
        """Return the month after, unless that has not begun."""
        first = (self.first + dt.timedelta(days=31)).replace(day=1)
        return self._replace(first=first) if first <= self.today else None

    def lines(self) -> list[str]:
        """Lay it out as text."""
        rows = [self.title, "   ".join(WEEKDAYS)]
        for week in self.weeks:
            cells = (f"{day.date.day:>2}{day.letter:<1}" if day else "   " for day in week)
            rows.append("  ".join(cells).rstrip())
        return [*rows, self.summary, _KEY]


MedalBoard: TypeAlias = LevelMap | Calendar


def board_of(host: Host, shown: Presentation) -> MedalBoard | None:
    """Return the board of the pack in play, unless it has just one level."""
    record = host.records().get(shown.name, {})
    if shown.name == daily.PACK:
        return calendar_of(record, daily.today())
    if shown.ladder:
        return ladder_map(record, shown.ladder, min(1, shown.level))
    if shown.level_count == 1:
        return None
    titles = titles_of(host, shown.name) or dict.fromkeys(range(1, shown.level_count + 1), "")
    return level_map(record, titles)


def board_of_record(host: Host, pack: str, record: Mapping[str, Any]) -> MedalBoard | None:
    """Return the board of a pack that has been played, unless it has just one level."""
    if "days" in record:
        return calendar_of(record, daily.today())
    if "ladder" in record:
        return ladder_map(record, record["ladder"])
    if "level_reached" not in record:
        return None
    titles = titles_of(host, pack) or dict.fromkeys(range(1, record["level_reached"] + 1), "")
    return level_map(record, titles)


def titles_of(host: Host, pack: str) -> Mapping[int, str]:
    """Return the titles of a pack's levels, or none if it is not installed."""
    try:
        return host.levels(pack)
    except WumpusError:
        return {}


def calendar_of(record: Mapping[str, Any], today: dt.date) -> Calendar:
    """Return this month's calendar."""
    return Calendar(record, today.replace(day=1), today)


def level_map(record: Mapping[str, Any], titles: Mapping[int, str]) -> LevelMap:
    """Return the map of a campaign, whose levels have some ``titles``."""
    medals = _medals_by_level(record)
    titles = dict(sorted((dict.fromkeys(medals, "") | dict(titles)).items()))
    ahead = (number for number in titles if number > max(medals, default=-1))
    following = next(ahead, None)
    tiles = [LevelTile(n, title, medals.get(n), n == following) for n, title in titles.items()]
    summary = f"{len(medals)} of {len(titles)} won{_counts(list(medals.values()))}."
    return LevelMap("level", tiles, summary)


def ladder_map(record: Mapping[str, Any], noun: str, first: int = 1) -> LevelMap:
    """Return the map of endless levels: the last few, down to the one that comes next."""
    medals = _medals_by_level(record)
    following = max(medals, default=first - 1) + 1
    numbers = range(max(first, following - _LADDER_SHOWN + 1), following + 1)
    tiles = [LevelTile(n, "", medals.get(n), n == following) for n in numbers]
    if not medals:
        return LevelMap(noun, tiles, f"No {noun} won yet.")
    summary = f"Deepest: {noun} {max(medals)}. {len(medals)} won{_counts(list(medals.values()))}."
    return LevelMap(noun, tiles, summary)


def _medals_by_level(record: Mapping[str, Any]) -> dict[int, Medal]:
    return {int(level): medal for level, medal in record.get("medals", {}).items()}


def _counts(medals: Sequence[str]) -> str:
    """Write ``: 1 unaided, 2 proved``."""
    counts = Counter(medals)
    parts = [f"{counts[medal]} {medal}" for medal in reversed(list(MEDALS)) if counts[medal]]
    return f": {', '.join(parts)}" if parts else ""
