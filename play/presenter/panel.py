"""The panel beside the map, as plain data: where the player is, what they know, and the result."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.core import Frame, Knowledge, Place, Presentation, Status, place_name
from wumpus.play.presenter.aftermath import Aftermath, puzzle_name
from wumpus.play.presenter.hints import HintSection, hint_section
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.words import wording

_CHANGES_SHOWN = 2

Pairs = Sequence[tuple[str, str]]
"""Names, each with its value."""


class Situation(NamedTuple):
    """How a game in play stands. ``out_of_date`` says why some of the map has faded.

    If the player is ``stranded`` through no fault of theirs, that says so.
    """

    place: str
    detail: str
    turn: str
    stats: Pairs
    senses: Sequence[wording.Message]
    dangers: str
    out_of_date: Sequence[str]
    stranded: str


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


def panel_of(game: PlayOrReplay, world: Knowledge | None, focus: Place | None = None) -> Panel:
    """Describe a game. A loss discloses the ``world``, and a hint leads with the ``focus``."""
    shown = game.shown
    subtitle = puzzle_name(game.daily) if game.daily else wording.level_name(shown)
    if not game.playing:
        outcome = outcome_of(shown, game.frame, world, game.aftermath)
        return Panel(shown.title, subtitle, outcome=outcome)
    lesson = shown.intro if shown.display.teaches else ""
    hint = None
    if game.shown_hint:
        hint = hint_section(shown, game.hint(), game.shown_hint, game.knowledge, focus)
    return Panel(shown.title, subtitle, lesson, _situation(game), hint)


def _situation(game: PlayOrReplay) -> Situation:
    shown = game.shown
    frame = game.frame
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
        out_of_date=game.notebook.why_out_of_date(game.knowledge)[:_CHANGES_SHOWN],
        stranded=game.stranded,
    )


def outcome_of(
    shown: Presentation, frame: Frame, world: Knowledge | None, after: Aftermath
) -> Outcome:
    """Sum up a game at its last frame."""
    stats = frame.stats
    facts = [("Turns", str(frame.turn))]
    facts += [(shown.label(key), str(stats[key])) for key in shown.display.summary if key in stats]
    return Outcome(
        status=frame.status,
        headline=wording.result_line(frame, shown) + (" By luck." if after.is_lucky else ""),
        disclosures=wording.disclosures(shown, world) if world and frame.status == "lost" else [],
        aid=wording.aided_notice(shown, frame),
        terms=[(label, f"{points:+}") for label, points in wording.score_terms(shown, frame)],
        score=(shown.label("score"), str(stats.get("score", 0))),
        facts=facts,
        after=after,
        finale=" ".join(event.text for event in frame.events if event.id == "ending"),
    )
