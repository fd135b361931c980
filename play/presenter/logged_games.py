"""Split a log into its games."""

from collections import deque
from collections.abc import Iterator

from wumpus.core import Frame, InputError, Log, Presentation, Record
from wumpus.play.words.wording import result_line


class LoggedGames:
    """The games of a log, by number. ``endings`` holds each one's last frame, and no more.

    Raises `InputError` if ``game`` and ``turn`` are not there, or the log is damaged before
    them. With neither, any damage is an error, unless it goes ``up_to_damage``: then that is
    kept in ``damage``, and what comes before it can be watched.
    """

    def __init__(
        self,
        log: Log,
        game: int | None = None,
        turn: int | None = None,
        *,
        up_to_damage: bool = False,
    ) -> None:
        self.log = log
        self.endings: dict[int, Frame] = {}
        self.levels: dict[int, int] = {}
        self.damage: InputError | None = None
        is_whole = game is None and turn is None
        if not is_whole:
            deque(log.records(game, turn), maxlen=0)
        number = 0
        for record in self._undamaged(None):
            if record.start:
                number = record.start.game
                self.levels[number] = record.start.level
            self.endings[number] = record.frame
        if self.damage and (not self.endings or (is_whole and not up_to_damage)):
            raise self.damage
        self.numbers = list(self.endings)
        self.last = number

    @property
    def last_played(self) -> int:
        """The last game in which a command was given."""
        return next((n for n in reversed(self.numbers) if self.endings[n].turn), self.last)

    def presentation(self, game: int) -> Presentation:
        return self.log.presentations[self.levels[game]]

    def name(self, game: int) -> str:
        """Write ``Game 2: You won!``"""
        return f"Game {game}: {result_line(self.endings[game], self.presentation(game))}"

    def records(self, game: int, *, debug: bool = False) -> list[Record]:
        """Read one game, as far as it is sound."""
        return list(self._undamaged(game, debug=debug)) or list(self.log.records(game))

    def _undamaged(self, game: int | None, *, debug: bool = False) -> Iterator[Record]:
        try:
            yield from self.log.records(game, debug=debug)
        except InputError as error:
            self.damage = error
