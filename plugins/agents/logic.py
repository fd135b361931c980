"""The agent `logic`: the knowledge-based agent of Russell and Norvig's chapter 7, for any pack.

Each turn it TELLs the advisor what it perceives, and ASKs what to do. The order in which the
advisor looks for something safe is `Planner.safe_plan`, in `wumpus.plugins.advisor.planner`.
"""

from collections.abc import Mapping

from wumpus.core import Agent, Claims, Command, Frame, VerbInfo, WumpusError, claims
from wumpus.plugins.advisor.advisor import GameAdvisor
from wumpus.plugins.advisor.planner import Planner
from wumpus.plugins.agents.random_agent import RandomAgent

_GIVE_UP = Command("forfeit", ("stuck",), "There is no way on.")


class LogicAgent(Agent):
    """Plays what `hint` advises: a risk only where nothing safe leads on, and it cannot leave."""

    name = "logic"
    planner: type[Planner] = Planner

    def __init__(self) -> None:
        self._claims: Claims | None = None
        self._advisor: GameAdvisor | None = None
        self._frame: Frame | None = None
        self._command: Command | None = None
        self._by_chance = RandomAgent()

    def study(self, claims: Claims) -> str:
        self._claims = claims
        self._advisor = None
        return why_unplayable(claims)

    def begin(self, verbs: Mapping[str, VerbInfo]) -> None:
        self._advisor = self._new_advisor()
        self._frame = self._command = None
        self._by_chance.begin(verbs)

    def act(self, frame: Frame) -> Command:
        advice = self._tell(frame).advise()
        if advice:
            self._command = Command(advice.command.verb, advice.command.args, advice.why)
        elif self._command is _GIVE_UP:  # It was refused, so some verb without claims is left.
            return self._by_chance.act(frame)
        else:
            self._command = _GIVE_UP
        return self._command

    def _tell(self, frame: Frame) -> GameAdvisor:
        """Pass a frame on. One that comes again means that the last command was refused."""
        last = self._frame
        self._frame = frame
        again = last is not None and (frame is last or bool(frame.get("error")))
        if self._advisor is None or (last is not None and frame.turn == 0 and not again):
            self._advisor = self._new_advisor()
            again = False
        if not again:
            self._advisor.learn_after(self._command, frame)
        elif self._command:
            self._advisor.refused(self._command)
        return self._advisor

    def _new_advisor(self) -> GameAdvisor:
        if self._claims is None:
            raise WumpusError(
                f"the agent {self.name} does not know the rules. "
                "Call study(game.level.claims) before it plays."
            )
        if why := why_unplayable(self._claims):
            raise WumpusError(f"the agent {self.name} cannot play this pack: {why}.")
        return GameAdvisor(self._claims, self.planner)


def why_unplayable(known: Claims) -> str:
    """Return why an agent that walks cannot play a level, or ``""``."""
    if known.real_time:
        return "it does not play in real time"
    return "" if known.of(claims.Walks) else "no verb of this pack claims to walk"
