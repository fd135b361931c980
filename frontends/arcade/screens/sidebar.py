"""The panel beside the view: where the player is, what they sense, the result, the journal."""

from wumpus.core import Hint, Presentation, place_name
from wumpus.frontends.arcade.screens.stage import Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Canvas
from wumpus.frontends.arcade.ui.theme import Colour, Style
from wumpus.frontends.arcade.ui.widgets import pair, section
from wumpus.play.presenter.remarks import by_interest, caveat, chances, left_out
from wumpus.play.words import wording

_STATS_IN_A_ROW = 4
_PLACES_HINTED = 6
_UPSETS_SHOWN = 2
_LEAST_FOR_NOTEBOOK = 170
_KEPT_FOR_JOURNAL = 110
_ENTRIES_LAID_OUT = 60


def paint_sidebar(canvas: Canvas, panel: Box, stage: Stage) -> None:
    canvas.plate(panel, theme.PANEL)
    canvas.plate(panel._replace(width=1), theme.LINE)
    shown, box = stage.shown, panel.inset(20, 14)
    row, box = box.cut_top(28)
    canvas.text(row, shown.title, theme.HEADING, theme.GOLD)
    box = canvas.paragraph(box, wording.level_name(shown)[:100], theme.SMALL, theme.MUTED).below(10)
    if stage.frame.status == "playing":
        box = _whereabouts(canvas, box, stage)
        box = _stats(canvas, box, shown, shown.shown_stats(stage.frame.stats))
        box = _senses(canvas, box, stage)
        if stage.scene.hint:
            box = _risks(canvas, box, stage, stage.scene.hint)
        else:
            box = _notebook(canvas, box, stage)
    else:
        box = _result(canvas, box, stage)
    if box.height > 50:
        _journal(canvas, section(canvas, box, "Journal"), stage)


def _whereabouts(canvas: Canvas, box: Box, stage: Stage) -> Box:
    frame = stage.frame
    row, box = box.cut_top(26)
    if not stage.shown.controls.real_time:
        turn, row = row.cut_right(canvas.width(f"Turn {frame.turn}", theme.SMALL), 8)
        canvas.text(turn, f"Turn {frame.turn}", theme.SMALL, theme.MUTED, "right")
    noun = wording.place_noun(stage.shown, stage.scene.knowledge.places.get(frame.at))
    name = f"{noun.capitalize()} {place_name(frame.at)}"
    canvas.text(row, name, theme.FIGURE)
    facing = "" if frame.facing is None else f"Facing {wording.compass(frame.facing)}"
    if detail := " · ".join(filter(None, (stage.scene.knowledge.places[frame.at].name, facing))):
        row, box = box.cut_top(20)
        canvas.text(row, detail, theme.BODY, theme.MUTED)
    return box.below(10)


def _stats(canvas: Canvas, box: Box, shown: Presentation, stats: dict[str, int]) -> Box:
    tiles = [(shown.label(name), str(value)) for name, value in stats.items()][:12]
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


def _senses(canvas: Canvas, box: Box, stage: Stage) -> Box:
    box = section(canvas, box, "You sense")
    messages = wording.percept_messages(stage.shown, stage.frame)
    rest = box if messages else canvas.paragraph(box, "Nothing.", theme.BODY, theme.MUTED)
    for message in messages:
        rest = paint_percept(canvas, rest, message)
    # Room for two is always kept, so that the journal does not jump with every step.
    return box.below(max(rest.y - box.y, 2 * theme.BODY.leading + 10) + 6)


def paint_percept(canvas: Canvas, box: Box, message: wording.Message) -> Box:
    """Paint a percept with its glyph, and return the room below."""
    if box.height < theme.BODY.leading:
        return box
    colour = theme.colour_of(message.colour)
    badge, words = box.cut_left(20, 8)
    badge = badge._replace(height=20)
    canvas.plate(badge, theme.faded(colour, 0.16), 10, colour)
    canvas.text(badge, message.glyph, theme.LABEL, colour, "centre")
    return box.below(canvas.paragraph(words, message.text, theme.BODY, colour).y - box.y + 5)


def _notebook(canvas: Canvas, box: Box, stage: Stage) -> Box:
    """Paint how many dangers there are, and why some of the map has faded."""
    counts = stage.notebook.census() if stage.shown.coached else {}
    upsets = stage.notebook.upsets(stage.scene.knowledge)[:_UPSETS_SHOWN]
    if not (counts or upsets) or box.height < _LEAST_FOR_NOTEBOOK:
        return box
    box = section(canvas, box, "Notebook")
    box = canvas.paragraph(box, wording.listing(counts.values()).capitalize(), theme.BODY).below(3)
    for upset in upsets:
        box = canvas.paragraph(box, upset, theme.SMALL, theme.MUTED).below(3)
    return box.below(8)


def _risks(canvas: Canvas, box: Box, stage: Stage, hint: Hint) -> Box:
    """Paint the place under the cursor and those of most interest, each with its reason."""
    box = section(canvas, box, "Hint")
    box = canvas.paragraph(box, hint.advice, theme.STRONG, theme.GREEN).below(5 * bool(hint.advice))
    note, listed = caveat(stage.shown, hint), 0
    box = canvas.paragraph(box, note, theme.SMALL, theme.MUTED).below(4 * bool(note))
    places = by_interest(hint, stage.scene.knowledge)
    places.sort(key=lambda place: place != stage.scene.cursor)
    for place in places[:_PLACES_HINTED]:
        risks = chances(stage.shown, hint.risks[place])
        verdict = risks or ("safe" if hint.complete else "nothing known")
        reason = hint.reasons.get(place, "")
        name = f"{place_name(place)}: {verdict}"
        height = len(canvas.wrap(name, theme.STRONG, box.width)) * theme.STRONG.leading
        height += len(canvas.wrap(reason, theme.SMALL, box.width)) * theme.SMALL.leading
        if listed and height > box.height - _KEPT_FOR_JOURNAL:
            break
        colour = theme.RED if 1 in hint.risks[place].values() else theme.GOLD
        box = canvas.paragraph(box, name, theme.STRONG, colour if risks else theme.GREEN)
        box = canvas.paragraph(box, reason, theme.SMALL).below(7)
        listed += 1
    return canvas.paragraph(box, left_out(hint, listed), theme.SMALL, theme.MUTED).below(6)


def _result(canvas: Canvas, box: Box, stage: Stage) -> Box:
    shown, frame = stage.shown, stage.frame
    colour = {"won": theme.GOLD, "lost": theme.RED}.get(frame.status, theme.INK)
    line = wording.result_line(frame)
    style = theme.BANNER if canvas.width(line, theme.BANNER) <= box.width else theme.HEADING
    box = canvas.paragraph(box, line, style, colour).below(4)
    after = stage.aftermath
    box = canvas.paragraph(box, after.verdict, theme.STRONG)
    box = canvas.paragraph(box, after.why, theme.SMALL).below(6 * bool(after.verdict))
    notes = [wording.aided_notice(shown, frame)]
    if frame.status == "lost" and stage.scene.revealed:
        notes += wording.disclosures(shown, stage.scene.revealed)
    box = canvas.paragraph(box, "\n".join(notes), theme.SMALL, theme.BLUE).below(8)
    terms = wording.score_terms(shown, frame)[:10]
    card, box = box.cut_top(len(terms) * 22 + (54 if terms else 46), 8)
    canvas.plate(card, theme.RAISED, 8)
    card = card.inset(12, 9)
    for label, points in terms:
        row, card = card.cut_top(22)
        pair(canvas, row, label, f"{points:+}")
    if terms:
        canvas.plate(card.below(4)._replace(height=1), theme.LINE)
    total = card.cut_bottom(28)[0]
    canvas.text(total, shown.label("score"), theme.STRONG)
    canvas.text(total, str(frame.stats.get("score", 0)), theme.FIGURE, theme.GOLD, "right")
    facts = [] if shown.controls.real_time else [("Turns", frame.turn)]
    facts += [(shown.label(name), frame.stats.get(name, 0)) for name in shown.display.summary[:6]]
    for label, value in facts:
        row, box = box.cut_top(22)
        pair(canvas, row.inset(12, 0), label, str(value))
    box = canvas.paragraph(box.below(6), after.share, theme.BODY, theme.GOLD)
    box = canvas.paragraph(box, after.standing, theme.SMALL, theme.MUTED)
    return box.below(8)


def _journal(canvas: Canvas, box: Box, stage: Stage) -> None:
    """Paint the newest entries that fit, or older ones if the player has scrolled back."""
    journal = stage.journal
    stage.journal_scroll = max(0, min(stage.journal_scroll, len(journal) - 1))
    end = len(journal) - stage.journal_scroll
    blocks: list[tuple[str, Style, Colour]] = []
    room = box.height
    for index in reversed(range(max(0, end - _ENTRIES_LAID_OUT), end)):
        entry = journal[index]
        text, style, colour = entry.text, theme.BODY, theme.colour_of(entry.colour)
        if entry.kind == "command":
            text, style, colour = f"» {text}", theme.SMALL, theme.MUTED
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
