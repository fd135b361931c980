"""Buttons, key caps and the other small things that screens share."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import Action, Align, WindowCanvas
from wumpus.frontends.arcade.ui.theme import Colour

BUTTON_HEIGHT = 34
_GAP = 6
_CAPS = {
    "up": "▲", "down": "▼", "left": "◄", "right": "►", "escape": "Esc",
    "pageup": "PgUp", "pagedown": "PgDn",
}  # fmt: skip


class Button(NamedTuple):
    """Something to click, and the key that does the same. A ``lit`` one stands out."""

    label: str
    action: Action
    key: str = ""
    lit: bool = False


def cap_text(key: str) -> str:
    """Return what is printed on a key."""
    return _CAPS.get(key) or key[:1].upper() + key[1:]


def cap_width(canvas: WindowCanvas, key: str) -> float:
    return max(20, canvas.width(cap_text(key), theme.LABEL) + 10)


def key_cap(
    canvas: WindowCanvas, row: ScreenBox, key: str, colour: Colour = theme.MUTED
) -> ScreenBox:
    """Paint a key at the left of a row, and return the rest of the row."""
    cap, rest = row.cut_left(cap_width(canvas, key), _GAP)
    canvas.plate(cap.centred(cap.width, 20), theme.faded(colour, 0.08), 4, theme.faded(colour, 0.5))
    canvas.text(cap, cap_text(key), theme.LABEL, colour, "centre")
    return rest


def button_width(canvas: WindowCanvas, button: Button, *, caps: bool = True) -> float:
    cap = cap_width(canvas, button.key) + _GAP if caps and button.key else 0
    return max(BUTTON_HEIGHT + 4, min(220, canvas.width(button.label, theme.BODY)) + cap + 20)


def paint_button(
    canvas: WindowCanvas, box: ScreenBox, button: Button, *, caps: bool = True
) -> None:
    hovered = canvas.hotspot(box, button.action)
    if button.lit:
        canvas.plate(box, theme.PALE_GOLD if hovered else theme.GOLD, 7)
    else:
        canvas.plate(box, theme.HOVER if hovered else theme.RAISED, 7, theme.LINE)
    inside = box.inset(9, 0)
    if caps and button.key:
        inside = key_cap(canvas, inside, button.key, theme.NIGHT if button.lit else theme.MUTED)
    canvas.text(
        inside, button.label, theme.BODY, theme.NIGHT if button.lit else theme.INK, "centre"
    )


def row_width(canvas: WindowCanvas, buttons: Sequence[Button], *, caps: bool = True) -> float:
    return sum(button_width(canvas, button, caps=caps) + _GAP for button in buttons) - _GAP


def button_row(
    canvas: WindowCanvas, row: ScreenBox, buttons: Sequence[Button], align: Align = "left"
) -> ScreenBox:
    """Paint buttons side by side, and return the rest of the row.

    Where room is short they lose their key caps, and then those farthest from the lit one go.
    """
    caps = row_width(canvas, buttons) <= row.width
    shown = list(buttons)
    while shown and row_width(canvas, shown, caps=caps) > row.width:
        lit = next((index for index, button in enumerate(shown) if button.lit), 0)
        shown.pop(0 if lit > len(shown) / 2 else -1)
    cut = row.cut_right if align == "right" else row.cut_left
    strip, rest = cut(row_width(canvas, shown, caps=caps), _GAP * 2)
    for button in shown:
        box, strip = strip.cut_left(button_width(canvas, button, caps=caps), _GAP)
        paint_button(canvas, box.centred(box.width, BUTTON_HEIGHT), button, caps=caps)
    return rest


def press(buttons: Sequence[Button], key: str) -> bool:
    """Do what the button with a key does. Return whether there is one."""
    for button in buttons:
        if button.key == key:
            button.action()
            return True
    return False


def section(canvas: WindowCanvas, box: ScreenBox, title: str) -> ScreenBox:
    """Paint a small heading with a rule after it, and return the room below."""
    row, rest = box.cut_top(18, 6)
    words, rule = row.cut_left(min(row.width, canvas.width(title.upper(), theme.LABEL)), 10)
    canvas.text(words, title.upper(), theme.LABEL, theme.MUTED)
    canvas.plate(rule.centred(rule.width, 1), theme.LINE)
    return rest


def pair(
    canvas: WindowCanvas, row: ScreenBox, name: str, value: str, colour: Colour = theme.INK
) -> None:
    """Paint a name at the left of a row and its value at the right."""
    figure, words = row.cut_right(min(row.width * 0.6, canvas.width(value, theme.STRONG)), 8)
    canvas.text(words, name, theme.BODY, theme.MUTED)
    canvas.text(figure, value, theme.STRONG, colour, "right")


def paint_medal(canvas: WindowCanvas, box: ScreenBox, medal: str, *, hollow: bool = False) -> None:
    """Paint a medal in a square, with its initial; or, for none, the place where one would go."""
    radius = box.width / 2
    if medal not in theme.MEDALS:
        canvas.plate(box, theme.NIGHT, radius, theme.LINE)
        return
    colour = theme.MEDALS[medal]
    canvas.plate(box, theme.NIGHT if hollow else colour, radius, colour)
    if box.width > 24 and not hollow:
        canvas.plate(box.inset(3), colour, radius, theme.faded(theme.NIGHT, 0.45))
    style = theme.STRONG if box.width > 24 else theme.LABEL
    canvas.text(box, medal[0].upper(), style, colour if hollow else theme.NIGHT, "centre")


def laid_out_line(canvas: WindowCanvas, row: ScreenBox, line: str) -> None:
    """Paint a line whose columns are set by spaces."""
    letter = canvas.width("0" * 100, theme.CODE) / 100
    for words in re.finditer(r"\S+(?: \S+)*", line):
        canvas.text(row.cut_left(words.start() * letter)[1], words[0], theme.CODE)


def toast(
    canvas: WindowCanvas, box: ScreenBox, text: str, colour: Colour, opacity: float = 1
) -> ScreenBox:
    """Paint a message on glass at the top middle of a box, and return the room below."""
    lines = canvas.wrap(text, theme.BODY, min(box.width, 640) - 28)[:6]
    width = max((canvas.width(line, theme.BODY) for line in lines), default=0) + 28
    strip, rest = box.cut_top(len(lines) * theme.BODY.leading + 14, 6)
    plate = strip.centred(width, strip.height)
    canvas.plate(plate, theme.faded((*theme.NIGHT[:3], 220), opacity), 9)
    inside = plate.inset(0, 7)
    for line in lines:
        row, inside = inside.cut_top(theme.BODY.leading)
        canvas.text(row, line, theme.BODY, theme.faded(colour, opacity), "centre")
    return rest


def scroll_bar(canvas: WindowCanvas, box: ScreenBox, first: int, shown: int, total: int) -> None:
    """Show, just right of a box, which part of a longer list it holds."""
    if total > shown:
        track = ScreenBox(box.right + 6, box.y, 3, box.height)
        canvas.plate(track, theme.RAISED, 2)
        thumb = track.below(track.height * first / total)
        canvas.plate(thumb._replace(height=track.height * shown / total), theme.MUTED, 2)


def progress_bar(canvas: WindowCanvas, text: str, share: float) -> None:
    """Paint how far something has come, in the middle of the window."""
    words, bar = canvas.box.centred(420, 44).cut_top(28, 8)
    canvas.text(words, text, theme.STRONG, theme.INK, "centre")
    canvas.plate(bar, theme.LINE, 4)
    canvas.plate(bar._replace(width=max(8, bar.width * share)), theme.GOLD, 4)


def alert(canvas: WindowCanvas, text: str) -> None:
    """Lay a fault over the top left of the window."""
    width = canvas.box.width * 0.6
    lines = min(len(canvas.wrap(text, theme.SMALL, width - 24)), 8)
    box = ScreenBox(12, 12, width, lines * theme.SMALL.leading + 25)
    canvas.plate(box, theme.PANEL, 8, theme.RED)
    canvas.paragraph(box.inset(12), text, theme.SMALL, theme.RED)
