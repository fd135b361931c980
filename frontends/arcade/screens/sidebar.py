"""The panel beside the view: where the player is, what they sense, the result, the journal."""

from wumpus.frontends.arcade.screens.stage import Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.theme import Colour, TextStyle
from wumpus.frontends.arcade.ui.widgets import (
    BUTTON_HEIGHT,
    Button,
    button_row,
    paint_medal,
    pair,
    section,
)
from wumpus.play.presenter.aftermath import verdicts_in
from wumpus.play.presenter.hints import HintSection
from wumpus.play.presenter.panel import Outcome, Pairs, Panel, Situation
from wumpus.play.words import wording

_STATS_IN_A_ROW = 4
_CAPTION_HEIGHT = 14
_SQUARES = {"safe": theme.GREEN, "gamble": theme.GOLD, "blunder": theme.RED}
_TONES = {"good": theme.GREEN, "bad": theme.RED}
_LEAST_FOR_NOTEBOOK = 170
_KEPT_FOR_JOURNAL = 110
_ENTRIES_LAID_OUT = 60


def paint_sidebar(
    canvas: WindowCanvas, side: ScreenBox, panel: Panel, stage: Stage, read_all: Button
) -> None:
    """``read_all`` is the button for a hint that is too long to fit."""
    canvas.plate(side, theme.PANEL)
    canvas.plate(side._replace(width=1), theme.LINE)
    foot, box = side.inset(20, 14).cut_bottom(_CAPTION_HEIGHT)
    if caption := stage.caption():
        canvas.text(foot.inset(0, -6).below(12), caption.text, theme.SMALL, caption.colour)
    row, box = box.cut_top(28)
    canvas.text(row, panel.title, theme.HEADING, theme.GOLD)
    box = canvas.paragraph(box, panel.subtitle[:100], theme.SMALL, theme.MUTED).below(10)
    if situation := panel.situation:
        box = _whereabouts(canvas, box, situation)
        box = _stats(canvas, box, situation.stats[:12])
        box = _senses(canvas, box, situation)
        box = _stranded(canvas, box, situation.stranded)
        if panel.hint is None:
            box = _notebook(canvas, box, situation)
        elif panel.hint.lines:
            box = _hint_in_steps(canvas, box, panel.hint, read_all)
        else:
            box = _hint_table(canvas, box, panel.hint)
    if panel.outcome:
        box = _outcome(canvas, box, panel.outcome)
    if box.height > 50:
        _journal(canvas, section(canvas, box, "Journal"), stage)


def _passage(
    canvas: WindowCanvas, box: ScreenBox, text: str, style: TextStyle, colour: Colour, gap: int
) -> ScreenBox:
    """Paint a paragraph and leave a gap under it, unless it is empty."""
    return canvas.paragraph(box, text, style, colour).below(gap) if text else box


def _whereabouts(canvas: WindowCanvas, box: ScreenBox, situation: Situation) -> ScreenBox:
    row, box = box.cut_top(26)
    turn, row = row.cut_right(canvas.width(situation.turn, theme.SMALL), 8)
    canvas.text(turn, situation.turn, theme.SMALL, theme.MUTED, "right")
    canvas.text(row, situation.place, theme.FIGURE)
    if situation.detail:
        row, box = box.cut_top(20)
        canvas.text(row, situation.detail, theme.BODY, theme.MUTED)
    return box.below(10)


def _stats(canvas: WindowCanvas, box: ScreenBox, tiles: Pairs) -> ScreenBox:
    labels = (canvas.width(label, theme.SMALL) for label, _ in tiles)
    widest = max([0, *labels, *(canvas.width(value, theme.FIGURE) for _, value in tiles)])
    across = max(1, min(len(tiles), _STATS_IN_A_ROW, int((box.width + 6) // (widest + 24))))
    for first in range(0, len(tiles), across):
        row, box = box.cut_top(50, 6)
        width = (row.width + 6) / across - 6
        for label, value in tiles[first : first + across]:
            tile, row = row.cut_left(width, 6)
            canvas.plate(tile, theme.RAISED, 7)
            top, bottom = tile.inset(9, 5).cut_top(17)
            canvas.text(top, label, theme.SMALL, theme.MUTED)
            canvas.text(bottom, value, theme.FIGURE)
    return box.below(8)


def _senses(canvas: WindowCanvas, box: ScreenBox, situation: Situation) -> ScreenBox:
    box = section(canvas, box, "You sense")
    messages = situation.senses
    rest = box if messages else canvas.paragraph(box, "Nothing.", theme.BODY, theme.MUTED)
    for message in messages:
        rest = paint_percept(canvas, rest, message)
    # Room for two is always kept, so that the journal does not jump with every step.
    return box.below(max(rest.y - box.y, 2 * theme.BODY.leading + 10) + 6)


def paint_percept(canvas: WindowCanvas, box: ScreenBox, message: wording.Message) -> ScreenBox:
    """Paint a percept with its glyph, and return the room below."""
    if box.height < theme.BODY.leading:
        return box
    colour = theme.colour_of(message.colour)
    badge, words = box.cut_left(20, 8)
    badge = badge._replace(height=20)
    canvas.plate(badge, theme.faded(colour, 0.16), 10, colour)
    canvas.text(badge, message.glyph, theme.LABEL, colour, "centre")
    return box.below(canvas.paragraph(words, message.text, theme.BODY, colour).y - box.y + 5)


def _notebook(canvas: WindowCanvas, box: ScreenBox, situation: Situation) -> ScreenBox:
    """Paint how many dangers there are, and why some of the map has faded."""
    if not (situation.dangers or situation.out_of_date) or box.height < _LEAST_FOR_NOTEBOOK:
        return box
    box = section(canvas, box, "Notebook")
    box = _passage(canvas, box, situation.dangers, theme.BODY, theme.INK, 3)
    for change in situation.out_of_date:
        box = _passage(canvas, box, change, theme.SMALL, theme.MUTED, 3)
    return box.below(8)


def _stranded(canvas: WindowCanvas, box: ScreenBox, text: str) -> ScreenBox:
    if not text:
        return box
    height = len(canvas.wrap(text, theme.BODY, box.width - 20)) * theme.BODY.leading + 17
    card, box = box.cut_top(height, 10)
    canvas.plate(card, theme.RAISED, 8, theme.GOLD)
    canvas.paragraph(card.inset(10, 8), text, theme.BODY, theme.GOLD)
    return box


def _hint_in_steps(
    canvas: WindowCanvas, box: ScreenBox, hint: HintSection, read_all: Button
) -> ScreenBox:
    """Paint the lines that there is room for. The rest, and any table, are a button away."""
    box = section(canvas, box, hint.title)
    box = _passage(canvas, box, hint.advice, theme.STRONG, theme.GREEN, 6)
    style = theme.SMALL if hint.advice or len(hint.lines) > 2 else theme.BODY
    heights = [len(canvas.wrap(line, style, box.width)) * style.leading + 5 for line in hint.lines]
    has_table = any(line.startswith("  ") for line in hint.lines)
    is_cut = has_table or sum(heights) > box.height
    for line, height in zip(hint.lines, heights, strict=True):
        if line.startswith("  ") or (is_cut and height > box.height - BUTTON_HEIGHT):
            break
        box = _passage(canvas, box, line, style, theme.INK, 5)
    if is_cut:
        row, box = box.cut_top(BUTTON_HEIGHT, 6)
        button_row(canvas, row, [read_all])
    return _passage(canvas, box, hint.caveat, theme.SMALL, theme.MUTED, 0).below(6)


def _hint_table(canvas: WindowCanvas, box: ScreenBox, hint: HintSection) -> ScreenBox:
    """Paint the advice, and as many places with their reasons as there is room for."""
    box = section(canvas, box, hint.title)
    box = _passage(canvas, box, hint.advice, theme.STRONG, _TONES.get(hint.tone, theme.GOLD), 5)
    box = _passage(canvas, box, hint.caveat, theme.SMALL, theme.MUTED, 4)
    listed = 0
    for row in hint.rows:
        height = len(canvas.wrap(row.headline, theme.STRONG, box.width)) * theme.STRONG.leading
        height += len(canvas.wrap(row.reason, theme.SMALL, box.width)) * theme.SMALL.leading
        if listed and height > box.height - _KEPT_FOR_JOURNAL:
            break
        box = canvas.paragraph(box, row.headline, theme.STRONG, _TONES.get(row.tone, theme.GOLD))
        box = canvas.paragraph(box, row.reason, theme.SMALL).below(7)
        listed += 1
    return canvas.paragraph(box, hint.left_out(listed), theme.SMALL, theme.MUTED).below(6)


def _outcome(canvas: WindowCanvas, box: ScreenBox, outcome: Outcome) -> ScreenBox:
    colour = {"won": theme.GOLD, "lost": theme.RED}.get(outcome.status, theme.INK)
    fits = canvas.width(outcome.headline, theme.BANNER) <= box.width
    box = _passage(
        canvas, box, outcome.headline, theme.BANNER if fits else theme.HEADING, colour, 4
    )
    after = outcome.after
    box = _passage(canvas, box, after.verdict, theme.STRONG, theme.INK, 2)
    box = _passage(canvas, box, after.why, theme.SMALL, theme.INK, 4)
    if after.medal:
        disc, words = box.below(6).cut_left(40, 10)
        paint_medal(canvas, disc._replace(height=40), after.medal)
        words = canvas.paragraph(
            words, after.medal.capitalize(), theme.STRONG, theme.MEDALS[after.medal]
        )
        words = canvas.paragraph(words, after.medal_text, theme.SMALL, theme.MUTED)
        box = box.below(max(48, words.y - box.y))
    for note in (outcome.aid, *outcome.disclosures):
        box = canvas.paragraph(box, note, theme.SMALL, theme.BLUE)
    box = _score(canvas, box.below(8), outcome)
    for label, value in outcome.facts[:7]:
        row, box = box.cut_top(22)
        pair(canvas, row.inset(12, 0), label, value)
    box = canvas.paragraph(box.below(6), after.share, theme.BODY, theme.GOLD)
    if after.squares:
        row, box = box.below(4).cut_top(22, 6)
        for verdict in verdicts_in(after.squares):
            square, row = row.cut_left(22, 4)
            # A blunder differs in shape too, for those who cannot tell the colours.
            radius = {"blunder": 0, "gamble": 11}.get(verdict, 5)
            canvas.plate(square, _SQUARES.get(verdict, theme.MUTED), radius)
    box = canvas.paragraph(box, after.standing, theme.SMALL, theme.MUTED)
    return box.below(8)


def _score(canvas: WindowCanvas, box: ScreenBox, outcome: Outcome) -> ScreenBox:
    terms = outcome.terms[:10]
    card, box = box.cut_top(len(terms) * 22 + (54 if terms else 46), 8)
    canvas.plate(card, theme.RAISED, 8)
    card = card.inset(12, 9)
    for label, points in terms:
        row, card = card.cut_top(22)
        pair(canvas, row, label, points)
    if terms:
        canvas.plate(card.below(4)._replace(height=1), theme.LINE)
    total, (label, score) = card.cut_bottom(28)[0], outcome.score
    canvas.text(total, label, theme.STRONG)
    canvas.text(total, score, theme.FIGURE, theme.GOLD, "right")
    return box


def _journal(canvas: WindowCanvas, box: ScreenBox, stage: Stage) -> None:
    """Paint the newest entries that fit, or older ones if the player has scrolled back."""
    journal = stage.journal
    stage.journal_scroll = max(0, min(stage.journal_scroll, len(journal) - 1))
    end = len(journal) - stage.journal_scroll
    blocks: list[tuple[str, TextStyle, Colour]] = []
    room = box.height
    for index in reversed(range(max(0, end - _ENTRIES_LAID_OUT), end)):
        entry = journal[index]
        text = entry.text
        style = theme.BODY
        colour = theme.colour_of(entry.colour)
        if entry.kind == "command":
            text = f"» {text}"
            style = theme.SMALL
            colour = theme.MUTED
        elif entry.kind == "sensed":
            style = theme.SMALL
        elif entry.kind == "reason":
            colour = theme.BLUE
        room -= len(canvas.wrap(text, style, box.width)) * style.leading + 3
        if room < -3 and blocks:
            break
        blocks.append(
            (text, style, theme.faded(colour, 1 if entry.turn == journal[-1].turn else 0.7))
        )
    for text, style, colour in reversed(blocks):
        box = canvas.paragraph(box, text, style, colour).below(3)
