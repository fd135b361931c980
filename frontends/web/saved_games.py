"""The screen of all that the browser keeps: records and games, and how to take them elsewhere."""

import datetime as dt
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wumpus.core import Log, WumpusError
from wumpus.frontends.web.update import Address, Update, button, pairs, section
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.runs import records
from wumpus.play.words import wording
from wumpus.play.words.markup import Element, element

LOGS_AT_A_TIME = 20


def saved_games_screen(
    titled_records: Sequence[tuple[str, Mapping[str, Any]]], logs: Sequence[Path], count: int
) -> Update:
    """Return the screen, with each pack's record, and the first ``count`` of some logs."""
    more = button("Show more", "games", count + LOGS_AT_A_TIME) if len(logs) > count else None
    rows = [_row(path, count) for path in logs[:count]]
    screen = element(
        "div.sheet",
        element("h2", "Your games"),
        _keeping(),
        (
            section(title, pairs(records.described(record), "pairs.card"))
            for title, record in titled_records
        ),
        section(
            "Logs",
            element("ul.saved", rows) if rows else element("p.muted", "You have played none yet."),
            more,
        ),
        tabindex=-1,
    )
    address = Address("?games", ["games", count])
    return Update(screen="games", title="Your games", parts={"menu": [screen]}, address=address)


def _keeping() -> Element:
    return element(
        "section",
        element(
            "p",
            "Your games, records and agents are kept in this browser. Export them to keep a copy, "
            "or to go on with them on another device or at the terminal.",
        ),
        element(
            "p.muted.unless-persisted",
            "This browser has not promised to keep them: it may clear a site that you leave for "
            "a week. It will not once the page is on your home screen. On an iPhone, export "
            "them here and import them there.",
        ),
        element(
            "div.row",
            element("button.primary", "Export", type="button", id="export"),
            element("button", "Import", type="button", data_pick="import"),
            element("button", "Open a log", type="button", data_pick="dropped"),
        ),
    )


def _row(path: Path, count: int) -> Element:
    when = dt.datetime.fromtimestamp(path.stat().st_mtime)
    title, stands, played = _described(path)
    name = f"{title}, {when.day} {when:%b %Y, %H:%M}"
    question = f"Delete this game of {name}? Your records stay, but it cannot be brought back."
    if played > 1:
        stands = f"The last of {played} games. {stands}"
        question = (
            f"Delete all {played} games in this log, up to {name}? "
            "Your records stay, but the games cannot be brought back."
        )

    def action(label: str, *request: object, confirm: str | None = None) -> Element:
        return button(label, *request, aria_label=f"{label}: {name}", data_confirm=confirm)

    return element(
        "li",
        element(
            "div",
            element("p.bold", title),
            element("p.muted", f"{when.day} {when:%b %Y, %H:%M} · {stands}"),
        ),
        element(
            "div.row",
            action("Open", "resume", path.name),
            action("Watch", "watch", path.name),
            action("Download", "download", path.name),
            action("Delete", "delete", path.name, count, confirm=question),
        ),
    )


def _described(path: Path) -> tuple[str, str, int]:
    """Return what a log is of, how it stands, and how many games were played in it."""
    try:
        games = LoggedGames(Log(path), up_to_damage=True)
    except WumpusError:
        return path.name, "It is damaged.", 0
    shown = games.presentation(games.last_played)
    frame = games.endings[games.last_played]
    title = " · ".join(filter(None, (shown.title, wording.level_name(shown))))
    stands = f"Turn {frame.turn}." if frame.status == "playing" else wording.result_line(frame)
    return title, stands, sum(end.turn > 0 for end in games.endings.values())
