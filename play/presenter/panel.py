"""The panel beside the map, as plain data: where the player is, what they know, and the result."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.core import Frame, Hint, Knowledge, Place, Presentation, Status, place_name
from wumpus.play.presenter.aftermath import Aftermath, puzzle_name
from wumpus.play.presenter.game_in_view import GameInView
from wumpus.play.presenter.remarks import Tone, by_interest, caveat, chances
from wumpus.play.words import wording

_PLACES_HINTED = 6
_UPSETS_SHOWN = 2

Pairs = Sequence[tuple[str, str]]
"""Names, each with its value."""


class Situation(NamedTuple):
    """How a game in play stands. ``upsets`` say why some of the map has faded."""

    place: str
    detail: str
    turn: str
    stats: Pairs
    senses: Sequence[wording.Message]
    dangers: str
    upsets: Sequence[str]


class HintRow(NamedTuple):
    """What a hint says of one place."""

    place: Place
    headline: str
    reason: str
    tone: Tone


class HintSection(NamedTuple):
    """The ``rows`` of most interest, out of so many ``places``."""

    title: str
    advice: str
    caveat: str
    rows: Sequence[HintRow]
    places: int

    def left_out(self, listed: int) -> str:
        """Say how many places there was no room for."""
        more = self.places - listed
        return f"And {more} more, on the map." if more > 0 else ""


class Outcome(NamedTuple):
    """How a game ended. ``terms`` add up to the ``score``, and ``facts`` are other figures.

    ``finale`` is what a campaign says when its last level has been won.
    """

    status: Status
    headline: str
    disclosures: Sequence[str]
    aid: str
    terms: Pairs
    score: tuple[str, str]
    facts: Pairs
    after: Aftermath
    finale: str


class Panel(NamedTuple):
    """A game in play has a ``situation`` and perhaps a ``hint``. Then it has an ``outcome``."""

    title: str
    subtitle: str
    lesson: str = ""
    situation: Situation | None = None
    hint: HintSection | None = None
    outcome: Outcome | None = None


def panel_of(game: GameInView, world: Knowledge | None, focus: Place | None = None) -> Panel:
    """Describe a game. A loss discloses the ``world``, and a hint leads with the ``focus``."""
    shown = game.shown
    subtitle = puzzle_name(game.daily) if game.daily else wording.level_name(shown)
    if not game.playing:
        outcome = outcome_of(shown, game.frame, world, game.aftermath)
        return Panel(shown.title, subtitle, outcome=outcome)
    lesson = shown.intro if shown.display.teaches else ""
    hint = _hint_section(shown, game.hint(), game.knowledge, focus) if game.hinting else None
    return Panel(shown.title, subtitle, lesson, _situation(game), hint)


def _situation(game: GameInView) -> Situation:
    shown, frame = game.shown, game.frame
    here = game.knowledge.places[frame.at]
    facing = "" if frame.facing is None else f"Facing {wording.compass(frame.facing)}"
    stats = shown.shown_stats(frame.stats)
    dangers = wording.listing(game.notebook.census().values()) if shown.coached else ""
    return Situation(
        place=f"{wording.place_noun(shown, here).capitalize()} {place_name(frame.at)}",
        detail=" · ".join(filter(None, (here.name, facing))),
        turn="" if shown.controls.real_time else f"Turn {frame.turn}",
        stats=[(shown.label(name), str(value)) for name, value in stats.items()],
        senses=wording.percept_messages(shown, frame),
        dangers=wording.sentence(dangers) if dangers else "",
        upsets=game.notebook.upsets(game.knowledge)[:_UPSETS_SHOWN],
    )


def _hint_section(
    shown: Presentation, hint: Hint, knowledge: Knowledge, focus: Place | None
) -> HintSection:
    places = sorted(by_interest(hint, knowledge), key=lambda place: place != focus)
    rows = [_hint_row(shown, hint, place) for place in places[:_PLACES_HINTED]]
    title = "Hint" if hint.exact else "Hint: an estimate"
    return HintSection(title, hint.advice, caveat(shown, hint), rows, len(places))


def _hint_row(shown: Presentation, hint: Hint, place: Place) -> HintRow:
    risks, reason = hint.risks[place], hint.reasons.get(place, "")
    if odds := chances(shown, risks):
        tone: Tone = "bad" if 1 in risks.values() else "notice"
        return HintRow(place, f"{place_name(place)}: {odds}", reason, tone)
    verdict = "safe" if hint.complete else "nothing known"
    return HintRow(place, f"{place_name(place)}: {verdict}", reason, "good")


def outcome_of(
    shown: Presentation, frame: Frame, world: Knowledge | None, after: Aftermath
) -> Outcome:
    """Sum up a game at its last frame."""
    stats = frame.stats
    facts = [("Turns", str(frame.turn))]
    facts += [(shown.label(key), str(stats[key])) for key in shown.display.summary if key in stats]
    return Outcome(
        status=frame.status,
        headline=wording.result_line(frame, shown),
        disclosures=wording.disclosures(shown, world) if world and frame.status == "lost" else [],
        aid=wording.aided_notice(shown, frame),
        terms=[(label, f"{points:+}") for label, points in wording.score_terms(shown, frame)],
        score=(shown.label("score"), str(stats.get("score", 0))),
        facts=facts,
        after=after,
        finale=" ".join(event.text for event in frame.events if event.id == "ending"),
    )
