"""The actions that look back on a game, or leave it for another."""

from functools import partial

from wumpus.core import Command, Presentation, Refused
from wumpus.play.presenter.actions.action import Action, ActionButton, is_coached
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.medal_boards import board_of
from wumpus.play.presenter.responses import (
    Document,
    Response,
    Share,
    Show,
    SwitchSession,
)
from wumpus.play.runs.medals import MEDALS, best_of


def _back(play: PlayController, _: str) -> Response:
    if play.builder.begun or play.question:
        play.cancel()
        return None
    return play.go_back()


def _back_label(play: PlayController) -> str:
    return "" if play.back_to is None else f"Back to turn {play.back_to}"


def _review(play: PlayController, _: str) -> Document:
    if play.playing:
        raise Refused("a game is reviewed when it is over. Until then there is `hint`")
    review = play.session.review()
    return Document("Review", review.account if review else ["A game in real time has no review."])


def _review_label(play: PlayController) -> str:
    return "Review" if play.aftermath.verdict else ""


def _replay(play: PlayController, _: str) -> Show:
    if play.playing:
        raise Refused("a game is replayed when it is over")
    if play.session.log_path is None:
        raise Refused("this game has no log, so it cannot be replayed")
    return Show("replay")


def _replay_label(play: PlayController) -> str:
    return "Watch replay" if play.session.log_path and not play.playing else ""


def _share(play: PlayController, _: str) -> Share:
    after = play.aftermath
    if not after.share:
        raise Refused("a daily puzzle has a result to share, when it is over")
    return Share(after.to_copy)


def _share_label(play: PlayController) -> str:
    return "Share result" if play.aftermath.share else ""


def _medals(play: PlayController, _: str) -> Document:
    board = board_of(play.host, play.shown)
    if board is not None:
        return Document("Medals", board.lines(), verbatim=True, board=board)
    medals = play.host.records().get(play.shown.name, {}).get("medals", {})
    yours = f"Your best here: {best_of(medals.values())}." if medals else "You have none here yet."
    meanings = [f"{medal.capitalize()} is for {meaning}." for medal, meaning in MEDALS.items()]
    return Document("Medals", [yours, *meanings])


def _medals_label(play: PlayController) -> str:
    has_board = play.daily or _has_levels(play.shown)
    return "Medals" if has_board and not (play.playing or play.session.has_agent) else ""


def _level(play: PlayController, text: str) -> SwitchSession:
    if not (text.isdecimal() and len(text) < 10):
        raise Refused(f"give a number, as in `level {play.shown.level}`. `medals` lists them")
    return play.start_level(int(text))


def _start_game(verb: str, play: PlayController, text: str) -> Response:
    # On a ladder each level is a run of its own, since it is a setting.
    if play.shown.ladder and not text:
        if verb == "reset":
            return play.start_level(None)
        if verb == "again" and play.frame.status == "won":
            return play.start_level(play.shown.level + 1)
    play.begin(Command(verb, tuple(text.split())))
    return None


def _again_label(play: PlayController) -> str:
    shown = play.shown
    if play.playing:
        return ""
    if play.daily:
        return "Another, for practice"
    if play.frame.status == "won" and shown.ladder:
        return f"Next {shown.ladder}"
    if play.frame.status == "won" and shown.level_count > 1:
        return "Next level" if shown.level < shown.level_count else "From the start"
    return "New game"


def _same_label(play: PlayController) -> str:
    return "This world again" if "same" in play.frame.verbs and not play.playing else ""


def _reset_label(play: PlayController) -> str:
    shown = play.shown
    if shown.ladder:
        return ""
    has_won_all = play.frame.status == "won" and shown.level >= shown.level_count
    return "From level 1" if shown.level > 1 and not (play.playing or has_won_all) else ""


def _has_levels(shown: Presentation) -> bool:
    return shown.level_count > 1 or bool(shown.ladder)


AFTER_A_GAME = [
    Action(
        "share",
        "After a daily puzzle: your result, with no spoilers.",
        _share,
        ActionButton("ways on", "c", _share_label),
    ),
    Action(
        "back",
        "Take back a command that is still asking. After a loss, return to where it turned.",
        _back,
        ActionButton("ways on", "b", _back_label, PlayController.go_back),
        synonyms=("b",),
    ),
    Action(
        "review",
        "After a game: where it turned, and what could have been known.",
        _review,
        ActionButton("looking back", "v", _review_label),
        applies=is_coached,
    ),
    Action(
        "replay",
        "After a game: go through it turn by turn.",
        _replay,
        ActionButton("looking back", "r", _replay_label),
    ),
    Action(
        "medals",
        "Show your medals in this game.",
        _medals,
        ActionButton("looking back", "m", _medals_label),
    ),
    Action(
        "again",
        "Give up, and start a new game.",
        partial(_start_game, "again"),
        ActionButton("ways on", "enter", _again_label, primary=True),
    ),
    Action(
        "same",
        "Start this world over, if the game allows that.",
        partial(_start_game, "same"),
        ActionButton("ways on", "l", _same_label),
    ),
    Action(
        "reset",
        "Start again from the first level.",
        partial(_start_game, "reset"),
        ActionButton("ways on", "1", _reset_label),
        applies=_has_levels,
    ),
    Action(
        "level",
        "Leave this game for one of another level.",
        _level,
        argument="N",
        applies=_has_levels,
    ),
]
