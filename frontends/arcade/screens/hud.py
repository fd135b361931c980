"""What floats over the view: notices, captions, and the display of a real-time game."""

from wumpus.core import Frame
from wumpus.frontends.arcade.screens.sidebar import paint_percept
from wumpus.frontends.arcade.screens.stage import FIRST_PERSON, Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import pair, toast
from wumpus.play.words import wording

CARD_WIDTH = 264
_MARGIN = 14
_LESSON_LINES = 6
_FADE_SECONDS = 0.4


def paint_notices(canvas: WindowCanvas, box: ScreenBox, stage: Stage, *, captions: bool) -> None:
    """Paint messages, and perhaps the captions of sounds, at the top middle of a box."""
    rest = box.inset(_MARGIN)
    notices = list(stage.notices)
    if captions and (caption := stage.caption()):
        notices.append(caption)
    for text, colour, until in notices:
        if until > stage.clock:
            rest = toast(canvas, rest, text, colour, (until - stage.clock) / _FADE_SECONDS)


def paint_finale(canvas: WindowCanvas, box: ScreenBox, title: str, finale: str) -> ScreenBox:
    """Paint the end of a campaign across the top of a box, and return the room below."""
    lines = canvas.wrap(finale, theme.HEADING, box.width - 4 * _MARGIN)[:_LESSON_LINES]
    strip, rest = box.cut_top(len(lines) * theme.HEADING.leading + theme.BANNER.leading + 34)
    canvas.plate(strip, theme.PANEL)
    canvas.plate(strip.cut_bottom(2)[0], theme.GOLD)
    row, strip = strip.inset(2 * _MARGIN, _MARGIN).cut_top(theme.BANNER.leading, 4)
    canvas.text(row, f"{title} is complete", theme.BANNER, theme.GOLD, "centre")
    for line in lines:
        row, strip = strip.cut_top(theme.HEADING.leading)
        canvas.text(row, line, theme.HEADING, theme.INK, "centre")
    return rest


def paint_lesson(canvas: WindowCanvas, box: ScreenBox, lesson: str) -> ScreenBox:
    """Paint what a level teaches across the top of a box, and return the room below."""
    indent = canvas.width("LESSON", theme.LABEL) + 16
    lines = canvas.wrap(lesson, theme.BODY, box.width - 2 * _MARGIN - indent - 8)
    strip, rest = box.cut_top(min(len(lines), _LESSON_LINES) * theme.BODY.leading + 21)
    canvas.plate(strip, theme.PANEL)
    canvas.plate(strip.cut_bottom(1)[0], theme.LINE)
    label, words = strip.inset(_MARGIN + 4, 10).cut_left(indent)
    canvas.text(label.cut_top(theme.BODY.leading)[0], "LESSON", theme.LABEL, theme.GOLD)
    canvas.paragraph(words, lesson)
    return rest


def paint_hud(canvas: WindowCanvas, box: ScreenBox, stage: Stage, first: Frame) -> None:
    """Paint the corners of a real-time view. ``first`` is the frame that the game began with."""
    shown = stage.shown
    frame = stage.frame
    stats = shown.shown_stats(frame.stats)
    score = stats.pop("score", None)
    upper = {name: stats.pop(name) for name in shown.display.upper if name in stats}
    column = box.inset(_MARGIN)._replace(width=CARD_WIDTH)
    _vitals(canvas, column, stage, upper, first)

    rows = [(shown.label(name), str(value)) for name, value in stats.items()][:8]
    degrees = round(stage.scene.pose.heading if stage.scene.pose else frame.facing or 0) % 360
    rows.insert(2, ("Heading", f"{degrees}° {wording.compass(degrees, short=True)}"))
    _card(canvas, column.cut_bottom(len(rows) * 22 + 18)[0]._replace(width=220), rows)

    rows = [] if score is None else [(shown.label("score"), str(score))]
    reading = shown.read(frame)
    if reading.aid:
        rows.append((f"{reading.aid} mode".capitalize(), "on" if reading.lit else "used"))
    if rows:
        _card(canvas, box.inset(_MARGIN).cut_right(170)[0].cut_top(len(rows) * 22 + 18)[0], rows)
    if stage.view_name == FIRST_PERSON and not reading.lit:
        canvas.plate(box.centred(6, 6), theme.faded(theme.INK, 0.85), 3, theme.GLASS)


def _vitals(
    canvas: WindowCanvas, box: ScreenBox, stage: Stage, stats: dict[str, int], first: Frame
) -> None:
    messages = wording.percept_messages(stage.shown, stage.frame)
    lines = sum(len(canvas.wrap(m.text, theme.BODY, box.width - 52)) for m in messages)
    height = len(stats) * 44 + lines * theme.BODY.leading + len(messages) * 5
    if not height:
        return
    canvas.plate(box._replace(height=height + 15), theme.GLASS, 10)
    box = box.inset(12, 9)
    for name, value in stats.items():
        row, box = box.cut_top(24, 3)
        canvas.text(row, stage.shown.label(name), theme.STRONG, theme.MUTED)
        canvas.text(row, str(value), theme.FIGURE, theme.INK, "right")
        bar, box = box.cut_top(7, 10)
        share = max(0, value) / max(1, value, first.stats.get(name, 0))
        canvas.plate(bar, theme.LINE, 4)
        if share:
            colour = theme.GOLD if share > 0.25 else theme.RED
            canvas.plate(bar._replace(width=bar.width * share), colour, 4)
    for message in messages:
        box = paint_percept(canvas, box, message)


def _card(canvas: WindowCanvas, box: ScreenBox, rows: list[tuple[str, str]]) -> None:
    canvas.plate(box, theme.GLASS, 10)
    box = box.inset(12, 9)
    for name, value in rows:
        row, box = box.cut_top(22)
        pair(canvas, row, name, value)
