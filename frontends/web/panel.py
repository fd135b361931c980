"""The presenter's panel, as parts of the page."""

from wumpus.frontends.web.update import pairs, paragraphs, section
from wumpus.play.presenter.panel import HintSection, Outcome, Panel, Situation
from wumpus.play.words.markup import Content, Element, Node, element


def parts(panel: Panel) -> dict[str, list[Node]]:
    """Return the heading, the lesson and the panel itself, by their ids."""
    body: list[Content] = []
    if panel.outcome:
        body.append(_outcome(panel.outcome))
    if situation := panel.situation:
        body.append(_where(situation))
        if panel.hint:
            body.append(_hint(panel.hint))
        else:
            body += [pairs(situation.stats, "tiles"), _senses(situation), _notebook(situation)]
    return {
        "heading": [element("h2", panel.title), *paragraphs(panel.subtitle, "muted")],
        "lesson": paragraphs(panel.lesson),
        "panel": element("div", body).children,
    }


def _where(situation: Situation) -> Element:
    return element(
        "p.where",
        element("strong", situation.place),
        element("span", situation.detail),
        element("small", situation.turn),
    )


def _senses(situation: Situation) -> Element | None:
    senses = [
        element("li", element("b", glyph, aria_hidden="true"), text, data_colour=colour or None)
        for text, colour, glyph in situation.senses
    ]
    return section("You sense", element("ul.senses", senses or element("li.muted", "Nothing.")))


def _notebook(situation: Situation) -> Element | None:
    upsets = (element("p.muted", upset) for upset in situation.upsets)
    return section("Notebook", *paragraphs(situation.dangers), *upsets)


def _hint(hint: HintSection) -> Element | None:
    rows = (
        element("p.risk", element(f"strong.{row.tone}", row.headline), row.reason)
        for row in hint.rows
    )
    return section(
        hint.title,
        *paragraphs(hint.advice, "good"),
        *paragraphs(hint.caveat, "muted"),
        *rows,
        *paragraphs(hint.left_out(len(hint.rows)), "muted"),
    )


def _outcome(outcome: Outcome) -> Element:
    after = outcome.after
    return element(
        "section.result",
        element(f"p.banner.{outcome.status}", outcome.headline),
        paragraphs(outcome.finale, "finale.notice.bold"),
        paragraphs(after.verdict, "bold"),
        paragraphs(after.why),
        paragraphs("\n".join([outcome.aid, *outcome.disclosures]), "muted"),
        pairs([*outcome.facts, *outcome.terms, outcome.score], "pairs.card"),
        paragraphs(f"{after.share} {after.squares}", "notice"),
        paragraphs(after.standing, "muted"),
    )
