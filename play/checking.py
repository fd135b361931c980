"""Deal a level and play it at random, and note what goes wrong.

``wumpus check`` and the editor both find their faults here.
"""

import random
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import attrs

from wumpus.core import (
    Event,
    Fault,
    Game,
    InputError,
    Level,
    Pack,
    Refused,
    WumpusError,
    nearest,
    suggest,
)
from wumpus.core.testing import random_command

COMMANDS_A_GAME = 50
# A huge world gets fewer games, so that checking it takes seconds and not minutes.
_PLACES_A_LEVEL = 200_000
_BLANK = re.compile(r"\{(\w+)\}")


@attrs.define
class Findings:
    """Faults and warnings, each with the circumstances in which it first showed."""

    faults: dict[Fault, str] = attrs.Factory(dict)
    warnings: dict[Fault, str] = attrs.Factory(dict)
    games: int = 0

    def warn(self, *warnings: Fault, when: str = "") -> None:
        for warning in warnings:
            self.warnings.setdefault(warning, when)

    def fail(self, error: WumpusError, when: str = "") -> None:
        faults = error.faults if isinstance(error, InputError) else [Fault(str(error))]
        for fault in faults:
            self.faults.setdefault(fault, when)

    @contextmanager
    def catching(self, when: str = "") -> Iterator[None]:
        """Note an error that is raised within, and go on."""
        try:
            yield
        except WumpusError as error:
            self.fail(error, when)

    def drop_faults(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            self.faults.pop(fault, None)

    def drop_warnings_of(self, other: "Findings") -> None:
        """Forget the warnings that another trial gave too, even if at another line."""
        old = {warning.message for warning in other.warnings}
        self.warnings = {w: when for w, when in self.warnings.items() if w.message not in old}

    def add(self, other: "Findings", when: str = "") -> None:
        """Take in what was found under some further circumstance."""
        self.games += other.games
        for mine, theirs in ((self.faults, other.faults), (self.warnings, other.warnings)):
            for fault, detail in theirs.items():
                mine.setdefault(fault, ", ".join(filter(None, (when, detail))))


def try_level(pack: Pack, games: int) -> tuple[Findings, list[Game]]:
    """Try a pack's first level with the seeds from 1 up. Return the games that were played too."""
    level = pack.levels[pack.first_level]
    findings = Findings()
    reviews: list[list[Fault]] = []
    played: list[Game] = []
    for seed in range(1, games + 1):
        try:
            game = Game(pack, seed)
            reviews.append(game.review())
        except WumpusError as error:
            findings.fail(error, f"seed {seed}" if seed > 1 else "")
            return findings, played
        _play(game, findings)
        played.append(game)
        if seed > 1 and seed * places_in(game) > _PLACES_A_LEVEL:
            break
    # What only some deals give is bad luck, and no flaw in the pack.
    in_every_deal = set.intersection(*(set(map(_without_figures, each)) for each in reviews))
    findings.warn(*(doubt for doubt in reviews[0] if _without_figures(doubt) in in_every_deal))
    findings.warn(*_warnings_about_percept_texts(level))
    findings.warn(*_warnings_about_winning(level, played))
    return findings, played


def _without_figures(doubt: Fault) -> Fault:
    """Deals may give one warning with other numbers, such as how many things fit."""
    return Fault(re.sub(r"\d+", "", doubt.message), doubt.file, doubt.line)


def places_in(game: Game) -> int:
    """Count the rooms or the squares of a game's world."""
    width, height = game.frame.size or (len(game.reveal().places), 1)
    return width * height


def _play(game: Game, findings: Findings) -> None:
    rng = random.Random(game.seed)
    verbs = game.level.presentation.verbs
    findings.games += 1
    for _ in range(COMMANDS_A_GAME):
        if not any(verb in verbs and not verbs[verb].aid for verb in game.frame.verbs):
            return
        command = random_command(game.frame, verbs, rng)
        try:
            with suppress(Refused):
                events = game.step(command).events
                findings.warn(*_warnings_about_wording(game.level, events))
        except WumpusError as error:
            findings.fail(error, f"seed {game.seed}, at `{command}` in turn {game.frame.turn + 1}")
            return


def _warnings_about_wording(level: Level, events: Iterable[Event]) -> Iterator[Fault]:
    for event in events:
        if blank := _BLANK.search(event.text):
            advice = suggest(blank[1], [*event.data, *level.stats])
            message = f"nothing fills {blank[0]} in the text of the event {event.id!r}. {advice}"
            sources = (key for key, text in _texts(level.table) if _is_source_of(text, event.text))
            yield level.fault(next(sources, f"text.{event.id}"), message)
        key = "" if event.text else nearest(event.id, level.table.get("text", ()))
        if key[:3] == event.id[:3] and key != event.id and abs(len(key) - len(event.id)) < 2:
            message = f"the event {event.id!r} has no text. Is text.{key} meant for it?"
            yield level.fault(f"text.{key}", message)


def _warnings_about_percept_texts(level: Level) -> Iterator[Fault]:
    for key, rule in level.rules.items():
        for id, percept in rule.percepts.items():
            has_reading = id in level.presentation.readings
            for _, text in _texts(percept.text):
                for name in _BLANK.findall(text):
                    if name != "reading":
                        advice = "The only blank of a percept is {reading}."
                    elif not has_reading:
                        advice = 'Give it a `reading`, such as "count".'
                    else:
                        continue
                    cause = f"nothing fills {{{name}}} in the text of the percept {id!r}"
                    yield level.fault(f"{key}.text", f"{cause}. {advice}")


def _texts(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield each text in a value of a pack, with its dotted key."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item, key)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _texts(item, f"{key}.{name}")


def _is_source_of(text: str, told: str) -> bool:
    """Say whether filling some of the blanks in a pack's text could have given what was told."""
    words = _BLANK.split(text)[::2]
    has_the_blank = any(blank[0] in told for blank in _BLANK.finditer(text))
    return has_the_blank and all(each in told for each in words)


def _warnings_about_winning(level: Level, played: list[Game]) -> Iterator[Fault]:
    frames = [game.frame for game in played]
    promised = any("wins" in rule.traits for rule in level.rules.values())
    if not promised and all(frame.status != "won" for frame in frames):
        advice = (
            'Add a rule such as { rule = "ends", gone = ["KIND"] }, or a goal with wins = true.'
        )
        yield level.fault("rules", f"nothing can win this game. {advice}")
    # A few games may all end at once by chance, in a small world.
    if len(frames) >= 8 and all(frame.status != "playing" and frame.turn <= 1 for frame in frames):
        advice = "Look for an ending whose conditions hold from the start."
        yield level.fault("rules", f"every game tried was over after one command. {advice}")
