"""The `Advisor` of one game: it takes in frames, advises, and judges commands."""

from collections.abc import Sequence

import msgspec

from wumpus.core import (
    Advice,
    Assessment,
    Claims,
    Command,
    ExpectedScores,
    Frame,
    Grade,
    Hint,
    Place,
)
from wumpus.plugins.advisor.fair_solution import FairSolution
from wumpus.plugins.advisor.goal import assuming_the_best
from wumpus.plugins.advisor.last_resort import LastResort
from wumpus.plugins.advisor.planner import Planner
from wumpus.plugins.advisor.plans import Plan, Why
from wumpus.plugins.advisor.position import Position
from wumpus.plugins.advisor.scores import expected_scores
from wumpus.plugins.advisor.verdicts import Judge
from wumpus.plugins.reasoning.odds import Contradiction
from wumpus.plugins.reasoning.reasoner import GameReasoner


class GameAdvisor:
    """Follows one game, whoever plays it. Its advice rests on the frames, and on nothing secret."""

    def __init__(self, claims: Claims, planner: type[Planner] = Planner) -> None:
        self._planner = planner
        # A verdict rests on what is proved. A plan must be made whatever a rule leaves unsaid.
        self._proved = self._assumed = Position(claims)
        if (assumed := assuming_the_best(claims)) is not claims:
            self._assumed = Position(assumed)
        self._fair_solution: FairSolution | None = None
        self._plan: Plan | None = None
        self._begun = False
        self._playing = False

    @property
    def reasoner(self) -> GameReasoner:
        """The reasoner that it has fed."""
        return self._proved.reasoner

    def learn(self, frame: Frame, command: Command | None = None) -> None:
        self._playing = frame.status == "playing"
        if not self._playing:
            self.reasoner.learn(frame, command)
            return
        if self._assumed is not self._proved:
            self._proved.learn(frame, command)
        news = self._assumed.learn(frame, command)
        if not self._begun:
            self._fair_solution = FairSolution.of(self._assumed.goal, frame)
        elif self._fair_solution and not self._fair_solution.follow(frame):
            self._fair_solution = self._plan = None
        self._begun = True
        self._plan = self._rest_of_plan(command, news=news)

    def learn_after(self, advised: Command | None, frame: Frame) -> None:
        """Take in an agent's next frame, which may not have come of the command that it gave."""
        played = advised and self._begun and self._assumed.may_have_led_to(advised, frame)
        self.learn(frame, advised if played else None)

    def _rest_of_plan(self, command: Command | None, *, news: bool) -> Plan | None:
        """Return what is left of the plan, if it was followed and nothing has changed."""
        plan = self._plan
        position = self._assumed
        if plan is None or len(plan.steps) < 2 or plan.steps[1].pose != position.pose:
            return None
        planned = plan.steps[0].command
        if command is None or (command.verb, command.args) != (planned.verb, planned.args):
            return None
        in_flight = position.goal.steer in position.frame.verbs
        if in_flight != (plan.steps[1].command.verb == position.goal.steer):
            return None
        if (news or position.has_item_here()) and not in_flight:
            return None
        return plan._replace(steps=plan.steps[1:])

    def refused(self, command: Command) -> None:
        if self._playing:
            self._assumed.refused(command)
            self._plan = None

    # Advice

    def advise(self, *, explain: bool = True) -> Advice | None:
        if not (self._playing and self._assumed.goal.walks):
            return None
        if self._plan is None:
            self._plan = self._make_plan()
        if self._plan is None:
            return None
        plan = self._plan
        step = self._plan.steps[0]
        risk = self._risk_of(step.command)
        verdict: Grade
        if risk is None:
            verdict = "unknown"
        elif risk == 0:
            verdict = "safe"
        else:
            verdict = "gamble"
        aim = plan.aim
        if aim in ("explore", "fetch") and not self._is_proved_harmless(plan.place):
            aim = "gamble"
        why = self._worded(step.why) if explain else ""
        return Advice(
            step.command, verdict, why, risk, aim, plan.place, plan.hindsight, plan.through
        )

    def _worded(self, why: Why) -> str:
        try:
            return why if isinstance(why, str) else why()
        except Contradiction:
            self._assumed.reasoner.contradicted = True
            return ""

    def _is_proved_harmless(self, place: Place) -> bool:
        return self._assumed is self._proved or self._proved.risks.in_place(place) == 0

    def _risk_of(self, command: Command) -> float | None:
        try:
            return self._proved.risks.of(command).chance
        except Contradiction:
            self.reasoner.contradicted = True
            return None

    def _make_plan(self) -> Plan | None:
        try:
            return self._choose(self._planner(self._assumed))
        except Contradiction:
            self._assumed.reasoner.contradicted = True
            return self._choose(self._planner(self._assumed))

    def _choose(self, planner: Planner) -> Plan | None:
        position = planner.position
        if position.goal.steer in position.frame.verbs:
            return planner.steer()
        if plan := planner.get_free():
            return plan
        if position.reasoner.contradicted:
            return LastResort(position).plan()
        plan = (self._fair_solution and self._fair_solution.plan(planner)) or planner.plan()
        if plan and plan.steps:
            first = plan.steps[0].command
            if position.may_play(first) and not position.risks.of(first).fatal:
                return plan
        return LastResort(position).plan()

    def hint(self) -> Hint:
        hint = self.reasoner.hint()
        best = None if self.reasoner.contradicted else self.advise()
        return msgspec.structs.replace(hint, best=best, advice=best.why if best else "")

    # Verdicts

    def assess(
        self, command: Command, steered: Sequence[Place] = (), *, explain: bool = True
    ) -> Assessment:
        if not self._playing:
            return Assessment("unknown", None, "The game is over.")
        judge = Judge(self._proved, lambda: self.advise(explain=explain), explain=explain)
        try:
            return judge.assess(command, steered)
        except Contradiction:
            self.reasoner.contradicted = True
            return judge.assess(command, steered)

    def expected_scores(self, command: Command) -> ExpectedScores | None:
        if not self._playing or self.reasoner.contradicted:
            return None
        return expected_scores(Planner(self._proved), command)
