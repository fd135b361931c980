"""What the menu offers: a game to continue, the daily puzzle, and a card for each pack."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from wumpus.core import ENGINE, Command, Host, Log, PackEntry, Session, WumpusError
from wumpus.play.presenter.aftermath import Aftermath, verdict_of, with_share
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.medal_boards import MedalBoard, board_of_record, calendar_of, level_map
from wumpus.play.presenter.settings_form import SettingsForm
from wumpus.play.runs import daily, recent, records
from wumpus.play.runs.medals import MEDALS
from wumpus.play.words import wording

DAILY = "daily"
OTHER_PACKS = "Your own"
_GROUPS = ("Puzzles", "Adventures", "Classics", "Courses", OTHER_PACKS)
_TODAY = {"won": "won", "lost": "lost", "over": "given up", "playing": "under way"}


class WayIn(NamedTuple):
    """A card's button. ``start`` raises `WumpusError` if the game cannot begin."""

    word: str
    label: str
    start: Callable[[], Session]


class Card(NamedTuple):
    """One item of the menu. ``facts`` are names with values.

    ``ways_in`` returns its buttons, the likeliest first. It may read logs, so call it only for
    a card that is shown. ``name`` is that of its pack, and is empty on the card to continue,
    as is its ``group``. ``result`` returns how today's puzzle went, once it has been played.
    ``board`` returns its map of levels or its calendar, if it has one, and may load the pack.
    """

    name: str
    title: str
    description: str
    ways_in: Callable[[], Sequence[WayIn]]
    facts: Sequence[tuple[str, str]] = ()
    badge: str = ""
    has_settings: bool = False
    group: str = ""
    result: Callable[[], Aftermath] | None = None
    board: Callable[[], MedalBoard | None] = lambda: None


class Menu:
    """The menu as it stands when it is made. ``entries`` are the packs and mods, by name."""

    def __init__(self, host: Host, entries: Mapping[str, PackEntry] | None = None) -> None:
        self._host = host
        self._entries = entries or {entry.name: entry for entry in host.packs()}
        self.records = host.records()
        self.form = cache(self._new_form)
        self._unfinished = cache(host.unfinished)
        self._logged_games = cache(lambda path: LoggedGames(Log(path)))

    def cards(self) -> list[Card]:
        """Return the game to continue, and then the packs and the daily puzzle, group by group."""
        packs = [
            self.pack_card(name)
            for name, entry in self._entries.items()
            if not (entry.mod or (name == DAILY and entry.distribution == ENGINE))
        ]
        if packs and not self.records:
            packs[0] = packs[0]._replace(badge="start here")
        cards = [*packs[:1], self.daily_card(), *packs[1:]]
        cards.sort(key=lambda card: _GROUPS.index(card.group))
        to_continue = self.continue_card()
        return [to_continue, *cards] if to_continue else cards

    def title_of(self, name: str) -> str:
        """Return a pack's title, or its name if it has none or is not installed."""
        return (name in self._entries and self._entries[name].title) or name

    # Packs

    def pack_card(self, name: str) -> Card:
        entry = self._entries[name]
        record = self.records.get(name, {})
        facts = [("Record", records.in_brief(record))] if record else []
        if record:
            shown = ("Level reached", "Deepest won", "Medal")
            facts += [fact for fact in records.described(record) if fact[0] in shown]
        description = entry.problem or entry.description
        ways_in = partial(self._ways_into_pack, name)
        group = entry.group.capitalize() if entry.group.capitalize() in _GROUPS else OTHER_PACKS
        title = self.title_of(name)
        card = Card(name, title, description, ways_in, facts, has_settings=True, group=group)
        return card._replace(board=cache(partial(self._board, name)))

    def _board(self, name: str) -> MedalBoard | None:
        if record := self.records.get(name):
            return board_of_record(self._host, name, record)
        titles = self.form(name).levels
        return level_map({}, titles) if len(titles) > 1 else None

    def start_level(self, name: str, level: int) -> Session:
        """Begin a level of a pack's map. Raises `WumpusError`."""
        return self._host.start(self._entries[name].name, (), {self._noun(name): level})

    def _noun(self, name: str) -> str:
        return str(self.records.get(name, {}).get("ladder", "level"))

    def _new_form(self, name: str) -> SettingsForm:
        mods = {key: entry for key, entry in self._entries.items() if entry.mod}
        return SettingsForm(self._host, self._entries[name], mods)

    def _ways_into_pack(self, name: str) -> list[WayIn]:
        form, path = self.form(name), self._unfinished(name)
        ways = [self._way_to_continue(path)] if path else []
        # Starting afresh must not lose the way back to the farthest level.
        reached = self.records.get(name, {}).get("level_reached", 1)
        if reached > (self._level_to_continue(path) or 1):
            start = partial(self.start_level, name, reached)
            farthest = WayIn("reached", f"Play {self._noun(name)} {reached}", start)
            ways.insert(0 if self._noun(name) != "level" else len(ways), farthest)
        ways.append(WayIn("start", "New game" if ways else "Play", form.start))
        # Whoever has changed a setting means to play with it.
        return ways[::-1] if form.is_changed else ways

    # Continuing

    def continue_card(self) -> Card | None:
        """Describe the game that was left last, if there is one to continue."""
        try:
            if (path := self._unfinished()) is None:
                return None
            games = self._logged_games(path)
        except WumpusError:
            return None
        shown = games.presentation(games.last)
        frame = games.endings[games.last]
        if frame.status != "playing":
            stands = wording.result_line(frame)
        else:
            stands = f"Turn {frame.turn}." if frame.turn else "Just begun."
        description = "\n".join(filter(None, (shown.title, wording.level_name(shown), stands)))
        return Card("", "Continue", description, lambda: [self._way_to_continue(path)])

    def _way_to_continue(self, path: Path) -> WayIn:
        level = self._level_to_continue(path)
        label = "Continue"
        if level is not None:
            games = self._logged_games(path)
            label += f" {wording.level_noun(games.presentation(games.last))} {level}"
        return WayIn("continue", label, partial(continue_log, self._host, path))

    def _level_to_continue(self, path: Path | None) -> int | None:
        """Return the level at which a campaign's log goes on."""
        try:
            games = self._logged_games(path) if path else None
        except WumpusError:
            return None
        return recent.level_to_continue(games.log, games.endings[games.last]) if games else None

    # The daily puzzle

    def daily_card(self) -> Card:
        puzzle = daily.puzzle_of(daily.today())
        record = self.records.get(DAILY, {})
        date = puzzle.date
        today = _TODAY.get(record.get("today") or "", "")
        # There is no record until a first puzzle has been finished.
        if not record and self._host.unfinished_daily(date):
            today = _TODAY["playing"]
        description = (
            f"{date:%A}, {date.day} {date:%B}: {puzzle.difficulty}.\n"
            "One cave, the same for everyone, that can be won without a guess. "
            "Only your first try counts toward your streak."
        )
        facts = [("Today", today or "not played yet")]
        if record:
            facts += records.described(record)

        @cache
        def ways_in() -> list[WayIn]:
            if path := self._host.unfinished_daily(date):
                return [WayIn("continue", "Continue", partial(self._host.resume, path))]
            label = "Practise" if today else "Play"
            return [WayIn("start", label, partial(self._host.daily, date))]

        card = Card(DAILY, "Daily puzzle", description, ways_in, facts, today, group=_GROUPS[0])
        card = card._replace(board=partial(calendar_of, record, date))
        if today in ("won", "lost") and (games := self._first_try(puzzle, today)):
            return card._replace(result=cache(partial(self._result, games, date)))
        return card

    def _first_try(self, puzzle: daily.Puzzle, status: str) -> LoggedGames | None:
        """Return the oldest log that begins with a puzzle, and in which it ended so."""
        for path in reversed(self._host.recent_logs()):
            with suppress(WumpusError):
                if recent.pack_of_file(path) == DAILY and Log(path).seed == puzzle.seed:
                    games = self._logged_games(path)
                    if games.endings[games.numbers[0]].status == status:
                        return games
        return None

    def _result(self, games: LoggedGames, date: dt.date) -> Aftermath:
        game = games.numbers[0]
        review = self._host.review(games.log, game)
        result = self.records[DAILY]["days"][date.isoformat()]
        told = verdict_of(review)._replace(medal=result if result in MEDALS else None)
        return with_share(told, date, games.endings[game], review, is_first_try=True)


def continue_log(host: Host, path: Path) -> Session:
    """Take up a log; at the next level, if it stops at a win in a campaign."""
    session = host.resume(path)
    shown = session.presentation
    has_won = session.frames[-1].status == "won"
    if has_won and shown.ladder:
        return host.start_level(shown.level + 1)
    if has_won and shown.level_count > 1:
        session.send(Command("again"))
    return session
