"""The rules of fair play for one of an agent's turns, alike in ``eval`` and ``run --agent``."""

import contextlib
import itertools
from collections.abc import Sequence

import msgspec

from wumpus.core import CORE_VERBS, Command, Frame, Game, Grid, Param, Refused
from wumpus.grading.agents.failures import Failure
from wumpus.grading.agents.players import Player

MOST_REFUSALS = 100
STEP_LIMIT = "step-limit"
_FOR_PEOPLE = frozenset({*CORE_VERBS, "hint"})
_DEBUG_KEYS = ("things", "tunnels")


def play_turn(game: Game, player: Player) -> Command:
    """Play and return the agent's next command, or forfeit at the step limit. Raises `Failure`."""
    level = game.level
    if game.frame.turn >= level.step_limit:
        return forfeit(game, STEP_LIMIT, unfinished(level.step_limit))
    frame = for_agent(game.frame) if game.debug else game.frame
    refusal = None
    for _ in range(MOST_REFUSALS):
        try:
            command = player.act(frame, refusal)
            if command.verb == "forfeit" and _is_dead_end(game):
                break
            declared = level.presentation.verbs.get(command.verb)
            if command.verb in _FOR_PEOPLE or (declared and declared.aid):
                raise Refused(f"an agent may not use {command.verb!r}", "unfair")
            if declared:  # This form is quicker, but would read an odd verb as a whole command.
                game.step(command.verb, *command.args, reason=command.reason)
            else:
                game.step(command)
        except Refused as error:
            refusal = error
            player.refused(refusal)
        else:
            return command
    if _is_dead_end(game):
        return forfeit(game, "stuck", "no command can be played here.")
    player.lost_track()
    raise Failure("crash", f"{MOST_REFUSALS} commands in a row were refused. The last: {refusal}")


def _is_dead_end(game: Game) -> bool:
    """Say whether the game refuses all that is on offer, which is no fault of an agent's."""
    frame = game.frame
    for verb, declared in game.level.presentation.verbs.items():
        if verb not in frame.verbs or verb in _FOR_PEOPLE or declared.aid:
            continue
        for args in itertools.product(*(_values(param, frame) for param in declared.params)):
            with contextlib.suppress(Refused):
                game.fork().step(verb, *args)
                return False
    return True


def _values(param: Param, frame: Frame) -> Sequence[object]:
    if param.kind == "word":
        return param.words
    if param.kind == "number":
        return (param.low, param.high)
    beside = frame.exits or ()
    if frame.size is not None and not isinstance(frame.at, int):
        beside = Grid(*frame.size).exits(frame.at)
    return (*frame.get(param.choices, ()), *beside, frame.at)


def forfeit(game: Game, cause: str, why: str) -> Command:
    """End a game against the agent, and return the command that did so."""
    game.step("forfeit", cause, reason=why)
    return Command("forfeit", (cause,), why)


def unfinished(steps: int) -> str:
    """Say what is wrong with a game that reached the step limit."""
    return f"it had not finished after {steps:,} steps."


def for_agent(frame: Frame) -> Frame:
    """Take out of a frame what ``--debug`` shows to the person who watches."""
    extra = {key: value for key, value in (frame.extra or {}).items() if key not in _DEBUG_KEYS}
    return msgspec.structs.replace(frame, extra=extra or None)
