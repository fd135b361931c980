"""The panel beside the map: where the player is, what they sense and know, and the result."""

import datetime as dt

from wumpus.core import Frame, Hint, Knowledge, Presentation, place_name
from wumpus.frontends.web.update import pairs, paragraphs, section
from wumpus.play.presenter.aftermath import Aftermath, puzzle_name
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.remarks import by_interest, caveat, chances, left_out
from wumpus.play.words import wording
from wumpus.play.words.markup import Element, Node, element

_PLACES_HINTED = 6


def heading(shown: Presentation, daily: dt.date | None = None) -> list[Node]:
    """Name the game, and its level or its date."""
    part = puzzle_name(daily) if daily else wording.level_name(shown)
    return [element("h2", shown.title), *paragraphs(part, "muted")]


def lesson(shown: Presentation) -> list[Node]:
    """Give what the level teaches, if it does."""
    return paragraphs(shown.intro if shown.display.teaches else "")


def standing(shown: Presentation, knowledge: Knowledge) -> list[Element | None]:
    """Say where the player is, with their stats and what they sense."""
    frame = knowledge.frame
    facing = "" if frame.facing is None else f"Facing {wording.compass(frame.facing)}"
    detail = " · ".join(filter(None, (knowledge.places[frame.at].name, facing)))
    name = f"{shown.display.place.capitalize()} {place_name(frame.at)}"
    senses = [
        element("li", element("b", glyph, aria_hidden="true"), text, data_colour=colour or None)
        for text, colour, glyph in wording.percept_messages(shown, frame)
    ]
    stats = [(shown.label(stat), value) for stat, value in shown.shown_stats(frame.stats).items()]
    return [
        element(
            "p.where",
            element("strong", name),
            element("span", detail),
            element("small", f"Turn {frame.turn}"),
        ),
        pairs(stats, "tiles"),
        section("You sense", element("ul.senses", *senses or [element("li.muted", "Nothing.")])),
    ]


def notebook(shown: Presentation, notes: Notebook, knowledge: Knowledge) -> Element | None:
    """Say how many dangers there are, and why some of the map has faded."""
    counts = wording.listing(notes.census().values()) if shown.coached else ""
    upsets = (element("p.muted", f"Faded. {upset}") for upset in notes.upsets(knowledge))
    return section("Notebook", *paragraphs(wording.sentence(counts) if counts else ""), *upsets)


def risks(shown: Presentation, hint: Hint, knowledge: Knowledge) -> Element | None:
    """Give the places of most interest, each with its reason."""
    rows = []
    for place in by_interest(hint, knowledge)[:_PLACES_HINTED]:
        odds = chances(shown, hint.risks[place])
        tone = "bad" if 1 in hint.risks[place].values() else "notice" if odds else "good"
        verdict = odds or ("safe" if hint.complete else "nothing known")
        name = element(f"strong.{tone}", f"{place_name(place)}: {verdict}")
        rows.append(element("p.risk", name, hint.reasons.get(place)))
    title = "Hint" if hint.exact else "Hint: an estimate"
    advice, note = paragraphs(hint.advice, "good"), paragraphs(caveat(shown, hint), "muted")
    rest = paragraphs(left_out(hint, len(rows)), "muted")
    return section(title, *advice, *note, *rows, *rest)


def result(shown: Presentation, frame: Frame, after: Aftermath) -> list[Element | None]:
    """Give a finished game's verdict and score."""
    terms = [(name, f"{points:+}") for name, points in wording.score_terms(shown, frame)]
    share = f"{after.share} {after.squares}" if after.share else ""
    return [
        element(
            "section.result",
            element(f"p.banner.{frame.status}", wording.result_line(frame)),
            *paragraphs(after.verdict, "bold"),
            *paragraphs(after.why),
            pairs([*terms, (shown.label("score"), frame.stats.get("score", 0))], "pairs.card"),
            *paragraphs(share, "notice"),
            *paragraphs(after.standing, "muted"),
        )
    ]
