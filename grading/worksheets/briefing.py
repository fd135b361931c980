"""Put into words all that an answer may rest on: a level's rules, and what a walk has shown."""

from collections.abc import Iterator
from typing import NamedTuple

from wumpus.core import PLAYER, Claims, Frame, Graph, Grid, Level, Place, claims, either, place_name
from wumpus.core.view.knowledge import readings_of
from wumpus.grading.worksheets.partly_played_games import GameSoFar
from wumpus.play.words import wording

_MOST_ROOMS_LISTED = 60


class Observation(NamedTuple):
    """What was ``sensed`` in one place, what else was ``found`` there, and any tunnels out."""

    at: Place
    sensed: tuple[str, ...]
    found: tuple[str, ...]
    exits: tuple[Place, ...]

    def __str__(self) -> str:
        parts = [f"{place_name(self.at)}: sensed {either(self.sensed, 'and') or 'nothing'}."]
        if self.exits:
            parts.append(f"Tunnels lead to {either(map(place_name, self.exits), 'and')}.")
        return " ".join([*parts, *self.found])


def observations(walk: GameSoFar) -> list[Observation]:
    """List the places of a walk, in the order in which they were first entered."""
    first_visits: dict[Place, Frame] = {}
    for frame in walk.frames:
        first_visits.setdefault(frame.at, frame)
    return [_observation(walk.level, frame) for frame in first_visits.values()]


def _observation(level: Level, frame: Frame) -> Observation:
    shown = level.presentation
    readings = readings_of(frame)
    declared = {sense.percept for sense in level.claims.of(claims.Sensed)}
    sensed = tuple(
        f"{id} ({shown.reading_text(id, readings[id])})" if id in readings else id
        for id in frame.percepts
        if id in declared
    )
    found = tuple(event.text for event in frame.events if event.text)
    return Observation(frame.at, sensed, found, () if frame.size else frame.exits or ())


def rules_of(level: Level) -> list[str]:
    """State the shape of a level's world, how its dangers are placed, and how they are sensed."""
    rules = level.claims
    dangers = [
        placed
        for placed in rules.of(claims.Placed)
        if placed.kind in rules.dangers and (placed.chance or placed.count[1])
    ]
    kinds = [placed.kind for placed in dangers]
    lines = [line for shaped in rules.of(claims.Shaped) for line in _shape(rules, shaped)]
    lines += (_placing(rules, placed, kinds) for placed in dangers)
    for sense in rules.of(claims.Sensed):
        if sources := [kind for kind in sense.of if kind in kinds]:
            lines.append(_sensing(rules, sense, sources))
    if mortal := [c.kind for c in rules.of(claims.Struck) if c.dies and c.kind in kinds]:
        lines += dict.fromkeys(_shooting(rules, bow, mortal) for bow in rules.of(claims.Shoots))
    if any(told.of for told in rules.of(claims.Tells)):
        lines.append("Every clue is true.")
    lines.append(
        f"A {rules.place} is safe if it is proved to hold no danger, dangerous if it is proved "
        "to hold one, and otherwise unknown. Nothing has moved since the game began."
    )
    return lines


def _shape(rules: Claims, shaped: claims.Shaped) -> Iterator[str]:
    world = shaped.geometry
    places = wording.plural(rules.place)
    if isinstance(world, Grid):
        yield (
            f"The world is a grid of {world.width} by {world.height} {places}, with [1,1] at the "
            "bottom left and [2,1] to its right. Those that share a side are one step apart."
        )
        if world.wrap:
            yield "Each edge of the grid is joined to the opposite one."
        squares = world.everywhere() if world.rows else ()
        if walls := [at for at in squares if world.sighting(at, ()).solid]:
            yield f"These are solid: {wording.listing(map(place_name, walls))}."
        for one, other in world.links:
            yield f"{place_name(one)} and {place_name(other)} are one step apart too."
        return
    if shaped.places:
        yield f"The cave has {shaped.places} {places}. A tunnel is one step."
    if isinstance(world, Graph) and len(world.places) <= _MOST_ROOMS_LISTED:
        tunnels = (f"{at} to {', '.join(map(str, world.exits(at)))}" for at in world.places)
        yield f"Tunnels lead from {'; '.join(tunnels)}."
        return
    if shaped.exits:
        yield f"No {rules.place} has more than {shaped.exits} tunnels out."
    yield "Every tunnel leads both ways." if shaped.two_way == 1 else "A tunnel may be one-way."


def _placing(rules: Claims, placed: claims.Placed, dangers: list[str]) -> str:
    thing = rules.some(placed.kind)
    place = rules.place
    fewest, most = placed.count
    if placed.chance:
        line = f"Each {place} was dealt {thing} with a chance of {placed.chance:g}"
    elif rules.of(claims.Extra, placed.kind):
        line = f"{fewest} or more {wording.plural(place)} hold {thing}"
    elif (fewest, most) == (1, 1):
        line = f"One {place} holds {thing}"
    else:
        number = str(most) if fewest == most else f"{fewest} to {most}"
        line = f"{number} {wording.plural(place)} hold {thing}"
    exceptions = ["where you began"] if PLAYER in placed.apart else []
    if others := [rules.some(kind) for kind in placed.apart if kind in dangers]:
        exceptions.append(f"with {either(others)}")
    return f"{line}, but not {' or '.join(exceptions)}." if exceptions else f"{line}."


def _sensing(rules: Claims, sense: claims.Sensed, sources: list[str]) -> str:
    things = either(map(rules.some, sources))
    if sense.within == 0:
        where = f"in your {rules.place}"
    else:
        where = "one step away" if sense.within == 1 else f"up to {sense.within} steps away"
        if sense.ahead:
            where += ", straight ahead"
        if sense.here:
            where += f", or in your own {rules.place}"
    parts = [f"You sense {sense.percept} if, and only if, you have {things} {where}."]
    if sense.diagonals:
        parts.append("A step across a corner counts.")
    if sense.reading == "count":
        parts.append(f"Its count is how many of those {wording.plural(rules.place)} hold one.")
    elif sense.reading:
        parts.append(f"Its {sense.reading} is that of the nearest.")
    if sense.misses:
        parts.append(f"But it is missed with a chance of {sense.misses:g}.")
    if sense.false_alarms:
        parts.append(f"But it comes falsely with a chance of {sense.false_alarms:g}.")
    return " ".join(parts)


def _shooting(rules: Claims, bow: claims.Shoots, mortal: list[str]) -> str:
    flight = "straight"
    if bow.by in ("path", "steered"):
        most = f"up to {bow.most}" if bow.most else "any"
        flight = f"through {most} joined {wording.plural(rules.place)} that you name"
    return f"A shot flies {flight}, and can kill {either(map(rules.some, mortal))}."
