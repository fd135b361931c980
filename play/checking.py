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
    findings.warn(*(doubt for doubt in reviews[0] if all(doubt in other for other in reviews)))
    findings.warn(*_warnings_about_winning(level, played))
    return findings, played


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
        if blank := re.search(r"\{(\w+)\}", event.text):
            advice = suggest(blank[1], [*event.data, *level.stats])
            message = f"nothing fills {blank[0]} in the text of the event {event.id!r}. {advice}"
            yield level.fault(f"text.{event.id}", message)
        key = "" if event.text else nearest(event.id, level.table.get("text", ()))
        if key[:3] == event.id[:3] and key != event.id and abs(len(key) - len(event.id)) < 2:
            message = f"the event {event.id!r} has no text. Is text.{key} meant for it?"
            yield level.fault(f"text.{key}", message)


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
