"""Try a loaded pack out for ``wumpus check``: deal it, play it, and note what goes wrong.

Which packs are loaded, and with what, is `wumpus.cli.checker`'s affair.
"""

import random
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import attrs

from wumpus.core import (
    CORE_VERBS,
    Controls,
    Event,
    Fault,
    Game,
    InputError,
    Level,
    Pack,
    Refused,
    WumpusError,
    either,
    find_asset,
    nearest,
    suggest,
)
from wumpus.core.testing import a_safe_command_is_safe, random_command, the_claims_are_true
from wumpus.frontends.arcade.assets import is_file_name, unusable
from wumpus.play.maps.figures import STOCK as STOCK_SHAPES
from wumpus.play.sounds.synth import STOCK as STOCK_SOUNDS

_COMMANDS_A_GAME = 50
# A huge world gets fewer games, so that checking it takes seconds and not minutes.
_PLACES_A_LEVEL = 200_000
_PLACES_FOR_CLAIMS = 2_000
_RUNS_FOR_CLAIMS = 3
_FEWEST_COMMANDS = 10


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


def try_out(pack: Pack, games: int) -> Findings:
    """Deal and play each level with the seeds from 1 up."""
    findings = Findings()
    findings.warn(*pack.warnings)
    by_level = {number: _try_level(pack, number, games) for number in pack.levels}
    for number, found in by_level.items():
        findings.add(found, f"level {number}" if len(by_level) > 1 else "")
    for doubt, when in findings.warnings.items():
        if when and all(doubt in found.warnings for found in by_level.values()):
            findings.warnings[doubt] = ""
    return findings


def _try_level(pack: Pack, number: int, games: int) -> Findings:
    level = pack.levels[number]
    findings = Findings()
    for role in ("coach", "stepper"):
        try:
            level.helper(role)
        except InputError as error:
            # A stepper serves only bulk play, which brings NumPy with it.
            if not (role == "stepper" and getattr(error.__cause__, "name", "") == "numpy"):
                findings.fail(InputError(level.fault(role, str(error))))
    findings.warn(*_unknown_shapes_and_sounds(level))
    packs = (pack.choice.pack, *pack.choice.mods)
    for key, why in unusable(level.presentation, lambda name: find_asset(name, packs)):
        findings.warn(level.fault(key, why))
    pack = attrs.evolve(pack, first_level=number)
    reviews: list[list[Fault]] = []
    played: list[Game] = []
    for seed in range(1, games + 1):
        try:
            game = Game(pack, seed)
            reviews.append(game.review())
        except WumpusError as error:
            findings.fail(error, f"seed {seed}" if seed > 1 else "")
            return findings
        _play(game, findings)
        played.append(game)
        if seed > 1 and seed * _size(game) > _PLACES_A_LEVEL:
            break
    # What only some deals give is bad luck, and no flaw in the pack.
    findings.warn(*(doubt for doubt in reviews[0] if all(doubt in other for other in reviews)))
    findings.warn(*_warnings_about_winning(level, played))
    if not findings.faults and _size(played[0]) <= _PLACES_FOR_CLAIMS:
        with findings.catching():
            findings.warn(*_warnings_about_claims(pack, level, games))
    return findings


def _size(game: Game) -> int:
    width, height = game.frame.size or (len(game.reveal().places), 1)
    return width * height


def _play(game: Game, findings: Findings) -> None:
    rng = random.Random(game.seed)
    verbs = game.level.presentation.verbs
    findings.games += 1
    for _ in range(_COMMANDS_A_GAME):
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


def _warnings_about_claims(pack: Pack, level: Level, games: int) -> Iterator[Fault]:
    """Warn if random play meets a false proof, or harm after a command that is called safe."""
    keys = [key for key, rule in level.rules.items() if _has_own_claims(rule)]
    runs, commands = min(games, _RUNS_FOR_CLAIMS), _COMMANDS_A_GAME
    if not keys:
        # The built-in rules' claims are well tested, so the levels share one run between them.
        runs, commands = 1, max(_FEWEST_COMMANDS, commands // len(pack.levels))
    try:
        for seed in range(1, runs + 1):
            the_claims_are_true(pack, seed, commands)
            a_safe_command_is_safe(pack, seed, commands)
    except AssertionError as error:
        if keys:
            yield level.fault(f"{keys[-1]}.claims", f"{error} Look at {either(keys)}.")
        else:
            advice = "They are all built in, so the fault is the engine's. Please report it."
            yield level.fault("rules", f"{error} {advice}")


def _has_own_claims(rule: object) -> bool:
    """Say whether a rule's claims come from a script's table, or from a plugin."""
    is_built_in = type(rule).__module__.startswith("wumpus.plugins.")
    return getattr(rule, "claims", None) is not None or not is_built_in


def _unknown_shapes_and_sounds(level: Level) -> Iterator[Fault]:
    """Warn of shapes and sounds for which the window would quietly use a default."""
    for kind, look in level.presentation.looks.items():
        if look.shape and look.shape not in STOCK_SHAPES:
            message = f"there is no shape {look.shape!r}. {suggest(look.shape, STOCK_SHAPES)}"
            yield level.fault(f"things.{kind}.look.shape", message)
    for event, cue in level.presentation.cues.items():
        if cue.sound and not is_file_name(cue.sound) and cue.sound not in STOCK_SOUNDS:
            message = f"there is no sound {cue.sound!r}. {suggest(cue.sound, STOCK_SOUNDS)}"
            yield level.fault(f"cues.{event}.sound", message)


def controls_without_a_verb(packs: list[Pack]) -> Iterator[Fault]:
    """Warn of the first pack's controls that name a verb which none of the packs ever has."""
    levels = [level for pack in packs for level in pack.levels.values()]
    verbs = dict.fromkeys(verb for level in levels for verb in level.presentation.verbs)
    for level in packs[0].levels.values():
        for key, command in _commands(level.presentation.controls):
            verb = next(iter(command.split()), "")
            if verb not in (*verbs, *CORE_VERBS, "hint"):
                cause = f"controls.{key} names {verb!r}, which is no verb of this game"
                yield level.fault(f"controls.{key}", f"{cause}. {suggest(verb, verbs)}")


def _commands(controls: Controls) -> Iterator[tuple[str, str]]:
    """Yield each command that the controls can give, with its dotted key."""
    for table in ("keys", "typed", "alone", "meanwhile"):
        for key, given in getattr(controls, table).items():
            commands = [given] if isinstance(given, str) else given
            for command in commands:
                yield f"{table}.{key}", command
    for verb in controls.choose:
        yield "choose", verb
    if controls.real_time:
        for role in ("walk", "face", "wait"):
            yield f"real_time.{role}", getattr(controls.real_time, role)
