"""Checks that hints and verdicts are true: of the real layout, and of what the engine then does."""

import random
from collections.abc import Iterator

from wumpus.core.claims import Silent
from wumpus.core.claims.answers import Advisor, Reasoner
from wumpus.core.engine.frame import Command, place_name
from wumpus.core.engine.game import Game
from wumpus.core.engine.state import PLAYER
from wumpus.core.packs.pack import Pack
from wumpus.core.testing.outcomes import Tryout, try_out
from wumpus.core.testing.playing import accepts, expect, playable, random_command

_LIVES = 4
_COMMANDS_TRIED_A_TURN = 6
_ADVICE_FOLLOWED = 0.5
_ASK = "Do the rules' claims say all that they do?"


def the_claims_are_true(pack: Pack, seed: int, commands: int) -> None:
    """Whatever the reasoner proves from the rules' claims holds in the true layout.

    The player is lucky: a command that would end the game is mostly taken back.
    """
    game = Game(pack, seed)
    rng = random.Random(seed)
    if game.level.claims.real_time:
        return
    reasoner = game.level.reasoner()
    command = None
    for _ in range(commands):
        reasoner.learn(game.frame, command if seed % 2 else None)
        _check_proofs(game, reasoner)
        for command in _random_commands(game, rng, _LIVES):
            tried = game.fork()
            if accepts(tried, command) and tried.frame.status == "playing":
                game = tried
                break
        else:
            game.step("again")
            command = None
            reasoner = game.level.reasoner()


def _check_proofs(game: Game, reasoner: Reasoner) -> None:
    world = game._world
    level = game.level
    places = {*world.geometry.around(game.frame.at, 3), game.frame.at, *reasoner.hint().risks}
    for kind in sorted(level.kinds.keys() - {PLAYER}):
        holding = {thing.at for thing in world.things(kind)}
        for place in sorted(places.union(holding)):
            chance = reasoner.chance(kind, place)
            if chance is None:
                expect(level.claims.of(Silent), f"no layout fits the frames. {_ASK}", game)
                continue
            is_there = place in holding
            if chance == (0 if is_there else 1):
                said = f"{'a lack of' if is_there else 'a'} {kind} in {place_name(place)}"
                expect(False, f"the hint is sure of {said}, and is wrong. {_ASK}", game)


def a_safe_command_is_safe(pack: Pack, seed: int, commands: int) -> None:
    """No command whose verdict is ``safe`` loses the game, harms the player or carries them off.

    What no command could avoid is excused. Each turn, the advised command and some random ones
    are tried on forks. The player goes on by one that does not end the game, often the advised.
    """
    game = Game(pack, seed)
    rng = random.Random(seed)
    if game.level.claims.real_time:
        return
    advisor = game.level.advisor()
    advisor.learn(game.frame)
    for _ in range(commands):
        outcomes = list(_try_commands(game, advisor, rng))
        for outcome in outcomes:
            _check_verdict(game, advisor, outcome, rng)
        survived = [outcome for outcome in outcomes if outcome.game.frame.status == "playing"]
        if survived:
            chosen = survived[0] if rng.random() < _ADVICE_FOLLOWED else rng.choice(survived)
            game = chosen.game
            advisor.learn(game.frame, chosen.command)
        else:
            game.step("again")
            advisor = game.level.advisor()
            advisor.learn(game.frame)


def _try_commands(game: Game, advisor: Advisor, rng: random.Random) -> Iterator[Tryout]:
    """Yield what comes of the advised command, and then of some random ones."""
    if game.frame.status != "playing":
        return
    advice = advisor.advise()
    commands = [advice.command] if advice else []
    commands += _random_commands(game, rng, _COMMANDS_TRIED_A_TURN)
    for command in dict.fromkeys(commands):
        if outcome := try_out(game, command):
            yield outcome


def _random_commands(game: Game, rng: random.Random, count: int) -> list[Command]:
    verbs = game.level.presentation.verbs
    if not playable(game.frame, verbs):
        return []
    return [random_command(game.frame, verbs, rng) for _ in range(count)]


def _check_verdict(game: Game, advisor: Advisor, outcome: Tryout, rng: random.Random) -> None:
    command = outcome.command
    if advisor.reasoner.kills(command) == 1:
        expect(outcome.killed, f"`{command}` is sure to kill, and does not. {_ASK}", game)
    if not outcome.mishap or outcome.is_out_of_the_blue:
        return
    if advisor.assess(command).verdict == "safe" and _could_be_avoided(game, outcome, rng):
        expect(False, f"`{command}` is called safe, and {outcome.mishap}. {_ASK}", game)


def _could_be_avoided(game: Game, outcome: Tryout, rng: random.Random) -> bool:
    """Say whether some other command lets time pass, and the game go on unharmed.

    One that enters another mode, as a shot that is steered does, may only put the end off.
    """
    for command in dict.fromkeys(_random_commands(game, rng, 10 * _COMMANDS_TRIED_A_TURN)):
        other = try_out(game, command)
        if other is None or other.mishap or other.game.frame.status != "playing":
            continue
        is_same_mode = other.game.frame.get("mode") == game.frame.get("mode")
        if is_same_mode and other.ticks >= min(outcome.ticks, 1):
            return True
    return False
