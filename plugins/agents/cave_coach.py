"""The coach `cave`: exact risks in Yob's game, whose tunnels and counts anyone may know.

This module reads the frames as evidence. The sums are in `cave_odds`.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from wumpus.core import Frame, Hint, Knowledge, Level, Place
from wumpus.plugins.agents import likeness
from wumpus.plugins.agents.cave_odds import Dwellers, Trail, chances
from wumpus.plugins.agents.likeness import ANY
from wumpus.plugins.hazards.contact import Carries, Harms
from wumpus.plugins.hazards.target import Target
from wumpus.plugins.hazards.wander import Wanders
from wumpus.plugins.percepts.nearby import Nearby
from wumpus.plugins.percepts.sight import Sight
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.placement.routes import Goal
from wumpus.plugins.topologies.cave import Cave
from wumpus.plugins.topologies.classic_caves import CLASSIC_CAVES
from wumpus.plugins.verbs.arrows import ShootPath
from wumpus.plugins.verbs.steps import MoveTo

MOST_LAYOUTS = 300_000
"""The most ways to place the pits and the bats that the coach will go through."""

_YOB: likeness.Expected = {
    "topology": (Cave, dict.fromkeys(["classic", "tunnels", "names", "plan", "counted_from"], ANY)),
    "things.wumpus": (Placement, {}),
    "things.wumpus.goal": (Goal, {}),
    "things.wumpus.startled": (Wanders, {"on": "visit", "chance": ANY}),
    "things.wumpus.woken": (Wanders, {"on": "miss", "chance": ANY}),
    "things.wumpus.hazard": (Harms, {}),
    "things.wumpus.target": (Target, {}),
    "things.wumpus.percept": (Nearby, {"id": "stench"}),
    "things.player": (Placement, {}),
    "things.player.target": (Target, {"event": "arrow"}),
    "things.pit": (Placement, {"count": ANY}),
    "things.pit.hazard": (Harms, {}),
    "things.pit.percept": (Nearby, {"id": "breeze"}),
    "things.bats": (Placement, {"count": ANY}),
    "things.bats.hazard": (Carries, {}),
    "things.bats.percept": (Nearby, {"id": "flutter"}),
    "verbs.move": (MoveTo, {"stay": ANY}),
    "verbs.shoot": (ShootPath, {"most": ANY, "no_turning_back": ANY, "ammo": ANY}),
    "rules.sight": (Sight, {}),
}


class CaveCoach:
    """Gives the chance of a `pit`, the `wumpus` and `bats` in each room of the frontier."""

    def hint(self, level: Level, frames: Sequence[Frame]) -> Hint:
        fixed = [kind for kind in level.kinds if likeness.is_fixed(level, kind)]
        if changed := _changes(level, fixed):
            return likeness.no_hints(changed[0])
        if frames[-1].status != "playing":
            return Hint(note="The game is over, so there are no hints.")
        evidence = _Evidence(level, frames[0].at)
        for frame in frames:
            evidence.add(frame)
        if max(1, evidence.pits.at_most()) * max(1, evidence.bats.at_most()) > MOST_LAYOUTS:
            return Hint(note="There are no hints yet: too many layouts of this cave are possible.")
        found = chances(evidence.trail, evidence.pits, evidence.bats)
        if found is None:
            return Hint(note="There are no hints: no cave of the usual kind fits these percepts.")
        risks = {
            room: {kind: by_room.get(room, 0.0) for kind, by_room in found.items()}
            for room in Knowledge(frames).frontier()
        }
        assumed = "This world is fixed. The odds assume that its things were placed at random."
        return Hint(risks, assumed if fixed else "")


def _changes(level: Level, fixed: list[str]) -> list[str]:
    expected = likeness.allowing(_YOB, {f"things.{kind}": {"at": ANY} for kind in fixed})
    if changed := likeness.changes_to_the_odds(level, expected):
        return changed
    rules: dict[str, Any] = level.rules
    fitting = {
        "things.wumpus": _count(level, "wumpus") == 1,
        "things.pit": isinstance(_count(level, "pit"), int),
        "things.bats": isinstance(_count(level, "bats"), int),
        # Without its alarm, a bump would go untold.
        "things.wumpus.startled": bool(rules["things.wumpus.startled"].alarm),
    }
    return [key for key, fits in fitting.items() if not fits]


def _count(level: Level, kind: str) -> Any:
    placement: Any = level.rules[f"things.{kind}"]
    return len(placement.at) or placement.count


class _Evidence:
    """Folds the frames of a player who is still alive."""

    def __init__(self, level: Level, start: Place) -> None:
        rules: dict[str, Any] = level.rules
        cave, self._woken = rules["topology"], rules["things.wumpus.woken"]
        self._tunnels: dict[Place, Sequence[Place]] = dict(
            enumerate(cave.tunnels or CLASSIC_CAVES[cave.classic], 1)
        )
        self.trail = Trail(self._tunnels, start)
        self.pits = Dwellers(self._tunnels, _count(level, "pit"))
        self.bats = Dwellers(self._tunnels, _count(level, "bats"))

    def add(self, frame: Frame) -> None:
        told = {event.id: event for event in frame.events}
        if "shot" in told:
            self.trail.missed_by(frame.at, told["shot"].data["path"])
            # If the pack has words for the wumpus's moving, the player knows whether it did.
            chance = "woken" in told if self._woken.text else self._woken.chance
            self.trail.stir(Fraction(chance).limit_denominator())
            self.trail.learn([frame.at], present=False)
        else:
            self._travel(frame)
        exits = self._tunnels[frame.at]
        self.trail.learn(exits, present="stench" in frame.percepts)
        self.pits.learn(exits, present="breeze" in frame.percepts)
        self.bats.learn(exits, present="flutter" in frame.percepts)

    def _travel(self, frame: Frame) -> None:
        """Follow the player through each room of a turn: all but the last held bats."""
        bumped = False
        for event in frame.events:
            if event.id == "alarm":
                bumped = True
            elif event.id == "carried":
                self._enter(event.data["at"], bumped=bumped, bats=True)
                bumped = False
        self._enter(frame.at, bumped=bumped, bats=False)

    def _enter(self, room: Place, *, bumped: bool, bats: bool) -> None:
        self.pits.learn([room], present=False)
        self.bats.learn([room], present=bats)
        self.trail.learn([room], present=bumped)
        if bumped:
            # The player lived, so the wumpus left.
            self.trail.stir(Fraction(1))
            self.trail.learn([room], present=False)
