"""The table of all that a player can ask for, other than a pack's own verbs.

An action that is added to `ACTIONS` can be typed at every prompt, is listed in the help, and has
its button in the window and on the page. It answers with one of the `responses`.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from wumpus.core import BadSentence, Command, Place, Presentation, Refused, claims, either
from wumpus.play.presenter import logic_queries
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.explore import exploration
from wumpus.play.presenter.hints import ShownHint
from wumpus.play.presenter.medal_boards import board_of
from wumpus.play.presenter.notebook import ASSISTANCE
from wumpus.play.presenter.responses import (
    Document,
    Notice,
    Response,
    Share,
    Show,
    SwitchSession,
    Walk,
)
from wumpus.play.runs.medals import MEDALS, best_of
from wumpus.play.words import wording
from wumpus.play.words.grammar import split_place

Group: TypeAlias = Literal["tools", "ways on", "looking back"]
"""Where a button goes: beside the moves during a game, among the ways on, or with the result."""


class ActionButton(NamedTuple):
    """``label`` returns nothing while the button is not on offer. ``key`` is for the window.

    ``press`` is what the button does, if that is not the same as typing the word alone.
    """

    group: Group
    key: str
    label: Callable[[PlayController], str]
    press: Callable[[PlayController], Response] | None = None
    primary: bool = False


class Action(NamedTuple):
    """``run`` is given the rest of the typed line. It may raise `Refused`.

    The help lists it as its word and its ``argument``, in the levels to which it ``applies``.
    """

    word: str
    help: str
    run: Callable[[PlayController, str], Response]
    button: ActionButton | None = None
    argument: str = ""
    synonyms: tuple[str, ...] = ()
    applies: Callable[[Presentation], bool] = lambda _shown: True


class ButtonState(NamedTuple):
    """A button as it stands now. Its ``word`` goes to `press`."""

    word: str
    label: str
    key: str = ""
    help: str = ""
    primary: bool = False


def offers(play: PlayController, *groups: Group) -> list[ButtonState]:
    """Return the buttons of some groups that are on offer now."""
    found = []
    for group in groups:
        if group == "tools" and not play.playing:
            continue
        for action in ACTIONS:
            button = action.button
            if button is None or button.group != group or not action.applies(play.shown):
                continue
            if label := button.label(play):
                found.append(
                    ButtonState(action.word, label, button.key, action.help, button.primary)
                )
    return found


def find(word: str) -> Action | None:
    """Return the action that a word names."""
    return next((action for action in ACTIONS if word in (action.word, *action.synonyms)), None)


def run(play: PlayController, word: str) -> Response:
    """Do what typing an action's word does. Raises `Refused`."""
    return _named(word).run(play, "")


def _named(word: str) -> Action:
    if action := find(word):
        return action
    raise Refused(f"I do not know {word!r}")


def press(play: PlayController, word: str) -> Response:
    """Do what an action's button does. Raises `Refused`."""
    action = _named(word)
    if action.button and action.button.press:
        return action.button.press(play)
    return action.run(play, "")


# While playing


def _show(what: Literal["help", "map", "look", "exit"], _play: PlayController, _: str) -> Show:
    return Show(what)


def _hint(play: PlayController, text: str) -> Response:
    if not (play.playing and play.shown.coached):
        return Notice(play.hint().note or "The game is over, so there is nothing to hint at.")
    place, rest = split_place(text, play.frame.at)
    if place is not None and not rest:
        play.hint_about(place)
    elif text.lower() == "all":
        play.show_hint(ShownHint("table"))
    elif not text:
        play.hint_further()
    else:
        raise Refused(f"try `hint`, `hint all` or `hint {_example_place(play)}`")
    return Show("hint")


def _press_hint(play: PlayController) -> Response:
    play.press_hint()
    return Show("hint") if play.hinting else None


def _hint_label(play: PlayController) -> str:
    return play.hint_label if play.playing else ""


def _kb(play: PlayController, _: str) -> Document:
    return logic_queries.sentences(play.knowledge_base())


def _ask(play: PlayController, text: str) -> Document:
    knowledge = play.session.knowledge_base()
    if not text:
        symbol = "_".join([*play.session.claims.dangers[:1], *_example_place(play).split(",")])
        raise Refused(f"give a sentence, as in `ask ~{symbol}`. `kb` shows those that are known")
    try:
        document = logic_queries.answer(knowledge, text)
    except BadSentence as fault:
        return logic_queries.explained(fault)
    play.note_aid()
    return document


def _go(play: PlayController, text: str) -> Response:
    if not any(walk.verb in play.frame.verbs for walk in play.session.claims.of(claims.Walks)):
        raise Refused("you cannot travel just now")
    place, rest = split_place(text, play.frame.at)
    if place is None or rest:
        noun = play.shown.display.place
        raise Refused(f"name a {noun} that you know, as in `go {_example_place(play)}`")
    return play.travel(place)


def _explore(play: PlayController, _: str) -> Walk:
    if not play.playing:
        raise Refused("the game is over, and the map shows all of it")
    play.cancel()
    return Walk(exploration(play.session))


def _explore_label(play: PlayController) -> str:
    is_turn_based = not (play.session.has_agent or play.shown.controls.real_time)
    can_walk = any(walk.verb in play.frame.verbs for walk in play.session.claims.of(claims.Walks))
    return "Explore" if is_turn_based and can_walk else ""


def _mark(play: PlayController, text: str) -> Notice:
    return play.mark(*_place_to_mark(play, text))


def _unmark(play: PlayController, text: str) -> Notice:
    place, _ = _place_to_mark(play, text)
    return play.mark(place, "")


def _place_to_mark(play: PlayController, text: str) -> tuple[Place, str]:
    place, rest = split_place(text, play.frame.at)
    if place is None:
        noun = play.shown.display.place
        raise Refused(f"name a {noun}, as in `mark {_example_place(play)} pit?`")
    return place, rest


def _example_place(play: PlayController) -> str:
    here = play.frame.at
    return wording.typed_place(next(iter(play.knowledge.exits(here)), here))


def _mark_label(play: PlayController) -> str:
    may_pause = not (play.session.has_agent or play.shown.controls.real_time)
    return "Mark" if play.playing and may_pause else ""


def _assist(play: PlayController, text: str) -> Notice:
    preferences = play.preferences
    if not text:
        remark = f"To change it, type assist {either(ASSISTANCE)}."
    elif level := next((level for level in ASSISTANCE if level.startswith(text.lower())), None):
        fault = preferences.choose_assistance(level)
        remark = f"It will not be remembered: {fault}" if fault else ""
    else:
        raise Refused(f"try assist {either(ASSISTANCE)}")
    now = preferences.assistance
    return Notice(f"Assistance: {now}. {ASSISTANCE[now]} {remark}".strip())


def _next_assistance(play: PlayController) -> Notice:
    levels = list(ASSISTANCE)
    return _assist(play, levels[(levels.index(play.preferences.assistance) + 1) % len(levels)])


def _assist_label(play: PlayController) -> str:
    return f"Assist: {play.preferences.assistance}" if play.playing else ""


def _seed(play: PlayController, _: str) -> Document:
    return Document("", [play.session.seed_line()], verbatim=True)


def _back(play: PlayController, _: str) -> Response:
    if play.builder.begun or play.question:
        play.cancel()
        return None
    return play.go_back()


def _back_label(play: PlayController) -> str:
    return "" if play.back_to is None else f"Back to turn {play.back_to}"


# After a game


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


def _is_coached(shown: Presentation) -> bool:
    return shown.coached


def _has_proofs(shown: Presentation) -> bool:
    return shown.coached and not shown.controls.real_time


def _has_levels(shown: Presentation) -> bool:
    return shown.level_count > 1 or bool(shown.ladder)


ACTIONS: list[Action] = [
    Action("map", "Draw what you have learnt so far.", partial(_show, "map")),
    Action("look", "Say again where you are.", partial(_show, "look")),
    Action(
        "explore",
        "Visit each place that needs no thought, and stop at any news. It is no hint.",
        _explore,
        ActionButton("tools", "e", _explore_label),
        applies=_is_coached,
    ),
    Action(
        "hint",
        "Where to look. Ask again for the idea, and again for the proof and what to play. "
        "`hint all` gives every chance, and `hint PLACE` explains one place.",
        _hint,
        ActionButton("tools", "h", _hint_label, _press_hint),
        applies=_is_coached,
    ),
    Action(
        "kb", "List what you know as sentences of logic. It is a hint.", _kb, applies=_has_proofs
    ),
    Action(
        "ask",
        "Ask whether it follows from them. Add `by resolution`, `by dpll` or `by models`.",
        _ask,
        argument="SENTENCE",
        applies=_has_proofs,
    ),
    Action(
        "go",
        "Travel there by what is proved safe, and stop at any news.",
        _go,
        argument="PLACE",
        synonyms=("go to",),
        applies=_is_coached,
    ),
    Action(
        "assist",
        "Let the map show none of the reasoning, what is proved, or the odds.",
        _assist,
        ActionButton("tools", "f4", _assist_label, _next_assistance),
        applies=_is_coached,
    ),
    Action(
        "mark",
        "Write on your map.",
        _mark,
        ActionButton("tools", "x", _mark_label, PlayController.ask_for_mark),
        argument="PLACE NOTE",
    ),
    Action("unmark", "Rub a mark out.", _unmark, argument="PLACE"),
    Action("seed", "Print the command line that deals this game again.", _seed),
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
        applies=_is_coached,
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
    Action("help", "", partial(_show, "help")),
    Action("exit", "Leave. The game is kept, and you can continue it.", partial(_show, "exit")),
]
