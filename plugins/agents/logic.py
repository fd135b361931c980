"""The agent `logic`: the knowledge-based agent of Russell and Norvig's chapter 7.

Each turn it TELLs its knowledge base what it perceives, and ASKs which squares are
safe in every world that fits. It never takes a risk. Start reading at `think`.
"""

from collections.abc import Mapping

from wumpus.core import Agent, Command, Frame, Grid, Place, VerbInfo, WumpusError
from wumpus.plugins.agents.knowledge_base import KnowledgeBase, line_of_fire
from wumpus.plugins.agents.plans import Plan, Pose, ways_from

VERBS = ("forward", "left", "right", "grab", "shoot", "climb")


class LogicAgent(Agent):
    """Goes only where it can prove that it is safe, and shoots only when it cannot miss."""

    name = "logic"
    known: KnowledgeBase
    home: Place

    def __init__(self) -> None:
        self._plan: Plan | None = None

    def begin(self, verbs: Mapping[str, VerbInfo]) -> None:
        if any(verb not in verbs or verbs[verb].params for verb in VERBS):
            raise self._wrong_game()
        self._plan = None

    def act(self, frame: Frame) -> Command:
        if frame.size is None or frame.facing not in (0, 90, 180, 270):
            raise self._wrong_game()
        if self._plan is None or frame.turn == 0:
            self.known, self.home = KnowledgeBase(Grid(*frame.size)), frame.at
            self._plan = Plan({}, "")
        pose = Pose(frame.at, frame.facing or 0)
        if self.known.tell(frame) or pose not in self._plan.verbs:
            self._plan = self.think(frame, pose)
        return Command(self._plan.verbs.pop(pose), reason=self._plan.reason)

    def think(self, frame: Frame, pose: Pose) -> Plan:
        """Make a plan: the first of these that is possible."""
        if frame.stats.get("gold"):
            return self.leave(pose, "I have the gold, so I go back and climb out.")
        if "glitter" in frame.percepts:
            return Plan({pose: "grab"}, "There is a glitter, so the gold is here.")
        return self.explore(pose) or self.when_stuck(pose, armed=frame.stats.get("arrows", 0) > 0)

    def explore(self, pose: Pose) -> Plan | None:
        """Plan to visit the nearest new square that is provably safe, if there is one."""
        for way in ways_from(pose, self.known):
            square = way.pose.at
            if square in self.known.frontier and self.known.is_safe(square):
                return way.plan(self.known.why_safe(square))
        return None

    def when_stuck(self, pose: Pose, *, armed: bool) -> Plan:
        """With no safe square left to visit, kill the wumpus if that opens one, or give up."""
        plan = self.hunt(pose) if armed else None
        return plan or self.leave(pose, "No square left is provably safe, so I climb out.")

    def hunt(self, pose: Pose) -> Plan | None:
        """Plan a shot that hits in every model, if only the wumpus bars some square."""
        known, suspects = self.known, self.known.suspects
        if known.wumpus_dead or not suspects:
            return None
        if all(known.chance_of_pit(square) > 0 or known.is_doubtful(square) for square in suspects):
            return None
        for way in ways_from(pose, known):
            if way.pose.at in known.felt and suspects <= set(line_of_fire(known.grid, *way.pose)):
                where = known.where_is_the_wumpus()
                reason = f"The wumpus must be at {where}, and bars my way. My shot cannot miss."
                return way.plan(reason, then="shoot")
        return None

    def leave(self, pose: Pose, reason: str) -> Plan:
        """Plan to go back to where the game began, and climb out."""
        for way in ways_from(pose, self.known):
            if way.pose.at == self.home:
                return way.plan(reason, then="climb")
        # Only a mod can carry the player to where no safe way leads back.
        raise WumpusError(f"the agent {self.name} knows no safe way back to where it began.")

    def _wrong_game(self) -> WumpusError:
        return WumpusError(
            f"the agent {self.name} plays only games like textbook: a grid, with the verbs "
            f"{', '.join(VERBS)}. Choose such a pack, or the agent random."
        )
