"""Try a loaded pack out for ``wumpus check``: its files, its play and its claims.

Which packs are loaded, and with what, is decided in `wumpus.cli.checker`. The dealing and the
playing are in `wumpus.play.checking`, which the editor uses too.
"""

from collections.abc import Iterator

import attrs

from wumpus.core import (
    CORE_VERBS,
    ENGINE,
    Controls,
    Fault,
    InputError,
    Level,
    Pack,
    Refused,
    either,
    find_asset,
    suggest,
)
from wumpus.core.testing import a_safe_command_is_safe, the_claims_are_true
from wumpus.core.testing.engine import a_seed_gives_the_same_game
from wumpus.frontends.arcade.assets import is_file_name, unusable
from wumpus.play.checking import COMMANDS_A_GAME, Findings, places_in, try_level
from wumpus.play.maps.figures import STOCK as STOCK_SHAPES
from wumpus.play.sounds.synth import STOCK as STOCK_SOUNDS

_MOST_PLACES_CHECKED = 2_000
_RUNS_TO_REPEAT = 10
_RUNS_FOR_CLAIMS = 3
_FEWEST_COMMANDS = 10


def try_out(pack: Pack, games: int, *, trust_built_in_claims: bool = False) -> Findings:
    """Deal and play each level with the seeds from 1 up."""
    findings = Findings()
    findings.warn(*pack.warnings)
    by_level = {
        number: _try_level(pack, number, games, trust_built_in_claims) for number in pack.levels
    }
    for number, found in by_level.items():
        findings.add(found, f"level {number}" if len(by_level) > 1 else "")
    for doubt, when in findings.warnings.items():
        if when and all(doubt in found.warnings for found in by_level.values()):
            findings.warnings[doubt] = ""
    return findings


def _try_level(pack: Pack, number: int, games: int, trust_built_in_claims: bool) -> Findings:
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
    found, played = try_level(pack, games)
    findings.add(found)
    if not findings.faults and places_in(played[0]) <= _MOST_PLACES_CHECKED:
        with findings.catching():
            _check_that_games_repeat(pack, level, games)
            if _keys_with_own_claims(level) or not trust_built_in_claims:
                findings.warn(*_warnings_about_claims(pack, level, games))
    return findings


def _check_that_games_repeat(pack: Pack, level: Level, games: int) -> None:
    """Raise `InputError` if a plugin's rule makes one seed give two games. A script cannot."""
    keys = [key for key, offer in level.sources.items() if offer.distribution != ENGINE]
    if not keys:
        return
    try:
        for seed in range(1, min(games, _RUNS_TO_REPEAT) + 1):
            a_seed_gives_the_same_game(pack, seed, COMMANDS_A_GAME)
    except (AssertionError, Refused) as error:
        cause = "one seed gave two different games, so logs would not verify"
        advice = f"In {either(keys)}, roll only world.dice, and keep no state."
        raise InputError(level.fault(keys[-1], f"{cause}. {advice}")) from error


def _warnings_about_claims(pack: Pack, level: Level, games: int) -> Iterator[Fault]:
    """Warn if random play meets a false proof, or harm after a command that is called safe."""
    keys = _keys_with_own_claims(level)
    runs = min(games, _RUNS_FOR_CLAIMS)
    commands = COMMANDS_A_GAME
    if not keys:
        # The built-in rules' claims are well tested, so the levels share one run between them.
        runs = 1
        commands = max(_FEWEST_COMMANDS, commands // len(pack.levels))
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


def _keys_with_own_claims(level: Level) -> list[str]:
    """List the rules whose claims come from a plugin, or from a script's table."""
    return [
        key
        for key, rule in level.rules.items()
        if level.sources[key].distribution != ENGINE or getattr(rule, "claims", None) is not None
    ]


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
