"""The `Host` that frontends are given: it starts, resumes, branches and logs runs."""

import datetime as dt
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import attrs

from wumpus.core import (
    ENGINE,
    Bus,
    Claims,
    Fault,
    Frame,
    Frontend,
    Game,
    Hint,
    InputError,
    Log,
    LogWriter,
    Observers,
    Pack,
    PackEntry,
    Reasoner,
    Record,
    Review,
    Setting,
    Start,
    WumpusError,
    branch,
    installed,
    list_packs,
    load_pack,
    printable,
    resume,
    review_log,
    user_folder,
)
from wumpus.play.runs import recent
from wumpus.play.runs.assets import Assets
from wumpus.play.runs.daily import date_of_game, puzzle_of, today
from wumpus.play.runs.daily_tries import open_first_try, try_to_continue
from wumpus.play.runs.dealing import ShowProgress, show_at_terminal, showing_progress
from wumpus.play.runs.logged_levels import LoggedLevels
from wumpus.play.runs.medals import Medal
from wumpus.play.runs.record_files import read_entries
from wumpus.play.runs.record_keeper import GameNotes, is_for_people
from wumpus.play.runs.records import History, run_name, tally
from wumpus.play.runs.run_info import info_of_game, info_of_log
from wumpus.play.runs.session import AgentSeat, Run
from wumpus.play.runs.watching import PackWatcher

FIRST_PACK = "descent"
"""What a new player is offered before any other."""


def _to_standard_error(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@attrs.define(slots=False, eq=False, repr=False)
class GameHost:
    """Has one run in hand at a time. Close it at the end.

    ``log`` is the file that the user named, which only the first run takes. Each run gets
    its own ``observers``. Warnings and other asides go to ``say``, a line at a time.
    """

    options: Mapping[str, Any] = attrs.Factory(dict)
    log: Path | None = None
    logging: bool = True
    force: bool = False
    seed: int | None = None
    seat: AgentSeat | None = None
    observers: Sequence[str] = ()
    say: Callable[[str], object] = _to_standard_error
    frontend_name: str = ""
    assets: Assets = attrs.field(factory=Assets, init=False)
    _observers: Observers = attrs.field(init=False)
    _run: Run | None = attrs.field(default=None, init=False)
    _watcher: PackWatcher | None = attrs.field(default=None, init=False)
    _only_game: Start | None = attrs.field(default=None, init=False)
    _logged_levels: LoggedLevels = attrs.field(factory=LoggedLevels, init=False)
    _name: str = attrs.field(default="", init=False)
    _notes: GameNotes = attrs.field(factory=GameNotes, init=False)
    _show_progress: ShowProgress = attrs.field(default=show_at_terminal, init=False)

    def __attrs_post_init__(self) -> None:
        # With `watch`, each save would count the game again.
        own = [] if self.options.get("watch") else [f"{ENGINE}:records"]
        self._observers = Observers([*own, *self.observers], self.warn)

    def warn(self, *warnings: object) -> None:
        """Say each warning."""
        for warning in warnings:
            self.say(f"warning: {printable(warning)}")

    def frontend(self, name: str) -> Frontend:
        """Make an installed frontend. Observers are told the name of the last one made."""
        frontend: Frontend = installed().find("frontend", name).load()(self)
        self.frontend_name = name
        return frontend

    def packs(self) -> list[PackEntry]:
        return sorted(list_packs(), key=lambda entry: entry.name != FIRST_PACK)

    def settings(self, pack: str, mods: Sequence[str] = ()) -> Mapping[str, Setting]:
        return load_pack(pack, mods).settings

    def levels(self, pack: str, mods: Sequence[str] = ()) -> Mapping[int, str]:
        levels = load_pack(pack, mods).levels
        return {number: level.presentation.level_title for number, level in levels.items()}

    def start(
        self, pack: str, mods: Sequence[str] = (), settings: Mapping[str, Any] | None = None
    ) -> Run:
        return self.begin(load_pack(pack, mods, settings=settings))

    def begin(self, pack: Pack, number: int = 1, layout: int | None = None) -> Run:
        """Start a run of a loaded pack."""
        debug = bool(self.options.get("debug"))
        with self._dealing():
            game = Game(pack, self.seed, number=number, layout=layout, debug=debug)
        return self._resume_first_try(game) or self._start_with_log(game)

    def start_level(self, level: int | None) -> Run:
        run = self._current_run()
        choice = run.game.pack.choice
        setting = run.presentation.ladder or "level"
        settings = {name: value for name, value in choice.settings.items() if name != setting}
        if level is not None:
            settings[setting] = level
        return self.begin(load_pack(choice.pack, choice.mods, choice.world, settings))

    def show_progress(self, show: ShowProgress) -> None:
        self._show_progress = show

    def _dealing(self) -> AbstractContextManager[None]:
        return showing_progress(self._show_progress)

    def _current_run(self) -> Run:
        if self._run is None:
            raise WumpusError("no game is being played.")
        return self._run

    def daily(self, date: dt.date | None = None, *, start_over: bool = False) -> Run:
        puzzle = puzzle_of(date or today())
        pack = load_pack(puzzle.pack, settings=puzzle.settings)
        if self.seat:
            self.seat.check_can_play(pack)
        game = Game(pack, puzzle.seed, debug=bool(self.options.get("debug")))
        if start_over:
            return self._start_with_log(game)
        return self._resume_first_try(game) or self._start_with_log(game)

    def unfinished_daily(self, date: dt.date) -> Path | None:
        return try_to_continue(self._history(), date)

    def _resume_first_try(self, game: Game) -> Run | None:
        """Go on with the first try at a daily puzzle, if playing this game would give that up."""
        date = date_of_game(game.pack.name, game.pack.choice, game.seed, game.start)
        counts = is_for_people(self.frontend_name) and not (self.seat or game.debug)
        if not (date and counts and (log := open_first_try(self._history(), date))):
            return None
        self.say(f"You left the puzzle of {date} unfinished, so that try goes on.")
        if self.log or not self.logging:
            self.warn("the try goes on in its own log, since a new one would give it up.")
        self.log = None
        return self.resume(log)

    def _start_with_log(self, game: Game) -> Run:
        writer = None
        if self.logging:
            with self._with_log_advice():
                writer = LogWriter.start(game, self._next_log(game.pack.name), force=self.force)
        return self._open_run(game, (), writer)

    @contextmanager
    def _with_log_advice(self) -> Iterator[None]:
        """Say how to play on, if the user's folder of logs cannot be written."""
        try:
            yield
        except InputError as error:
            if self.log or not isinstance(cause := error.__cause__, OSError):
                raise
            message = (
                f"cannot write a log here: {cause.strerror or cause}. Play with --no-log, name a "
                "file with --log, or set WUMPUS_HOME to a folder that you can write in."
            )
            raise InputError(Fault(message, str(user_folder("logs")))) from cause

    def resume(self, log: Path, *, game: int | None = None, turn: int | None = None) -> Run:
        run = self._resume_or_branch(log, game, turn)
        if run.log_path != log and run.frames[-1].status == "playing":
            self.note_aid()  # A branch is a way back.
        return run

    def go_back(self, turn: int, *, is_free: bool = False) -> Run:
        log = self._current_run().log_path
        if log is None:
            raise WumpusError("this game has no log, so there is no way back.")
        if not is_free:
            return self.resume(log, turn=turn)
        name = self._game_name()
        run = self._resume_or_branch(log, None, turn)
        self._note(continues=name)
        return run

    def _resume_or_branch(self, log: Path, game: int | None, turn: int | None) -> Run:
        old = Log(log)
        debug = bool(self.options.get("debug"))
        if game is None and turn is None and self.log in (None, log):
            self.close()
            run = self._open_run(*resume(old, debug=debug))
        else:
            path = self._next_log(old.pack_name)
            run = self._open_run(*branch(old, path, game, turn, force=self.force, debug=debug))
        run.take_up_marks(log)
        if old.torn:
            self.warn(old.torn)
        return run

    def pack_saved(self) -> bool:
        return bool(self._run and self._watcher and self._watcher.saved())

    def reload(self) -> tuple[Run, str]:
        old = self._run
        watcher = self._watcher
        if old is None or watcher is None:
            raise WumpusError("no pack is being watched. Add --watch.")
        # An agent knows nothing of the new rules, and begins again.
        commands = [] if self.seat else [command for command in old.commands if command]
        game, commands_again, news = watcher.reload(old.game, commands)
        records = [game.opening] if game.opening else []
        listening = game.bus.on(Record, records.append)
        writer = None
        if path := old.log_path:
            # One log serves for every save, unless it holds more than is about to be played.
            own = self._only_game == old.game.start
            old.close()
            writer = LogWriter.start(
                game, path if own else self._next_log(game.pack.name), force=own
            )
        for command in commands_again:
            game.step(command)
        listening.cancel()
        self._run = None
        run = self._open_run(game, records if commands_again else (), writer)
        run.marks = old.marks
        self._watcher = watcher
        self._only_game = game.start
        return run, news

    def _open_run(self, game: Game, records: Sequence[Record], writer: LogWriter | None) -> Run:
        self.close()
        if writer:
            recent.remember(writer.path)
        self.log = None
        self.force = False
        choice = game.pack.choice
        self._watcher = PackWatcher(game.pack) if self.options.get("watch") else None
        self._only_game = None if records else game.start
        self.assets.look_in(choice.pack, choice.mods)
        self._name = writer.path.name if writer else os.urandom(6).hex()
        # The run listens first, so that it has learnt of a turn when anybody else hears.
        self._run = Run(game, writer, records, self.seat, self.warn, self._dealing)
        info = info_of_game(
            game,
            records,
            name=self._name,
            log=writer.path if writer else None,
            frontend=self.frontend_name,
            agent=self.seat.name if self.seat else "",
            warn=self.warn,
            review=self._run.review,
        )
        game.bus.on(Record, lambda _record: self._notes.save())
        self._observers.attach(game.bus, info)
        if not records and (opening := game.opening):
            game.bus.publish(opening)
        return self._run

    def observe(self, log: Log) -> None:
        """Give the observers what they would have got from a logged run, or from a part of it."""
        if not self.observers:
            return
        bus = Bus()
        self._observers.attach(bus, info_of_log(log, frontend=self.frontend_name, warn=self.warn))
        for record in log.records(self.options.get("game"), self.options.get("to")):
            bus.publish(record)

    def _next_log(self, pack: str) -> Path:
        return self.log or recent.new_log(pack)

    def close(self) -> None:
        """End the run in hand, and say where its log is."""
        run = self._run
        self._run = None
        self._observers.close()
        if run:
            run.close()
            if run.log_path:
                self.say(f"The log is {printable(run.log_path)}")

    def recent_logs(self) -> list[Path]:
        return recent.logs()

    def newest_log(self) -> Path:
        """Return the log that was last written, or raise `InputError`."""
        logs = self.recent_logs()
        if not logs:
            message = "there is no log here yet. Play a game with `wumpus run`, or name a log."
            raise InputError(Fault(message, str(user_folder("logs"))))
        self.say(f"The newest log is {printable(logs[0])}")
        return logs[0]

    def unfinished(self, pack: str | None = None) -> Path | None:
        return next(recent.unfinished(pack), None)

    def claims(self, log: Log, level: int) -> Claims:
        return self._logged_levels.claims(log, level)

    def hint(self, log: Log, level: int, frames: Sequence[Frame]) -> Hint:
        return self._logged_levels.hint(log, level, frames)

    def reasoner(self, log: Log, level: int) -> Reasoner:
        return self._logged_levels.level(log, level).reasoner()

    def review(self, log: Log, game: int) -> Review | None:
        try:
            return review_log(log, game)[0]
        except WumpusError:  # It was played in real time, or its rules are not installed.
            return None

    def records(self) -> Mapping[str, Mapping[str, Any]]:
        return tally(read_entries(self.warn), today())

    def _history(self) -> History:
        return History(read_entries(self.warn))

    def _game_name(self) -> str:
        return run_name(self._name, self._current_run().game.start.game)

    def note_aid(self) -> None:
        self._note()

    def _note(self, continues: str = "") -> None:
        run = self._run
        counts = is_for_people(self.frontend_name) and not self.options.get("watch")
        if run and counts and not (self.seat or run.game.debug):
            self._notes.add(self._game_name(), run.game.pack.name, run.game.start.level, continues)

    def medal(self) -> Medal | None:
        return self._history().medal_of(self._game_name()) if self._run else None

    def asset(self, name: str) -> Path | None:
        return self.assets.find(name)
