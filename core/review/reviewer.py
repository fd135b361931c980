"""Follow a game command by command, and judge each by what the reasoner knew before it."""

from collections.abc import Iterator, Sequence

import msgspec

from wumpus.core import claims
from wumpus.core.engine.frame import Command, Frame, Place, place_name
from wumpus.core.packs.level import Level
from wumpus.core.review.account import Account, Moment, odds
from wumpus.core.review.judgement import Grade, Judgement, Review
from wumpus.core.support.errors import WumpusError
from wumpus.core.support.walks import distances
from wumpus.core.view.knowledge import Knowledge

_MOST_FLIGHTS = 200
"""How many ways are tried in which a steered missile could have flown on."""


class _Flight(msgspec.Struct):
    """A steered missile, with the frames that the reasoner has not been shown yet."""

    command: Command
    power: int
    frames: list[Frame]
    path: list[Place] = []


class Reviewer:
    """Reviews one game from its frames and commands, with no log and no secret.

    ``first`` is the game's first frame, and ``game`` its number in the run.
    """

    def __init__(self, level: Level, first: Frame, game: int = 1) -> None:
        if not self.covers(level):
            raise WumpusError(
                f"{level.presentation.name} is played in real time, so it has no moves to judge. "
                "Watch it with: wumpus replay"
            )
        self._level, self._game, self._frames = level, game, [first]
        self._reasoner = level.reasoner()
        self._reasoner.learn(first)
        self._shots = {claim.verb: claim for claim in level.claims.of(claims.Shoots)}
        silent = (claim.rule for claim in level.claims.of(claims.Silent) if "act" in claim.phases)
        self._silent = {rule.partition(".")[2] for rule in silent}
        self._flight: _Flight | None = None
        self._moments: list[Moment] = []

    @property
    def _frame(self) -> Frame:
        return self._frames[-1]

    @staticmethod
    def covers(level: Level) -> bool:
        """Say whether a level can be reviewed, as all can but those in real time."""
        return not level.claims.real_time

    def judge(self, command: Command, frame: Frame) -> Judgement | None:
        """Take the next command that was played, and the frame that it made.

        Returns None unless it was a move or a shot. A steered shot is judged when it lands.
        """
        shot = self._shots.get(command.verb)
        if self._flight is None and shot and shot.by == "steered":
            power = self._level.presentation.read(frame).steered_range or 0
            self._flight = _Flight(command, power, [])
        frames, moment = [frame], None
        if flight := self._flight:
            flight.frames.append(frame)
            flight.path += [event.data["to"] for event in frame.events if "to" in event.data][:1]
            if self._level.presentation.read(frame).steered is not None:
                return None
            frames, self._flight = flight.frames, None
            moment = self._shot(flight.command, frames, self._best_flight(flight))
        elif shot and self._is_armed(shot):
            moment = self._shot(command, frames, self._reasoner.kills(command))
        elif (to := self._reasoner.target(command)) is not None:
            moment = self._move(command, frame, to)
        elif command.verb in self._silent or (shot and shot.by == "path"):
            moment = self._unclaimed(command, frame)
        for each in frames:
            self._reasoner.learn(each)
        self._frames += frames
        if moment is None:
            return None
        self._moments.append(moment)
        return moment.judgement

    def review(self) -> Review:
        """Go over the game so far."""
        last = self._frame
        unexplored = self._reasoner.safe_places() if last.status == "over" else []
        account = Account(self._level, self._moments, last, unexplored[0] if unexplored else None)
        return Review(
            self._game, self._level.number, last.status, last.cause,
            tuple(moment.judgement for moment in self._moments),
            account.turning_point(), account.summary(), tuple(account.paragraphs()),
        )  # fmt: skip

    def _move(self, command: Command, frame: Frame, to: Place) -> Moment:
        risk = self._reasoner.risk(to)
        why = self._reasoner.reason(to, brief=bool(risk))
        verdict, safe = self._grade(risk)
        instead = self._instead(verdict, safe, to, risk)
        fatal = bool(risk) and self._reasoner.death(to) == 1
        if fatal:
            verdict = "blunder"
        judgement = Judgement(
            self._game, frame.turn, str(command), to, _rounded(risk), verdict, _joined(why, instead)
        )
        return Moment(judgement, frame, safe, certain=fatal, better=safe is None and bool(instead))

    def _shot(self, command: Command, frames: list[Frame], kills: float | None) -> Moment:
        risk = None if kills is None else 1 - kills
        verdict, safe = self._grade(risk)
        if kills is None:
            why = self._reasoner.hint().note or "Nothing says what this shot would do."
        elif 0 < kills < 1:
            why = f"The chance that it would kill was {odds(kills)}."
        else:
            why = "It could not miss." if kills else "It could not kill."
        gap = self._gap_in(command) if risk else ""
        instead = self._instead(verdict, safe, None, risk)
        judgement = Judgement(
            self._game, frames[0].turn, str(command), None,
            _rounded(risk), verdict, _joined(gap, why, instead),
        )  # fmt: skip
        better = safe is None and bool(instead)
        return Moment(judgement, frames[-1], safe, certain=kills == 0, better=better, gap=gap)

    def _gap_in(self, command: Command) -> str:
        """Say where a shot's path was known to lead through rock, if it was."""
        shot = self._shots[command.verb]
        if shot.by != "path":
            return ""
        return Knowledge(self._frames, forgets=False).gap_in(command.args[: shot.most or None])

    def _unclaimed(self, command: Command, frame: Frame) -> Moment | None:
        """Note a move or a shot that no claim describes, by what it is seen to have done."""
        before, shown = self._frame, self._level.presentation
        named = [arg for arg in command.args if arg in (before.exits or ())]
        spent = shown.read(frame).ammunition != shown.read(before).ammunition
        if frame.at != before.at:
            to = named[0] if named else frame.at
        elif named or spent or command.verb in self._shots:
            to = None
        else:
            return None
        why = f"[verbs.{command.verb}] makes no claims about that."
        judgement = Judgement(self._game, frame.turn, str(command), to, None, "unknown", why)
        return Moment(judgement, frame, None, certain=False, better=False)

    def _is_armed(self, shot: claims.Shoots) -> bool:
        return self._frame.stats.get(shot.ammo, 1) > 0

    def _grade(self, risk: float | None) -> tuple[Grade, Place | None]:
        """Return the verdict, and the nearest new place that would have been safe instead."""
        if not risk:
            return "unknown" if risk is None else "safe", None
        safe = self._reasoner.safe_places()
        return ("blunder", safe[0]) if safe else ("gamble", None)

    def _instead(
        self, verdict: Grade, safe: Place | None, to: Place | None, risk: float | None
    ) -> str:
        """Say what would have been better, if anything would."""
        word = self._level.claims.place
        if safe is not None:
            return f"{word.capitalize()} {place_name(safe)} was known to be safe."
        if verdict != "gamble" or risk is None:
            return ""
        edge = dict(self._edge())
        armed = any(map(self._is_armed, self._shots.values()))
        for kind in self._level.claims.quarry if armed else ():
            for place in edge:
                if self._reasoner.chance(kind, place) == 1:
                    name = self._level.claims.names.get(kind, kind)
                    return f"The {name} was known to be in {word} {place_name(place)}, a sure shot."
        best = min(edge, key=edge.__getitem__, default=None)
        if to is None or best is None or edge[best] > risk - 0.05:
            return ""
        return f"{word.capitalize()} {place_name(best)} was the better bet, at {odds(edge[best])}."

    def _edge(self) -> Iterator[tuple[Place, float]]:
        """Yield each risky place that can be come up to with no risk, and its risk."""
        here, reasoner = self._frame.at, self._reasoner

        def onward(place: Place) -> Sequence[Place]:
            return reasoner.exits(place) if place == here or reasoner.risk(place) == 0 else ()

        for place in distances(here, onward):
            if place != here and (risk := reasoner.risk(place)):
                yield place, risk

    def _best_flight(self, flight: _Flight) -> float | None:
        """Return a steered shot's chance. One that was stopped early could have been flown on."""
        paths, best = [flight.path], 0.0
        for path in paths:
            kills = self._reasoner.kills_along(path)
            if kills is None or kills == 1:
                return kills
            best = max(best, kills)
            if 0 < len(path) < flight.power and len(paths) < _MOST_FLIGHTS:
                paths += [[*path, to] for to in self._reasoner.exits(path[-1])]
        return best


def _rounded(risk: float | None) -> float | None:
    """Round a risk, but never into a proof."""
    return risk if risk is None or risk in (0, 1) else min(max(round(risk, 4), 0.0001), 0.9999)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
