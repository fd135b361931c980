"""Lay a worksheet out for printing: the questions, and then the key on pages of its own."""

import hashlib
from collections.abc import Sequence
from importlib import resources

import attrs

from wumpus.core import PLAYER, Presentation, either, place_name
from wumpus.grading.worksheets.briefing import observations, rules_of
from wumpus.grading.worksheets.partly_played_games import GameSoFar
from wumpus.grading.worksheets.questions import Exercise
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Note
from wumpus.play.maps.svg import SvgMap
from wumpus.play.words import wording
from wumpus.play.words.markup import Content, Element, Markup, element, whole_page


def page(questions: Sequence[Exercise]) -> str:
    """Return the sheet and its key. Only the key has the seed, which would give a student both."""
    first = questions[0].walk
    shown = first.level.presentation
    title = " · ".join(filter(None, (shown.title, wording.level_name(shown))))
    code = _code(questions)
    sheet = element(
        "main",
        element("header", element("h1", title), element("p.name", "Name"), f"Sheet {code}"),
        element("ul.rules", (element("li", rule) for rule in rules_of(first.level))),
        (_question(number, each) for number, each in enumerate(questions, 1)),
    )
    key = element(
        "aside",
        element("header", element("h1", f"Key to sheet {code}"), f"Seed {first.seed}"),
        (_solution(number, each) for number, each in enumerate(questions, 1)),
    )
    style = resources.files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    return whole_page(f"{title}: sheet {code}", style, [sheet, key])


def _code(questions: Sequence[Exercise]) -> str:
    """Return a few letters by which a sheet is matched with its key."""
    asked = repr([(each.text, observations(each.walk)) for each in questions])
    return hashlib.blake2b(asked.encode(), digest_size=3).hexdigest().upper()


def _question(number: int, question: Exercise) -> Element:
    walk = question.walk
    notes = {} if question.about is None else {question.about: Note(mark="?", lit=True)}
    chart = Chart(_for_print(walk.level.presentation), walk.knowledge, notes=notes)
    return element(
        "section",
        element("h2", element("b", f"{number}."), question.text),
        element("figure", Markup(SvgMap().draw(chart, walk.frames))),
        _visits(walk),
        element("div.space"),
    )


def _for_print(shown: Presentation) -> Presentation:
    """Draw each thing as its letter. With light and dark exchanged, a coin looks like a hole."""
    looks = {
        kind: look if kind == PLAYER else attrs.evolve(look, shape="")
        for kind, look in shown.looks.items()
    }
    return attrs.evolve(shown, looks=looks)  # type: ignore[misc]


def _visits(walk: GameSoFar) -> Element:
    seen = observations(walk)
    columns = {
        "Visited": [place_name(each.at) for each in seen],
        "Sensed": [either(each.sensed, "and") or "nothing" for each in seen],
        "Tunnels to": [", ".join(map(place_name, each.exits)) for each in seen],
        "Found": [" ".join(each.found) for each in seen],
    }
    filled = {title: cells for title, cells in columns.items() if any(cells)}
    rows = zip(*filled.values(), strict=True)
    return element(
        "table",
        element("caption", f"You are now in {place_name(walk.frames[-1].at)}."),
        element("tr", (element("th", title) for title in filled)),
        (element("tr", (element("td", cell) for cell in row)) for row in rows),
    )


def _solution(number: int, question: Exercise) -> Content:
    # A line that is set in is a row of a table, whose columns are kept by spaces.
    lines = (element("pre" if line.startswith(" ") else "p", line) for line in question.proof)
    return element(
        "article",
        element("h2", element("b", f"{number}."), question.text),
        element("p.answer", question.solution),
        lines,
    )
