"""Mark a layout by letting the advisor play it, on the engine. That takes no knowledge of names."""

from collections.abc import Mapping, Sequence

from wumpus.core import PLAYER, Place, Refused, SafePlay, Thing, Trial, World, claims, play_safely
from wumpus.plugins.fair.search import Rooms, Scope
from wumpus.plugins.fair.standard import FEWEST_ROOMS, Marks

_MOST_COMMANDS = 12_000
"""How many commands one search may play, in all its trials together."""
_COST_OF_A_TRY = 8
"""What it costs to begin a trial, in commands."""
_SIZE = 4.0
_PROGRESS_OF_A_DEED = 10


def is_won(world: World, key: str, places: Mapping[int, Place | None] | None = None) -> bool:
    """Say whether the advisor wins a deal with every command safe."""
    return play_safely(Trial(world, key, places), explain=False).won


def places_in(rooms: Rooms, things: Sequence[Thing]) -> dict[int, Place | None]:
    """Return the new place of each thing that a layout moves, or None if it leaves it out."""
    places = {thing.id: room for room, there in rooms.items() for thing in there}
    return {thing.id: places.get(thing.id) for thing in things if places.get(thing.id) != thing.at}


class _PastPlays:
    """The plays of one search. The advisor sees only frames, so the same frames get the same play.

    Most swaps move things that the player never comes near, and the engine alone can show that.
    """

    def __init__(self) -> None:
        self._plays: list[SafePlay] = []

    def add(self, play: SafePlay) -> None:
        """Keep a play."""
        self._plays.append(play)

    def repeated_by(self, trial: Trial) -> SafePlay | None:
        """Return the play whose every frame a trial gives again, if there is one."""
        trial = trial.fork()
        alike = self._plays
        turn = 0
        while alike := [play for play in alike if play.frames[turn] == trial.frame]:
            for play in alike:
                if len(play.steps) == turn:
                    return play
            try:
                trial.step(alike[0].steps[turn].command)
            except Refused:
                break
            turn += 1
        return None


class AdvisorMarker:
    """Marks the layouts of some ``things``. A win should take a number of ``commands``."""

    def __init__(
        self, world: World, key: str, things: Sequence[Thing], commands: tuple[int, int]
    ) -> None:
        self._world = world
        self._key = key
        self._things = things
        self._fewest = commands[0]
        self._most = min(commands[1], world.level.step_limit)
        self._played = 0
        self._plays = _PastPlays()
        known = world.level.claims
        everywhere = {placed.kind for placed in known.of(claims.Placed) if placed.chance == 1}
        self.scope = Scope(
            geometry=world.geometry,
            places=world.geometry.stops,
            movable={PLAYER, *world.level.kinds},
            thinnable=[kind for kind in known.dangers if kind not in everywhere],
            size=_SIZE,
        )

    @property
    def spent(self) -> float:
        """What share of its allowance of commands it has played."""
        return self._played / _MOST_COMMANDS

    def play(self, rooms: Rooms) -> SafePlay:
        """Return how far safe play goes in a layout."""
        places = places_in(rooms, self._things)
        trial = Trial(self._world, self._key, places, first_dice=True)
        if play := self._plays.repeated_by(trial):
            return play
        play = play_safely(trial, explain=False)
        self._plays.add(play)
        return play

    def mark(self, rooms: Rooms) -> Marks:
        """Play a layout, and say how good it is."""
        play = self.play(rooms)
        length = len(play.steps)
        visited = len({frame.at for frame in play.frames})
        self._played += _COST_OF_A_TRY + length
        if not play.won:
            deeds = len({step.place for step in play.steps if step.aim in ("shoot", "fetch")})
            return Marks(False, progress=visited + _PROGRESS_OF_A_DEED * deeds)
        if off_length := max(0, self._fewest - length, length - self._most):
            return Marks(True, unmet=1, progress=-off_length)
        if not is_won(self._world, self._key, places_in(rooms, self._things)):
            return Marks(False)
        gift = visited < min(FEWEST_ROOMS, len(self.scope.places) // 3)
        return Marks(True, gift=gift, par=length)
