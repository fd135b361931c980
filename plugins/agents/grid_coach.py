"""The coach `grid`: exact risks in the textbook's world, from what `logic` would know."""

from collections.abc import Sequence

from wumpus.core import Frame, Grid, Hint, Level
from wumpus.plugins.agents import likeness
from wumpus.plugins.agents.knowledge_base import PIT_CHANCE, KnowledgeBase
from wumpus.plugins.agents.likeness import ANY
from wumpus.plugins.fair.rule import Fair
from wumpus.plugins.percepts.nearby import Nearby

# The course packs differ from the book in these, but never for a player who is alive.
_COURSES = likeness.allowing(
    likeness.TEXTBOOK,
    {
        "things.player": {"at": ANY, "facing": ANY},
        "percepts.stench": {"here": ANY},
        "verbs.forward": {"bump_arrives": ANY},
        "verbs.shoot": {"own_place": ANY, "ammo": ANY},
    },
)
_LAID_OUT = {"at": ANY, "count": ANY, "chance": ANY, "absent": ANY}


class GridCoach:
    """Gives the chance of a `pit` and of the living `wumpus` in each square of the frontier."""

    def hint(self, level: Level, frames: Sequence[Frame]) -> Hint:
        fixed = [kind for kind in ("wumpus", "pit", "gold") if likeness.is_fixed(level, kind)]
        if changed := _changes(level, fixed):
            return likeness.no_hints(changed[0])
        if frames[-1].status != "playing" or frames[0].size is None:
            return Hint(note="The game is over, so there are no hints.")

        pit_chance: float = getattr(level.rules["things.pit"], "chance", 0)
        if "pit" in fixed:
            # A file without pits sets the chance to 0, which the player is not to learn.
            pit_chance = pit_chance or PIT_CHANCE
        known = KnowledgeBase(Grid(*frames[0].size), pit_chance)
        for frame in frames:
            known.tell(frame)
        if not known.is_consistent():
            return Hint(note="There are no hints: no world of the usual kind fits these percepts.")

        risks = {
            square: {"pit": known.chance_of_pit(square), "wumpus": known.chance_of_wumpus(square)}
            for square in sorted(known.frontier)
        }
        doubts = []
        if not known.verdict().exact:
            doubts.append("So many breezes overlap that the chances of pits are estimates.")
        if any(isinstance(rule, Fair) for rule in level.rules.values()):
            doubts.append(
                "These are an ordinary deal's odds. In a fair one, only 0 and 1 are exact."
            )
        usual = f"one wumpus, and a chance of {pit_chance:g} for each pit"
        assumed = [f"This world is fixed. The odds assume a random one: {usual}."] if fixed else []
        return Hint(risks, " ".join(doubts + assumed), exact=not doubts)


def _changes(level: Level, fixed: list[str]) -> list[str]:
    expected = dict(likeness.allowing(_COURSES, {f"things.{kind}": _LAID_OUT for kind in fixed}))
    if "things.carcass.percept" in level.rules:
        expected["things.carcass.percept"] = (Nearby, {"id": "stench", "within": 0})
    changed = likeness.changes_to_the_odds(level, expected)
    if len(getattr(level.rules.get("things.wumpus"), "at", ())) > 1:
        changed.append("things.wumpus")
    return [key for key in changed if not isinstance(level.rules.get(key), Fair)]
