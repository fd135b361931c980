"""Write a game's turns as HTML. It has no script, since many notebook viewers run none."""

import uuid
from collections.abc import Iterator, Sequence

import attrs

from wumpus.core import (
    Claims,
    Command,
    Frame,
    Game,
    InputError,
    Knowledge,
    Log,
    Presentation,
    Record,
    pack_of,
    printable,
    revealed,
)
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.svg import SvgMap
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.words import wording
from wumpus.play.words.markup import Content, Element, Markup, element, to_html

MOST_STEPS = 200
"""A longer game is shown at so many turns, evenly spread, since each holds a whole map."""

# Each turn has a radio button, and the checked one's page is shown. So the arrow keys work too.
# The others are not `display:none`, which would take their gradients from the one that shows.
_STYLE = """
.wumpus{display:flex;flex-wrap:wrap;max-width:860px;padding:12px;border-radius:8px;
background:#101119;color:#f6eed8;font:14px/1.45 system-ui,sans-serif}
.wumpus>input{appearance:none;flex:1 1 0;min-width:2px;height:12px;margin:0 1px 10px 0;
border-radius:2px;background:#f2c744;cursor:pointer}
.wumpus>input:checked~input{background:#3a3f4d}
.wumpus>input:focus-visible{outline:2px solid #fff}
.wumpus>section{display:flex;flex-wrap:wrap;gap:14px;order:1;width:100%}
.wumpus>input:not(:checked)+section{position:absolute;visibility:hidden;width:0;height:0;
overflow:hidden}
.wumpus>section>svg{flex:1 1 320px;width:320px;height:400px}
.wumpus>section>div{flex:1 1 240px;overflow-wrap:anywhere}
.wumpus p{margin:0 0 6px;text-align:left}
.wumpus .aside{color:#a3a7b3}
.wumpus label{display:inline-block;margin:0 6px 10px 0;padding:3px 12px;border-radius:5px;
background:#3a3f4d;cursor:pointer;user-select:none}
.wumpus label:not([for]){opacity:.35;cursor:default}
"""


@attrs.frozen(repr=False)
class Shown:
    """What a notebook shows. ``html`` needs no other file, and ``title`` stands for it in text."""

    html: str
    title: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"<{self.title}>"


def game_page(game: Game, *, reveal: bool) -> Shown:
    """Draw a game as it stands."""
    shown = game.level.presentation
    frame = game.frame
    chart = Chart(shown, game.knowledge(), game.reveal() if reveal else None)
    title = _title(shown, game.seed, game.start.game)
    return _page(_section(SvgMap().draw(chart), title, "", _words(shown, frame, None)), title)


def log_page(log: Log, game: int | None, *, reveal: bool) -> Shown:
    """Draw each turn of one of a log's games."""
    records = list(log.records(_last_played(log) if game is None else game))
    start = records[0].start
    assert start is not None  # A game's records begin with it.
    shown = log.presentations[start.level]
    title = _title(shown, log.seed, start.game)
    turns = _spread(len(records))
    name = f"wumpus-{uuid.uuid4().hex[:12]}"
    parts: list[Element] = []
    maps = _maps(shown, _claims(log, start.level), records, turns, reveal=reveal)
    for step, (turn, svg) in enumerate(zip(turns, maps, strict=True)):
        frame = records[turn].frame
        command = records[turn].command if turn else None
        words = _words(shown, frame, command)
        if turn == turns[-1] and log.torn:
            words.append(_paragraph(log.torn.message, "aside"))
        label = f"Turn {frame.turn}"
        radio = element(
            "input",
            type="radio",
            name=name,
            id=f"{name}-{step}",
            checked=step == 0,
            title=label,
            aria_label=label,
        )
        parts.append(radio)
        parts.append(_section(svg, title, _buttons(name, step, len(turns)), words))
    return _page(parts, title)


def _last_played(log: Log) -> int:
    current = played = 0
    for record in log.records():
        if record.start:
            current = record.start.game
        if record.frame.turn or not played:
            played = current
    return played


def _claims(log: Log, level: int) -> Claims:
    try:
        return pack_of(log).levels[level].claims
    except InputError:
        return Claims(())  # Without the log's plugins, nothing on the map fades.


def _spread(count: int) -> list[int]:
    if count <= MOST_STEPS:
        return list(range(count))
    return [step * (count - 1) // (MOST_STEPS - 1) for step in range(MOST_STEPS)]


def _maps(
    shown: Presentation, rules: Claims, records: Sequence[Record], turns: list[int], *, reveal: bool
) -> Iterator[str]:
    drawer = SvgMap()
    knowledge = Knowledge()
    notebook = Notebook(shown, rules)
    frames = []
    wanted = set(turns)
    for turn, record in enumerate(records):
        frames.append(record.frame)
        knowledge.learn(record.frame)
        notebook.learn(record.frame)
        if turn in wanted:
            world = revealed(records[: turn + 1]) if reveal else None
            notes = {} if reveal else notebook.notes(knowledge)
            yield drawer.draw(Chart(shown, knowledge, world, notes=notes), frames)


def _title(shown: Presentation, seed: int, game: int) -> str:
    parts = (shown.title, wording.level_name(shown), f"seed {seed}", f"game {game}")
    return printable(" · ".join(filter(None, parts)))


def _words(shown: Presentation, frame: Frame, command: Command | None) -> list[Content]:
    heading = f"Turn {frame.turn}" + (f": {command}" if command else "")
    words: list[Content] = [element("p", element("b", heading))]
    if command:
        words.append(_paragraph(command.reason, "aside"))
    news = (*wording.event_messages(shown, frame), *wording.percept_messages(shown, frame))
    words += (_paragraph(message.text) for message in news)
    if frame.status != "playing":
        words.append(_paragraph(wording.result_line(frame, shown)))
    stats = (f"{shown.label(name)} {n}" for name, n in shown.shown_stats(frame.stats).items())
    return [*words, _paragraph(" · ".join(stats), "aside")]


def _paragraph(text: str, style: str = "") -> Element | None:
    # A notebook would take what lies between two dollar signs for mathematics.
    return element(f"p.tex2jax_ignore.mathjax_ignore.{style}", text) if text else None


def _buttons(name: str, step: int, steps: int) -> Iterator[Element]:
    goals = {"First": 0, "Back": step - 1, "Next": step + 1, "Last": steps - 1}
    for word, goal in goals.items():
        leads_on = goal != step and 0 <= goal < steps
        yield element("label", word, for_=f"{name}-{goal}" if leads_on else None)


def _section(svg: str, title: str, buttons: Content, words: Content) -> Element:
    beside = element("div", buttons, _paragraph(title, "aside"), words)
    return element("section", Markup(svg), beside)


def _page(body: Content, title: str) -> Shown:
    return Shown(to_html([element("style", Markup(_STYLE)), element("div.wumpus", body)]), title)
