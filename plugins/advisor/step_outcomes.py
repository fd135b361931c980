"""Where a verb that walks may leave the player: where it aims, to one side, or where they were."""

from typing import NamedTuple

from wumpus.core import COMPASS, Command, Place, claims
from wumpus.plugins.reasoning.reasoner import GameReasoner

_MAY_BE_BARRED = 0.25
"""A guess at the chance that a wall or a lock, which is not known of, stops a step."""


class StepOutcome(NamedTuple):
    """By some ``chance`` the player arrives in a ``place``. None means that they do not move."""

    chance: float
    place: Place | None


def step_outcomes(
    reasoner: GameReasoner, walks: claims.Walks, command: Command
) -> list[StepOutcome]:
    """List all that may come of a command that walks. The first is what it is meant to do."""
    index = reasoner.index
    holding = [trap.stat for trap in index.traps]
    holding += [guard.stat for guard in index.guards if guard.tag == "step"]
    if any(reasoner.frame.stats.get(stat, 0) > 0 for stat in holding):
        return [StepOutcome(1.0, None)]
    aims = _aims(reasoner, walks, command)
    found = [StepOutcome((1 - walks.slips) / len(aims), aim) for aim in aims]
    if walks.slips and aims != [None]:
        aim = aims[0] if len(aims) == 1 else None
        sides = slips_to(reasoner, walks, reasoner.frame.at, aim)
        found += [StepOutcome(walks.slips / max(len(sides), 1), side) for side in (*sides, None)]
    return [after for outcome in found for after in _past_bars(reasoner, outcome)]


def slips_to(
    reasoner: GameReasoner, walks: claims.Walks, at: Place, to: Place | None
) -> list[Place]:
    """List where a step may slip to instead: to either side, or else any other exit."""
    known_map = reasoner.known_map
    others = [near for near in known_map.exits(at) if near != to]
    if walks.by == "place" or to is None:
        return others
    headings = [way for way in COMPASS.values() if known_map.ahead(at, way) == to]
    if not headings:
        return others
    sides = (known_map.ahead(at, (way + turn) % 360) for way in headings for turn in (90, 270))
    return [side for side in sides if side is not None]


def _aims(reasoner: GameReasoner, walks: claims.Walks, command: Command) -> list[Place | None]:
    """List the places at which a command may aim. There are several if the way is not known."""
    if (to := reasoner.target(command)) is not None:
        return [to]
    known_map = reasoner.known_map
    at = reasoner.frame.at
    exits = reasoner.exits(at)
    if walks.by in ("ahead", "compass") and not known_map.knows_headings(at):
        return [*exits, None]
    if walks.by == "place":
        loops = command.args[:1] == (at,) and at in exits and not walks.stays
    else:
        loops = walks.by != "link" and reasoner.place_ahead(walks, command) == at
    return [at if loops else None]


def _past_bars(reasoner: GameReasoner, outcome: StepOutcome) -> list[StepOutcome]:
    """Allow for a wall or a lock in the place where a step would land."""
    chance, place = outcome
    if place is None:
        return [outcome]
    if reasoner.is_barred(place):
        return [StepOutcome(chance, None)]
    if reasoner.may_be_barred(place):
        stopped = chance * _MAY_BE_BARRED
        return [StepOutcome(chance - stopped, place), StepOutcome(stopped, None)]
    return [outcome]
