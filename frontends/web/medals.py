"""Draw medals: one alone, a campaign's map of levels, and the calendar of daily puzzles."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from wumpus.frontends.web.update import Address, Update, button, request_of
from wumpus.play.presenter.aftermath import Aftermath
from wumpus.play.presenter.medal_boards import (
    WEEKDAYS,
    Calendar,
    Day,
    LevelMap,
    LevelTile,
    MedalBoard,
)
from wumpus.play.runs.medals import MEDALS
from wumpus.play.words.markup import Element, element

_TRIES = {"lost": "not won", "over": "not won", "playing": "under way"}


def medal(name: str) -> Element:
    """Return a medal's picture. Each has a shape of its own as well as a colour."""
    return element(f"span.medal.{name}", aria_hidden="true")


def award(after: Aftermath) -> Element | None:
    """Show the medal that a game earned, by its picture and its name."""
    if not after.medal:
        return None
    words = element("span", element("strong", f"Medal: {after.medal}. "), after.medal_text)
    return element("p.award", medal(after.medal), words)


def medal_counts(record: Mapping[str, Any]) -> Element | None:
    """Say how many of each medal a pack's record holds."""
    counts = Counter((record.get("days") or record.get("medals", {})).values())
    held = [name for name in reversed(list(MEDALS)) if counts[name]]
    items = [element("li", medal(name), f"{counts[name]} {name}") for name in held]
    return element("ul.medals", items) if items else None


def board_screen(pack: str, title: str, board: MedalBoard) -> Update:
    """Return the screen of a pack's medals."""
    month = [board.first.isoformat()] if isinstance(board, Calendar) else []
    back = element("div.row", button("Back", "menu"))
    screen = element("div.sheet", element("h2", title), drawn(pack, board), back, tabindex=-1)
    address = Address(f"?{urlencode({'medals': pack})}", ["medals", pack, *month])
    return Update(screen="medals", title=title, parts={"menu": [screen]}, address=address)


def drawn(pack: str, board: MedalBoard) -> list[Element]:
    """Return a board, on which a tap starts a level or a day's puzzle, with its key."""
    picture = _calendar(pack, board) if isinstance(board, Calendar) else _level_map(pack, board)
    key = (
        element("li", medal(name), f"{name.capitalize()}: {meaning}.")
        for name, meaning in MEDALS.items()
    )
    return [element("p.bold", board.summary), picture, element("ul.medals.key", key)]


def _level_map(pack: str, board: LevelMap) -> Element:
    style = "named" if any(tile.title for tile in board.tiles) else "numbered"
    tiles = (element("li", _level(pack, board.noun, tile)) for tile in board.tiles)
    return element(f"ol.levels.{style}", tiles)


def _level(pack: str, noun: str, tile: LevelTile) -> Element:
    standing = tile.medal or ("next" if tile.is_next else "")
    return element(
        f"button.{standing}",
        element("span.aloud", f"{noun.capitalize()} "),
        element("b", str(tile.number)),
        element("span.title", tile.title),
        element("small" if tile.title else "small.aloud", standing),
        medal(tile.medal) if tile.medal else None,
        type="button",
        data_request=request_of("level", pack, tile.number),
    )


def _calendar(pack: str, month: Calendar) -> Element:
    def turn_to(other: Calendar | None, arrow: str, name: str) -> Element:
        first = (other or month).first.isoformat()
        return button(arrow, "medals", pack, first, aria_label=name, disabled=other is None)

    weeks = (
        element("tr", (element("td", _day(day, month.today) if day else None) for day in week))
        for week in month.weeks
    )
    return element(
        "div.calendar",
        element(
            "div.row",
            turn_to(month.earlier(), "←", "The month before"),
            element("strong", month.title),
            turn_to(month.later(), "→", "The month after"),
        ),
        element(
            "table",
            element("tr", (element("th", name, scope="col") for name in WEEKDAYS)),
            weeks,
            aria_label=month.title,
        ),
    )


def _day(day: Day, today: dt.date) -> Element:
    is_practice = bool(day.medal) and day.medal != day.result
    said = [f"{day.date.day} {day.date:%B}", _TRIES.get(day.result, day.result)]
    if is_practice:
        said.append(f"{day.medal} in practice")
    return element(
        "button.practice" if is_practice else "button",
        str(day.date.day),
        medal(day.medal or day.result) if day.medal or day.result else None,
        type="button",
        aria_label=", ".join(filter(None, said)),
        aria_current="date" if day.date == today else None,
        disabled=day.date > today,
        data_request=request_of("open", f"?daily={day.date}"),
    )
