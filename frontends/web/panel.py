"""The presenter's panel, as parts of the page."""

import re
from collections.abc import Iterator, Sequence

from wumpus.core import Frame, Presentation
from wumpus.frontends.web.medals import award
from wumpus.frontends.web.update import button, close_button, pairs, paragraphs, section
from wumpus.play.presenter.hints import HintRow, HintSection
from wumpus.play.presenter.panel import Outcome, Panel, Situation
from wumpus.play.words import wording
from wumpus.play.words.markup import Content, Element, Node, element

_NUMBERED = re.compile(r"(\d+)\. (.*)")


def parts(panel: Panel) -> dict[str, list[Node]]:
    """Return the parts of the page that show a panel, by their ids.

    What is ``roomy`` is left out where there is little room.
    """
    status: list[Content] = []
    body: list[Content] = []
    if panel.outcome:
        body.append(_outcome(panel.outcome))
    if situation := panel.situation:
        status += [_where(situation), pairs(situation.stats, "stats")]
        body.append(paragraphs(situation.stranded, "stranded"))
        body.append(_senses(situation))
        body.append(_hint(panel.hint) if panel.hint else _notebook(situation))
    return {
        "heading": [element("h2", panel.title), *paragraphs(panel.subtitle, "muted")],
        "status": element("div", status).children,
        "lesson": [_lesson(panel.lesson)] if panel.lesson else [],
        "panel": element("div", body).children,
    }


def headline(shown: Presentation, last: Frame) -> Element:
    """Return how a game ended, and no more."""
    return element("section", element(f"p.banner.{last.status}", wording.result_line(last, shown)))


def _lesson(lesson: str) -> Element:
    """A tap folds it into one line."""
    return element("details", element("summary", element("span", lesson)), open=True)


def _where(situation: Situation) -> Element:
    return element(
        "p.where",
        element("strong", situation.place),
        element("span", situation.detail),
        element("small.roomy", situation.turn),
    )


def _senses(situation: Situation) -> Element:
    senses = [
        element("li", element("b", glyph, aria_hidden="true"), text, data_colour=colour or None)
        for text, colour, glyph in situation.senses
    ]
    nothing = element("li.muted", "You sense nothing.")
    return element(
        "section", element("h3.roomy", "You sense"), element("ul.senses", senses or nothing)
    )


def _notebook(situation: Situation) -> Element | None:
    dangers = element("p.census", situation.dangers) if situation.dangers else None
    changes = (element("p.muted", change) for change in situation.out_of_date)
    return section("Notebook", dangers, *changes, style="notebook")


def _hint(hint: HintSection) -> Element:
    return element(
        "section.hint",
        element("div.panel-title", element("h3", hint.title), close_button("hint", "hide_hint")),
        _proof(hint.lines),
        paragraphs(hint.advice, "good"),
        paragraphs(hint.caveat, "muted"),
        map(_risk, hint.rows),
        paragraphs(hint.left_out(len(hint.rows)), "muted"),
    )


def _proof(lines: Sequence[str]) -> Iterator[Element]:
    """A step has its number on the map too. Indented lines are the rows of a table."""
    for line in lines:
        if line.startswith("  "):
            cells = re.split(" {2,}", line.strip())
            yield element("p.table-row", (element("span", cell) for cell in cells))
        elif step := _NUMBERED.fullmatch(line):
            yield element("p.step", element("b", step[1]), element("span", step[2]))
        else:
            yield element("p", line)


def _risk(row: HintRow) -> Element:
    name = wording.typed_place(row.place)
    why = button("Why?", "explain", name, style="link", aria_label=f"Why? {row.headline}")
    return element("p.risk", element(f"strong.{row.tone}", row.headline), row.reason, " ", why)


def _outcome(outcome: Outcome) -> Element:
    after = outcome.after
    return element(
        "section.result",
        element(f"p.banner.{outcome.status}", outcome.headline),
        paragraphs(outcome.finale, "finale"),
        award(after),
        paragraphs(after.verdict, "bold"),
        paragraphs(after.why),
        paragraphs("\n".join([outcome.aid, *outcome.disclosures]), "muted"),
        pairs([*outcome.facts, *outcome.terms, outcome.score], "pairs.card"),
        paragraphs(f"{after.share} {after.squares}", "notice"),
        paragraphs(after.standing, "muted"),
    )
