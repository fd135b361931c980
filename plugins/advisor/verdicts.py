"""Give a command its verdict, and say why as a review would."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from wumpus.core import (
    Advice,
    Assessment,
    Command,
    Flaw,
    Place,
    Route,
    claims,
    either,
    odds_text,
    place_name,
)
from wumpus.plugins.advisor.last_resort import single_commands
from wumpus.plugins.advisor.planner import Planner
from wumpus.plugins.advisor.position import Position
from wumpus.plugins.advisor.risks import Risk
from wumpus.plugins.advisor.step_outcomes import step_outcomes
from wumpus.plugins.advisor.wording import Wording, capitalised

_CLEARLY_BETTER = 0.1
_LONG_SHOT = 0.2


class _Flaw(NamedTuple):
    """What was wrong, as a clause in the past tense; and a warning, if it looks like a slip."""

    kind: Flaw
    clause: str
    warning: str = ""


class Judge:
    """Judges the commands of one turn. ``advise`` gives the advice for that turn."""

    def __init__(
        self, position: Position, advise: Callable[[], Advice | None], *, explain: bool
    ) -> None:
        self._explain = explain
        self._position = position
        self._reasoner = position.reasoner
        self._index = position.index
        self._words = Wording(position)
        self._advise = advise

    def assess(self, command: Command, steered: Sequence[Place]) -> Assessment:
        """Return what can be known of a command before it is played."""
        reasoner = self._reasoner
        act = self._index.verbs.get(command.verb)
        risk = self._position.risks.of(command, steered)
        to = reasoner.target(command)
        is_shot = isinstance(act, claims.Shoots) and reasoner.frame.stats.get(act.ammo, 1) > 0
        if risk.chance is None:
            return Assessment("unknown", None, self._why_unknown(command, to), to, is_shot)
        met = self._danger_met_again(command) if to is None else to
        why = self._why_shot(risk) if is_shot else self._why_step(risk, met)
        clear = to is None or self._position.risks.is_clear(to)
        no_return = to is not None and bool(self._position.risks.in_place(reasoner.frame.at))
        if not risk.chance:
            return Assessment("safe", 0.0, why, to, is_shot, clear, no_return)
        if is_shot:
            flaw = self._flaw_of_shot(command, steered, risk)
        else:
            flaw = self._flaw_of_step(risk, met)
        advice = self._advise()
        instead = advice if advice and self._is_far_better(advice, command, risk) else None
        if flaw and flaw.kind == "theft" and met is not None:
            why = f"{capitalised(flaw.clause)}. {self._words.why_feared(met)}".strip()
        elif flaw and flaw.kind in ("hopeless", "needless"):
            why = f"{capitalised(flaw.clause)}."
        elif flaw and not (flaw.kind == "deadly" and met is not None):
            why = f"{capitalised(flaw.clause)}. {why}".strip()
        if instead or not self._explain:
            better = ""
        elif is_shot:
            better = self._better_than_shot(command, risk, advice)
        elif flaw and flaw.kind == "pursuer":
            better = self._better_escape(risk)
        else:
            better = self._better_step(to)
        return Assessment(
            verdict="blunder" if instead else "gamble",
            risk=risk.chance,
            why=why,
            to=to,
            is_shot=is_shot,
            clear=clear,
            no_return=no_return,
            instead=instead,
            warning=flaw.warning if flaw else "",
            flaw=flaw.kind if flaw else None,
            flaw_text=flaw.clause if flaw else "",
            better=better,
        )

    def _danger_met_again(self, command: Command) -> Place | None:
        """Return the player's own place, if it may hurt and a step arrives in it anew."""
        walks = self._index.verbs[command.verb]
        at = self._position.pose.at
        if not (isinstance(walks, claims.Walks) and self._position.risks.in_place(at)):
            return None
        loops = step_outcomes(self._reasoner, walks, command)[0].place == at
        return at if loops or walks.rearrives else None

    def _is_far_better(self, advice: Advice, command: Command, risk: Risk) -> bool:
        if advice.command == Command(command.verb, command.args):
            # The same missile may be fired, and then steered worse than it could have been.
            return risk.fatal and not self._loses(advice.command)
        if advice.leads_on:
            return True
        return (risk.fatal or self._loses(command)) and not self._loses(advice.command)

    def _loses(self, command: Command) -> bool:
        to = self._reasoner.target(command)
        if to is not None and self._position.is_deadly(to):
            return True
        return self._position.risks.of(command).fatal

    def _why_unknown(self, command: Command, to: Place | None) -> str:
        if command.verb not in self._index.verbs:
            return f"[verbs.{command.verb}] makes no claims about that."
        if to is not None:
            return self._reasoner.reason(to)
        return self._reasoner.hint().note or "Nothing says what this would do."

    # Lesser risks, where nothing was safe

    def _better_than_shot(self, command: Command, risk: Risk, advice: Advice | None) -> str:
        """Say what was advised in the place of a shot that had little hope."""
        if advice is None or advice.command.verb == command.verb or risk.kills > _LONG_SHOT:
            return ""
        return advice.hindsight or f"It was better to play {advice.command}."

    def _better_escape(self, risk: Risk) -> str:
        """Name a command that was clearly farther from the reach of what moves."""
        chances = {
            str(command): chance
            for command in single_commands(self._position)
            if (chance := self._position.risks.of(command).chance) is not None
        }
        best = min(chances, key=chances.__getitem__, default=None)
        if best is None or chances[best] > (risk.chance or 0) - _CLEARLY_BETTER:
            return ""
        odds = f"a risk of {odds_text(chances[best])}" if chances[best] else "no risk"
        return f"It was better to play {best}, at {odds}."

    def _better_step(self, to: Place | None) -> str:
        """Name a way on that was clearly less to be feared than a step, or a shot to clear it."""
        if to is None:
            return ""
        planner = Planner(self._position)
        gambler = planner.gambler()
        if better := self._better_route(gambler.least_risky_route(), to):
            return better
        shot = gambler.shoot_before_entering(to, planner.here)
        return shot.hindsight if shot else ""

    def _better_route(self, route: Route | None, to: Place) -> str:
        position = self._position
        if route is None or not route.places() or to in route.places():
            return ""
        if position.goal.leaves and route.pose.at == position.home:
            return ""  # Whether to leave is a matter of points, which the review weighs.
        if sum(map(position.peril, route.places())) > position.peril(to) - _CLEARLY_BETTER:
            return ""
        best = max(route.places(), key=position.risk)
        risk = position.risk(best)
        if not risk:
            return f"The way to {position.named(route.pose.at)} was the better bet."
        bet = f"{capitalised(position.named(best))} was the better bet"
        if self._reasoner.death(best) == 0 and self._reasoner.death(to):
            return (
                f"{bet}: {self._words.threats_in(best)[1]} would not have killed you on the spot."
            )
        return f"{bet}, at a risk of {odds_text(risk)}."

    # Steps

    def _why_step(self, risk: Risk, to: Place | None) -> str:
        if to is None or not self._explain:
            return ""
        there = self._position.risks.in_place(to)
        if there:
            sure, kinds = self._words.threats_in(to)
            held = f"{'was known to hold' if sure else 'might have held'} {kinds}"
            grounds = self._words.why_feared(to)
            sentences = [f"{capitalised(self._position.named(to))} {held}.", grounds]
            comers = [kind for kind in risk.movers if not self._reasoner.chance(kind, to)]
            if comers and not sure and 1 not in risk.movers.values():
                named = capitalised(either(map(self._words.the, comers)))
                sentences.append(f"{named} could also have stepped in.")
            return " ".join(filter(None, sentences))
        if not risk.chance:
            return self._reasoner.reason(to)
        if risk.movers:
            return ""
        return f"A slip could have taken you into danger, beside {self._position.named(to)}."

    def _flaw_of_step(self, risk: Risk, to: Place | None) -> _Flaw | None:
        position = self._position
        risks = position.risks
        if to is None and risk.cost:
            lost = "lose the game" if risk.cost == "loss" else "leave you too little to win"
            return _Flaw("deadly", f"that was known to {lost}")
        if to is not None and risks.in_place(to):
            if takers := risks.takers_in(to):
                kind = max(takers, key=lambda kind: self._reasoner.chance(kind, to) or 0)
                if self._reasoner.chance(kind, to) == 1 or not self._reasoner.risk(to):
                    return _Flaw("theft", self._theft(kind, to))
            if position.is_deadly(to):
                return _Flaw("deadly", f"{position.named(to)} was known to be deadly")
            if 1 not in risk.movers.values():
                return None
        if risk.movers:
            kind = max(risk.movers, key=risk.movers.__getitem__)
            where = position.named(position.pose.at if to is None else to)
            comes = "was sure to" if risk.movers[kind] == 1 else "was near enough to"
            return _Flaw("pursuer", f"{self._words.the(kind)} {comes} reach {where}")
        return None

    def _theft(self, kind: str, place: Place) -> str:
        sure = self._reasoner.chance(kind, place) == 1
        holds = (
            f"{self._position.named(place)} {'was known to hold' if sure else 'might have held'}"
        )
        thief = self._words.the(kind)
        stats = self._position.frame.stats
        for takes in self._index.takes:
            if takes.kind == kind:
                stat = self._words.stat(takes.stat)
                if stats.get(takes.stat, 0) <= takes.amount:
                    return f"{holds} {thief}, who would take the last of your {stat}"
                return f"{holds} {thief}, and you had no {stat} to spare"
        return f"{holds} {thief}, which would cost you the game"

    # Shots

    def _why_shot(self, risk: Risk) -> str:
        if risk.is_probe:
            return "Hit or miss, it was sure to open a safe way."
        if risk.kills == 1:
            return "It could not miss."
        if risk.kills:
            return f"The shot's chance to kill was {odds_text(risk.kills)}."
        return "It could reach no target." if self._has_targets() else "Nothing was left to shoot."

    def _has_targets(self) -> bool:
        return any(self._reasoner.beliefs.of[kind].most for kind in self._position.goal.killable)

    def _flaw_of_shot(self, command: Command, steered: Sequence[Place], risk: Risk) -> _Flaw | None:
        bow = self._index.verbs[command.verb]
        word = self._words.place
        assert isinstance(bow, claims.Shoots)
        path = command.args[: bow.most or None] if bow.by == "path" else tuple(steered)
        at = self._position.pose.at
        unmapped = ""
        for start, end in pairwise((at, *path)):
            exits, mapped = self._reasoner.known_map.sure_exits(start)
            if end not in exits and not unmapped:
                unmapped = f"no way was known from {place_name(start)} to {place_name(end)}"
            if mapped and end not in exits:
                gap = f"no way from {place_name(start)} to {place_name(end)}"
                return _Flaw(
                    "rock", f"there is {gap}", f"There is {gap}, so the arrow will go astray."
                )
            if end == at and self._index.player_is_target and risk.kills < 1:
                warning = f"This path leads through your own {word}, so the arrow may hit you."
                return _Flaw("own arrow", f"the path led through your own {word}", warning)
        if risk.kills == 1:
            if risk.cost:
                return _Flaw("theft", "even a kill would not leave you the means to win")
            return self._flaw_of_step(risk, None)
        if unmapped and self._index.player_is_target:
            return _Flaw("unmapped", f"{unmapped}, and an arrow that strays can come back")
        if not self._has_targets():
            return _Flaw("needless", "nothing was left to shoot")
        if not risk.kills:
            return _Flaw("hopeless", "that shot could not kill")
        return None
