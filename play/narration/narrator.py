"""Tell a game as it goes: its opening, each turn's news, and where the player stands."""

from collections.abc import Callable

from wumpus.core import Command, Frame, Knowledge, Place, Presentation, Reading, place_name
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Note, Notes
from wumpus.play.maps.text.maps import draw_map
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter.place_remarks import out_of_date, remarks
from wumpus.play.words import wording
from wumpus.play.words.spans import BAD, BOLD, DIM, GOOD, NOTICE, Line, Span, joined

_ROWS_EACH_TURN = 11
_ROWS_OF_MAP = 41
_MOST_DEBUG_ROOMS = 250
_LESSON = "#8fc4f0"
_TONES = {"plain": DIM, "notice": NOTICE, "good": GOOD, "bad": BAD}


class Narrator:
    """Tells one game, as ``knowledge`` learns it. With ``draws``, a grid is drawn each turn.

    ``notes`` returns what the notebook says just now.
    """

    def __init__(
        self,
        out: TextOutput,
        shown: Presentation,
        knowledge: Knowledge,
        *,
        draws: bool = True,
        notes: Callable[[], Notes] = dict,
    ) -> None:
        self.out = out
        self.shown = shown
        self.knowledge = knowledge
        self._draws = draws
        self.notes = notes
        self._last_seats: dict[Place, tuple[int, int]] = {}

    def opening(self, *, intro: bool = True, game: int | None = None) -> None:
        """Name the game and its level, and set the scene."""
        parts = [self.shown.title, wording.level_name(self.shown), f"Game {game}" if game else ""]
        self.out.heading(" · ".join(filter(None, parts)))
        if intro:
            self.intro()

    def intro(self) -> None:
        """Set the scene, or give the level's lesson."""
        for paragraph in self.shown.intro.splitlines():
            if self.shown.display.teaches:
                self.out.say(Span("» ", _LESSON), Span(paragraph, _LESSON), hang=2)
            else:
                self.out.say(Span(paragraph))

    def command(self, command: Command, turn: int, *, gap: bool = True) -> None:
        """Show a command that was not typed here, with an agent's reason for it."""
        if gap:
            self.out.gap()
        self.out.show(Span(f"{turn}> ", DIM), Span(str(command), BOLD), hang=2)
        if command.reason:
            self.out.show(Span("  Why: ", DIM), Span(command.reason), hang=7)

    def news(self, frame: Frame) -> None:
        """Tell a frame's events."""
        for message in wording.event_messages(self.shown, frame):
            for paragraph in message.text.splitlines():
                self.out.say(Span(paragraph, message.colour))

    @property
    def draws_each_turn(self) -> bool:
        return self._draws and bool(self.knowledge.frame.size or self._chart().is_board)

    def situation(self) -> None:
        """Say how things stand: the place, what is sensed there, the ways on, and the stats."""
        frame = self.knowledge.frame
        out = self.out
        if (reading := self.shown.read(frame)).steered is not None:
            self._flight(reading, reading.steered)
            return
        if self.draws_each_turn:
            out.gap()
            self._draw(self._chart(), _ROWS_EACH_TURN)
        out.say(Span(self._position(frame), BOLD))
        if here := self._things(frame.at):
            out.say(Span(f"Here: {wording.listing(here)}."))
        for text, colour, glyph in wording.percept_messages(self.shown, frame):
            out.say(Span(f"  {glyph} ", f"{BOLD} {colour}"), Span(text, colour), hang=4)
        known = self.knowledge.places[frame.at]
        if known.ways and frame.status == "playing":
            words = {to: f"{wording.compass(heading)} to " for heading, to in known.ways}
            out.say(*self._ways("Ways lead", list(words), words))
        elif frame.exits and frame.status == "playing":
            out.say(*self._ways("Tunnels lead to", list(frame.exits)))
        if frame.status == "playing" and (old := out_of_date(frame.exits or (), self.notes())):
            out.show(Span(old, DIM))
        stats = sorted(self.shown.shown_stats(frame.stats).items(), key=lambda s: s[0] == "score")
        out.show(Span(" · ".join(f"{self.shown.label(k)} {value}" for k, value in stats), DIM))
        self._secrets(frame)

    def map(self, world: Knowledge | None = None, *, listed: bool = True) -> None:
        """Draw all that has been learnt, or the whole ``world``. A cave's rooms are ``listed``."""
        self.out.gap()
        self._draw(self._chart(world), _ROWS_OF_MAP, listed=listed)
        self.out.gap()

    def hinted_map(self, notes: Notes) -> None:
        """Draw the map with a hint's notes on it, and no list of rooms."""
        self.out.gap()
        self._draw(Chart(self.shown, self.knowledge, notes=notes), _ROWS_EACH_TURN, listed=False)
        self.out.gap()

    def _chart(self, world: Knowledge | None = None) -> Chart:
        return Chart(self.shown, self.knowledge, world, notes=self.notes())

    def _draw(self, chart: Chart, rows: int, *, listed: bool = True) -> None:
        out = self.out
        symbols = not self.out.is_ascii
        out.draw(
            draw_map(chart, out.width, rows, symbols=symbols, listed=listed, last=self._last_seats)
        )

    def _position(self, frame: Frame) -> str:
        known = self.knowledge.places[frame.at]
        name = known.name
        noun = wording.place_noun(self.shown, known)
        where = f"in {noun}" if isinstance(frame.at, int) else "at"
        parts = [f"You are {where} {place_name(frame.at)}" + (f" ({name})" if name else "")]
        if frame.facing is not None:
            exactly = f" ({frame.facing}°)" if frame.facing % 45 else ""
            parts.append(f"facing {wording.compass(frame.facing)}{exactly}")
        return ", ".join(parts) + "."

    def _things(self, place: Place) -> list[str]:
        known = self.knowledge.places.get(place)
        kinds = dict.fromkeys(known.things if known else ())
        return [self.shown.look(kind).name for kind in kinds]

    def _ways(
        self, opening: str, exits: list[Place], words: dict[Place, str] | None = None
    ) -> Line:
        ways: list[Line] = []
        notes = self.notes()
        for place in exits:
            said = remarks(self.shown, self.knowledge, place, notes.get(place, Note()))
            told = joined(([Span(text, _TONES[tone])] for text, tone in said), Span(", ", DIM))
            aside = [Span(" (", DIM), *told, Span(")", DIM)] if told else []
            before = [Span(words[place])] if words else []
            ways.append([*before, Span(place_name(place), BOLD), *aside])
        last = [Span(" and "), *ways.pop()] if len(ways) > 1 else []
        return [Span(f"{opening} "), *joined(ways, Span(", ")), *last, Span(".")]

    def _flight(self, reading: Reading, arrow: Place) -> None:
        noun = self.shown.display.place
        power = reading.steered_range
        reach = f", with {wording.counted(power, noun)} to fly" if power else ""
        self.out.say(Span(f"The arrow is in {noun} {place_name(arrow)}{reach}.", BOLD))
        if reading.steered_exits:
            self.out.say(*self._ways("Ahead of it:", list(reading.steered_exits)))

    def _secrets(self, frame: Frame) -> None:
        things = [
            f"{self.shown.look(kind).name} {wording.listing(map(place_name, places))}"
            for kind, places in wording.hidden_things(frame).items()
        ]
        if things:
            self.out.show(Span(f"Debug: {'; '.join(things)}.", NOTICE), hang=2)
        if isinstance(tunnels := frame.get("tunnels"), dict):
            rooms = [
                f"{room}:{','.join(map(place_name, wording.places_in(exits)))}"
                for room, exits in tunnels.items()
            ]
            if len(rooms) > _MOST_DEBUG_ROOMS:
                rooms[_MOST_DEBUG_ROOMS:] = ["..."]
            self.out.show(Span(f"Debug: tunnels {' '.join(rooms)}", NOTICE), hang=2)


def is_uneventful(shown: Presentation, before: Frame, frame: Frame) -> bool:
    """Say whether a frame is one of the many in real time that bring nothing to tell."""
    return (
        shown.controls.real_time is not None
        and (before.at, before.percepts, before.status) == (frame.at, frame.percepts, frame.status)
        and before.get("readings") == frame.get("readings")
        and not any(event.text for event in frame.events)
    )
