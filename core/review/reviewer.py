"""Follow a game command by command, and judge each by what could be known before it."""

from collections.abc import Callable
from typing import Self

import msgspec

from wumpus.core import claims
from wumpus.core.claims.advice import Assessment
from wumpus.core.claims.answers import Advisor
from wumpus.core.engine.frame import Command, Frame, Place
from wumpus.core.engine.game import Game
from wumpus.core.packs.level import Level
from wumpus.core.review.account import account_of, why_stranded
from wumpus.core.review.judgement import Judgement, Review
from wumpus.core.review.moments import Moment
from wumpus.core.review.story import Story
from wumpus.core.review.summary import summary_of
from wumpus.core.review.turning import SafeWins, TurningPoint, by_verdicts
from wumpus.core.support.errors import WumpusError


class _Flight(msgspec.Struct):
    """A steered missile, with the turns that the advisor has not been shown yet."""

    turns: list[tuple[Command, Frame]] = []
    path: list[Place] = []


class Reviewer:
    """Reviews one game from its frames and commands. Its verdicts rest on no secret.

    ``first`` is the game's first frame, and ``game`` its number in the run. With ``game_at``,
    which returns the true game as it stood after any turn, it asks the engine where a win without
    a guess was thrown away. Without, it finds the turning point from its verdicts.
    One that only counts verdicts is quicker if it need not ``explain`` them.
    """

    def __init__(
        self,
        level: Level,
        first: Frame,
        game: int = 1,
        game_at: Callable[[int], Game] | None = None,
        *,
        explain: bool = True,
    ) -> None:
        if not self.covers(level):
            raise WumpusError(
                f"{level.presentation.name} is played in real time, so it has no moves to judge. "
                "Watch it with: wumpus replay"
            )
        self._level = level
        self._game = game
        self._explain = explain
        self._history: list[tuple[Command | None, Frame]] = [(None, first)]
        self._advisor = level.advisor()
        self._advisor.learn(first)
        self._wins = SafeWins(self._history, game_at) if game_at else None
        self._acts = {act.verb: act for act in level.claims.of(claims.Acts)}
        self._can_leave = bool(level.claims.of(claims.Leaves))
        self._flight: _Flight | None = None
        self._moments: list[Moment] = []
        self._judged: list[Moment] = []

    @classmethod
    def of(cls, game: Game) -> Self:
        """Return a reviewer that can ask the engine, for a game that has just begun."""
        if game.frame.turn:
            raise WumpusError("a reviewer must see a whole game. Make it before the first command.")
        opening = game.fork()

        def game_at(turn: int) -> Game:
            fork = opening.fork()
            for command, _ in reviewer._history[1 : turn + 1]:
                fork.step(command)
            return fork

        reviewer = cls(game.level, game.frame, game.start.game, game_at)
        return reviewer

    @staticmethod
    def covers(level: Level) -> bool:
        """Say whether a level can be reviewed, as all can but those in real time."""
        return not level.claims.real_time

    @property
    def _frame(self) -> Frame:
        return self._history[-1][1]

    def judge(self, command: Command, frame: Frame) -> Judgement | None:
        """Take the next command that was played, and the frame that it made.

        Returns None unless it was a move or a shot, ran a risk, or lost the game. A steered shot
        is judged when it lands.
        """
        act = self._acts.get(command.verb)
        if self._flight is None and isinstance(act, claims.Shoots) and act.by == "steered":
            self._flight = _Flight()
        turns = [(command, frame)]
        path = []
        if flight := self._flight:
            flight.turns.append((command, frame))
            flight.path += [event.data["to"] for event in frame.events if "to" in event.data][:1]
            if self._level.presentation.read(frame).steered is not None:
                return None
            turns = flight.turns
            path = flight.path
            self._flight = None
        first = turns[0][0]
        moment = Moment(first, self._assess(first, path, frame), self._frame, frame)
        for played, made in turns:
            self._advisor.learn(made, played)
        self._history += turns
        if first.verb == "forfeit":
            return None
        self._moments.append(moment)
        if not self._is_worth_judging(moment):
            return None
        self._judged.append(moment)
        return self._judgement(moment)

    def _assess(self, command: Command, steered: list[Place], after: Frame) -> Assessment:
        """Ask the advisor. Where no claim describes a verb, go by what it is seen to have done."""
        assessment = self._advisor.assess(command, steered, explain=self._explain)
        if assessment.verdict != "unknown" or assessment.to is not None or assessment.is_shot:
            return assessment
        before = self._frame
        read = self._level.presentation.read
        named = [arg for arg in command.args if arg in (before.exits or ())]
        if after.at != before.at:
            return msgspec.structs.replace(assessment, to=named[0] if named else after.at)
        spent = read(after).ammunition != read(before).ammunition
        return msgspec.structs.replace(assessment, is_shot=bool(named or spent))

    @staticmethod
    def _is_worth_judging(moment: Moment) -> bool:
        assessment = moment.assessment
        if assessment.to is not None or assessment.is_shot:
            return True
        return bool(assessment.risk) or moment.after.status == "lost"

    def _judgement(self, moment: Moment) -> Judgement:
        assessment = moment.assessment
        instead = assessment.instead
        why = [assessment.why, instead.hindsight if instead else assessment.better]
        return Judgement(
            game=self._game,
            turn=moment.turn,
            command=str(moment.command),
            to=assessment.to,
            risk=_rounded(assessment.risk),
            verdict=assessment.verdict,
            why=" ".join(filter(None, why)),
            instead=str(instead.command) if instead else None,
        )

    def review(self) -> Review:
        """Go over the game so far."""
        last = self._frame
        turning = self._turning_point() if last.status == "lost" and self._moments else None
        story = self._story(turning)
        decisive = turning.moment if turning else next(iter(story.risks()), None)
        judged = self._judged
        if decisive and not any(moment is decisive for moment in judged):
            judged = sorted([*judged, decisive], key=lambda moment: moment.turn)
        judgements = {moment.turn: self._judgement(moment) for moment in judged}
        if turning:
            judgements[turning.moment.turn] = self._marked(turning, story)
        return Review(
            game=self._game,
            level=self._level.number,
            status=last.status,
            cause=last.cause,
            judgements=tuple(judgements.values()),
            turning_point=judgements[decisive.turn] if decisive else None,
            summary=summary_of(story),
            account=tuple(account_of(story)),
            back_to=turning.moment.before.turn if turning else None,
            avoidable=bool(turning and turning.win),
        )

    def stranded(self) -> Judgement | None:
        """Return the safe command, if any, since which a fair deal cannot be won without a guess.

        It is None once the game is over, and for a reviewer that cannot ask the engine.
        """
        known = self._level.claims
        is_fair = any(claim.fair for claim in known.of(claims.Redeals))
        if not (self._wins and is_fair and self._frame.status == "playing"):
            return None
        turning = self._wins.last_thrown_away(self._moments, known)
        if turning is None or not turning.is_stranding:
            return None
        return self._marked(turning, self._story(turning))

    def _turning_point(self) -> TurningPoint:
        known = self._level.claims
        if self._wins is None:
            return by_verdicts(self._moments, known)
        return self._wins.last_thrown_away(self._moments, known) or TurningPoint(self._moments[-1])

    def _marked(self, turning: TurningPoint, story: Story) -> Judgement:
        judgement = msgspec.structs.replace(self._judgement(turning.moment), turning_point=True)
        if not (turning.is_stranding and turning.instead):
            return judgement
        return msgspec.structs.replace(
            judgement,
            why=why_stranded(story, turning),
            instead=str(turning.instead.command),
            foreseen=story.foreseen,
        )

    def _story(self, turning: TurningPoint | None) -> Story:
        story = Story(self._level, [frame for _, frame in self._history], self._judged, turning)
        last = self._moments[-1] if self._moments else None
        if self._frame.status == "over":
            left = last is not None and last.after is self._frame
            before = last.before if last and left else self._history[-2][1]
            return story._replace(passed_up=self._advisor_at(before).advise(), left=left)
        if turning and turning.moment.assessment.verdict == "gamble" and self._can_leave:
            advisor = self._advisor_at(turning.moment.before)
            scores = advisor.expected_scores(turning.moment.command)
            return story._replace(scores=scores, passed_up=advisor.advise())
        if turning and turning.instead and turning.is_stranding:
            known = self._level.claims
            if turning.moment.spent_guards(known) or turning.moment.only_stirred(known):
                advisor = self._advisor_at(turning.moment.before)
                advised = advisor.assess(turning.instead.command, explain=False)
                return story._replace(same_stake=not advised.clear)
        elif turning and self._wins and turning.win is None and turning.instead:
            return story._replace(otherwise=self._wins.play_from(turning.moment.before))
        return story

    def _advisor_at(self, frame: Frame) -> Advisor:
        advisor = self._level.advisor()
        for command, earlier in self._history:
            if earlier.turn <= frame.turn:
                advisor.learn(earlier, command)
        return advisor


def _rounded(risk: float | None) -> float | None:
    """Round a risk, but never into a proof."""
    return risk if risk is None or risk in (0, 1) else min(max(round(risk, 4), 0.0001), 0.9999)
