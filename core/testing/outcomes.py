"""Play a command on a fork, and watch what the engine does to the player."""

import copy
from typing import NamedTuple

from wumpus.core.claims import Acts, Moves
from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.facts import Removed
from wumpus.core.engine.frame import Command, Place
from wumpus.core.engine.game import Game
from wumpus.core.engine.intents import Harm, Intent, Move
from wumpus.core.engine.state import PLAYER, Thing
from wumpus.core.engine.world import World
from wumpus.core.testing.playing import accepts

_NOT_CARRYING = ("step", "wander")
"""The tags of the player's own steps, and of a drift, which comes whatever is played."""
_BY_AN_EXIT = ("step", "chase")


class Tryout(NamedTuple):
    """The ``game`` after a ``command``, and the ``ticks`` that passed.

    ``mishap`` says what went wrong for the player, if anything did. It ``is_out_of_the_blue`` if
    it came with a thing that may land anywhere whatever is played, as in an earthquake.
    ``killed`` says that a thing left the world.
    """

    command: Command
    game: Game
    ticks: int
    mishap: str
    is_out_of_the_blue: bool
    killed: bool


def _kinds_that_jump(known: Claims) -> set[str]:
    """Return the kinds that may land anywhere, set off by nothing that the player does."""
    by_the_player = {"meet", "visit", "miss", "bump", *(act.signal for act in known.of(Acts))}
    jumps = (moves for moves in known.of(Moves) if moves.to == "anywhere")
    return {moves.kind for moves in jumps if moves.on not in by_the_player}


class _Witness:
    """Sees each intent last, and so only those that no rule has cancelled."""

    def __init__(self, game: Game) -> None:
        self._jumping = _kinds_that_jump(game.level.claims)
        self._jumpers: set[Thing] = set()
        self._jumpers_were_in: set[Place] = set()
        self._player_was_in: set[Place] = set()
        self.mishap = ""

    def see(self, world: World, intent: Intent) -> Intent:
        if isinstance(intent, Harm):
            self.mishap = f"the player is harmed ({intent.tag})"
        elif isinstance(intent, Move):
            self._see_move(intent)
        self._player_was_in.add(world.player.at)
        return intent

    def _see_move(self, move: Move) -> None:
        if move.thing.kind in self._jumping and move.tag not in _BY_AN_EXIT:
            self._jumpers.add(move.thing)
        if move.thing in self._jumpers:
            self._jumpers_were_in.add(move.to)
        if move.thing.kind == PLAYER:
            self._player_was_in.add(move.to)
            if move.tag not in _NOT_CARRYING:
                self.mishap = f"the player is carried off ({move.tag})"

    @property
    def saw_a_jump(self) -> bool:
        """True if the player, or something that came to them, may have landed anywhere."""
        return not self._jumpers_were_in.isdisjoint(self._player_was_in)


def try_out(game: Game, command: Command) -> Tryout | None:
    """Return what would come of a command, or None if it is refused."""
    tried = game.fork()
    witness = _Witness(game)
    world = tried._world
    phases = world._phases
    world._phases = copy.copy(phases)
    world._phases.intents = [*phases.intents, witness.see]
    if not accepts(tried, command):
        return None
    world._phases = phases
    mishap = witness.mishap
    if tried.frame.status == "lost":
        mishap = f"the game is lost ({tried.frame.cause or 'with no cause'})"
    killed = any(isinstance(fact, Removed) for fact in world.facts_of_turn())
    return Tryout(command, tried, world.tick - game._world.tick, mishap, witness.saw_a_jump, killed)
