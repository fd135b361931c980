"""Judge a drawing: what ``wumpus check`` finds in it, and whether thought alone wins it."""

import math
import re
from typing import Literal, TypeAlias

import attrs

from wumpus.core import (
    Deductions,
    Frame,
    Game,
    Pack,
    Place,
    SafePlay,
    claims,
    deductions_of,
    place_name,
    play_safely,
)
from wumpus.play.checking import Findings, try_level
from wumpus.play.editing.drawing import Drawing
from wumpus.play.editing.ruleset import SEED, BaseGame, shape_of
from wumpus.play.words.wording import counted, ended, listing, percentage, sentence

Fairness: TypeAlias = Literal["fair", "dicey", "guess", "unwinnable", "unknown", "broken"]
"""A ``dicey`` world is fair with its link's dice, but not with all."""

_GAMES_CHECKED = 2
_OTHER_SEEDS = (2, 3, 4)
_ROOM = re.compile(r"\broom (\d+)")
_SQUARE = re.compile(r"\[(\d+), ?(\d+)\]")


@attrs.frozen
class MarkedFault:
    """A fault, or else a warning, with the ``places`` that it speaks of."""

    text: str
    places: tuple[Place, ...]
    is_fault: bool


@attrs.frozen
class Appraisal:
    """What is thought of a drawing, in a ``headline`` and some ``words`` more.

    ``play`` is how far safe commands lead. If it wins, there are its ``deductions``. If not, a
    player comes to a stand where it ends, and the least risk is in the place of the ``guess``.
    """

    fairness: Fairness
    headline: str
    words: str
    problems: tuple[MarkedFault, ...]
    play: SafePlay | None = None
    deductions: Deductions | None = None
    guess: tuple[Place, ...] = ()

    @property
    def par(self) -> int | None:
        """The number of commands in the win that was found."""
        return len(self.play.steps) if self.play and self.play.won else None


def appraise(base: BaseGame, drawing: Drawing) -> Appraisal:
    """Check the pack that plays a drawing, and let the advisor play it."""
    findings = Findings()
    with findings.catching():
        pack = base.pack_with(drawing)
        findings.warn(*pack.warnings)
        findings.add(try_level(pack, _GAMES_CHECKED)[0])
    problems = _problems(findings, base, drawing)
    if findings.faults:
        return Appraisal("broken", "It cannot be played", problems[0].text, problems)
    game = Game(pack, SEED)
    if not game.level.presentation.coached:
        words = "This game is played in real time, where there are no proofs."
        return Appraisal("unknown", "Fairness is not judged", words, problems)
    goals = _goals(base)
    lacking = [kind for kind in goals if kind not in drawing.things]
    # With none of its goals a game may well be won, but at once and for nothing.
    if not goals or lacking != goals:
        play = play_safely(game)
        if play.won:
            return _won(pack, game, play, problems)
        if not lacking:
            return _stuck(game, play, problems)
    names = listing(f"the {base.level.claims.names.get(kind, kind)}" for kind in lacking)
    return Appraisal("unwinnable", f"Still to place: {names}", base.goal(), problems)


def _problems(findings: Findings, base: BaseGame, drawing: Drawing) -> tuple[MarkedFault, ...]:
    found = [(fault, True) for fault in findings.faults]
    # Nothing is typed here: a one-way tunnel has a tool of its own, and shows as an arrow.
    found += [(each, False) for each in findings.warnings if "typing slip" not in each.message]
    return tuple(
        MarkedFault(
            ended(sentence(each.message)), _places_in(each.message, base, drawing), is_fault
        )
        for each, is_fault in found
    )


def _places_in(message: str, base: BaseGame, drawing: Drawing) -> tuple[Place, ...]:
    """Return the places that a message names, or else those of the kind that it begins with."""
    named: list[Place] = [int(room) for room in _ROOM.findall(message)]
    named += [(int(x), int(y)) for x, y in _SQUARE.findall(message)]
    if not named:
        for kind, places in drawing.things.items():
            if message.startswith((f"the {kind} ", f"{kind} ")):
                named += places
    there = set(drawing.places)
    return tuple(dict.fromkeys(place for place in named if place in there))


def _goals(base: BaseGame) -> list[str]:
    """Return the kinds that a player is after in the game's own worlds."""
    known = base.level.claims
    wanted = {sought.kind for sought in known.of(claims.Sought)}
    for end in known.of(claims.Ends):
        if end.status == "won":
            wanted.update((*end.gone, end.at))
    dealt = {kind for place in base.sample.reveal().places.values() for kind in place.things}
    return [kind for kind in base.level.kinds if kind in wanted & dealt]


def _won(pack: Pack, game: Game, play: SafePlay, problems: tuple[MarkedFault, ...]) -> Appraisal:
    deductions = deductions_of(game.level, play)
    figures = f"par {len(play.steps)}, {counted(deductions.count, 'deduction')}"
    if all(_is_won_too(Game(pack, seed), play) for seed in _OTHER_SEEDS):
        words = "It can be won without a guess."
        return Appraisal("fair", f"Fair: {figures}", words, problems, play, deductions)
    words = (
        "With its link's dice it can be won without a guess. But this game leaves some things to "
        "chance, and with other dice it could not."
    )
    return Appraisal("dicey", f"Fair with luck: {figures}", words, problems, play, deductions)


def _is_won_too(game: Game, play: SafePlay) -> bool:
    """Say whether a game with other dice is won safely. If it goes the same way, that is quick."""
    twin = game.fork()
    for command, frame in zip(play.commands, play.frames, strict=False):
        if _sensed(twin.frame) != _sensed(frame):
            return play_safely(game).won
        twin.step(command)
    return twin.frame.status == "won" or play_safely(game).won


def _sensed(frame: Frame) -> tuple[object, ...]:
    """Return a frame without its wording, which dice may choose."""
    events = [(event.id, event.data) for event in frame.events]
    return frame.status, frame.at, frame.percepts, frame.stats, frame.exits, frame.extra, events


def _stuck(game: Game, play: SafePlay, problems: tuple[MarkedFault, ...]) -> Appraisal:
    advice = play.stuck
    frame = play.frames[-1]
    noun = game.level.presentation.display.place
    after = f"After {counted(len(play.steps), 'safe command')}" if play.steps else "At the start"
    where = f"{after}, in {noun} {place_name(frame.at)},"
    if frame.status != "playing":
        words = f"{where} the game ends without a win."
        return Appraisal("unwinnable", "No win was found", words, problems, play)
    if advice and advice.verdict == "unknown":
        words = f"{where} a rule that makes no claims leaves it open what is safe."
        return Appraisal("unknown", "Fairness is not known", words, problems, play)
    guess, why = _guess(game, play)
    if not guess:
        words = f"{where} nothing is left to try."
        return Appraisal("unwinnable", "No win was found", words, problems, play)
    words = f"{where} a player must guess. {why}"
    headline = f"Not fair: a guess at {noun} {place_name(guess[0])}"
    return Appraisal("guess", headline, words, problems, play, guess=guess)


def _guess(game: Game, play: SafePlay) -> tuple[tuple[Place, ...], str]:
    """Return the places that one who will not give up had best risk next, and words on that."""
    advice = play.stuck
    if advice and advice.aim == "gamble":
        places = advice.through or (advice.place or play.frames[-1].at,)
        return _past_passages(game, play, places), advice.why
    # The advisor would rather leave, so its hint must say what else there is.
    advisor = game.level.advisor()
    for frame, command in zip(play.frames, [None, *play.commands], strict=True):
        advisor.learn(frame, command)
    risks = {
        place: 1 - math.prod(1 - chance for chance in row.values())
        for place, row in advisor.hint().risks.items()
    }
    doubtful = {place: round(risk, 6) for place, risk in risks.items() if 0 < risk < 1}
    if not doubtful:
        return (), ""
    least = min(doubtful.values())
    places = tuple(place for place, risk in doubtful.items() if risk == least)
    return places, f"The least risk is about {percentage(least)}."


def _past_passages(game: Game, play: SafePlay, places: tuple[Place, ...]) -> tuple[Place, ...]:
    """A bent tunnel holds nothing, so the risk is in the new place at its end."""
    shape = shape_of(game)
    if len(places) > 1 or not shape.is_passage(places[0]):
        return places
    visited = {frame.at for frame in play.frames}
    ends = (shape.through(places[0], to)[-1] for to in shape.exits(places[0]))
    return tuple(end for end in ends if end not in visited) or places
