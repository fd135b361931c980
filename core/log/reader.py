"""Read a log, a line at a time. This needs no pack and no plugin, and runs no rule."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from wumpus.core.engine.facts import Fact, Laid, Moved, Set, Spawned
from wumpus.core.engine.frame import Command, Frame, frozen, has_form_of
from wumpus.core.engine.geometry import Grid
from wumpus.core.engine.record import Record, Start
from wumpus.core.engine.state import State
from wumpus.core.log.lines import LONGEST_LINE, VERSION, Header, Line, changed
from wumpus.core.packs.options import Keys, build
from wumpus.core.support.errors import Fault, InputError
from wumpus.core.support.files import encoding_of, file_error, open_bytes
from wumpus.core.support.options import altered
from wumpus.core.upgrades import upgraded_frame_keys
from wumpus.core.view.knowledge import Knowledge
from wumpus.core.view.presentation import Presentation

_START = 4096
_BLANK = " \t\n\x1a\ufeff"
_PIECE = 1 << 20
_MALFORMED = (msgspec.DecodeError, ValueError, RecursionError)
_decode_line = msgspec.json.Decoder(Line).decode


class Log:
    """A log file. Opening it reads the header; each call of `records` streams the rest.

    ``presentations`` holds the public part of each level. Once the last line has been
    read, ``torn`` is a warning if that line was cut short.
    """

    path: Path
    seed: int
    pack_name: str
    presentations: dict[int, Presentation]
    torn: Fault | None

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.torn = None
        self._refuse_long_lines()
        self.header = self._read_header()
        self.seed = int(self.header.seed)
        self.pack_name = self.header.pack.name
        self.presentations = {n: self._presentation(t) for n, t in self.header.pack.public.items()}

    def records(
        self, game: int | None = None, to: int | None = None, *, debug: bool = False
    ) -> Iterator[Record]:
        """Yield the records of the run, or of one ``game``. Raises `InputError` at damage.

        ``to`` stops at that turn of that game, or else of the last one. With
        ``debug``, frames show hidden things.
        """
        if game is None and to is not None:
            game = self.starts()[-1].game
        start = None
        found = None
        for record, state in self._fold():
            start = record.start or start
            if start and game in (None, start.game):
                found = record
                yield self._with_secrets(record, state, start) if debug else record
                if record.frame.turn == to:
                    return
            elif found:
                break
        if found is None:
            numbers = [start.game for start in self.starts()]
            advice = f"It holds games {numbers[0]} to {numbers[-1]}."
            raise InputError(
                Fault(f"there is no game {game} in this log. {advice}", str(self.path))
            )
        if to is not None:
            message = f"game {game} has no turn {to}. Its last is turn {found.frame.turn}."
            raise InputError(Fault(message, str(self.path)))

    def starts(self) -> list[Start]:
        """Return the start of each game. This reads, and so checks, the whole log."""
        return [record.start for record, _ in self._fold() if record.start]

    def _with_secrets(self, record: Record, state: State, start: Start) -> Record:
        frame = state.disclosed_in(record.frame, self.presentations[start.level].listed)
        return msgspec.structs.replace(record, frame=frame)

    def encoding(self) -> str:
        """Private. Return the codec in which the log was last saved. Raises `OSError`."""
        with open_bytes(self.path) as file:
            start = file.read(_START)
            if len(start) == _START and b"{" not in start:  # Else its first line might never end.
                raise self._unusable(1, "this is not a Wumpus log", "Name a log that a run wrote.")
            start += file.readline(_START * 1024)  # The header holds all the pack's words.
        return encoding_of(start.partition(b"}\n")[0])

    def _refuse_long_lines(self) -> None:
        """Look for a line over the limit, holding none in memory. A small log has none."""
        with suppress(OSError), open_bytes(self.path) as file:  # Reading it will report that.
            size = file.seek(0, io.SEEK_END)
            start = 0
            while size - start > LONGEST_LINE:
                end = _after_last_line_end(file, start, start + LONGEST_LINE + 1)
                if end is None:
                    message = (
                        f"the line at byte {start:,} is over the limit of {LONGEST_LINE >> 20} MB. "
                        "Cut the file off there, or name a log that a run wrote."
                    )
                    raise InputError(Fault(message, str(self.path)))
                start = end

    def lines(self) -> Iterator[tuple[int, str, bool]]:
        """Private. Yield each filled line: its number, its text, and whether it has an end."""
        try:
            encoding = self.encoding()
            with io.TextIOWrapper(open_bytes(self.path), encoding, errors="replace") as text:
                for number, line in enumerate(text, 1):
                    # Zero bytes may pad a file's end. Anywhere else they were a line.
                    has_end = line.endswith("\n")
                    if content := line.strip(_BLANK if has_end else f"{_BLANK}\0"):
                        yield number, content, has_end
        except OSError as error:
            raise file_error(self.path, "read the log", error) from error

    def _read_header(self) -> Header:
        number, text, _ = next(self.lines(), (1, "", True))
        version = re.search(r'"wumpus_log"\s*:\s*(\d{1,9})', text)
        if not text:
            raise self._unusable(number, "the log is empty", "Name a log that a run wrote.")
        if version is None:
            raise self._unusable(number, "this is not a Wumpus log", "Name a log that a run wrote.")
        if int(version[1]) > VERSION:
            cause = f"this log has the newer format {version[1]}, and I read up to {VERSION}"
            raise self._unusable(number, cause, "Upgrade wumpus-engine.")
        try:
            header = msgspec.json.decode(text, type=Header)
            int(header.seed)
        except _MALFORMED as error:
            raise self._unusable(number, f"the header is damaged ({error})") from error
        return header

    def _presentation(self, table: dict[str, Any]) -> Presentation:
        def report(_: Keys, message: str) -> None:
            raise self._unusable(1, f"the header is damaged ({message.rstrip('.')})")

        presentation = build(Presentation, table, ("public",), report)
        assert presentation is not None  # `report` has raised otherwise.
        return altered(presentation, frame_keys=upgraded_frame_keys(presentation.frame_keys or {}))

    def _unusable(
        self, line: int, cause: str, advice: str = "Restore it from a copy."
    ) -> InputError:
        return InputError(
            Fault(f"{cause}, so none of it can be played. {advice}", str(self.path), line)
        )

    def _fold(self) -> Iterator[tuple[Record, State]]:
        lines = self.lines()
        number = next(lines)[0]
        state = State()
        last: Record | None = None
        game = 0
        for n, (number, text, has_end) in enumerate(lines, 1):
            try:
                line = _numbered(text, n)
                record = self._record(line, last)
                if record.start:
                    state = State()
                for fact in record.facts:
                    _check_place(fact, state)
                    state.apply(fact)
                state.facts.clear()  # Only the fold is needed, and a game may be of any length.
                _check_frame(record.frame, state)
            except (*_MALFORMED, LookupError, AttributeError, TypeError) as error:
                if last is None:
                    raise self._unusable(number, f"the first game is damaged ({error})") from error
                if not has_end and isinstance(error, msgspec.DecodeError):
                    message = "the last line is torn, as when a run is killed. All before it plays."
                    self.torn = Fault(message, str(self.path), number)
                    return
                turn = last.frame.turn
                cause = f"there is no thing {error}" if isinstance(error, KeyError) else error
                message = (
                    f"this line is damaged ({cause}). The log can still be played up to "
                    f"turn {turn} of game {game}: add --game {game} --to {turn}, "
                    "or delete from this line on."
                )
                raise InputError(Fault(message, str(self.path), number)) from error
            last = record
            if record.start:
                game = record.start.game
            yield record, state
        if last is None:
            raise self._unusable(number, "the log holds no game", "Start a new run.")

    def _record(self, line: Line, last: Record | None) -> Record:
        command = (
            None if line.verb is None else Command(line.verb, frozen(line.args or ()), line.reason)
        )
        facts = [
            Set(fact.owner, fact.name, frozen(fact.value)) if type(fact) is Set else fact
            for fact in line.facts
        ]
        if (command is None) != (last is None):
            raise ValueError("it lacks its command" if last else "the start is missing")
        if line.game is not None:
            if line.level not in self.presentations or line.level is None:
                raise ValueError(f"the pack has no level {line.level}")
            start = Start(line.game, line.level, line.layout or line.game)
            return Record(command, start, facts, Frame.from_dict(line.frame), 0)
        if last is None:
            raise ValueError("the start is missing")
        if last.frame.status != "playing":
            raise ValueError("it is a turn after the game's end")
        return Record(command, None, facts, changed(last.frame, line.frame), last.tick + line.ticks)


def _after_last_line_end(file: BinaryIO, start: int, stop: int) -> int | None:
    """Return the offset after the last line end between two offsets, if there is one."""
    for offset in reversed(range(start, stop, _PIECE)):
        file.seek(offset)
        piece = file.read(min(_PIECE, stop - offset))
        if b"\n" in piece or b"\r" in piece:
            return offset + max(piece.rfind(b"\n"), piece.rfind(b"\r")) + 1
    return None


def _numbered(text: str, n: int) -> Line:
    if text.startswith("\0"):
        raise ValueError("zero bytes stand in its place, as after a crash of the system")
    line = _decode_line(text)
    if line.n is not None and line.n != n:
        lost = "a line before it is" if line.n == n + 1 else f"{line.n - n} lines before it are"
        raise ValueError(f"{lost} missing" if line.n > n else "it repeats an earlier line")
    return line


def _check_place(fact: Fact, state: State) -> None:
    if type(fact) is Laid:
        fact.geometry.check()
    elif type(fact) is Moved and fact.to not in state.geometry:
        raise ValueError(f"{fact.to} is no place")
    elif type(fact) is Spawned and fact.at not in state.geometry:
        raise ValueError(f"{fact.at} is no place")


def _check_frame(frame: Frame, state: State) -> None:
    geometry = state.geometry
    size = (geometry.width, geometry.height) if isinstance(geometry, Grid) else None
    named = [*(frame.exits or ())]
    for sighting in frame.seen:
        named += sighting.exits if sighting.solid else (sighting.at, *sighting.exits)
    solids_fit = all(has_form_of(sighting.at, frame.at) for sighting in frame.seen)
    places_fit = all(place in geometry for place in named)
    if not (frame.at == state.player.at and frame.size == size and places_fit and solids_fit):
        raise ValueError("its frame does not fit its facts")


def revealed(records: Sequence[Record]) -> Knowledge:
    """Return the whole world as it stood after some records of one game, from its start."""
    state = State(fact for record in records for fact in record.facts)
    return Knowledge.of_everything(state, records[-1].frame)
