"""Where a missile may fly, what its fall proves, and how likely it is to kill."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wumpus.core import Place, claims
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Evidence
from wumpus.plugins.reasoning.known_map import KnownMap
from wumpus.plugins.reasoning.odds import unproved

_MOST_FLIGHTS = 700


class Flight(NamedTuple):
    """One way that a shot may go: the places that it strikes, and if it then leaves the map."""

    chance: float
    places: tuple[Place, ...]
    lost: bool = False


def straight(known_map: KnownMap, shoots: claims.Shoots, start: Place, facing: int) -> list[Flight]:
    """Return the flights of a shot in a direction."""
    line = list(known_map.line(start, facing, shoots.most))
    own = (start,) if shoots.own_place else ()
    named = [(at, sure) for at, sure in line if at is not None and at not in own]
    whole = Flight(1.0, (*own, *(at for at, _ in named)), any(at is None for at, _ in line))
    sure = (*own, *(at for at, _ in itertools.takewhile(lambda step: step[1], named)))
    return [whole] if sure == whole.places else [whole._replace(chance=0.5), Flight(0.5, sure)]


def crooked(
    known_map: KnownMap, shoots: claims.Shoots, start: Place, path: Sequence[Place]
) -> list[Flight]:
    """Return the flights of a shot along a path, which goes astray where no exit leads on."""
    path = path[: shoots.most or None]
    each = shoots.strikes == "each"
    done: list[Flight] = []
    flying: list[tuple[float, tuple[Place, ...], bool]] = [(1.0, (start,), False)]

    def land(chance: float, trail: tuple[Place, ...]) -> None:
        if chance:
            done.append(Flight(chance, trail[1:] if each else trail[-1:]))

    for index, aim in enumerate(path):
        may_fall_short = index < min(len(shoots.falls_short), len(path) - 1)
        falls = shoots.falls_short[index] if may_fall_short else 0
        onward: list[tuple[float, tuple[Place, ...], bool]] = []
        for chance, trail, wild in flying:
            exits, mapped = known_map.sure_exits(trail[-1])
            if aim in exits and not wild:
                exits = (aim,)
            elif not (mapped and exits) or len(flying) + len(onward) > _MOST_FLIGHTS:
                done.append(Flight(chance, trail[1:] if each else (), bool(exits) or not mapped))
                continue
            for to in exits:
                stops = 1.0 if to != aim and shoots.astray == "stops" else falls
                land(chance / len(exits) * stops, (*trail, to))
                if stops < 1:
                    runs_wild = wild or (to != aim and shoots.astray == "wild")
                    onward.append((chance / len(exits) * (1 - stops), (*trail, to), runs_wild))
        flying = onward
    for chance, trail, _ in flying:
        land(chance, trail)
    return done


def missed(beliefs: Beliefs, flights: Iterable[Flight], start: Place) -> None:
    """Take in that nothing stopped a missile."""
    index = beliefs.index
    flights = [f for f in flights if not (index.player_is_target and start in f.places)]
    whole = sum(flight.chance for flight in flights)
    crossed = [set(f.places) for f in flights]
    for target in index.targets:
        belief = beliefs.of[target.kind]
        if any(flight.lost for flight in flights) or not (belief.lone or len(flights) == 1):
            belief.exact = False
        for place in set().union(*crossed):
            past = [f.chance for f, its in zip(flights, crossed, strict=True) if place not in its]
            if target.chance == 1 and not past:
                beliefs.clear(target.kind, [place], Evidence("miss"))
            else:
                belief.scale(place, 1 - target.chance + target.chance * sum(past) / whole)
                beliefs.invalidate(target.kind)


def reach(beliefs: Beliefs, flights: Iterable[Flight], target: claims.Struck) -> list[Place] | None:
    """Return the places where a target may have stopped a missile, or None for anywhere."""
    places: dict[Place, None] = {}
    for flight in flights:
        for place in flight.places:
            places[place] = None
            if target.chance == 1 and beliefs.odds(target.kind).at(place) == 1:
                break
        else:
            if flight.lost:
                return None
    return list(places)


def chance_to_kill(beliefs: Beliefs, flights: Iterable[Flight], start: Place) -> float:
    """Return the chance that a shot kills something other than the player."""
    chances = [(f.chance, _kills(beliefs, f, start)) for f in flights]
    if len({kills for _, kills in chances}) == 1:
        return chances[0][1]
    return unproved(sum(chance * kills for chance, kills in chances))


def _kills(beliefs: Beliefs, flight: Flight, start: Place) -> float:
    targets = [target for target in beliefs.index.targets if beliefs.of[target.kind].most]
    places = list(dict.fromkeys(flight.places))
    returns = beliefs.index.player_is_target and start in places
    if returns:
        del places[places.index(start) :]
    flying = 1.0
    killed = 0.0
    clear_way = True
    passed = dict.fromkeys((target.kind for target in targets), 0.0)
    for count, place in enumerate(places, 1):
        for target in targets:
            if not (chance := beliefs.odds(target.kind).at(place)):
                continue
            sure = clear_way and target.dies and target.chance == 1
            if sure and beliefs.any_in(target.kind, places[:count]) == 1:
                return 1.0
            if not target.dies:
                clear_way = False
            if beliefs.of[target.kind].lone:
                not_met_so_far = max(1 - passed[target.kind], 1e-12)
                passed[target.kind] += chance * target.chance
                chance = min(1.0, chance / not_met_so_far)
            stopped = flying * chance * target.chance
            if target.dies:
                killed += max(stopped, 1e-12)
            flying -= stopped
    if flight.lost and not returns:
        beyond = (_off_the_map(beliefs, t.kind, places[-1:]) for t in targets if t.dies)
        killed += max(flying, 1e-12) * sum(beyond)
    return unproved(killed) if killed else 0.0


def _off_the_map(beliefs: Beliefs, kind: str, last: Sequence[Place]) -> float:
    """Guess the chance that a missile meets a kind once it has left the known map."""
    odds = beliefs.odds(kind)
    known_map = beliefs.known_map
    shape = beliefs.index.shape
    named = sum(odds.chances.values())
    unnamed = odds.rest * max(0, known_map.size - len(odds.chances))
    if last and named and known_map.is_passage(last[0]) is None:
        # Whatever points to this place points as well to the far end, if it is a passage.
        share = min(unnamed / named, shape.passages / shape.places)
        return max(odds.at(last[0]) * share, 1e-12)
    return (named + unnamed) / known_map.size
