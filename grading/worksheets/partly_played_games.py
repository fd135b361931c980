"""Find the positions that a worksheet asks about, by walking through a dealt game.

A walk ends before anything moves or dies, so what was sensed in each place is all the evidence.
"""

from collections.abc import Iterator

import attrs

from wumpus.core import (
    Advisor,
    Command,
    Dice,
    Frame,
    Game,
    Knowledge,
    Level,
    Place,
    Pose,
    Refused,
    Route,
    Router,
    claims,
)
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.walking import KnownWays

_MOST_PLACES = 12
"""A longer walk would not fit beside its question."""


@attrs.frozen
class GameSoFar:
    """A game so far: its ``frames``, and the ``commands`` that led from each to the next."""

    level: Level
    seed: int
    game: int
    frames: tuple[Frame, ...]
    commands: tuple[Command, ...]

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge(self.frames)


def positions(game: Game, dice: Dice) -> Iterator[tuple[GameSoFar, Advisor]]:
    """Play a game, and yield it at each new place, with an advisor that has followed it so far."""
    level = game.level
    advisor = game.level.advisor()
    notebook = Notebook(level.presentation, level.claims, [game.frame])
    knowledge = Knowledge([game.frame])
    frames = [game.frame]
    commands: list[Command] = []
    advisor.learn(game.frame)
    deadly = _places_of_dangers(game)
    for _ in range(_MOST_PLACES - 1):
        routes = _routes_to_new_places(game, knowledge)
        proved = [place for place in routes if advisor.reasoner.is_clear(place)]
        # Where no place is proved safe, the walker makes a lucky guess.
        goals = proved or [place for place in routes if place not in deadly]
        if not goals:
            return
        route = routes[dice.pick(sorted(goals))]
        for pose, command in route.steps():
            if game.frame.at != pose.at:
                return
            try:
                frame = game.step(command)
            except Refused:
                return
            notebook.learn(frame)
            knowledge.learn(frame)
            if frame.status != "playing" or notebook.notes(knowledge):
                return
            advisor.learn(frame, command)
            frames.append(frame)
            commands.append(command)
        if game.frame.at != route.pose.at:
            return
        yield GameSoFar(level, game.seed, game.start.game, tuple(frames), tuple(commands)), advisor


def _places_of_dangers(game: Game) -> set[Place]:
    dangers = set(game.level.claims.dangers)
    return {at for at, known in game.reveal().places.items() if dangers.intersection(known.things)}


def _routes_to_new_places(game: Game, knowledge: Knowledge) -> dict[Place, Route]:
    visited = {place for place, known in knowledge.places.items() if known.visited}
    verbs = [act for act in game.level.claims.of(claims.Acts) if act.verb in game.frame.verbs]
    router = Router(KnownWays(knowledge), verbs)
    start = Pose(game.frame.at, game.frame.facing)
    routes: dict[Place, Route] = {}
    for route in router.routes(start, lambda _start, _end: 0, visited.__contains__):
        if route.pose.at not in visited:
            routes.setdefault(route.pose.at, route)
    return routes
